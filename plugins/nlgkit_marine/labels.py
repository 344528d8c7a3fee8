"""The labels of fields, and finding the fields of a whole forecast by them."""

import re
from collections.abc import Iterable, Iterator

from nlgkit_marine.control import Control, load_control
from nlgkit_marine.patterns import filled
from nlgkit_marine.tracks import Role

_UNIT = r"[^\s()]{0,20}"


def label(name: str, types: Iterable[tuple[str, Role]], estimated: bool, control: Control) -> str:
    """A field's label, with the units of its variables, padded to the house's width."""
    if name not in control.fields or not control.fields[name].label:
        return ""
    units = dict.fromkeys(unit for type, role in types if role != "swell" and (unit := control.unit(type)))
    text = filled(control.fields[name].label, unit="/".join(control.unit_labels.get(u, u.upper()) for u in units))
    if estimated:
        text += f" {control.words.estimate}"
    return f"{text:{control.label_width - 1}} "


def label_pattern(control: Control) -> re.Pattern[str]:
    """Matches a field's label, default label or name at the start of a line, in the group "f" and its place."""
    usual, choices = load_control(None).fields, []
    for place, (name, field) in enumerate(control.fields.items()):
        labels = {field.label.strip(), usual[name].label if name in usual else "", f"{name}:"} - {""}
        choices.append((max(map(len, labels)), f"(?P<f{place}>{'|'.join(map(_label, sorted(labels, reverse=True)))})"))
    estimate = re.escape(control.words.estimate)
    longest_first = "|".join(choice for _, choice in sorted(choices, reverse=True))
    return re.compile(rf"^[ \t]*(?:{longest_first})(?:(?<!\w)|(?!\w))(?: {estimate})?:?[ \t]*", re.I | re.M)


def _label(label: str) -> str:
    pieces = re.findall(r"\{unit\}|\w+|\S", label)
    return r"[ \t]*".join(_UNIT if piece == "{unit}" else re.escape(piece) for piece in pieces)


def fields_in(text: str, pattern: re.Pattern[str], control: Control) -> Iterator[tuple[str, int, int]]:
    """Each field's name, and the place of its text, which runs on to the next label or empty line."""
    labels, names = list(pattern.finditer(text)), list(control.fields)
    for found, following in zip(labels, [*labels[1:], None], strict=False):
        words = re.split(r"\n[ \t]*\n", text[found.end() : following.start() if following else None], maxsplit=1)[0]
        yield names[int(str(found.lastgroup)[1:])], found.end(), found.end() + len(words.rstrip())
