"""What one side of a comparison measured of one setting."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...results.model import Run, Source, grouped
from ...results.point import Point, worst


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

    points: list[Point]

    @property
    def point(self) -> Point:
        return self.points[-1]

    @property
    def seeds(self) -> Sequence["Sample"]:
        return [self]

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
        return OverSeeds([point for member in members for point in member.points], members)

    @property
    def seeds(self) -> Sequence[Sample]:
        return self.members

    @cached_property
    def recordings(self) -> list[Recording]:
        """A folder that lacks a seed has no total."""
        every = (recording for member in self.members for recording in member.recordings)
        by_folder = grouped(every, lambda recording: recording.source).values()
        return [total(own) for own in by_folder if len(own) >= len(self.members)]


def _recording(points: list[Point]) -> Recording:
    runs = (run for point in points for run in point.measured + point.timeouts)
    job, (done, tried) = points[0].job, points[0].delivered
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
