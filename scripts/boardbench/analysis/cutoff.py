"""After how many steps a search should start afresh.

With a cutoff T it needs E[min(X, T)] / P(X <= T) steps on average (Luby, Sinclair and Zuckerman,
1993). An attempt stays on its puzzle, so that is worked out for each puzzle and then averaged:
pooled, a mix of easy and hard puzzles would look like a search that gets stuck.

The program prints the same advice from engine/workloads/sudoku/cutoff.cpp, and a test holds the two
together.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..results.estimate import Estimate, Floats
from .run_times import Attempts, Whole, ratio

MIN_RESTARTS = 10
_FOLDS = 5
_CUTOFFS_IN_A_DECADE = 24
_LEAST_GAIN = 1.1
_ERRORS_TO_ADVISE = 4
# With fewer successes, to find no good cutoff does not show that there is none.
_SUCCESSES_TO_DISMISS = 100


@dataclass(frozen=True)
class Advice:
    """The `steps` at the best cutoff are judged on restarts that had no part in choosing it.

    If it neither `helps` nor `is_useless`, the restarts cannot tell. `curve` has the steps at each
    cutoff that solves every puzzle. Within `budget`, the hardest is all but sure to be solved.
    """

    cutoff: int
    budget: int
    steps: Estimate
    without: Estimate
    helps: bool
    is_useless: bool
    curve: dict[float, float]

    @property
    def gain(self) -> Estimate:
        return ratio(self.without, self.steps)


def advise(attempts: Attempts, budget: float) -> Advice:
    """Every puzzle must have been solved, and some restart must have taken a step."""
    cutoffs = _cutoffs(attempts.steps.max())
    fold = attempts.number % _FOLDS
    spent, successes = _totals(attempts, fold, cutoffs)
    all_spent, all_successes = spent.sum(0), successes.sum(0)
    best = _choose(cutoffs, all_spent, all_successes)
    others = zip(all_spent - spent, all_successes - successes, strict=True)
    # Where one fold has all the successes of a puzzle, the others cannot choose.
    of_folds = np.array([_choose(cutoffs, *totals) or best for totals in others])
    cut, judged = attempts.cut(best), attempts.cut(of_folds[fold])

    limit = best if best < cutoffs[-1] else budget
    held_out, own = (each.expected_steps(limit) for each in (judged, cut))
    steps = Estimate(held_out.value, min(held_out.low, own.low), max(held_out.high, own.high))
    without = attempts.expected_steps(budget)
    gains = without.value > _LEAST_GAIN * steps.value
    helps = bool(gains and best < cutoffs[-1] and _succeeds_early(all_spent, all_successes))
    is_useless = bool(not gains and attempts.solved.sum() >= _SUCCESSES_TO_DISMISS)
    costs = _over(all_spent, all_successes).mean(0)
    curve = {cutoff: cost for cutoff, cost in zip(cutoffs, costs, strict=True) if cost < math.inf}
    hardest = max(1, (cut.spent / cut.successes).max())
    ample = 10 ** (math.ceil(math.log10(hardest)) + 1)
    return Advice(int(best), ample, steps, without, helps, is_useless, curve)


def _cutoffs(longest: float) -> Floats:
    """Numbers of two digits, a tenth apart, and last the one that cuts nothing."""
    leading = np.round(10 ** (1 + np.arange(_CUTOFFS_IN_A_DECADE) / _CUTOFFS_IN_A_DECADE))
    every = np.append(np.arange(1, 10), np.outer(10.0 ** np.arange(18), leading))
    return np.append(every[every < longest], longest)


def _totals(attempts: Attempts, fold: Whole, cutoffs: Floats) -> tuple[Floats, Floats]:
    """The steps and the successes, by fold, puzzle and cutoff."""
    shape = _FOLDS, len(attempts.successes), len(cutoffs)
    place = fold, attempts.puzzle, np.searchsorted(cutoffs, attempts.steps)
    cells = np.ravel_multi_index(place, shape)
    ended, steps, successes = (
        np.bincount(cells, weights, math.prod(shape)).reshape(shape).cumsum(2, dtype=float)
        for weights in (None, attempts.steps, attempts.solved)
    )
    return steps + cutoffs * (ended[..., -1:] - ended), successes


def _choose(cutoffs: Floats, spent: Floats, successes: Floats) -> float:
    """By the cost plus its error, so that a few lucky early successes do not decide. The last
    cutoff wins a tie. It is 0 if some puzzle has no success."""
    costs = _over(spent, successes)
    total, error = costs.sum(0), np.sqrt(_over(costs**2, successes).sum(0))
    usable = (total > 0) & (total < math.inf)
    bounds = total * np.exp(2 * np.divide(error, total, out=np.zeros_like(total), where=usable))
    return float(cutoffs[-1 - np.argmin(bounds[::-1])]) if total[-1] < math.inf else 0


def _succeeds_early(spent: Floats, successes: Floats) -> bool:
    """Whether chance cannot explain the successes before some cutoff. A search without memory has
    them where it spends its steps, as a coin falls."""
    all_spent, all_successes = spent[:, -1:], successes[:, -1:]
    due = np.divide(spent, all_spent, out=np.ones_like(spent), where=all_spent > 0)
    seen = successes / all_successes
    between = (due + seen) / 2
    errors = np.sqrt((all_successes * between * (1 - between)).sum(0))
    return bool(any((all_successes * (seen - due)).sum(0) > _ERRORS_TO_ADVISE * errors))


def _over(spent: Floats, successes: Floats) -> Floats:
    return np.divide(spent, successes, out=np.full(spent.shape, math.inf), where=successes > 0)
