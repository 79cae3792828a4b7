"""What one side of a comparison measured of one setting: alone, over seeds, or over problems."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...results.model import Run, Source, grouped
from ...results.series import Series, worst


@dataclass(frozen=True)
class Recording:
    """The times of one setting in one folder, on one platform.

    `share` is the part of its `tries` that a finished run delivers. A run that timed out counts
    with the time that it was given, and `in_time` is the share of the runs that did not.
    """

    source: Source
    seconds: list[float]
    share: float = 1
    tries: int = 1
    in_time: float = 1

    @property
    def success(self) -> float:
        """The share, where no success counts as half of one."""
        return self.share or 0.5 / self.tries

    @property
    def times(self) -> list[float]:
        """They compare as the times for each success do."""
        return [time / self.success for time in self.seconds]

    @property
    def median_s(self) -> float:
        return statistics.median(self.seconds)

    @property
    def median(self) -> float:
        return self.median_s / self.success


@dataclass(eq=False)
class Sample:
    """One side's runs of one setting. A folder's jobs with identical settings are pooled."""

    all_series: list[Series]

    @property
    def series(self) -> Series:
        """The latest, which stands for all."""
        return self.all_series[-1]

    @property
    def seeds(self) -> Sequence["Sample"]:
        return [self]

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(series.job.source for series in self.all_series))

    def within(self, sources: Collection[Source]) -> "Sample":
        """The part that these folders recorded."""
        return replace(self, all_series=[s for s in self.all_series if s.job.source in sources])

    @property
    def runs(self) -> list[Run]:
        return [run for series in self.all_series for run in series.runs]

    @property
    def status(self) -> str:
        return worst(series.status for series in self.all_series)

    @property
    def is_broken(self) -> bool:
        """Whether none of its times may be used."""
        return self.status in ("wrong", "failed")

    @property
    def timed_out(self) -> bool:
        """Whether a time limit makes its time only a bound."""
        return any(series.timeouts for series in self.all_series)

    @property
    def trouble(self) -> str:
        if self.is_broken:
            return "gave a wrong answer" if self.status == "wrong" else "failed"
        return "timed out" if self.timed_out else ""

    @property
    def has_no_success(self) -> bool:
        return bool(self.recordings) and not any(each.share for each in self.recordings)

    @cached_property
    def recordings(self) -> list[Recording]:
        if self.is_broken:
            return []
        groups = grouped(self.all_series, lambda s: (s.job.source, s.setting["platform"]))
        return [each for each in map(_recording, groups.values()) if each.seconds]

    @property
    def medians(self) -> list[float]:
        return [recording.median for recording in self.recordings]

    @property
    def timed_runs(self) -> int:
        return sum(len(recording.seconds) for seed in self.seeds for recording in seed.recordings)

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

    def within(self, sources: Collection[Source]) -> "Sample":
        return OverSeeds.of([member.within(sources) for member in self.members])

    @property
    def timed_out(self) -> bool:
        """A seed that timed out only adds its time, unless it had many tries or none succeeded."""
        has_success = any(series.measured for series in self.all_series)
        return super().timed_out and (bool(self.series.job.topic.unit) or not has_success)

    @cached_property
    def recordings(self) -> list[Recording]:
        """A folder that lacks a seed has no total."""
        every = (recording for member in self.members for recording in member.recordings)
        by_folder = grouped(every, lambda recording: recording.source).values()
        return [total(own) for own in by_folder if len(own) >= len(self.members)]


@dataclass(eq=False)
class OverProblems(Sample):
    """A program on a whole set of problems. A run without a success counts as `penalty_s`."""

    problems: list[str]
    penalty_s: float

    @property
    def is_broken(self) -> bool:
        return self.status == "wrong"

    @property
    def timed_out(self) -> bool:
        return False

    @property
    def has_no_success(self) -> bool:
        return not any(series.measured for series in self.all_series)

    @property
    def timed_runs(self) -> int:
        return len(self.runs)

    @cached_property
    def penalised(self) -> dict[Source, list[float]]:
        """Each problem's mean time, in each folder that has all the problems."""
        found = {}
        for source, runs in grouped(self.runs, lambda run: run.job.source).items():
            by_problem = grouped(runs, lambda run: run.job.settings["problem"])
            if len(by_problem) == len(self.problems) and not self.is_broken:
                found[source] = [self._mean_s(by_problem[name]) for name in self.problems]
        return found

    def _mean_s(self, runs: list[Run]) -> float:
        return statistics.fmean(r.time_s if r.status == "ok" else self.penalty_s for r in runs)

    @cached_property
    def recordings(self) -> list[Recording]:
        return [
            Recording(source, [statistics.geometric_mean(times)])
            for source, times in self.penalised.items()
        ]


def _recording(all_series: list[Series]) -> Recording:
    job = all_series[0].job
    ended = (run for series in all_series for run in series.measured + series.unfinished)
    runs = [run for run in ended if run.timing == "measured" and run.time_s > 0]
    finished = [run for run in runs if run.status != "timeout"]
    solved = [run for run in finished if run.status == "ok"]
    done, tried = job.workload.delivered(solved[0]) if solved and not job.by_chance else (1, 1)
    share = done / max(tried, 1) * len(solved) / len(finished) if finished else 1
    # A run of many tries may have had successes by the time that it was stopped.
    in_time = len(finished) / len(runs) if runs and not job.topic.unit else 1
    return Recording(job.source, [run.time_s for run in runs], share, max(tried, 1), in_time)


def total(recordings: Sequence[Recording]) -> Recording:
    """Its one time compares as all their time over all their successes does."""
    return Recording(
        recordings[0].source,
        [statistics.fmean(statistics.fmean(each.seconds) for each in recordings)],
        statistics.fmean(each.share * each.in_time for each in recordings),
        sum(each.tries for each in recordings),
    )
