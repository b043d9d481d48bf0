"""The referee's definitions of the exact laws, and of the variance of mutual information."""

from collections.abc import Callable
from functools import partial

from ..precision import Real
from .tails import equal_covariances, independence, logdet, sphericity
from .variance import mutual_information_variance

DEFINITIONS: dict[str, Callable[..., Real]] = {
    **{
        f"{law.__name__}_{kind}": partial(law, kind)
        for law in (logdet, independence, sphericity, equal_covariances)
        for kind in ("pdf", "cdf", "sf")
    },
    "mutual_information_variance": mutual_information_variance,
}
