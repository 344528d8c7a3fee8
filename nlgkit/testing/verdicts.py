"""Running contracts without pytest."""

import tempfile
from collections.abc import Iterable, Iterator
from typing import Literal
from unittest import SkipTest

import attrs
from hypothesis.configuration import set_hypothesis_home_dir

from nlgkit.testing.rules import ContractError
from nlgkit.testing.suite import Contract


@attrs.frozen
class Verdict:
    contract: Contract
    outcome: Literal["passed", "failed", "skipped"]
    error: Exception | None = None

    @property
    def reason(self) -> str:
        return "" if self.error is None else f"{self.error}\n".removeprefix(f"{self.contract}: ")


def verdicts(contracts: Iterable[Contract]) -> Iterator[Verdict]:
    """Hypothesis's caches go to a temporary folder, instead of the user's."""
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            yield from map(_verdict, contracts)
        finally:
            set_hypothesis_home_dir(None)


def _verdict(contract: Contract) -> Verdict:
    try:
        contract.check()
    except ContractError as error:
        return Verdict(contract, "failed", error)
    except SkipTest as error:
        return Verdict(contract, "skipped", error)
    return Verdict(contract, "passed")
