"""How the cost of segmentation grows: python tests/benchmarks/segmentation.py [POINTS]

Times POINTS (default 100,000) and ten times as many. Run it on an idle machine; n log n gives a ratio near 12.
"""

import itertools
import random
import sys
import time

from nlgkit import Record
from nlgkit.series import Series
from nlgkit_segmentation.bottom_up import segment


def shapes(count):
    chance = random.Random(0)
    noise = [chance.gauss(0, 1) for _ in range(count)]
    return {"flat": [10.0] * count, "noisy": noise, "wandering": list(itertools.accumulate(noise))}


def seconds(values):
    series = Series("benchmark", tuple(Record("x", "value", value) for value in values), tolerance=3.0)
    start = time.perf_counter()
    segment(series)
    return time.perf_counter() - start


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for shape, values in shapes(10 * count).items():
        small, large = seconds(values[:count]), seconds(values)
        print(f"{shape:10} {count:,}: {small:.2f} s   {10 * count:,}: {large:.2f} s   ratio {large / small:.1f}")
