"""Products and first-order recurrences of coefficient sequences."""

from functools import reduce
from math import ceil, gcd

from flint import fmpq_mpoly

from .ring import Ring

_FEWEST_PACKED = 32
_LONGEST_BLOCK = 50
_LONGEST_RECURRENCE = 128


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
    # The FFT would spend as long on the missing odd powers of an even polynomial.
    steps = [row for blocks in packed for block in blocks if block for row in block.deflation_index()]
    strides = [gcd(*map(int, column)) or 1 for column in zip(*steps, strict=True)]
    result, carry = [], ring.zero
    for block in _schoolbook(ring, *([block.deflate(strides) for block in blocks] for blocks in packed)):
        carry, low = divmod(block.inflate(strides) + carry, ring.scratch**size)
        result += _unpack(ring, low, size)
    return [c * common[0] * common[1] for c in result[:count]]


def power(ring: Ring, u: list[fmpq_mpoly], p: fmpq_mpoly) -> list[fmpq_mpoly]:
    """(1 + u)^p where u[0] is 0, from f' = p u' f - u f' (J. C. P. Miller's recurrence)."""
    return _solve(ring, u, p, ring.one, ring.one, [ring.zero] * len(u))


def exponential(ring: Ring, u: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """exp(u) where u[0] is 0, from f' = u' f."""
    return _solve(ring, u, ring.one, ring.zero, ring.one, [ring.zero] * len(u))


def logarithm(ring: Ring, u: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    """log(1 + u) where u[0] is 0, from f' = u' - u f'."""
    return _solve(ring, u, ring.zero, ring.one, ring.zero, [k * c for k, c in enumerate(u)])


def _solve(
    ring: Ring, u: list[fmpq_mpoly], a: fmpq_mpoly, b: fmpq_mpoly, first: fmpq_mpoly, known: list[fmpq_mpoly]
) -> list[fmpq_mpoly]:
    """The f with f[0] = first and k f[k] = known[k] + the sum over j of (a j - b (k - j)) u[j] f[k - j]."""
    f, present = [first], [j for j, c in enumerate(u) if c]

    def fill(low: int, high: int) -> None:
        if high - low <= _LONGEST_RECURRENCE:
            for k in range(len(f), high):
                terms = (u[j] * (a * j - b * (k - j)) * f[k - j] for j in present if j <= k - low)
                f.append(sum(terms, known[k]) / k)
            return
        # What the first half adds to the second is a product, and long products are fast.
        middle, size = (low + high) // 2, high - low
        fill(low, middle)
        done = f[low:] + [ring.zero] * (high - middle)
        by_a = convolve(ring, [a * j * c for j, c in enumerate(u[:size])], done)
        by_b = convolve(ring, [b * c for c in u[:size]], [i * c for i, c in enumerate(done, low)])
        for k in range(middle, high):
            known[k] = known[k] + by_a[k - low] - by_b[k - low]
        fill(middle, high)

    fill(0, len(u))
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
