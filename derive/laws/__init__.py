"""Series of the laws of U and of multiinformation, and of the variance of mutual information."""

from ..limits import Limit
from ..quantity import Quantity
from . import box, logdet, variance

# The number of terms grows as the number of partitions of the order, or faster. Each limit takes seconds.
_LOGDET = Limit("a series of the law of U", 12)
_VARIANCE = Limit("a series in power sums", 20)

QUANTITIES = (
    Quantity("logdet_edgeworth", "distribution function of the standardized U", logdet.distribution, _LOGDET),
    Quantity("logdet_cornish_fisher", "quantile of the standardized U", logdet.quantile, _LOGDET),
    Quantity(
        "independence_box",
        "law of 2 nu i(S) for independent blocks, as chi-square laws",
        box.distribution,
        box.limit,
        parameters=("blocks", "D", "bartlett"),
    ),
    Quantity(
        "mutual_information_variance",
        "Var i(S/nu) for two blocks, at any correlations",
        variance.mutual_information_variance,
        _VARIANCE,
        parameters=("D1", "D2", "variable"),
    ),
)

__all__ = []
