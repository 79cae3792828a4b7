"""What one side of a comparison measured of one setting."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...results.model import Run, Source, grouped
from ...results.series import Series, worst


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
    def barren(self) -> bool:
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
