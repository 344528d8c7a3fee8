"""A game's table: its entities, its derived records, and the roles and traits that stand in for names."""

import datetime
from collections.abc import Iterable, Iterator, Sequence

import attrs

import nlgkit
from nlgkit import Record, Table
from nlgkit_basketball.lexicon import COLUMNS, SUFFIXES

GAME = "game"
"""The entity of facts about the game itself."""
PLAYER_NAME, TEAM_NAME, NICKNAME, CITY, SIDE = "PLAYER_NAME", "TEAM", "TEAM-NAME", "TEAM-CITY", "TEAM-SIDE"
DATE, WEEKDAY, POSITION = "DATE", "WEEKDAY", "START_POSITION"
NUMBER, DAY = "number", "day"
"""Kinds of slot, beside `nlgkit.ENTITY`."""

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DOUBLE_COLUMNS = ("PTS", "REB", "AST", "STL", "BLK")
_QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))
_MARGINS = (3, 7, 12, 19)


def figure(table: Table, entity: str, column: str, default: int = 0) -> int:
    record = table.get(entity, column)
    return default if record is None else int(record.value)


def text_of(table: Table, entity: str, column: str) -> str:
    record = table.get(entity, column)
    return "" if record is None else str(record.value)


def surname(name: str) -> str:
    """Everything after the first name, less "Jr." and the like. ROTOWIRE's own column has just the second word."""
    words = [word for word in name.replace(",", "").split() if word.lower().rstrip(".") not in SUFFIXES]
    return " ".join(words[1:] or words)


def prepare(table: Table, *, sort: bool) -> Table:
    """Add each team's name record and the weekday. If `sort`: the winner first, and its players by points."""
    if not (teams := [record.entity for record in table.of_type(NICKNAME)]):
        raise nlgkit.InputError(f"{table.id}: has no teams. The basketball domain takes games in ROTOWIRE's format.")
    if table.of_type(TEAM_NAME):
        return table
    rows = {entity: table.row(entity) for entity in table.entities}
    for team in teams:
        parts = tuple(record for record in rows[team] if record.type in (CITY, NICKNAME))
        rows[team] = (Record(team, TEAM_NAME, team, group=team, derived_from=parts), *rows[team])
    if date := table.get(GAME, DATE):
        weekday = _WEEKDAYS[datetime.date.fromisoformat(str(date.value)).weekday()]
        rows[GAME] += (Record(GAME, WEEKDAY, weekday, derived_from=(date,)),)

    order = list(rows)
    if sort:
        teams.sort(key=lambda team: -figure(table, team, "TEAM-PTS"))
        players = [entity for team in teams for entity in _by_points(table, team)]
        order = list(dict.fromkeys([*(entity for entity in rows if entity == GAME), *teams, *players, *rows]))
    return attrs.evolve(table, records=[record for entity in order for record in rows[entity]])


def _by_points(table: Table, team: str) -> list[str]:
    players = [entity for entity in table.entities if entity != team and table.row(entity)[0].group == team]
    return sorted(players, key=lambda player: [-figure(table, player, column, -1) for column in ("PTS", "MIN")])


def roles(table: Table) -> dict[str, tuple[str, ...]]:
    teams = [record.entity for record in table.of_type(TEAM_NAME)]
    scores = {team: figure(table, team, "TEAM-PTS") for team in teams}
    margin = max(scores.values()) - min(scores.values())
    game = [f"margin-{sum(margin > bound for bound in _MARGINS)}"]
    if 0 < sum(figure(table, teams[0], quarter) for quarter in _QUARTERS) < scores[teams[0]]:
        game.append("overtime")
    best = max((record.value for record in table.of_type("PTS")), default=0)

    found: dict[str, tuple[str, ...]] = dict.fromkeys(table.entities, (GAME, *game))
    for team in teams:
        result = "level" if margin == 0 else "won" if scores[team] == max(scores.values()) else "lost"
        shared = (text_of(table, team, SIDE), result)
        found[team] = ("team", *shared, *game)
        for player, own in _player_roles(table, team):
            top = ("top-scorer-of-game",) if figure(table, player, "PTS", -1) == best else ()
            found[player] = ("player", *shared, *own, *top)
    return found


def _player_roles(table: Table, team: str) -> Iterator[tuple[str, list[str]]]:
    points = {player: figure(table, player, "PTS", -1) for player in _by_points(table, team)}
    starters = {player: record.value for player in points if (record := table.get(player, POSITION))}
    bench = [scored for player, scored in points.items() if player not in starters]
    for rank, (player, scored) in enumerate(points.items(), 1):
        if scored < 0:
            yield player, ["absent"]
            continue
        doubles = sum(figure(table, player, column) >= 10 for column in _DOUBLE_COLUMNS)
        on_bench = bool(starters) and player not in starters
        facts = {
            f"rank-{min(rank, 10)}": True,
            "played": True,
            "starter": player in starters,
            f"position-{starters.get(player)}": player in starters,
            "bench": on_bench,
            "best-of-bench": on_bench and scored == max(bench),
            "top-scorer": scored == max(points.values()),
            "double-figures": scored >= 10,
            "double-double": doubles == 2,
            "triple-double": doubles > 2,
        }
        yield player, [role for role, holds in facts.items() if holds]


def traits(records: Sequence[Record], table: Table) -> list[tuple[str, ...]]:
    """What each figure counts, and how it stands against the others in its column."""
    columns: dict[str, list[int]] = {}
    team_highs: dict[tuple[str, str | None], int] = {}
    for record in _figures(table.records):
        value, key = int(record.value), (record.type, record.group)
        columns.setdefault(record.type, []).append(value)
        team_highs[key] = max(value, team_highs.get(key, 0))
    ranges = {column: (min(values), max(values)) for column, values in columns.items()}

    def standing(record: Record) -> tuple[str, ...]:
        low, high = ranges[record.type]
        if record.entity == record.group:
            return () if low == high else ("higher",) if record.value == high else ("lower",)
        if not record.value or record.value != team_highs[record.type, record.group]:
            return ()
        return ("team-high", "game-high") if record.value == high else ("team-high",)

    return [
        (*COLUMNS[record.type], *standing(record), "some" if record.value else "zero") if record.type in ranges else ()
        for record in records
    ]


def _figures(records: Iterable[Record]) -> Iterator[Record]:
    return (record for record in records if record.type in COLUMNS)
