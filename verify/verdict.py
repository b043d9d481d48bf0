"""A verdict, its counterexample, and the file entry that it belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

import mpmath
from sympy import Expr

from ..notation import plain

Finding = Literal["holds", "wrong"] | None
"""What one route found; None if it does not apply."""

Status = Literal["holds", "wrong", "undecided", "invalid"]


def agreed_status(symbolic: Finding, numeric: Finding) -> Status:
    """The routes that apply must agree, and one must apply."""
    if symbolic and numeric and symbolic != numeric:
        return "undecided"
    return symbolic or numeric or "undecided"


def assignments(values: Mapping[Any, Any]) -> str:
    """As in ``a = 1/2, b = pi``."""
    return ", ".join(f"{name} = {plain(x) if isinstance(x, Expr) else x}" for name, x in values.items())


@dataclass(frozen=True)
class Counterexample:
    """A point at which a claim fails. The values are mpmath numbers.

    Attributes:
        point: The value of each symbol.
        exact: The exact side there, or a relation's left side.
        claimed: The formula there, or a relation's right side.
        corrected: The corrected series there, if there is one.
        digits: How many digits show the difference. The values are right to that many.
    """

    point: dict[str, Any]
    exact: Any
    claimed: Any
    corrected: Any = None
    digits: int = 6

    @property
    def place(self) -> str:
        """The point as text."""
        return assignments({name: self.shown(value) for name, value in self.point.items()})

    def shown(self, value: Any) -> str:
        """A value or coordinate as text."""
        if isinstance(value, int) and len(str(value)) - len(head := str(value).rstrip("0")) > 5:
            return f"{head}e{len(str(value)) - len(head)}"
        if isinstance(value, tuple):
            return f"({', '.join(map(str, value))})"
        return str(
            value
            if isinstance(value, int | Fraction | str | complex | Expr)
            else mpmath.nstr(value, self.digits)
        )


@dataclass(frozen=True)
class Claim:
    """What a file says about one claim, apart from its mathematics.

    Attributes:
        id: Its name, unique in the file.
        formula: The formula as written.
        expect: The status that the file's author expects.
        corrected: A replacement for a wrong formula. It is verified too.
        source: Where the formula is printed.
        note: Any comment.
        reconstructed: Whether the formula was pieced together from a copy that is hard to read.
    """

    id: str
    formula: str = ""
    expect: str = "holds"
    corrected: str = ""
    source: str = ""
    note: str = ""
    reconstructed: bool = False


@dataclass(frozen=True)
class Verdict:
    """Whether a claim is right, and if not, where it fails and what it should be.

    Attributes:
        status: ``holds``, ``wrong`` or ``undecided``. A claim in a file that cannot be read is ``invalid``.
        reason: The finding in one sentence.
        kind: ``series``, ``identity`` or ``inequality``.
        read_as: The claim as it was understood.
        domain: Where it was taken to hold.
        symbolic: What exact algebra found: ``holds``, ``wrong``, or None if it did not apply.
        numeric: What evaluation with mpmath found, likewise.
        first_wrong_order: The first power of 1/variable whose coefficient is wrong.
        claimed_coefficient: That coefficient in the formula.
        right_coefficient: The same in the exact series.
        correction: The right series, up to the claim's remainder.
        counterexample: A small point at which the claim fails.
        error_order: The p for which the formula's error falls as variable^-p.
        observed_order: The same, as measured with mpmath.
        sharp: For a true ``O(...)``, whether the error is really that large.
        notes: Conventions that were applied in reading the claim.
        claim: The entry of the claims file, if it came from one.
    """

    status: Status
    reason: str
    kind: str = ""
    read_as: str = ""
    domain: str = ""
    symbolic: Finding = None
    numeric: Finding = None
    first_wrong_order: Fraction | Expr | None = None
    claimed_coefficient: Expr | None = None
    right_coefficient: Expr | None = None
    correction: Expr | None = None
    counterexample: Counterexample | None = None
    error_order: Fraction | Expr | None = None
    observed_order: float | None = None
    sharp: bool | None = None
    notes: tuple[str, ...] = ()
    claim: Claim | None = field(default=None, repr=False)

    @property
    def holds(self) -> bool:
        """Whether the status is ``holds``."""
        return self.status == "holds"

    @property
    def id(self) -> str | None:
        """The claim's id in its file."""
        return self.claim.id if self.claim else None

    @property
    def method(self) -> str:
        """How the status was reached, in words."""
        if self.status not in ("holds", "wrong"):
            return "not decided"
        if not self.symbolic:
            return "compared at random points" if self.holds else "refuted at a point"
        return "shown symbolically" + (", confirmed numerically" if self.numeric else "")

    def details(self) -> list[tuple[str, str]]:
        """The findings as (heading, text), leaving out those that do not apply."""
        rows = [("read as", self.read_as), ("domain", self.domain), *(("note", note) for note in self.notes)]
        if self.status in ("holds", "wrong"):
            rows.append(("method", self.method))
        if self.observed_order is not None:
            rows.append(("observed order", f"{self.observed_order:.3f}"))
        if self.claimed_coefficient is not None:
            rows.append(("claimed coefficient", plain(self.claimed_coefficient)))
            rows.append(("right coefficient", plain(self.right_coefficient)))
        if self.correction is not None and not self.holds:
            rows.append(("corrected formula", plain(self.correction)))
        if self.counterexample:
            rows.append(("counterexample", self.failure()))
        return [(heading, text) for heading, text in rows if text]

    def failure(self) -> str:
        """The counterexample in words."""
        if (example := self.counterexample) is None:
            return ""
        names = ("left", "right") if self.kind == "inequality" else ("exact", "claimed", "corrected")
        values = zip(names, (example.exact, example.claimed, example.corrected), strict=False)
        listed = ", ".join(f"{name} {example.shown(value)}" for name, value in values if value is not None)
        return f"at {example.place}: {listed}" if example.point else listed

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        rows = (f"  {heading + ':':<21}{text}" for heading, text in self.details())
        name = f"{' '.join(self.id.split())} " if self.id else ""
        return "\n".join([f"{name}{self.status}: {self.reason}", *rows])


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
    read_as, domain = (
        "; ".join(dict.fromkeys(getattr(v, key) for v in seen)) for key in ("read_as", "domain")
    )
    return replace(weakest, read_as=read_as, domain=domain) if weakest.holds else weakest
