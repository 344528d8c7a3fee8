"""The general table reader."""

from collections.abc import Iterator
from typing import Literal

import attrs

import nlgkit
from nlgkit.tables import read_sheet, tables_of


@attrs.frozen
class TableReader(nlgkit.Reader):
    """Read CSV, TSV, xlsx, JSON, JSON Lines or a DataFrame, in the layout that the domain expects."""

    name = "table"
    general = True

    columns: dict[str, str] = nlgkit.option({}, 'Your column names, and the name to read each by; "" ignores one.')
    dates: Literal["auto", "day-first", "month-first"] = nlgkit.option("auto", "How to read a date like 03/04/2026.")
    decimal: Literal["auto", "point", "comma"] = nlgkit.option("auto", "The decimal mark, where 1,200 leaves doubt.")
    sheet: str | None = nlgkit.option(None, "The sheet of a workbook. Default: the one that fits the domain best.")

    def recognises(self, input: nlgkit.Input) -> bool:
        return True

    def read(self, input: nlgkit.Input) -> Iterator[nlgkit.Table]:
        layout = self.domain.layout()
        for old, new in self.columns.items():
            if new and layout.column(new).role == "ignored":
                problem = f'no column is called "{new}". {nlgkit.suggest(new, layout.columns)}'
                raise nlgkit.ConfigError(f"reader.columns.{old}: {problem}")
        chosen = {
            key: value for key in ("dates", "decimal", "sheet") if (value := getattr(self, key)) not in ("auto", None)
        }
        layout = attrs.evolve(layout, renamed={**layout.renamed, **self.columns}, **chosen)
        return tables_of(read_sheet(input, layout, lenient=True), layout, input.stem, input.item)
