"""Speed of the Edgeworth series: deriving them, and evaluating the generated code.

    python benchmarks/edgeworth.py [--form PROGRAM.frm]

A derivation is timed cold, in a new process. FORM is Debian's ``form``; ``--form`` names another program
for it, which must take ``-d K=order``.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import sympy
from timing import budget, cold, output, ratio, seconds

from entroseries import derive, generated

# The direct route. With p = phi (1 + u), expand ln(1 + u) by weight, and pair it with p: the normal mean
# of He_d f is that of the d-th derivative of f, for which t^d stands.
FORM_PROGRAM = """#-
Off statistics;
#define TOP "{2*`K'-1}"
Symbols x, t, d, j, rho3,...,rho{`TOP'+2};
#do k=1,`TOP'
  Local operator`k' = rho{`k'+2}*t^{`k'+2}/fac_({`k'+2})
  #do i=1,`k'-1
    + `i'/`k'/fac_({`i'+2})*rho{`i'+2}*t^{`i'+2}*operator{`k'-`i'}
  #enddo
  ;
  .sort
  Hide operator`k';
  Local density`k' = operator`k';
  #do step=1,3*`k'
    id once t*x^j? = x^(j+1) - j*x^(j-1);
    .sort
  #enddo
  Hide density`k';
  Local logarithm`k' = density`k'
  #do i=1,`k'-1
    - `i'/`k'*logarithm`i'*density{`k'-`i'}
  #enddo
  ;
  .sort
  Hide logarithm`k';
#enddo
Local J = 0
#do k=1,`K'
  #do i=1,`k'
    + `i'/{2*`k'}*operator`i'*logarithm{2*`k'-`i'}
  #enddo
#enddo
;
id t^d?pos_*x^j? = theta_(j-d)*delta_(mod_(j-d,2))
  *fac_(j)*invfac_(integer_(abs_(j-d)/2))/2^integer_(abs_(j-d)/2);
Print;
.end
"""


def form_seconds(program: Path | None, order: int) -> float:
    """FORM's processor time, which leaves out any wait for its scratch files."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "negentropy.frm")
        source.write_text(program.read_text() if program else FORM_PROGRAM)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        subprocess.run(
            ["form", "-q", "-d", f"K={order}", source], cwd=folder, check=True, capture_output=True
        )
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def derivations(program: Path | None) -> None:
    job = 'series = derive.series("negentropy", {})'
    if shutil.which("form"):
        peer = min(form_seconds(program, 10) for _ in range(2))
        ratio("1-D negentropy through n^-10", cold(job.format(10))[0], "FORM", peer, 30)
        ratio("  and its SymPy expression", cold(job.format(10) + "; series.expr")[0], "FORM", peer, 2)
    else:
        print("form is not installed: no comparison for the 1-D negentropy")
    elapsed, memory = cold(job.format(16) + "; series.expr", repeat=1)
    budget("1-D negentropy through n^-16, as SymPy", elapsed, "s")
    budget("  peak memory", memory, "MB", 1000)
    elapsed, _ = cold('assert len(derive.tensor_terms("negentropy", 4)) == 118')
    budget("118 tensor terms of order 4, with igraph's import", elapsed, "s", 2)
    start = time.perf_counter()
    command = [sys.executable, "-m", "entroseries", "derive", "negentropy", "--order", "5", "--tensor"]
    output(command)
    budget("tensor terms through order 5, command line", time.perf_counter() - start, "s")


def cumulants(m: int, highest: int, batch: tuple[int, ...], rng: np.random.Generator) -> list[np.ndarray]:
    """Symmetric tensors from the third on, each a sum of outer powers."""
    vectors = rng.normal(size=(*batch, 5, m)) / m
    tensors = []
    for r in range(3, highest + 1):
        operands = [part for axis in range(1, r + 1) for part in (vectors, [..., 0, axis])]
        tensors.append(np.einsum(*operands, [..., *range(1, r + 1)]))
    return tensors


def by_einsum(terms: list[derive.TensorTerm], tensors: dict[str, np.ndarray], optimize: object) -> np.ndarray:
    return sum(
        float(term.coefficient)
        * np.einsum(
            ",".join(f"...{indices}" for indices in term.einsum.split(",")),
            *(tensors[name] for name in term.tensors),
            optimize=optimize,
        )
        for term in terms
    )


def tensor_negentropy(m: int, order: int, batch: tuple[int, ...], rng: np.random.Generator) -> None:
    rho = cumulants(m, order + 2, batch, rng)
    terms = [term for k in range(order + 1) for term in derive.tensor_terms("negentropy", k)]
    tensors = {f"rho{r}": tensor for r, tensor in enumerate(rho, 3)}
    case = f"negentropy, order {order}, m = {m}" + (f", batch of {batch[0]:,}" if batch else "")
    ours = seconds(lambda: generated.negentropy(rho, order))
    peers = {"einsum(optimize=True)": True, "einsum, no memory limit": ("greedy", 2**40)}
    for peer, optimize in peers.items():
        np.testing.assert_allclose(generated.negentropy(rho, order), by_einsum(terms, tensors, optimize))
        ratio(case, ours, peer, seconds(lambda o=optimize: by_einsum(terms, tensors, o), 2), 2)


def tensor_kl(m: int, rng: np.random.Generator) -> None:
    """q is white already, which spares the peer a step that we still take."""
    kappa, tau = cumulants(m, 4, (), rng), cumulants(m, 6, (), rng)
    delta, ratio_of_variances = rng.normal(size=m) / m, 1.2
    p, q = [delta, ratio_of_variances * np.eye(m), *kappa], [np.zeros(m), np.eye(m), *tau]
    tensors = {"delta": delta, "s": p[1] - q[1], "log_det": m * np.log(ratio_of_variances)}
    tensors |= {f"tau{k.ndim}": k for k in tau} | {f"kappa{k.ndim}": k for k in kappa}
    tensors |= {f"rho{k.ndim}": k / ratio_of_variances ** (k.ndim / 2) for k in kappa}
    terms = [term for k in range(3) for term in derive.tensor_terms("kl", k)]
    np.testing.assert_allclose(generated.kl(p, q, 2), by_einsum(terms, tensors, True))
    ours, theirs = seconds(lambda: generated.kl(p, q, 2)), seconds(lambda: by_einsum(terms, tensors, True), 2)
    ratio(f"KL, order 2, m = {m}", ours, "einsum(optimize=True)", theirs, 2)


def scalar_negentropy(order: int, size: int, rng: np.random.Generator) -> None:
    rho = list(rng.normal(size=(order, size)) / 10)
    series = derive.series("negentropy", order).expr.subs("n", 1)
    peer = sympy.lambdify(sympy.symbols(f"rho3:{order + 3}"), series, cse=True)
    np.testing.assert_allclose(generated.negentropy(rho), peer(*rho), atol=1e-10)
    ours, theirs = seconds(lambda: generated.negentropy(rho)), seconds(lambda: peer(*rho), 2)
    ratio(f"1-D negentropy, order {order}, {size:,} laws", ours, "lambdify(cse=True)", theirs, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--form", type=Path)
    derivations(parser.parse_args().form)
    rng = np.random.default_rng(0)
    for m, order, batch in ((30, 2, ()), (3, 2, ()), (7, 3, ()), (4, 2, (2000,))):
        tensor_negentropy(m, order, batch, rng)
    for m in (3, 8):
        tensor_kl(m, rng)
    for order in (2, 8):
        scalar_negentropy(order, 200_000, rng)


if __name__ == "__main__":
    main()
