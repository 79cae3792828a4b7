"""Whether two samples of times differ, and by what ratio."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from ..results.estimate import ALPHA, Estimate, Floats
from .intervals import MIN_SAMPLES

Z_95 = 1.959964
MAX_EXACT_REPEATS = 20
_LOG_TOLERANCE = 1e-9
# Sums of a few skewed times are not quite normal. So the tests over seeds and over problems use
# only this share of ALPHA.
_CAUTION = 0.6


def p_value(old: Sequence[float], new: Sequence[float]) -> float:
    """The two-sided Mann-Whitney test, exact for small samples without ties."""
    from scipy.stats import mannwhitneyu  # Slow to load, and one folder's report has no need.

    distinct = len({*old, *new})
    if distinct == 1:
        return 1.0
    if max(len(old), len(new)) > MAX_EXACT_REPEATS:
        return float(mannwhitneyu(old, new, method="asymptotic").pvalue)
    if distinct == len(old) + len(new):
        return float(mannwhitneyu(old, new, method="exact").pvalue)
    # The normal approximation can undercut what samples this small could ever show.
    approximate = float(mannwhitneyu(old, new, method="asymptotic").pvalue)
    return max(approximate, best_p_value(len(old), len(new)))


def p_value_beyond(old: Sequence[float], new: Sequence[float], drift: float) -> float:
    """Against the claim that the times differ by no more than a factor of `drift`."""
    ratio = time_ratio(old, new).value
    if 1 / drift <= ratio <= drift:
        return 1.0
    return p_value([time * (drift if ratio > 1 else 1 / drift) for time in old], new)


@cache
def best_p_value(old_repeats: int, new_repeats: int) -> float:
    """The p-value when every new time is beyond every old one."""
    return p_value(range(old_repeats), range(old_repeats, old_repeats + new_repeats))


def repeats_needed(tests: int) -> int:
    """The fewest repeats a side with which one of so many tests can be significant."""
    repeats = 2
    while best_p_value(repeats, repeats) * tests >= ALPHA:
        repeats += 1
    return repeats


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted by the step-down method of Holm (1979), in the order given."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def time_ratio(old: Sequence[float], new: Sequence[float]) -> Estimate:
    """The median of all ratios new/old (Hodges and Lehmann 1963), with its 95% interval.

    The interval holds the ratios that the Mann-Whitney test does not reject, by the normal
    approximation with a continuity correction. Very small samples have none.
    """
    old_logs, new_logs = np.sort(np.log(old)), np.sort(np.log(new))
    pairs = len(old) * len(new)
    spread = math.sqrt(pairs * (len(old) + len(new) + 1) / 12)
    outside = math.floor(pairs / 2 - Z_95 * spread - 0.5)

    def ratio(rank: int) -> float:
        return math.exp(_ranked_difference(old_logs, new_logs, rank))

    median = math.sqrt(ratio((pairs - 1) // 2) * ratio(pairs // 2))
    if outside < 0:
        return Estimate(median)
    return Estimate(median, ratio(outside), ratio(pairs - 1 - outside))


def _ranked_difference(old: Floats, new: Floats, rank: int) -> float:
    """Of all differences new - old, the one of a rank from 0. Bisection avoids listing them."""
    low, high = float(new[0] - old[-1]), float(new[-1] - old[0])
    while high - low > _LOG_TOLERANCE:
        middle = (low + high) / 2
        if new.searchsorted(old + middle, side="right").sum() > rank:
            high = middle
        else:
            low = middle
    return high


def ratio_of_recordings(old: Sequence[float], new: Sequence[float]) -> tuple[Estimate, float]:
    """The ratio of geometric means, and its p-value, from one time for each recording.

    It is the t test of Welch (1947) on logarithms: no test of ranks can tell three from three. A
    side with one recording is taken to vary as the other does.
    """
    sides = np.log(old), np.log(new)
    change = float(sides[1].mean() - sides[0].mean())
    fuller = max(sides, key=len)
    variances = [(side if len(side) > 1 else fuller).var(ddof=1) / len(side) for side in sides]
    error = math.sqrt(sum(variances))
    if error == 0:
        return Estimate(math.exp(change)), 1.0
    freedom = len(fuller) - 1.0
    if min(map(len, sides)) > 1:
        parts = (part**2 / (len(side) - 1) for part, side in zip(variances, sides, strict=True))
        freedom = error**4 / sum(parts)
    return _t_test(change, error, freedom)


class Efforts(NamedTuple):
    """The seconds and the successes of each seed, or of each round of a program that reads none."""

    seconds: Floats
    successes: Floats

    @property
    def log_cost(self) -> float:
        return float(_log_cost(self.seconds.sum(), self.successes.sum()))

    @property
    def log_costs_without_each(self) -> Floats:
        return _log_cost(self.seconds.sum() - self.seconds, self.successes.sum() - self.successes)

    @property
    def time_shares(self) -> Floats:
        return np.asarray(self.seconds / self.seconds.sum())


def _log_cost(seconds: Floats, successes: Floats) -> Floats:
    """No success at all counts as half of one."""
    return np.asarray(np.log(seconds / np.where(successes > _LOG_TOLERANCE, successes, 0.5)))


def ratio_over_seeds(old: Efforts, new: Efforts, drift: float = 1) -> tuple[Estimate, float]:
    """The ratio of the times for each success, and its p-value beyond a factor of `drift`.

    This is the engine's `ratio_of_costs`: Tukey's jackknife of the logarithm, with Kish's effective
    sample size. tests/data/ratios.json holds the two to the same digits.
    """
    without_each = new.log_costs_without_each - old.log_costs_without_each
    variance, freedom = _jackknife(without_each, (old.time_shares + new.time_shares) / 2)
    return _t_test(new.log_cost - old.log_cost, math.sqrt(variance), freedom, drift, _CAUTION)


def unpaired_ratio(old: Efforts, new: Efforts, drift: float = 1) -> tuple[Estimate, float]:
    """The same where one side has seeds, and the other has only rounds.

    This is the engine's `unpaired_ratio_of_costs`, which docs/internals/estimators.md explains.
    """
    shorter, longer = sorted((new, old), key=lambda side: len(side.seconds))
    known, freedom = _jackknife(longer.log_costs_without_each, longer.time_shares)
    borrowed, own, own_freedom = float(np.log(longer.seconds).var(ddof=1)), 0.0, 0.0
    if len(shorter.seconds) > 1:
        own, own_freedom = _jackknife(shorter.log_costs_without_each, shorter.time_shares)
    if len(shorter.seconds) < MIN_SAMPLES:
        own = max(own, borrowed)
    else:
        own = min(max(own, borrowed), 4 * own)
        freedom = (known + own) ** 2 / (known**2 / freedom + own**2 / own_freedom)
    return _t_test(new.log_cost - old.log_cost, math.sqrt(known + own), freedom, drift, _CAUTION)


def _jackknife(logs_without_each: Floats, time_shares: Floats) -> tuple[float, float]:
    """The squared standard error of a logarithm, and its degrees of freedom."""
    variance = (len(logs_without_each) - 1) * float(logs_without_each.var())
    return max(variance, _LOG_TOLERANCE**2), max(2.0, 1 / float(time_shares @ time_shares) - 1)


def ratio_over_problems(log_ratios: Floats, drift: float = 1) -> tuple[Estimate, float]:
    """The geometric mean of the problems' ratios, and its p-value beyond a factor of `drift`."""
    error = max(float(log_ratios.std(ddof=1)) / math.sqrt(len(log_ratios)), _LOG_TOLERANCE)
    return _t_test(float(log_ratios.mean()), error, len(log_ratios) - 1, drift, _CAUTION)


def _t_test(
    change: float, error: float, freedom: float, drift: float = 1, caution: float = 1
) -> tuple[Estimate, float]:
    """The ratio whose logarithm is `change`, and its p-value beyond a factor of `drift`.

    The drift is independent of the error, so the two add as squares.
    """
    reach = math.hypot(error * stdtrit(freedom, 1 - caution * ALPHA / 2), math.log(drift))
    ratio = Estimate(*map(math.exp, (change, change - reach, change + reach)))
    beyond = math.sqrt(max(change**2 - math.log(drift) ** 2, 0))
    return ratio, min(1.0, float(2 * stdtr(freedom, -beyond / error)) / caution)
