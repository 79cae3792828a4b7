"""95% intervals for a median, a ratio of paired times, and a share."""

import statistics
from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr, betaincinv, stdtrit

from ..results.estimate import ALPHA, Estimate
from ..results.series import Series

# For a sweep that stops when its intervals are narrow, which favours the ones that are too narrow.
SEQUENTIAL_ALPHA = 0.01
MIN_SAMPLES = 6


def median(samples: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """With the interval of the sign test, which assumes no distribution and needs six samples.

    Each sample falls below the true median as a coin falls, so the k-th smallest is above it only
    if fewer than k did.
    """
    if not samples:
        return Estimate()
    ordered, count = sorted(samples), len(samples)
    rank = int(np.count_nonzero(bdtr(np.arange(count), count, 0.5) <= alpha / 2))
    ends = (ordered[rank - 1], ordered[-rank]) if rank else ()
    return Estimate(statistics.median(ordered), *ends)


def median_ratio(ratios: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """Where `alpha` is too small for the sign test, the interval spans the ratios and Student's."""
    found = median(ratios, alpha)
    if found.bounded or len(ratios) < MIN_SAMPLES:
        return found
    logs = np.log(ratios)
    reach = stdtrit(len(logs) - 1, 1 - alpha / 2) * logs.std(ddof=1) / len(logs) ** 0.5
    low, high = np.exp([logs.mean() - reach, logs.mean() + reach]).tolist()
    return Estimate(found.value, min(low, *ratios), max(high, *ratios))


def within_rounds(top: Series, bottom: Series, pairs: int = 1) -> Estimate:
    """The median ratio of the times for each success, taken within rounds to cancel drift.

    The chance of error is divided among `pairs` such ratios.
    """
    below = {run.repeat: run.time_s for run in bottom.measured}
    ratios = [run.time_s / below[run.repeat] for run in top.measured if run.repeat in below]
    alpha = SEQUENTIAL_ALPHA if top.job.source.manifest.may_stop_early else ALPHA
    scale = bottom.delivered[0] / top.delivered[0] if top.delivered[0] else 1
    return median_ratio(ratios, alpha / pairs).times(scale)


def share(successes: int, trials: int) -> Estimate:
    """With the interval of Clopper and Pearson (1934), which holds next to 0 and 1 as well."""
    if trials <= 0:
        return Estimate()
    failures = trials - successes
    low = betaincinv(successes, failures + 1, ALPHA / 2) if successes else 0
    high = betaincinv(successes + 1, failures, 1 - ALPHA / 2) if failures else 1
    return Estimate(successes / trials, float(low), float(high))
