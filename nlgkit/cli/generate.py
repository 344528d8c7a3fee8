from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from nlgkit.cli.arguments import Device, Limit, Output, RegistryFile, Settings
from nlgkit.cli.output import emit, keep_inputs
from nlgkit.formats import Format, formatted
from nlgkit.pipeline import Stage, load
from nlgkit.progress import progress


def generate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The data.")],
    pipeline: Annotated[str, typer.Option("--pipeline", "-p", help="A name, or a folder that train wrote.")],
    format: Annotated[Format, typer.Option("--format", "-f")] = "text",
    output: Output = None,
    stage: Annotated[Stage, typer.Option(help="Stop at the plan or the template, and show it.")] = "text",
    registry: RegistryFile = None,
    settings: Settings = None,
    limit: Limit = None,
    device: Device = "auto",
) -> None:
    """Write a text for each table in the files."""
    keep_inputs(files, output)
    loaded = load(pipeline, registry=registry, set=settings or (), device=device)
    emit(formatted(_counted(loaded.stream(*files, limit=limit, stage=stage)), format, loaded.domain), output)


def _counted(results: Iterator[Any]) -> Iterator[Any]:
    with progress("generating", bounded=False) as show:
        for count, result in enumerate(results, 1):
            show(0, f"{count} done")
            yield result
