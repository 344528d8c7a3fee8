"""Where results go. Nothing is written until all of it is ready."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from nlgkit.errors import ConfigError
from nlgkit.files import replacing


def keep_inputs(inputs: Iterable[str | Path], *outputs: Path | None) -> None:
    """Refuse to write over a file that the command reads."""
    read = {Path(each).resolve() for each in inputs}
    for output in filter(None, outputs):
        if output.is_file() and output.resolve() in read:
            raise ConfigError(f"{output}: is an input too, and would be lost. Choose another path for the output.")


def emit(pieces: Iterable[str], path: Path | None = None) -> None:
    """Write UTF-8 to a file, or to standard output."""
    encoded = (piece.encode(errors="replace") for piece in pieces)
    if path is not None and (path.is_file() or path.is_dir() or not path.exists()):
        with replacing(path) as temporary, temporary.open("wb") as file:
            file.writelines(encoded)
        return
    with tempfile.SpooledTemporaryFile(max_size=1 << 22) as spool:
        for piece in encoded:
            spool.write(piece)
        spool.seek(0)
        if path is not None:  # a device or a pipe, which must not be replaced
            with path.open("wb") as file:
                shutil.copyfileobj(spool, file)
            return
        try:
            shutil.copyfileobj(spool, sys.stdout.buffer)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has had enough. Python would complain again when it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def columns(rows: Iterable[Iterable[str]]) -> str:
    """Rows as aligned plain text."""
    cells = [list(row) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells)
