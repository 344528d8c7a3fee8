"""A file of patterns."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import attrs

import nlgkit
from nlgkit import option
from nlgkit_patterns.syntax import Choice, parse

VERSION = 1


@attrs.frozen
class Selector:
    """Which of a plan's entities a name in the patterns stands for."""

    roles: tuple[str, ...] = option((), "Only entities with all of these roles in the domain.")
    message: str | None = option(None, "Only entities in messages of this kind.")
    by: str | None = option(None, "Only entities with a record of this type, highest first. Default: plan order.")
    count: int | None = option(None, "At most this many.", minimum=1)


@attrs.frozen
class _SentenceSettings:
    say: str | tuple[str, ...]
    each: str | None = None
    section: str = nlgkit.BODY


@attrs.frozen
class _Settings:
    version: int
    entities: Mapping[str, Selector]
    sentences: tuple[_SentenceSettings, ...]


@attrs.frozen
class Rule:
    """A sentence, said once, or once for `each` of a selector's entities."""

    pattern: Choice
    each: str | None
    section: str


@attrs.frozen
class PatternFile:
    path: Path
    entities: Mapping[str, Selector]
    rules: tuple[Rule, ...]

    @classmethod
    def read(cls, path: Path) -> Self:
        data = nlgkit.read_toml(path)
        nlgkit.check_version(data, VERSION, path)
        settings, rules = nlgkit.structure(data, _Settings, path), []
        for number, sentence in enumerate(settings.sentences, 1):
            place = f"{path}: sentences[{number}]"
            try:
                patterns = [parse(each) for each in ([sentence.say] if isinstance(sentence.say, str) else sentence.say)]
            except (ValueError, RecursionError) as error:
                raise nlgkit.ConfigError(f"{place}.say: {error}") from error
            pattern = Choice(tuple((each,) for each in patterns))
            for key, name in [("each", sentence.each), *(("say", field.entity) for field in pattern.fields())]:
                if name is not None and name not in settings.entities:
                    advice = nlgkit.suggest(name, settings.entities)
                    raise nlgkit.ConfigError(f'{place}.{key}: [entities] has no "{name}". {advice}')
            rules.append(Rule(pattern, sentence.each, sentence.section))
        return cls(path, settings.entities, tuple(rules))
