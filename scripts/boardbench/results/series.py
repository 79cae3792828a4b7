"""A series: the runs of one job in one setting, which is a row of summary.csv."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from .errors import InputError
from .estimate import Estimate
from .model import Job, Run, Setting
from .tables import Row

# From the worst. A status of a later release counts as failed.
STATUSES = ("wrong", "failed", "timeout", "unsolved", "partial", "ok")
DISPUTED = "answers differ"


@dataclass(eq=False)
class Series:
    """The runs of a job in one setting, with their statistics.

    `status` is the worst of its runs', or `wrong` if anything showed its job to be so. `speedup` is
    over `serial`, and `relative` is its time over that of `baseline`. `stored` is its row of
    summary.csv, if it has one yet. It is `disputed` if a rival gave another answer to its question.
    """

    job: Job
    setting: Setting
    runs: list[Run]
    status: str
    stored: Row
    time: Estimate = field(default_factory=Estimate)
    speedup: Estimate = field(default_factory=Estimate)
    relative: Estimate = field(default_factory=Estimate)
    serial: "Series | None" = None
    baseline: "Series | None" = None
    disputed: bool = False

    def figure(self, name: str, low: str = "", high: str = "") -> Estimate:
        """A column of summary.csv, with the interval in its `_low` and `_high` if it has any."""
        names = name, low or f"{name}_low", high or f"{name}_high"
        try:
            return Estimate.stored(*(float(self.stored.get(each) or "nan") for each in names))
        except ValueError as error:
            folder = self.job.source.tables.folder
            raise InputError(f"{folder / 'summary.csv'} is damaged: {error}") from error

    @property
    def weak(self) -> bool:
        """Whether its work grows with its workers, so that it has no speed-up."""
        return self.stored.get("scaling") == "weak"

    @cached_property
    def ranks(self) -> int:
        return int(self.setting["ranks"] or 0)

    @cached_property
    def threads(self) -> int:
        return int(self.setting["threads"] or 0)

    @property
    def workers(self) -> int:
        return self.ranks * self.threads

    @property
    def oversubscribed(self) -> bool:
        return self.job.source.manifest.oversubscribed(self.ranks, self.threads)

    @property
    def disturbed(self) -> bool:
        """Whether its runs, or those on one worker, waited for cores that others had taken."""
        return self.stored.get("disturbed") == "1"

    @property
    def doubts(self) -> list[str]:
        """Why its time may say little about the program. Each goes wherever that time is shown."""
        reasons = {
            "disturbed": self.disturbed,
            "too few cores": self.oversubscribed,
            "used extra CPUs": self.stored.get("overcommitted") == "1",
        }
        return [reason for reason, holds in reasons.items() if holds]

    @property
    def superlinear(self) -> bool:
        """Whether its speed-up is above its workers, even allowing for nodes that it was spared."""
        alone = self.serial or self
        spared = alone.figure("nodes").value / self.figure("nodes").value
        limit = self.workers * (spared if spared > 1 else 1)
        return not self.job.by_chance and self.speedup.value > limit

    @property
    def implausible(self) -> bool:
        """Whether its speed-up is well above the cores that its too many threads had to share."""
        manifest = self.job.source.manifest
        cores = (manifest.total_cores if self.ranks > 1 else manifest.usable_cores) or math.inf
        return self.oversubscribed and not self.job.by_chance and self.speedup.value > 1.25 * cores

    @cached_property
    def axes(self) -> dict[str, str]:
        """Everything that may vary between series, by name."""
        weak = {"scaling": "weak"} if self.weak else {}
        return {
            "label": self.job.source.label,
            **self.job.settings,
            **dict(self.setting.values),
            **weak,
        }

    def apart_from(self, *ignored: str) -> frozenset[tuple[str, str]]:
        """A key that series share when no other axis tells them apart."""
        return frozenset(item for item in self.axes.items() if item[0] not in ignored)

    @cached_property
    def measured(self) -> list[Run]:
        return [run for run in self.runs if run.measured]

    @cached_property
    def timeouts(self) -> list[Run]:
        return [run for run in self.runs if run.status == "timeout"]

    @cached_property
    def unfinished(self) -> list[Run]:
        """The runs that ended without a success: at the time limit, or by giving up."""
        return [run for run in self.runs if run.status in ("timeout", "unsolved")]

    @property
    def duration_s(self) -> float:
        """The median time or, if some runs had no success, the time after which those ended."""
        if self.status in ("timeout", "unsolved") and self.unfinished:
            return statistics.median(run.time_s for run in self.unfinished)
        return self.time.value

    @property
    def slowness(self) -> tuple[bool, float]:
        """Sorts by the time for each success, as a ranking does. A series with none comes last."""
        cost = self.cost
        return (False, cost.value) if cost.known else (True, self.duration_s)

    @property
    def delivered(self) -> tuple[int, int]:
        """The units of work that a run delivers, and those that it tries."""
        return self.job.workload.delivered(self.measured[0]) if self.time.known else (0, 0)

    @property
    def tries(self) -> tuple[int, int]:
        """The restarts, or else the one seed, that succeeded, and that were tried.

        Rounds repeat the same tries. Both numbers are 0 if the outcome is not known.
        """
        solved = [run for run in self.runs if run.status == "ok"]
        if self.status in ("wrong", "failed", "partial") or self.job.by_chance:
            return 0, 0
        if self.job.workload.unit:
            return self.job.workload.delivered(solved[0]) if solved else (0, 0)
        return (int(len(solved) >= len(self.unfinished)), 1) if "seed" in self.axes else (0, 0)

    @property
    def cost(self) -> Estimate:
        """The time for each unit delivered."""
        units, _ = self.delivered
        return self.time.times(1 / units) if units else Estimate()

    @property
    def efficiency(self) -> Estimate:
        if self.weak:
            return self.figure("weak_efficiency")
        return self.speedup.times(1 / self.workers) if self.workers else Estimate()

    @property
    def karp_flatt(self) -> float:
        if self.workers < 2 or self.weak:
            return math.nan
        return (1 / self.speedup.value - 1 / self.workers) / (1 - 1 / self.workers)

    def median_run(self) -> Run:
        return sorted(self.measured, key=lambda run: run.time_s)[(len(self.measured) - 1) // 2]


Each = TypeVar("Each", Job, Series)


def typical_startup_s(runs: Iterable[Run]) -> float:
    """The median time that a search took to start, off the clock. NaN if none was recorded."""
    times = [float(time) for run in runs if (time := run.fields.get("startup_s"))]
    return statistics.median(times) if times else math.nan


def worst(statuses: Iterable[str]) -> str:
    known = (status if status in STATUSES else "failed" for status in statuses)
    return min(known, key=STATUSES.index)
