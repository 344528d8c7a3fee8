"""Runs of tokens that people wrote. Held to a plan, a small network forces words together; this keeps it to English."""

from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from nlgkit import ENTITY, Sentence, Slot
from nlgkit.neural.repetition import END_OF_SENTENCE, Symbols
from nlgkit.neural.vocabulary import Vocabulary, symbol_of

_CONTEXT = 3
_LEAST = 2
_EDGE = 0


def _classes(tokens: Iterable[str | Slot], words: Vocabulary) -> list[int]:
    """Each token's number in the vocabulary, with one number for all forms of a figure."""
    first: dict[str, str] = {}
    for symbol in words.symbols:
        if isinstance(slot := words.token(words[symbol]), Slot) and slot.kind != ENTITY:
            first.setdefault(slot.kind, symbol)
    return [words[first.get(t.kind, symbol_of(t)) if isinstance(t, Slot) else t] for t in tokens]


def count_phrases(sentences: Sequence[Sentence], words: Vocabulary) -> list[str]:
    """For each context, one line of numbers: the context, then whatever has followed it more than once."""
    tokens = list(dict.fromkeys(t.bind(None) if isinstance(t, Slot) else t for s in sentences for t in s.tokens))
    classes, counts = dict(zip(map(symbol_of, tokens), _classes(tokens, words), strict=True)), Counter[Symbols]()
    for sentence in sentences:
        padded = [*[_EDGE] * _CONTEXT, *(classes[symbol_of(token)] for token in sentence.tokens), _EDGE]
        counts.update(tuple(padded[start : start + _CONTEXT + 1]) for start in range(len(padded) - _CONTEXT))
    followers: dict[Symbols, list[int]] = {}
    for run in sorted(run for run, count in counts.items() if count >= _LEAST):
        followers.setdefault(run[:-1], []).append(run[-1])
    return [" ".join(map(str, [*context, *after])) for context, after in followers.items()]


class Phrases:
    def __init__(self, lines: Sequence[str], words: Vocabulary, tokens: Sequence[str | Slot]) -> None:
        """`tokens` are those of a search."""
        numbers = [tuple(map(int, line.split())) for line in lines]
        self._classes = _classes(tokens, words)
        self._classes[END_OF_SENTENCE] = _EDGE
        self._followers = {each[:_CONTEXT]: each[_CONTEXT:] for each in numbers}
        self._masks: dict[Symbols, Tensor] = {}

    def after(self, prefix: Symbols) -> Tensor:
        """(tokens,): which may follow the start of a sentence."""
        context = (*[_EDGE] * _CONTEXT, *(self._classes[symbol] for symbol in prefix[-_CONTEXT:]))[-_CONTEXT:]
        if context not in self._masks:
            followers = set(self._followers.get(context, ()))
            self._masks[context] = torch.tensor([each in followers for each in self._classes])
        return self._masks[context]
