"""Negentropy and KL divergence in any dimension, as sums of contractions of cumulant tensors."""

from dataclasses import dataclass
from fractions import Fraction
from string import ascii_letters

from flint import fmpq
from sympy import Expr, Rational, S, Symbol, latex

from ..limits import TENSOR, OrderLimit
from ..polynomials import rational
from ..printing.series import signed_sum
from ..quantities.parameters import Switch
from . import rules
from .components import Product, expand_products
from .graphs import Graph, Tensor

GENERAL_KL = OrderLimit("tensor terms of the general KL divergence", 4)
"""Its orders 1 to 4 have 15, 220, 6,623 and 337,067 terms, so order 5 would not fit in memory."""


@dataclass(frozen=True)
class TensorTerm:
    """``coefficient * numpy.einsum(einsum, *tensors) / n**power``.

    The tensors are symmetric:

    - ``rho3, rho4, ...``: the cumulants of one summand of p, whitened by p's covariance.
    - ``tau3, tau4, ...``: those of q, whitened by q's.
    - ``delta``, ``s``, ``kappa3, kappa4, ...``: in q's whitened coordinates, p's mean, its covariance
      minus I, and its higher cumulants. The scalar ``log_det`` is ln det(I + s).

    Attributes:
        coefficient: An exact rational.
        power: The power of 1/n.
        factors: Each tensor's family, such as ``rho``, with its indices.
    """

    coefficient: Rational
    power: Rational
    factors: Product

    @property
    def einsum(self) -> str:
        """The subscripts, as `numpy.einsum` takes them."""
        return ",".join(indices for _, indices in self.factors)

    @property
    def tensors(self) -> tuple[str, ...]:
        """The name of each operand."""
        return tuple(Tensor(family, len(indices)).name for family, indices in self.factors)

    def __str__(self) -> str:
        factors = (f"{family}_{indices}" if indices else "ln det(I + s)" for family, indices in self.factors)
        return " ".join((str(self.coefficient), *factors))

    def latex(self) -> str:
        """The term in LaTeX, without its power of n."""
        factors = (
            f"{latex(Symbol(family))}_{{{indices}}}" if indices else r"\ln\det(I+s)"
            for family, indices in self.factors
        )
        return " ".join((latex(self.coefficient), *factors))

    def components(self, m: int) -> Expr:
        """The term written out in m dimensions; see `TensorTerms.components`."""
        return TensorTerms((self,)).components(m)


class TensorTerms(tuple[TensorTerm, ...]):
    """A tuple of terms that stands for their sum at n = 1."""

    def __str__(self) -> str:
        return signed_sum(map(str, self), "\n")

    def latex(self) -> str:
        """The sum in LaTeX."""
        return signed_sum((term.latex() for term in self), " ")

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"

    def by_power(self) -> dict[Rational, "TensorTerms"]:
        """The terms of each power of 1/n."""
        powers = sorted({term.power for term in self})
        return {power: TensorTerms(term for term in self if term.power == power) for power in powers}

    def components(self, m: int) -> Expr:
        """The sum written out in m dimensions, in symbols such as ``rho_1_1_2`` whose indices ascend.

        Raises:
            ValueError: If m is not a positive whole number, or the sum would run to millions of terms.
        """
        return expand_products([(term.coefficient, term.factors) for term in self], m)


def tensor_terms(
    name: str,
    order: int,
    *,
    matched: bool = False,
    max_order: int | None = None,
    progress: rules.Progress | None = None,
) -> TensorTerms:
    """The terms that `order` adds to a series in any dimension, each distinct contraction once.

    Those are the terms in n^-order and, for the general KL divergence, n^-(order - 1/2).

    Args:
        name: ``negentropy`` or ``kl``.
        order: A whole number, at most 5; for the general KL divergence at most 4.
        matched: For ``kl``, whether p and q have the same mean and covariance.
        max_order: Lifts the limit on the order.
        progress: Wraps each long loop, as ``progress(items, description)``; `rich.progress.track` fits.

    Examples:
        >>> print(tensor_terms("negentropy", order=1))
        1/12 rho_abc rho_abc
        >>> tensor_terms("negentropy", order=1).components(2)
        rho_1_1_1**2/12 + rho_1_1_2**2/4 + rho_1_2_2**2/4 + rho_2_2_2**2/12
    """
    order = check_request(name, order, matched, max_order)
    if order == 0:
        return TensorTerms(_normal_kl() if name == "kl" and not matched else ())
    progress = progress or rules.silently
    weighted = list(rules.negentropy(order, progress))
    if name == "kl":
        cross = rules.matched_cross if matched else rules.general_cross
        weighted += ((graph, -coefficient) for graph, coefficient in cross(order, progress))
    return TensorTerms(_term(graph, coefficient) for graph, coefficient in rules.nonzero(weighted))


def check_request(name: str, order: int, matched: bool, max_order: int | None) -> int:
    """Return `order` as an int, or refuse the request before any work is done."""
    if name not in ("negentropy", "kl"):
        raise ValueError(f"name must be 'negentropy' or 'kl', the quantities with tensor terms; got {name!r}")
    Switch("matched").checked(matched)
    if matched and name != "kl":
        raise ValueError(f"matched=True is a parameter of 'kl' alone; leave it out for {name!r}")
    return (GENERAL_KL if name == "kl" and not matched else TENSOR).check(order, max_order)


def _normal_kl() -> list[TensorTerm]:
    return [
        TensorTerm(S.Half, S.Zero, (("delta", "a"), ("delta", "a"))),
        TensorTerm(S.Half, S.Zero, (("s", "aa"),)),
        TensorTerm(rational(fmpq(-1, 2)), S.Zero, (("log_det", ""),)),
    ]


def _term(graph: Graph, coefficient: Fraction) -> TensorTerm:
    """Name each edge by a letter, and close each free leg with p's mean."""
    families = [vertex.family for vertex in graph.vertices]
    edges = list(graph.edges)
    for v, free in enumerate(graph.free_legs()):
        for _ in range(free):
            edges.append((v, len(families)))
            families.append("delta")
    indices = [""] * len(families)
    for letter, edge in zip(ascii_letters[: len(edges)], sorted(edges), strict=True):
        for v in edge:
            indices[v] += letter
    factors = tuple(zip(families, indices, strict=True))
    return TensorTerm(
        rational(fmpq(*coefficient.as_integer_ratio())), rational(fmpq(graph.weight, 2)), factors
    )
