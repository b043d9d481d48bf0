"""One emitted file, and the templates that it is rendered from."""

from dataclasses import dataclass
from functools import cache
from textwrap import wrap

from jinja2 import Environment, PackageLoader, StrictUndefined

WIDTH = 100


@dataclass(frozen=True)
class Module:
    """A module of the generated package.

    Attributes:
        name: The file's stem. It differs from every export, which a submodule of that name would hide.
        source: The text, without the provenance header.
        exports: The names that the package offers from it.
    """

    name: str
    source: str
    exports: tuple[str, ...] = ()


def render(template: str, **values: object) -> str:
    """Fill ``templates/<template>.py.jinja``."""
    return _templates().get_template(f"{template}.py.jinja").render(values)


def wrapped(expression: str, width: int = WIDTH) -> list[str]:
    """The lines of a long expression, broken only before an operator."""
    glued = expression.replace("+ ", "+~").replace("- ", "-~").replace("* ", "*~")
    return [line.replace("~", " ") for line in wrap(glued, width, break_on_hyphens=False)]


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
