"""Names and days: strangers, the weekday, and who plays for whom."""

from collections.abc import Iterator

from nlgkit import Finding
from nlgkit_basketball import game
from nlgkit_basketball.checking.box_score import BoxScore
from nlgkit_basketball.checking.rules import RULES, marked
from nlgkit_basketball.checking.statements import Statement

_WITHIN_NAMES = (["&"], ["1"], ["in"], ["of"], ["the"])


def findings(statement: Statement, box: BoxScore) -> Iterator[Finding]:
    if RULES.future.search(statement.line):
        return
    for places in strangers(statement):
        name = " ".join(statement.items[place].text for place in places)
        in_standings = RULES.standings.search(name.lower()) and RULES.other_games.search(statement.line)
        if not in_standings and not any(team.endswith(f" {name}s") for team in box.teams):  # "the only other Hawk"
            yield statement.finding(places, "unsupported", "name", f'"{name}" is not in the data.')
    day = box.cells.get((game.GAME, game.WEEKDAY))
    for place, item in enumerate(statement.items):
        if item.symbol == "D" and day is None:
            yield statement.finding(place, "unsupported", "day", "the data has no date.")
        elif item.symbol == "D" and day is not None and item.text != day.value:
            recalled = RULES.another_day.search(statement.line) or len(strangers(statement)) > 0
            if place in statement.other_games or (recalled and statement.team is not None):
                yield statement.finding(place, "unsupported", "other game", f"this game was on a {day.value}.")
                continue
            yield statement.finding(place, "contradicted", "day", f"the game was on a {day.value}.", day.value, [day])

    for match in statement.matches(RULES.plays_for):
        place = statement.places(match, marked(match))[0]
        players = statement.before(place, "P")[:1] if match[0][0] == "P" else []
        player = (players or [item for item in statement.items[place:] if item.symbol == "P"])[0]
        if not {box.team_of[each] for each in player.entities} & set(statement.items[place].entities):
            team = box.team_of[player.entity]
            yield statement.finding(place, "contradicted", "name", f"{player.entity} plays for {team}.", team)
    for match in statement.matches(RULES.itself):
        first, second = statement.places(match)[0], statement.places(match, marked(match))[0]
        if len(teams := statement.items[first].entities) == 1 and teams == statement.items[second].entities:
            other = box.opponent(teams[0])
            yield statement.finding(second, "contradicted", "name", f"{teams[0]} played {other}.", other)


def strangers(statement: Statement) -> list[range]:
    """Runs of capitalised words that name nothing in the game. A sentence's first word counts only in a longer run."""
    runs: list[range] = []
    if statement.items[-1].symbol != "." and not any(
        len(item.text) > 4 and item.text.islower() for item in statement.items
    ):
        return runs  # in a headline, capitals say nothing
    for place, item in enumerate(statement.items):
        word = item.words[0]
        named = word[0].isupper() or (word[0].isdigit() and word.endswith("ers"))
        if named and not item.symbol.isupper() and not RULES.well_known.fullmatch(item.symbol):
            between = [each.text for each in statement.items[runs[-1].stop : place]] if runs else None
            joined = between == [] or (between in _WITHIN_NAMES and runs[-1].stop > 1)
            start = runs.pop().start if joined else place
            runs.append(range(start, place + 1))
    if runs and runs[0].start == 0 and (len(runs[0]) == 1 or RULES.opener.fullmatch(statement.items[0].symbol)):
        runs[0] = runs[0][1:]
    return [run for run in runs if run]
