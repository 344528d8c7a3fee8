"""The records that a user's selector picks."""

from collections.abc import Iterable

import numpy as np

from nlgkit.neural.records import Array, Grid


class Selection:
    def __init__(self, grid: Grid) -> None:
        self._names = [
            (record.entity.casefold().split(), (record.group or "").casefold().split()) for record in grid.records
        ]
        self._terms = [terms | {record.type} for record, terms in zip(grid.records, grid.terms, strict=True)]

    def of(self, selector: str) -> Array:
        """(records,). Roles are tried first, then names: an entity's own, or else those of a group's members."""
        terms, words = set(selector.split()), selector.casefold().split()
        if any(mask := [bool(terms) and terms <= each for each in self._terms]):
            return np.array(mask)
        return np.array([bool(words) and any(name[-len(words) :] == words for name in each) for each in self._names])

    def of_any(self, selectors: Iterable[str]) -> Array:
        mask = np.zeros(len(self._terms), bool)
        for selector in selectors:
            mask |= self.of(selector)
        return mask
