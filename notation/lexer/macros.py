r"""LaTeX macros: ``\newcommand``, ``\def`` and ``\DeclareMathOperator``."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import FormulaError

_MOST_USES = 2_000
_MOST_CHARACTERS = 100_000
_DEFINITION = re.compile(
    r"""\\(?P<kind>(?:re)?newcommand|providecommand|def|DeclareMathOperator)\*?\s*
        (?:\{\s*(?P<braced>\\[A-Za-z]+)\s*\}|(?P<bare>\\[A-Za-z]+))\s*
        (?:\[\s*(?P<count>\d)\s*\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<marks>(?:\#\d)*))\s*(?=\{)""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_ARGUMENT = re.compile(r"\s*(\\[A-Za-z]+|\\.|[^\s}])")
_OPTION = re.compile(r"\s*\[([^\]]*)\]")
_WANTS_ARGUMENT = re.compile(r"([_^]|\\sqrt|\\[dt]?(frac|binom)\s*(\{[^{}]*\}|\\[A-Za-z]+|\w)?)\s*$")
_COMMENT = re.compile(r"(?m)(?<!\\)%.*(?=\n)|^[ \t]*%.*|\\(usepackage|documentclass)(\[[^\]]*\])?\{[^{}]*\}")


class Macro(NamedTuple):
    """Its text, its number of arguments, and the default of an optional first one."""

    body: str
    arguments: int
    default: str | None


def extracted(text: str) -> tuple[dict[str, Macro], str]:
    """The macros that `text` defines, and the rest of it without LaTeX's comments."""
    macros = {}
    text = _COMMENT.sub("", text) if "\\" in text else text
    while match := _DEFINITION.search(text):
        body, end = _argument(text, match.end())
        if match["kind"] == "DeclareMathOperator":
            body = rf"\operatorname{{{body}}}"
        count = int(match["count"] or (match["marks"] or "").count("#"))
        macros[match["braced"] or match["bare"]] = Macro(body, count, match["default"])
        text = text[: match.start()] + text[end:].lstrip()
    return macros, text.lstrip() if macros else text


def expanded(text: str, given: Mapping[str, Macro] | None = None) -> str:
    """`text` with its own macros and the `given` ones written out."""
    own, text = extracted(text)
    macros = {**(given or {}), **own}
    at = uses = 0
    while macros and (match := _COMMAND.search(text, at)):
        at = match.end()
        if (macro := macros.get(match[0])) is None:
            continue
        if (uses := uses + 1) > _MOST_USES or len(text) > _MOST_CHARACTERS:
            raise FormulaError(f"the macro {match[0]} is circular, or too long when written out")
        values = []
        if macro.default is not None:
            option = _OPTION.match(text, at)
            values, at = ([option[1]], option.end()) if option else ([macro.default], at)
        while len(values) < macro.arguments:
            value, at = _argument(text, at)
            values.append(value)
        pieces = re.split(r"#([1-9])", macro.body)
        if any(int(place) > len(values) for place in pieces[1::2]):
            raise FormulaError(f"the macro {match[0]} uses more arguments than the {len(values)} it takes")
        pieces[1::2] = [values[int(place) - 1] for place in pieces[1::2]]
        # The spaces keep \nu followed by x from turning into \nux.
        before, body = text[: match.start()], " ".join(filter(None, pieces))
        if _WANTS_ARGUMENT.search(before[-200:]) and not _ARGUMENT.fullmatch(body):
            body = f"{{{body}}}"
        text, at = f"{before}{' ' * before[-1:].isalpha()}{body} {text[at:]}", match.start()
    return text


def _argument(text: str, start: int) -> tuple[str, int]:
    """The braced group or single token at `start`, and the position after it."""
    if (first := _ARGUMENT.match(text, start)) is None:
        raise FormulaError("a macro lacks an argument here", text, min(start, len(text)))
    if first[1] != "{":
        return first[1], first.end()
    depth = 0
    for mark in re.compile(r"\\.|[{}]").finditer(text, first.start(1)):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth:
            return text[first.end() : mark.start()], mark.end()
    raise FormulaError("this '{' is never closed", text, first.start(1))
