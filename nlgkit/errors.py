"""What nlgkit tells people: errors that stop the work, and warnings and notes that do not."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

log = logging.getLogger("nlgkit")


class NlgkitError(Exception):
    """A failure whose message is all that the user needs: where, what, and what to do."""


class InputError(NlgkitError):
    """A data file, or rows in memory, cannot be read as they are."""


class ConfigError(NlgkitError):
    """A registry, option, control file or model folder is wrong."""


class PluginError(NlgkitError):
    """A component failed in its own code."""


def warn(message: str) -> None:
    """Report something that may make the result wrong, through the `nlgkit` logger."""
    log.warning("%s", message)


def note(message: str) -> None:
    """Report something worth knowing, through the `nlgkit` logger at level INFO."""
    log.info("%s", message)


@contextmanager
def withheld() -> Iterator[list[tuple[int, str]]]:
    """Keep warnings and notes from being reported, and collect their levels and messages."""
    kept: list[tuple[int, str]] = []

    def keep(record: logging.LogRecord) -> bool:
        kept.append((record.levelno, record.getMessage()))
        return False

    log.filters.insert(0, keep)  # the innermost block takes the message
    try:
        yield kept
    finally:
        log.removeFilter(keep)


def suggest(name: str, choices: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest valid choice, or else all of them."""
    from rapidfuzz import fuzz, process

    choices = sorted(choices)
    if nearest := process.extractOne(name, choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=60):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "There are none."
