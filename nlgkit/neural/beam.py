"""Beam search, a sentence at a time, for many documents at once."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs
import torch
from torch import Tensor

from nlgkit.neural.records import Grid, RecordBatch
from nlgkit.neural.vocabulary import START
from nlgkit.neural.writing import Writer
from nlgkit.values import Plan, Sentence, Template

State: TypeAlias = tuple[Tensor, ...]
"""Tensors that begin (documents, beam, ...). The search reorders them; it never looks inside."""

_END_OF_SENTENCE, _END_OF_DOCUMENT = 0, 1  # positions in Writer.writable()


@attrs.frozen
class Candidate:
    """A finished sentence. `symbols` are positions in `Search.writable`; `state` is without its first two axes."""

    score: float
    symbols: tuple[int, ...]
    state: State


@attrs.define
class _Document:
    sentences: list[Sentence] = attrs.Factory(list)
    tokens: int = 0
    blocked: dict[tuple[int, ...], set[int]] = attrs.Factory(dict)
    """What may not follow a run of symbols. A run from a sentence's start begins with -1."""


class Search:
    """A network's side of the search is in `begin`, `focus`, `step` and `end`. `documents` are positions in a batch."""

    @classmethod
    def templates(cls, network: Writer[Any, Any], plans: Sequence[Plan]) -> list[Template]:
        documents = cls(network, plans).write() if plans else []
        return [Template.of(plan, sentences) for plan, sentences in zip(plans, documents, strict=True)]

    def __init__(self, network: Writer[Any, Any], plans: Sequence[Plan]) -> None:
        """Each plan is encoded once, for all its sentences and beams."""
        self.options, self.device = network.options, network.device
        self.grids = [Grid.of(plan, self.options.domain) for plan in plans]
        self.encoded = network.encoder(RecordBatch.of([network.records.arrays(g) for g in self.grids], self.device))
        writable = network.writable()
        self.tokens = [network.words.token(number) for number in writable]
        self.writable = torch.tensor([*writable, START], device=self.device)
        """The vocabulary's number for each symbol. The search begins each sentence with the last one."""

    def begin(self, documents: Tensor) -> State:
        """The state before each document's next sentence, with a beam of one."""
        raise NotImplementedError

    def focus(self, documents: Tensor) -> None:
        """The next steps are for these documents."""
        raise NotImplementedError

    def step(self, symbols: Tensor, state: State) -> tuple[Tensor, State]:
        """Read (documents, beam) symbols. Return the next one's log-probabilities, (documents, beam, tokens)."""
        raise NotImplementedError

    def end(self, documents: Tensor, chosen: Sequence[Candidate]) -> None:
        """These sentences have been written."""
        raise NotImplementedError

    def sentence(self, document: int, candidate: Candidate) -> Sentence:
        return Sentence(self.tokens[symbol] for symbol in candidate.symbols)

    @torch.no_grad()
    def write(self) -> list[list[Sentence]]:
        documents = [_Document() for _ in self.grids]
        going = list(range(len(documents)))
        while going:
            best = self._best_sentences(going, documents)
            if not (going := [number for number in going if number in best and best[number].symbols]):
                break
            self.end(torch.tensor(going, device=self.device), [best[number] for number in going])
            for number in going:
                self._add(documents[number], self.sentence(number, best[number]), best[number].symbols)
            going = [number for number in going if documents[number].tokens < self.options.max_tokens]
        return [document.sentences for document in documents]

    def _add(self, document: _Document, sentence: Sentence, symbols: tuple[int, ...]) -> None:
        document.sentences.append(sentence)
        document.tokens += len(symbols)
        runs = [symbols[start : start + self.options.block_ngrams] for start in range(len(symbols))]
        runs = [run for run in runs if run and len(run) == self.options.block_ngrams]
        if self.options.block_openings:
            runs.append((-1, *(*symbols, _END_OF_SENTENCE)[: self.options.block_openings]))
        for *before, last in runs:
            document.blocked.setdefault(tuple(before), set()).add(last)

    def _best_sentences(self, numbers: list[int], documents: Sequence[_Document]) -> dict[int, Candidate]:
        """Each document's next sentence. It is empty at the document's end, and missing if none is acceptable."""
        options, best = self.options, dict[int, Candidate]()
        finished = dict.fromkeys(numbers, 0)
        active = torch.tensor(numbers, device=self.device)
        state = self.begin(active)
        self.focus(active)
        scores = torch.zeros(len(numbers), 1, device=self.device)
        symbols = torch.full((len(numbers), 1), len(self.tokens), device=self.device)
        prefixes: list[list[tuple[int, ...]]] = [[()] for _ in numbers]

        for length in range(options.max_sentence + 1):
            steps, state = self.step(symbols, state)
            totals = self._allowed(steps, prefixes, [documents[number] for number in numbers]) + scores[..., None]
            endings = totals[..., _END_OF_SENTENCE if length else _END_OF_DOCUMENT]
            going_on = totals[..., 2:].flatten(1)
            scores, picks = going_on.topk(min(options.beam, going_on.size(1)))
            scale = (length + 1) ** options.length_bonus

            # The end of a document is one symbol, so it is weighed against first words, not against sentences.
            bar = scores[:, -1:] if length else scores[:, :1]
            ended = ((endings >= bar) | (length == options.max_sentence)) & endings.isfinite()
            for row, beam in ended.nonzero().tolist():
                number, score = numbers[row], float(endings[row, beam]) / scale if length else math.inf
                if number not in best or score > best[number].score:
                    candidate = Candidate(score, prefixes[row][beam], tuple(part[row, beam] for part in state))
                    if length and not self._acceptable(self.sentence(number, candidate)):
                        continue
                    best[number] = candidate
                finished[number] += 1 if length else options.beam

            hopes = (scores[:, 0] / scale).tolist()
            rows = [
                row
                for row, (number, hope) in enumerate(zip(numbers, hopes, strict=True))
                if hope > -math.inf and (finished[number] < options.beam or hope > best[number].score)
            ]
            if not rows:
                break
            kept = torch.tensor(rows, device=self.device)
            if len(rows) < len(numbers):
                numbers, active = [numbers[row] for row in rows], active[kept]
                self.focus(active)
            scores, picks, choices = scores[kept], picks[kept], len(self.tokens) - 2
            parents, symbols = picks // choices, picks % choices + 2
            state = tuple(part[kept[:, None], parents] for part in state)
            prefixes = [
                [(*prefixes[row][parent], symbol) for parent, symbol in zip(origins, added, strict=True)]
                for row, origins, added in zip(rows, parents.tolist(), symbols.tolist(), strict=True)
            ]
        return best

    def _allowed(self, steps: Tensor, prefixes: list[list[tuple[int, ...]]], documents: list[_Document]) -> Tensor:
        context, openings = self.options.block_ngrams - 1, self.options.block_openings
        banned = []
        for row, (document, beams) in enumerate(zip(documents, prefixes, strict=True)):
            if not beams[0] and document.tokens < max(1, self.options.min_tokens):
                banned.append((row, 0, _END_OF_DOCUMENT))
            for beam, prefix in enumerate(beams if document.blocked else ()):
                if 0 <= context <= len(prefix):
                    banned += [(row, beam, s) for s in document.blocked.get(prefix[len(prefix) - context :], ())]
                if len(prefix) < openings:
                    banned += [(row, beam, s) for s in document.blocked.get((-1, *prefix), ())]
        if banned:
            steps[torch.tensor(banned, device=self.device).unbind(1)] = -math.inf
        return steps

    def _acceptable(self, sentence: Sentence) -> bool:
        return not self.options.supported or self.options.domain.verifiable(sentence)
