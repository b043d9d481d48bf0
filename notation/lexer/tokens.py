"""From text to tokens, with one spelling for each operator and bracket."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from lark import Lark, Token

from ..errors import FormulaError
from ..nesting import MOST_LEVELS, TOO_DEEP
from .spellings import FILLERS, KEYWORDS, SIGNS, SPELLINGS

MOST_CHARACTERS = 10_000

_CLOSING = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⌊": "⌋", "⌈": "⌉", "begin": "end"}
_INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
_STACKS = {r"\brack": "[", r"\brace": r"\{"}
_OPENING = re.compile(r"\\(left|[bB]igg?l)\s*$")
_OPERAND_ENDS = {"NUMBER", "NAME", "CLOSE", "BAR_CLOSE", "BANG", "CASES"}
_OPERAND_WANTED = {"SIGN", "TIMES", "OVER", "POWER", "UNDER", "OPEN", "RELATION"}


@cache
def grammar() -> Lark:
    """The parser, built on first use."""
    return Lark.open(
        "formula.lark", rel_to=__file__, parser="lalr", lexer="basic", start=["start", "spelling"]
    )


def like(token: Token, kind: str, value: str) -> Token:
    """A new token at the place of `token`."""
    return Token.new_borrow_pos(kind, value, token)


def fault(problem: str, text: str, first: Token, last: Token | None = None) -> FormulaError:
    """An error that points at a stretch of tokens."""
    return FormulaError(problem, text, first.start_pos or 0, (first if last is None else last).end_pos)


def tokenize(text: str) -> list[Token]:
    """The tokens of `text`, its brackets matched and its closing punctuation dropped."""
    if len(text) > MOST_CHARACTERS:
        raise FormulaError(f"the formula has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}")
    for escape, command in (("\f", r"\frac"), ("\right", r"\right"), ("\times", r"\times"), ("\b", r"\b")):
        if escape in text:
            problem = f"the backslash of {command} was read as an escape; use a raw string, or '...' in TOML"
            raise FormulaError(problem, text, text.index(escape))
    tokens = _with_keywords(list(_lex("".join(map(_letter, text)))), text)
    relations = [token for token in tokens if token.type == "RELATION" and text[token.start_pos or 0] != "~"]
    is_asymptotic = text.count("~") == 1 and " ~ " in text and not relations
    if re.search(r"\\[A-Za-z]", text) and not is_asymptotic:  # in LaTeX a tilde is a space
        tokens = [token for token in tokens if text[token.start_pos : token.end_pos] != "~"]
    while tokens and tokens[-1] in (".", ",", ";"):
        tokens.pop()
    _match_brackets(tokens, text)
    return _without_over(_without_genfrac(tokens))


def _lex(text: str, offset: int = 0) -> Iterator[Token]:
    for token in grammar().lex(text):
        token.start_pos, token.end_pos = offset + (token.start_pos or 0), offset + (token.end_pos or 0)
        yield from _respell(token)


def _with_keywords(tokens: list[Token], text: str) -> list[Token]:
    """Mark the words that join clauses. Where a factor must come, "as" is a times s."""
    done: list[Token] = []
    for token in tokens:
        word = re.findall(r"\w+", token)[-1] if token.type in ("WORD", "STYLED", "PROSE") else ""
        before = done[-1].type if done else "KEYWORD"
        is_spaced = re.match(r"[\s,$;]|^$", text[: token.start_pos][-1:]) and token == word
        is_word = token.type != "WORD" or (is_spaced and before not in _OPERAND_WANTED)
        if is_word and word.lower() in KEYWORDS and before != "UNDER":
            done.append(like(token, "KEYWORD", KEYWORDS[word.lower()]))
        elif not (word in FILLERS and done[-1:] == ["for"]):
            done.append(token)
        if done[-4:] == ["for", "and", "only", "for"]:
            done[-4:] = [like(token, "KEYWORD", "iff")]
        # As in \mathbin{\operatorname{and}}.
        if token == "}" and [part.type for part in done[-3:-1]] == ["OPEN", "KEYWORD"]:
            done[-3:] = [done[-2]]
    return done


def _without_genfrac(tokens: list[Token]) -> list[Token]:
    r"""Turn ``\genfrac{[}{]}{0pt}{}{n}{k}`` into ``[{n} \atop {k}]``."""
    tokens = list(tokens)
    for at in reversed([at for at, token in enumerate(tokens) if token.type == "STACK"]):
        stack, middle = tokens[at], unit_end(tokens, at + 1)
        end, opening = unit_end(tokens, middle), re.findall(r"\[|\(|\\\{", stack)[0]
        tokens[at:end] = _stacked(stack, opening, tokens[at + 1 : middle], tokens[middle:end])
    return tokens


def _stacked(place: Token, opening: str, above: list[Token], below: list[Token]) -> list[Token]:
    ends = like(place, "OPEN", opening), like(place, "CLOSE", _CLOSING[opening])
    return [ends[0], *above, like(place, "WORD", r"\atop"), *below, ends[1]]


def _without_over(tokens: list[Token]) -> list[Token]:
    r"""Turn ``{a \over b}`` into ``\frac{a}{b}``, and likewise ``\choose``, ``\brack`` and ``\brace``."""
    done: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if token in _INFIXES and opened and done[opened[-1]] == "{":
            done.insert(opened.pop(), like(token, "FRACTION", _INFIXES[token]))
            done.append(like(token, "CLOSE", "}"))
            token = like(token, "OPEN", "{")
        if token in _STACKS and opened and done[opened[-1]] == "{":
            done[opened[-1]] = like(done[opened[-1]], "OPEN", _STACKS[token])
            token = like(token, "WORD", r"\atop")
        if token.type == "OPEN":
            opened.append(len(done))
        elif token.type == "CLOSE":
            opened.pop()
        done.append(token)
    return done


def _letter(character: str) -> str:
    """The ordinary form of an italic, bold or full-width character, as copied from a PDF."""
    if (
        character.isascii()
        or character in "ⅈ…″‴ℜℑϕ"
        or unicodedata.decomposition(character).startswith(("<super>", "<sub>"))
    ):
        return character
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


def _respell(token: Token) -> Iterator[Token]:
    if token.type in ("SUPERSCRIPT", "SUBSCRIPT", "VULGAR"):
        opening = {"SUPERSCRIPT": "^", "SUBSCRIPT": "_", "VULGAR": r"\frac"}[token.type]
        inside = unicodedata.normalize("NFKC", token).replace("ᐟ", "/").replace("⁄", "}{")
        for part in grammar().lex(f"{opening}{{{inside}}}"):
            yield like(token, part.type, SPELLINGS.get(part, part))
    elif token.type == "TEXT":
        start = token.index("{") + 1
        for part in _lex(token[start:-1], (token.start_pos or 0) + start):
            is_prose = part.type == "WORD" and len(part) > 1 and part.isalpha()
            yield like(part, "PROSE", part) if is_prose else part
    elif token in SIGNS:
        yield like(token, "WORD", SIGNS[token])
    elif token.strip() in SPELLINGS and token.type != "STRAY":
        yield like(token, token.type, SPELLINGS[token.strip()])
    else:
        yield token


def _match_brackets(tokens: list[Token], text: str) -> None:
    opened: list[Token] = []
    intervals: set[int | None] = set()  # where those start that may be half open
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "OPEN":
            opened.append(token)
            if before is not None and token in "([" and (before in ("in", "notin") or before.type == "SET"):
                intervals.add(token.start_pos)
            if len(opened) > MOST_LEVELS:
                raise fault(TOO_DEEP, text, token)
        elif token.type == "CLOSE":
            if not opened:
                raise fault(f"this '{token}' closes no bracket", text, token)
            opening = opened.pop()
            is_interval = opening.start_pos in intervals and token in ")]"
            if (expected := _CLOSING[opening]) != token and not is_interval:
                raise fault(f"expected '{expected}' here, not '{token}'", text, token)
    if opened:
        raise fault(f"this '{opened[-1]}' is never closed", text, opened[-1])


def unit_end(tokens: list[Token], start: int) -> int:
    """The index after the token, or the whole bracket, at `start`."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index].type == "OPEN") - (tokens[index].type == "CLOSE")
        if depth <= 0:
            return index + 1
    return len(tokens)


def split(tokens: list[Token], kind: str, word: str | None) -> tuple[list[list[Token]], list[Token]]:
    """The stretches between the tokens of one kind that stand outside all brackets, and those tokens."""
    parts: list[list[Token]] = [[]]
    separators = []
    index = 0
    while index < len(tokens):
        end = unit_end(tokens, index)
        if tokens[index].type == kind and word in (None, tokens[index]):
            separators.append(tokens[index])
            parts.append([])
        else:
            parts[-1] += tokens[index:end]
        index = end
    return parts, separators


def arrange(tokens: list[Token], text: str) -> list[Token]:
    r"""Settle what depends on a token's neighbours: which bars open, ``\sqrt[3]`` and ``\frac12``."""
    done: list[Token] = []
    bars = 0
    for token in tokens:
        before = [t.type for t in done[-2:]]
        if token.type == "BAR":
            opens = token == r"\lvert" or _OPENING.search(text[: token.start_pos][-9:])
            closes = bars > 0 and before[-1] in _OPERAND_ENDS and not opens
            bars += -1 if closes else 1
            token = like(token, "BAR_CLOSE" if closes else "BAR_OPEN", token)
        elif token == "[" and before[-1:] == ["ROOT"]:
            token = like(token, "INDEX_OPEN", token)
        elif token.type == "NUMBER" and len(token) == 2 and token.isdigit() and before[-1:] == ["FRACTION"]:
            done.append(like(token, "NUMBER", token[0]))
            token = like(token, "NUMBER", token[1])
        done.append(token)
    return done
