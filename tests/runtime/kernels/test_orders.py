import numpy as np

from entroseries.runtime.kernels.bounds import Bounded
from entroseries.runtime.kernels.orders import gamma_fraction


def test_a_fraction_that_has_not_converged_has_no_bound():
    a, x = Bounded(np.array([5e-322, 5e-322])), Bounded(np.array([1e-25, 30.0]))
    with np.errstate(all="ignore"):
        assert list((gamma_fraction(1, a, x) * a).passes()) == [False, True]
