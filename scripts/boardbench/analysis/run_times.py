"""The expected steps for each success: all that restarts spend, over those that were solved."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from ..results.estimate import ALPHA, Estimate, Floats

Whole = NDArray[np.int64]

_MOST_UNSEEN = 8
# A little under half of ALPHA, since the variance is itself only an estimate.
_TAIL = 0.02


@dataclass(frozen=True, eq=False)
class Attempts:
    """Restarts, each with its puzzle, counted from 0 without gaps, and its number there."""

    puzzle: Whole
    number: Whole
    steps: Floats
    solved: NDArray[np.bool_]

    def cut(self, cutoff: ArrayLike) -> "Attempts":
        in_time = self.solved & (self.steps <= np.asarray(cutoff))
        return Attempts(self.puzzle, self.number, np.minimum(self.steps, cutoff), in_time)

    @cached_property
    def spent(self) -> Floats:
        """For each puzzle, like `successes`."""
        return np.bincount(self.puzzle, self.steps).astype(float)

    @cached_property
    def successes(self) -> Floats:
        return np.bincount(self.puzzle, self.solved).astype(float)

    def expected_steps(self, budget: float) -> Estimate:
        return expected_steps(self.steps, self.solved, budget, puzzle=self.puzzle)


def expected_steps(
    steps: ArrayLike,
    solved: ArrayLike,
    budget: float = math.inf,
    many: ArrayLike = 1,
    puzzle: ArrayLike = 0,
) -> Estimate:
    """The mean over the puzzles. An entry stands for `many` restarts that ended alike.

    Like Clopper and Pearson's, the interval allows for one more restart at either end: a success
    at once, or a long failure. Without any success, there is only a lower end.
    """
    steps, solved, many, puzzle = np.broadcast_arrays(
        np.asarray(steps, float), solved, many, puzzle
    )
    spent, successes = (np.bincount(puzzle, many * each) for each in (steps, solved))
    if not successes.all():
        return Estimate(math.inf, spent.sum() / (successes.sum() - math.log(ALPHA / 2)), math.inf)
    costs = spent / successes
    if not spent.any() or many.sum() <= len(costs):
        return Estimate(float(costs.mean()))
    variance = many @ ((steps - costs[puzzle] * solved) / successes[puzzle]) ** 2
    unseen = longest_unseen(steps, budget, many) / successes.min()
    total = with_interval(costs.sum(), variance, unseen, successes.sum() - len(costs))
    shrunk = (spent / (successes + 1)).sum() / costs.sum()
    return Estimate(total.value, total.low * shrunk, total.high).times(1 / len(costs))


def longest_unseen(steps: Floats, budget: float, many: Floats | None = None) -> float:
    """A sample of a heavy tail usually lacks its longest runs, and the more so the further its own
    longest lies from the typical one. For an exponential this is three times that longest."""
    typical = math.exp(np.average(np.log1p(steps), weights=many))
    longest = float(steps.max())
    return min(budget, longest * min(math.sqrt(longest / typical), _MOST_UNSEEN))


def with_interval(mean: float, variance: float, unseen: float, freedom: float) -> Estimate:
    """Student's interval for the logarithm. At the upper end, the mean has gained `unseen`."""
    reach = stdtrit(max(1, freedom), 1 - _TAIL)
    most = mean + unseen
    low = mean * math.exp(-reach * math.sqrt(variance) / mean)
    high = most * math.exp(reach * math.sqrt(variance + unseen**2) / most)
    return Estimate(float(mean), float(low), float(high))


def ratio(top: Estimate, bottom: Estimate) -> Estimate:
    """The errors of the two logarithms add as squares."""
    value = top.value / bottom.value
    down = math.hypot(math.log(top.value / top.low), math.log(bottom.high / bottom.value))
    up = math.hypot(math.log(top.high / top.value), math.log(bottom.value / bottom.low))
    return Estimate(value, value / math.exp(down), value * math.exp(up))
