"""Forms as Python: on `Bounded` or `BoundedDoubleDouble` arrays, and in mpmath."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, Mul, Rational, Symbol, loggamma, polygamma
from sympy.codegen.cfunctions import expm1, log1p

from ...derive.fitting.choices import Choice
from ...derive.fitting.program import CONSTANTS
from ...derive.fitting.saddles import OF_ORDER
from ...derive.fitting.stable_forms import Side
from ...derive.fitting.zones import nearest
from ...derive.kernels.printer import definition, docstring, statement
from ...derive.kernels.targets.numpy import Printer
from ...notation import FUNCTIONS, plain
from .forms import (
    BesselRemainder,
    BesselSeries,
    GammaFraction,
    LogRatio,
    LogRatioLess,
    StirlingRemainder,
    Table,
    Z,
)

_METHODS = {sp.log: "log", sp.exp: "exp", log1p: "log1p", expm1: "expm1"} | {
    LogRatio: "log_ratio",
    LogRatioLess: "log_ratio_less",
}
_IN_NUMPY = {name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")} | {
    f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
}
_OF_TWO = {
    BesselRemainder: "bessel_remainder",
    BesselSeries: "bessel_series",
    GammaFraction: "gamma_fraction",
}
_STEPPED = {sp.sign: "sign", sp.floor: "floor", sp.ceiling: "ceil"}
_SUM, _PRODUCT, _ATOM = range(3)
_MP = Dummy("mp")


class NoForm(Exception):
    """A part of a form cannot be evaluated on arrays."""


class FormPrinter:
    """Prints one form with operators and methods, so that each operation carries its error bound along.

    Args:
        printer: Gives the names.
        compiled: Gives the name of the compiled function for an expression in `Z`.
        in_double_doubles: Whether the arithmetic has the gamma functions of its own.
    """

    def __init__(
        self,
        printer: Printer,
        arguments: Sequence[Symbol],
        compiled: Callable[[Expr], str],
        in_double_doubles: bool,
    ) -> None:
        self._printer, self._arguments = printer, arguments
        self._compiled, self._in_double_doubles = compiled, in_double_doubles
        self._names: dict[Any, str] = {}  # of the parts that occur twice

    def function(self, name: str, about: str, form: Any, where: Sequence[Expr] = ()) -> str:
        """The ``def`` of a form, which holds only where the first of `where` is zero, and no other is."""
        exponentials = [factor for factor in Mul.make_args(form) if isinstance(factor, sp.exp)][:1]
        parts = (
            [form]
            if not exponentials
            else [exponentials[0].args[0], Mul(*(f for f in Mul.make_args(form) if f is not exponentials[0]))]
        )
        lines = list(self._shared([*parts, *where]))
        result = self._operand(parts[0])
        result += f".last_exp({self._text(parts[1])})" if exponentials else ""
        for k, part in enumerate(where):
            result += f".valid_where({self._operand(part)}.value {'!=' if k else '=='} 0)"
        arguments = map(self._printer.expression, self._arguments)
        return definition(name, arguments, [*docstring(about), *lines, *statement("return ", result)])

    def _shared(self, parts: list[Any]) -> Iterator[str]:
        """An assignment for each part that occurs twice. SymPy's cse would also reorder the sums."""
        counts: dict[Any, int] = {}

        def count(node: Any) -> None:
            if node.args and not node.is_number:
                for argument in node.args if node not in counts else ():
                    count(argument)
                counts[node] = counts.get(node, 0) + 1

        for part in parts:
            count(part)
        for k, node in enumerate(n for n, times in counts.items() if times > 1 and not _is_divisor(n)):
            text, self._names[node] = self._text(node), self._printer.expression(_temporary(k))
            yield from statement(f"{self._names[node]} = ", text)

    def _operand(self, node: Any) -> str:
        """Something that has the methods."""
        return self._constant(node) if node.is_number else self._text(node, _ATOM)

    def _constant(self, node: Any) -> str:
        high = nearest(node)
        if not (abs(high) < 1e300 and (node == 0 or abs(high) > 1e-270)):
            raise NoForm
        return f"{self._text(self._arguments[0])}.constant({high!r}, {nearest(node - Rational(high))!r})"

    def _text(self, node: Any, context: int = _SUM) -> str:
        if node in self._names:
            return self._names[node]
        if node.is_Symbol:
            return self._printer.expression(node)
        if node is sp.nan:
            return "np.nan"
        if node.is_number:
            if node.is_Rational and abs(node) < 1e300 and Rational(float(node)) == node:
                return repr(float(node)).removesuffix(".0")
            return self._constant(node)
        if node.is_Add:
            # Arguments that are close cancel exactly, so they meet first.
            terms = sorted(node.args, key=lambda term: (not term.is_polynomial(), term.is_number))
            text = " + ".join(self._text(term, _PRODUCT) for term in terms).replace("+ -", "- ")
            return text if context == _SUM else f"({text})"
        if node.is_Mul or _is_divisor(node):
            return self._product(node) if context < _ATOM else f"({self._product(node)})"
        return self._power(*node.args) if node.is_Pow else self._call(node)

    def _product(self, node: Any) -> str:
        number, rest = node.as_independent(*self._arguments, as_Add=False)
        above = [self._text(f, _ATOM) for f in Mul.make_args(rest) if not _is_divisor(f)]
        below = [self._text(1 / f, _ATOM) for f in Mul.make_args(rest) if _is_divisor(f)]
        sign, number = ("-", -number) if number.could_extract_minus_sign() else ("", number)
        above = [self._text(number)] * (number != 1 or not above) + above
        # Each factor meets a divisor at once, which puts off an overflow.
        pairs = (f"{a} / {b}" for a, b in zip(above, below, strict=False))
        return sign + " / ".join([" * ".join([*pairs, *above[len(below) :]]), *below[len(above) :]])

    def _power(self, base: Any, exponent: Any) -> str:
        if exponent.is_Rational and exponent.q <= 2 and exponent < 64:
            root = self._operand(base) + ".sqrt()" * (exponent.q == 2)
            return root if exponent.p == 1 else f"({root} ** {exponent.p})"
        return f"{self._operand(base)}.power({self._text(exponent)})"

    def _call(self, node: Any) -> str:
        kind, (*first, last) = type(node), node.args
        if isinstance(node, Table):
            return f"{self._operand(last)}.apply({self._compiled(node.formula)})"
        if kind in _OF_TWO:
            self._printer.needs.add(_OF_TWO[kind])
            operands = [*map(str, node.args[:-2]), *map(self._operand, node.args[-2:])]
            return f"{_OF_TWO[kind]}({', '.join(operands)})"
        if kind is Choice:
            return f"{self._operand(first[0])}.choice({', '.join(map(self._text, node.args[1:]))})"
        if kind is Side:
            return f"{self._operand(last)}.side()"
        if kind is sp.Abs:
            return f"abs({self._text(last)})"
        if kind in (sp.Max, sp.Min):
            sign = 1 if kind is sp.Max else -1
            larger = reduce(lambda a, b: f"{a}.maximum({b})", (self._operand(sign * x) for x in node.args))
            return larger if sign > 0 else f"(-{larger})"
        if kind in _STEPPED:
            return f"{self._operand(last)}.apply_step(np.{_STEPPED[kind]})"
        if self._in_double_doubles and kind in (loggamma, polygamma) and all(m.is_Integer for m in first):
            return f"{self._operand(last)}.{kind.__name__}({', '.join(map(str, first))})"
        inner, outer = _as_one_variable(node)
        if kind in _METHODS and outer is None:
            return (
                f"{self._operand(node.args[0])}.{_METHODS[kind]}({', '.join(map(self._text, node.args[1:]))})"
            )
        if kind.__name__ in _IN_NUMPY:
            return f"{self._operand(last)}.apply(np.{_IN_NUMPY[kind.__name__]})"
        if outer is None:
            raise NoForm
        condition = f", {max(first[0] + 2, 1)}" if kind is StirlingRemainder else ""
        return f"{self._operand(inner)}.apply({self._compiled(outer)}{condition})"


def _as_one_variable(node: Any) -> tuple[Any, Any]:
    """(u, f), if `node` is f(u) for a special function or the logarithm of one. Else f is None."""
    calls = [node]
    if isinstance(node, sp.log | log1p):
        calls = [call for call in node.args[0].atoms(sp.Function) if not call.is_number]
    if len(calls) != 1 or type(calls[0]) in _METHODS or type(calls[0]).__name__ in _IN_NUMPY:
        return None, None
    varying = [argument for argument in calls[0].args if not argument.is_number]
    if len(varying) != 1 or (
        calls[0] is not node
        and isinstance(calls[0], (StirlingRemainder, Table, Choice, loggamma, polygamma, *_OF_TWO))
    ):
        return None, None
    mark = Dummy()
    call = calls[0].func(*(a if a.is_number else mark for a in calls[0].args))
    outer = node.xreplace({calls[0]: call})
    is_piecewise = type(calls[0]) in FUNCTIONS and FUNCTIONS[type(calls[0])].is_piecewise
    is_of_one = outer.free_symbols == {mark} and not is_piecewise
    return varying[0], outer.xreplace({mark: Z}) if is_of_one else None


def in_mpmath(printer: Printer, name: str, arguments: Sequence[Symbol], formula: Expr) -> str:
    """The ``def`` of the formula in a `Perturbed` context."""
    mp = printer.expression(_MP)

    def text(node: Any, perturbs: bool = True) -> str:
        if node.is_Symbol:
            return printer.expression(node)
        if node.is_Rational:
            return f"{mp}.ctx.mpf({node.p})" + f" / {node.q}" * (node.q > 1)
        if node in CONSTANTS:
            return f"{mp}.ctx.{CONSTANTS[node]}"
        if isinstance(node, Choice):
            gap, (below, at, above) = text(node.args[0], False), (text(a, perturbs) for a in node.args[1:])
            return f"({below} if {gap} < 0 else {above} if {gap} > 0 else {at})"
        row = FUNCTIONS.get(type(node))
        # A jump, and a whole power of -1, must be met exactly.
        is_exact = (row and row.is_piecewise) or (node.is_Pow and node.base.is_negative)
        parts = [text(argument, perturbs and not is_exact) for argument in node.args]
        if node.is_Pow and node.exp.is_negative and node.base.has(sp.Add, sp.log):
            parts[0] = f"{mp}.divisor({parts[0]})"
        if node.is_Add or node.is_Mul or node.is_Pow:
            joined = (" + " if node.is_Add else " * " if node.is_Mul else " ** ").join(
                f"({part})" if " / " in part and not node.is_Add else part for part in parts
            )
            is_linear = node.is_Add and node.is_polynomial() and sp.total_degree(node) <= 1
            return f"{mp * (perturbs and not node.is_Mul and not is_linear)}({joined})"
        if isinstance(node, sp.Max | sp.Min):
            return f"{type(node).__name__.lower()}({', '.join(parts)})"
        if isinstance(node, Side):
            return f"(1 if {parts[0]} > 0 else -1)"
        if isinstance(node, OF_ORDER):
            return f"{mp}.of_order({type(node).__name__!r}, {', '.join(parts)})"
        if row and not isinstance(row.mpmath, str):
            if row.definition is None:
                raise printer.refusal(plain(node))
            return text(row.definition(*node.args), perturbs)
        indices = row.indices if row else 0
        parts = [f"int({text(a, False)})" for a in node.args[:indices]] + parts[indices:]
        context = f"{mp}.ctx" if is_exact or not perturbs else mp
        return f"{context}.{row.mpmath if row else type(node).__name__}({', '.join(parts)})"

    names = [mp, *map(printer.expression, arguments)]
    return definition(name, names, [*docstring("In mpmath."), *statement("return ", text(formula))])


@cache
def _temporary(k: int) -> Symbol:
    return Dummy(f"s{k}")


def _is_divisor(node: Any) -> bool:
    return bool(node.is_Pow and node.exp.is_Rational and node.exp < 0 and not node.is_number)
