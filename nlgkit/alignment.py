"""The default alignment: a table's values, found word for word in a text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from nlgkit.values import ENTITY, Example, Message, Plan, Record, Reference, Sentence, Slot, Table, Template

if TYPE_CHECKING:
    from nlgkit.domain import Domain

Token = TypeVar("Token")


def split_sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Cut after each full stop, question mark and exclamation mark."""
    start = 0
    for end, token in enumerate(tokens, 1):
        if token in (".", "!", "?") or end == len(tokens):
            yield tokens[start:end]
            start = end


def example_of(
    table: Table,
    sections: dict[str, list[Sentence]],
    valid: Sequence[tuple[Record, ...]],
    unsupported: frozenset[int] = frozenset(),
) -> Example:
    """An example from bound sentences. Its plan has one message a sentence: the records that the sentence states."""

    def with_message(sentence: Sentence) -> Sentence:
        records = dict.fromkeys(slot.record for slot in sentence.slots if slot.record)
        return Sentence(sentence.tokens, Message("sentence", records))

    sentences = {name: tuple(map(with_message, section)) for name, section in sections.items()}
    messages = {name: tuple(s.message for s in section if s.message) for name, section in sentences.items()}
    return Example(Template(Plan(table, messages), sentences), tuple(valid), unsupported)


def align_values(domain: "Domain", table: Table, reference: Reference) -> Example:
    """Turn the longest matches of values into slots, preferring records of the entities that the sentence names."""
    spellings: dict[tuple[str, ...], list[Record]] = {}
    for record in table.records:
        if kind := domain.slot_kind(record):
            written = domain.spell(Slot(kind, record=record), table)
            spellings.setdefault(tuple(domain.tokenise(written.lower())), []).append(record)

    sections: dict[str, list[Sentence]] = {}
    valid: list[tuple[Record, ...]] = []
    for name, text in reference.sections.items():
        sections[name] = []
        for words in split_sentences(domain.tokenise(text)):
            parts = list(_matches(words, spellings))
            found = [record for part in parts if isinstance(part, list) for record in part]
            named = {record.entity for record in found if domain.slot_kind(record) == ENTITY}
            tokens: list[str | Slot] = []
            for part in parts:
                if isinstance(part, str):
                    tokens.append(part)
                    continue
                records = [record for record in part if record.entity in named] or part
                kind = domain.slot_kind(records[0]) or ""
                valid.append(tuple(record for record in records if domain.slot_kind(record) == kind))
                tokens.append(Slot(kind, record=records[0]))
            sections[name].append(Sentence(tokens))
    return example_of(table, sections, valid)


def _matches(words: Sequence[str], spellings: dict[tuple[str, ...], list[Record]]) -> Iterator[str | list[Record]]:
    lowered = tuple(word.lower() for word in words)
    longest, start = max(map(len, spellings), default=0), 0
    while start < len(words):
        ends = range(min(len(words), start + longest), start, -1)
        end = next((end for end in ends if lowered[start:end] in spellings), None)
        yield words[start] if end is None else spellings[lowered[start:end]]
        start = end or start + 1
