from typing import Annotated

import typer

from nlgkit.cli.output import columns, emit
from nlgkit.discovery import Plugins
from nlgkit.manual import describe

app = typer.Typer(help="List and explain components.", no_args_is_help=True)


@app.command("list")
def list_() -> None:
    """List every component. Plugins that could not be loaded are reported on standard error."""
    rows = [(entry.kind, entry.name, entry.plugin, entry.summary) for entry in Plugins.discover().entries()]
    emit([columns([("KIND", "NAME", "PLUGIN", "SUMMARY"), *rows])])


@app.command()
def show(name: Annotated[str, typer.Argument(help="A component, or a plugin for all of its components.")]) -> None:
    """Explain a component and its options."""
    emit(["\n".join(map(describe, Plugins.discover().named(name)))])
