"""Market reports from daily prices."""

from pathlib import Path

import nlgkit
from nlgkit_prices.domain import Prices
from nlgkit_prices.realizer import PriceMoves

NLGKIT_API = 1


@nlgkit.hookimpl
def nlgkit_domains() -> list[type[nlgkit.Domain]]:
    return [Prices]


@nlgkit.hookimpl
def nlgkit_realizers() -> list[type[nlgkit.Realizer]]:
    return [PriceMoves]


@nlgkit.hookimpl
def nlgkit_pipelines() -> list[Path]:
    return [Path(__file__).with_name("pipelines.toml")]
