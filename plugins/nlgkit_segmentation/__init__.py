"""Content selection for series, by bottom-up segmentation."""

import nlgkit
from nlgkit_segmentation.planner import Segmentation


@nlgkit.hookimpl
def nlgkit_planners() -> list[type[nlgkit.Planner]]:
    return [Segmentation]
