"""What the Edgeworth estimators need: k-statistic weights, and their series' exact means on normal data."""

from flint import fmpq

from ..edgeworth.null_means import Ratio, cross_mean, k_statistic_weights, scalar_mean, tensor_mean
from .edgeworth import SCALAR_ORDERS, TENSOR_ORDERS
from .module import Module, render

TENSOR_ORDER, SCALAR_ORDER = TENSOR_ORDERS["negentropy"], SCALAR_ORDERS["negentropy"]
KL_ORDER = TENSOR_ORDERS["kl"]


def modules() -> list[Module]:
    """The module ``sampling``."""
    weights = {
        r: {orders: _table(weight) for orders, weight in k_statistic_weights(r).items()}
        for r in range(2, SCALAR_ORDER + 3)
    }
    source = render(
        "sample",
        weights=weights,
        tensor={order: _table(tensor_mean(order)) for order in range(1, TENSOR_ORDER + 1)},
        cross={(k, j): _table(cross_mean(k, j)) for k in range(1, KL_ORDER + 1) for j in range(k + 2)},
        scalar={order: _table(scalar_mean(order)) for order in range(TENSOR_ORDER + 1, SCALAR_ORDER + 1)},
    )
    return [Module("sampling", source, ("kl_null_weights", "kstat_weights", "negentropy_null_mean"))]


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
