"""The result of a derivation."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from sympy import Add, Expr, Mul, Pow, Rational, S, Symbol, expand_mul, sympify

from ..notation import Condition, Domain, allows_nesting, plain
from ..notation.nodes import in_plain_symbols
from . import storage
from .combinations import Coefficient, compact, in_sympy, parts
from .printing import series as printing
from .substitution import Substitution, as_expression

if TYPE_CHECKING:
    from .kernels import Kernel


class _Terms(dict[Expr, Expr]):
    """A dict in which 0.5 and Fraction(1, 2) find SymPy's 1/2, whose hash is not theirs."""

    def __getitem__(self, power: Any) -> Expr:
        return super().__getitem__(_exact(power))

    def __contains__(self, power: Any) -> bool:
        return super().__contains__(_exact(power))

    def get(self, power: Any, default: Any = None, /) -> Any:
        return super().get(_exact(power), default)


def small_of(variable: Symbol, point: Expr, side: int = 1) -> Expr:
    """What tends to zero from above as `variable` tends to `point`: from above (`side` 1), or below (-1)."""
    return (1 if point is S.Infinity else -1) / variable if point.is_infinite else side * (variable - point)


def _exact(power: Any) -> Any:
    return Rational(str(power)) if isinstance(power, float | Fraction) else power


class Series:
    """A truncated asymptotic series: `factor` times the sum of ``coefficient * small**power`` over `terms`.

    Attributes:
        name: The quantity that it expands.
        variable: The symbol that tends to `point`.
        point: Infinity, or the value that the variable nears.
        side: 1, or -1 if it nears a finite point from below.
        small: ``1/variable``, or ``side * (variable - point)``.
        order: The last power kept.
        factor: 1, unless the size is exponential, as that of n! is. The powers then start at 0.
        remainder: The error is o(remainder). With no factor it is ``small**order``.
        domain: What was known of the other symbols.
        conditions: What the series assumes of them beyond that, as SymPy relations.
    """

    def __init__(
        self,
        name: str,
        variable: Symbol,
        order: Expr | int,
        build: Callable[[], Mapping[Any, Coefficient]],
        domain: Domain | None = None,
        conditions: Iterable[Condition] = (),
        *,
        factor: Expr = S.One,
        remainder: Expr | None = None,
        point: Expr = S.Infinity,
        side: int = 1,
    ) -> None:
        """`build` only turns finished coefficients into SymPy, which costs more than deriving them."""
        self.name = name
        self.variable = variable
        self.order: Expr = sympify(order, strict=True)
        self.domain = domain or Domain()
        self._assumed = Domain.of(conditions=conditions)
        self.conditions = tuple(condition.relational for condition in self._assumed.conditions)
        self._build = build
        self.factor, self.point, self.side = factor, point, side
        self.small = small_of(variable, point, side)
        self.remainder: Expr = self._power(self.order) if remainder is None else remainder

    def _term(self, power: Any, c: Any) -> Expr:
        """A fraction times a power is canonical as it stands, and SymPy is slow to find that out."""
        is_plain = (
            c.is_Rational and power.is_Rational and c not in (0, 1) and power not in (S.Zero, S.NegativeOne)
        )
        if is_plain and self.point is S.Infinity:
            return Mul(c, Pow(self.variable, -power, evaluate=False), evaluate=False)
        return c * self._power(power)

    def _power(self, power: Any) -> Expr:
        return self.variable**-power if self.point is S.Infinity else self.small**power

    def _fields(self, terms: Mapping[Expr, Coefficient]) -> storage.Stored:
        head = self.name, self.variable, self.order, dict(terms), self.domain, self._assumed.conditions
        return storage.Stored(*head, self.factor, self.remainder, self.point, self.side)

    def _with(self, **changes: Any) -> "Series":
        """A copy with other arguments."""
        kept = "name", "variable", "order", "domain", "factor", "point", "side"
        own = {name: getattr(self, name) for name in kept}
        own |= {"build": self._build, "conditions": self._assumed.conditions, "remainder": self.remainder}
        return Series(**own | changes)

    @property
    def known(self) -> Domain:
        """The domain, with the conditions."""
        return self.domain | self._assumed

    @cached_property
    def _built(self) -> dict[Expr, Coefficient]:
        return {sympify(power, strict=True): c for power, c in self._build().items() if c != 0}

    @cached_property
    def compact_terms(self) -> dict[Expr, Coefficient]:
        """`terms` as the printers take them: the numbers of a long coefficient stay in FLINT."""
        return {power: compact(c) for power, c in self._built.items()}

    @cached_property
    def terms(self) -> dict[Expr, Expr]:
        """The non-zero coefficients, by ascending power of `small`. Logarithms and waves stay inside them."""
        return _Terms((power, in_sympy(c)) for power, c in self._built.items())

    @cached_property
    def expr(self) -> Expr:
        """The series as one expression, with no O() term."""
        return self.factor * Add(*(self._term(power, c) for power, c in self.terms.items()))

    @property
    def symbols(self) -> list[Symbol]:
        """The symbols other than the variable, by name."""
        every = parts([*self._built, *self._built.values(), self.factor, self.point])
        found: set[Any] = set().union(*(part.free_symbols for part in every))
        return sorted((symbol for symbol in found - {self.variable} if isinstance(symbol, Symbol)), key=str)

    def subs(self, /, **values: Any) -> "Series":
        """The series with numbers or SymPy expressions in place of the symbols of these names.

        An indexed family takes the sequence of its members. Values outside the domain or the conditions
        are refused.
        """
        names = sorted(
            {*map(str, self.symbols), *self._assumed.names, *self.domain.names} - {self.variable.name}
        )
        for name in values.keys() - names:
            raise ValueError(f"the series has no symbol {name!r} to set; it has {', '.join(names) or 'none'}")
        gaps = (condition.gap for condition in self.domain.conditions)
        substitution = Substitution(values, [*self.terms.values(), self.factor, *gaps])
        if any(value.has(self.variable) for value in substitution.values.values()):
            raise ValueError(
                f"a value that holds {self.variable} changes the order of the terms; expand again"
            )
        domain = substitution.remaining(self.domain, "the domain of the series says")
        assumed = substitution.remaining(self._assumed, "the series assumes")
        terms: Any = {substitution(p): expand_mul(substitution(c)) for p, c in self.terms.items()}
        rest = {name: substitution(getattr(self, name)) for name in ("order", "factor", "remainder", "point")}
        if any(c.has(S.NaN, S.ComplexInfinity) or c.is_infinite for c in (*terms.values(), rest["factor"])):
            raise ValueError(f"a coefficient is not finite at {values}; set these values before expanding")
        return self._with(build=lambda: terms, domain=domain, conditions=assumed.conditions, **rest)

    def on(self, domain: Domain) -> "Series":
        """The same series, with more known of its symbols."""
        return self._with(domain=self.domain | domain)

    def shortened(self, by: Expr) -> "Series":
        """The same series, to an order that is lower by so much."""
        if by == 0:
            return self
        terms = {power: c for power, c in self._built.items() if power - self.order + by <= 0}
        remainder = Mul(self.remainder, self._power(-by)).powsimp(combine="exp", force=True)
        return self._with(order=self.order - by, build=lambda: terms, remainder=remainder)

    def at(self, point: Any) -> Expr:
        """The sum of the terms where the variable is `point`, a number at which `small` is positive."""
        value = as_expression(self.variable, point)
        small: Any = self.small.subs(self.variable, value)
        if not (small.is_positive or (self.point.free_symbols and value.is_number)):
            far = {S.Infinity: "a positive number", S.NegativeInfinity: "a negative number"}
            near = f"{'above' if self.side > 0 else 'below'} {self.point}"
            raise ValueError(f"{self.variable} must be {far.get(self.point, near)}; got {point}")
        if self.variable.name in self.domain.whole and value.is_number and value % 1 != 0:
            raise ValueError(f"{self.variable} must be a whole number; got {point}")
        substitution = Substitution({self.variable.name: value}, ())
        substitution.remaining(self._assumed, "the series assumes")
        return substitution(self.expr)

    @allows_nesting
    def to_latex(self) -> str:
        """The series as LaTeX, without the surrounding dollars."""
        return printing.as_latex(self)

    def kernel(self) -> "Kernel":
        """The sum of the terms, as a function of the series' symbols and then its variable."""
        from .kernels.series import series_kernel

        summary = f"A truncation: every term through {plain(self.remainder)}."
        if self.remainder == self.variable**-self.order:
            summary = f"A truncation: every term through {self.variable}^({plain(-self.order)})."
        summary += "\n\nFor the function itself, on its whole domain, use entroseries.lambdify."
        relation = "<" if self.point is S.NegativeInfinity or self.side < 0 else ">"
        inside = Condition(self.variable, relation, S.Zero if self.point.is_infinite else self.point)
        known = self.known | Domain.of(conditions=[inside.rewritten(in_plain_symbols)])
        arguments = [*self.symbols, self.variable]
        return series_kernel(
            self.name, summary, arguments, self.compact_terms, known, self.small, self.factor
        )

    def to_python(self) -> str:
        """The source of a module with one NumPy function of the series' symbols, then its variable."""
        return self.source("numpy")

    def source(self, target: str = "numpy") -> str:
        """The same function for ``"numpy"``, ``"numba"``, ``"jax"`` or ``"c"``."""
        from .kernels import targets

        return targets.named(target).module(self.kernel())

    def to_json(self) -> str:
        """The series in a versioned format that `from_json` reads."""
        return storage.dumps(self._fields(self.compact_terms))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Series":
        """The series that `to_json` wrote. Nothing in `text` is run as code."""
        return _restored(storage.loads(text))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Series):
            return NotImplemented
        fields = attrgetter("variable", "point", "side", "order", "factor")
        if fields(self) != fields(other) or self.terms.keys() != other.terms.keys():
            return False
        # SymPy multiplies (a + b)/2 out when it is rebuilt, as from JSON.
        return all(c == other.terms[p] or expand_mul(c - other.terms[p]) == 0 for p, c in self.terms.items())

    def __hash__(self) -> int:
        return hash((self.variable, self.order))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._fields(self.terms),)

    @allows_nesting
    def __repr__(self) -> str:
        return printing.as_text(self)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.to_latex()}$"


def _restored(stored: storage.Stored) -> Series:
    fields = stored._asdict()
    return Series(build=fields.pop("terms").copy, **fields)
