"""Student's paired t-test."""

import math
from collections.abc import Sequence

import attrs


@attrs.frozen
class TTest:
    """Two-sided. `t` and `p` are None where the differences are too few, or all the same."""

    pairs: int
    mean_difference: float
    t: float | None = None
    p: float | None = None


def paired_t_test(differences: Sequence[int]) -> TTest:
    count = len(differences)
    mean = sum(differences) / max(count, 1)
    squares = math.fsum((each - mean) ** 2 for each in differences)
    if not squares:
        return TTest(count, mean)
    t, freedom = mean / math.sqrt(squares / (count - 1) / count), count - 1
    return TTest(count, mean, t, _incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t)))


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """The regularised function, by its continued fraction (DLMF 8.17.22), which keeps very small values exact."""
    if x in (0, 1):
        return x
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(b, a, 1 - x)
    tail = 1.0
    for m in range(100 + int(10 * math.sqrt(a + b)), -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        tail = 1 + odd / (1 + even / tail)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * tail)
