"""A plan in the making: what has been said, and how each record stands to the message in hand."""

from collections.abc import Sequence
from typing import Self, TypeAlias

import numpy as np

from nlgkit import ENTITY, Domain, Example, Message, Plan, Record, Sentence, Table
from nlgkit.neural.records import Array, Grid

LAST_NAMED, NAMED, TEAM_MATE, STRANGER, NAMELESS = RELATIONS = range(5)
"""How a row stands to the entities that the message has named. A nameless row, like a date's, is always at hand."""
CODES = 3 * len(RELATIONS)
Shape: TypeAlias = tuple[str, ...]
"""A message without its entities and values: the relation and the type of each record."""


class Progress:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.rows = grid, np.array(grid.rows)
        self.positions = grid.positions
        self.is_name = np.array(grid.kinds) == ENTITY
        self.is_group = np.array([record.entity == record.group for record in grid.records])
        groups = {record.group: number for number, record in enumerate(grid.records, 1) if record.group is not None}
        self._groups = np.zeros(len(grid.roles), int)
        self._groups[self.rows] = [groups.get(record.group or "", 0) for record in grid.records]
        self._nameless = grid.nameless
        self.stated = np.zeros(len(self.rows), bool)
        """The figures that have been used, and the names in the message in hand."""
        self.told = np.zeros(len(grid.roles), int)
        self.message: list[int] = []
        self.shape: Shape = ()

    @classmethod
    def of(cls, table: Table, domain: Domain) -> Self:
        return cls(Grid.of(whole_plan(table), domain))

    def relations(self) -> Array:
        """(rows,)"""
        named = [self.rows[position] for position in self.message if self.is_name[position]]
        relations = np.where(self._nameless, NAMELESS, STRANGER)
        if named:
            relations[(self._groups == self._groups[named[-1]]) & (self._groups > 0) & ~self._nameless] = TEAM_MATE
            relations[named], relations[named[-1]] = NAMED, LAST_NAMED
        return relations

    def codes(self) -> Array:
        """(rows,): the relation, and whether none, a little or much has been said of the row."""
        codes: Array = self.relations() * 3 + (self.told > 0) + (self.told > 2)
        return codes

    def possible(self) -> Array:
        """(records,): a name that the message lacks, or a fresh figure of an entity that it has."""
        at_hand = np.isin(self.relations(), (LAST_NAMED, NAMED, NAMELESS))
        mask: Array = ~self.stated & (self.is_name | at_hand[self.rows])
        return mask

    def add(self, position: int) -> None:
        self.shape += (step_of(self.grid.records[position].type, self.relations()[self.rows[position]]),)
        self.message.append(position)
        self.stated[position] = True
        self.told[self.rows[position]] += not self.is_name[position]

    def close(self) -> list[int]:
        message, self.message, self.shape = self.message, [], ()
        self.stated &= ~self.is_name
        return message

    def ordered(self, records: Sequence[Record]) -> list[int]:
        """A human sentence's records as a message: no repeat, and each entity named before its figures.

        It is empty if the sentence has no fresh figure of a named entity, and the table has any such.
        """
        message: list[int] = []
        for position in dict.fromkeys(self.positions[record] for record in records if record in self.positions):
            if not self.stated[position]:
                names = np.flatnonzero(self.is_name & (self.rows == self.rows[position]))[:1].tolist()
                message += [each for each in dict.fromkeys([*names, position]) if each not in message]
        figures = [position for position in message if not self.is_name[position]]
        named = any(not self._nameless[self.rows[position]] for position in figures)
        return message if named or (figures and self._nameless.all()) else []


def whole_plan(table: Table) -> Plan:
    return Plan.of(table, [Message("", table.records)])


def step_of(type: str, relation: int) -> str:
    return f"{relation} {type}"


def stated_by(sentence: Sentence) -> list[Record]:
    return [slot.record for slot in sentence.slots if slot.record]


def supported_sentences(examples: Sequence[Example]) -> list[tuple[Table, tuple[Sentence, ...]]]:
    """Where a domain supports no sentence at all, every one has to do."""
    found = [(each.plan.table, each.supported().template.sentences) for each in examples]
    return found if any(s for _, s in found) else [(each.plan.table, each.template.sentences) for each in examples]
