"""The output formats of `generate`."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any, Literal

import attrs
import cattrs

from nlgkit.domain import Domain
from nlgkit.errors import ConfigError
from nlgkit.values import Message, Plan, Record, Sentence, Slot, Template, Text, Time, Value

Format = Literal["text", "tokens", "jsonl", "html"]


def formatted(results: Iterable[Plan | Template | Text], format: Format, domain: Domain) -> Iterator[str]:
    """The pieces of an output file, in order."""
    if format == "html":
        from nlgkit.report import texts_page

        yield texts_page([_finished(result) for result in results], domain)
        return
    for position, result in enumerate(results):
        if format == "jsonl":
            yield json.dumps(as_json(result), ensure_ascii=False) + "\n"
        elif format == "tokens":
            yield as_tokens(result) + "\n"
        else:
            yield ("\n" if position else "") + as_text(result) + "\n"


def as_text(result: Plan | Template | Text) -> str:
    """A text as it would be published; a plan or a template with one message or sentence a line."""
    if isinstance(result, Text):
        return result.text
    lines = [f"# {result.table.id}"]
    for name, section in result.sections.items():
        lines += [f"[{name}]", *(_message_line(each) if isinstance(each, Message) else str(each) for each in section)]
    return "\n".join(lines)


def as_tokens(result: Plan | Template | Text) -> str:
    if isinstance(result, Plan):
        return " | ".join(map(_message_line, result.messages))
    return " ".join(result.tokens if isinstance(result, Text) else map(str, result.sentences))


def as_json(result: Plan | Template | Text) -> dict[str, Any]:
    """One line of the jsonl format."""
    if isinstance(result, Text):
        spans = [{"start": span.start, "end": span.end, "record": _record(span.record)} for span in result.spans]
        origins = {"origins": dict(result.origins)} if result.origins else {}
        return {"id": result.id, "text": result.text, "sections": dict(result.sections), "spans": spans, **origins}
    return {"id": result.table.id, "sections": {name: list(map(_item, each)) for name, each in result.sections.items()}}


@cache
def converter() -> cattrs.Converter:
    """A cattrs converter that takes any of nlgkit's values, whole, to JSON-ready data and back."""
    for recursive in Record, Sentence:
        attrs.resolve_types(recursive)  # cattrs does not look inside tuple["Record", ...]
    made = cattrs.Converter(omit_if_default=True, unstruct_collection_overrides={frozenset: sorted, tuple: list})
    made.register_unstructure_hook(Time | None, _time)
    made.register_structure_hook(Time | None, lambda time, _: _parse_time(time))
    made.register_structure_hook(Value, lambda value, _: value)
    made.register_structure_hook(str | Slot, lambda each, _: made.structure(each, str if type(each) is str else Slot))
    return made


def _finished(result: Plan | Template | Text) -> Text:
    if not isinstance(result, Text):
        raise ConfigError("-f html shows finished texts. Use text, tokens or jsonl with --stage.")
    return result


def _time(time: Time | None) -> str | float | None:
    """ISO 8601, or the hours since the first midnight of a table without dates."""
    if isinstance(time, timedelta):
        return time / timedelta(hours=1)
    return None if time is None else time.isoformat()


def _parse_time(time: str | float | None) -> Time | None:
    if isinstance(time, str):
        return datetime.fromisoformat(time)
    return None if time is None else timedelta(hours=time)


def _record(record: Record) -> dict[str, Any]:
    optional = {"time": _time(record.time), "unit": record.unit}
    given = {key: value for key, value in optional.items() if value is not None}
    return {"entity": record.entity, "type": record.type, "value": record.value, **given}


def _item(item: Message | Sentence) -> Any:
    if isinstance(item, Message):
        return {"kind": item.kind, "records": list(map(_record, item.records))}
    return [
        token
        if isinstance(token, str)
        else {"kind": token.kind, "form": token.form, "record": token.record and _record(token.record)}
        for token in item.tokens
    ]


def _message_line(message: Message) -> str:
    pieces, subject = [], None
    for record in message.records:
        if subject != (subject := (record.entity, record.time)):
            pieces.append(f"({record.entity}{_clock(record.time)})")
        pieces.append(
            f"{record.type}={record.value:g}" if type(record.value) is float else f"{record.type}={record.value}"
        )
    return f"{message.kind}: {' '.join(pieces)}"


def _clock(time: Time | None) -> str:
    if isinstance(time, timedelta):
        return ", {:02d}:{:02d}".format(*divmod(round(time.total_seconds() / 60), 60))
    return f", {time:%Y-%m-%d %H:%M}" if time else ""
