"""Which checks there are, and which package they are run on."""

import sys
from functools import partial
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
    package = generated
    if directory is not None:
        if not is_emitted(Path(directory, "__init__.py")):
            raise ValueError(
                f"{directory} holds no emitted package; run `entroseries emit --out {directory}`"
            )
        # A copy that is not as emitted may not even import.
        if faults := differences(directory):
            return [
                partial(Outcome, name, "file", "as emitted", fault, False) for name, fault in faults.items()
            ]
        package = _load(Path(directory))
    # The last two run on the shipped modules, which come from the same derivations as any such copy.
    return wishart.checks(package) + laws.checks() + edgeworth.checks()


def check(directory: Path | str | None = None) -> list[Outcome]:
    """Run what ``entroseries check`` runs, and return its rows."""
    return [run() for run in all_checks(directory)]


def _load(directory: Path) -> ModuleType:
    spec = spec_from_file_location(f"emitted_{uuid4().hex}", directory / "__init__.py")
    assert spec is not None and spec.loader is not None
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package
