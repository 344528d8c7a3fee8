"""The basketball domain: a front over one module for each job."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import attrs

import nlgkit
from nlgkit import Record, Table
from nlgkit_basketball import alignment, cues, game, mentions, tokens, wording
from nlgkit_basketball.lexicon import COLUMNS

_SLOT_KINDS = {
    game.PLAYER_NAME: nlgkit.ENTITY,
    game.TEAM_NAME: nlgkit.ENTITY,
    game.WEEKDAY: game.DAY,
    **dict.fromkeys(COLUMNS, game.NUMBER),
}


@attrs.frozen
class Basketball(nlgkit.Domain):
    """Box scores and game recaps."""

    name = "basketball"
    names: Literal["natural", "uniform"] = nlgkit.option(
        "natural",
        "How training templates name an entity: as the writer did (full name, surname, city, nickname), or, as in "
        "the paper, relexicalised to one name.",
    )
    sort: bool = nlgkit.option(True, "Put the winner first, and each team's players in order of points.")

    def prepare(self, tables: Iterable[Table]) -> Iterator[Table]:
        return (game.prepare(table, sort=self.sort) for table in tables)

    def slot_kind(self, record: Record) -> str | None:
        return _SLOT_KINDS.get(record.type)

    def roles(self, table: Table) -> Mapping[str, Sequence[str]]:
        return game.roles(table)

    def traits(self, records: Sequence[Record], table: Table) -> Sequence[Sequence[str]]:
        return game.traits(records, table)

    def demands(self, sentence: nlgkit.Sentence) -> Sequence[frozenset[str]]:
        return cues.claims_of(sentence).demands

    def verifiable(self, sentence: nlgkit.Sentence) -> bool:
        return cues.verifiable(sentence)

    def tokenise(self, text: str) -> list[str]:
        return tokens.tokenise(text)

    def align(self, table: Table, reference: nlgkit.Reference) -> nlgkit.Example:
        return alignment.align(table, self.tokenise(reference.text), uniform_names=self.names == "uniform")

    def relexicalise(self, tokens: Sequence[str], table: Table) -> list[str]:
        return mentions.relexicalise(tokens, table)

    def words(self, template: nlgkit.Template) -> Mapping[str, Sequence[nlgkit.Word]]:
        return wording.words(template)

    def spell(self, slot: nlgkit.Slot, table: Table) -> str:
        return wording.spell(slot, table)

    def spacing(self, words: Sequence[str]) -> Sequence[str]:
        return tokens.spacing(words)
