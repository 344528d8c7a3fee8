"""From data files and reference texts to training examples."""

import hashlib
import random
from collections.abc import Iterable, Sequence

import attrs

from nlgkit.errors import InputError, note, warn
from nlgkit.pipeline import Pipeline
from nlgkit.values import Example, Sentence, Table, Template

_HELD_OUT = 0.1


def hold_out(tables: Sequence[Table], seed: int) -> tuple[list[Table], list[Table]]:
    """Split off a tenth of the tables for validation."""
    if len(tables) < 2:
        raise InputError("training needs at least two tables with texts, or a separate file for --valid.")
    held = set(random.Random(seed).sample(range(len(tables)), max(1, round(_HELD_OUT * len(tables)))))
    note(f"no validation data was given, so {len(held)} of the {len(tables)} tables are held out")
    return [table for n, table in enumerate(tables) if n not in held], [tables[n] for n in sorted(held)]


def fingerprint(tables: Iterable[Table]) -> str:
    """A digest of the tables' texts and cells, whatever their order within a table."""
    digest = hashlib.sha256()
    for table in tables:
        cells = sorted(f"{r.entity} {r.type} {r.value}" for r in table.records if not r.derived_from)
        digest.update("\n".join([*(reference.text for reference in table.references), *cells]).encode(errors="replace"))
    return digest.hexdigest()[:16]


def with_texts(tables: Iterable[Table], name: str) -> list[Table]:
    """The tables that have a reference text."""
    everything = list(tables)
    kept = [table for table in everything if table.references]
    if not kept:
        raise InputError(f"{name}: has no reference texts to learn from. Give them with --texts.")
    if len(kept) < len(everything):
        warn(f"{name}: {len(everything) - len(kept)} of {len(everything)} tables have no text, and are left out.")
    return kept


def examples_of(pipeline: Pipeline, tables: Sequence[Table], aligned_plans: bool) -> list[Example]:
    """An example for each reference text, with the plan that the alignment found, or else the planner's."""
    plans = [None] * len(tables) if aligned_plans else pipeline.plan(tables)
    examples = []
    for table, plan in zip(tables, plans, strict=True):
        for reference in table.references:
            example = pipeline.align(table, reference)
            if plan is not None:
                sections = example.template.sections.items()
                unplanned = {name: tuple(Sentence(each.tokens) for each in section) for name, section in sections}
                example = attrs.evolve(example, template=Template(plan, unplanned))
            examples.append(example)
    return examples
