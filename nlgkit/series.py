"""How a domain describes a series to a planner."""

import attrs

from nlgkit.values import Record


@attrs.frozen
class Series:
    section: str
    records: tuple[Record, ...]
