"""Beam search, a sentence at a time, for many documents at once."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs
import torch
from torch import Tensor

from nlgkit.neural.component import DecoderOptions
from nlgkit.neural.records import Grid, RecordBatch
from nlgkit.neural.vocabulary import START
from nlgkit.neural.writing import Writer
from nlgkit.values import Plan, Sentence, Template

State: TypeAlias = tuple[Tensor, ...]
"""Tensors that begin (documents, beam, ...). The search reorders them; it never looks inside."""
Symbols: TypeAlias = tuple[int, ...]

_END_OF_SENTENCE, _END_OF_DOCUMENT = 0, 1  # positions in Writer.writable()
_BEGINNING = -1
_ATTEMPTS, _DEAD_OPENING = 4, 3


@attrs.frozen
class Candidate:
    """A finished sentence. `symbols` are positions in `Search.writable`; `state` is without its first two axes."""

    score: float
    symbols: Symbols
    state: State


@attrs.define
class _Document:
    sentences: list[Sentence] = attrs.Factory(list)
    tokens: int = 0
    uses: Counter[object] = attrs.Factory(Counter)
    blocked: dict[Symbols, set[int]] = attrs.Factory(dict)
    """What may not follow a run of symbols. A run from a sentence's start begins with _BEGINNING."""

    def add(self, sentence: Sentence, symbols: Symbols, options: DecoderOptions) -> None:
        self.sentences.append(sentence)
        self.tokens += len(symbols)
        self.uses.update(sentence.tokens)
        for start in range(len(symbols) - options.block_ngrams + 1) if options.block_ngrams else ():
            self.block(symbols[start : start + options.block_ngrams])
        if options.block_openings:
            self.block((_BEGINNING, *(*symbols, _END_OF_SENTENCE)[: options.block_openings]))

    def block(self, run: Symbols) -> None:
        self.blocked.setdefault(run[:-1], set()).add(run[-1])


class Search:
    """A network's side of the search is the methods from `begin` to `sentence`. `documents` are batch positions."""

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

    def begin(self, documents: Tensor) -> None:
        """These documents are about to get another sentence."""

    def start(self, documents: Tensor) -> State:
        """The state before that sentence's first word, with a beam of one."""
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
            chosen = self._next_sentences(going, documents)
            if not (going := [number for number in going if number in chosen and chosen[number].symbols]):
                break
            self.end(torch.tensor(going, device=self.device), [chosen[number] for number in going])
            for number in going:
                documents[number].add(self.sentence(number, chosen[number]), chosen[number].symbols, self.options)
            going = [number for number in going if documents[number].tokens < self.options.max_tokens]
        return [document.sentences for document in documents]

    def _next_sentences(self, numbers: list[int], documents: Sequence[_Document]) -> dict[int, Candidate]:
        """Each document's next sentence. It is empty at the document's end, and missing if none can be found."""
        self.begin(torch.tensor(numbers, device=self.device))
        chosen: dict[int, Candidate] = {}
        for _ in range(_ATTEMPTS):
            best, last_hopes = self._search(numbers, documents)
            chosen |= best
            if not (numbers := [number for number in numbers if number not in best and last_hopes.get(number)]):
                break
            # The whole beam went down a path with no acceptable end. Close that path.
            for number in numbers:
                documents[number].block((_BEGINNING, *last_hopes[number][:_DEAD_OPENING]))
        return chosen

    def _search(
        self, numbers: list[int], documents: Sequence[_Document]
    ) -> tuple[dict[int, Candidate], dict[int, Symbols]]:
        """The best acceptable sentences, and each document's last best hypothesis."""
        options, best, last_hopes = self.options, dict[int, Candidate](), dict[int, Symbols]()
        finished = dict.fromkeys(numbers, 0)
        active = torch.tensor(numbers, device=self.device)
        state = self.start(active)
        self.focus(active)
        costs = self._reuse_costs([documents[number] for number in numbers])
        scores = torch.zeros(len(numbers), 1, device=self.device)
        symbols = torch.full((len(numbers), 1), len(self.tokens), device=self.device)
        prefixes: list[list[Symbols]] = [[()] for _ in numbers]

        for length in range(options.max_sentence + 1):
            steps, state = self.step(symbols, state)
            totals = (
                self._allowed(steps - costs, prefixes, [documents[number] for number in numbers]) + scores[..., None]
            )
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
                numbers, active, costs = [numbers[row] for row in rows], active[kept], costs[kept]
                self.focus(active)
            scores, picks, choices = scores[kept], picks[kept], len(self.tokens) - 2
            parents, symbols = picks // choices, picks % choices + 2
            state = tuple(part[kept[:, None], parents] for part in state)
            prefixes = [
                [(*prefixes[row][parent], symbol) for parent, symbol in zip(origins, added, strict=True)]
                for row, origins, added in zip(rows, parents.tolist(), symbols.tolist(), strict=True)
            ]
            last_hopes.update(zip(numbers, (beams[0] for beams in prefixes), strict=True))
        return best, last_hopes

    def _reuse_costs(self, documents: list[_Document]) -> Tensor:
        """(documents, 1, tokens). Slots and punctuation are free, or the search would avoid the data and grammar."""
        uses = [
            [each.uses[token] if isinstance(token, str) and token.isalpha() else 0 for token in self.tokens]
            for each in documents
        ]
        return torch.tensor(uses, device=self.device).log1p().mul(self.options.reuse_penalty)[:, None]

    def _allowed(self, steps: Tensor, prefixes: list[list[Symbols]], documents: list[_Document]) -> Tensor:
        context, openings = self.options.block_ngrams - 1, max(self.options.block_openings, _DEAD_OPENING)
        banned = []
        for row, (document, beams) in enumerate(zip(documents, prefixes, strict=True)):
            if not beams[0] and document.tokens < max(1, self.options.min_tokens):
                banned.append((row, 0, _END_OF_DOCUMENT))
            for beam, prefix in enumerate(beams if document.blocked else ()):
                if 0 <= context <= len(prefix):
                    banned += [(row, beam, s) for s in document.blocked.get(prefix[len(prefix) - context :], ())]
                if len(prefix) < openings:
                    banned += [(row, beam, s) for s in document.blocked.get((_BEGINNING, *prefix), ())]
        if banned:
            steps[torch.tensor(banned, device=self.device).unbind(1)] = -math.inf
        return steps

    def _acceptable(self, sentence: Sentence) -> bool:
        return not self.options.supported or self.options.domain.verifiable(sentence)
