"""A text as sentences whose words, names and numbers know their place, with pronouns resolved."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

import attrs

from nlgkit import ENTITY, Finding, Record, Sentence, Slot
from nlgkit_basketball import game
from nlgkit_basketball.checking.box_score import BoxScore
from nlgkit_basketball.checking.rules import RULES
from nlgkit_basketball.lexicon import TENS
from nlgkit_basketball.mentions import NICKNAME, PLAYER, WORD, find_mentions
from nlgkit_basketball.tokens import located

_LONGEST_SPAN = 6
_DECIMAL = re.compile(r"\d{1,3}\.\d{1,3}")


@attrs.frozen
class Item:
    """A word or a mention. `symbol` is the word in lower case, or P, T, N or D as in checks.toml."""

    symbol: str
    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    entities: tuple[str, ...] = ()
    value: float | None = None
    implied: bool = False
    """It is a pronoun."""

    @property
    def entity(self) -> str:
        return self.entities[0]

    @property
    def text(self) -> str:
        return " ".join(self.words)


@attrs.frozen
class Statement:
    """A sentence. `player` and `team` are those that the text was about; `named_before`, all players so far."""

    items: Sequence[Item]
    player: str | None
    team: str | None
    named_before: frozenset[str]

    @cached_property
    def line(self) -> str:
        """What the rules are matched against."""
        return " ".join(item.symbol for item in self.items)

    @cached_property
    def sentence(self) -> Sentence:
        slots = {"P": Slot(ENTITY, PLAYER), "T": Slot(ENTITY, NICKNAME), "N": Slot(game.NUMBER), "D": Slot(game.DAY)}
        return Sentence(slots.get(item.symbol, item.symbol) for item in self.items)

    @property
    def named_tokens(self) -> list[str]:
        return [word for item in self.items for word in self.named_words(item)]

    @staticmethod
    def named_words(item: Item) -> Sequence[str]:
        return item.entity.split() if item.implied else item.words

    @cached_property
    def other_games(self) -> range:
        """The items that speak of other games: a whole sentence about the future, or a clause about the past."""
        if RULES.future.search(self.line):
            return range(len(self.items))
        if not (past := list(RULES.past.finditer(self.line))):
            return range(0)
        return range(self.clause(self.place(past[0].start())).start, self.clause(self.place(past[-1].start())).stop)

    def place(self, offset: int) -> int:
        """The item at a character of `line`."""
        return self.line.count(" ", 0, offset)

    def places(self, match: re.Match[str], group: str | int = 0) -> range:
        return range(self.place(match.start(group)), self.place(match.end(group) - 1) + 1)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Those that are about this game."""
        return (match for match in pattern.finditer(self.line) if self.places(match)[-1] not in self.other_games)

    def clause(self, place: int) -> range:
        cuts = [self.place(match.start()) for match in RULES.clause.finditer(self.line)]
        start = max((cut for cut in cuts if cut <= place), default=0)
        return range(start, min((cut for cut in cuts if cut > place), default=len(self.items)))

    def before(self, place: int, symbols: str) -> list[Item]:
        """The mentions of some kinds before a place, the nearest first."""
        return [item for item in reversed(self.items[:place]) if item.entities and item.symbol in symbols]

    def agent(self, place: int, symbols: str = "PT") -> Item | None:
        """Whom the words at a place are about: the nearest mention before it that is no mere object."""
        objects = {self.places(match)[-1] for match in RULES.object.finditer(self.line)}
        earlier = [(n, item) for n, item in enumerate(self.items[:place]) if item.entities and item.symbol in symbols]
        agents = [item for n, item in earlier if n not in objects] or [item for _, item in earlier]
        return agents[-1] if agents else None

    def finding(
        self,
        places: range | int,
        verdict: Literal["contradicted", "unsupported"],
        kind: str,
        message: str,
        correction: object = None,
        records: Iterable[Record | None] = (),
    ) -> Finding:
        places = range(places, places + 1) if isinstance(places, int) else places
        spans = [span for place in places for span in self.items[place].spans][:_LONGEST_SPAN]
        corrected = None if correction is None else str(correction)
        return Finding(spans[0][0], spans[-1][1], verdict, kind, message, corrected, filter(None, records))


def statements_of(text: str, box: BoxScore) -> list[Statement]:
    statements: list[Statement] = []
    player = team = None
    named = frozenset[str]()
    for items in _sentences(text, _items(text, box)):
        items = list(_resolved(items, player, team, box))
        statements.append(Statement(items, player, team, named))
        players, teams = ([item.entity for item in items if item.symbol == letter] for letter in "PT")
        named |= set(players)
        player = players[0] if players else None if teams else player
        team = teams[0] if teams else box.team_of[players[0]] if players else team
    return statements


def _items(text: str, box: BoxScore) -> list[Item]:
    tokens, spans = located(text)
    items: list[Item] = []
    remaining = iter(spans)
    for part in find_mentions(tokens, box.table):
        words = (part,) if isinstance(part, str) else part.words
        item = Item(words[0].lower(), words, tuple(next(remaining) for _ in words))
        if words[0] in game.WEEKDAYS:
            item = attrs.evolve(item, symbol="D")
        elif isinstance(part, str):
            value = float(part) if _DECIMAL.fullmatch(part) else TENS.get(item.symbol)
            item = item if value is None else attrs.evolve(item, symbol="N", value=value)
        elif part.value is not None:
            item = attrs.evolve(item, symbol="N", value=part.value)
            tens = items[-2] if len(items) > 1 and items[-1].symbol == "-" and part.slot.form == WORD else None
            if tens and tens.words[0].lower() in TENS and tens.value:  # "twenty - five"
                whole = [tens, items.pop(), item]
                items.pop()
                words, own = (tuple(x for each in whole for x in getattr(each, key)) for key in ("words", "spans"))
                item = Item("N", words, own, value=tens.value + part.value)
        elif part.slot.kind == ENTITY:
            entities = tuple(record.entity for record in part.records)
            item = attrs.evolve(item, symbol="T" if entities[0] in box.teams else "P", entities=entities)
        items.append(item)
    return items


def _sentences(text: str, items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """A blank line ends a sentence too, as it does a headline."""
    start = 0
    for end, item in enumerate(items, 1):
        gap = text[item.spans[-1][1] : items[end].spans[0][0]] if end < len(items) else "\n\n"
        abbreviated = item.words[-1] in ("Jr.", "Sr.") and end < len(items) and items[end].words[0][0].isupper()
        if item.symbol in (".", "!", "?") or gap.count("\n") > 1 or abbreviated:
            yield items[start:end]
            start = end


def _resolved(items: Sequence[Item], player: str | None, team: str | None, box: BoxScore) -> Iterator[Item]:
    """A pronoun with no name before it in its sentence stands for the last subject."""
    seen: set[str] = set()
    for place, item in enumerate(items):
        later = {each.symbol for each in items[place : place + 8]}
        if item.symbol in ("he", "she", "his", "her") and "P" not in seen and player:
            if place == 0 or "P" not in later:
                item = attrs.evolve(item, symbol="P", entities=(player,), implied=True)
        elif item.symbol == "they" and not seen & {"P", "T"} and team:
            item = attrs.evolve(item, symbol="T", entities=(team,), implied=True)
        elif len(item.entities) > 1 and item.symbol == "P":  # a shared surname: the team in hand comes first
            item = attrs.evolve(item, entities=tuple(sorted(item.entities, key=lambda e: box.team_of[e] != team)))
        seen.add(item.symbol)
        yield item
