"""What a document has said so far, as features of each row. The paper's filler has none of this."""

from collections.abc import Sequence

import numpy as np

from nlgkit import ENTITY
from nlgkit.neural.records import Array, Grid

# The first code of each feature.
_PLACE, _RECENCY, _TOLD, _GROUP, _QUEUE, CODES = 0, 8, 13, 16, 19, 24
FEATURES = 5


class History:
    def __init__(self, grid: Grid) -> None:
        size = len(grid.roles)
        groups: dict[str | None, int] = {}
        self._groups = np.zeros(size, np.int8)
        name_types = [""] * size
        for record, kind, row in zip(grid.records, grid.kinds, grid.rows, strict=True):
            self._groups[row] = groups.setdefault(record.group, len(groups) % 127)
            name_types[row] = record.type if kind == ENTITY else name_types[row]
        types = np.array(name_types)
        peers = (self._groups[:, None] == self._groups) & (types[:, None] == types)
        self._peers_above = np.tril(peers, -1).astype(np.float32)

        self.subject: int | None = None
        """The row that the last sentence with a name began with."""
        self._last_named: int | None = None
        self._sentences_ago = np.full(size, -1)
        self._told = np.zeros(size, int)
        self._codes = self._between_sentences()

    def codes(self, before: Sequence[int], after: Sequence[int] | None = None) -> Array:
        """(rows, FEATURES), given the rows named in this sentence before a slot and, for a value slot, after it."""
        codes = self._codes.copy()
        if after is None:
            places = [(row, 1 + min(distance, 1)) for distance, row in enumerate(reversed(before))]
        else:
            places = [(row, 3 + min(distance, 2)) for distance, row in enumerate(reversed(before))]
            places += [(row, 6 + min(distance, 1)) for distance, row in enumerate(after)]
        for row, place in reversed(places):
            codes[row, 0] = _PLACE + place
        if (last := before[-1] if before else self._last_named) is not None:
            codes[:, 3] = _GROUP + 1 + (self._groups != self._groups[last])
        return codes

    def add(self, named: Sequence[int], told: Sequence[int]) -> None:
        """A sentence has named these rows, and stated a value of each of those."""
        self._sentences_ago[self._sentences_ago >= 0] += 1
        if named:
            self.subject, self._last_named = named[0], named[-1]
        self._sentences_ago[list(named or told)] = 0
        np.add.at(self._told, list(told), 1)
        self._codes = self._between_sentences()

    def _between_sentences(self) -> Array:
        ago, untold = self._sentences_ago, self._told == 0
        recency = np.where(ago < 0, 0, 2 + (ago > 0) + (ago > 2))
        if self.subject is not None:
            recency[self.subject] = 1
        codes = np.empty((len(ago), FEATURES), np.int8)
        codes[:, 0], codes[:, 1], codes[:, 3] = _PLACE, _RECENCY + recency, _GROUP
        codes[:, 2] = _TOLD + ~untold + (self._told > 2)
        # How many like entities above this one in its group still wait for their turn.
        codes[:, 4] = _QUEUE + np.where(untold, np.minimum(self._peers_above @ untold, 3), 4)
        return codes
