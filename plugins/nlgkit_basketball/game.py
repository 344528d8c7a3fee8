"""A game's table: its entities, its derived records, and the roles and traits that stand in for names."""

import datetime
from collections.abc import Iterable, Iterator, Sequence

import attrs

import nlgkit
from nlgkit import Record, Table
from nlgkit_basketball.lexicon import FIGURES, SUFFIXES

GAME = "game"
"""The entity of facts about the game itself."""
PLAYER_NAME, TEAM_NAME, NICKNAME, CITY, SIDE = "PLAYER_NAME", "TEAM", "TEAM-NAME", "TEAM-CITY", "TEAM-SIDE"
DATE, WEEKDAY, POSITION = "DATE", "WEEKDAY", "START_POSITION"
QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))
HALVES = ("TEAM-PTS_HALF1", "TEAM-PTS_HALF2")
MARGIN, OVERTIME, LEADER, DOUBLE = "MARGIN", "OVERTIME", "LEADER", "DOUBLE"
NUMBER, DAY, FEAT, EXTRA_TIME = "number", "day", "feat", "overtime"
"""Kinds of slot, beside `nlgkit.ENTITY`."""

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DOUBLE_COLUMNS = ("PTS", "REB", "AST", "STL", "BLK")
_MARGINS = (3, 7, 12, 19)
_NOTABLE = {"PTS": 4, "REB": 8, "AST": 6, "STL": 4, "BLK": 4}
_NOTABLE_SHARE = 0.05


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


def went_to_overtime(table: Table) -> bool | None:
    """None if the table lacks a quarter."""
    total = table.of_type("TEAM-PTS")[0]
    quarters = [int(record.value) for record in table.row(total.entity) if record.type in QUARTERS]
    return 0 < sum(quarters) < int(total.value) if len(quarters) == len(QUARTERS) else None


def points_unaccounted(table: Table, team: str) -> int:
    """More than none where a sheet lists only some of the players."""
    scored = sum(int(record.value) for record in table.of_type("PTS") if record.group == team)
    return max(0, figure(table, team, "TEAM-PTS") - scored)


def doubles(table: Table, player: str) -> tuple[Record, ...]:
    return tuple(record for record in table.row(player) if record.type in _DOUBLE_COLUMNS and int(record.value) >= 10)


def prepare(table: Table, *, sort: bool) -> Table:
    """Add each team's name record and the weekday. If `sort`: the winner first, and its players by points."""
    if len(teams := [record.entity for record in table.of_type("TEAM-PTS")]) != 2:
        advice = "The basketball domain takes ROTOWIRE's format, or a box score with a row for each player."
        raise nlgkit.InputError(f"{table.id}: has no final score for two teams. {advice}")
    if table.of_type(TEAM_NAME):
        return table
    rows = {entity: table.row(entity) for entity in table.entities}
    for team in teams:
        parts = tuple(record for record in rows[team] if record.type in (CITY, NICKNAME))
        rows[team] = (Record(team, TEAM_NAME, team, group=team, derived_from=parts), *rows[team])
    if date := table.get(GAME, DATE):
        weekday = WEEKDAYS[datetime.date.fromisoformat(str(date.value)).weekday()]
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
    if went_to_overtime(table):
        game.append("overtime")
    derived = table.get(GAME, MARGIN) is not None
    points = [int(record.value) for record in table.of_type("PTS")]
    best = max([*points, *(points_unaccounted(table, team) for team in teams)])
    alone = not derived or points.count(best) == 1

    found: dict[str, tuple[str, ...]] = dict.fromkeys(table.entities, (GAME, *game))
    for team in teams:
        result = "level" if margin == 0 else "won" if scores[team] == max(scores.values()) else "lost"
        shared = (text_of(table, team, SIDE), result)
        found[team] = ("team", *shared, *game)
        for player, own in _player_roles(table, team, derived):
            top = ("top-scorer-of-game",) if alone and figure(table, player, "PTS", -1) == best else ()
            found[player] = ("player", *shared, *own, *top)
    return found


def _player_roles(table: Table, team: str, derived: bool) -> Iterator[tuple[str, list[str]]]:
    """With `derived` records, a tie for the lead is told from a lead, and a player who did little is "minor"."""
    points = {player: figure(table, player, "PTS", -1) for player in _by_points(table, team)}
    starters = {player: record.value for player in points if (record := table.get(player, POSITION))}
    bench = [scored for player, scored in points.items() if player not in starters]
    for rank, (player, scored) in enumerate(points.items(), 1):
        if scored < 0:
            yield player, ["absent"]
            continue
        feats, lead = len(doubles(table, player)), text_of(table, player, LEADER)
        notable = [column for column, least in _NOTABLE.items() if figure(table, player, column) >= least]
        slight = notable == ["PTS"] and scored < _NOTABLE_SHARE * figure(table, team, "TEAM-PTS")
        on_bench = bool(starters) and player not in starters
        facts = {
            f"rank-{min(rank, 10)}": True,
            "played": True,
            "starter": player in starters,
            f"position-{starters.get(player)}": player in starters,
            "bench": on_bench,
            "best-of-bench": on_bench and scored == max(bench) and not (derived and bench.count(scored) > 1),
            "top-scorer": lead == "outright" if derived else scored == max(points.values()),
            "shared-lead": lead == "shared",
            "minor": derived and not lead and (slight or not notable),
            "double-figures": scored >= 10,
            "double-double": feats == 2,
            "triple-double": feats > 2,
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
    complete = not any(points_unaccounted(table, team.entity) for team in table.of_type(TEAM_NAME))

    def standing(record: Record) -> tuple[str, ...]:
        low, high = ranges[record.type]
        if record.entity == GAME:
            return ()
        if record.entity == record.group:
            return () if low == high else ("higher",) if record.value == high else ("lower",)
        if not record.value or not complete or record.value != team_highs[record.type, record.group]:
            return ()
        return ("team-high", "game-high") if record.value == high else ("team-high",)

    return [
        (*FIGURES[record.type], *standing(record), "some" if record.value else "zero") if record.type in ranges else ()
        for record in records
    ]


def _figures(records: Iterable[Record]) -> Iterator[Record]:
    return (record for record in records if record.type in FIGURES)
