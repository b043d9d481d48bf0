"""The generated package as a whole: its text, writing it, and finding where a copy differs."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from ..limits import EMITTED
from . import edgeworth, laws, sample, wishart
from .module import Module, render

DEFAULT_ORDER = 12
SHIPPED = Path(__file__).resolve().parents[2] / "generated"

# Also how a later run knows its own files, so it must never change.
_HEADER = "# Written by `entroseries emit`. Do not edit: the next run replaces this file.\n"


def sources(order: int = DEFAULT_ORDER, max_order: int | None = None) -> dict[str, str]:
    """The text of each file, by name. `order` is that of the series in 1/nu."""
    order = EMITTED.check(order, max_order)
    modules = [*wishart.modules(order), *laws.modules(order), *edgeworth.modules(), *sample.modules()]
    modules.sort(key=lambda module: module.name)
    homes = dict(sorted((name, module.name) for module in modules for name in module.exports))
    index = render("init", modules=[m for m in modules if m.exports], homes=homes, order=order)
    return {f"{module.name}.py": _HEADER + module.source for module in [Module("__init__", index), *modules]}


def write(directory: Path | str, order: int = DEFAULT_ORDER, max_order: int | None = None) -> list[str]:
    """Write the package into `directory`, and return the names of its files.

    Earlier output is replaced or removed. If any other file is in the way, nothing is written.
    """
    directory = Path(directory)
    if directory.exists() and not directory.is_dir():
        raise ValueError(f"{directory} is a file; name a folder for the package")
    files = sources(order, max_order)
    for path in (directory / name for name in files):
        if (path.exists() or path.is_symlink()) and not is_emitted(path):
            raise ValueError(
                f"{path} was not written by `entroseries emit`; move it, or choose another folder"
            )
    directory.mkdir(parents=True, exist_ok=True)
    # Every file is complete before the first is renamed into place.
    with TemporaryDirectory(dir=directory, prefix=".emit-") as staging:
        for name, text in files.items():
            Path(staging, name).write_bytes(text.encode())
        for name in files:
            Path(staging, name).replace(directory / name)
    for path in directory.glob("*.py"):
        if path.name not in files and is_emitted(path):
            path.unlink()
    return list(files)


def differences(
    directory: Path | str, order: int | None = None, max_order: int | None = None
) -> dict[str, str]:
    """What is wrong with each file that `write` would not leave as it is.

    With no `order`, the one that the package records is used.
    """
    directory = Path(directory)
    if not directory.is_dir():
        raise ValueError(f"{directory} is not a folder; write the package first")
    if order is None:
        order = max_order = recorded_order(directory)
    files = sources(order, max_order)
    found = {
        path.name: "orphaned" if is_emitted(path) else "orphaned, and not written by the emitter; move it"
        for path in sorted(directory.glob("*.py"))
        if path.name not in files
    }
    for name, text in files.items():
        if not (directory / name).is_file():
            found[name] = "missing"
        elif _text(directory / name) != text:
            found[name] = "stale or edited"
    return found


def recorded_order(directory: Path) -> int:
    """The order at which the package in `directory` was emitted."""
    index = directory / "__init__.py"
    recorded = re.search(r"^ORDER = (\d{1,3})$", _text(index), re.MULTILINE) if index.is_file() else None
    return int(recorded[1]) if recorded else DEFAULT_ORDER


def is_emitted(path: Path) -> bool:
    """Whether the emitter wrote this file."""
    return path.is_file() and not path.is_symlink() and _text(path).startswith(_HEADER)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
