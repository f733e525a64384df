"""Timing one side of a comparison in a process of its own, which gives its peak memory too."""

import json
import multiprocessing
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

RUNS = 3
LONG_SECONDS = 10
"""A run this long is not repeated."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    result: Any
    megabytes: float | None = None


def best_of(work: Callable[[], Any]) -> Timing:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < LONG_SECONDS:
        result = None  # the last run's tables must not count towards this one's memory
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return Timing(min(times), result)


def _in_child(
    make: Callable[[], pd.DataFrame], work: Callable[..., Any], digest: Callable[[Any], Any] | None
) -> Timing:
    frame = make()
    work(frame.head(60))  # compiles Numba's loops, and our templates
    timing = best_of(lambda: work(frame))
    status = Path("/proc/self/status")  # unlike getrusage, this does not count the parent's memory
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return Timing(
        timing.seconds,
        digest(timing.result) if digest else timing.result,
        int(peak[1]) / 1024 if peak else None,
    )


def measure(
    make: Callable[[], pd.DataFrame], work: Callable[..., Any], digest: Callable[[Any], Any] | None = None
) -> Timing:
    """From a DataFrame in memory to the result. `digest` makes the result comparable, after the clock stops."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_in_child, make, work, digest).result()


def command(arguments: Sequence[object]) -> Timing:
    """A whole command that prints JSON."""
    return best_of(
        lambda: json.loads(subprocess.run(list(map(str, arguments)), check=True, capture_output=True).stdout)
    )
