"""A setting that ran under several seeds is drawn as one series, with an interval over them."""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ..results.estimate import Estimate, Floats
from ..results.model import grouped
from ..results.series import Series, worst
from ..results.study import Study
from . import intervals, run_times

_NANOSECONDS = 1e9


@dataclass(eq=False)
class Pooled(Series):
    """One setting under all of its seeds. It has the first seed's job, and the runs of all."""

    members: list[Series] = field(default_factory=list)

    def figure(self, name: str, low: str = "", high: str = "") -> Estimate:
        return _typical([member.figure(name, low, high) for member in self.members])

    @property
    def cost(self) -> Estimate:
        return _time_for_each(self.members, [member.delivered[0] for member in self.members])


@cache
def over_seeds(study: Study) -> list[Series]:
    """The study's timed series, with those that differ only in their seed taken together."""
    pooled: dict[Series, Series] = {}
    for alike in grouped(study.timed_series, lambda series: series.apart_from("seed")).values():
        by_seed = grouped(alike, lambda series: series.axes.get("seed"))
        if len(by_seed) == 1:
            pooled |= {series: series for series in alike}
        else:
            pooled[alike[0]] = pool([copies[0] for copies in by_seed.values()])
    for first, series in pooled.items():
        if isinstance(series, Pooled) and first.serial:
            series.serial = pooled.get(first.serial)
    return list(pooled.values())


def first_seed(series: Series) -> Series:
    return series.members[0] if isinstance(series, Pooled) else series


def pool(members: list[Series]) -> Pooled:
    first = members[0]
    return Pooled(
        first.job,
        first.setting,
        [run for member in members for run in member.runs],
        worst(member.status for member in members),
        first.stored,
        time=_time_for_each(members, [1] * len(members)),
        speedup=_typical([member.speedup for member in members]),
        members=members,
    )


def ratio(top: Series, bottom: Series) -> Estimate:
    """Of the times for each success, where at least one of the two is pooled over seeds."""
    return Estimate(top.cost.value / bottom.cost.value)


def _typical(estimates: list[Estimate]) -> Estimate:
    return intervals.median([estimate.value for estimate in estimates if estimate.known])


def _time_for_each(members: list[Series], successes: ArrayLike) -> Estimate:
    counts = np.asarray(successes, dtype=float)
    if not (counts.any() and all(member.time.known for member in members)):
        return Estimate()
    times = np.array([np.mean([run.wall_s for run in member.measured]) for member in members])
    return cost_over_seeds(times, counts)


def cost_over_seeds(times: Floats, successes: Floats) -> Estimate:
    """All the time over all the successes, as in a ranking.

    A few seeds usually lack the longest runs of a heavy tail, so the interval's upper end allows
    for one more seed that is slower than any so far.
    """
    cost, lucky_seeds = float(times.sum() / successes.sum()), np.count_nonzero(successes)
    if len(times) < intervals.MIN_SAMPLES or lucky_seeds < 2:
        return Estimate(cost)
    variance = float(len(times) * np.var((times - cost * successes) / successes.sum(), ddof=1))
    longest = run_times.longest_unseen(times * _NANOSECONDS, math.inf) / _NANOSECONDS
    unseen = (longest - times.mean()) / successes.sum()
    return run_times.with_interval(cost, variance, unseen, lucky_seeds - 1)
