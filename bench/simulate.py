"""Prints the seconds that NumPy takes for the trials and summary of simulate.go's model."""
import sys
import time

import numpy


def time_simulation(trial_count):
    start = time.perf_counter()
    rng = numpy.random.default_rng(1)
    demand = rng.triangular(800, 1000, 1500, trial_count)
    price = rng.normal(10, 2, trial_count)
    cost = rng.uniform(5, 8, trial_count)
    profit = demand * (price - cost) - 2000
    _ = profit.mean(), profit.std(ddof=1), numpy.percentile(profit, [5, 50, 95])
    return time.perf_counter() - start


print(sorted(time_simulation(int(sys.argv[1])) for _ in range(5))[2])
