"""Figures: which cell each number of a sentence speaks of, and whether the cell agrees."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from nlgkit import Fact, Finding, Record
from nlgkit_basketball import game
from nlgkit_basketball.checking.box_score import BoxScore, describe, title
from nlgkit_basketball.checking.rules import RULES, marked
from nlgkit_basketball.checking.statements import Statement
from nlgkit_basketball.cues import claims_of

Claims = Mapping[int, Sequence[tuple[str, str]]]
"""For the number at each place, the entities and columns that it may be about, the likeliest first."""

_LINE = 3
"""This many figures are enough to tell whose they are."""
_OF_TEAMS = frozenset(["team", "first", "second", "third", "fourth", "first-half", "second-half"])
_TOPICS = {
    "about_first_half": "TEAM-PTS_HALF1",
    "about_second_half": "TEAM-PTS_HALF2",
    "about_first": "TEAM-PTS_QTR1",
    "about_second": "TEAM-PTS_QTR2",
    "about_third": "TEAM-PTS_QTR3",
    "about_fourth": "TEAM-PTS_QTR4",
    "about_rebounds": "TEAM-REB",
    "about_assists": "TEAM-AST",
    "about_shooting": "TEAM-FG_PCT",
    "about_other": "",
}


def topic(statement: Statement, place: int) -> str | None:
    """The team column that the words nearest a place are about; "" if it is none of the table's; None if unsaid."""
    found = [
        (statement.places(match)[0], column)
        for rule, column in _TOPICS.items()
        for match in getattr(RULES, rule).finditer(statement.line)
    ]
    clause = statement.clause(place)
    if any(column == "" and at in clause for at, column in found):
        return ""
    near = [(abs(at - place - 3), column) for at, column in found if at in clause]
    return min(near)[1] if near else None


def claims_in(statement: Statement, box: BoxScore, facts: Sequence[Fact]) -> Claims:
    """The cues give the column and the grammar the entity; the extractor's reading stands beside theirs."""
    slots = [place for place, item in enumerate(statement.items) if item.symbol in ("P", "T", "N", "D")]
    terms = dict(zip(slots, claims_of(statement.sentence).columns, strict=True))
    starts = list(itertools.accumulate((len(statement.named_words(item)) for item in statement.items), initial=0))
    partial = {_first_number(statement, statement.places(m)) for m in RULES.part_of_game.finditer(statement.line)}
    claims: dict[int, Sequence[tuple[str, str]]] = {}
    for place, item in enumerate(statement.items):
        if item.symbol != "N" or place in claims:
            continue
        own = [(fact.entity, fact.type) for fact in facts if fact.token == starts[place]]
        if terms[place] & _OF_TEAMS and (pair := _pair_of_teams(statement, box, place)):
            claims[place], claims[place + 2] = pair
            continue
        if place in partial or "none" in terms[place]:
            claims[place] = []
            continue
        owners = _owners(statement, box, place, terms[place]) if terms[place] else []
        ruled = [(owner, column) for owner in owners for column in box.columns_with(terms[place] - {"team"}, owner)]
        agreeing = [each for each in own if each[1] in box.columns_with(terms[place] - {"team"}, each[0])]
        claims[place] = list(dict.fromkeys([*ruled, *(agreeing if ruled else own)]))
    return claims


def _first_number(statement: Statement, places: range) -> int:
    return next(place for place in places if statement.items[place].symbol == "N")


def _pair_of_teams(statement: Statement, box: BoxScore, place: int) -> tuple[list[tuple[str, str]], ...]:
    """ "37-20" between the teams. Its first figure is the subject's, or by custom the higher one."""
    items, agent = statement.items, statement.agent(place)
    if [item.symbol for item in items[place : place + 3]] != ["N", "-", "N"] or (agent and agent.symbol == "P"):
        return ()
    column = topic(statement, place)
    if column is None and RULES.final_score.search(statement.line) and place and items[place - 1].symbol != "(":
        column = "TEAM-PTS"
    if {items[place].value, items[place + 2].value} == {record.value for record in box.scores}:
        column = "TEAM-PTS"
    if not column or column == "TEAM-FG_PCT":
        return [], []
    subject = agent.entity if agent else statement.team or box.teams[0]
    orders = [(subject, box.opponent(subject)), (box.opponent(subject), subject)]

    def fit(order: tuple[str, str]) -> tuple[bool, ...]:
        right = [
            box.figure(team, column) == items[at].value for team, at in zip(order, (place, place + 2), strict=True)
        ]
        return all(right), column == "TEAM-PTS" and order[0] == box.teams[0]

    first, second = max(orders, key=fit)
    return [(first, column)], [(second, column)]


def _owners(statement: Statement, box: BoxScore, place: int, terms: frozenset[str]) -> Sequence[str]:
    if "margin" in terms:
        return [game.GAME]
    if terms & {"wins", "losses"}:
        return next((item.entities for item in statement.before(place, "T")), ())
    for match in RULES.owner_follows.finditer(statement.line):
        if place in (places := statement.places(match)):
            return statement.items[places[-1]].entities
    agent = statement.agent(place)
    for match in RULES.owner_is_object.finditer(statement.line):
        places = statement.places(match)
        if places[0] < place and place in statement.clause(places[0]) and not statement.before(place, "P"):
            if not any(item.symbol in ("committing", "while") for item in statement.items[places[-1] : place]):
                named = [item.entity for item in statement.items[places[0] : place] if item.symbol == "T"]
                subject = statement.agent(places[0], "T")
                return named[:1] or ([box.opponent(subject.entity)] if subject else [])
            agent = statement.agent(places[0], "T")
    if agent is not None:
        return agent.entities
    following = [item for item in statement.items[place:] if item.symbol in ("P", "T")]
    return following[0].entities if following else list(filter(None, [statement.player, statement.team]))


def findings(statement: Statement, box: BoxScore, claims: Claims) -> Iterator[Finding]:
    settled = set(statement.other_games) - {
        place for match in RULES.record.finditer(statement.line) for place in statement.places(match)
    }
    for rule in RULES.harmless_number, RULES.game_clock, RULES.count_in_double_figures:
        for match in rule.finditer(statement.line):
            place = _first_number(statement, statement.places(match))
            settled |= set() if claims[place] and rule is RULES.harmless_number else {place}
    for match in statement.matches(RULES.margin):
        settled.add(place := statement.places(match, marked(match))[0])
        yield from _margin(statement, box, place)

    for place, rightful, own in _lines_of_others(statement, box, claims):
        settled |= own
        yield statement.finding(place, "contradicted", "name", f"these are {rightful}'s figures.", rightful)

    shared = RULES.shared_figure.search(statement.line)
    for place, readings in claims.items():
        value = statement.items[place].value or 0
        cells = [cell for entity, column in readings if (cell := box.cell(entity, column))]
        if place in settled or any(_agrees(cell, value) for cell in cells):
            continue
        if (shared or not readings) and _explained(statement, box, value, [column for _, column in readings]):
            continue
        if cells and (_doubtful(statement, box, place, cells[0]) or (shared and shared[0][:5] in ("combi", "bench"))):
            yield statement.finding(place, "unsupported", "number", f"{describe(cells[0])} in all.", None, cells[:1])
        elif cells:
            yield statement.finding(
                place, "contradicted", "number", f"{describe(cells[0])}.", cells[0].value, cells[:1]
            )
        elif readings and readings[0][0] in box.team_of and box.cell(readings[0][0], "PTS") is None:
            yield statement.finding(place, "contradicted", "number", f"{readings[0][0]} has no figures in this game.")
        else:
            lacking = f"{title(readings[0][1])} for {readings[0][0]}" if readings and not cells else "such figure"
            paired = statement.items[place + 1 : place + 2] and statement.items[place + 1].symbol == "-"
            end = place + 2 if paired and claims.get(place + 2) == [] else place  # "a 24-2 run" is one claim
            settled.add(end)
            yield statement.finding(range(place, end + 1), "unsupported", "number", f"the data has no {lacking}.")


def _lines_of_others(statement: Statement, box: BoxScore, claims: Claims) -> Iterator[tuple[int, str, set[int]]]:
    """Where a player is given another's line: the place of the name, the other player, and the figures that fit."""
    names = {item.entity: place for place, item in reversed(list(enumerate(statement.items))) if item.symbol == "P"}
    for player, place in names.items():
        line = {at: found[0][1] for at, found in claims.items() if found and found[0][0] == player}
        if len(line) < _LINE or place in statement.other_games:
            continue

        def fitting(entity: str, line: Mapping[int, str] = line) -> set[int]:
            return {at for at, column in line.items() if box.figure(entity, column) == statement.items[at].value}

        if len(line) - len(fitting(player)) >= _LINE:
            rightful = max(box.team_of, key=lambda entity: len(fitting(entity)))
            if len(fitting(rightful)) >= max(_LINE, 0.8 * len(line)):
                yield place, rightful, fitting(rightful)


def _doubtful(statement: Statement, box: BoxScore, place: int, cell: Record) -> bool:
    """A figure far from its cell is likelier to be about something else: part of the game, or someone unnamed."""
    ratio = ((statement.items[place].value or 0) + 1) / (int(cell.value) + 1)
    if cell.type in ("TEAM-WINS", "TEAM-LOSSES") or cell.type.endswith("PCT"):
        return False
    if cell.entity in box.teams:
        return not 0.6 < ratio < 1.7
    clause = " ".join(statement.items[at].symbol for at in statement.clause(place))
    return not 0.8 < ratio < 1.25 and bool(RULES.doubtful.search(clause))


def _agrees(cell: Record, value: float) -> bool:
    """A percentage may be given more exactly than the table has it."""
    return abs(float(cell.value) - value) <= (0.51 if cell.type.endswith("PCT") else 0)


def _explained(statement: Statement, box: BoxScore, value: float, columns: Sequence[str]) -> bool:
    """Whether a number that the words do not pin down is a figure of someone named, or a sum over those named."""
    named = list(dict.fromkeys(entity for item in statement.items for entity in item.entities))
    for column in columns or ["PTS", "REB", "AST"]:
        figures = [figure for entity in named if (figure := box.figure(entity, column)) is not None]
        benches = [sum(int(r.value) for r in box.column(column, team, bench=True)) for team in box.teams]
        if value in (*figures, sum(figures), *(benches if "bench" in statement.line else ())):
            return True
    return False


def _margin(statement: Statement, box: BoxScore, place: int) -> Iterator[Finding]:
    final = RULES.final_score.search(" ".join(item.symbol for item in statement.items[place : place + 5]))
    column = "TEAM-PTS" if final else topic(statement, place)
    if column and "QTR" in column and any(item.symbol in ("led", "trailed") for item in statement.items[:place]):
        column = column if column.endswith("1") else ""  # a lead in a later quarter is not that quarter's margin
    if column is None and not any(item.symbol in ("led", "trailed", "leading") for item in statement.items[:place]):
        column = "TEAM-PTS"
    first, second = (box.cell(team, column) if column else None for team in box.teams)
    if first is None or second is None:
        yield statement.finding(place, "unsupported", "number", "the data has no such margin.")
    elif (margin := abs(int(first.value) - int(second.value))) != statement.items[place].value:
        message = f"the margin in {title(first.type)} was {margin}."
        yield statement.finding(place, "contradicted", "number", message, margin, [first, second])
