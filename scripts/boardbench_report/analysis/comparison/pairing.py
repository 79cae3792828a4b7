"""Pairs the runs of two sides by their settings."""

import statistics
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate, product

from ...results.folder import JOBS, Results
from ...results.model import Run, grouped
from ...results.point import Point, worst

_EVER_LOOSER: list[list[str]] = [
    [],
    ["seed"],
    ["scheduler", "grain"],
    ["isa"],
    ["ranks", "threads"],
]


@dataclass(eq=False)
class Sample:
    """One side's runs of one setting. A folder's jobs with identical settings are pooled."""

    points: list[Point]

    @property
    def point(self) -> Point:
        return self.points[0]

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
    def recordings(self) -> list[list[float]]:
        """The times of each folder, and of each platform within one, that has any.

        A run that timed out counts with the time it was given, which understates it. What is
        wrong or failed has no time.
        """
        if self.status in ("wrong", "failed"):
            return []
        runs = (run for point in self.points for run in point.measured + point.timeouts)
        timed = (run for run in runs if run.timing == "measured" and run.wall_s > 0)
        groups = grouped(timed, lambda run: (run.job.source, run.setting["platform"])).values()
        return [[run.wall_s for run in group] for group in groups]

    @property
    def medians(self) -> list[float]:
        return [statistics.median(times) for times in self.recordings]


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
    pairing = Pairing([], _samples(old), _samples(new), [], _one_sided([*old, *new]))
    set_aside: list[list[str]] = [[], pairing.ignored]
    for ignored in set_aside:
        for free in accumulate(_EVER_LOOSER):
            _match(pairing, ignored + free, across_machines)
    return pairing


def _one_sided(folders: Sequence[Results]) -> list[str]:
    """The settings that a job has, but for which another folder has no column."""
    headers = [folder.source.tables.header(JOBS) for folder in folders]
    used = {name for folder in folders for job in folder.jobs.values() for name in job.settings}
    return sorted(name for name in used if any(name not in header for header in headers))


def _samples(folders: Sequence[Results]) -> list[Sample]:
    """Among several folders, a seed that each drew afresh does not tell their runs apart."""

    def setting(point: Point) -> Hashable:
        drawn = ("seed",) if point.job.fresh_seed and len(folders) > 1 else ()
        return point.apart_from("platform", *drawn), point.job.workload.input_digest(point.job)

    points = (point for folder in folders for point in folder.points)
    return list(map(Sample, grouped(points, setting).values()))


def _may_differ(match: Match, across_machines: bool) -> set[str]:
    """The axes that the program chose, rather than the user."""
    jobs = [sample.point.job for sample in match]
    axes = {"isa", "ranks", "threads"} if across_machines else set()
    if any(job.fresh_seed for job in jobs):
        axes.add("seed")
    if any(job.source.manifest.version == 1 for job in jobs):
        axes |= {"scheduler", "grain"}
    return axes


def _match(pairing: Pairing, free: list[str], across_machines: bool) -> None:
    """Moves what pairs when the `free` axes are set aside."""

    def key(sample: Sample) -> Hashable:
        return sample.point.apart_from("platform", *free)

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
    return {axis: (old[axis], new[axis]) for axis in old if old[axis] != new.get(axis, old[axis])}
