"""The domain of any table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

import attrs

import nlgkit
from nlgkit import ENTITY, Word, english


@attrs.frozen
class Generic(nlgkit.Domain):
    """Any table: values are written as they stand, and found in texts word for word."""

    name = "generic"

    slots: Literal["column", "kind"] = nlgkit.option(
        "column",
        "What a slot tells the filler. column: its column, so the filler chooses only the row. kind: as in Li and "
        "Wan's paper, only that it holds a name, a number or text.",
    )
    constants: list[str] = nlgkit.option(
        [],
        'Names and figures that a text may use although no cell holds them, such as "Celsius" or the "5" of '
        '"out of 5". A sentence with any other is learned from, but never written.',
    )

    def slot_kind(self, record: nlgkit.Record) -> str | None:
        kind = super().slot_kind(record)
        if kind == ENTITY or self.slots == "kind":
            return kind
        return f"{record.type} column" if record.type == ENTITY else record.type

    def verifiable(self, sentence: nlgkit.Sentence) -> bool:
        return self._constants.issuperset(english.names_and_figures(sentence.tokens))

    @cached_property
    def _constants(self) -> frozenset[str]:
        return frozenset(word for constant in self.constants for word in self.tokenise(constant))

    def words(self, template: nlgkit.Template) -> Mapping[str, Sequence[Word]]:
        written = super().words(template)
        return {name: list(_agreeing(words)) for name, words in written.items()}


def _agreeing(words: Sequence[Word]) -> Iterator[Word]:
    """A template's articles were written before its values were known."""
    for before, word, after in zip([Word("."), *words], words, [*words[1:], Word("")], strict=False):
        text = word.text
        if word.record is not None and before.record is None and before.text in (".", "!", "?"):
            text = text[:1].upper() + text[1:] if text.islower() and word.record.value != word.record.entity else text
        elif word.record is None and after.record is not None and text.lower() in ("a", "an", "the"):
            if re.match("(?:The|An?) ", after.text):
                text = ""
            elif text.lower() != "the":
                text = text[0] + english.article(after.text)[1:]
        yield Word(text, word.record)
