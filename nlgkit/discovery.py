"""Finding plugins and their components. One that fails is reported and skipped."""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any, Self

import attrs
import pluggy

from nlgkit.component import Component
from nlgkit.domain import Domain
from nlgkit.errors import ConfigError, NlgkitError, PluginError, suggest, warn
from nlgkit.evaluation.metric import Metric
from nlgkit.hooks import Hooks
from nlgkit.stages import Filler, Planner, Reader, Realizer

KINDS: dict[str, type[Component]] = {base.kind: base for base in (Reader, Domain, Planner, Realizer, Filler, Metric)}


@attrs.frozen
class Entry:
    """A component class, the name that selects it, and the plugin that it came from."""

    name: str
    component: type[Component]
    plugin: str

    @property
    def kind(self) -> str:
        return self.component.kind

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.component.__doc__ or "").partition("\n")[0]


class Plugins:
    """A set of plugins. `problems` says, by plugin, what was skipped and why."""

    def __init__(self) -> None:
        self.problems: list[tuple[str, str]] = []
        self.registries: list[tuple[str, Path]] = []
        self._entries: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
        self._manager = pluggy.PluginManager("nlgkit")
        self._manager.add_hookspecs(Hooks)

    @classmethod
    def discover(cls) -> Self:
        """Load every installed plugin: those shipped with nlgkit first, so that they keep their names."""
        plugins = cls()
        points = metadata.entry_points(group="nlgkit")
        for point in sorted(points, key=lambda point: (not point.dist or point.dist.name != "nlgkit", point.name)):
            try:
                module = point.load()
            except (Exception, SystemExit) as error:
                plugins.report(point.name, f"failed to load: {type(error).__name__}: {error}")
            else:
                plugins.add(module, point.name)
        return plugins

    def add(self, plugin: object, name: str) -> None:
        """Add a module or object that implements hooks."""
        if self._manager.has_plugin(name) or self._manager.is_registered(plugin):
            self.report(name, "is installed twice; the second is skipped.")
            return
        try:
            self._manager.register(plugin, name)
            self._manager.check_pending()
            components = [(kind, cls) for kind in KINDS for cls in self._call(f"nlgkit_{kind}s", plugin)]
            registries = [(name, Path(path)) for path in self._call("nlgkit_pipelines", plugin)]
        except Exception as error:
            self._manager.unregister(plugin)
            self.report(name, f"failed to load: {type(error).__name__}: {error}")
            return
        self.registries += registries
        for kind, cls in components:
            self._add_component(kind, cls, name)

    def report(self, plugin: str, problem: str) -> None:
        self.problems.append((plugin, problem))
        warn(f'plugin "{plugin}" {problem}')

    def entries(self, kind: str | None = None) -> list[Entry]:
        """In the order in which the plugins offered them."""
        return [entry for each in ([kind] if kind else KINDS) for entry in self._entries[each].values()]

    def find(self, kind: str, name: str) -> Entry:
        if name not in self._entries[kind]:
            broken = "".join(f' Plugin "{plugin}" {problem}' for plugin, problem in self.problems)
            raise ConfigError(f'no {kind} is called "{name}". {suggest(name, self._entries[kind])}{broken}')
        return self._entries[kind][name]

    def named(self, name: str) -> list[Entry]:
        """The components of any kind with a name, or else all those of the plugin with that name."""
        entries = self.entries()
        if found := [e for e in entries if e.name == name] or [e for e in entries if e.plugin == name]:
            return found
        raise ConfigError(f'no component or plugin is called "{name}". {suggest(name, {e.name for e in entries})}')

    def observe(self, stage: str, results: Iterable[object]) -> None:
        """Show results to the observers. One that raises is reported and not called again."""
        for observer in self._manager.hook.nlgkit_observe.get_hookimpls():
            try:
                for result in results:
                    arguments = {"stage": stage, "result": result}
                    observer.function(*(arguments[name] for name in observer.argnames))
            except Exception as error:
                self._manager.unregister(observer.plugin)
                self.report(observer.plugin_name, f"failed in nlgkit_observe: {type(error).__name__}: {error}")

    @contextmanager
    def blaming(self, component: Component, subject: str) -> Iterator[None]:
        """Turn an exception in a component's own code into a message that names it, its plugin and its input."""
        try:
            yield
        except NlgkitError:
            raise
        except Exception as error:
            entries = [entry for entry in self.entries() if entry.component is type(component)]
            who = f'"{entries[0].name}" of plugin "{entries[0].plugin}"' if entries else type(component).__name__
            raise PluginError(
                f"the {component.kind} {who} failed on {subject}: {type(error).__name__}: {error}"
            ) from error

    def _call(self, hook: str, plugin: object) -> Iterator[Any]:
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            if implementation.plugin is plugin:
                yield from implementation.function() or ()

    def _add_component(self, kind: str, cls: Any, plugin: str) -> None:
        if not (isinstance(cls, type) and issubclass(cls, KINDS[kind])):
            self.report(plugin, f"offers {cls!r} as a {kind}, but it is not a subclass of nlgkit.{kind.title()}.")
        elif not isinstance(name := getattr(cls, "name", None), str):
            self.report(plugin, f'offers the {kind} {cls.__name__} without a name. Give it one: name = "..."')
        elif inspect.isabstract(cls):
            missing = ", ".join(sorted(getattr(cls, "__abstractmethods__", ())))
            self.report(plugin, f'offers the {kind} "{name}" without its method {missing}.')
        else:
            if holder := self._entries[kind].get(name):
                taken = f'offers a {kind} called "{name}", as plugin "{holder.plugin}" does.'
                name = f"{plugin}/{name}"
                self.report(plugin, f'{taken} Select the newcomer as "{name}".')
            self._entries[kind][name] = Entry(name, cls, plugin)
