"""The components that any subject can use."""

import nlgkit
from nlgkit_basics.stages import AllRecords, Bound, Generic
from nlgkit_basics.table_reader import TableReader


@nlgkit.hookimpl
def nlgkit_readers() -> list[type[nlgkit.Reader]]:
    return [TableReader]


@nlgkit.hookimpl
def nlgkit_domains() -> list[type[nlgkit.Domain]]:
    return [Generic]


@nlgkit.hookimpl
def nlgkit_planners() -> list[type[nlgkit.Planner]]:
    return [AllRecords]


@nlgkit.hookimpl
def nlgkit_fillers() -> list[type[nlgkit.Filler]]:
    return [Bound]
