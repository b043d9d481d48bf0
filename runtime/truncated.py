"""The series in 1/nu, cut at an order."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from .arguments import block_counts, evaluate, truncation
from .elementwise import Values, exact_horner, horner, nans, power


class Series(NamedTuple):
    """The sum over k of c_k D^(degree + slope k) / nu^powers[k], where the powers are evenly spaced.

    ``coefficients(1/D, D, nu, *parameters)`` yields c_0, c_1, ... They stay bounded as D grows, so no power
    of D overflows.
    """

    coefficients: Callable[..., Iterator[Values]]
    powers: Sequence[float]
    degree: float
    slope: float


class BlockSeries(NamedTuple):
    """Half of `whole` K(D), plus half of `each` dotted with (K(D), K(D_k), K(D - D_k)) for each block.

    Row k - 1 of `rows` is (q, c): the coefficient of nu^-k in K(D) = kappa_1 is (c[0] + c[1] D + ...)/q.
    """

    whole: int
    each: tuple[int, int, int]
    rows: Sequence[tuple[int, Sequence[int]]]


def truncated(series: Series, order: Any, highest: int, D: Any, nu: Any, *parameters: Any) -> Values:
    """Every term through nu^-order."""
    count = bisect_right(series.powers, truncation(order, highest))
    return evaluate(_sum, (series, count), D, nu, *parameters)


def block_series(series: BlockSeries, blocks: Iterable[int], nu: Any, order: Any) -> Values:
    """Every term through nu^-order."""
    counts = block_counts(blocks)
    D = sum(size * k for size, k in counts.items())
    coefficients = [0.0, *block_coefficients(series, counts, D, truncation(order, len(series.rows)))]
    return evaluate(lambda _, D, nu: horner(coefficients, D / nu) + nans(D, nu), None, D, nu)


def block_coefficients(series: BlockSeries, counts: Mapping[int, int], D: int, order: int) -> list[float]:
    """Those of D/nu, (D/nu)^2, ... They are combined in whole numbers, so unequal blocks lose nothing."""
    weights = {D: series.whole}
    for size, count in counts.items():
        for at, weight in zip((D, size, D - size), series.each, strict=True):
            if weight:
                weights[at] = weights.get(at, 0) + count * weight
    return [
        sum(weight * exact_horner(c, size) for size, weight in weights.items()) / (2 * q * D**k)
        for k, (q, c) in enumerate(series.rows[:order], 1)
    ]


def _sum(cut: tuple[Series, int], D: Values, nu: Values, *parameters: Values) -> Values:
    (coefficients, powers, degree, slope), count = cut
    if not count:
        return nans(D, nu, *parameters)
    ratio, step = D / nu, powers[1] - powers[0] if count > 1 else 1
    variable = ratio if slope == step == 1 else D**slope / nu**step
    total = horner([*islice(coefficients(1 / D, D, nu, *parameters), count)], variable)
    total *= D ** (degree - powers[0])
    times, fraction = divmod(powers[0], 1)
    if times:
        total *= power(ratio, int(times)) if times > 0 else power(nu / D, -int(times))
    if fraction:
        total *= ratio**fraction
    return total + nans(D, nu, *parameters) if parameters or not powers[0] else total
