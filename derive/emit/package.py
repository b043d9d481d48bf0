"""The generated package as a whole: its text, writing it, and finding where a copy differs."""

import re
from pathlib import Path

from ..files import write_atomically
from ..kernels.targets.numpy import RUNTIME
from ..limits import EMITTED
from ..quantities import QUANTITIES
from . import blocks, discrete, edgeworth, laws, sample, uniform, wishart
from .module import Module, constant

DEFAULT_ORDER = 12
SHIPPED = RUNTIME.with_name("generated")

# Also how a later run knows its own files, so it must never change.
_HEADER = "# Written by `entroseries emit`. Do not edit: the next run replaces this file.\n"

_INDEX = """\
\"""Fast NumPy functions, emitted from exact derivations. Each module loads on first use.\"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
{imports}

ORDER = {order}
\"""The highest `order` of the truncated series in 1/nu.\"""

{names}

{homes}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")
    globals()[name] = value = getattr(import_module(_HOMES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
"""


def sources(order: int = DEFAULT_ORDER, max_order: int | None = None) -> dict[str, str]:
    """The text of each file in generated/, by name. `order` is that of the series in 1/nu."""
    order = EMITTED.check(order, max_order)
    modules = [*wishart.modules(order), *laws.modules(order), *edgeworth.modules()]
    modules = sorted(
        [*modules, blocks.module(order), discrete.module(), sample.module(), uniform.module()],
        key=lambda module: module.name,
    )
    exported = {name for module in modules for name in module.exports}
    for name in (name for name, quantity in QUANTITIES.items() if quantity.emitted and name not in exported):
        raise ValueError(f"cannot emit {name}: it is no formula in the cumulants of U; declare emitted=None")
    texts = {"__init__": _index(modules, order)} | {module.name: module.source for module in modules}
    return {f"{name}.py": _HEADER + text for name, text in texts.items()}


def write(directory: Path | str, order: int = DEFAULT_ORDER, max_order: int | None = None) -> list[str]:
    """Write the package into `directory`, and return the names of its files.

    Earlier output is replaced or removed. If any other file is in the way, nothing is written.
    """
    directory = Path(directory)
    if directory.exists() and not directory.is_dir():
        raise ValueError(f"{directory} is a file; name a folder for the package")
    inner = directory / RUNTIME.name
    if inner.is_symlink() or inner.is_file():
        raise ValueError(f"{inner} was not written by `entroseries emit`; move it, or choose another folder")
    files = _files(directory, order, max_order)
    for path in (directory / name for name in files):
        if (path.exists() or path.is_symlink()) and not is_emitted(path):
            raise ValueError(
                f"{path} was not written by `entroseries emit`; move it, or choose another folder"
            )
    write_atomically({directory / name: text.encode() for name, text in files.items()})
    for path in _orphans(directory, files).values():
        if is_emitted(path):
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
    files = _files(directory, order, max_order)
    found = {
        name: "orphaned" if is_emitted(path) else "orphaned, and not written by the emitter; move it"
        for name, path in _orphans(directory, files).items()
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


def _files(directory: Path, order: int, max_order: int | None) -> dict[str, str]:
    """Any package but the shipped one takes its own copy of runtime/."""
    files = sources(order, max_order)
    if directory.resolve() == SHIPPED:
        return files
    copies = {f"runtime/{path.name}": _HEADER + _text(path) for path in sorted(RUNTIME.glob("*.py"))}
    return copies | {name: _standalone(text) for name, text in files.items()}


def _standalone(text: str) -> str:
    return text.replace("\nfrom ..runtime", "\nfrom .runtime")


def _orphans(directory: Path, files: dict[str, str]) -> dict[str, Path]:
    paths = sorted([*directory.glob("*.py"), *directory.glob("runtime/*.py")])
    return {name: path for path in paths if (name := path.relative_to(directory).as_posix()) not in files}


def _index(modules: list[Module], order: int) -> str:
    homes = dict(sorted((name, repr(f".{module.name}")) for module in modules for name in module.exports))
    imports = []
    for module in (module for module in modules if module.exports):
        names = "".join(f"        {name},\n" for name in sorted(module.exports))
        imports.append(f"    from .{module.name} import (\n{names}    )")
    names = "".join(f'    "{name}",\n' for name in sorted(["ORDER", *homes]))
    return _INDEX.format(
        imports="\n".join(imports),
        order=order,
        names=f"__all__ = [\n{names}]",
        homes=constant("_HOMES", homes),
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
