"""The referee's definitions of the exact laws, and of the variance of mutual information."""

from collections.abc import Callable
from functools import partial

from .laws_tails import independence, logdet
from .laws_variance import mutual_information_variance
from .precision import Real

DEFINITIONS: dict[str, Callable[..., Real]] = {
    **{f"logdet_{kind}": partial(logdet, kind) for kind in ("pdf", "cdf", "sf")},
    **{f"independence_{kind}": partial(independence, kind) for kind in ("pdf", "cdf", "sf")},
    "mutual_information_variance": mutual_information_variance,
}
