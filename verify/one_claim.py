"""`formula`, the verdict on one claim."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any
from unicodedata import normalize

from sympy import Expr, S, Symbol, oo

from .. import derive
from ..notation import NoRangeError, UnknownNameError, allows_nesting, canonical, is_whole, parse, whole
from .budget import SECONDS, checked_timeout, within
from .judging.block_counts import with_any_blocks, with_blocks
from .judging.classification import Classification
from .judging.rewriting import at_infinity
from .reading.claim import Outline, ParsedClaim, is_quantity, read
from .reading.random import with_random_variables
from .sides.blocks import sizes_parameter
from .verdict import Verdict, combined


def formula(
    formula: str | Expr,
    exact: str | Expr | None = None,
    order: int | Fraction | None = None,
    *,
    variable: str | Symbol | None = None,
    at: Any = None,
    domain: str | Sequence[str] = "",
    define: Mapping[str, str] | None = None,
    max_order: int | None = None,
    timeout: float | None = SECONDS,
    **parameters: Any,
) -> Verdict:
    """Decide whether a formula is right, and if not, where it first fails and what it should be.

    Args:
        formula: Text in Python, Unicode or LaTeX notation, or a SymPy expression. It may be an equation or an
            inequality, and it may end in ``O(...)``.
        exact: What it claims to equal: a quantity's name or an exact expression. A relation needs none.
        order: The claim is that every term through ``variable**-order`` is right, half powers included.
        variable: The large variable; by default ``nu``, ``N`` or the only symbol.
        at: The point that the variable tends to, if it is not infinity.
        domain: Conditions such as ``"D integer, 1 <= D <= nu"``. Symbols that it omits are positive.
        define: Names and functions that the text uses, such as ``{"b": "sqrt(2D)", "f(x)": "x^2"}``.
        max_order: Lifts the limit on the order.
        timeout: The seconds of processor time after which the claim is ``undecided``; None for no limit.
        **parameters: A quantity's own, as in `derive.series`, or values for an expression's symbols.

    Raises:
        ValueError: The claim cannot be read. The message points at the cause.

    Examples:
        >>> verdict = formula("sqrt(2/(D*nu))*(1 + (D+1)/(2*nu))", "skewness", order=2)
        >>> verdict.status, str(verdict.first_wrong_order)
        ('wrong', '3/2')
        >>> formula("ψ(x) < ln x − 1/(2x)", domain="x > 0").method
        'shown symbolically, confirmed numerically'
    """
    return within(
        checked_timeout(timeout),
        lambda: _verdict(formula, exact, order, variable, at, domain, define, max_order, parameters),
    )


@allows_nesting
def _verdict(
    formula: Any,
    exact: Any,
    order: Any,
    variable: Any,
    at: Any,
    domain: Any,
    define: Any,
    max_order: Any,
    parameters: dict[str, Any],
) -> Verdict:
    halves = None if order is None else _halves(order)
    max_order = None if max_order is None else whole("max_order", max_order)
    name = None if variable is None else canonical(str(variable))
    point = None if at is None else parse(str(at))

    def claims_of(outline: Outline | None = None, /, **blocks: list[str]) -> list[ParsedClaim]:
        return read(
            formula, exact, domain, {} if define is None else define, parameters | blocks, name, outline
        )

    def judge(**blocks: list[str]) -> Verdict:
        claims = claims_of(**blocks)
        verdict = at_limit(claims, point)
        names_no_limit = exact is None and name is None and point is None and all(map(_may_be_local, claims))
        with suppress(ValueError):
            if verdict.status == "wrong" and names_no_limit and at_limit(claims, S.Zero).holds:
                remedy = "name the limit, as in ', x -> 0' or ', x -> oo'"
                return Verdict("undecided", f"it is wrong at infinity, but holds at 0; {remedy}")
        return verdict

    def at_limit(claims: list[ParsedClaim], point: Expr | None) -> Verdict:
        claims = [moved for parsed in claims for moved in _with_limit(parsed, name, point)]
        return combined(
            Classification(parsed, relation, halves, parsed.variable).verdict(max_order)
            for parsed in claims
            for relation in parsed.relations
        )

    try:
        return judge()
    except (NoRangeError, UnknownNameError) as error:
        # With no blocks given, a formula in D1, D2, ... says itself how many there are.
        sizes = sizes_parameter(derive.quantity(str(exact).strip())) if is_quantity(exact) else None
        if sizes is None or {sizes.name, sizes.total.name} & parameters.keys():
            raise
        named = [
            int(k) for k in re.findall(sizes.total.name + r"_?\{?([1-9])", normalize("NFKC", str(formula)))
        ]
        ranging = isinstance(error, NoRangeError)
        if not (named or ranging):
            raise
    return with_any_blocks(judge, claims_of, sizes) if ranging else with_blocks(judge, sizes, max(2, *named))


def _may_be_local(parsed: ParsedClaim) -> bool:
    """Whether the claim names no limit and looks like ``sin x ~ x``."""
    is_approximation = all(c.relation == "~" and not c.left.is_rational_function() for c in parsed.relations)
    return is_approximation and parsed.variable is None and parsed.point is None


def _with_limit(parsed: ParsedClaim, name: str | None, point: Expr | None) -> list[ParsedClaim]:
    """The claim in a large variable. The caller's variable and point come before those of the text."""
    point = parsed.point if point is None else point
    parsed = with_random_variables(replace(parsed, variable=name or parsed.variable, point=point))
    return [parsed] if point is None or point == oo else at_infinity(parsed, parsed.variable, point)


def _halves(order: Any) -> Fraction:
    twice: Any = 2 * order if isinstance(order, Real) and not isinstance(order, bool) else -1
    if not is_whole(twice) or twice < 0:
        raise ValueError(f"order must be a whole or half-whole number, 0 or more; got {order!r}")
    return Fraction(int(twice), 2)
