"""Deriving and printing the first paper's series, against PARI/GP and sympy.series.

    python benchmarks/derivations.py [--gp PROGRAM.gp]

A command is timed as a whole process that prints its result to a file, as is PARI/GP; the two results must
agree. A derivation alone is timed cold, in a new process. PARI/GP is Debian's ``pari-gp``; ``--gp`` names
another program for it, which must define ``kappa1(K)`` and ``skewness(K)``.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryFile

from flint import fmpq
from timing import budget, cold, ratio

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

CUMULANT = "derive cumulant --set n=1 --order"


def process(command: list[str], text: str = "", repeat: int = 1) -> tuple[float, str]:
    """The least processor time of a program that is given `text`, and what it prints."""
    times, printed = [], ""
    for _ in range(repeat):
        with TemporaryFile("w+") as file:
            before = sum(getrusage(RUSAGE_CHILDREN)[:2])
            subprocess.run(command, input=text, stdout=file, stderr=subprocess.DEVNULL, text=True, check=True)
            times.append(sum(getrusage(RUSAGE_CHILDREN)[:2]) - before)
            file.seek(0)
            printed = file.read()
    return min(times), printed


def ours(arguments: str, repeat: int = 1) -> tuple[float, str]:
    return process([sys.executable, "-m", "entroseries", *arguments.split()], repeat=repeat)


def pari(program: str, statement: str, repeat: int = 1) -> tuple[float, str]:
    return process(["gp", "-q", "-f", "-s", "2G"], f"{program}\n{statement}\n", repeat)


def numbers(polynomial: str) -> list[fmpq]:
    """The coefficients of a printed polynomial whose first few are all fractions."""
    return [fmpq(sign + digits) for sign, digits in re.findall(r"(?:(-) ?)?(\d+/\d+)\*", polynomial)[:20]]


def against_pari(program: str, job: str, order: int, command: str, goal: float, repeat: int) -> float:
    time, own = ours(f"{command} {order}", 3)
    peer, other = pari(program, f"print({job}({order}))", repeat)
    assert numbers(own.splitlines()[-2]) == numbers(other.rpartition(",")[2]) != []
    ratio(f"{command} {order}", time, "PARI/GP", peer, goal)
    return time


def derivation_alone(program: str, job: str, order: int, call: str, goal: float) -> None:
    time, peak = cold(call)
    ratio("  the derivation alone", time, "PARI/GP", pari(program, f"{job}({order});")[0], goal)
    budget("  peak memory", peak, "MB", 500)
    budget("  with the SymPy expression built", cold(f"{call}.expr", repeat=1)[0], "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gp", type=Path)
    path = parser.parse_args().gp
    if not shutil.which("gp"):
        sys.exit("this benchmark needs PARI/GP: apt-get install pari-gp")
    program = path.read_text() if path else GP_PROGRAM

    against_pari(program, "kappa1", 200, CUMULANT, 1, repeat=3)
    derivation_alone(program, "kappa1", 200, "derive.series('cumulant', 200, n=1)", 10)
    skewness = against_pari(program, "skewness", 100, "derive skewness --order", 2.5, repeat=1)
    rearranged = pari(GP_PROGRAM, "print(rearranged(100))")[0]
    ratio("  against the rearranged program", skewness, "PARI/GP", rearranged)
    derivation_alone(program, "skewness", 100, "derive.series('skewness', 100)", 8)
    against_pari(program, "kappa1", 400, CUMULANT, 6, repeat=1)
    for form in ("latex", "json", "python"):
        budget(f"  --format {form}", ours(f"{CUMULANT} 400 --format {form}")[0], "s")

    for arguments, limit in [
        ("derive skewness --order 10", 1),
        ("derive skewness --order 300", None),
        ("derive multiinformation_bias --order 30", None),
        ("derive kl --order 10", None),
        ("derive edgeworth_cdf --order 4", None),
        ("derive independence_box --order 8", None),
        ("verify entropy_bias -D*(D+1)/(4*nu)", 1.5),
        ("emit --check", None),
        ("check", 20),
    ]:
        budget(arguments, ours(arguments, 3 if limit and limit < 2 else 1)[0], "s", limit)

    # A series builds its SymPy form on first use, so these count that.
    low = cold("derive.series('cumulant', 10, n=1).expr")[0]
    ratio(
        "kappa1, order 10, .expr", low, "sympy.series", cold(SYMPY_JOB.format(order=10), SYMPY_SETUP, 1)[0], 2
    )
    for name, order in [("multiinformation_bias", 30), ("kl", 10)]:
        budget(
            f"{name}, order {order}, .expr", cold(f"derive.series({name!r}, {order}).expr", repeat=1)[0], "s"
        )

    first_use = "from entroseries import generated; generated.skewness(3, 40)"
    budget(
        "import entroseries.generated, after NumPy",
        1e3 * cold("import entroseries.generated", "import numpy")[0],
        "ms",
        20,
    )
    budget("  and its first call", 1e3 * cold(first_use, "import numpy")[0], "ms", 20)
