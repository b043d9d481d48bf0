"""The letters and the long decimals of a claim that stand for constants."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import sympy as sp
from sympy import Expr, Rational, S, log, pi, sqrt

from ...notation import Passage, plain
from ...notation.parser.scope import Constant
from ...notation.rows.heads import zeta_derivative

_LEAST_DIGITS = 15
_MOST_DIGITS = 200
_DOUBLE = Fraction(1, 2**52)
_NEARLY_ROUND = re.compile(r"0{8}[1-9]|9{8}")  # 0.5 needs no rounding, so 0.5000000000000001 is a slip
_AS_INDEX = re.compile(r"_\{?\s*(\w,)*i\b(?!\s*=)|\bi\s*!|\bj\b|[\s,]i\s*\)\s*\)|_\{[^{}]*\}\^\{?i\b")
_MEASURED = re.compile(r"\||vert|[aA]bs|\b(Re|Im|re|im|arg)\b|[ℜℑ]")
_ORDERED = re.compile(r"[<>≤≥]|\\[lg][et]q?(?![a-z])")
_SYMPYS_I = re.compile(r"([eE]xp[(\[]|[eE](\^|\*\*)\()[^=]*\bI\b|\bI\s*(\^|\*\*)\s*2\s*=+\s*-")
_SYMPYS_E = re.compile(
    r"([lL]og|ln)[(\[]E\b|\bE\s*(\^|\*\*).*[eE]xp|[eE]xp.*\bE\s*(\^|\*\*|$)|\bE(\^|\*\*)\(I"
)
_WITH_CATALAN = re.compile(r"psi|ψ|zeta|ζ|trigamma|polygamma|Li|G(\\!)?(\\left)?\(|int|∫|Integral|infty|oo")
_WITH_GLAISHER = re.compile(
    r"zeta|ζ|G(\\!)?(\\left)?[('′]|barnes|(log|ln)(\\!)?(\\left)?[ (]A\b.*(Gamma|prod|sum)"
)


class Rounding(NamedTuple):
    """A decimal that may be the rounding of any number within `radius` of its `value`."""

    text: str
    value: Expr
    radius: Expr


def letters(text: str, is_closed: bool) -> dict[str, Constant]:
    """What i, G, A and the like stand for in `text`, if they are not declared.

    Where no symbols are declared at all, the rest of the text must show that the constant is meant.
    """
    found = {}
    is_index = _AS_INDEX.search(text) and not re.search(r"(sum|prod|[∑∏])_\{?i|\(\s*i\s*,", text)
    if is_closed or not (is_index or (_ORDERED.search(text) and not _MEASURED.search(text))):
        found["i"] = Constant(S.ImaginaryUnit, "i is the imaginary unit")
    if _SYMPYS_I.search(text):
        found["I"] = Constant(S.ImaginaryUnit, "I is the imaginary unit")
    if _SYMPYS_E.search(text):
        found["E"] = Constant(S.Exp1, "E is Euler's number")
    if re.search(r"sqrt\W?5\b|√5", text):
        found["phi"] = Constant((1 + sqrt(5)) / 2, "phi is the golden ratio")
    if _WITH_CATALAN.search(text):
        found["G"] = Constant(S.Catalan, "G is Catalan's constant")
    if _WITH_GLAISHER.search(text) or (is_closed and re.search(r"(log|ln)\W*(left)?\W*A\b", text)):
        found["A"] = Constant(sp.exp(Rational(1, 12) - zeta_derivative(1, -1, 1)), "A is Glaisher's constant")
    return found


def roundings(passage: Passage) -> tuple[dict[str, Constant], list[Rounding]]:
    """The long decimals that round a simple constant, by their text; and the other long decimals."""
    named, others = {}, []
    for text in dict.fromkeys(t.value for t in passage.tokens if t.type == "NUMBER" and "." in t):
        if len(text) > _MOST_DIGITS or re.search(r"[eE].{5}", text):
            continue
        decimal = Decimal(text.replace("−", "-"))
        digits = len("".join(map(str, decimal.as_tuple().digits)).rstrip("0"))
        last: Any = decimal.as_tuple().exponent
        # Fifteen decimal places count too, as in 0.083333333333333.
        if digits < _LEAST_DIGITS - 3 * (last <= -_LEAST_DIGITS):
            continue
        if _NEARLY_ROUND.search("".join(map(str, decimal.as_tuple().digits))):
            continue
        value = Fraction(decimal)
        radius = max(Fraction(10) ** last, value * _DOUBLE if digits <= 17 else 0)
        if (constant := _rounded_from(value, radius)) is not None:
            named[text] = Constant(
                constant, f"{text} is a rounding of {plain(constant)}, and is read as that"
            )
        else:
            others.append(Rounding(text, Rational(value), Rational(radius)))
    return named, others


def _rounded_from(value: Fraction, radius: Fraction) -> Expr | None:
    """A fraction, or a small multiple of a common constant, that is too near `value` for chance."""
    for unit, size in _units():
        # About n fractions p/q with pq < n lie within a factor of 2 of any number.
        room = min(value / radius / (10**4 if unit == 1 else 10**8), 10**14)
        ratio = value / size
        fraction = ratio.limit_denominator(max(1, int((room / ratio) ** 0.5) if ratio > 1e-30 else 1))
        if abs(fraction * size - value) < radius and 0 < fraction.numerator * fraction.denominator < room:
            return Rational(fraction) * unit
    return None


@cache
def _units() -> list[tuple[Expr, Fraction]]:
    both = [pi, sqrt(pi), sqrt(2 * pi), S.Exp1, log(2), log(10), pi**2]
    units: Any = [S.One, sqrt(2), sqrt(3), *both, *(1 / unit for unit in both), S.EulerGamma]
    units += [log(pi), log(2 * pi), 1 + log(2 * pi), sp.zeta(3), pi**4, S.Catalan]
    return [(unit, Fraction(str(unit.evalf(_MOST_DIGITS + 10)))) for unit in units]
