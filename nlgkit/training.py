"""Training a pipeline into a folder that is itself a complete pipeline."""

import functools
import json
import os
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from nlgkit import registry as registries
from nlgkit.component import Trainable, Training
from nlgkit.coverage import report_coverage
from nlgkit.domain import Domain
from nlgkit.errors import ConfigError, NlgkitError, note, suggest
from nlgkit.examples import examples_of, fingerprint, hold_out, with_texts
from nlgkit.files import write_file
from nlgkit.loading import without_cycle_collection
from nlgkit.pipeline import Pipeline
from nlgkit.recipe import PARTS, STAGES, Overrides, Recipe
from nlgkit.registry import Registry
from nlgkit.values import Table, Text

_UNFINISHED = "unfinished.json"
"""While training runs: the stages that have begun, with their new options once they are done."""


def train(
    pipeline: str | os.PathLike[str],
    data: object,
    output: str | os.PathLike[str],
    *,
    valid: object = None,
    texts: object = None,
    editor: str | None = None,
    stages: Collection[str] = (),
    minutes: float | None = None,
    resume: bool = False,
    overwrite: bool = False,
    limit: int | None = None,
    registry: Registry | str | os.PathLike[str] | None = None,
    set: Overrides = (),
    device: str = "auto",
    report: Callable[[str], None] = note,
) -> Path:
    """Train every stage that learns, or only `stages`, and return the folder, which `load` takes.

    `data` and `valid` are inputs as for `Pipeline.generate`, or review stores. With `editor`, only that person's texts
    are learned from. `minutes` is shared equally among the stages. `report` is given any results to be read.
    """
    registry = registry if isinstance(registry, Registry) else Registry(registry)
    recipe, folder = registry.recipe(pipeline).with_overrides(set), Path(output)
    learners = _learners(recipe, registry, [stages] if isinstance(stages, str) else stages)
    if minutes is not None and not minutes > 0:
        raise ConfigError(f"minutes: must be more than 0, not {minutes}.")
    _check_folder(folder, resume, overwrite)
    built = Pipeline.build(recipe, registry.plugins, device, training=learners)
    given = {part: recipe.options(part, registry.plugins) for part in PARTS if part in recipe.parts}

    with without_cycle_collection():
        tables = with_texts(built, data, texts, editor, limit)
        if valid is None:
            tables, held_out = hold_out(tables, recipe.get("seed", 0))
        else:
            held_out = with_texts(built, valid, texts, editor, limit)
        aligned_plans = recipe.get("train_on", "planner") == "alignment"
        examples, valid_examples = (examples_of(built, each, aligned_plans) for each in (tables, held_out))
        report_coverage(examples, valid_examples)

        begun = _begun_stages(folder, learners) if resume else {}
        share, digest = minutes and minutes / len(learners), fingerprint(tables)
        write = functools.partial(_texts_with, built)
        for stage in learners:
            if begun.get(stage) is None:
                job = Training(examples, valid_examples, folder / stage, share, stage in begun, digest, write, report)
                write_file(folder / _UNFINISHED, json.dumps(begun | {stage: None}))
                try:
                    learned = built.train_stage(stage, job)
                except NlgkitError:
                    if [each.name for each in folder.iterdir()] == [_UNFINISHED]:  # there is nothing to resume
                        (folder / _UNFINISHED).unlink()
                    raise
                begun[stage] = {key: _stored(value, folder, stage, key) for key, value in learned.items()}

    _write_pipeline(recipe, given, begun, folder)
    (folder / _UNFINISHED).unlink(missing_ok=True)
    return folder


def _texts_with(pipeline: Pipeline, domain: Domain, tables: Sequence[Table]) -> list[Text]:
    parts = {part: each for part in (*STAGES[1:], "fallback") if (each := getattr(pipeline, part))}
    moved = {
        part: attrs.evolve(each, context=attrs.evolve(each.context, domain=domain)) for part, each in parts.items()
    }
    return list(attrs.evolve(pipeline, domain=domain, **moved).run(tables))


def _learners(recipe: Recipe, registry: Registry, wanted: Collection[str]) -> list[str]:
    classes = {stage: recipe.entry(stage, registry.plugins).component for stage in STAGES}
    able = {stage: cls for stage, cls in classes.items() if issubclass(cls, Trainable)}
    for stage in wanted:
        if stage not in able:
            raise ConfigError(f'"{stage}" is not a stage of "{recipe.name}" that learns. {suggest(stage, able)}')
    learners = [stage for stage, cls in able.items() if (stage in wanted if wanted else cls.trained_by_default)]
    if not wanted and learners[1:] and learners[0] == "domain":  # the others' examples come from it as it is now
        del learners[0]
    if not learners:
        asked = f" unless it is asked for, with --stage {' or '.join(able)}" if able else ""
        raise ConfigError(f'the pipeline "{recipe.name}" has no stage that learns{asked}.')
    return learners


def _check_folder(folder: Path, resume: bool, overwrite: bool) -> None:
    ours = (folder / _UNFINISHED).is_file() or _was_trained(folder)
    if resume and overwrite:
        raise ConfigError("choose --resume or --overwrite, not both.")
    if resume and not ours:
        raise ConfigError(f"{folder}: holds no training to resume. Leave out --resume.")
    if ours and not (resume or overwrite):
        raise ConfigError(f"{folder}: holds a model already. Go on with --resume, or replace it with --overwrite.")
    if not ours and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ConfigError(f"{folder}: exists, and was not written by training. Choose a new or empty folder.")


_HEADER = "# Written by nlgkit train. Paths are relative to this file, so the folder can be moved.\n"


def _was_trained(folder: Path) -> bool:
    path = folder / registries.FILE_NAME
    return path.is_file() and _HEADER.encode().strip() in path.read_bytes()


def _begun_stages(folder: Path, learners: Collection[str]) -> dict[str, Any]:
    """After a run that finished, every stage goes on from where it stopped."""
    path = folder / _UNFINISHED
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else dict.fromkeys(learners)
    except (OSError, ValueError, TypeError) as error:
        raise ConfigError(f"{path}: damaged: {error}. Start again with --overwrite.") from error


def _write_pipeline(
    recipe: Recipe, given: Mapping[str, Mapping[str, Any]], learned: Mapping[str, Mapping[str, Any]], folder: Path
) -> None:
    import tomlkit

    pipeline: dict[str, Any] = {"description": f"{recipe.name}, trained"}
    pipeline |= {key: recipe.get(key, None) for key in ("seed", "train_on", "check") if key in recipe.scalars}
    for part, options in given.items():
        own = learned.get(part) or {}
        written = {key: setting.value for key, setting in recipe.parts[part].items()}
        kept = {
            key: _stored(value, folder, part, key) if isinstance(value, Path | str) else written[key]
            for key, value in options.items()
            if key not in own and value is not None
        }
        pipeline[part] = {"use": recipe.uses(part), **kept, **own}
    document = {"version": registries.VERSION, "pipelines": {recipe.name: pipeline}}
    write_file(folder / registries.FILE_NAME, _HEADER + tomlkit.dumps(document))


def _stored(value: Any, folder: Path, part: str, key: str) -> Any:
    """An option as the folder's registry holds it. A file or model that lies elsewhere is copied in."""
    if not isinstance(value, Path):
        return value
    source, root = value.resolve(), folder.resolve()
    if source.is_relative_to(root):
        return source.relative_to(root).as_posix()
    target = Path(part if key == "model" else f"{part}-{key}{source.suffix}")
    try:
        if source.is_dir():
            shutil.copytree(source, root / target, dirs_exist_ok=True, copy_function=shutil.copyfile)
        else:
            write_file(root / target, source.read_bytes())
    except OSError as error:
        raise NlgkitError(f"{source}: cannot be copied into {folder}: {error}.") from error
    return target.as_posix()
