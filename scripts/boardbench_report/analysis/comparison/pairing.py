"""Pairs the runs of two sides by their settings."""

import math
import statistics
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product

from ...results.folder import JOBS, Results
from ...results.model import Run, Source, grouped
from ...results.point import Point, worst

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

    A run that timed out counts with the time that it was given. `success` is the share of its tries
    that a run delivers, where none counts as half of one.
    """

    source: Source
    wall_s: list[float]
    success: float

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

    points: list[Point]

    @property
    def point(self) -> Point:
        return self.points[-1]

    @property
    def runs(self) -> list[Run]:
        return [run for point in self.points for run in point.runs]

    @property
    def status(self) -> str:
        return worst(point.status for point in self.points)

    @property
    def timed_out(self) -> bool:
        return any(point.timeouts for point in self.points)

    @property
    def barren(self) -> bool:
        """Whether its runs finished, and never with a success."""
        timed = [point for point in self.points if point.time.known and not point.job.by_chance]
        return bool(timed) and not any(point.cost.known for point in timed)

    @cached_property
    def recordings(self) -> list[Recording]:
        """What is wrong or failed has no time."""
        if self.status in ("wrong", "failed"):
            return []
        groups = grouped(self.points, lambda point: (point.job.source, point.setting["platform"]))
        return [each for each in map(_recording, groups.values()) if each.wall_s]

    @property
    def medians(self) -> list[float]:
        return [recording.median for recording in self.recordings]

    @property
    def timed_runs(self) -> int:
        return sum(len(recording.wall_s) for recording in self.recordings)

    @property
    def median_s(self) -> float:
        medians = [recording.median_s for recording in self.recordings]
        return statistics.median(medians) if medians else math.nan


def _recording(points: list[Point]) -> Recording:
    runs = (run for point in points for run in point.measured + point.timeouts)
    job, (done, tried) = points[0].job, points[0].delivered
    return Recording(
        job.source,
        [run.wall_s for run in runs if run.timing == "measured" and run.wall_s > 0],
        max(done, 0.5) / tried if tried and not job.by_chance else 1,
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


def _one_sided(folders: Sequence[Results]) -> list[str]:
    """The settings that a point has, but for which another folder has no column."""
    known = [{*each.source.tables.header(JOBS), *each.source.manifest.axes} for each in folders]
    used = {name for folder in folders for point in folder.points for name, _ in _key(point)}
    return sorted(name for name in used if len({name in each for each in known}) > 1)


def _key(point: Point, *ignored: str) -> frozenset[tuple[str, str]]:
    """A switch that is off agrees with a folder that is older than the switch."""
    axes = point.apart_from(*_NEVER_COUNT, *ignored)
    return frozenset(axis for axis in axes if axis[1] not in ("", "0"))


def samples(folders: Sequence[Results]) -> list[Sample]:
    """Among several folders, neither a fresh seed nor the command behind a name sets runs apart."""
    several = len(folders) > 1
    named = several and all(
        len({_key(p) for p in each.points}) == len({_key(p, "command") for p in each.points})
        for each in folders
    )

    def setting(point: Point) -> Hashable:
        ignored = ["seed"] * (several and point.job.fresh_seed) + ["command"] * named
        return _key(point, *ignored), point.job.workload.input_digest(point.job)

    points = (point for folder in folders for point in folder.points)
    return list(map(Sample, grouped(points, setting).values()))


def _may_differ(match: Match, across_machines: bool) -> set[str]:
    """The axes that the program chose, rather than the user, and the command behind a name."""
    jobs = [sample.point.job for sample in match]
    axes = {"command", *(BY_MACHINE if across_machines else ())}
    if any(job.fresh_seed for job in jobs):
        axes.add("seed")
    if any(job.source.manifest.version == 1 for job in jobs):
        axes |= {"scheduler", "grain"}
    return axes


def _match(pairing: Pairing, free: list[str], across_machines: bool) -> None:
    """Moves what pairs when the `free` axes are set aside."""

    def key(sample: Sample) -> Hashable:
        return _key(sample.point, *free)

    olds, news = grouped(pairing.only_old, key), grouped(pairing.only_new, key)
    for match in (both for each in olds for both in product(olds[each], news.get(each, []))):
        if differences(match).keys() & set(free) <= _may_differ(match, across_machines):
            digests = {s.point.job.workload.input_digest(s.point.job) for s in match} - {""}
            if len(digests) < 2:
                pairing.matches.append(match)
            elif match not in pairing.other_input:
                pairing.other_input.append(match)
    paired = {sample for match in pairing.matches for sample in match}
    pairing.only_old = [sample for sample in pairing.only_old if sample not in paired]
    pairing.only_new = [sample for sample in pairing.only_new if sample not in paired]


def differences(match: Match) -> dict[str, tuple[str, str]]:
    """The old and the new value of each axis on which a pair differs."""
    old, new = (sample.point.axes for sample in match)
    return {
        axis: (value, new[axis])
        for axis, value in old.items()
        if value != new.get(axis, value) and axis not in _NEVER_COUNT
    }
