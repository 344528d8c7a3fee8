"""How much of the training texts the alignment found in their tables."""

from collections.abc import Sequence

from nlgkit.errors import note
from nlgkit.values import Example


def report_coverage(examples: Sequence[Example], valid: Sequence[Example]) -> None:
    slots = sum(len(example.valid) for example in examples)
    note(f"{len(examples)} texts to train on, with {slots} slots; {len(valid)} to validate on")
