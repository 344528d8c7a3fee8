"""Claims about other games. One box score can neither confirm nor deny them."""

from collections.abc import Iterator

from nlgkit import Finding
from nlgkit_basketball.checking.names import strangers
from nlgkit_basketball.checking.rules import RULES, marked
from nlgkit_basketball.checking.statements import Statement

_KIND, _MESSAGE = "other game", "the data covers this game alone."


def findings(statement: Statement) -> Iterator[Finding]:
    """The particulars are reported: opponents, days, figures. Only if there are none, the words that claim."""
    line, stretch = statement.line, statement.other_games
    found = [statement.places(match, marked(match)) for match in RULES.other_games.finditer(line)]
    records = {place for match in RULES.record.finditer(line) for place in statement.places(match)}
    harmless = [statement.places(match) for match in RULES.game_clock.finditer(line)]
    said = {place for places in found + harmless for place in places} | records
    future = RULES.future.search(line)
    for place in stretch:
        symbol, before = statement.items[place].symbol, statement.items[place - 1].symbol if place else ""
        is_count_of_games = before in ("last", "past", "previous")
        if place not in said and ((symbol == "N" and not is_count_of_games) or (symbol == "D" and future)):
            found.append(range(place, place + 1))
    if future:
        found += strangers(statement)
        found += [statement.places(match, marked(match)) for match in RULES.opponent.finditer(line)]
    if not found and (
        claim := (future and RULES.venue.search(line)) or future or RULES.past_without_figure.search(line)
    ):
        found.append(statement.places(claim))
    return (statement.finding(places, "unsupported", _KIND, _MESSAGE) for places in found)
