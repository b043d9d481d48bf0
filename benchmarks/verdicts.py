"""How long verdicts take, each as a whole process, and how reading a formula compares with SymPy."""

import subprocess
import sys
import time

from sympy.core.cache import clear_cache
from sympy.parsing.sympy_parser import (
    convert_xor,
    implicit_multiplication,
    parse_expr,
    standard_transformations,
)
from timing import budget, ratio, seconds

from entroseries import derive, verify

FORMULAS = {
    "a wrong skewness": ["skewness", "sqrt(2/(D*nu))*(1 + (D+1)/(2*nu))", "--order", "2"],
    "a kurtosis in LaTeX": ["kurtosis", r"\frac{4}{D\nu} \left(1 + \frac{D+1}{2\nu}\right) + O(\nu^{-3})"],
    "a sum of trigammas": ["Sum(psi(1, (nu+1-d)/2), (d, 1, D))", "2D/ν + D(D+1)/ν²", "--order", "2"],
    "a bias for any blocks": ["multiinformation_bias", "e2/(2nu) + ((D+1)e2 + e3)/(4nu^2)", "--order", "2"],
    "a negentropy": ["negentropy", "rho3^2/12 + rho4^2/48 + 7rho3^4/48 - rho3^2 rho4/8", "--order", "2"],
    "an inequality": ["ln x - 1/x < psi(x) < ln x", "--domain", "x > 0"],
    "a bound on a cumulant": ["cumulant", "kappa_2 > 2D/nu", "--set", "n=2"],
}


def process(*arguments: str) -> float:
    """The wall time of one ``entroseries verify``, which must reach a verdict."""
    start = time.perf_counter()
    run = subprocess.run([sys.executable, "-m", "entroseries", "verify", *arguments], capture_output=True)
    assert run.returncode in (0, 1), run.stderr
    return time.perf_counter() - start


def main() -> None:
    for case, arguments in FORMULAS.items():
        budget(f"verify {case}", min(process(*arguments) for _ in range(3)), "s", 1.5)
    budget("verify both papers", process(), "s", 30)
    for order in (10, 100):
        formula = derive.series("cumulant", order, n=2).expr
        start = time.perf_counter()
        assert verify.formula(formula, "cumulant", order, n=2).holds
        budget(f"verify.formula, a variance of order {order}", time.perf_counter() - start, "s")

    rules = (*standard_transformations, convert_xor, implicit_multiplication)
    for order in (2, 12):
        text = repr(derive.series("entropy_bias", order)).rpartition("+ o(")[0].replace("\n", " ")
        ours = seconds(lambda text=text: (clear_cache(), verify.parse(text)))
        theirs = seconds(lambda text=text: (clear_cache(), parse_expr(text, transformations=rules)))
        ratio(f"read {len(text):,} characters", ours, "sympy parse_expr", theirs)


if __name__ == "__main__":
    main()
