"""Series and statsmodels' Holt-Winters forecasts for the forecast topic.

forecast.py [AIRLINE_CSV]   prints, as JSON and grouped by name, each series and the forecast of its end
"""
import itertools
import json
import os
import sys
import time
import warnings

os.environ["OMP_NUM_THREADS"] = "1"  # must be set before NumPy loads BLAS
import numpy as np
from statsmodels import datasets
from statsmodels.tsa.holtwinters import ExponentialSmoothing


def list_series():
    """Yields the name, values, period and horizon of each series."""
    if len(sys.argv) > 1:
        yield "airline", np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=1), 12, 12
    yield "co2", datasets.co2.load_pandas().data.co2.resample("MS").mean().interpolate(), 12, 12
    yield "elnino", datasets.elnino.load_pandas().data.iloc[:, 1:].to_numpy().ravel(), 12, 12
    yield "nile", datasets.nile.load_pandas().data.volume, 1, 10
    for column in ["realgdp", "cpi", "unemp"]:
        yield column, datasets.macrodata.load_pandas().data[column], 1, 8
    generator = np.random.default_rng(1)
    for period, length in [(4, 28), (7, 91), (12, 60)] * 10:
        level = 200 + np.cumsum(generator.normal(generator.uniform(0, 2), 3, length))
        season = np.resize(generator.uniform(0.7, 1.3, period), length)
        yield "simulated", level * season * generator.normal(1, 0.03, length), period, period


def measure_peer(name, values, period, horizon):
    values = np.asarray(values, dtype=float)
    season = {"seasonal": "mul", "seasonal_periods": period} if period > 1 else {}
    durations = []
    for _ in range(5):
        start = time.process_time()
        forecasts = ExponentialSmoothing(values[:-horizon], trend="add", **season).fit().forecast(horizon)
        durations.append(time.process_time() - start)
    return {"Name": name, "Values": values.tolist(), "Period": period, "Forecasts": forecasts.tolist(), "Seconds": min(durations)}


warnings.simplefilter("ignore")
groups = itertools.groupby(list_series(), key=lambda series: series[0])
json.dump([[measure_peer(*series) for series in group] for _, group in groups], sys.stdout)
