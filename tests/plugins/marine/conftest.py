"""All weather in these tests is invented, but for the two tables of the SumTime paper."""

from functools import cache

import pytest

import nlgkit


@pytest.fixture(scope="session")
def marine(tmp_path_factory):
    """The marine pipeline, with these lines of a control file and these options of the domain."""
    registry = nlgkit.Registry()

    @cache
    def load(control="", **options):
        if control:
            options["control"] = tmp_path_factory.mktemp("style") / "house.toml"
            options["control"].write_text(f"version = 1\n{control}", encoding="utf-8")
        return nlgkit.load("marine", registry=registry, set={f"domain.{key}": value for key, value in options.items()})

    return load


@pytest.fixture(scope="session")
def forecast(marine):
    """The sections for columns of values, `step` hours apart from midnight unless a `time` column is given."""

    def write(control="", step=3, **columns):
        count = len(next(iter(columns.values())))
        columns = {"time": [f"{step * row % 24:02}:00" for row in range(count)], **columns}
        [text] = marine(control).generate(
            [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        )
        return text.sections

    return write
