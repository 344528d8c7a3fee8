"""Basketball: the ROTOWIRE reader, the domain, and the models trained for it."""

import nlgkit
from nlgkit_basketball.domain import Basketball
from nlgkit_basketball.rotowire import Rotowire


@nlgkit.hookimpl
def nlgkit_readers() -> list[type[nlgkit.Reader]]:
    return [Rotowire]


@nlgkit.hookimpl
def nlgkit_domains() -> list[type[nlgkit.Domain]]:
    return [Basketball]
