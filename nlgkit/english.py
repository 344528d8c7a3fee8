"""The little English that every domain needs: tokens, spacing, number words and articles."""

import re
import unicodedata
from collections.abc import Sequence

from nlgkit.values import Value

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?=n't\b)|n't\b|'(?:s|ll|ve|re|d|m)\b|\w+(?:-\w+)*|\S")
_CLOSES = re.compile(r"[.,;:!?%)\]/]|'(?:s|ll|ve|re|d|m)?|n't")
_OPENS = frozenset("([$£€/")
_VOWEL_SOUND = re.compile(r"(?!one\b|uni|use|usu|eu|utah)(?:[aeiou]|8|1[18](?!\d)|hour|hono)", re.IGNORECASE)


def tokenise(text: str) -> list[str]:
    """Split a text into words, clitics and punctuation. An accent that was stored apart is joined to its letter."""
    return _TOKEN.findall(unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def spacing(words: Sequence[str]) -> list[str]:
    """What stands before each word: a space, or nothing. A lone hyphen joins its neighbours; two make a dash."""
    gaps, quoted, glued = [], False, True
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        closes_quote, hyphen = word == '"' and quoted, word == "-" and before != "-"
        quoted ^= word == '"'
        gaps.append("" if glued or closes_quote or (hyphen and after != "-") or _CLOSES.fullmatch(word) else " ")
        glued = hyphen or word in _OPENS or (word == '"' and quoted)
    return gaps


def spell(value: Value, form: str = "") -> str:
    """A value as it is written. The form "word" spells out 0 to 9; "a" and "an" do too, and stand for 1."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and 0 <= value <= 9 and form in ("word", "a", "an"):
        return form if value == 1 and form != "word" else NUMBER_WORDS[value]
    return str(value)


def names_and_figures(tokens: Sequence[object]) -> list[str]:
    """A sentence's words that begin with a digit, or, after the first, look like names. "I" and "GB" do not."""
    return [
        word
        for place, word in enumerate(tokens)
        if isinstance(word, str) and (word[0].isdigit() or (place and word[0].isupper() and not word.isupper()))
    ]


def article(word: str) -> str:
    """The indefinite article, by the sound that a word or a number begins with."""
    return "an" if _VOWEL_SOUND.match(word) else "a"
