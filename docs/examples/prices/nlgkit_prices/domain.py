from collections.abc import Iterable, Iterator

import attrs

import nlgkit
from nlgkit.series import SERIES, Series
from nlgkit.tables import Layout

PRICES = "closing prices"
KINDS = {"name": nlgkit.ENTITY, "close": "price", "day": "day", "change": "percentage"}


@attrs.frozen
class Prices(nlgkit.Domain):
    """The daily closing prices of shares."""

    name = "prices"
    provides = (SERIES, PRICES)

    tolerance: float = nlgkit.option(2.0, "Ignore moves of up to this many percent of the first price.", minimum=0)

    def layout(self) -> Layout:
        return Layout(columns={"close": ["price", "closing price"]}, entities=["share", "ticker"], timed=True)

    def prepare(self, tables: Iterable[nlgkit.Table]) -> Iterator[nlgkit.Table]:
        for table in tables:
            for record in table.records:
                if isinstance(record.value, str) or record.value <= 0:
                    raise nlgkit.InputError(f'{record.source}: "{record.value}" is not a price.')
                if not hasattr(record.time, "year"):
                    raise nlgkit.InputError(f"{record.source}: this price has no date.")
            yield table

    def series(self, table: nlgkit.Table) -> list[Series]:
        closes = table.of_type("close")
        return [Series(nlgkit.BODY, closes, tolerance=float(closes[0].value) * self.tolerance / 100)]

    def slot_kind(self, record: nlgkit.Record) -> str | None:
        return KINDS.get(record.type)

    def spell(self, slot: nlgkit.Slot, table: nlgkit.Table) -> str:
        if slot.record and slot.kind == "price":
            return f"{slot.record.value:.2f}"
        if slot.record and slot.kind == "percentage":
            return f"{abs(float(slot.record.value)):.1f}%"
        return super().spell(slot, table)
