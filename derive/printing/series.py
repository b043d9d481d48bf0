"""A series as text and LaTeX."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import is_
from typing import Any

from sympy import Expr, Mul, S, Symbol, Tuple, fraction
from sympy.printing.latex import LatexPrinter, latex_escape

from ...notation import Condition
from ...notation.sum_constant import SumConstant
from ...notation.text import TextPrinter, digits
from ..combinations import MOST_SHORT, Combination, Monomial, as_combination, parts
from ..polynomials import rational, unevaluated
from .glyphs import Offset, Printed
from .style import Style

_DIGITS = 17
_PLAIN_NAME = re.compile(r"[^\W\d_][^\W_]*(_[^\W_]+)*")


class _Notation:
    """The marks of text or of LaTeX.

    Attributes:
        text: Prints an expression.
        number: Prints a rational from its digits, as in "-5/24".
    """

    def __init__(
        self,
        text: Callable[[Any], str],
        number: Callable[[str], str],
        times: str,
        bracket: str,
        exponent: str,
    ) -> None:
        self.text = cache(lambda part: text(self._abridged(part)))
        self.number, self.monomial, self._factor = number, cache(self._monomial), cache(self._plain_factor)
        self._inner_sum = cache(lambda part: Printed(_long_sum(as_combination(part), self)))
        self.times, self.bracket, self.exponent = times, bracket, exponent

    def power(self, symbol: Symbol, n: int) -> str:
        """A whole power of a symbol."""
        exponent = n if self.times == "*" else self.exponent.format(n)
        return self.text(symbol) if n == 1 else f"{self.text(symbol)}^{exponent}"

    def _plain_factor(self, factor: Any) -> tuple[str, str]:
        symbol, n = factor.as_base_exp()
        return symbol.name, self.power(symbol, n.p)

    def _monomial(self, monomial: Monomial) -> str:
        if monomial.is_plain:
            return self.times.join([text for _, text in sorted(map(self._factor, monomial.factors))])
        sums = [self._inner_sum(factor).name for factor in monomial.factors if factor.is_Add]
        rest = [factor for factor in monomial.factors if not factor.is_Add]
        return self.times.join([*[self.text(unevaluated(Mul, rest))] * bool(rest), *sums])

    def _abridged(self, part: Any) -> Any:
        """With each long sum among its factors printed already, since SymPy takes a millisecond a term."""
        if not (part.is_Add or part.is_Mul):
            return part
        arguments = [
            self._inner_sum(a)
            if a.is_Add and len(a.args) > MOST_SHORT and as_combination(a).is_long
            else self._abridged(a)
            for a in part.args
        ]
        return part if all(map(is_, arguments, part.args)) else unevaluated(part.func, arguments)


def as_text(series: Any) -> str:
    """One term to a line, in a form that the formula parser reads back."""
    printer = _TextPrinter(any(symbol.name == "e" for symbol in (*series.symbols, series.variable)))
    notation = _Notation(lambda part: printer.doprint(part).replace("**", "^"), str, "*", "({})", "({})")
    assumed = ", ".join(str(Condition.of(c)) for c in series.conditions)
    constants = sorted(
        Tuple(*parts([series.factor, *series.compact_terms.values()])).atoms(SumConstant), key=str
    )
    values = "".join(
        f"\n# {constant} = {constant.evalf(_DIGITS)}" for constant in constants if constant.is_number
    )
    return _printed(series, notation, "\n") + values + (f"\n# assuming {assumed}" if assumed else "")


def as_latex(series: Any) -> str:
    terms = series.compact_terms
    every = parts([series.variable, series.factor, series.point, *series.conditions, *terms, *terms.values()])
    symbols = Tuple(*every).atoms(Symbol)
    names = {s: rf"\text{{{latex_escape(s.name)}}}" for s in symbols if not _PLAIN_NAME.fullmatch(s.name)}
    printer = _LatexPrinter({"symbol_names": names, "ln_notation": True, "imaginary_unit": "ri"})
    notation = _Notation(printer.doprint, _latex_number, " ", r"\left({}\right)", "{{{}}}")
    return _printed(series, notation, " ") + "".join(
        rf", \quad {notation.text(c)}" for c in series.conditions
    )


def _printed(series: Any, notation: _Notation, separator: str) -> str:
    style = Style(series.variable, series.known)
    summands = list(_summands(series, style, notation))
    if series.factor != 1:
        factor = notation.text(style.factor(series.factor))
        bracket = notation.times + notation.bracket.format(signed_sum(summands, " "))
        summands = [factor + bracket * (summands != ["1"])]
    return signed_sum(
        [*summands, "o" + notation.bracket.format(_remainder(series, style, notation))], separator
    )


def _remainder(series: Any, style: Style, notation: _Notation) -> str:
    variable, order = series.variable, series.order
    if series.remainder == series.small and series.small.is_Add:
        return _small(series).bare(notation.text)
    if series.point is not S.Infinity or order == 0 or series.remainder != variable**-order:
        size = series.remainder.as_coeff_Mul()[1]
        return notation.text(
            style.factor(size.xreplace({series.small: _small(series)}) if size.is_Pow else size)
        )
    exponent = notation.text(-order)
    is_bare = order.is_Integer and notation.times == "*"
    return f"{notation.text(variable)}^{exponent if is_bare else notation.exponent.format(exponent)}"


def signed_sum(terms: Iterable[str], separator: str) -> str:
    """Printed terms joined by their signs."""
    first, *rest = list(terms) or ["0"]
    signed = (f"- {term[1:].lstrip()}" if term.startswith("-") else f"+ {term}" for term in rest)
    return separator.join([first, *signed])


class _TextPrinter(TextPrinter):
    def __init__(self, has_symbol_e: bool) -> None:
        super().__init__()
        self._has_symbol_e = has_symbol_e

    def _print_Exp1(self, expr: Expr) -> Any:
        return super()._print_Exp1(expr) if self._has_symbol_e else "e"

    def _print_hermite_prob(self, expr: Any) -> str:
        return f"He({self.stringify(expr.args, ', ')})"


class _LatexPrinter(LatexPrinter):
    def _print_hermite_prob(self, expr: Any) -> str:
        return rf"\mathrm{{He}}_{{{self._print(expr.args[0])}}}\left({self._print(expr.args[1])}\right)"

    def _print_Rational(self, expr: Any) -> Any:
        return _latex_number(digits(expr))


def _small(series: Any) -> Any:
    ends = series.variable, series.point
    return Offset(*ends[:: series.side]) if series.small.is_Add else series.small


def _summands(series: Any, style: Style, notation: _Notation) -> Iterator[str]:
    variable, small = series.variable, _small(series)
    for power, coefficient in series.compact_terms.items():
        if (
            isinstance(coefficient, Combination)
            and series.point is S.Infinity
            and power.is_Integer
            and power.p > 0
        ):
            yield f"{_long_sum(coefficient, notation)}/{notation.power(variable, power.p)}"
            continue
        size = variable**-power if series.point is S.Infinity else small**power
        if isinstance(coefficient, Combination):
            above, below = (
                notation.bracket.format(notation.text(p)) if p.is_Add else notation.text(p)
                for p in fraction(size)
            )
            polynomial = _long_sum(coefficient, notation)
            yield polynomial + (notation.times + above) * (above != "1") + f"/{below}" * (below != "1")
        else:
            yield notation.text(style.term(coefficient, size))


def _long_sum(coefficient: Combination, notation: _Notation) -> str:
    """In brackets. FLINT prints the numbers, and each monomial is printed once for the whole series."""
    terms = []
    for monomial, number in coefficient.numbers.items():
        text, figures = notation.monomial(monomial), str(number)
        if text == "1":
            terms.append(notation.number(figures))
        elif figures in ("1", "-1"):
            terms.append(figures[:-1] + text)
        elif text[0].isdigit():
            terms.append(notation.text(rational(number) * monomial.expr))
        else:
            terms.append(f"{notation.number(figures)}{notation.times}{text}")
    return notation.bracket.format(signed_sum(terms, " "))


def _latex_number(figures: str) -> str:
    above, _, below = figures.lstrip("-").partition("/")
    return "- " * figures.startswith("-") + rf"\frac{{{above}}}{{{below}}}" if below else figures
