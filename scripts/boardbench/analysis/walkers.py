"""The gain in steps from independent walkers that race, predicted from single restarts.

Each puzzle is raced in turn, and an unsolved restart counts with its whole budget. So a gain holds
for races on the same budget, and is a lower bound for races on none.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..results.estimate import Estimate, Floats
from .run_times import longest_unseen, ratio, with_interval


def predicted_gain(
    puzzles: Sequence[Floats], walkers: int, budget: float, races: float = math.inf
) -> Estimate:
    """The ratio of mean steps, one walker to many, from each puzzle's steps in ascending order.

    The interval also allows for the chance in a measurement by so many `races` of each kind.
    """
    restarts = min(map(len, puzzles))
    if walkers >= restarts or not any(steps[-walkers] for steps in puzzles):
        return Estimate()
    unseen = max(longest_unseen(steps, budget) for steps in puzzles) / restarts
    return ratio(_mean_race(puzzles, 1, races, unseen), _mean_race(puzzles, walkers, races, 0))


def _mean_race(puzzles: Sequence[Floats], walkers: int, races: float, unseen: float) -> Estimate:
    """Over every way to choose the walkers among the restarts. That is at least as certain as
    sharing the restarts out into separate races (Hoeffding, 1948)."""
    total = variance = 0.0
    for steps in puzzles:
        left = np.arange(len(steps), 1, -1)
        all_running = np.append(1.0, np.cumprod(np.maximum(0, left - walkers) / left))
        mean, square = (np.diff(steps**power, prepend=0) @ all_running for power in (1, 2))
        share = walkers / len(steps)
        total += mean
        variance += max(0, square - mean**2) / (1 - share) * (share + 1 / races)
    return with_interval(total, variance, unseen, min(races, sum(map(len, puzzles)) / walkers))
