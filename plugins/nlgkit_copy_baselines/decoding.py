"""A copy model's side of the beam search."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from nlgkit import ENTITY, Plan, Sentence, Slot
from nlgkit.neural.beam import Candidate, Search, State
from nlgkit.neural.layers import IMPOSSIBLE, select
from nlgkit.neural.records import pad
from nlgkit.neural.vocabulary import PAD
from nlgkit_copy_baselines.network import NO_RECORD, CopyWriter

_SHORTLIST, _FORMS, _TIE_BREAK = 4, 2, 0.01
_FIGURES_OF_A_TOLD_ENTITY = 3


class CopySearch(Search):
    """The search's symbols are words and slots. A slot stands for the hypothesis's best record in that form.

    A state is the decoder's, the record that each symbol would copy next, and the records of the sentence so far.
    """

    def __init__(self, network: CopyWriter[Any], plans: Sequence[Plan]) -> None:
        super().__init__(network, plans)
        self.network, grids = network, self.grids
        self.slots = {symbol: token for symbol, token in enumerate(self.tokens) if isinstance(token, Slot)}
        self.slot_symbols = torch.tensor(list(self.slots), dtype=torch.long, device=self.device)
        self.forms = (network.is_slot.cumsum(0) - 1)[self.writable[self.slot_symbols]]
        self.slot_of = torch.full((len(self.writable),), len(self.slots), device=self.device)
        self.slot_of[self.slot_symbols] = torch.arange(len(self.slots), device=self.device)
        self.spellings = pad(map(self._spellings, plans, range(len(plans))), self.device, NO_RECORD)
        """(documents, records, slots): the word for each record in each form; NO_RECORD if it is of another kind."""
        padded = torch.nn.functional.pad(self.spellings.clamp(min=PAD), (0, _FORMS))
        self.usual_spellings = padded.topk(_FORMS).values
        self.rows = pad((grid.rows for grid in grids), self.device)
        self.is_name = pad(([kind == ENTITY for kind in grid.kinds] for grid in grids), self.device).bool()
        self.stated = torch.zeros_like(self.is_name)
        self.states = network.first_state(self.encoded)

    def _spellings(self, plan: Plan, document: int) -> list[list[int]]:
        grid, slots = self.grids[document], self.slots.values()
        return [
            [self.network.spelling(slot.bind(record), plan.table) if slot.kind == kind else NO_RECORD for slot in slots]
            for record, kind in zip(grid.records, grid.kinds, strict=True)
        ]

    def start(self, documents: Tensor) -> State:
        offers = torch.full((len(documents), 1, len(self.slots) + 1), NO_RECORD, device=self.device)
        return self.states[documents, None], offers, offers[..., :0]

    def focus(self, documents: Tensor) -> None:
        self.documents, self.memory, self.records = (
            documents,
            self.encoded.steps[documents],
            self.encoded.records[documents],
        )
        stated, rows = self.stated[documents].float(), self.rows[documents]
        told = torch.zeros_like(stated).scatter_add(1, rows, stated).gather(1, rows) / _FIGURES_OF_A_TOLD_ENTITY
        self.penalties = (self.options.name_penalty * told.clamp(max=1) * self.is_name[documents])[:, None]

    def step(self, symbols: Tensor, state: State) -> tuple[Tensor, State]:
        network, (decoder, offers, trail) = self.network, state
        sources = offers.gather(2, self.slot_of[symbols][..., None])
        copied = network.copied(select(self.records.vectors, sources[..., 0].clamp(min=0))) * (sources != NO_RECORD)
        inputs = network.embedding(self.writable[symbols]) + network.wanted_mark + copied
        decoder, trail = network.decoder.step(inputs, decoder, self.memory), torch.cat([trail, sources], 2)

        outputs = decoder[..., -1, :]
        scores = network.record_scores(outputs, self.records)
        # The penalty moves probability from one name to another; it does not make naming less likely.
        penalised = scores - self.penalties
        penalised += scores.logsumexp(-1, keepdim=True) - penalised.logsumexp(-1, keepdim=True)
        words, records = network.routes(outputs, network.word_scores(outputs), penalised)
        copies, offers = self._best_copies(outputs, words, records, trail)
        steps = words[..., self.writable[:-1]]
        steps[..., self.slot_symbols] = copies
        return steps, (decoder, torch.nn.functional.pad(offers, (0, 1), value=NO_RECORD), trail)

    def _best_copies(self, outputs: Tensor, words: Tensor, records: Tensor, trail: Tensor) -> tuple[Tensor, Tensor]:
        """For each slot symbol, its best record's log-probability and position: (documents, beam, slots)."""
        ranks = records
        if self.network.sums_routes:
            # Joint copy writes many figures from its vocabulary. Among the records with that value, the pointer picks.
            usual = self.usual_spellings[self.documents].flatten(1)[:, None].expand(-1, words.size(1), -1)
            spelled = words.gather(2, usual).masked_fill(usual == PAD, IMPOSSIBLE).unflatten(2, (-1, _FORMS)).amax(3)
            ranks = torch.maximum(records, spelled) + _TIE_BREAK * records
        shortlist = ranks.topk(min(_SHORTLIST, records.size(-1))).indices
        likelihoods = records.gather(2, shortlist)
        vectors = select(self.records.vectors, shortlist.flatten(1)).unflatten(1, shortlist.shape[1:])
        forms = self.network.form_probabilities(outputs[:, :, None].expand_as(vectors), vectors)[..., self.forms]
        spellings = self.spellings[self.documents[:, None, None], shortlist]
        totals = likelihoods[..., None] + forms
        if self.network.sums_routes:
            written = words.gather(2, spellings.clamp(min=0).flatten(2)).view_as(spellings)
            totals = torch.logaddexp(totals, written.masked_fill(spellings == PAD, IMPOSSIBLE))
        unfit = (spellings == NO_RECORD) | (likelihoods[..., None] < IMPOSSIBLE / 2)
        best, which = totals.masked_fill(unfit, -math.inf).max(2)
        offers = shortlist.gather(2, which)
        if self.options.no_repeats:
            documents = self.documents[:, None, None]
            again = self.stated[documents, offers] | (offers[..., None] == trail[:, :, None]).any(-1)
            best = best.masked_fill(again & ~self.is_name[documents, offers], -math.inf)
        return best, offers

    def end(self, documents: Tensor, chosen: Sequence[Candidate]) -> None:
        self.states[documents] = torch.stack([candidate.state[0] for candidate in chosen])
        for document, candidate in zip(documents, chosen, strict=True):
            self.stated[document, _copied(candidate)] = True
        self.stated &= ~self.is_name

    def sentence(self, document: int, candidate: Candidate) -> Sentence:
        records = self.grids[document].records
        return super().sentence(document, candidate).bind(records[position] for position in _copied(candidate))


def _copied(candidate: Candidate) -> list[int]:
    return [position for position in candidate.state[2].tolist() if position != NO_RECORD]
