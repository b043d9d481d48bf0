"""The relations in the text of one statement."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

from lark import Token
from sympy import Expr, Indexed, Product, S, Sum, Symbol, Tuple

from ...notation import (
    FormulaError,
    NoRangeError,
    Passage,
    Reader,
    UnknownNameError,
)
from ...notation.lexer.names import is_letter, stem
from ...notation.parser.sets import read_set
from ...notation.relation import Condition
from ...notation.vocabulary import CALLS

_DEPTHS = {"CLOSE": 1, "OPEN": -1}  # read from right to left
_DECORATION = re.compile(r"\\(left|right|mathbb|mathrm|operatorname|text|hat|tilde|[,;!]|(?=[{}]))|[$&]")
_NAME = re.compile(
    r"""(Var\s+|E\s+)? \\?(?P<head>[^\W\d]\w*) @*  # kappa_2, f(D, nu), Var h(S)
      | \\?(sigma|σ) \w* @* (\^2|\^@|²) @*            # a variance
      | [E𝔼] @+ \s*[-−]\s* \\?[^\W\d]\w* @*           # a bias""",
    re.VERBOSE,
)


def read_relations(passage: Passage, reader: Reader, exact: Expr | None) -> tuple[list[Condition], list[str]]:
    """The relations in a text. Where an exact side is given, a name such as kappa_2 may stand for it."""
    if exact is None and (decimal := _approximation(passage, reader)):
        return decimal
    open_ended = {at for dots in _closing_dots(passage.tokens) for at in dots}
    closed = Passage(passage.text, [t for at, t in enumerate(passage.tokens) if at not in open_ended])
    parts, marks = closed.split("RELATION")
    if marks[-1:] == ["in"]:
        return _membership(closed, parts, reader, exact)
    signs = ["~" if open_ended and mark == "=" else str(mark) for mark in marks]
    if not marks:
        if exact is None:
            raise passage.refusal("this is no relation, so pass the exact side as well")
        return [Condition(exact, "~" if open_ended else "", reader.read(parts[0], remainders=True))], []
    equation = set(signs) <= {"=", "~"}
    sides: list[Expr] = []
    notes = []
    for at, part in enumerate(parts):
        known = len(reader.notes)
        try:
            side = reader.read(part, remainders=True)
            # Beside an exact side, H_1 is its name sooner than a harmonic number.
            if exact is not None and not at and len(reader.notes) > known and _is_name(part):
                raise UnknownNameError("a name")
            sides.append(side)
        except FormulaError as error:
            leading = at < len(marks) and all(side == exact for side in sides)
            may_name = leading if equation else isinstance(error, UnknownNameError) or not part.tokens
            if exact is None or isinstance(error, NoRangeError) or not may_name:
                raise
            if part.tokens and not _is_name(part):
                if not isinstance(error, UnknownNameError):
                    raise
                raise part.refusal(
                    "this side holds an unknown name; a name for the exact side must stand alone"
                ) from error
            del reader.notes[known:]
            sides.append(exact)
            notes += [f"'{part}' is taken as a name for the exact side"] if part.tokens else []
    if exact is not None and not any(side.has(exact) for side in sides):
        if not equation:
            raise passage.refusal(
                "name the exact side in the inequality, as in 'f < ...', or pass no exact side"
            )
        sides, signs = [exact, *sides], ["", *signs]
    if not equation:
        return list(map(Condition, sides, signs, sides[1:])), notes
    # Each step of a derivation is compared with the first side, with its own remainder.
    steps = [Condition(sides[0], relation, side) for relation, side in zip(signs, sides[1:], strict=True)]
    return [step for step in steps if step.right != step.left] or steps[-1:], notes


def _approximation(passage: Passage, reader: Reader) -> tuple[list[Condition], list[str]] | None:
    """``ln 2 ≈ 0.693`` or ``ln 2 = 0.693...``: the decimal may be rounded or truncated, but no more."""
    parts, marks = passage.split("RELATION")
    tokens = [token for token in parts[-1].tokens if token.type != "DOTS"]
    is_cut = bool(tokens) and parts[-1].tokens[-1].type == "DOTS"
    if marks != ["~"] and not (is_cut and marks == ["="]):
        return None
    if [t.type for t in tokens] not in (["NUMBER"], ["SIGN", "NUMBER"]) or "." not in (digits := tokens[-1]):
        return None
    if (left := reader.read(parts[0])).free_symbols:
        return None
    right: Any = Reader(None).read(Passage(passage.text, tokens))
    unit: Any = S(10) ** Decimal(digits.replace("−", "-")).as_tuple().exponent
    return [Condition(right - unit, "<", left), Condition(left, "<", right + unit)], [
        f"{digits} is taken to be right to within one unit of its last place"
    ]


def sides_of(relations: Iterable[Condition]) -> Any:
    """Both sides of each, as one SymPy tuple."""
    return Tuple(*(side for c in relations for side in (c.left, c.right)))


def check_symbols(passage: Passage, relations: list[Condition]) -> None:
    """Where nothing declares the symbols, refuse those that are likelier to be something else."""
    sides = sides_of(relations)
    infinite = (node for node in sides.atoms(Sum, Product) if S.Infinity in node.limits[0])
    for member in (member for node in infinite for member in node.atoms(Indexed)):
        if not member.has(Symbol("i")):  # x_i is the usual name for any family
            raise passage.refusal(f"nothing says what the sequence {member.base} is: define it as a function")
    names = sorted(symbol.name for symbol in sides.free_symbols if isinstance(symbol, Symbol))
    families = {str(member.base) for member in sides.atoms(Indexed)}
    for name in names:
        if name.endswith("bar") and name[:-3] in families:
            raise passage.refusal(f"nothing says that {name} is the mean: write its sum out")
        if name.partition("_")[2] in {*names} & {"k", "m", "n", "N"} and stem(name) not in families:
            raise passage.refusal(f"nothing says what the sequence {name} is: define it, or give its domain")
        others = [other for other in names if other != name]
        is_spelt = any(other in list(name) or sorted(other) == sorted(name) for other in others)
        if name.isalpha() and len(name) <= 3 and not is_letter(name) and is_spelt:
            raise passage.refusal(
                f"'{name}' may be one symbol or a product: write {'*'.join(name)}, or declare it"
            )
    # Reference works name constants so: the root x_0, or the zero rho_1.
    if len(names) == 1 and names[0][-1].isdigit() and any(side.is_number for side in sides):
        raise passage.refusal(
            f"{names[0]} may be a constant that is unknown here: define it, or give its domain"
        )


def check_conditions(conditions: Passage, names: set[str], relations: list[Condition]) -> None:
    """Refuse ``x > x_0`` where nothing else speaks of x_0: it is a constant of the source's, and not free."""
    sides = Tuple(*(relation.gap for relation in relations))
    families = {str(member.base) for member in sides.atoms(Indexed)}
    for name in sorted(names - {*map(str, sides.free_symbols)}):
        if stem(name) != name and stem(name) not in families and not name.endswith(("_i", "_j", "_k")):
            raise conditions.refusal(f"only these conditions mention {name}: define it, or give its domain")


def ascending(passage: Passage, reader: Reader) -> bool:
    """Whether the terms before some closing dots rise in power, as those of a series at 0 do."""
    for series in _open_series(passage):
        terms = [term for term in series.split("SIGN")[0] if term.tokens][-2:]
        ratio: Any = S.One
        with suppress(FormulaError):  # a term may need the sum or bracket around it
            ratio = reader.read(terms[1]) / reader.read(terms[0]) if terms[1:] else ratio
        for x in ratio.free_symbols if len(ratio.free_symbols) == 1 else ():
            factor, power = ratio.as_coeff_exponent(x)
            if factor.is_number and power.is_positive:
                return True
    return False


def _closing_dots(tokens: list[Token]) -> Iterator[range]:
    """The places of each ``+ ...`` that ends a side or a bracket."""
    for at in range(2, len(tokens)):
        is_last = all(token.type in ("CLOSE", "RELATION") for token in tokens[at + 1 : at + 2])
        if tokens[at].type == "DOTS" and is_last and tokens[at - 1].type in ("SIGN", "SET"):
            yield range(at - 1 - (tokens[at - 2].type == "SIGN"), at + 1)


def _open_series(passage: Passage) -> Iterator[Passage]:
    """The terms before each closing dots."""
    for dots in _closing_dots(tokens := passage.tokens):
        start, depth = dots.start, 0
        while start and (depth := depth + _DEPTHS.get(tokens[start - 1].type, 0)) >= 0:
            start -= 1
        yield Passage(passage.text, tokens[start : dots.start]).split("RELATION")[0][-1]


def _membership(
    passage: Passage, parts: list[Passage], reader: Reader, exact: Expr | None
) -> tuple[list[Condition], list[str]]:
    """``... = f in (a, b]``, as the relations before the set and the bounds on f."""
    text, count = passage.text, len(parts[-1].tokens) + 1
    numbers = read_set(parts[-1].tokens, text, lambda tokens: reader.read(Passage(text, tokens)))
    bounds = list(map(Condition.of, numbers.tests(reader.read(parts[-2])))) if not numbers.further else []
    if numbers.kind != "real" or not bounds:
        raise parts[-1].refusal("a claim is an identity, an inequality or a series; this set is no interval")
    if len(parts) == 2:
        return bounds, []
    relations, notes = read_relations(Passage(text, passage.tokens[:-count]), reader, exact)
    return relations + bounds, notes


def _is_name(part: Passage) -> bool:
    """Whether the passage is a name, perhaps with indices or arguments, and holds no arithmetic."""
    text, groups = re.sub(r"^\s*\{(\\?\w+)\}", r"\1", _DECORATION.sub("", str(part))), 1
    while groups:  # each bracketed group becomes one @
        text, groups = re.subn(r"\s*(\([^()]*\)|\[[^\[\]]*\]|_?\{[^{}]*\})", "@", text)
    name = _NAME.fullmatch(text.strip())
    return name is not None and not ("@" in text and name["head"] in {*CALLS, "frac", "sqrt"})
