"""Putting the laws of a claim's domain into its sides."""

from dataclasses import replace
from typing import Any

from sympy import Dummy, Symbol, Tuple

from ...derive.expectations import closed_form
from ...notation import Condition, Domain, plain
from ...notation.laws import Cumulants
from ...notation.operators import Cumulant, Mean, Operator, random_parts, with_laws
from ..sides.expression import ExactSide
from .claim import ParsedClaim
from .text import sides_of

_SIZES = ("N", "n", "nu")


def with_random_variables(claim: ParsedClaim) -> ParsedClaim:
    """The claim with self-contained operators. A mean's count is its variable, by default N or n."""
    laws, side = claim.domain.laws, claim.exact_side
    sides: Any = Tuple(side.expression, *sides_of(claim.relations))
    if not (laws or sides.has(Operator, Mean)):
        return claim
    used = set(map(str, sides.free_symbols))
    size = Symbol(claim.variable or next((name for name in _SIZES if name in used), "N"))
    notes = [
        *claim.notes,
        "the random variables are independent: " + ", ".join(x.declaration(plain) for x in laws),
    ]

    def bound(expression: Any) -> Any:
        expression = with_laws(expression, laws, size)
        # No referee has a law for these, so a polynomial's moments are written out.
        exact = {node: closed_form(node) for node in expression.atoms(Operator) if node.has(Cumulants)}
        exact = {node: form for node, form in exact.items() if form is not None}
        notes.extend(f"{plain(node)} is written out by the rules of moments" for node in exact)
        return expression.xreplace(exact)

    relations = [relation.rewritten(bound) for relation in claim.relations]
    side = ExactSide(bound(side.expression), side.values) if type(side) is ExactSide else side
    whole = sides_of(relations)
    _check_ends(claim.domain, whole)
    # A parameter takes any value that its law allows, and is not positive by default.
    real = {str(symbol) for law in laws for symbol in law.free_symbols}
    real |= {name for law in laws for name in law.vocabulary[2:]} & set(map(str, whole.free_symbols))
    domain = claim.domain | Domain.of(sorted(real - {size.name}))
    domain |= Domain.of([size], ["whole", ">"]) if with_laws(sides, laws, size).has(Mean) else Domain()
    return replace(
        claim, exact_side=side, relations=relations, domain=domain, notes=list(dict.fromkeys(notes))
    )


def _check_ends(domain: Domain, sides: Any) -> None:
    """Refuse ``0 <= p`` beside a law that needs ``0 < p``. Only a polynomial's moments reach that end."""
    allowed = {c.gap for c in domain.conditions if c.relation in ("<=", ">=")}
    for law in domain.laws if not all(map(_is_moment, sides.atoms(Operator))) else ():
        for need in (Condition(*requirement) for requirement in law.requirements):
            if "=" not in need.relation and need.gap in allowed:
                end = need._replace(relation="=")
                raise ValueError(f"domain allows {end}, where {law.name} has no spread; write {need}")


def _is_moment(node: Any) -> bool:
    names = {part: Dummy() for part in random_parts(node.statistic)}
    return isinstance(node, Cumulant) and bool(node.statistic.xreplace(names).is_polynomial(*names.values()))
