"""How time grows with the board, and how it shrinks with more workers."""

import math
from collections.abc import Sequence

import numpy as np

GROWTH_SIZES = 4
FEWEST_SIZES = 3
AMDAHL_MIN_COUNTS = 3


def growth_factor(sizes: Sequence[int], times: Sequence[float]) -> float:
    """The factor by which time grows per size, fitted to the GROWTH_SIZES largest.

    Small boards take no longer than starting a run, and would flatten the fit.
    """
    largest = sorted(zip(sizes, times, strict=True))[-GROWTH_SIZES:]
    if len(largest) < FEWEST_SIZES:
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
