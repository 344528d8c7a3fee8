"""Edit cost (Su et al. 1992, as the SumTime paper uses it): the work of editing, against that of typing it all."""

from collections.abc import Sequence

import attrs

ADD, REPLACE, DELETE = 5, 5, 1


@attrs.frozen
class EditCost:
    """Adds up over texts, so that a corpus is summed before it is divided."""

    work: float = 0
    draft_words: float = 0
    final_words: float = 0

    @classmethod
    def of(cls, draft: Sequence[str], final: Sequence[str]) -> "EditCost":
        """At the cheapest alignment of two texts' words."""
        from rapidfuzz.distance import Levenshtein

        return cls(Levenshtein.distance(draft, final, weights=(ADD, DELETE, REPLACE)), len(draft), len(final))

    def __add__(self, other: "EditCost") -> "EditCost":
        return EditCost(
            self.work + other.work, self.draft_words + other.draft_words, self.final_words + other.final_words
        )

    @property
    def ratio(self) -> float:
        """0 if nothing was changed, and 1 if the drafts saved no typing."""
        return self.work / (ADD * max(self.final_words, 1))

    @property
    def length_ratio(self) -> float:
        """Deleting is cheap, so long drafts flatter the cost. Read the two together."""
        return self.draft_words / max(self.final_words, 1)
