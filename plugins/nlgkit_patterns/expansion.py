"""From patterns and a plan to sentences with bound slots."""

import itertools
import random
from collections.abc import Mapping, Sequence

import attrs

import nlgkit
from nlgkit import ENTITY, Plan, Record, Sentence, Slot, english
from nlgkit_patterns.file import PatternFile, Selector
from nlgkit_patterns.syntax import Choice, Field, Part

Pieces = list[str | Slot]


def realize(patterns: PatternFile, plan: Plan, domain: nlgkit.Domain, seed: int) -> nlgkit.Template:
    records: dict[tuple[str, str | None], Record] = {}
    for record in plan.records:
        records.setdefault((record.entity, record.type), record)
        if domain.slot_kind(record) == ENTITY:
            records.setdefault((record.entity, None), record)
    _warn_of_unknown_types(patterns, plan, domain)
    roles = domain.roles(plan.table)
    selected = {name: _select(selector, plan, roles, records) for name, selector in patterns.entities.items()}
    firsts = {name: entities[0] for name, entities in selected.items() if entities}
    chance = random.Random(" ".join([str(seed), *(str(record.value) for record in records.values())]))

    sections: dict[str, list[Sentence]] = {}
    for rule in patterns.rules:
        for names in [{**firsts, rule.each: entity} for entity in selected[rule.each]] if rule.each else [firsts]:
            expansion = _Expansion(domain, plan.table, records, names, chance)
            if tokens := expansion.tokens(expansion.expand(rule.pattern) or []):
                sections.setdefault(rule.section, []).append(Sentence(tokens))
    return nlgkit.Template(plan, {name: tuple(sentences) for name, sentences in sections.items()})


def _select(
    selector: Selector,
    plan: Plan,
    roles: Mapping[str, Sequence[str]],
    records: Mapping[tuple[str, str | None], Record],
) -> list[str]:
    messages = [message for message in plan.messages if selector.message in (None, message.kind)]
    entities = list(dict.fromkeys(record.entity for message in messages for record in message.records))
    entities = [entity for entity in entities if set(selector.roles) <= set(roles.get(entity, ()))]
    if selector.by:
        values = {entity: records[entity, selector.by].value for entity in entities if (entity, selector.by) in records}
        entities = sorted(
            values, key=lambda entity: (not isinstance(values[entity], str), values[entity]), reverse=True
        )
    return entities[: selector.count]


def _warn_of_unknown_types(patterns: PatternFile, plan: Plan, domain: nlgkit.Domain) -> None:
    """A misspelt type would otherwise leave a sentence out without a word."""
    known = {record.type for record in plan.table.records}
    used = [field.type for rule in patterns.rules for field in rule.pattern.fields()]
    # A domain that has a kind of slot for some types only knows which ones exist.
    knows_types = domain.slot_kind(Record("", "", 0)) is None
    for type in {*used, *(selector.by for selector in patterns.entities.values())} - known:
        if type is not None and not (knows_types and domain.slot_kind(Record("", type, 0))):
            nlgkit.warn(f'{patterns.path}: a table has no record of the type "{type}". {nlgkit.suggest(type, known)}')


@attrs.frozen
class _Expansion:
    domain: nlgkit.Domain
    table: nlgkit.Table
    records: Mapping[tuple[str, str | None], Record]
    names: Mapping[str, str]
    chance: random.Random

    def expand(self, part: Part) -> Pieces | None:
        """None if the data cannot fill it."""
        if isinstance(part, str):
            return [part]
        return self._field(part) if isinstance(part, Field) else self._choice(part)

    def tokens(self, pieces: Pieces) -> Pieces:
        tokens: Pieces = []
        for is_text, run in itertools.groupby(pieces, lambda piece: isinstance(piece, str)):
            alike = list(run)
            tokens += self.domain.tokenise("".join(map(str, alike))) if is_text else alike
        for place, (token, following) in enumerate(itertools.pairwise(tokens)):
            if isinstance(token, str) and token.lower() in ("a", "an") and isinstance(following, Slot):
                tokens[place] = token[0] + english.article(self.domain.spell(following, self.table))[1:]
        return tokens

    def _choice(self, choice: Choice) -> Pieces | None:
        expanded = [[self.expand(part) for part in alternative] for alternative in choice.alternatives]
        fillable = [parts for parts in expanded if None not in parts]
        if not fillable:
            return [] if choice.optional else None
        return [piece for pieces in self.chance.choice(fillable) for piece in pieces or ()]

    def _field(self, field: Field) -> Pieces | None:
        record = self.records.get((self.names.get(field.entity, ""), field.type))
        if record is None or (
            field.least is not None and (isinstance(record.value, str) or record.value < field.least)
        ):
            return None
        kind = self.domain.slot_kind(record) or "text"
        if field.nouns is None:
            return [Slot(kind, field.form, record)]
        noun = field.nouns[record.value != 1]
        return [Slot(kind, english.article(noun) if field.form == "a" else field.form, record), f" {noun}"]
