"""How the cost of segmentation grows: python tests/benchmarks/segmentation.py [POINTS]

Gives the CPU time for POINTS (default 100,000) and ten times as many. n log n gives a ratio near 12.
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
    # A flat series needs no merging at all, so the ramp is the one whose merges all tie.
    ramp = [0.25 * index for index in range(count)]
    return {"flat": [10.0] * count, "ramp": ramp, "noisy": noise, "wandering": list(itertools.accumulate(noise))}


def seconds(values):
    records = tuple(Record("x", "value", value) for value in values)
    start = time.process_time()
    segment(Series("benchmark", records, tolerance=3.0))
    return time.process_time() - start


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for shape, values in shapes(10 * count).items():
        small, large = seconds(values[:count]), seconds(values)
        print(f"{shape:10} {count:,}: {small:.2f} s   {10 * count:,}: {large:.2f} s   ratio {large / small:.1f}")
