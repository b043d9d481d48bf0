"""Deriving the first paper's series, against PARI/GP and sympy.series.

    python benchmarks/derivations.py [--gp PROGRAM.gp]

Each derivation is timed cold, in a new process. PARI/GP is Debian's ``pari-gp``; ``--gp`` names another
program for it, which must define ``kappa1(K)`` and ``skewness(K)``.
"""

import argparse
import shutil
import sys
from pathlib import Path

from timing import budget, cold, output, ratio, seconds

# Row k of `moments` is the sum over d of the umbral power (d - 1 - 2B)^k. `skewness` follows the
# definition, and `rearranged` saves PARI the division.
GP_PROGRAM = """
w; z; D;
moments(K) = [sumformal(subst(bernpol(k, z), z, (1 - D)/2), D) * (-2)^k | k <- [0..K]];
kappa1(K) = my(m = moments(K)); [m[k + 1]/k | k <- [1..K]];
variance(K) = Ser(moments(K - 1)/D, w, K);
skewness(K) = my(v = variance(K)); Vec((v + w*v') / v^(3/2));
rearranged(K) = my(v = variance(K)); Vec((v + w*v') * v^(-3/2));
"""

# sympy.series cannot expand the sum over d, so it is given only the summand.
SYMPY_SETUP = "from sympy import *; nu, d = symbols('nu d', positive=True)"
SYMPY_JOB = "series(polygamma(0, (nu + 1 - d)/2), nu, oo, {order} + 1)"


def pari(program: str, job: str, order: int) -> float:
    script = f"{program}\nstart = getwalltime(); {job}({order}); print(getwalltime() - start)\n"
    return min(int(output(["gp", "-q", "-f", "-s", "2G"], script).split()[-1]) for _ in range(3)) / 1000


def against_pari(program: str, job: str, order: int, call: str, target: float) -> None:
    time, peak = cold(call)
    ratio(f"{job}, order {order}", time, "PARI/GP", pari(program, job, order), target)
    if job == "skewness":
        ratio("  against the rearranged program", time, "PARI/GP", pari(GP_PROGRAM, "rearranged", order), 2)
    budget("  peak memory", peak, "MB", 500)
    budget("  with the SymPy expression built", cold(f"{call}.expr", repeat=1)[0], "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gp", type=Path)
    path = parser.parse_args().gp
    if not shutil.which("gp"):
        sys.exit("this benchmark needs PARI/GP: apt-get install pari-gp")
    program = path.read_text() if path else GP_PROGRAM
    against_pari(program, "kappa1", 200, "derive.series('cumulant', 200, n=1)", 10)
    against_pari(program, "skewness", 100, "derive.series('skewness', 100)", 8)
    ours = cold("derive.series('cumulant', 10, n=1).expr")[0]
    ratio("kappa1, order 10", ours, "sympy.series", cold(SYMPY_JOB.format(order=10), SYMPY_SETUP, 1)[0], 2)

    for arguments, limit in [("derive skewness --order 10", 1), ("check", 20), ("emit --check", None)]:
        command = [sys.executable, "-m", "entroseries", *arguments.split()]
        budget(f"entroseries {arguments}", seconds(lambda command=command: output(command), 2), "s", limit)
    first_use = "from entroseries import generated; generated.skewness(3, 40)"
    budget(
        "import entroseries.generated, after NumPy",
        1e3 * cold("import entroseries.generated", "import numpy")[0],
        "ms",
        20,
    )
    budget("  and its first call", 1e3 * cold(first_use, "import numpy")[0], "ms", 20)
