"""The patterns of data/checks.toml."""

import re
import tomllib

from nlgkit_basketball.lexicon import DATA


class _Rules:
    """Each pattern is an attribute, compiled when it is first used."""

    def __init__(self) -> None:
        self._data = tomllib.loads((DATA / "checks.toml").read_text(encoding="utf-8"))

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if name not in self._data["rules"]:
            raise AttributeError(name)
        alternatives = "|".join(f"(?:{line})" for line in self._data["rules"][name].strip().splitlines())
        expanded = re.sub(r"\{([a-z_]+)\}", lambda phrase: str(self._data["phrases"][phrase[1]]), alternatives)
        setattr(self, name, pattern := re.compile(rf"(?<!\S)(?:{expanded})(?!\S)"))
        return pattern


RULES = _Rules()


def marked(match: re.Match[str]) -> int:
    """The group that holds the offending words: the one that took part, or else the whole match."""
    return match.lastindex or 0
