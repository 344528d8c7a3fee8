"""Claims made in words: who won, who was at home, who led, and what a player achieved."""

import re
from collections.abc import Iterable, Iterator

import attrs

from nlgkit import Finding, Record
from nlgkit_basketball import game
from nlgkit_basketball.checking.box_score import BoxScore, describe, title
from nlgkit_basketball.checking.figures import Claims, topic
from nlgkit_basketball.checking.rules import RULES, marked
from nlgkit_basketball.checking.statements import Item, Statement

_LED_IN = {"scoring": "PTS", "points": "PTS", "rebounds": "REB", "rebounding": "REB", "assists": "AST"}
_BENCH = re.compile(r"\b(?:bench|second unit|reserves)\b")


def findings(statement: Statement, box: BoxScore, claims: Claims) -> Iterator[Finding]:
    judge = _Judge(statement, box, claims)
    for rules, method in [
        (("won", "lost"), judge.result),
        (("named_home", "named_away", "at_home", "away"), judge.venue),
        (("overtime",), judge.overtime),
        (("outdid", "better"), judge.comparison),
        (("led", "led_by"), judge.lead),
        (("bench", "starter"), judge.start),
        (("feat",), judge.feat),
        (("double_figures",), judge.double_figures),
        (("count_in_double_figures",), judge.count_in_double_figures),
        (("second", "matched"), judge.rank),
        (("next",), judge.next_in_line),
        (("high",), judge.high),
        (("run_of_play",), judge.run_of_play),
    ]:
        for rule in rules:
            for match in statement.matches(getattr(RULES, rule)):
                if finding := method(rule, statement.places(match, marked(match))):
                    yield finding


@attrs.frozen
class _Judge:
    """Each method takes a rule's name and the places of the words that it found."""

    statement: Statement
    box: BoxScore
    claims: Claims

    def result(self, rule: str, places: range) -> Finding | None:
        agent, (winner, loser) = self.statement.agent(places[0]), self.box.scores
        if RULES.negated.search(self._words(range(self.statement.clause(places[0]).start, places[0]))):
            return None
        if agent is None or any(self.box.won(entity) == (rule == "won") for entity in agent.entities):
            return None
        if self._against_itself(places):
            return None
        return self._wrong(places, f"{winner.entity} won {winner.value}-{loser.value}.", [winner, loser])

    def venue(self, rule: str, places: range) -> Finding | None:
        agent = self._after(places[0], "T") if rule.startswith("named") else self.statement.agent(places[0], "T")
        teams = agent.entities if agent else [self.statement.team] if self.statement.team else []
        sides = [side for team in teams if (side := self.box.cells.get((team, game.SIDE)))]
        if teams and not sides:
            return self._unknown(places, "who was at home")
        if not sides or any((side.value == "home") == rule.endswith("home") for side in sides):
            return None
        return self._wrong(
            places, f"{sides[0].entity} played {'at home' if sides[0].value == 'home' else 'away'}.", sides
        )

    def overtime(self, rule: str, places: range) -> Finding | None:
        if (overtime := game.went_to_overtime(self.box.table)) is None:
            return self._unknown(places, "the quarters")
        return (
            None if overtime else self._wrong(places, "the four quarters add up to the final score.", self.box.scores)
        )

    def comparison(self, rule: str, places: range) -> Finding | None:
        agent, words = self.statement.agent(places[0]), self._words(places)
        if agent is None or agent.symbol != "T" or self._against_itself(places):
            return None
        column = topic(self.statement, places[0])
        if "scor" in words or words.startswith("le"):
            column = "" if column in ("TEAM-REB", "TEAM-AST", "TEAM-FG_PCT") else column
        for stem, own in {"rebound": "TEAM-REB", "sho": "TEAM-FG_PCT", "start": "TEAM-PTS_QTR1"}.items():
            column = own if stem in words else column
        column = "TEAM-PTS" if column is None else column
        passive = any(
            places[-1] in self.statement.places(match) for match in RULES.passive.finditer(self.statement.line)
        )
        teams = agent.entity, self.box.opponent(agent.entity)
        own_cell, other = (self.box.cell(team, column) for team in (teams[::-1] if passive else teams))
        if own_cell is None or other is None:
            return self._unknown(places, "the figures compared")
        if int(own_cell.value) > int(other.value):
            return None
        return self._wrong(places, f"{describe(own_cell)}, against {other.value}.", [own_cell, other])

    def lead(self, rule: str, places: range) -> Finding | None:
        statement, box = self.statement, self.box
        player = self._after(places[0], "P") if rule == "led_by" else statement.agent(places[0])
        if player is None or player.symbol != "P":
            return None
        clause = statement.clause(places[0])
        near = self._words(
            range(max(clause.start, places[0] - 4 * (rule == "led_by")), min(clause.stop, places[-1] + 6))
        )
        near = re.split(r" with | N |,", near)[0]
        said = re.search(rf"\bin ({'|'.join(_LED_IN)})\b", self._words(range(places[0], clause.stop)))
        following = (c for at in clause if at > places[0] for e, c in self.claims.get(at, ()) if e in player.entities)
        columns = [_LED_IN[said[1]]] if said else [c for c in following if c in _LED_IN.values()][:1] or ["PTS"]
        bench = True if _BENCH.search(near) else False if " start" in near else None
        if bench and (box.started(player.entity) or not box.knows_starters):
            return None  # the word "bench" is what is wrong
        everyone = bool(re.search(r"\ball\b|\bgame\b", near))
        team = None if everyone else box.team_of[player.entity]
        if " duo " in near or "by P and P" in near:
            return self._among(places, player, box.column(columns[0], team, bench), top=2)
        return self._among(places, player, box.column(columns[0], team, bench), top=1)

    def start(self, rule: str, places: range) -> Finding | None:
        leading = self._words(places) in ("reserve", "backup", "starting") or not self.statement.before(places[0], "PT")
        player = self._after(places[0], "P") if leading else self.statement.agent(places[0])
        if player is None or player.symbol != "P":
            return None
        if not self.box.knows_starters:
            return self._unknown(places, "who started")
        if any(self.box.started(entity) == (rule == "starter") for entity in player.entities):
            return None
        fact = "started" if rule == "bench" else "came off the bench"
        return self._wrong(places, f"{player.entity} {fact}.", [self.box.cells.get((player.entity, game.POSITION))])

    def feat(self, rule: str, places: range) -> Finding | None:
        statement, needed = self.statement, 3 if self._words(places).startswith("triple") else 2
        player = statement.agent(places[0], "P")
        if player is None or self._words(range(places[-1] + 1, places[-1] + 3)) in ("from P", "by P"):
            player = self._after(places[0], "P")
        if player is None or RULES.nearly.search(self._words(statement.clause(places[0]))):
            return None
        reached = max((game.doubles(self.box.table, entity) for entity in player.entities), key=len)
        if len(reached) >= needed:
            return None
        cells = [cell for column in ("PTS", "REB", "AST") if (cell := self.box.cell(player.entity, column))]
        line = ", ".join(f"{cell.value} {title(cell.type)}" for cell in cells) or "no figures"
        return self._wrong(
            places, f"{player.entity} had {line}.", cells, "double-double" if len(reached) == 2 else None
        )

    def double_figures(self, rule: str, places: range) -> Finding | None:
        statement, box = self.statement, self.box
        only = RULES.only.search(statement.line)
        player = statement.agent(places[0]) if statement.before(places[0], "P") else None
        player = player or (self._after(places[0], "P") if only else None)
        if (
            player is None
            or player.symbol != "P"
            or re.search(r"rebound|assist|N players", self._words(range(places[-1], places[-1] + 3)))
        ):
            return None
        points = box.cell(player.entity, "PTS")
        if not any((box.figure(entity, "PTS") or 0) >= 10 for entity in player.entities):
            return self._wrong(places, f"{describe(points)}." if points else f"{player.entity} did not play.", [points])
        if only is None:
            return None
        kind = self._words(range(statement.places(only)[0], places[0]))
        bench = False if "starter" in kind else True if re.search("reserve|bench", kind) else None
        reached = [r for r in box.column("PTS", box.team_of[player.entity], bench) if int(r.value) >= 10]
        others = [
            r
            for r in reached
            if r.entity != player.entity and not (only[0] == "only other" and r.entity in statement.named_before)
        ]
        if not others:
            return None
        return self._wrong(statement.places(only), f"{describe(others[0])}.", others)

    def count_in_double_figures(self, rule: str, places: range) -> Finding | None:
        clause = [self.statement.items[place] for place in self.statement.clause(places[0])]
        named = [item.entity for item in clause if item.symbol == "T"]
        if not (team := named[0] if named else self.statement.team) or "other" in self._words(
            range(places[0], places[0] + 2)
        ):
            return None
        bench = False if "starters" in self._words(range(places[0], places[0] + 3)) else None
        reached = [record for record in self.box.column("PTS", team, bench) if int(record.value) >= 10]
        if len(reached) == self.statement.items[places[0]].value:
            return None
        message = f"{team} had {len(reached)} in double figures."
        return self.statement.finding(places, "contradicted", "number", message, len(reached), reached)

    def rank(self, rule: str, places: range) -> Finding | None:
        player = self.statement.agent(places[0], "P")
        if player is None or (own := self.box.cell(player.entity, "PTS")) is None:
            return None
        if rule == "matched":
            other = self.box.cell(self.statement.items[places[0] + 1].entity, "PTS")
            return (
                None
                if other is None or other.value == own.value
                else self._wrong(places, f"{describe(other)}.", [own, other])
            )
        column = self.box.column("PTS", self.box.team_of[player.entity])
        if len(column) < 2 or column[1].value == own.value:
            return None
        return self._wrong(places, f"{column[1].entity} was second, with {column[1].value} points.", [own, column[1]])

    def next_in_line(self, rule: str, places: range) -> Finding | None:
        """Writers pass over players, so "next" is wrong only of one who outscored the team-mate before."""
        player, before = self.statement.agent(places[0], "P"), self.statement.player
        if player is None or before is None or self.box.team_of[before] != self.box.team_of[player.entity]:
            return None
        own, other = (self.box.cell(entity, "PTS") for entity in (player.entity, before))
        if own is None or other is None or int(own.value) <= int(other.value):
            return None
        return self._wrong(places, f"{describe(own)}, more than {before}.", [own, other])

    def run_of_play(self, rule: str, places: range) -> Finding | None:
        return self._unknown(places, "the run of play")

    def high(self, rule: str, places: range) -> Finding | None:
        after = [at for at in self.claims if places[-1] < at <= places[-1] + 3 and self.claims[at]]
        player = self.statement.agent(places[0], "P") or self._after(places[0], "P")
        if not after or player is None or (claim := self.claims[after[0]][0])[0] in self.box.teams:
            return None
        team = None if self._words(places).startswith("game") else self.box.team_of.get(claim[0])
        return self._among(places, attrs.evolve(player, entities=(claim[0],)), self.box.column(claim[1], team), top=1)

    def _among(self, places: range, player: Item, column: list[Record], top: int) -> Finding | None:
        """A tie is a shared lead."""
        if not column:
            return self._unknown(places, "the figures compared")
        bar = int(column[:top][-1].value)
        if not any(record.entity in player.entities and int(record.value) >= bar for record in column):
            return self._wrong(
                places, f"{column[0].entity} had the most {title(column[0].type)}, {column[0].value}.", column[:1]
            )
        missing = game.points_unaccounted(self.box.table, self.box.team_of[player.entity])
        return self._unknown(places, "every player") if missing >= bar > 0 else None

    def _against_itself(self, places: range) -> bool:
        """In "the Hawks beat the Hawks" it is a name that is wrong, and that is reported elsewhere."""
        spans = (self.statement.places(match) for match in RULES.itself.finditer(self.statement.line))
        items = self.statement.items
        return any(places[0] in span and items[span[0]].entities == items[span[-1]].entities for span in spans)

    def _after(self, place: int, symbol: str) -> Item | None:
        return next((item for item in self.statement.items[place:] if item.symbol == symbol), None)

    def _words(self, places: range) -> str:
        return " ".join(item.symbol for item in self.statement.items[places.start : places.stop])

    def _wrong(
        self, places: range, message: str, records: Iterable[Record | None], correction: str | None = None
    ) -> Finding:
        return self.statement.finding(places, "contradicted", "word", message, correction, records)

    def _unknown(self, places: range, what: str) -> Finding:
        return self.statement.finding(places, "unsupported", "word", f"the data does not give {what}.")
