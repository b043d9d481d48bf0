"""Emitting `generated.negentropy` and `generated.kl`.

Each series becomes a generator that yields one order after another, so that a call pays for the orders
that it asks for and each order reuses what the ones before it computed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from ..edgeworth import rules, univariate
from ..edgeworth.graphs import Tensor
from .edgeworth_paths import Plan
from .module import WIDTH, Module, render, wrapped

SCALAR_ORDERS = {"negentropy": 8, "kl": 4}
TENSOR_ORDERS = {"negentropy": 3, "kl": 2}


class _Order(NamedTuple):
    """The code for one order: the statements that prepare it, and the lines of the sum that it yields."""

    statements: list[str]
    total: list[str]


def modules() -> list[Module]:
    """The public functions, their input checks, and the series in one dimension and in many."""
    scalars = {
        "negentropy": list(_scalar_negentropy()),
        "matched": list(_scalar_cross(matched=True)),
        "general": list(_scalar_cross(matched=False)),
    }
    tensors = {
        "negentropy": list(_tensor_series(rules.negentropy, TENSOR_ORDERS["negentropy"])),
        "matched": list(_tensor_series(rules.matched_cross, TENSOR_ORDERS["kl"])),
        "general": list(_tensor_series(rules.general_cross, TENSOR_ORDERS["kl"])),
    }
    public = render("edgeworth", scalar_orders=SCALAR_ORDERS, tensor_orders=TENSOR_ORDERS)
    return [
        Module("edgeworth", public, ("kl", "kl_terms", "negentropy", "negentropy_terms")),
        Module("edgeworth_arrays", render("edgeworth_arrays")),
        Module("edgeworth_inputs", render("edgeworth_inputs")),
        Module("edgeworth_scalars", render("edgeworth_series", tensors=False, **scalars)),
        Module("edgeworth_tensors", render("edgeworth_series", tensors=True, **tensors)),
    ]


def _scalar_negentropy() -> Iterator[_Order]:
    highest = SCALAR_ORDERS["negentropy"]
    rho = _names("rho", highest + 2)
    for k, polynomial in enumerate(univariate.negentropy(highest)[1:], 1):
        yield _Order([f"rho{k + 2} = rho[{k + 2}]"], wrapped(_horner(polynomial, rho)))


def _scalar_cross(matched: bool) -> Iterator[_Order]:
    highest = SCALAR_ORDERS["kl"]
    parts = univariate.cross_entropy(highest, matched)
    tau = _names("tau", univariate.highest_of_q(highest, matched))
    p = _names("rho", highest + 2) if matched else ["delta", "s", *_names("kappa", highest + 2)]
    defined: set[str] = set()
    for k in range(1, highest + 1):
        statements, products = _unpack(k, matched), []
        for weight in (2 * k - 1, 2 * k):
            for j, d, coefficient, mean in parts[weight]:
                factors = {f"c{j}_{d}": _horner(coefficient, tau), f"e{weight - j}_{d}": _horner(mean, p)}
                if d == 0:
                    factors.popitem()  # He_0 is 1.
                for name in sorted(factors.keys() - defined):
                    statements += _assignment(name, factors[name])
                defined |= factors.keys()
                products.append(" * ".join(factors))
        yield _Order(statements, wrapped(" + ".join(products)))


def _tensor_series(
    rule: Callable[[int, rules.Progress], Iterable[rules.Weighted]], highest: int
) -> Iterator[_Order]:
    plan = Plan()
    for k in range(1, highest + 1):
        graphs, coefficients = zip(*rules.nonzero(rule(k, rules.silently)), strict=True)
        done = len(plan.lines)
        names = plan.add(list(graphs))
        if rule is rules.negentropy:
            unpacked = [f"rho{k + 2} = rho[{k + 2}]"]
        else:
            unpacked = _unpack(k, matched=rule is rules.matched_cross)
        total = _sum(_scaled(c, name) for c, name in zip(coefficients, names, strict=True))
        yield _Order(unpacked + plan.lines[done:], wrapped(total))


def _unpack(order: int, matched: bool) -> list[str]:
    """Statements that name the cumulants which `order` is the first to need."""
    p = "rho" if matched else "kappa"
    earlier, highest = (max(univariate.highest_of_q(k, matched), 2) for k in (order - 1, order))
    first = ["delta, s = kappa[1], kappa[2]"] if order == 1 and not matched else []
    of_q = (f"tau{r} = tau[{r}]" for r in range(earlier + 1, highest + 1))
    return [*first, f"{p}{order + 2} = {p}[{order + 2}]", *of_q]


def _names(family: str, highest: int) -> list[str]:
    return [Tensor(family, r).name for r in range(3, highest + 1)]


def _horner(polynomial: fmpq_mpoly, names: Sequence[str]) -> str:
    """The polynomial in Horner's form: products alone, since powers of arrays are slow."""
    return _nested({tuple(map(int, exponents)): c for exponents, c in polynomial.terms()}, names)


def _nested(terms: dict[tuple[int, ...], fmpq], names: Sequence[str]) -> str:
    parts = []
    for i, name in enumerate(names):
        inner = {(*e[:i], e[i] - 1, *e[i + 1 :]): c for e, c in terms.items() if not any(e[:i]) and e[i]}
        if inner:
            text = _nested(inner, names)
            parts.append(f"({text}) * {name}" if _is_sum(inner) else f"{text} * {name}")
    constant = [_scaled(c, "") for e, c in terms.items() if not any(e)]
    return _sum(part.removeprefix("1 * ") for part in (*constant, *reversed(parts)))


def _is_sum(terms: dict[tuple[int, ...], fmpq]) -> bool:
    """Whether `_nested` writes more than one part: one for each variable that comes first in a term."""
    return len({next((i for i, power in enumerate(e) if power), None) for e in terms}) > 1


def _scaled(coefficient: fmpq | Fraction, name: str) -> str:
    return " * ".join(filter(None, (str(coefficient), name)))


def _sum(parts: Iterable[str]) -> str:
    return " + ".join(parts).replace("+ -", "- ")


def _assignment(name: str, expression: str) -> list[str]:
    lines = wrapped(expression)
    if len(name) + len(expression) < WIDTH:
        return [f"{name} = {expression}"]
    return [f"{name} = (", *(f"    {line}" for line in lines), ")"]
