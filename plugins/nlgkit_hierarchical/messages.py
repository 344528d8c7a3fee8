"""The beam search held to a plan: a sentence for each message, and a slot for each of its records in turn."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from nlgkit import Plan, Sentence, Slot, Template
from nlgkit.neural.beam import Candidate, State
from nlgkit.neural.layers import select
from nlgkit.neural.records import pad
from nlgkit.neural.repetition import END_OF_DOCUMENT, END_OF_SENTENCE, Draft, Symbols
from nlgkit.neural.writing import Writer
from nlgkit_hierarchical.decoding import TemplateSearch
from nlgkit_hierarchical.network import TemplateGenerator
from nlgkit_hierarchical.phrases import Phrases

_WORD, _NEVER, _END = -1, -2, 0
"""Beside the kinds of slot, which count from 1: what a symbol needs to come next."""


class MessageSearch(TemplateSearch):
    """A state is the decoder's, and how many records are left.

    A message gets no words if it finds no wording, or has no record for a slot.
    """

    def __init__(self, network: TemplateGenerator, plans: Sequence[Plan]) -> None:
        super().__init__(network, plans)
        self.messages = [plan.messages for plan in plans]
        self.index = 0
        self.positions = [
            [[places[record] for record in message.records if record in places] for message in plan.messages]
            for plan, places in zip(plans, (grid.positions for grid in self.grids), strict=True)
        ]
        kinds = dict.fromkeys(kind for grid in self.grids for kind in grid.kinds)
        self.kinds = {kind: number for number, kind in enumerate(kinds, 1)}
        needs = [self.kinds.get(token.kind, _NEVER) if isinstance(token, Slot) else _WORD for token in self.tokens]
        needs[END_OF_SENTENCE], needs[END_OF_DOCUMENT] = _END, _NEVER
        self.needs = torch.tensor(needs, device=self.device)
        self.is_slot = network.is_slot[self.writable].long()
        self.phrases = Phrases(network.vocabularies["phrases"], network.words, self.tokens)

    @classmethod
    def templates(cls, network: Writer[Any, Any], plans: Sequence[Plan]) -> list[Template]:
        """A plan with no record for a slot has nothing to encode."""
        writable = [any(map(network.options.domain.slot_kind, plan.records)) for plan in plans]
        written = iter(super().templates(network, list(itertools.compress(plans, writable))))
        return [
            next(written) if can else cls.template(plan, [Sentence((), message) for message in plan.messages])
            for plan, can in zip(plans, writable, strict=True)
        ]

    @staticmethod
    def template(plan: Plan, sentences: Sequence[Sentence]) -> Template:
        remaining = iter(sentences)
        sections = {name: tuple(itertools.islice(remaining, len(section))) for name, section in plan.sections.items()}
        return Template(plan, sections)

    @torch.no_grad()
    def write(self) -> list[list[Sentence]]:
        drafts = [Draft(self.options) for _ in self.grids]
        for index in range(max(map(len, self.messages))):
            self.index, going = index, [number for number, each in enumerate(self.messages) if index < len(each)]
            writable = [number for number in going if self.positions[number][index]]
            found = self.next_sentences(writable, drafts) if writable else {}
            self.add(drafts, found)
            for number in set(going) - set(found):
                drafts[number].sentences.append(Sentence((), self.messages[number][index]))
        return [draft.sentences for draft in drafts]

    def begin(self, documents: Tensor) -> None:
        super().begin(documents)
        backwards = [each[self.index][::-1] if self.index < len(each) else [] for each in self.positions]
        messages = pad((positions or [0] for positions in backwards), self.device)
        self.all_rests = self.network.rests_of_messages(self.encoded.records.vectors, messages[:, None])[:, 0]
        self.sizes = torch.tensor([len(positions) for positions in backwards], device=self.device)
        kinds = ([self.kinds[grid.kinds[p]] for p in each] for grid, each in zip(self.grids, backwards, strict=True))
        self.all_due = pad(([_END, *each] for each in kinds), self.device)

    def start(self, documents: Tensor) -> State:
        return (*super().start(documents), self.sizes[documents, None])

    def focus(self, documents: Tensor) -> None:
        super().focus(documents)
        self.rests, self.due = self.all_rests[documents], self.all_due[documents]

    def step(self, symbols: Tensor, state: State) -> tuple[Tensor, State]:
        left = (state[1] - self.is_slot[symbols]).clamp(min=0)
        steps, after = self.guided_step(symbols, state[0], self.guide + self.stepper.gates(select(self.rests, left)))
        allowed = (self.needs == _WORD) | (self.needs == self.due.gather(1, left)[..., None])
        return steps.masked_fill(~allowed, -math.inf), (*after, left)

    def allowed(self, steps: Tensor, prefixes: Sequence[Sequence[Symbols]], drafts: Sequence[Draft]) -> Tensor:
        if self.network.options.known_phrases:
            known = torch.stack([self.phrases.after(prefix) for beams in prefixes for prefix in beams])
            steps = steps.masked_fill(~known.view_as(steps).to(self.device), -math.inf)
        return super().allowed(steps, prefixes, drafts)

    def sentence(self, document: int, candidate: Candidate) -> Sentence:
        return Sentence(super().sentence(document, candidate).tokens, self.messages[document][self.index])

    def acceptable(self, document: int, candidate: Candidate) -> bool:
        """The slots stay open, but the words must suit the records that they were written for."""
        grid, positions, domain = self.grids[document], self.positions[document][self.index], self.options.domain
        sentence = self.sentence(document, candidate)
        if len(sentence.slots) != len(positions):
            return False
        met = all(terms <= grid.terms[at] for terms, at in zip(domain.demands(sentence), positions, strict=True))
        return met and domain.verifiable(sentence.bind(grid.records[at] for at in positions))
