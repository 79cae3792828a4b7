"""What an attempt costs, when some attempts were stopped before they succeeded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..results.estimate import Floats

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Survival:
    """`unsolved[i]` is the share still unsolved at `costs[i]`. Nothing is known beyond."""

    costs: Floats
    unsolved: Floats

    def solved_by(self, costs: ArrayLike) -> Floats:
        passed = np.searchsorted(self.costs, np.asarray(costs), side="right")
        return np.asarray(np.append(0.0, 1 - self.unsolved)[passed], dtype=float)

    def cost_to_solve(self, share: float) -> float:
        reached = np.flatnonzero(1 - self.unsolved >= share - _ROUNDING)
        return float(self.costs[reached[0]]) if reached.size else math.nan

    def memoryless(self, costs: Floats) -> Floats:
        """The share that an exponential of the same median solves. Where fewer than half were
        solved, it is the one that agrees at the median of those."""
        solved = 1 - self.unsolved[-1]
        share = 0.5 if solved >= 0.5 else solved / 2
        if not (reached := self.cost_to_solve(share)) > 0 or share == 0:
            return np.full(len(costs), math.nan)
        return np.asarray(1 - (1 - share) ** (costs / reached), dtype=float)


def kaplan_meier(costs: ArrayLike, solved: ArrayLike, many: ArrayLike = 1) -> Survival:
    """The estimate of Kaplan and Meier (1958): an unsolved attempt counts while it searched.

    An entry stands for `many` attempts that ended alike.
    """
    distinct, position = np.unique(np.asarray(costs, dtype=float), return_inverse=True)
    weights = np.broadcast_to(np.asarray(many, dtype=float), position.shape)
    successes = np.bincount(position, weights * np.asarray(solved, dtype=float))
    searching = np.cumsum(np.bincount(position, weights)[::-1])[::-1]
    return Survival(distinct, np.cumprod(1 - successes / searching))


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
