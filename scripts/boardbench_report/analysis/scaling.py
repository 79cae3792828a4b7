"""How time grows with the board, and how it shrinks with more workers."""

import heapq
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

GROWTH_SIZES = 4
AMDAHL_MIN_COUNTS = 3
MAX_PIECES = 16_384


def growth_factor(sizes: Sequence[int], times: Sequence[float]) -> float:
    """The factor by which time grows per size, fitted to the GROWTH_SIZES largest.

    Small boards take no longer than starting a run, and would flatten the fit.
    """
    largest = sorted(zip(sizes, times, strict=True))[-GROWTH_SIZES:]
    if len(largest) < 2:
        return math.nan
    size, time = np.transpose(largest)
    return math.exp(np.polyfit(size, np.log(time), 1)[0])


def amdahl_speedup(serial_fraction: float, workers: float) -> float:
    return 1 / (serial_fraction + (1 - serial_fraction) / workers)


def amdahl_fit(workers: Sequence[int], speedups: Sequence[float]) -> float:
    """The serial fraction f of Amdahl's law, by least squares on 1/S - 1/p = f (1 - 1/p)."""
    if len(set(workers)) < AMDAHL_MIN_COUNTS:
        return math.nan
    share = 1 / np.array(workers)
    slope = np.dot(1 - share, 1 / np.array(speedups) - share) / np.dot(1 - share, 1 - share)
    return float(np.clip(slope, 0, 1))


def makespan(durations: Sequence[float], cores: int) -> float:
    """The time to run tasks in order, each on the first core to be free (Graham 1966)."""
    free_at = [0.0] * cores
    for duration in durations:
        heapq.heapreplace(free_at, free_at[0] + duration)
    return max(free_at)


def typical_durations(runs: Sequence[tuple[ArrayLike, ArrayLike]]) -> list[float]:
    """Each task's median time over some runs of one job, so that an interruption is outvoted.

    A run is the tasks and the seconds of its batches, in their order. A batch's tasks count as
    equally long. Past MAX_PIECES tasks, neighbours are taken together.
    """
    ends = [(np.append(0, tasks).cumsum(), np.append(0, time).cumsum()) for tasks, time in runs]
    total = int(ends[0][0][-1])
    edges = np.linspace(0, total, min(total, MAX_PIECES) + 1)
    durations = np.sort([np.diff(np.interp(edges, *run)) for run in ends], axis=0)
    return list(map(float, durations[(len(runs) - 1) // 2]))


def predicted_speedup(durations: Sequence[float], serial_s: float, cores: int) -> float:
    return (serial_s + sum(durations)) / (serial_s + makespan(durations, cores))
