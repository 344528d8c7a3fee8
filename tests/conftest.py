import os
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest

from nlgkit.cli import main

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Finished(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora, which are not part of the project."""
    if not os.environ.get("NLGKIT_DATA"):
        pytest.skip("NLGKIT_DATA does not name the folder of public corpora")
    return Path(os.environ["NLGKIT_DATA"])
