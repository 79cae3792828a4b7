"""Jobs, runs and points: what the small tables of a results folder describe."""

import math
import statistics
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from .manifest import Manifest
from .stats.estimate import Estimate
from .tables import Tables
from .workload import Workload

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

# From the worst. A status of a later release counts as failed.
STATUSES = ("wrong", "failed", "timeout", "partial", "ok")


@dataclass(eq=False)
class Source:
    """A results folder. Among several it has a label, and a place from 0."""

    manifest: Manifest
    tables: Tables
    label: str = ""
    place: int = 0


@dataclass(frozen=True, eq=False)
class Job:
    """`settings` holds every value in jobs.csv that defines the work, as text.

    `topic` is the workload in whose figures it appears, and `size` is 0 if it has none.
    """

    source: Source
    number: int
    workload: Workload
    topic: Workload
    size: int
    method: str
    colour: str
    revision: str
    fresh_seed: bool
    settings: dict[str, str]

    @property
    def tag(self) -> str:
        """For the name of a figure's files."""
        place = self.source.place
        return f"job-{self.number}" + (f"-of-{place + 1}" if place else "")

    @property
    def by_chance(self) -> bool:
        return self.workload.by_chance(self)

    @cached_property
    def problem(self) -> Hashable:
        """What the job solves, whatever its method."""
        names = self.topic.problem
        if names is None:
            names = [name for name in self.settings if name not in ("workload", "method", "size")]
        return self.topic, self.size, tuple(filter(None, map(self.phrase, names)))

    def phrase(self, name: str) -> str:
        """A setting in words, or nothing if it is not worth a mention."""
        if name not in self.settings:
            return ""
        value = self.settings[name]
        say = self.workload.phrases.get(name)
        return say(value) if say else f"{name.replace('_', ' ')} {value}"

    def apart_from(self, *ignored: str) -> frozenset[tuple[str, str]]:
        """A key that jobs share when neither their label nor another setting tells them apart."""
        return _without({"label": self.source.label, **self.settings}, ignored)


class Setting(NamedTuple):
    """How a job ran. Where merged shards differed, a name is empty and a number 0."""

    isa: str
    ranks: int
    threads: int
    scheduler: str
    grain: str
    device: str
    platform: int


@dataclass(frozen=True, eq=False)
class Run:
    """`counts` and `fields` have the workload's own columns. A count is exact, or absent."""

    number: int
    job: Job
    setting: Setting
    repeat: int
    status: str
    timing: str
    tasks: int
    tasks_done: int
    wall_s: float
    cpu_s: float
    counts: dict[str, int]
    fields: dict[str, str]

    @property
    def measured(self) -> bool:
        """Whether its time may enter a statistic."""
        return self.status == "ok" and self.timing == "measured" and self.wall_s > 0


@dataclass(eq=False)
class Point:
    """The runs of a job in one setting, with their statistics.

    `status` is the worst of its runs', or `wrong` if anything showed its job to be so. `speedup` is
    over `serial`, and `relative` is its time over that of `baseline`.
    """

    job: Job
    setting: Setting
    runs: list[Run]
    status: str
    time: Estimate = field(default_factory=Estimate)
    speedup: Estimate = field(default_factory=Estimate)
    relative: Estimate = field(default_factory=Estimate)
    serial: "Point | None" = None
    baseline: "Point | None" = None

    @property
    def ranks(self) -> int:
        return self.setting.ranks

    @property
    def threads(self) -> int:
        return self.setting.threads

    @property
    def workers(self) -> int:
        return self.ranks * self.threads

    @property
    def oversubscribed(self) -> bool:
        return self.job.source.manifest.oversubscribed(self.ranks, self.threads)

    @cached_property
    def axes(self) -> dict[str, str]:
        """Everything that may vary between points, by name."""
        setting = {name: str(value) for name, value in self.setting._asdict().items()}
        return {"label": self.job.source.label, **self.job.settings, **setting}

    def apart_from(self, *ignored: str) -> frozenset[tuple[str, str]]:
        """A key that points share when no other axis tells them apart."""
        return _without(self.axes, ignored)

    @cached_property
    def measured(self) -> list[Run]:
        return [run for run in self.runs if run.measured]

    @cached_property
    def timeouts(self) -> list[Run]:
        return [run for run in self.runs if run.status == "timeout"]

    @property
    def duration_s(self) -> float:
        """The median time or, after a timeout, the time at which runs were stopped."""
        if self.status == "timeout" and self.timeouts:
            return statistics.median(run.wall_s for run in self.timeouts)
        return self.time.value

    @property
    def delivered(self) -> tuple[int, int]:
        """The units of work that a run delivers, and those that it tries."""
        return self.job.workload.delivered(self.measured[0]) if self.time.known else (0, 0)

    @property
    def cost(self) -> Estimate:
        """The time for each unit delivered."""
        units, _ = self.delivered
        return self.time.times(1 / units) if units else Estimate()

    @property
    def efficiency(self) -> Estimate:
        return self.speedup.times(1 / self.workers) if self.workers else Estimate()

    @property
    def karp_flatt(self) -> float:
        if self.workers < 2:
            return math.nan
        return (1 / self.speedup.value - 1 / self.workers) / (1 - 1 / self.workers)

    def median_run(self) -> Run:
        return sorted(self.measured, key=lambda run: run.wall_s)[(len(self.measured) - 1) // 2]


Each = TypeVar("Each", Job, Point)


def worst(statuses: Iterable[str]) -> str:
    known = (status if status in STATUSES else "failed" for status in statuses)
    return min(known, key=STATUSES.index)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """The items by key, both in order of first appearance."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _without(values: dict[str, str], ignored: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    return frozenset(item for item in values.items() if item[0] not in ignored)
