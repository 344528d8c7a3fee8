"""The contracts of components that learn."""

import contextlib
import pickletools
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nlgkit.errors import InputError, NlgkitError
from nlgkit.testing import domain_contracts, stage_contracts
from nlgkit.testing.bench import Bench
from nlgkit.testing.rules import ContractError, expect
from nlgkit.testing.search import expect_same

_TABLES = 3


def save_and_load(bench: Bench) -> None:
    """What `train` saves is what is loaded: from its own folder, wherever that is moved, and without pickles."""
    saved, moved, emptied = (Path(tempfile.mkdtemp(dir=bench.scratch), "model") for _ in range(3))
    options = bench.train(saved)
    files = [path for path in saved.rglob("*") if path.is_file()]
    expect(options, "train returns no options, so what it learned cannot be loaded.")
    for path in files:
        expect(not _is_pickle(path), f"{path.name} is a pickle, which runs code when loaded. Use JSON or safetensors.")
    for key, value in options.items():
        expect(not (isinstance(value, str) and str(saved) in value), f'return "{key}" as a Path, so that it can move.')
        inside = not isinstance(value, Path) or (value.is_relative_to(saved) and value.exists())
        expect(inside, f'train returns {key} = "{value}", which it has not saved in job.folder.')

    before = _results(bench, options)
    if files:
        shutil.move(saved, moved)
    try:
        after = _results(bench, _moved(options, saved, moved))
    except NlgkitError as error:
        raise ContractError(f"the model does not load once its folder has moved: {error}") from error
    for first, second in zip(before, after, strict=True):
        expect_same(first, second, "the model gives another result once it has been moved and loaded again.")

    with contextlib.suppress(NlgkitError):
        if files and _results(bench, _moved(options, saved, emptied)) == before:
            raise ContractError("the results are the same when the saved files are gone, so they are not loaded.")


def training_seed(bench: Bench) -> None:
    """Training twice with one seed gives the same results."""
    again = bench.train(Path(tempfile.mkdtemp(dir=bench.scratch), "model"))
    for first, second in zip(_results(bench, bench.model), _results(bench, again), strict=True):
        expect_same(first, second, "two models trained with one seed differ. Seed all chance with self.seed.")


def _results(bench: Bench, options: Mapping[str, Any]) -> list[Any]:
    component, results = bench.build(options), []
    for table in bench.scene.corpus(_TABLES):
        with contextlib.suppress(InputError):
            if bench.entry.kind == "domain":
                results.append(domain_contracts.behaviour(bench, component, table))
            else:
                results.append(stage_contracts.run(bench, component, stage_contracts.given(bench, table)))
    if not results:
        raise InputError("every input was refused.")
    return results


def _moved(options: Mapping[str, Any], old: Path, new: Path) -> dict[str, Any]:
    return {key: new / value.relative_to(old) if isinstance(value, Path) else value for key, value in options.items()}


def _is_pickle(path: Path) -> bool:
    """Judged by its opcodes, which are listed and never run. torch.save puts its pickle in a zip file."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return any(name.endswith(".pkl") for name in archive.namelist())
    try:
        return next(iter(list(pickletools.genops(path.read_bytes()))))[0].name == "PROTO"
    except Exception:
        return False
