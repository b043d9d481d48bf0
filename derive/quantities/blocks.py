"""Ways to split D variables into blocks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sympy import Add, Expr, IndexedBase, S, Sum, Symbol, symbols

from ...notation.families import flattened
from ..engine import Expansion
from ..engine.arithmetic.ring import Ring

_size: Any = IndexedBase("size")
_k, _K = symbols("k K")


@dataclass(frozen=True)
class Blocks:
    """Block sizes that add up to D. `sizes` counts the blocks of each size; None stands for any blocks."""

    D: Expr
    sizes: dict[Expr, Expr] | None

    @classmethod
    def of(cls, sizes: list[Expr]) -> "Blocks":
        return cls(Add(*sizes), {size: S(count) for size, count in Counter(sizes).items()})

    @property
    def symbols(self) -> tuple[Symbol, Symbol]:
        """How a domain names the size of each of any blocks, and their number."""
        return flattened(_size[_k]), _K

    def sum(self, term: Callable[[Expr], Expr]) -> Any:
        """The sum of term(size) over the blocks."""
        if self.sizes is None:
            return Sum(term(_size[_k]), (_k, 1, _K))
        return Add(*(count * term(size) for size, count in self.sizes.items()))


def symmetrized(expansion: Expansion, blocks: Blocks) -> Expansion:
    """An expansion for any blocks, with its power sums of the sizes rewritten in D, e2, e3, ..."""
    generators: list[Any] = list(expansion.ring.generators)
    degrees = {g: int(g.function.as_base_exp()[1]) for g in generators if g.func is Sum}
    highest = max(degrees.values(), default=1)
    domain = expansion.ring.assumptions.domain.without(*map(str, blocks.symbols))
    ring = Ring(highest + len(generators) - len(degrees) + 1, domain)
    e = [ring.one, ring.element(blocks.D), *(ring.element(Symbol(f"e{j}")) for j in range(2, highest + 1))]
    p: list[Any] = [ring.zero]
    for j in range(1, highest + 1):  # Newton's identities
        p.append(sum(((-1) ** (i - 1) * e[i] * p[j - i] for i in range(1, j)), (-1) ** (j - 1) * j * e[j]))
    images = [p[degrees[g]] if g in degrees else ring.element(g) for g in generators]
    images += [ring.zero] * (expansion.ring.context.nvars() - len(images))
    terms = {power: c.compose(*images, ctx=ring.context) for power, c in expansion.terms.items()}
    return replace(expansion, ring=ring, terms=terms)
