"""How many steps a restart needs, when some restarts ran out of steps before they were solved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..results.estimate import Floats

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Survival:
    """`unsolved[i]` is the share still unsolved after `steps[i]`. Nothing is known beyond."""

    steps: Floats
    unsolved: Floats

    def solved_by(self, steps: ArrayLike) -> Floats:
        passed = np.searchsorted(self.steps, np.asarray(steps), side="right")
        return np.asarray(np.append(0.0, 1 - self.unsolved)[passed], dtype=float)

    def steps_to_solve(self, share: float) -> float:
        reached = np.flatnonzero(1 - self.unsolved >= share - _ROUNDING)
        return float(self.steps[reached[0]]) if reached.size else math.nan

    def mean_race(self, walkers: int) -> float:
        """The mean steps until the first of some walkers is solved, or all are out of steps.

        All k are unsolved with chance S^k, and a mean is the area under its survival curve.
        """
        before = np.append(1.0, self.unsolved[:-1])
        return float(np.dot(np.diff(self.steps, prepend=0), before**walkers))


def kaplan_meier(steps: ArrayLike, solved: ArrayLike, restarts: ArrayLike = 1) -> Survival:
    """The estimate of Kaplan and Meier (1958): an unsolved restart counts while it searched.

    An entry stands for so many `restarts` that ended alike.
    """
    distinct, position = np.unique(np.asarray(steps, dtype=float), return_inverse=True)
    weights = np.broadcast_to(np.asarray(restarts, dtype=float), position.shape)
    successes = np.bincount(position, weights * np.asarray(solved, dtype=float))
    searching = np.cumsum(np.bincount(position, weights)[::-1])[::-1]
    return Survival(distinct, np.cumprod(1 - successes / searching))


def race_speedup(puzzles: Sequence[Survival], walkers: int) -> float:
    """The predicted ratio of mean steps, one walker to many, when each puzzle is raced in turn.

    With unsolved restarts it holds for races on the same budget, and is a lower bound for races
    on none.
    """
    racing = sum(puzzle.mean_race(walkers) for puzzle in puzzles)
    return sum(puzzle.mean_race(1) for puzzle in puzzles) / racing if racing > 0 else math.nan


def score_quantiles(
    curves: Sequence[tuple[ArrayLike, ArrayLike]], steps: Floats, shares: Sequence[float]
) -> Floats:
    """Quantiles of the collision score at some steps, with a row for each share.

    A curve is its steps and scores. A solved restart stays at 0. The score of an unsolved one is
    not known after its last step, and from there on neither are the quantiles.
    """
    scores = np.empty((len(curves), len(steps)))
    for row, curve in zip(scores, curves, strict=True):
        changes, values = map(np.asarray, curve)
        row[:] = values[np.searchsorted(changes, steps, side="right") - 1]
        if values[-1] > 0:
            row[steps > changes[-1]] = math.nan
    quantiles: Floats = np.quantile(scores, shares, axis=0)
    return quantiles
