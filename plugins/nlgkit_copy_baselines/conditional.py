"""Conditional copy (Gülçehre et al. 2016), as Wiseman et al. (2017) adapt it."""

from collections.abc import Mapping, Sequence

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid

from nlgkit.neural.vocabulary import PAD
from nlgkit_copy_baselines import ConditionalCopy
from nlgkit_copy_baselines.network import Batch, CopyWriter


class ConditionalCopyWriter(CopyWriter[ConditionalCopy]):
    def __init__(self, options: ConditionalCopy, vocabularies: Mapping[str, Sequence[str]]) -> None:
        super().__init__(options, vocabularies)
        self.switch = nn.Linear(options.width, 1)

    def routes(self, outputs: Tensor, words: Tensor, records: Tensor) -> tuple[Tensor, Tensor]:
        switch = self.switch(outputs)
        return logsigmoid(-switch) + words.log_softmax(-1), logsigmoid(switch) + records.log_softmax(-1)

    def batch_loss(self, batch: Batch) -> Tensor:
        """The alignment tells the switch when to copy, so each step pays for one route only."""
        real, copies = batch.targets != PAD, batch.copies
        switches = self.switch(batch.outputs[real])[:, 0]
        switching = binary_cross_entropy_with_logits(switches, copies[real].float(), reduction="sum")
        written = real & ~copies
        writing = cross_entropy(self.word_scores(batch.outputs[written]), batch.targets[written], reduction="sum")
        records = self.record_scores(batch.outputs, batch.encoded.records)[copies].log_softmax(-1)
        return switching + writing - self.copy_probabilities(batch, records).sum()
