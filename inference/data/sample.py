"""Arguments that share their rows, and the policy for their faults."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from .table import Table, checked_axis, table

NanPolicy = Literal["raise", "omit", "propagate"]
OnInvalid = Literal["raise", "nan"]


@dataclass(frozen=True)
class Sample:
    """Tables with the same batch shape and the same rows; their columns are numbered side by side."""

    tables: tuple[Table, ...]
    nan_policy: NanPolicy
    on_invalid: OnInvalid
    axis: int | None

    def __post_init__(self) -> None:
        require_choice("nan_policy", self.nan_policy, get_args(NanPolicy))
        require_choice("on_invalid", self.on_invalid, get_args(OnInvalid))

    @property
    def arrays(self) -> list[Any]:
        return [table.values for table in self.tables]

    @property
    def batch(self) -> tuple[int, ...]:
        return self.tables[0].values.shape[:-2]

    @property
    def rows(self) -> int:
        return self.tables[0].values.shape[-2]

    @property
    def sizes(self) -> list[int]:
        return [len(table.labels) for table in self.tables]

    @property
    def dimension(self) -> int:
        return sum(self.sizes)

    @property
    def names(self) -> str:
        *others, last = (table.name for table in self.tables)
        return f"{', '.join(others)} and {last}" if others else last

    def column(self, position: int) -> str:
        """A column as its owner knows it."""
        return [f"column {label!r} of {t.name}" for t in self.tables for label in t.labels][position]

    def reject(self, bad: NDArray[np.bool_], problem: Callable[[tuple[int, ...]], str]) -> NDArray[np.bool_]:
        """Raise `problem(item)` for the first bad item or, under on_invalid="nan", return the good ones."""
        if self.on_invalid == "raise" and bad.any():
            item = tuple(np.argwhere(bad)[0].tolist())
            if not item:
                raise ValueError(problem(item))
            raise ValueError(
                f"batch item {item[0] if len(item) == 1 else item}: {problem(item)}. "
                f'on_invalid="nan" gives NaN for the bad items ({bad.sum()} of {bad.size}) and keeps the rest'
            )
        return ~bad


def read(
    arguments: Mapping[str, Any],
    *,
    axis: int | None = None,
    nan_policy: NanPolicy = "raise",
    on_invalid: OnInvalid = "raise",
) -> Sample:
    """Check the types and shapes of `arguments`, by name, without reading their numbers."""
    tables = [table(name, data, axis) for name, data in arguments.items()]
    if axis is not None and all(np.ndim(data) == 1 for data in arguments.values()):
        checked_axis(tables[0].name, axis, 1)
    _require_paired_rows(tables)
    batches = {table.values.shape[:-2] for table in tables}
    if len(batches) > 1:
        tables = _broadcast(tables)
    return Sample(tuple(tables), nan_policy, on_invalid, axis)


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name}={value!r} is not known; choose from {', '.join(map(repr, choices))}")


def _require_paired_rows(tables: list[Table]) -> None:
    first, *others = tables
    for other in others:
        if first.values.shape[-2] != other.values.shape[-2]:
            raise ValueError(
                f"{first.name} has {first.values.shape[-2]} samples and {other.name} has "
                f"{other.values.shape[-2]}; pass the same samples in each, one to a row, or name the sample "
                "axis with axis="
            )
    labelled = [table for table in tables if table.index is not None]
    for other in labelled[1:]:
        ours, theirs = labelled[0].index, other.index
        # Other labels are a deliberate pairing, such as a lag. The same labels shuffled are a trap.
        if not ours.equals(theirs) and ours.isin(theirs).all() and theirs.isin(ours).all():
            raise ValueError(
                f"{labelled[0].name} and {other.name} have the same row labels in different orders; align "
                "them with .reindex() to pair rows by label, or pass .to_numpy() to pair them by position"
            )


def _broadcast(tables: list[Table]) -> list[Table]:
    try:
        batch = np.broadcast_shapes(*(table.values.shape[:-2] for table in tables))
    except ValueError:
        shapes = " and ".join(f"{table.values.shape[:-2]} of {table.name}" for table in tables)
        raise ValueError(
            f"the batch shapes {shapes} do not broadcast; the last two axes are samples and variables"
        ) from None
    return [t._replace(values=np.broadcast_to(t.values, batch + t.values.shape[-2:])) for t in tables]
