"""A setting that ran under several seeds is drawn as one point, with an interval over the seeds."""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from ..results.estimate import ALPHA, Estimate
from ..results.model import grouped
from ..results.series import Series, worst
from ..results.study import Study
from . import intervals
from .significance import Efforts


@dataclass(eq=False)
class Pooled(Series):
    """It has the first seed's job, and the runs of all."""

    members: list[Series] = field(default_factory=list)

    def figure(self, name: str, low: str = "", high: str = "") -> Estimate:
        return _typical([member.figure(name, low, high) for member in self.members])

    @property
    def cost(self) -> Estimate:
        return _time_for_each(self.members, [member.delivered[0] for member in self.members])


@cache
def over_seeds(study: Study) -> list[Series]:
    """The study's timed points, with those that differ only in their seed taken together."""
    pooled: dict[Series, Series] = {}
    for alike in grouped(study.timed_series, lambda series: series.apart_from("seed")).values():
        by_seed = grouped(alike, lambda series: series.axes.get("seed"))
        if len(by_seed) == 1:
            pooled |= {series: series for series in alike}
        else:
            pooled[alike[0]] = _pool([copies[0] for copies in by_seed.values()])
    for first, series in pooled.items():
        if isinstance(series, Pooled) and first.serial:
            series.serial = pooled.get(first.serial)
    return list(pooled.values())


def first_seed(series: Series) -> Series:
    return series.members[0] if isinstance(series, Pooled) else series


def _pool(members: list[Series]) -> Pooled:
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


def _typical(estimates: list[Estimate]) -> Estimate:
    return intervals.median([estimate.value for estimate in estimates if estimate.known])


def _time_for_each(members: list[Series], successes: ArrayLike) -> Estimate:
    """All the time over all the successes, as in a ranking, with Tukey's jackknife of its log."""
    counts = np.asarray(successes, dtype=float)
    if not (counts.any() and all(member.time.known for member in members)):
        return Estimate()
    times = np.array([np.mean([run.wall_s for run in member.measured]) for member in members])
    value, seeds = float(times.sum() / counts.sum()), len(members)
    if seeds < intervals.MIN_SAMPLES or np.count_nonzero(counts) < 2:
        return Estimate(value)
    without_each = Efforts(times, counts, 1).log_costs_without_each
    reach = stdtrit(seeds - 1, 1 - ALPHA / 2) * math.sqrt(seeds - 1) * without_each.std()
    return Estimate(value, value / math.exp(reach), value * math.exp(reach))
