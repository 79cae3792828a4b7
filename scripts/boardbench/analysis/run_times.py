"""What a random search costs for each success: all that its attempts spend, over those that
succeed. The engine's analysis/run_times.cpp has the same interval, and chooses the best cutoff."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from ..results.estimate import ALPHA, Estimate, Floats

_MOST_UNSEEN = 8
# A little under half of ALPHA, since the variance is itself only an estimate.
_TAIL = 0.02


def expected_cost(
    costs: ArrayLike, solved: ArrayLike, budget: float = math.inf, many: ArrayLike = 1
) -> Estimate:
    """An entry stands for `many` attempts that ended alike.

    Like Clopper and Pearson's, the interval allows for one more attempt at either end: a success
    at once, or a long failure. Without any success, there is only a lower end.
    """
    costs, solved, many = np.broadcast_arrays(np.asarray(costs, float), solved, many)
    spent, successes = float(many @ costs), float((many * solved).sum())
    if not successes:
        return Estimate(math.inf, spent / -math.log(ALPHA / 2), math.inf)
    cost = spent / successes
    if not spent or many.sum() == 1:
        return Estimate(cost)
    variance = many @ ((costs - cost * solved) / successes) ** 2
    unseen = longest_unseen(costs, budget, many) / successes
    found = with_interval(cost, variance, unseen, successes - 1)
    return Estimate(cost, found.low * successes / (successes + 1), found.high)


def cost_with_cutoff(problems: Sequence[tuple[ArrayLike, ArrayLike]], cutoff: float) -> float:
    """The mean over the problems, each given as its attempts' costs and whether they succeeded."""
    total = 0.0
    for costs, solved in problems:
        successes = np.count_nonzero(np.logical_and(solved, np.less_equal(costs, cutoff)))
        total += np.minimum(costs, cutoff).sum() / successes if successes else math.inf
    return total / len(problems)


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
