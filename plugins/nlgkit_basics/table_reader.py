"""The general table reader."""

from collections.abc import Iterator

import attrs

import nlgkit


@attrs.frozen
class TableReader(nlgkit.Reader):
    """Read rows and columns."""

    name = "table"
    general = True

    def read(self, input: nlgkit.Input) -> Iterator[nlgkit.Table]:
        raise NotImplementedError
