"""The result of a derivation."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from sympy import Add, Derivative, Expr, Product, Rational, S, Sum, Symbol, SympifyError, expand_mul, sympify

from . import printing, storage


class _Terms(dict[Expr, Expr]):
    """A dict in which 0.5 and Fraction(1, 2) find SymPy's 1/2, whose hash is not theirs."""

    def __getitem__(self, power: Any) -> Expr:
        return super().__getitem__(_exact(power))

    def __contains__(self, power: Any) -> bool:
        return super().__contains__(_exact(power))

    def get(self, power: Any, default: Any = None, /) -> Any:
        return super().get(_exact(power), default)


def _exact(power: Any) -> Any:
    return Rational(str(power)) if isinstance(power, float | Fraction) else power


def _replaced(coefficient: Any, pairs: Any) -> Any:
    """xreplace is many times faster than subs, but would also replace the index of a sum."""
    if coefficient.has(Sum, Product, Derivative):
        return coefficient.subs(pairs, simultaneous=True)
    return coefficient.xreplace(pairs)


def _value(name: object, value: Any) -> Expr:
    try:
        if isinstance(expression := sympify(value, strict=True), Expr):
            return expression
    except SympifyError:
        pass
    raise ValueError(
        f"{name} must be one number or SymPy expression; got {value!r}. For arrays, use to_python()"
    )


class Series:
    """A truncated asymptotic series: the sum of ``coefficient / variable**power`` over `terms`.

    Attributes:
        name: The quantity that it expands.
        variable: The symbol that tends to infinity.
        order: The error is o(variable^-order).
    """

    def __init__(
        self, name: str, variable: Symbol, order: Expr | int, build: Callable[[], Mapping[Any, Expr]]
    ) -> None:
        """`build` only turns finished coefficients into SymPy, which costs more than deriving them."""
        self.name = name
        self.variable = variable
        self.order: Expr = sympify(order, strict=True)
        self._build = build

    @cached_property
    def terms(self) -> dict[Expr, Expr]:
        """The non-zero coefficients, by ascending power of 1/variable. Logarithms stay inside them."""
        return _Terms((sympify(power, strict=True), c) for power, c in self._build().items() if c != 0)

    @cached_property
    def expr(self) -> Expr:
        """The series as one expression, with no O() term."""
        return Add(*(c * self.variable**-power for power, c in self.terms.items()))

    @property
    def symbols(self) -> list[Symbol]:
        """The symbols other than the variable, by name."""
        found: set[Any] = set().union(*(part.free_symbols for term in self.terms.items() for part in term))
        return sorted(found - {self.variable}, key=str)

    def subs(self, **values: Any) -> "Series":
        """The series with numbers or SymPy expressions in place of the symbols of these names."""
        symbols = {symbol.name: symbol for symbol in self.symbols}
        for name in values.keys() - symbols.keys():
            raise ValueError(
                f"the series has no symbol {name!r} to set; it has {', '.join(symbols) or 'none'}"
            )
        pairs: Any = {symbols[name]: _value(name, value) for name, value in values.items()}
        if any(value.has(self.variable) for value in pairs.values()):
            raise ValueError(
                f"a value that holds {self.variable} changes the order of the terms; expand again"
            )
        terms: Any = {p.xreplace(pairs): expand_mul(_replaced(c, pairs)) for p, c in self.terms.items()}
        if any(c.has(S.NaN, S.ComplexInfinity, S.Infinity, S.NegativeInfinity) for c in terms.values()):
            raise ValueError(f"a coefficient is not finite at {pairs}; set these values before expanding")
        return Series(self.name, self.variable, self.order.subs(pairs), lambda: terms)

    def at(self, point: Any) -> Expr:
        """The sum of the terms where the variable is `point`, a positive number."""
        value = _value(self.variable, point)
        if not value.is_positive:
            raise ValueError(f"{self.variable} must be a positive number; got {point}")
        return self.expr.subs(self.variable, value)

    def to_latex(self) -> str:
        """The series as LaTeX, without the surrounding dollars."""
        return printing.as_latex(self.variable, self.order, self.terms)

    def to_python(self) -> str:
        """The source of a module with one NumPy function of the series' symbols, then its variable."""
        return printing.as_python(self.name, [*self.symbols, self.variable], self.order, self.terms)

    def to_json(self) -> str:
        """The series in a versioned format that `from_json` reads."""
        return storage.dumps(self.name, self.variable, self.order, self.terms)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Series":
        """The series that `to_json` wrote. Nothing in `text` is run as code."""
        name, variable, order, terms = storage.loads(text)
        return cls(name, variable, order, lambda: terms)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Series):
            return NotImplemented
        return (self.variable, self.order, self.terms) == (other.variable, other.order, other.terms)

    def __hash__(self) -> int:
        return hash((self.variable, self.order))

    def __reduce__(self) -> tuple[Any, ...]:
        return Series, (self.name, self.variable, self.order, self.terms.copy)

    def __repr__(self) -> str:
        return printing.as_text(self.variable, self.order, self.terms)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.to_latex()}$"
