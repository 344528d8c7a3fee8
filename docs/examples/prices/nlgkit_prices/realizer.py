import itertools

import attrs

import nlgkit
from nlgkit import Message, Record, Sentence, Slot
from nlgkit.series import BREAK_POINTS
from nlgkit_prices.domain import KINDS, PRICES


@attrs.frozen
class PriceMoves(nlgkit.Realizer):
    """Give a share's first price, then its move to each turning point."""

    name = "price-moves"
    needs = (PRICES, BREAK_POINTS)
    provides = (nlgkit.BOUND_SLOTS,)

    sharp: float = nlgkit.option(8.0, "A move of this many percent is a jump or a slump.", minimum=0)

    def realize(self, plan: nlgkit.Plan) -> nlgkit.Template:
        first = plan.records[0]
        name = derived("name", first.entity, first)
        opening = Sentence([name, "closed", "at", Slot("price", record=first), "on", day(first), "."], plan.messages[0])
        return nlgkit.Template.of(plan, [opening, *itertools.starmap(self.move, itertools.pairwise(plan.messages))])

    def move(self, before: Message, message: Message) -> Sentence:
        [old], [new] = before.records, message.records
        change = 100 * (float(new.value) / float(old.value) - 1)
        if abs(change) < 0.5:
            return Sentence(["It", "was", "steady", "at", Slot("price", record=new), "on", day(new), "."], message)
        up, down = ("jumped", "slumped") if abs(change) >= self.sharp else ("rose", "fell")
        verb, size = up if change > 0 else down, derived("change", round(change, 1), new, old)
        return Sentence(["It", verb, size, "to", Slot("price", record=new), "by", day(new), "."], message)


def day(close: Record) -> Slot:
    return derived("day", f"{close.time:%d %B}".lstrip("0"), close)


def derived(type: str, value: nlgkit.Value, *sources: Record) -> Slot:
    """A slot for something that no cell holds. It names the cells that it comes from."""
    record = Record(sources[0].entity, type, value, time=sources[0].time, derived_from=sources)
    return Slot(KINDS[type], record=record)
