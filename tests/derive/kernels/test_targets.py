"""Truncated series in each target, against the NumPy export."""

import ctypes
import subprocess

import numpy as np
import pytest

from entroseries import derive
from entroseries.derive.kernels.printer import loaded

SERIES = [
    (lambda: derive.series("entropy_bias", 6), (3.0, 40.0), (2.5, 40.0)),
    (lambda: derive.expand("beta(x, b) + ln(3) x^(-b-1/2)", "x", 2), (2.5, 40.0), (2.5, -1.0)),
]


def in_c(source, name, count, folder):
    command = "cc -std=c99 -pedantic -Wall -Werror -shared -fPIC -o series.so -x c - -lm"
    subprocess.run(command.split(), input=source.encode(), cwd=folder, check=True)
    return ctypes.CFUNCTYPE(*[ctypes.c_double] * (count + 1))((name, ctypes.CDLL(folder / "series.so")))


@pytest.mark.parametrize(("derived", "inside", "outside"), SERIES)
def test_every_target_gives_the_same_sum(derived, inside, outside, tmp_path):
    import jax
    import numba

    series = derived()
    sources = {target: series.source(target) for target in ("numpy", "numba", "jax", "c")}
    assert all("A truncation" in source and "lambdify" in source for source in sources.values())
    plain = loaded(sources["numpy"], series.name)
    expected = pytest.approx(plain(*inside), rel=1e-14)

    compiled = numba.njit(loaded(sources["numba"], series.name))
    assert compiled(*inside) == expected
    with pytest.raises(ValueError):
        compiled(*outside)

    compiled = in_c(sources["c"], series.name, len(inside), tmp_path)
    assert compiled(*inside) == expected
    assert np.isnan(compiled(*outside))

    with jax.enable_x64(True):
        compiled = jax.jit(loaded(sources["jax"], series.name))
        assert float(compiled(*inside)) == expected
        assert np.isnan(compiled(*outside))
        slope = (plain(inside[0], inside[1] + 1e-4) - plain(inside[0], inside[1] - 1e-4)) / 2e-4
        assert float(jax.grad(compiled, 1)(*inside)) == pytest.approx(slope, rel=1e-8)


@pytest.mark.parametrize("text", ["psi(a + 1/x)", "Sum(sqrt(d)/(x + d), (d, 1, n))"])
@pytest.mark.parametrize("target", ["c", "numba"])
def test_what_a_target_lacks_is_refused(text, target):
    with pytest.raises(ValueError, match=r"no \w+ form"):
        derive.expand(text, "x", 1).source(target)


def test_c_refuses_fast_math():
    source = derive.series("entropy_bias", 1).source("c").encode()
    run = subprocess.run(["cc", "-ffast-math", "-E", "-x", "c", "-"], input=source, capture_output=True)
    assert run.returncode != 0
    assert b"lose the digits" in run.stderr
