"""The series that the laws are computed and approximated with, and that of the variance."""

from collections.abc import Iterable
from functools import cache
from inspect import getsource

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Expr, Poly, S, Symbol, atanh, log, loggamma, polygamma, symbols

from ..engine import expansion_of
from ..engine.arithmetic.ring import Ring
from ..kernels import Assign, Kernel, Yield, horner
from ..kernels.printer import literal
from ..quantities import box, moments
from ..quantities.catalogue import series
from ..quantities.logdet import by_cumulants, cornish_fisher_polynomials, edgeworth_polynomials
from ..quantities.wishart import FIELD
from .module import Module, about, assemble, constant, entry_point, printed

_STIRLING_TERMS = 9  # double precision for an argument of 8
_ATANH_TERMS = 16  # double precision up to 1/3
_EDGEWORTH_ORDER = 3
_BOX_ORDER = 8
_HIGHEST_VARIANCE_ORDER = 16  # whose coefficient alone has a thousand terms

z, h = symbols("z h")


def modules(order: int) -> list[Module]:
    """The modules that the laws use, and ``information_variance`` through nu^-order."""
    return [
        Module("moments", getsource(moments)),
        _law_series(),
        _variance(min(max(order, 1), _HIGHEST_VARIANCE_ORDER)),
    ]


@cache
def _law_series() -> Module:
    stirling = expansion_of(loggamma(z + h), z, 2 * _STIRLING_TERMS).series("").terms
    odd = [stirling[S(k)] for k in range(1, 2 * _STIRLING_TERMS, 2)]
    inverse_tanh = list(expansion_of(atanh(1 / z), z, 2 * _ATANH_TERMS + 1).series("").terms.values())
    digamma = expansion_of(log(z) - polygamma(0, z + h), z, _BOX_ORDER + 1).series("").terms
    parts = [
        f"EDGEWORTH_ORDER = {_EDGEWORTH_ORDER}\nBOX_ORDER = {_BOX_ORDER}",
        entry_point("laws", "edgeworth", table="_EDGEWORTH"),
        entry_point("laws", "cornish_fisher", table="_CORNISH_FISHER"),
        entry_point("laws", "box", digamma="_DIGAMMA", kernel="_omegas", table="_BOX"),
        printed(_omegas()),
        "# The coefficients of 1/z, 1/z^3, ... in ln Gamma(z) and in ln Gamma(z + 1/2):\n"
        f"STIRLING = np.array({literal([c.subs(h, 0) for c in odd])})\n"
        f"STIRLING_HALF = np.array({literal([c.subs(h, S.Half) for c in odd])})",
        f"# Those of u^3, u^5, ... in atanh u:\nATANH = np.array({literal(inverse_tanh[1:])})",
        constant("_EDGEWORTH", _table(edgeworth_polynomials(2 * _EDGEWORTH_ORDER))),
        constant("_CORNISH_FISHER", _table(cornish_fisher_polynomials(2 * _EDGEWORTH_ORDER))),
        constant("_BOX", _table(_mixture())),
        "# The coefficients of 1/z, 1/z^2, ... in ln z - digamma(z + h), by ascending powers of h:\n"
        + constant("_DIGAMMA", [Poly(c, h).all_coeffs()[::-1] for c in digamma.values()]),
    ]
    return assemble("law_series", about("laws"), parts)


def _omegas() -> Kernel:
    bias, shift = symbols(f"b:{_BOX_ORDER + 1}"), Symbol("shift")
    omegas = map(Yield, box.omegas(bias, shift, bartlett=True))
    summary = "Bartlett's shift, then omega_1, omega_2, ..., from the series of the statistic's mean."
    return Kernel("_omegas", summary, bias, (Assign(shift, bias[1] / bias[0]), Yield(shift), *omegas))


def _mixture() -> list[fmpq_mpoly]:
    """Box's terms as polynomials in omega_1, omega_2, ... and y, with Bartlett's shift."""
    ring, variables = Ring(2 * _BOX_ORDER), symbols(f"omega1:{_BOX_ORDER + 1} y")
    _, *omega, y = map(ring.element, variables)
    parts = box.mixture(ring, [ring.zero, *omega], [y**n for n in range(_BOX_ORDER + 1)])
    return [_polynomial(ring.expression(part), variables) for part in parts]


def _table(polynomials: Iterable[fmpq_mpoly]) -> dict[tuple[int, ...], list[object]]:
    """For each product of the first variables, their weights, and its polynomial in the last variable."""
    return {
        tuple(k + 1 for k in factors): [row.get(k, 0) for k in range(max(row) + 1)]
        for polynomial in polynomials
        for factors, row in sorted(by_cumulants(polynomial).items(), reverse=True)
    }


@cache
def _variance(order: int) -> Module:
    variables = symbols(f"D1 D2 p1:{order + 1}")
    summary = "The coefficients of 1/nu, 1/nu^2, ..., where p1, p2, ... are the power sums of rho2."
    parts = [
        constant("ORDER", order),
        entry_point("variance", "mutual_information_variance", kernels="_KERNELS", highest_order="ORDER"),
    ]
    for field in FIELD.points:
        terms = series("mutual_information_variance", order, field=field).terms.values()
        steps = tuple(Yield(horner(Poly(c, *variables, expand=False).as_dict(), variables)) for c in terms)
        parts.append(printed(Kernel(f"_{field}", summary, variables, steps)))
    parts.append(constant("_KERNELS", {field: f"_{field}" for field in FIELD.points}))
    return assemble("information_variance", about("variance"), parts, ["mutual_information_variance"])


def _polynomial(expression: Expr, variables: list[Symbol]) -> fmpq_mpoly:
    ring = fmpq_mpoly_ctx.get(list(map(str, variables)), "lex")
    return ring.from_dict({e: fmpq(c.p, c.q) for e, c in Poly(expression, *variables).terms()})
