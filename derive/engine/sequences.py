"""Products and first-order recurrences of coefficient sequences."""

from functools import reduce
from math import ceil

from flint import fmpq, fmpq_mpoly

from .ring import Ring

_FEWEST_PACKED = 32
_LONGEST_BLOCK = 50


def convolve(ring: Ring, a: list[fmpq_mpoly], b: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """The product of two sequences of one length, cut to that length."""
    count = len(a)
    if min(sum(map(bool, s)) for s in (a, b)) < _FEWEST_PACKED or any(len(c) > 2 * count for c in a + b):
        return _schoolbook(ring, a, b)
    # Long sequences in one symbol: packed in blocks, with no common factor, FLINT multiplies them by FFT.
    common = [reduce(fmpq_mpoly.gcd, (c.term_content() for c in s if c)) for s in (a, b)]
    size = ceil(count / ceil(count / _LONGEST_BLOCK))
    packed = [
        [_pack(ring, s[i : i + size]) / factor for i in range(0, count, size)]
        for s, factor in zip((a, b), common, strict=True)
    ]
    result, carry = [], ring.zero
    for block in _schoolbook(ring, *packed):
        carry, low = divmod(block + carry, ring.scratch**size)
        result += _unpack(ring, low, size)
    return [c * common[0] * common[1] for c in result[:count]]


def power(ring: Ring, u: list[fmpq_mpoly], p: fmpq_mpoly) -> list[fmpq_mpoly]:
    """(1 + u)^p where u[0] is 0, by J. C. P. Miller's recurrence."""
    f = [ring.one]
    for k in range(1, len(u)):
        f.append(sum((u[j] * ((p + 1) * j - k) * f[k - j] for j in range(1, k + 1) if u[j]), ring.zero) / k)
    return f


def exponential(ring: Ring, u: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """exp(u) where u[0] is 0, from f' = u' f."""
    f = [ring.one]
    for k in range(1, len(u)):
        f.append(sum((u[j] * fmpq(j, k) * f[k - j] for j in range(1, k + 1) if u[j]), ring.zero))
    return f


def logarithm(ring: Ring, u: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """log(1 + u) where u[0] is 0, from (1 + u) f' = u'."""
    f = [ring.zero]
    for k in range(1, len(u)):
        f.append(u[k] - sum((u[j] * fmpq(k - j, k) * f[k - j] for j in range(1, k) if u[j]), ring.zero))
    return f


def _schoolbook(ring: Ring, a: list[fmpq_mpoly], b: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    present = [j for j, c in enumerate(a) if c]
    return [sum((a[j] * b[k - j] for j in present if j <= k), ring.zero) for k in range(len(a))]


def _pack(ring: Ring, run: list[fmpq_mpoly]) -> fmpq_mpoly:
    half = len(run) // 2
    return _pack(ring, run[:half]) + ring.scratch**half * _pack(ring, run[half:]) if half else run[0]


def _unpack(ring: Ring, packed: fmpq_mpoly, size: int) -> list[fmpq_mpoly]:
    if not (half := size // 2):
        return [packed]
    high, low = divmod(packed, ring.scratch**half)
    return _unpack(ring, low, half) + _unpack(ring, high, size - half)
