"""Gathers what each side of a comparison measured of each setting, and pairs the two sides."""

import math
import statistics
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product

from ...results.folder import JOBS, Results
from ...results.model import Run, Source, grouped
from ...results.series import Series, worst
from ..intervals import MIN_SAMPLES

# Each round of pairing sets aside these axes too.
_EVER_LOOSER: list[list[str]] = [
    [],
    ["command"],
    ["seed"],
    ["scheduler", "grain"],
    ["isa"],
    ["ranks", "threads"],
]
_NEVER_COUNT = "label", "platform"
BY_MACHINE = {"isa", "ranks", "threads"}


@dataclass(frozen=True)
class Recording:
    """The times of one setting in one folder, on one platform.

    A run that timed out counts with the time that it was given. `share` is the part of its `tries`
    that a run delivers.
    """

    source: Source
    wall_s: list[float]
    share: float
    tries: int

    @property
    def success(self) -> float:
        """The share, where no success counts as half of one."""
        return max(self.share, 0.5 / self.tries)

    @property
    def times(self) -> list[float]:
        """They compare as the times for each success do."""
        return [time / self.success for time in self.wall_s]

    @property
    def median_s(self) -> float:
        return statistics.median(self.wall_s)

    @property
    def median(self) -> float:
        return self.median_s / self.success


@dataclass(eq=False)
class Sample:
    """One side's runs of one setting. A folder's jobs with identical settings are pooled."""

    all_series: list[Series]

    @property
    def series(self) -> Series:
        return self.all_series[-1]

    @property
    def seeds(self) -> Sequence["Sample"]:
        return [self]

    @property
    def runs(self) -> list[Run]:
        return [run for series in self.all_series for run in series.runs]

    @property
    def status(self) -> str:
        return worst(series.status for series in self.all_series)

    @property
    def timed_out(self) -> bool:
        return any(series.timeouts for series in self.all_series)

    @property
    def has_no_success(self) -> bool:
        """Whether its runs finished, and never with a success."""
        timed = [
            series for series in self.all_series if series.time.known and not series.job.by_chance
        ]
        return bool(timed) and not any(series.cost.known for series in timed)

    @cached_property
    def recordings(self) -> list[Recording]:
        """What is wrong or failed has no time."""
        if self.status in ("wrong", "failed"):
            return []
        groups = grouped(
            self.all_series, lambda series: (series.job.source, series.setting["platform"])
        )
        return [each for each in map(_recording, groups.values()) if each.wall_s]

    @property
    def medians(self) -> list[float]:
        return [recording.median for recording in self.recordings]

    @property
    def timed_runs(self) -> int:
        return sum(len(recording.wall_s) for seed in self.seeds for recording in seed.recordings)

    @property
    def median_s(self) -> float:
        medians = [recording.median_s for recording in self.recordings]
        return statistics.median(medians) if medians else math.nan


@dataclass(eq=False)
class OverSeeds(Sample):
    """A setting under several seeds, in the same order on both sides of a pair."""

    members: Sequence[Sample]

    @staticmethod
    def of(members: Sequence[Sample]) -> "OverSeeds":
        return OverSeeds([series for member in members for series in member.all_series], members)

    @property
    def seeds(self) -> Sequence[Sample]:
        return self.members

    @cached_property
    def recordings(self) -> list[Recording]:
        """A folder that lacks a seed has no total."""
        every = (recording for member in self.members for recording in member.recordings)
        by_folder = grouped(every, lambda recording: recording.source).values()
        return [total(own) for own in by_folder if len(own) >= len(self.members)]


def _recording(all_series: list[Series]) -> Recording:
    runs = (run for series in all_series for run in series.measured + series.timeouts)
    job, (done, tried) = all_series[0].job, all_series[0].delivered
    return Recording(
        job.source,
        [run.wall_s for run in runs if run.timing == "measured" and run.wall_s > 0],
        done / tried if tried and not job.by_chance else 1,
        max(tried, 1),
    )


def total(recordings: Sequence[Recording]) -> Recording:
    """Its one time compares as all their time over all their successes does."""
    return Recording(
        recordings[0].source,
        [statistics.fmean(statistics.fmean(each.wall_s) for each in recordings)],
        statistics.fmean(each.share for each in recordings),
        sum(each.tries for each in recordings),
    )


Match = tuple[Sample, Sample]


@dataclass
class Pairing:
    """`ignored` has the settings that only some folders record."""

    matches: list[Match]
    only_old: list[Sample]
    only_new: list[Sample]
    other_input: list[Match]
    ignored: list[str]


def pair_up(old: Sequence[Results], new: Sequence[Results], across_machines: bool) -> Pairing:
    """First what agrees in everything; then, of what is left, what differs only for a reason."""
    pairing = Pairing([], samples(old), samples(new), [], _one_sided([*old, *new]))
    set_aside: list[list[str]] = [[], pairing.ignored]
    for ignored in set_aside:
        for free in accumulate(_EVER_LOOSER):
            _match(pairing, ignored + free, across_machines)
    return pairing


def pool_seeds(matches: list[Match]) -> list[Match]:
    """One match for those that differ only in their seed, if the seeds can give an interval."""
    pooled: list[Match] = []
    for alike in grouped(matches, lambda m: tuple(_key(s.series, "seed") for s in m)).values():
        olds, news = zip(*alike, strict=True)
        is_one_to_one = len(set(olds)) == len(set(news)) == len(alike)
        if is_one_to_one and len({new.series.axes.get("seed") for new in news}) >= MIN_SAMPLES:
            pooled.append((OverSeeds.of(olds), OverSeeds.of(news)))
        else:
            pooled += alike
    return pooled


def _one_sided(folders: Sequence[Results]) -> list[str]:
    """The settings that a series has, but for which another folder has no column."""
    known = [{*each.source.tables.header(JOBS), *each.source.manifest.axes} for each in folders]
    used = {name for folder in folders for series in folder.all_series for name, _ in _key(series)}
    return sorted(name for name in used if len({name in each for each in known}) > 1)


def _key(series: Series, *ignored: str) -> frozenset[tuple[str, str]]:
    """A switch that is off agrees with a folder that is older than the switch."""
    axes = series.apart_from(*_NEVER_COUNT, *ignored)
    return frozenset(axis for axis in axes if axis[1] not in ("", "0"))


def samples(folders: Sequence[Results]) -> list[Sample]:
    """Among several folders, neither a fresh seed nor the command behind a name sets runs apart."""
    several = len(folders) > 1
    named = several and all(
        len({_key(p) for p in each.all_series})
        == len({_key(p, "command") for p in each.all_series})
        for each in folders
    )

    def setting(series: Series) -> Hashable:
        ignored = ["command"] if named else []
        if several and series.job.fresh_seed:
            ignored.append("seed")
        return _key(series, *ignored), series.job.workload.input_digest(series.job)

    all_series = (series for folder in folders for series in folder.all_series)
    return list(map(Sample, grouped(all_series, setting).values()))


def _may_differ(match: Match, across_machines: bool) -> set[str]:
    """The axes that the program chose, rather than the user, and the command behind a name."""
    jobs = [sample.series.job for sample in match]
    axes = {"command", *(BY_MACHINE if across_machines else ())}
    if any(job.fresh_seed for job in jobs):
        axes.add("seed")
    if any(job.source.manifest.version == 1 for job in jobs):
        axes |= {"scheduler", "grain"}
    return axes


def _match(pairing: Pairing, free: list[str], across_machines: bool) -> None:
    """Moves what pairs when the `free` axes are set aside."""

    def key(sample: Sample) -> Hashable:
        return _key(sample.series, *free)

    olds, news = grouped(pairing.only_old, key), grouped(pairing.only_new, key)
    for match in (both for each in olds for both in product(olds[each], news.get(each, []))):
        if differences(match).keys() & set(free) <= _may_differ(match, across_machines):
            digests = {s.series.job.workload.input_digest(s.series.job) for s in match} - {""}
            if len(digests) < 2:
                pairing.matches.append(match)
            elif match not in pairing.other_input:
                pairing.other_input.append(match)
    paired = {sample for match in pairing.matches for sample in match}
    pairing.only_old = [sample for sample in pairing.only_old if sample not in paired]
    pairing.only_new = [sample for sample in pairing.only_new if sample not in paired]


def differences(match: Match) -> dict[str, tuple[str, str]]:
    """The old and the new value of each axis on which a pair differs."""
    old, new = (sample.series.axes for sample in match)
    return {
        axis: (value, new[axis])
        for axis, value in old.items()
        if value != new.get(axis, value) and axis not in _NEVER_COUNT
    }
