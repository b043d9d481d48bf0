"""The verdict on one claim: decide what kind it is, and put it to both routes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any
from unicodedata import normalize

from sympy import Expr, Symbol

from .. import derive
from .asymptotic import judge_series
from .domain import Condition
from .parsing import BigO, LittleO, NoRangeError, UnknownNameError, canonical, room_to_recurse
from .relations import judge_relation
from .remainder import Remainder, separated, through, written_powers
from .setting import Setting
from .statement import Statement, is_quantity, read
from .subjects import Quantity, Subject
from .verdict import Verdict, plain

_MOST_BLOCKS = 6


def formula(
    formula: str | Expr,
    exact: str | Expr | None = None,
    order: int | Fraction | None = None,
    *,
    variable: str | Symbol | None = None,
    domain: str | Sequence[str] = "",
    define: Mapping[str, str] | None = None,
    max_order: int | None = None,
    **parameters: Any,
) -> Verdict:
    """Decide whether a formula is right, and if not, where it first fails and what it should be.

    Args:
        formula: Text in Python, Unicode or LaTeX notation, or a SymPy expression. It may be an equation or an
            inequality, and it may end in ``O(...)``.
        exact: What it claims to equal: a quantity's name or an exact expression. A relation needs none.
        order: The claim is that every term through ``variable**-order`` is right, half powers included.
        variable: The large variable; by default ``nu``, ``N`` or the only symbol.
        domain: Conditions such as ``"D integer, 1 <= D <= nu"``. Symbols that it omits are positive.
        define: Names and functions that the text uses, such as ``{"b": "sqrt(2D)", "f(x)": "x^2"}``.
        max_order: Lifts the limit on the order.
        **parameters: A quantity's own, as in `derive.series`, or values for an expression's symbols.

    Raises:
        ValueError: The claim cannot be read. The message points at the cause.

    Examples:
        >>> verdict = formula("sqrt(2/(D*nu))*(1 + (D+1)/(2*nu))", "skewness", order=2)
        >>> verdict.status, str(verdict.first_wrong_order)
        ('wrong', '3/2')
        >>> formula("ψ(x) < ln x − 1/(2x)", domain="x > 0").method
        'only tested at points'
    """
    if order is not None and (isinstance(order, bool) or not isinstance(order, Real) or 2 * order % 1):
        raise ValueError(f"order must be a whole or half-whole number; got {order!r}")
    order = None if order is None else Fraction(int(2 * order), 2)
    name = None if variable is None else canonical(str(variable))

    def verdicts(**more: Any) -> Iterator[Verdict]:
        statement = read(formula, exact, domain, {} if define is None else define, parameters | more)
        return (_judged(statement, link, order, name, max_order) for link in statement.links)

    with room_to_recurse():
        try:
            return combined(verdicts())
        except (NoRangeError, UnknownNameError) as error:
            any_blocks = is_quantity(exact) and "blocks" in derive.quantity(str(exact).strip()).parameters
            named = [int(k) for k in re.findall(r"D_?\{?([1-9])", normalize("NFKC", str(formula)))]
            if (
                not any_blocks
                or {"blocks", "D"} & parameters.keys()
                or not (named or isinstance(error, NoRangeError))
            ):
                raise
            counts = range(2, _MOST_BLOCKS + 1) if isinstance(error, NoRangeError) else [max(2, *named)]
        return _for_blocks(verdicts, counts)


def _for_blocks(verdicts: Any, counts: Iterable[int]) -> Verdict:
    """A formula in the block sizes, for each number of blocks until more of them could show nothing new."""
    found = []
    for count in counts:
        found.append(combined(verdicts(blocks=[f"D{k}" for k in range(1, count + 1)])))
        # The coefficient of nu^-k is symmetric and of degree k + 1, so k + 1 blocks fix it.
        if not found[-1].holds or count > max(found[-1].error_order or _MOST_BLOCKS, 3):
            break
    tried = f"2 to {count}" if len(found) > 1 and found[-1].holds else count  # pyright: ignore
    return replace(found[-1], notes=(*found[-1].notes, f"the sizes D1, D2, ... are those of {tried} blocks"))


def combined(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on several claims together: the first that is wrong, else the least certain."""
    seen = []
    for verdict in verdicts:
        if verdict.status == "wrong":
            return verdict
        seen.append(verdict)
    weakest = min(
        seen, key=lambda v: (v.holds, v.symbolic is not None, v.numeric is not None, v.sharp is False)
    )
    readings = dict.fromkeys(verdict.read_as for verdict in seen)
    return replace(weakest, read_as="; ".join(readings)) if weakest.holds else weakest


def _judged(
    statement: Statement, link: Condition, order: Fraction | None, variable: str | None, max_order: int | None
) -> Verdict:
    subject = statement.subject
    used = {*link.names}
    stated = link.right.has(BigO, LittleO)
    inequality = link.relation not in ("", "=", "~")
    if link.left.has(BigO, LittleO) or (inequality and (stated or order is not None)):
        raise ValueError("an order or an O(...) term belongs to the right side of an equation")
    if link.left != subject.exact and not inequality:
        if isinstance(subject, Quantity) and subject.name in used:
            raise ValueError(f"put {subject.name} alone on the left of the equation")
        subject = Subject(link.left, subject.values)
    if variable is not None and variable not in used and variable not in subject.names:
        raise ValueError(f"variable is {variable!r}, but the claim's symbols are {', '.join(sorted(used))}")
    in_remainder = {str(s) for term in link.right.atoms(BigO, LittleO) for s in term.free_symbols}
    by_remainder = (
        in_remainder.pop() if len(in_remainder) == 1 and not isinstance(subject, Quantity) else None
    )
    variable = variable or by_remainder or subject.variable(used)

    written, remainder = link.right, None
    if stated or order is not None or link.relation == "~":
        if variable is None:
            raise ValueError(
                f"name the large variable with variable= (--variable); the symbols are {', '.join(sorted(used)) or 'none'}"
            )
    if stated:
        written, remainder = separated(
            link.right, Symbol(str(variable)), lambda part: subject.rewrite(part, variable)[0]
        )
    (left, first), (right, second) = (subject.rewrite(side, variable) for side in (link.left, written))
    notes = [*statement.notes, *filter(None, {first, second})]
    is_series = remainder is not None or order is not None or link.relation == "~"
    variable = variable if is_series or isinstance(subject, Quantity) or variable in used else None
    setting = Setting(subject, statement.domain, [left, right], variable)

    if not is_series:
        verdict = _as_relation(setting, Condition(left, link.relation, right))
        if verdict is not None:
            shown = (str(subject) if side == subject.exact else plain(side) for side in (left, right))
            reading = f" {link.relation or '='} ".join(shown)
            return _finished(
                verdict, statement, setting, "inequality" if inequality else "identity", reading, notes
            )
    if remainder is None and order is None:
        notes.append("no order was given, so the last power written sets it")
    remainder = _remainder(setting, right, remainder, order, max_order)
    if remainder.scale != 1:
        notes.append(f"the error is measured in units of {plain(remainder.scale)}")
    verdict = judge_series(setting, right, remainder, max_order)
    return _finished(
        verdict, statement, setting, "series", f"{subject} = {plain(right)} + {remainder}", notes
    )


def _as_relation(setting: Setting, claim: Condition) -> Verdict | None:
    """The verdict on a claim with no order; None if it is evidently a truncated series."""
    if claim.relation not in ("", "="):
        return judge_relation(setting, claim)
    powers = written_powers(claim.right, Symbol(setting.variable)) if setting.variable else None
    truncated = powers is not None and powers[-1] > 0
    if truncated and isinstance(setting.subject, Quantity):
        return None
    verdict = judge_relation(setting, claim._replace(relation="="))
    unbounded = all(bound.side > 0 for bound in setting.domain.bounds.get(setting.variable or "", ()))
    if verdict.status == "wrong" and not claim.relation and setting.variable in claim.names and unbounded:
        first = powers[-1] if powers and truncated else Fraction(1)
        rational = setting.subject.exact.is_rational_function() and not isinstance(setting.subject, Quantity)
        close = (truncated or not (powers or rational)) and judge_series(
            setting, claim.right, through(first, Symbol(setting.variable)), None
        )
        if close:
            raise ValueError(
                f"the formula is not exact, but it is right through order {first} in 1/{setting.variable}: give order= "
                "(--order) or O(...) to claim a series, or begin the formula with '=' to claim an identity"
            )
    return verdict


def _remainder(
    setting: Setting, written: Expr, stated: Remainder | None, order: Fraction | None, max_order: int | None
) -> Remainder:
    variable = Symbol(str(setting.variable))
    powers = (
        written_powers(written, variable) if order is None and (stated is None or stated.power < 0) else None
    )
    if stated is not None:
        if (
            order is not None
            and stated.scale == 1
            and not (order == stated.power if stated.little else order < stated.power <= order + 1)
        ):
            raise ValueError(f"order={order} contradicts the formula's {stated}; give one of the two")
        if powers and written != 0 and stated.power < powers[0]:
            raise ValueError(
                f"{stated} outgrows every term as {variable} tends to infinity; "
                f"for a series at {variable} = 0, write 1/t in place of {variable}"
            )
        return stated
    if order is None:
        if powers is None:
            raise ValueError(
                "the formula does not show its order; give order= (--order), or end it with O(...)"
            )
        return through(powers[-1], variable)
    if setting.subject.has_symbolic_powers(variable.name):
        return through(setting.subject.series(variable.name, int(order), max_order).order, variable)
    return through(order, variable)


def _finished(
    verdict: Verdict, statement: Statement, setting: Setting, kind: str, reading: str, notes: list[str]
) -> Verdict:
    expressions = {
        name: value.xreplace(statement.originals)
        for name in ("correction", "claimed_coefficient", "right_coefficient")
        if (value := getattr(verdict, name)) is not None
    }
    return replace(
        verdict,
        kind=kind,
        read_as=reading,
        domain=str(setting.domain),
        notes=(*notes, *verdict.notes),
        **expressions,
    )
