"""The commands, and how bad input ends. Each command imports what it needs, to keep start-up short."""

import atexit
import gc
import io
import sys
import traceback

import click

from .check import check
from .derive import derive, list_quantities
from .emit import emit
from .verify import verify

_OBJECTS_BETWEEN_COLLECTIONS = 500_000

app = click.Group(
    commands=[list_quantities, derive, emit, check, verify],
    help="Derive a formula's asymptotic series, verify a claim about it, or emit it as accurate code.",
    context_settings={"show_default": True},
)


def main() -> None:
    """Run the command line. Bad input gets one message and status 2; an internal error, status 70."""
    # Most objects, such as SymPy's, live to the end. To search them for cycles takes a third of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack a character of a name or a formula
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(app(prog_name="entroseries", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:  # Ctrl-C
        sys.exit(130)
    except (ValueError, OSError) as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    except Exception:  # Python's own status, 1, would pass for a verdict
        traceback.print_exc()
        click.echo("internal error: this is a bug in entroseries", err=True)
        sys.exit(70)
