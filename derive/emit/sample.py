"""What the Edgeworth estimators need: k-statistic weights, and their series' exact means on normal data."""

from functools import cache

from flint import fmpq

from ..edgeworth.null_means import Ratio, cross_mean, k_statistic_weights, scalar_mean, tensor_mean
from .edgeworth import SCALAR_ORDERS, TENSOR_ORDERS
from .module import Module, assemble, constant, entry_point

TENSOR_ORDER, SCALAR_ORDER = TENSOR_ORDERS["negentropy"], SCALAR_ORDERS["negentropy"]
KL_ORDER = TENSOR_ORDERS["kl"]

_ABOUT = """Exact sampling formulas behind the Edgeworth estimators, as rational functions of m and N.

WEIGHTS are those of each k-statistic. TENSOR_MEANS holds the mean of each order's terms in m dimensions, and
SCALAR_MEANS that of each higher order in one. CROSS_MEANS holds, by order and j, the weights of
`kl_null_weights` times m (m + 2) ... (m + 2j - 2).
"""


@cache
def module() -> Module:
    """``sampling``."""
    weights = {
        r: {orders: _table(weight) for orders, weight in k_statistic_weights(r).items()}
        for r in range(2, SCALAR_ORDER + 3)
    }
    cross = [[_table(cross_mean(k, j)) for j in range(k + 2)] for k in range(1, KL_ORDER + 1)]
    names = ("kstat_weights", "negentropy_null_mean", "kl_null_weights")
    parts = [
        *(entry_point("sampling", name) for name in names),
        constant("WEIGHTS", weights),
        constant("TENSOR_MEANS", [_table(tensor_mean(k)) for k in range(1, TENSOR_ORDER + 1)]),
        constant("SCALAR_MEANS", [_table(scalar_mean(k)) for k in range(TENSOR_ORDER + 1, SCALAR_ORDER + 1)]),
        constant("CROSS_MEANS", cross),
    ]
    return assemble("sampling", _ABOUT, parts, names)


def _table(ratio: Ratio) -> tuple[list[list[int]], list[int]]:
    """In lowest terms and whole numbers: the coefficients of m^i N^j on top, and those of N^j below."""
    shared = ratio.top.gcd(ratio.bottom)
    top, bottom = ratio.top / shared, ratio.bottom / shared
    scale = fmpq(1)
    for c in (*top.coeffs(), *bottom.coeffs()):
        scale = scale.gcd(c / bottom.leading_coefficient())
    scale *= bottom.leading_coefficient()
    above, below = (
        [
            [int(part[i, j] / scale) for j in range(part.degrees()[1] + 1)]
            for i in range(part.degrees()[0] + 1)
        ]
        for part in (top, bottom)
    )
    return above, below[0]
