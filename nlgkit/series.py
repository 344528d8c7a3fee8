"""How a domain describes change over time to a planner. See `Domain.series`."""

import bisect
import itertools
import math
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TypeAlias

import attrs

from nlgkit.values import Record, Time, Value

__all__ = ["BREAK_POINTS", "SERIES", "Curve", "Series", "curve_at"]

SERIES = "series"
"""Provided by a domain that implements `series`."""

BREAK_POINTS = "break points"
"""Provided by a planner whose messages each hold a section's records at one time, in time order."""

Curve: TypeAlias = tuple[tuple[float, float], ...] | float
"""An amount that may depend on a value: a number, or steps of (from this value up, the amount) in rising order."""


def curve_at(curve: Curve, value: float) -> float:
    """The amount at a value. The first step also holds below its start."""
    if not isinstance(curve, tuple):
        return curve
    return curve[max(bisect.bisect_right(curve, (value, math.inf)) - 1, 0)][1]


@attrs.frozen
class Series:
    """One variable's records in time order, and what a summary of them must respect.

    A number lies on a line with its neighbours. Text is a category: it forms runs and is never interpolated.
    Records without times are taken to be evenly spaced.
    """

    section: str
    """The section of the document. The series of one section are described together."""
    records: tuple[Record, ...] = attrs.field(repr=False)
    tolerance: Curve = attrs.field(default=0.0, kw_only=True)
    """The error function: how far a point may lie from the line that stands for it."""
    cycle: float | None = attrs.field(default=None, kw_only=True)
    """The value that equals zero in a circular series: 360 for bearings."""
    thresholds: tuple[float, ...] = attrs.field(default=(), kw_only=True)
    """Values, in rising order, whose every crossing must be told. A value on a threshold is above it."""
    alerts: Collection[str] = attrs.field(default=(), kw_only=True)
    """Categories whose every start and end must be told."""
    ceiling: float = attrs.field(default=math.inf, kw_only=True)
    """Values above this are all alike."""
    gap: timedelta | None = attrs.field(default=None, kw_only=True)
    """The longest step that is not a gap in the data."""
    limit: int | None = attrs.field(default=None, kw_only=True)
    """The most points to choose for the section, besides crossings and the ends of gaps."""

    @cached_property
    def moments(self) -> list[float]:
        """Each record's time as a number: seconds, on an axis that all series share."""
        return [float(index) if each.time is None else _seconds(each.time) for index, each in enumerate(self.records)]

    @cached_property
    def levels(self) -> list[float | None]:
        """Each record's height on a plot; None for a category. A circular series is unwound: 350, 10 is 350, 370."""
        levels: list[float | None] = []
        last = None
        for record in self.records:
            if isinstance(record.value, str):
                levels.append(None)
                continue
            level = min(record.value, self.ceiling)
            if self.cycle and last is not None:
                # Rounded, so that noise in the last digit cannot decide which way a half turn goes.
                level = last + round(level - last + self.cycle / 2, 6) % self.cycle - self.cycle / 2
            levels.append(last := level)
        return levels

    def band(self, value: Value) -> int:
        """How many thresholds a number has reached; for a category, 1 if it is an alert."""
        return int(value in self.alerts) if isinstance(value, str) else bisect.bisect_right(self.thresholds, value)

    @cached_property
    def crossings(self) -> list[int]:
        """The position of each record that is in another band than the one before it."""
        if not self.thresholds and not self.alerts:
            return []
        bands = [self.band(record.value) for record in self.records]
        return [index for index in range(1, len(bands)) if bands[index] != bands[index - 1]]

    @cached_property
    def resumptions(self) -> list[int]:
        """The position of each record that follows a gap."""
        if self.gap is None:
            return []
        longest = self.gap.total_seconds()
        return [index for index, (a, b) in enumerate(itertools.pairwise(self.moments), 1) if b - a > longest]


def _seconds(time: Time) -> float:
    if isinstance(time, datetime):
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
    return time.total_seconds()
