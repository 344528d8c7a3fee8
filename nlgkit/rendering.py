"""From words to a string, keeping track of where each record lands."""

import re
from collections.abc import Callable, Mapping, Sequence

import attrs

from nlgkit.values import Record, Span, Template, Text

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?=n't\b)|n't\b|'(?:s|ll|ve|re|d|m)\b|\w+(?:-\w+)*|\S")
_CLOSES = re.compile(r"[.,;:!?%)\]]|'(?:s|ll|ve|re|d|m)?|n't")
_OPENS = frozenset("([$£€")


@attrs.frozen
class Word:
    """A token of a template as it is written: a plain word, or what a slot says about its record."""

    text: str
    record: Record | None = None


def tokenise(text: str) -> list[str]:
    """Split English into words, clitics and punctuation."""
    return _TOKEN.findall(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def spacing(words: Sequence[str]) -> list[str]:
    """What stands before each word in ordinary English: a space, or nothing."""
    gaps, quoted, glued = [], False, True
    for word in words:
        closes_quote = word == '"' and quoted
        quoted ^= word == '"'
        gaps.append("" if glued or closes_quote or _CLOSES.fullmatch(word) else " ")
        glued = word in _OPENS or (word == '"' and quoted)
    return gaps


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
            text += gap + word.text
            if word.record is not None:
                spans.append(Span(len(text) - len(word.text), len(text), word.record))
        sections[name] = text[start:]
    tokens = tuple(token for section in words.values() for word in section for token in word.text.split())
    return Text(template, text, sections, tokens, tuple(spans))
