"""Li and Wan's delayed copy network."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import attrs

import nlgkit
from nlgkit import option
from nlgkit.neural import PAPER_ENCODER, EncoderOptions

if TYPE_CHECKING:
    from nlgkit_delayed_copy.network import CopyNetwork

Loss = Literal["ranking", "nll"]

_PAPER = {"entity_loss": "ranking", "history": False, "blind": False, "cues": False, "no_repeats": False, "skip": False}


@attrs.frozen(slots=False)
class DelayedCopy(EncoderOptions, nlgkit.Filler):
    """Point each slot of a finished template at a record (Li and Wan 2018, section 3.2)."""

    name = "delayed-copy"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"paper": {**PAPER_ENCODER, **_PAPER}}

    epochs: int = option(12, "Passes over the training data, unless time runs out first.", minimum=1)
    double_attention: bool = option(True, "Attend to the template as well as to the records.", trained=True)
    position_attention: bool = option(True, "Let that attention see each word's distance from the slot.", trained=True)
    loss: Loss = option("ranking", "The paper's pairwise ranking loss, or log-likelihood.", trained=True)
    entities_first: bool = option(
        True, "Fill entity slots first, then the rest from the records of those entities alone (S*).", trained=True
    )

    entity_loss: Loss = option("nll", 'The loss on entity slots, where loss = "ranking".', trained=True)
    history: bool = option(True, "Know who has been named, and where. The paper sees one sentence.", trained=True)
    blind: bool = option(True, "Choose among an entity's records without seeing their values.", trained=True)
    cues: bool = option(True, "Hold each slot to what the domain says its sentence claims: the column, who led.")
    no_repeats: bool = option(True, "Prefer entities whose figures in this sentence have not been stated yet.")
    patience: float = option(4.0, "How far below the best score to look for entities that pass those two.", minimum=0)
    skip: bool = option(True, "Leave out a sentence that no choice of entities makes pass.")

    def fill(self, template: nlgkit.Template) -> nlgkit.Text:
        return self.fill_batch([template])[0]

    def fill_batch(self, templates: Sequence[nlgkit.Template]) -> list[nlgkit.Text]:
        from nlgkit_delayed_copy.filling import bind_templates

        return [self.domain.render(template) for template in bind_templates(self._network, templates)]

    def without_omissions(self) -> Self:
        return attrs.evolve(self, skip=False, no_repeats=False)

    def train(self, job: nlgkit.Training) -> Mapping[str, Any]:
        from nlgkit.neural.trainer import train
        from nlgkit_delayed_copy.network import CopyNetwork

        return train(CopyNetwork, self, job)

    @cached_property
    def _network(self) -> "CopyNetwork":
        from nlgkit_delayed_copy.network import CopyNetwork

        return CopyNetwork.load(self)


@nlgkit.hookimpl
def nlgkit_fillers() -> list[type[nlgkit.Filler]]:
    return [DelayedCopy]
