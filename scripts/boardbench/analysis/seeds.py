"""A setting that ran under several seeds is drawn as one series, with an interval over them."""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..results.estimate import Estimate, Floats
from ..results.model import grouped
from ..results.series import Series, worst
from ..results.study import Study
from . import intervals, run_times, significance

_NANOSECONDS = 1e9


@dataclass(eq=False)
class Pooled(Series):
    """One setting under all of its seeds. It has the first seed's job, and the runs of all."""

    members: list[Series] = field(default_factory=list)

    def figure(self, name: str, low: str = "", high: str = "") -> Estimate:
        return _typical([member.figure(name, low, high) for member in self.members])

    @property
    def doubts(self) -> list[str]:
        return list(dict.fromkeys(doubt for member in self.members for doubt in member.doubts))

    @property
    def cost(self) -> Estimate:
        efforts = _efforts(self.members)
        return cost_over_seeds(*efforts) if efforts else Estimate()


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
    return _members(series)[0]


def pool(members: list[Series]) -> Pooled:
    """Its `time` is the mean over the seeds, which is known only if none ended early."""
    first, efforts = members[0], _efforts(members)
    time = Estimate()
    if efforts and all(member.time.known for member in members):
        time = cost_over_seeds(efforts.seconds, np.ones(len(members)))
    return Pooled(
        first.job,
        first.setting,
        [run for member in members for run in member.runs],
        worst(member.status for member in members),
        first.stored,
        time=time,
        speedup=_typical([member.speedup for member in members]),
        members=members,
    )


def ratio(top: Series, bottom: Series) -> Estimate:
    """Of the times for each success, where at least one of the two is pooled over seeds."""
    above, below = (_efforts(_members(series)) for series in (top, bottom))
    if not (above and below and above.successes.any() and below.successes.any()):
        return Estimate()
    seeds = [[each.axes.get("seed") for each in _members(series)] for series in (top, bottom)]
    if max(map(len, seeds)) < intervals.MIN_SAMPLES:
        return Estimate(math.exp(above.log_cost - below.log_cost))
    test = significance.ratio_over_seeds if seeds[0] == seeds[1] else significance.unpaired_ratio
    return test(below, above)[0]


def _members(series: Series) -> list[Series]:
    return series.members if isinstance(series, Pooled) else [series]


def _efforts(members: list[Series]) -> significance.Efforts | None:
    """What each seed's mean run spent and achieved. As in a ranking, a run that was unsolved or
    timed out adds only its time, but a failure, or a timeout among many tries, leaves nothing."""
    seconds, successes = [], []
    for series in members:
        runs = series.measured + [run for run in series.unfinished if run.timing == "measured"]
        is_cut_short = series.timeouts and series.job.topic.unit
        if not runs or is_cut_short or series.status in ("wrong", "failed"):
            return None
        seconds.append(np.mean([run.time_s for run in runs]))
        delivered = (series.job.workload.delivered(run)[0] for run in series.measured)
        successes.append(sum(delivered) / len(runs))
    return significance.Efforts(np.array(seconds), np.array(successes))


def _typical(estimates: list[Estimate]) -> Estimate:
    return intervals.median([estimate.value for estimate in estimates if estimate.known])


def cost_over_seeds(times: Floats, successes: Floats) -> Estimate:
    """All the time over all the successes, as in a ranking.

    A few seeds usually lack the longest runs of a heavy tail, so the interval's upper end allows
    for one more seed that is slower than any so far.
    """
    if not successes.any():
        return Estimate()
    cost, lucky_seeds = float(times.sum() / successes.sum()), np.count_nonzero(successes)
    if len(times) < intervals.MIN_SAMPLES or lucky_seeds < 2:
        return Estimate(cost)
    variance = float(len(times) * np.var((times - cost * successes) / successes.sum(), ddof=1))
    longest = run_times.longest_unseen(times * _NANOSECONDS, math.inf) / _NANOSECONDS
    unseen = (longest - times.mean()) / successes.sum()
    return run_times.with_interval(cost, variance, unseen, lucky_seeds - 1)
