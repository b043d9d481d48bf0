"""What is known of each symbol: its range, whether it is whole, and its family."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import sympy as sp
from sympy import Dummy, Expr, S, Symbol

from .errors import EXAMPLE
from .families import member_name
from .functions import FUNCTIONS
from .guards import constant_size
from .laws import Binomial, RandomVariable
from .lexer.names import is_letter
from .relation import Condition
from .text import plain

if TYPE_CHECKING:
    from .reader import Passage, Reader

_WHOLE, _POSITIVE = "whole", ">"
# SymPy would work out 3^n or n! at a larger value, in one call that cannot be interrupted.
_MOST_SUBSTITUTED = 10**5
_MEMBER = re.compile(r"([A-Za-z]+)(?:_([A-Za-z]\w*|\{.*\})|(\d+))")


class Bound(NamedTuple):
    """A lower (`side` 1) or upper (`side` -1) bound on a symbol, in the symbols before it."""

    side: int
    value: Expr
    strict: bool


@dataclass(frozen=True)
class Domain:
    """Real or whole symbols under conditions. Points are built in the order of `names`.

    A name with a letter for its subscript, such as ``p_i``, stands for every member of its family.
    """

    names: tuple[str, ...] = ()
    whole: frozenset[str] = frozenset()
    conditions: tuple[Condition, ...] = ()
    given: tuple[str, ...] = field(default=(), compare=False)
    """Symbols whose values come from a quantity's base points, so that conditions can only filter them."""
    laws: tuple[RandomVariable, ...] = field(default=(), kw_only=True)
    """Its random variables. Only ``|`` keeps them, so put them into an expression first; see `with_laws`."""
    complex: frozenset[str] = field(default=frozenset(), kw_only=True)
    real: frozenset[str] = field(default=frozenset(), kw_only=True, compare=False)
    """Symbols that were declared real, so that no default makes them whole."""

    @classmethod
    def read(cls, text: "str | Sequence[str] | Passage", reader: "Reader | None" = None) -> "Domain":
        """The domain that `text` states."""
        from .parser.statements import statements
        from .reader import Passage  # slow to load

        domain = cls()
        for stated in statements(text if isinstance(text, Passage) else Passage.of(joined(text)), reader):
            if isinstance(stated, RandomVariable):
                domain |= cls.of_law(stated)
            else:
                kinds: Any = {stated.kind: frozenset(map(str, stated.symbols))} if stated.kind else {}
                domain |= replace(cls.of(stated.symbols, (), stated.conditions), **kinds)
        # To speak of the real part of z is to say that z is complex.
        parted = [node for c in domain.conditions for node in c.gap.atoms(sp.re, sp.im, sp.arg)]
        implied = {str(symbol) for node in parted for symbol in node.free_symbols}
        return replace(domain, complex=(domain.complex | implied) - domain.real - domain.whole)

    @classmethod
    def of(
        cls, symbols: Iterable[Any] = (), traits: Iterable[str] = (), conditions: Iterable[Condition] = ()
    ) -> "Domain":
        """`symbols`, each ``whole``, ``>`` 0 or ``>=`` 0 as `traits` say, under further conditions."""
        symbols, traits = [Symbol(str(symbol)) for symbol in symbols], set(traits)
        signs = [Condition(symbol, sign, S.Zero) for symbol in symbols for sign in sorted(traits - {_WHOLE})]
        conditions = (*signs, *conditions)
        names = [*(name for condition in conditions for name in condition.names), *map(str, symbols)]
        return cls(
            tuple(dict.fromkeys(names)), frozenset(map(str, symbols) if _WHOLE in traits else ()), conditions
        )

    @classmethod
    def of_law(cls, law: RandomVariable) -> "Domain":
        """A random variable, and what its law needs of its parameters."""
        needs = [Condition(*row) for row in law.requirements if row[0].free_symbols]
        counts = [n for n in law.parameters[:1] if isinstance(law, Binomial) and n.is_Symbol]
        return cls.of(counts, [_WHOLE], needs) | cls(laws=(law,))

    @classmethod
    def assumed_by(cls, symbols: Iterable[Any]) -> "Domain":
        """What SymPy's assumptions on these symbols say."""
        domain = cls()
        for symbol in sorted(symbols, key=str):
            signs = {
                "positive": ">",
                "negative": "<",
                "nonnegative": ">=",
                "nonpositive": "<=",
                "nonzero": "!=",
            }
            traits = [sign for trait, sign in signs.items() if getattr(symbol, f"is_{trait}")][:1]
            if traits or symbol.is_integer:
                domain |= cls.of([symbol], [*traits, *[_WHOLE] * bool(symbol.is_integer)])
        return domain

    def __or__(self, other: "Domain") -> "Domain":
        return Domain(
            tuple(dict.fromkeys(self.names + other.names)),
            self.whole | other.whole,
            tuple(dict.fromkeys(self.conditions + other.conditions)),
            self.given + other.given,
            laws=tuple(dict.fromkeys(self.laws + other.laws)),
            complex=(self.complex | other.complex) - self.real - other.real - self.whole - other.whole,
            real=self.real | other.real,
        )

    def rewritten(self, rewrite: Callable[[Any], Any]) -> "Domain":
        """The domain after a change of symbols."""
        renamed = {name: sorted(map(str, rewrite(Symbol(name)).free_symbols)) for name in self.names}
        return Domain(
            tuple(dict.fromkeys(new for name in self.names for new in renamed[name])),
            frozenset(new for name in self.whole for new in renamed.get(name, ())),
            tuple(condition.rewritten(rewrite) for condition in self.conditions),
            self.given,
            complex=frozenset(new for name in self.complex for new in renamed.get(name, ())),
            real=frozenset(new for name in self.real for new in renamed.get(name, ())),
        )

    def without(self, *names: str) -> "Domain":
        """The domain less these symbols, and every condition that holds one."""
        conditions = tuple(c for c in self.conditions if set(names).isdisjoint(c.names))
        lost = {name for c in self.conditions for name in c.names} - {
            name for c in conditions for name in c.names
        }
        kept = tuple(
            name
            for name in self.names
            if name not in names and (name not in lost or name in self.whole | self.complex)
        )
        kinds: Any = {"complex": self.complex - set(names), "real": self.real - set(names)}
        return Domain(kept, self.whole - set(names), conditions, self.given, **kinds)

    def covering(self, names: Iterable[str]) -> "Domain":
        """The domain in which what is said of ``p_i`` is also said of those `names` that are p's members."""
        typical = {
            name: match
            for name in self.names
            if (match := _MEMBER.fullmatch(name)) and is_letter(match[2] or "")
        }
        stems = {match[1] for match in typical.values()}
        members = (_MEMBER.fullmatch(name) for name in names if name not in self.names)
        domain = self
        for label in sorted({match[2] or match[3] for match in members if match and match[1] in stems}):
            # A condition between two members, such as p_i < p_j, says nothing of one alone.
            for letter in sorted({match[2] for match in typical.values()}):
                renamed = {
                    Symbol(n): Symbol(member_name(m[1], label)) for n, m in typical.items() if m[2] == letter
                }
                others = [name for name, match in typical.items() if match[2] != letter]
                domain |= self.without(*others).rewritten(
                    lambda side, renamed=renamed: side.xreplace(renamed)
                )
        return domain

    def completed(self, names: Iterable[str], counting: Collection[str], last: str | None) -> "Domain":
        """With the defaults for `names`: whole if they are among `counting`, and else positive."""
        bounded = {c.names[0] for c in self.conditions if len(set(c.names)) == 1}
        domain = self
        for name in sorted(names):
            if name in counting and name not in self.real | self.complex:
                least = [] if name in bounded | self.whole else [Condition(Symbol(name), ">=", S.One)]
                domain |= Domain.of([name], [_WHOLE], least)
            elif name not in self.names:
                domain |= Domain.of([name], [_POSITIVE])
        order = sorted(domain.names, key=lambda name: (name == last, name not in domain.whole))
        free = tuple(name for name in order if name not in domain.given)
        return replace(domain, names=free, laws=())

    @cached_property
    def bounds(self) -> dict[str, list[Bound]]:
        """The conditions that are linear in their last symbol, solved for it."""
        found: dict[str, list[Bound]] = {name: [] for name in self.names}
        for condition in self.conditions:
            free = [name for name in self.names if name in condition.names]
            if not free or condition.relation == "!=" or _has_steps(condition.gap, Symbol(free[-1])):
                continue
            symbol = Symbol(free[-1])
            slope: Any = condition.gap.diff(symbol)
            if slope.is_number and slope != 0:
                value = -condition.gap.subs(symbol, 0) / slope
                sides = (1, -1) if condition.relation == "=" else (1 if slope > 0 else -1,)
                found[free[-1]] += [Bound(side, value, "=" not in condition.relation) for side in sides]
        return found

    @cached_property
    def assumptions(self) -> dict[Symbol, Expr]:
        """For each symbol, one that tells SymPy what the domain implies of it; or its only value."""
        known: dict[Symbol, Any] = {Symbol(name): Dummy(name, positive=True) for name in self.given}
        for name in self.names:
            lows: list[Any] = [(b.value.xreplace(known), b.strict) for b in self.bounds[name] if b.side > 0]
            positive = any(low.is_positive or (strict and low.is_nonnegative) for low, strict in lows)
            traits = {"positive": positive, "integer": name in self.whole, "real": True}
            traits = {"complex": True} if name in self.complex else traits
            known[Symbol(name)] = Dummy(name, **{trait: True for trait, true in traits.items() if true})
            for bound in self.bounds[name]:
                is_equality = bound._replace(side=-bound.side) in self.bounds[name]
                if is_equality and constant_size(bound.value) <= _MOST_SUBSTITUTED:
                    known[Symbol(name)] = bound.value.xreplace(known)
        return known

    def interval(self, symbol: Symbol) -> sp.Set | None:
        """The values of the only symbol, if its conditions are all bounds."""
        if (
            self.complex
            or self.names != (symbol.name,)
            or len(self.bounds[symbol.name]) != len(self.conditions)
        ):
            return None
        rays = (
            sp.Interval(b.value, sp.oo, b.strict)
            if b.side > 0
            else sp.Interval(-sp.oo, b.value, True, b.strict)
            for b in self.bounds[symbol.name]
        )
        return sp.Intersection(S.Reals, *rays)

    def __str__(self) -> str:
        bounded = {name for condition in self.conditions for name in condition.names}
        kinds = [f"{name} integer" for name in self.names if name in self.whole]
        kinds += [f"{name} complex" for name in self.names if name in self.complex]
        kinds += [f"{name} real" for name in self.names if name not in self.whole | self.complex | bounded]
        laws = [law.declaration(plain) for law in self.laws]
        return ", ".join([*laws, *kinds, *map(str, self.conditions)])


def _has_steps(expression: Expr, symbol: Symbol) -> bool:
    return any(node.has(symbol) for node in expression.atoms(sp.Piecewise, sp.floor))


def as_domain(domain: Any) -> Domain:
    """A caller's argument: a `Domain`, its text, or None for no conditions."""
    return Domain() if domain is None else domain if isinstance(domain, Domain) else Domain.read(domain)


def joined(text: Any) -> str:
    """A domain's conditions as one text."""
    if not isinstance(text, str | list | tuple) or not all(isinstance(part, str) for part in text):
        raise ValueError(f"domain must be text; got {text!r}: {EXAMPLE}")
    return text if isinstance(text, str) else ", ".join(text)


def counting(expressions: Iterable[Expr]) -> set[str]:
    """The symbols that must be whole: limits of sums, indices of functions, and the n of (-1)^n or n!!."""
    expression = sp.Tuple(*expressions)
    places: list[Any] = [
        end for node in expression.atoms(sp.Sum, sp.Product) for _, *ends in node.limits for end in ends
    ]
    places += [
        index
        for node in expression.atoms(*FUNCTIONS)
        if type(node) in FUNCTIONS
        for index in node.args[: FUNCTIONS[type(node)].indices]
    ]
    places += [node.args[0] for node in expression.atoms(sp.factorial2)]
    places += [node.exp for node in expression.atoms(sp.Pow) if node.base.is_negative]
    rounded = dict.fromkeys(expression.atoms(sp.floor, sp.ceiling), S.One)
    return {str(symbol) for place in places for symbol in place.xreplace(rounded).free_symbols}
