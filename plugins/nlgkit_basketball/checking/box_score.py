"""The questions that the checker asks of a game. The answers come from its cells, not from the generator's roles."""

from collections.abc import Sequence

from nlgkit import Record, Table
from nlgkit_basketball import game
from nlgkit_basketball.derived import with_derived
from nlgkit_basketball.lexicon import FIGURES, SINGULARS, TITLES


class BoxScore:
    def __init__(self, table: Table) -> None:
        self.table = table = with_derived(table)
        self.cells = {(record.entity, record.type): record for record in table.records}
        self.scores = sorted(table.of_type("TEAM-PTS"), key=lambda record: -int(record.value))
        self.teams = [record.entity for record in self.scores]
        """The winner first."""
        self.team_of = {r.entity: r.group or "" for r in (*table.of_type(game.PLAYER_NAME), *self.scores)}
        self.knows_starters = bool(table.of_type(game.POSITION))

    def figure(self, entity: str, column: str) -> int | None:
        record = self.cells.get((entity, column))
        return None if record is None else int(record.value)

    def opponent(self, entity: str) -> str:
        return self.teams[self.team_of[entity] == self.teams[0]]

    def won(self, entity: str) -> bool:
        return self.team_of[entity] == self.teams[0] and self.scores[0].value != self.scores[1].value

    def started(self, player: str) -> bool:
        return (player, game.POSITION) in self.cells

    def column(self, column: str, team: str | None = None, bench: bool | None = None) -> list[Record]:
        """The players' figures, highest first."""
        records = [
            record
            for record in self.table.of_type(column)
            if team in (None, record.group) and bench in (None, not self.started(record.entity))
        ]
        return sorted(records, key=lambda record: -int(record.value))

    def columns_with(self, terms: frozenset[str], entity: str) -> Sequence[str]:
        """The columns that the words could mean for a player or a team. A team has its players' totals too."""
        own = [c for c, has in FIGURES.items() if terms <= {*has} and c.startswith("TEAM-") == (entity in self.teams)]
        if own or entity not in self.teams:
            return own
        return [c for c, has in FIGURES.items() if terms <= {*has} and not {"percent", "margin", "minutes"} & {*has}]

    def cell(self, entity: str, column: str) -> Record | None:
        """For a team, a player's column is summed; a percentage that the table lacks is worked out."""
        if record := self.cells.get((entity, column)):
            return record
        if column.endswith("_PCT"):
            made, tried = (self.cell(entity, column.removeprefix("TEAM-")[:-4] + letter) for letter in "MA")
            if made is None or tried is None or not tried.value:
                return None
            return Record(entity, column, round(100 * int(made.value) / int(tried.value)), derived_from=(made, tried))
        if (parts := self.column(column, entity)) and not game.points_unaccounted(self.table, entity):
            return Record(entity, column, sum(int(part.value) for part in parts), derived_from=tuple(parts))
        return None


def describe(record: Record) -> str:
    if record.type == game.MARGIN:
        return f"the margin was {record.value}"
    words = [SINGULARS.get(word, word) if record.value == 1 else word for word in title(record.type).split()]
    return f"{record.entity} had {record.value} {' '.join(words)}"


def title(column: str) -> str:
    return TITLES.get(column.removeprefix("TEAM-"), column)
