"""Reference texts that come in a table of their own: id, text and, for texts with sections, field."""

from collections.abc import Iterable, Iterator

import attrs

from nlgkit.errors import InputError
from nlgkit.inputs import Input
from nlgkit.tables import read_sheet
from nlgkit.values import BODY, Reference, Source, Table


def with_references(tables: Iterable[Table], inputs: Iterable[Input]) -> Iterator[Table]:
    """A second text for one id and field is a second reference."""
    texts: dict[str, list[dict[str, str]]] = {}
    names = []
    for input in inputs:
        names.append(input.name)
        for number, row in read_sheet(input).named(["id", "text"], ["field"]):
            if not row["text"]:
                continue
            if not row["id"]:
                raise InputError(f"{Source(input.name, number, 'id')}: is empty, so the text belongs to no table.")
            references, field = texts.setdefault(row["id"], []), row["field"] or BODY
            if all(field in sections for sections in references):
                references.append({})
            next(sections for sections in references if field not in sections)[field] = row["text"]

    first, matched = None, False
    for table in tables:
        first, matched = first or table.id, matched or table.id in texts
        yield attrs.evolve(table, references=tuple(map(Reference, texts[table.id]))) if table.id in texts else table
    if not matched:
        raise InputError(f'{", ".join(names)}: no id is that of a table in the data, such as "{first}".')
