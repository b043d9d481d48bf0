"""The options that commands share, and the reading of ``--set NAME=VALUE``."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

# A formula may begin with a minus sign.
CONTEXT = {"ignore_unknown_options": True}

SETTINGS = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Fix a parameter or symbol: D=3, blocks=1,2,3. Repeatable.",
)
VARIABLE = click.option("--variable", help="The large variable: by default nu, N or the only symbol.")
MAX_ORDER = click.option("--max-order", type=int, help="Lift the limit on the order.")


def read_settings(settings: Sequence[str], quantity: str) -> dict[str, Any]:
    """Each value as the parameter of that name reads it, if `quantity` has one; else as a formula."""
    from ..derive import QUANTITIES
    from ..derive.quantities.parameters import read_number
    from ..notation import canonical

    parameters: Mapping[str, Any] = QUANTITIES[quantity].parameters if quantity in QUANTITIES else {}
    values: dict[str, Any] = {}
    for setting in settings:
        name, _, text = (part.strip() for part in setting.partition("="))
        if not name or not text:
            raise ValueError(f"--set takes NAME=VALUE, such as D=3; got {setting!r}")
        name = canonical(name)
        if name in values:
            raise ValueError(f"--set gives {name} twice")
        values[name] = parameters[name].read(text) if name in parameters else read_number(text)
    return values
