# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""Moments of the multiinformation i of normal blocks (Marrelec and Benali 2011, section 4).

`blocks` are the sizes, and D is their sum. Each formula is a sum over the blocks less one term for the
whole. The largest block, of size P, cancels exactly against the first P of the whole's D polygammas, so
it is left out of both, and unequal blocks lose no digits. Q = D - P counts the other variables.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..runtime import multiinformation
from ..runtime.elementwise import Values
from ..runtime.truncated import BlockSeries
from .uniform_coefficients import CUMULANTS

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike


def multiinformation_bias(
    blocks: Iterable[int], nu: ArrayLike, order: int | None = None, *, field: str = 'real'
) -> Values:
    """E i(S/nu) - i(Sigma) = (kappa_1(D) - Sum(kappa_1(D_k)))/2.

    With no `order` this is the true value; with one, the series through nu^-order.
    """
    return multiinformation.multiinformation_bias(
        CUMULANTS, _MULTIINFORMATION_BIAS, blocks, nu, order, field=field
    )


_MULTIINFORMATION_BIAS = {
    'real': BlockSeries(1, (0, -1, 0), (
    (2, (0, 1, 1)),
    (12, (0, -1, 3, 2)),
    (12, (0, -2, -1, 2, 1)),
    (120, (0, 3, -30, -10, 15, 6)),
    (60, (0, 14, 3, -20, -5, 6, 2)),
    (252, (0, -5, 147, 21, -105, -21, 21, 6)),
    (168, (0, -124, -10, 196, 21, -84, -14, 12, 3)),
    (720, (0, 21, -1860, -100, 1470, 126, -420, -60, 45, 10)),
    (180, (0, 762, 21, -1240, -50, 588, 42, -120, -15, 10, 2)),
    (
        660,
        (0, -45, 12573, 231, -10230, -330, 3234, 198, -495, -55, 33, 6),
    ),
    (
        264,
        (
            0, -10220, -90, 16764, 231, -8184, -220, 1848, 99, -220, -22, 12, 2,
        ),
    ),
    (
        32760,
        (
            0, 7601, -6975150, -40950, 5720715, 63063, -1861860, -42900, 315315, 15015, -30030, -2730, 1365,
            210,
        ),
    ),
)),
    'complex': BlockSeries(2, (0, -2, 0), (
    (2, (0, 0, 1)),
    (12, (0, -1, 0, 2)),
    (12, (0, 0, -1, 0, 1)),
    (120, (0, 3, 0, -10, 0, 6)),
    (60, (0, 0, 3, 0, -5, 0, 2)),
    (252, (0, -5, 0, 21, 0, -21, 0, 6)),
    (168, (0, 0, -10, 0, 21, 0, -14, 0, 3)),
    (720, (0, 21, 0, -100, 0, 126, 0, -60, 0, 10)),
    (180, (0, 0, 21, 0, -50, 0, 42, 0, -15, 0, 2)),
    (660, (0, -45, 0, 231, 0, -330, 0, 198, 0, -55, 0, 6)),
    (264, (0, 0, -90, 0, 231, 0, -220, 0, 99, 0, -22, 0, 2)),
    (
        32760,
        (
            0, 7601, 0, -40950, 0, 63063, 0, -42900, 0, 15015, 0, -2730, 0, 210,
        ),
    ),
)),
}


def posterior_multiinformation_bias(
    blocks: Iterable[int], nu: ArrayLike, order: int | None = None, *, field: str = 'real'
) -> Values:
    """E[i(Sigma) given S] - i(S/nu) = (F(D) - Sum(F(D_k)))/2.

    F(m) = Sum(digamma((nu - D + j)/2), (j, 1, m)). `order` is as for `multiinformation_bias`.
    """
    return multiinformation.posterior_multiinformation_bias(
        CUMULANTS, _POSTERIOR_MULTIINFORMATION_BIAS, blocks, nu, order, field=field
    )


_POSTERIOR_MULTIINFORMATION_BIAS = {
    'real': BlockSeries(-1, (1, 0, -1), (
    (2, (0, 1, 1)),
    (12, (0, -1, 3, 2)),
    (12, (0, -2, -1, 2, 1)),
    (120, (0, 3, -30, -10, 15, 6)),
    (60, (0, 14, 3, -20, -5, 6, 2)),
    (252, (0, -5, 147, 21, -105, -21, 21, 6)),
    (168, (0, -124, -10, 196, 21, -84, -14, 12, 3)),
    (720, (0, 21, -1860, -100, 1470, 126, -420, -60, 45, 10)),
    (180, (0, 762, 21, -1240, -50, 588, 42, -120, -15, 10, 2)),
    (
        660,
        (0, -45, 12573, 231, -10230, -330, 3234, 198, -495, -55, 33, 6),
    ),
    (
        264,
        (
            0, -10220, -90, 16764, 231, -8184, -220, 1848, 99, -220, -22, 12, 2,
        ),
    ),
    (
        32760,
        (
            0, 7601, -6975150, -40950, 5720715, 63063, -1861860, -42900, 315315, 15015, -30030, -2730, 1365,
            210,
        ),
    ),
)),
    'complex': BlockSeries(-2, (2, 0, -2), (
    (2, (0, 0, 1)),
    (12, (0, -1, 0, 2)),
    (12, (0, 0, -1, 0, 1)),
    (120, (0, 3, 0, -10, 0, 6)),
    (60, (0, 0, 3, 0, -5, 0, 2)),
    (252, (0, -5, 0, 21, 0, -21, 0, 6)),
    (168, (0, 0, -10, 0, 21, 0, -14, 0, 3)),
    (720, (0, 21, 0, -100, 0, 126, 0, -60, 0, 10)),
    (180, (0, 0, 21, 0, -50, 0, 42, 0, -15, 0, 2)),
    (660, (0, -45, 0, 231, 0, -330, 0, 198, 0, -55, 0, 6)),
    (264, (0, 0, -90, 0, 231, 0, -220, 0, 99, 0, -22, 0, 2)),
    (
        32760,
        (
            0, 7601, 0, -40950, 0, 63063, 0, -42900, 0, 15015, 0, -2730, 0, 210,
        ),
    ),
)),
}


def multiinformation_cumulant(n: int, blocks: Iterable[int], nu: ArrayLike, *, field: str = 'real') -> Values:
    """The n-th cumulant of i(S) for independent blocks: (kappa_n(D) - Sum(kappa_n(D_k))) / 2^n."""
    return multiinformation.multiinformation_cumulant(CUMULANTS, n, blocks, nu, field=field)
