"""Which checks there are, and which package they are run on."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from ... import generated
from ...derive.emit import differences, is_emitted
from . import edgeworth, laws, wishart
from .outcome import Check, Outcome


def all_checks(directory: Path | str | None = None) -> list[Check]:
    """The checks of the shipped package, or of the one that was emitted into `directory`."""
    checks = wishart.checks(generated if directory is None else _load(Path(directory)))
    checks += laws.checks() + edgeworth.checks()
    # Those run on the shipped modules, and a faithful copy comes from the same derivations.
    return checks if directory is None else [*checks, lambda: _faithful(Path(directory))]


def check(directory: Path | str | None = None) -> list[Outcome]:
    """Run what ``entroseries check`` runs, and return its rows."""
    return [run() for run in all_checks(directory)]


def _load(directory: Path) -> ModuleType:
    index = directory / "__init__.py"
    spec = spec_from_file_location(f"emitted_{uuid4().hex}", index)
    if spec is None or spec.loader is None or not is_emitted(index):
        raise ValueError(
            f"{directory} holds no emitted package; run `entroseries emit --out {directory}` first"
        )
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def _faithful(directory: Path) -> Outcome:
    found = differences(directory)
    return Outcome("all modules", "files", "as emitted", ", ".join(found) or "as emitted", not found)
