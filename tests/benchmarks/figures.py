"""What every benchmark shares: a row of the results, and the ways to sum up several runs."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

RUNS = 5
SMALL_PI_MB = 200  # what Buzzbox may take of a Pi Zero 2 W's 512 MB


class Figure(NamedTuple):
    measure: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool
    required: bool = False


def ratio(measure, ours, baseline, unit, at_most=None, required=False):
    def shown(value):
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"

    times = ours / baseline
    target, met = (f"<= {at_most:.2f}x", times <= at_most) if at_most else ("", True)
    return Figure(measure, shown(ours), shown(baseline), f"{times:.2f}x", target, met, required)


def medians(run, at_once=1):
    """Calls `run` five times, and returns the median of each number that it returns.

    A run measures both Buzzbox and its baseline, so the two take turns and share any drift.
    Only runs that measure no time may go several `at_once`.
    """
    if at_once == 1:
        results = [run() for _ in range(RUNS)]
    else:
        with ThreadPoolExecutor(at_once) as threads:
            results = list(threads.map(lambda _: run(), range(RUNS)))
    return [median(numbers) for numbers in zip(*results, strict=True)]


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
