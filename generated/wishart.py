# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""Moments of U = -ln(|S| / |nu Sigma|) and of the sample entropy (Marrelec and Benali 2011).

S is Wishart with `nu` degrees of freedom in `D` dimensions. The domain is whole D >= 1 and real
nu > D - 1. The two broadcast, and scalars give a float. With no `order` a function returns the true
value; with one, the series through nu^-order, which needs D well below nu. `field` is "real" or "complex";
the formulas quoted are the real ones.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..runtime import wishart
from ..runtime.arguments import evaluate
from ..runtime.elementwise import Values
from ..runtime.field import checked_field
from ..runtime.truncated import truncated
from ..runtime.uniform import kappa
from ..runtime.whole import whole
from ..runtime.wishart import Formula, true_value
from .uniform_coefficients import CUMULANTS

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def cumulant_bounds(n: int, D: ArrayLike, nu: ArrayLike, *, field: str = 'real') -> tuple[Values, Values]:
    """A lower and an upper bound on the n-th cumulant, which hold in spite of rounding.

    Consecutive partial sums of the uniform expansion bracket the cumulant, and differ by under 2^-52
    of it. Rounding adds under 2^-43 of it, and under 2^-1068 where a result underflows.
    """
    return wishart.cumulant_bounds(CUMULANTS, n, D, nu, field=field)


def cumulant(n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real") -> Values:
    """The n-th cumulant of U = -ln(det S / det(nu Sigma)), for n from 1 to 20."""
    n = whole("n", n, 1, 20)
    if order is None:
        return evaluate(kappa, CUMULANTS[checked_field(field), n], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.CUMULANT[checked_field(field), n], order, 12, D, nu)


def _central_moment_real_1(D, nu):
    """From the cumulants."""
    return 0


def _central_moment_real_2(D, nu, k2):
    """From the cumulants."""
    return k2


def _central_moment_real_3(D, nu, k3):
    """From the cumulants."""
    return k3


def _central_moment_real_4(D, nu, k2, k4):
    """From the cumulants."""
    return k4 + 3*k2**2


def _central_moment_real_5(D, nu, k2, k3, k5):
    """From the cumulants."""
    return k5 + 10*k2*k3


def _central_moment_real_6(D, nu, k2, k3, k4, k6):
    """From the cumulants."""
    return k6 + 10*k3**2 + 15*k2**3 + 15*k2*k4


def _central_moment_real_7(D, nu, k2, k3, k4, k5, k7):
    """From the cumulants."""
    return k7 + 21*k2*k5 + 35*k3*k4 + 105*k3*k2**2


def _central_moment_real_8(D, nu, k2, k3, k4, k5, k6, k8):
    """From the cumulants."""
    return k8 + 35*k4**2 + 105*k2**4 + 28*k2*k6 + 56*k3*k5 + 210*k4*k2**2 + 280*k2*k3**2


def _central_moment_real_9(D, nu, k2, k3, k4, k5, k6, k7, k9):
    """From the cumulants."""
    return k9 + 280*k3**3 + 36*k2*k7 + 84*k3*k6 + 126*k4*k5 + 378*k5*k2**2 + 1260*k3*k2**3 + 1260*k2*k3*k4


def _central_moment_real_10(D, nu, k2, k3, k4, k5, k6, k7, k8, k10):
    """From the cumulants."""
    return (
        k10 + 126*k5**2 + 945*k2**5 + 45*k2*k8 + 120*k3*k7 + 210*k4*k6 + 630*k6*k2**2 + 1575*k2*k4**2
        + 2100*k4*k3**2 + 3150*k4*k2**3 + 6300*k2**2*k3**2 + 2520*k2*k3*k5
    )


_CENTRAL_MOMENT = {
    (field, *indices): formula
    for field in ('real', 'complex')
    for indices, formula in {
        (1,): Formula(_central_moment_real_1, (), (0, 0)),
        (2,): Formula(_central_moment_real_2, (CUMULANTS[field, 2],), (2, 1)),
        (3,): Formula(_central_moment_real_3, (CUMULANTS[field, 3],), (3, 2)),
        (4,): Formula(_central_moment_real_4, (CUMULANTS[field, 2], CUMULANTS[field, 4]), (4, 2)),
        (5,): Formula(_central_moment_real_5, (CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 5]), (5, 3)),
        (6,): Formula(_central_moment_real_6, (
        CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 4], CUMULANTS[field, 6],
    ), (6, 3)),
        (7,): Formula(_central_moment_real_7, (
        CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 4], CUMULANTS[field, 5],
        CUMULANTS[field, 7],
    ), (7, 4)),
        (8,): Formula(_central_moment_real_8, (
        CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 4], CUMULANTS[field, 5],
        CUMULANTS[field, 6], CUMULANTS[field, 8],
    ), (8, 4)),
        (9,): Formula(_central_moment_real_9, (
        CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 4], CUMULANTS[field, 5],
        CUMULANTS[field, 6], CUMULANTS[field, 7], CUMULANTS[field, 9],
    ), (9, 5)),
        (10,): Formula(_central_moment_real_10, (
        CUMULANTS[field, 2], CUMULANTS[field, 3], CUMULANTS[field, 4], CUMULANTS[field, 5],
        CUMULANTS[field, 6], CUMULANTS[field, 7], CUMULANTS[field, 8], CUMULANTS[field, 10],
    ), (10, 5)),
    }.items()
}


def central_moment(
    n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real"
) -> Values:
    """The n-th central moment of U, for n from 1 to 10."""
    n = whole("n", n, 1, 10)
    if order is None:
        return evaluate(true_value, _CENTRAL_MOMENT[checked_field(field), n], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.CENTRAL_MOMENT[checked_field(field), n], order, 12, D, nu)


def _standardized_cumulant_real_1(D, nu, k1, k2):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k1/root_k2


def _standardized_cumulant_real_2(D, nu):
    """From the cumulants."""
    return 1


def _standardized_cumulant_real_3(D, nu, k2, k3):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k3/(k2*root_k2)


def _standardized_cumulant_real_4(D, nu, k2, k4):
    """From the cumulants."""
    return k4/k2**2


def _standardized_cumulant_real_5(D, nu, k2, k5):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k5/(k2**2*root_k2)


def _standardized_cumulant_real_6(D, nu, k2, k6):
    """From the cumulants."""
    return k6/k2**3


def _standardized_cumulant_real_7(D, nu, k2, k7):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k7/(k2**3*root_k2)


def _standardized_cumulant_real_8(D, nu, k2, k8):
    """From the cumulants."""
    return k8/k2**4


def _standardized_cumulant_real_9(D, nu, k2, k9):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k9/(k2**4*root_k2)


def _standardized_cumulant_real_10(D, nu, k2, k10):
    """From the cumulants."""
    return k10/k2**5


_STANDARDIZED_CUMULANT = {
    (field, *indices): formula
    for field in ('real', 'complex')
    for indices, formula in {
        (1,): Formula(_standardized_cumulant_real_1, (CUMULANTS[field, 1], CUMULANTS[field, 2]), (0, 1/2)),
        (2,): Formula(_standardized_cumulant_real_2, (), (0, 0)),
        (3,): Formula(_standardized_cumulant_real_3, (CUMULANTS[field, 2], CUMULANTS[field, 3]), (0, 1/2)),
        (4,): Formula(_standardized_cumulant_real_4, (CUMULANTS[field, 2], CUMULANTS[field, 4]), (0, 1)),
        (5,): Formula(_standardized_cumulant_real_5, (CUMULANTS[field, 2], CUMULANTS[field, 5]), (0, 3/2)),
        (6,): Formula(_standardized_cumulant_real_6, (CUMULANTS[field, 2], CUMULANTS[field, 6]), (0, 2)),
        (7,): Formula(_standardized_cumulant_real_7, (CUMULANTS[field, 2], CUMULANTS[field, 7]), (0, 5/2)),
        (8,): Formula(_standardized_cumulant_real_8, (CUMULANTS[field, 2], CUMULANTS[field, 8]), (0, 3)),
        (9,): Formula(_standardized_cumulant_real_9, (CUMULANTS[field, 2], CUMULANTS[field, 9]), (0, 7/2)),
        (10,): Formula(_standardized_cumulant_real_10, (CUMULANTS[field, 2], CUMULANTS[field, 10]), (0, 4)),
    }.items()
}


def standardized_cumulant(
    n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real"
) -> Values:
    """The n-th cumulant of U over its standard deviation, for n from 1 to 10."""
    n = whole("n", n, 1, 10)
    if order is None:
        return evaluate(true_value, _STANDARDIZED_CUMULANT[checked_field(field), n], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.STANDARDIZED_CUMULANT[checked_field(field), n], order, 12, D, nu)


def _skewness_real(D, nu, k2, k3):
    """From the cumulants."""
    root_k2 = k2**0.5
    return k3/(k2*root_k2)


_SKEWNESS = {
    'real': Formula(_skewness_real, (CUMULANTS['real', 2], CUMULANTS['real', 3]), (0, 1/2)),
    'complex': Formula(_skewness_real, (CUMULANTS['complex', 2], CUMULANTS['complex', 3]), (0, 1/2)),
}


def skewness(D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real") -> Values:
    """Skewness of U: kappa_3/kappa_2^(3/2).

    Its series starts sqrt(2)/(sqrt(D)*sqrt(nu)) + (sqrt(2)*sqrt(D)/4 + sqrt(2)/(4*sqrt(D)))/nu^(3/2).
    """
    if order is None:
        return evaluate(true_value, _SKEWNESS[checked_field(field)], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.SKEWNESS[checked_field(field)], order, 12, D, nu)


def _kurtosis_real(D, nu, k2, k4):
    """From the cumulants."""
    return k4/k2**2


_KURTOSIS = {
    'real': Formula(_kurtosis_real, (CUMULANTS['real', 2], CUMULANTS['real', 4]), (0, 1)),
    'complex': Formula(_kurtosis_real, (CUMULANTS['complex', 2], CUMULANTS['complex', 4]), (0, 1)),
}


def kurtosis(D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real") -> Values:
    """Excess kurtosis of U: kappa_4/kappa_2^2.

    Its series starts 4/(D*nu) + (2 + 2/D)/nu^2.
    """
    if order is None:
        return evaluate(true_value, _KURTOSIS[checked_field(field)], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.KURTOSIS[checked_field(field)], order, 12, D, nu)


def _entropy_bias_real(D, nu, k1):
    """From the cumulants."""
    return -1/2*k1


def _entropy_bias_complex(D, nu, k1):
    """From the cumulants."""
    return -k1


_ENTROPY_BIAS = {
    'real': Formula(_entropy_bias_real, (CUMULANTS['real', 1],), (1, 1)),
    'complex': Formula(_entropy_bias_complex, (CUMULANTS['complex', 1],), (1, 1)),
}


def entropy_bias(D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real") -> Values:
    """E h(S/nu) - h(Sigma): -kappa_1/2.

    Its series starts (-D^2/4 - D/4)/nu + (-D^3/12 - D^2/8 + D/24)/nu^2.
    """
    if order is None:
        return evaluate(true_value, _ENTROPY_BIAS[checked_field(field)], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.ENTROPY_BIAS[checked_field(field)], order, 12, D, nu)


def _entropy_variance_real(D, nu, k2):
    """From the cumulants."""
    return (1/4)*k2


def _entropy_variance_complex(D, nu, k2):
    """From the cumulants."""
    return k2


_ENTROPY_VARIANCE = {
    'real': Formula(_entropy_variance_real, (CUMULANTS['real', 2],), (2, 1)),
    'complex': Formula(_entropy_variance_complex, (CUMULANTS['complex', 2],), (2, 1)),
}


def entropy_variance(D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real") -> Values:
    """Var h(S/nu): kappa_2/4.

    Its series starts D/(2*nu) + (D^2/4 + D/4)/nu^2.
    """
    if order is None:
        return evaluate(true_value, _ENTROPY_VARIANCE[checked_field(field)], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.ENTROPY_VARIANCE[checked_field(field)], order, 12, D, nu)


def _posterior_entropy_bias_real(D, nu, k1):
    """From the cumulants."""
    return (1/2)*k1


def _posterior_entropy_bias_complex(D, nu, k1):
    """From the cumulants."""
    return k1


_POSTERIOR_ENTROPY_BIAS = {
    'real': Formula(_posterior_entropy_bias_real, (CUMULANTS['real', 1],), (1, 1)),
    'complex': Formula(_posterior_entropy_bias_complex, (CUMULANTS['complex', 1],), (1, 1)),
}


def posterior_entropy_bias(
    D: ArrayLike, nu: ArrayLike, order: int | None = None, *, field: str = "real"
) -> Values:
    """E[h(Sigma) given S] - h(S/nu): kappa_1/2.

    Its series starts (D^2/4 + D/4)/nu + (D^3/12 + D^2/8 - D/24)/nu^2.
    """
    if order is None:
        return evaluate(true_value, _POSTERIOR_ENTROPY_BIAS[checked_field(field)], D, nu)
    from . import series_coefficients as series  # the largest module, which most callers never need

    return truncated(series.POSTERIOR_ENTROPY_BIAS[checked_field(field)], order, 12, D, nu)
