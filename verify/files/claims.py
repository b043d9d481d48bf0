"""Claims kept in TOML files, the two papers' among them."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import partial
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ... import derive
from ...notation.lexer.macros import extracted
from ..budget import SECONDS, checked_timeout, out_of_time, within
from ..one_claim import formula
from ..verdict import Claim, Verdict, combined

VERSION = 1
INTERNAL_ERROR = "internal error, which is a bug in entroseries"
PAPERS = ("marrelec-benali-2011.toml", "lin-saito-levine-1999.toml")
_SHIPPED = files(__name__.rsplit(".", 2)[0]) / "claims"
LITERATURE = _SHIPPED / "literature.toml"

# Each table's keys, with the types that their values may have.
_TEXT, _NUMBER = (str,), (int, Decimal)
_FILE = {
    "version": (int,),
    "title": _TEXT,
    "note": _TEXT,
    "define": (dict,),
    "macros": _TEXT,
    "claim": (list,),
    "unchecked": (list,),
}
_UNCHECKED = {"id": _TEXT, "source": _TEXT, "reason": _TEXT}
_CLAIM = {
    **dict.fromkeys(
        ("formula", "quantity", "exact", "variable", "expect", "corrected", "source", "note"), _TEXT
    ),
    **dict.fromkeys(("parameters", "define"), (dict,)),
    "id": (str, int),
    "order": _NUMBER,
    "timeout": _NUMBER,
    "at": (str, int),
    "max_order": (int,),
    "domain": (str, list),
    "cases": (list,),
    "reconstructed": (bool,),
}
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a number, without quotes",
    dict: "a table",
    list: "a list",
    bool: "true or false",
}


class _Shared(NamedTuple):
    """What a file defines for all its claims."""

    define: Mapping[str, str]
    macros: str


@dataclass(frozen=True)
class FileReport:
    """One file's verdicts, and the statements that it lists as not checked."""

    title: str
    verdicts: list[Verdict]
    note: str = ""
    unchecked: list[Mapping[str, str]] = field(default_factory=list)


def claims_file(path: str | PathLike[str]) -> list[Verdict]:
    """The verdict on each claim of a TOML file. One that cannot be read is ``invalid``, and says why.

    Raises:
        ValueError: The file as a whole is no claims file, or is of a later version.
    """
    return judge_file(Path(path)).verdicts


def papers() -> list[Verdict]:
    """The verdict on each claim of Marrelec and Benali (2011) and of Lin, Saito and Levine (1999)."""
    return [verdict for path in paper_files() for verdict in judge_file(path).verdicts]


def literature() -> list[Verdict]:
    """The verdict on each shipped formula from other papers, manuals and programs."""
    return judge_file(LITERATURE).verdicts


def paper_files() -> list[Any]:
    """The two papers' claims files."""
    return [_SHIPPED / name for name in PAPERS]


def judge_file(
    path: Any, run: Callable[..., Iterable[Verdict]] = map, timeout: float = SECONDS
) -> FileReport:
    """Read and judge the file at `path`. `run` acts as `map`, and may share the claims among processes."""
    try:
        table = _toml(path.read_text(encoding="utf-8-sig"))
        if isinstance(version := table.get("version"), int) and not 1 <= version <= VERSION:
            raise ValueError(
                f"its version is {version}, and this release reads version {VERSION}; upgrade entroseries"
            )
        _check_keys(table, _FILE)
        for entry in table.get("unchecked", []):
            _check_keys(entry, _UNCHECKED)
        if (rest := extracted(table.get("macros", ""))[1]).strip():
            raise ValueError(
                f"macros may hold only definitions such as \\newcommand; got {rest.strip()!r:.60}"
            )
        if not table.get("claim"):
            raise ValueError("it has no [[claim]] table")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text ({error.reason}); save it as UTF-8") from None
    except ValueError as error:
        raise ValueError(f"{path} is not a claims file: {error}") from None
    verdicts: list[Verdict] = []
    ids = set()
    judge = partial(
        _verdict, shared=_Shared(table.get("define", {}), table.get("macros", "")), timeout=timeout
    )
    for place, verdict in enumerate(run(judge, table["claim"]), 1):
        if not verdict.id:
            verdict = replace(verdict, claim=Claim(f"claim {place}"))
        if verdict.id in ids:
            verdict = Verdict("invalid", "an earlier claim has this id", claim=Claim(str(verdict.id)))
        ids.add(verdict.id)
        verdicts.append(verdict)
    return FileReport(
        table.get("title", path.name), verdicts, table.get("note", ""), table.get("unchecked", [])
    )


def _toml(text: str) -> dict[str, Any]:
    """The tables, with decimals kept exact. Text copied from a web page has no-break spaces."""
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
        hint = "; put LaTeX in single quotes" * ("\\" in line)
        raise ValueError(f"{error}{f', in {line!r:.70}' * bool(line)}{hint}") from None


def _verdict(entry: Any, shared: _Shared, timeout: float) -> Verdict:
    try:
        _check_keys(entry, _CLAIM)
        seconds = checked_timeout(seconds_for(entry, timeout))
        return replace(within(seconds, lambda: _judged(entry, shared)), claim=_described(entry))
    except ValueError as error:
        name = str(entry.get("id", "")).strip() if isinstance(entry, dict) else ""
        return Verdict("invalid", str(error), claim=Claim(name))
    except Exception as error:  # one claim's crash must not hide the other verdicts
        return Verdict("undecided", f"{INTERNAL_ERROR}: {error!r:.200}", claim=_described(entry))


def seconds_for(entry: Any, timeout: float) -> float:
    """The time that a claim may take: its own, or else `timeout`."""
    own = entry.get("timeout") if isinstance(entry, dict) else None
    return float(own) if isinstance(own, _NUMBER) else timeout


def lost_verdict(entry: Any, is_late: bool, timeout: float) -> Verdict:
    """The verdict on a claim whose process had to be killed, or died."""
    died = Verdict("undecided", f"{INTERNAL_ERROR}: its process died")
    return replace(out_of_time(seconds_for(entry, timeout)) if is_late else died, claim=_described(entry))


def _described(entry: Any) -> Claim:
    described: Any = {key: entry[key] for key in Claim.__annotations__ if key in entry}
    return Claim(**described | {"id": str(entry.get("id", ""))})


def _check_keys(table: Any, types: Mapping[str, tuple[type, ...]]) -> None:
    if not isinstance(table, dict):
        raise ValueError(f"a table is needed in place of {table!r}")
    for key, value in table.items():
        if key not in types:
            near = get_close_matches(key.lower(), types, n=1)
            remedy = f"did you mean {near[0]!r}?" if near else f"the keys are {', '.join(sorted(types))}"
            raise ValueError(f"unknown key {key!r}; {remedy}")
        if type(value) not in types[key]:
            wanted = f"written as [[{key}]]" if key in ("claim", "unchecked") else _TYPE_NAMES[types[key][0]]
            raise ValueError(f"{key} must be {wanted}; got {value!r:.60}")


def _judged(entry: Any, shared: _Shared) -> Verdict:
    for key in ("id", "formula"):
        if not str(entry.get(key, "")).strip():
            raise ValueError(f"the claim has no {key}")
    if "quantity" in entry and "exact" in entry:
        raise ValueError("give quantity or exact, not both")
    claim = _described(entry)
    if claim.expect not in ("holds", "wrong", "undecided"):
        raise ValueError(f"expect must be 'holds', 'wrong' or 'undecided'; got {claim.expect!r}")
    exact = derive.quantity(entry["quantity"].strip()).name if "quantity" in entry else entry.get("exact")
    options = {key: entry[key] for key in ("order", "variable", "at", "domain", "max_order") if key in entry}
    options["timeout"] = None  # the claim's time covers all its cases
    options["define"] = {**shared.define, **entry.get("define", {})}
    cases = entry.get("cases") or [{}]
    if not all(isinstance(case, dict) for case in cases):
        raise ValueError(
            f"cases must be a list of tables, such as [{{ n = 1 }}, {{ n = 2 }}]; got {cases!r:.60}"
        )

    def in_case(text: str, case: Mapping[str, Any]) -> Verdict:
        parameters = entry.get("parameters", {}) | case
        for key in parameters.keys() & {"formula", "exact", *options}:
            raise ValueError(f"{key} is a key of the claim, not a parameter")
        verdict = formula(
            f"{shared.macros}\n{text}" if shared.macros else text, exact, **_exactly(options | parameters)
        )
        listed = ", ".join(f"{key} = {value}" for key, value in case.items())
        return (
            replace(verdict, notes=(*verdict.notes, f"in the case {listed}"))
            if case and not verdict.holds
            else verdict
        )

    def judge(text: str) -> Verdict:
        return combined(in_case(text, case) for case in cases)

    verdict = judge(claim.formula)
    if claim.corrected and not (check := judge(claim.corrected)).holds:
        if check.status == "wrong":
            raise ValueError(f"the corrected formula is wrong: {check.reason}")
        return replace(verdict, notes=(*verdict.notes, f"the corrected formula is undecided: {check.reason}"))
    return verdict


def _exactly(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: Fraction(value)
        if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 4_000
        else value
        for key, value in values.items()
    }


def exit_status(verdicts: list[Verdict]) -> int:
    """70 after a crash; else 2 if a claim is invalid; else 1 for an unexpected verdict, or 3 if undecided."""
    if any(verdict.reason.startswith(INTERNAL_ERROR) for verdict in verdicts):
        return 70
    unexpected = {v.status for v in verdicts if v.status != (v.claim.expect if v.claim else "holds")}
    return 2 if "invalid" in unexpected else 1 if unexpected - {"undecided"} else 3 if unexpected else 0
