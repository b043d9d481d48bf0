"""Emitting `generated.negentropy` and `generated.kl`.

Each series becomes a generator that yields one order after another, so that a call pays for the orders
that it asks for and each order reuses what the ones before it computed.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from sympy import Add, Indexed, Mul, Rational, Symbol, symbols

from ..edgeworth import rules, univariate
from ..kernels import Assign, Kernel, Yield, horner
from ..polynomials import monomials
from ..quantities.near_normal import cumulant_symbols
from .edgeworth_paths import Plan
from .module import Module, about, assemble, constant, entry_point, printed

SCALAR_ORDERS = {"negentropy": 8, "kl": 4}
TENSOR_ORDERS = {"negentropy": 3, "kl": 2}

_SCALARS = """The Edgeworth series in one dimension, one order after another.

Each argument maps r to a standardized cumulant of order r. ``cJ_D`` is the coefficient of the Hermite
polynomial He_D in the part of ln(q/phi) that goes with n^(-J/2), and ``eW_D`` is the part of E_p[He_D]
that goes with n^(-W/2).
"""
_TENSORS = """The Edgeworth series in any dimension, one order after another.

Each argument maps r to a whitened cumulant tensor of order r. Every contraction is a matrix product of
two earlier results, and is computed once.
"""
_KERNELS = [
    ("negentropy", "E_p[ln(p/phi)].", "rho"),
    (
        "matched_cross",
        "E_p[ln(q/phi)] when p, with cumulants rho, and q, with tau, share two moments.",
        "rho tau",
    ),
    (
        "general_cross",
        "E_p[ln(q/phi)] in q's units, where p has the mean delta and the covariance I + s.",
        "kappa tau",
    ),
]


@cache
def modules() -> list[Module]:
    """The public functions, and the series in one dimension and in many."""
    scalars = [_scalar_negentropy(), _scalar_cross(matched=True), _scalar_cross(matched=False)]
    tensors = [
        _tensor_series(rules.negentropy, TENSOR_ORDERS["negentropy"]),
        _tensor_series(rules.matched_cross, TENSOR_ORDERS["kl"]),
        _tensor_series(rules.general_cross, TENSOR_ORDERS["kl"]),
    ]
    parts, names = [], []
    for name in SCALAR_ORDERS:
        orders = {"scalar_order": SCALAR_ORDERS[name], "tensor_order": TENSOR_ORDERS[name]}
        for each in (name, f"{name}_terms"):
            text = entry_point("edgeworth", each, scalars="edgeworth_scalars", tensors="edgeworth_tensors")
            parts.append(text.format(**orders))
            names.append(each)
        parts.append(
            constant(f"{name.upper()}_ORDERS", tuple(orders.values())) + "  # in one dimension, and in more"
        )
    return [
        assemble("edgeworth", about("edgeworth"), parts, names),
        _series("edgeworth_scalars", _SCALARS, SCALAR_ORDERS, scalars),
        _series("edgeworth_tensors", _TENSORS, TENSOR_ORDERS, tensors),
    ]


def _series(
    name: str, docstring: str, orders: dict[str, int], series: list[Iterator[Assign | Yield]]
) -> Module:
    parts = ["\n".join(constant(f"{each.upper()}_ORDER", order) for each, order in orders.items())]
    for (kernel, summary, arguments), steps in zip(_KERNELS, series, strict=True):
        parts.append(printed(Kernel(kernel, summary, symbols(arguments, seq=True), tuple(steps))))
    return assemble(name, docstring, parts)


def _scalar_negentropy() -> Iterator[Assign | Yield]:
    highest = SCALAR_ORDERS["negentropy"]
    for k, polynomial in enumerate(univariate.negentropy(highest)[1:], 1):
        yield _entry("rho", k + 2)
        yield Yield(horner(monomials(polynomial), cumulant_symbols("rho", highest + 2)))


def _scalar_cross(matched: bool) -> Iterator[Assign | Yield]:
    highest = SCALAR_ORDERS["kl"]
    parts = univariate.cross_entropy(highest, matched)
    tau = cumulant_symbols("tau", univariate.highest_of_q(highest, matched))
    p = (
        cumulant_symbols("rho", highest + 2)
        if matched
        else [*symbols("delta s"), *cumulant_symbols("kappa", highest + 2)]
    )
    defined: set[Symbol] = set()
    for k in range(1, highest + 1):
        assignments, products = _unpack(k, matched), []
        for weight in (2 * k - 1, 2 * k):
            for j, d, coefficient, mean in parts[weight]:
                factors = {Symbol(f"c{j}_{d}"): horner(monomials(coefficient), tau)}
                if d:  # He_0 is 1.
                    factors[Symbol(f"e{weight - j}_{d}")] = horner(monomials(mean), p)
                assignments += [Assign(name, value) for name, value in factors.items() if name not in defined]
                defined |= factors.keys()
                products.append(Mul(*factors))
        yield from (*assignments, Yield(Add(*products, evaluate=False)))


def _tensor_series(
    rule: Callable[[int, rules.Progress], Iterable[rules.Weighted]], highest: int
) -> Iterator[Assign | Yield]:
    plan = Plan()
    for k in range(1, highest + 1):
        graphs, coefficients = zip(*rules.nonzero(rule(k, rules.silently)), strict=True)
        done = len(plan.assignments)
        names = plan.add(list(graphs))
        unpacked = (
            [_entry("rho", k + 2)] if rule is rules.negentropy else _unpack(k, rule is rules.matched_cross)
        )
        terms = (Rational(str(c)) * Symbol(name) for c, name in zip(coefficients, names, strict=True))
        yield from (*unpacked, *plan.assignments[done:], Yield(Add(*terms, evaluate=False)))


def _unpack(order: int, matched: bool) -> list[Assign]:
    """Assignments that name the cumulants which `order` is the first to need."""
    earlier, highest = (max(univariate.highest_of_q(k, matched), 2) for k in (order - 1, order))
    first = [_entry("kappa", 1, "delta"), _entry("kappa", 2, "s")] if order == 1 and not matched else []
    of_q = (_entry("tau", r) for r in range(earlier + 1, highest + 1))
    return [*first, _entry("rho" if matched else "kappa", order + 2), *of_q]


def _entry(family: str, r: int, name: str = "") -> Assign:
    entry: Any = Indexed(family, r)
    return Assign(Symbol(name or f"{family}{r}"), entry)
