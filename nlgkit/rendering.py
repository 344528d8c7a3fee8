"""From words to a string, keeping track of where each record lands."""

from collections.abc import Callable, Mapping, Sequence

import attrs

from nlgkit.values import Record, Span, Template, Text


@attrs.frozen
class Word:
    """A token of a template as it is written: a plain word, or what a slot says about its record."""

    text: str
    record: Record | None = None


def assemble(
    template: Template,
    words: Mapping[str, Sequence[Word]],
    gaps: Callable[[Sequence[str]], Sequence[str]],
    heading: str,
    labels: Mapping[str, str],
) -> Text:
    """Lay out the heading, then a line for each section that has words."""
    text, sections, spans = heading, {}, []
    for name, section in words.items():
        if not section:
            continue
        text += ("\n" if text else "") + labels[name]
        start = len(text)
        for gap, word in zip(gaps([word.text for word in section]), section, strict=True):
            text += gap + word.text if word.text else ""
            if word.record is not None:
                spans.append(Span(len(text) - len(word.text), len(text), word.record))
        sections[name] = text[start:]
    tokens = tuple(token for section in words.values() for word in section for token in word.text.split())
    return Text(template, text, sections, tokens, tuple(spans))
