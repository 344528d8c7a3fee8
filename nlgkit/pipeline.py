"""A pipeline: a domain and three stages, from inputs to texts."""

import itertools
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self, TypeVar, overload

import attrs

from nlgkit.component import Component, Context, Training
from nlgkit.discovery import Plugins
from nlgkit.domain import Domain
from nlgkit.loading import Loader
from nlgkit.recipe import STAGES, Overrides, Recipe
from nlgkit.registry import Registry
from nlgkit.revision import fill_checked
from nlgkit.stages import Filler, Planner, Reader, Realizer
from nlgkit.values import Example, Plan, Reference, Table, Template, Text

Item = TypeVar("Item", Table, Plan, Template)
Result = TypeVar("Result", Plan, Template, Text)
Stage = Literal["plan", "template", "text"]

BATCH_SIZE = 128


@attrs.frozen
class Pipeline:
    """Get one from `nlgkit.load`.

    An input is a path, a `Table`, or data in memory: a list of rows, a parsed JSON document, a DataFrame.
    """

    name: str
    domain: Domain
    planner: Planner
    realizer: Realizer
    filler: Filler
    reader: Reader | None = None
    """Without one, each input's format is recognised from its content."""
    check: bool = False
    """Replace each sentence that the domain's check finds fault with: by the next candidate, then by `fallback`."""
    fallback: Realizer | None = None
    plugins: Plugins = attrs.field(factory=Plugins.discover, repr=False, eq=False)

    @classmethod
    def build(cls, recipe: Recipe, plugins: Plugins, device: str = "auto", training: Collection[str] = ()) -> Self:
        """Build the components. Those named in `training` are about to be trained, so they need no model."""
        recipe.check_stages_fit(plugins)
        parts: dict[str, Any] = {}
        for part in (*STAGES, *(part for part in ("reader", "fallback") if part in recipe.parts)):
            context = Context(parts.get("domain"), recipe.get("seed", 0), device, part in training)
            parts[part] = recipe.build(part, plugins, context)
        return cls(recipe.name, check=recipe.get("check", False), plugins=plugins, **parts)

    def generate(self, *inputs: object, limit: int | None = None) -> list[Text]:
        """One text for each table in the inputs."""
        return list(self.stream(*inputs, limit=limit))

    @overload
    def stream(self, *inputs: object, limit: int | None = None, stage: Literal["text"] = "text") -> Iterator[Text]: ...
    @overload
    def stream(self, *inputs: object, limit: int | None = None, stage: Stage) -> Iterator[Plan | Template | Text]: ...
    def stream(
        self, *inputs: object, limit: int | None = None, stage: Stage = "text"
    ) -> Iterator[Plan | Template | Text]:
        """Like `generate`, but a batch at a time as the inputs are read; `stage` stops at the plan or the template."""
        return self.run(self.read(*inputs, limit=limit), stage)

    def run(self, tables: Iterable[Table], stage: Stage = "text") -> Iterator[Any]:
        """Like `stream`, for tables that `read` has prepared already."""
        remaining = iter(tables)
        while batch := list(itertools.islice(remaining, BATCH_SIZE)):
            plans = self.plan(batch)
            if stage == "plan":
                yield from plans
            else:
                templates = self.realize(plans)
                yield from templates if stage == "template" else self.fill(templates)

    def read(self, *inputs: object, limit: int | None = None, texts: object = None) -> Iterator[Table]:
        """The inputs' tables, prepared by the domain, with their own reference texts or those in the table `texts`."""
        return self.loader.read(*inputs, limit=limit, texts=texts)

    @property
    def loader(self) -> Loader:
        return Loader(self.domain, self.reader, self.plugins)

    def plan(self, tables: Sequence[Table]) -> list[Plan]:
        """Reference texts are taken away here, so that no stage can see one."""
        blind = [attrs.evolve(table, references=()) if table.references else table for table in tables]
        self.plugins.observe("table", blind)
        return self._stage(self.planner, self.planner.plan_batch, blind, Plan)

    def realize(self, plans: Sequence[Plan]) -> list[Template]:
        return self._stage(self.realizer, self.realizer.realize_batch, plans, Template)

    def fill(self, templates: Sequence[Template]) -> list[Text]:
        texts = fill_checked(self, templates) if self.check else self.fill_unchecked(templates)
        self.plugins.observe("text", texts)
        return texts

    def fill_unchecked(self, templates: Sequence[Template]) -> list[Text]:
        return self._stage(self.filler, self.filler.fill_batch, templates, Text)

    def align(self, table: Table, reference: Reference) -> Example:
        with self.plugins.blaming(self.domain, table.id):
            return attrs.evolve(self.domain.align(attrs.evolve(table, references=()), reference), reference=reference)

    def train_stage(self, stage: str, job: Training) -> Mapping[str, Any]:
        component = getattr(self, stage)
        with self.plugins.blaming(component, "the training data"):
            return dict(component.train(job))

    def _stage(
        self, stage: Component, method: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], makes: type
    ) -> list[Result]:
        ids = [(item if isinstance(item, Table) else item.table).id for item in items]
        with self.plugins.blaming(stage, " to ".join(dict.fromkeys(ids[:1] + ids[-1:]))):
            results = method(items)
            if len(results) != len(items) or not all(isinstance(result, makes) for result in results):
                raise TypeError(f"it must return one {makes.__name__} for each item")
        if makes is not Text:  # a text is observed once it is final
            self.plugins.observe(makes.__name__.lower(), results)
        return results


def load(
    pipeline: str | os.PathLike[str],
    *,
    registry: Registry | str | os.PathLike[str] | None = None,
    set: Overrides = (),
    device: str = "auto",
) -> Pipeline:
    """Load a pipeline by name, or from a folder that training wrote. `set` changes it: {"realizer.beam": 1}."""
    registry = registry if isinstance(registry, Registry) else Registry(registry)
    return Pipeline.build(registry.recipe(pipeline).with_overrides(set), registry.plugins, device)
