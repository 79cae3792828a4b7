"""Workloads, jobs and runs: what the small tables of a results folder describe."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from .manifest import Manifest
from .tables import Tables

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


@dataclass(eq=False)
class Source:
    """A results folder. Overlaid on others, it has its name as a label, and a place from 0."""

    manifest: Manifest
    tables: Tables
    name: str
    label: str = ""
    place: int = 0


@dataclass(frozen=True, eq=False)
class Workload:
    """What a workload says of its jobs. Every answer has a default, so a new one needs no code.

    Settings are named by their columns in jobs.csv.
    """

    name: str
    title: str

    # Words.
    method_noun: str = "method"
    size_axis: str = "Size"
    board: str = "size {0}"
    phrases: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """How to say a setting's value. An empty phrase is never said."""
    notable: Sequence[str] = ()
    """The settings to name wherever jobs differ in them, like the method and the problem."""
    colours: Mapping[str, str] = field(default_factory=dict)

    # Which jobs can be compared.
    problem: Sequence[str] | None = None
    """The settings, besides the size, that rival methods must share. None is all of them."""
    batch: Sequence[str] = ()
    """The settings that say how many units of work a run does."""
    follows_size: Sequence[str] = ()
    """The settings whose defaults change with the size."""
    linked: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The settings that change along with another."""
    not_axes: Sequence[str] = ()
    """The settings along which time is not to be drawn."""
    grows_exponentially: bool = False
    competes_with: Callable[[Mapping[str, str]], str | None] = lambda _: None
    """Another workload in whose figures a job with these settings belongs."""
    by_chance: "Callable[[Job], bool]" = lambda _: False
    """Whether the work differs from run to run, so that its times compare only as means."""
    input_digest: "Callable[[Job], str]" = lambda _: ""
    """Stands for input that the settings only name. It is empty if not known."""

    # Answers.
    counts: Sequence[str] = ()
    """The run table's columns of whole numbers."""
    unit: str = ""
    """What a run delivers many of, if anything. Methods are then compared by the time for each."""
    delivered: "Callable[[Run], tuple[int, int]]" = lambda _: (1, 1)
    """How many units a run delivered, and of how many that it tried."""
    answer: "Callable[[Run], str]" = lambda _: ""
    check: "Callable[[Run], str]" = lambda _: ""
    """What the answer was checked against. It is empty if there was nothing."""
    found: "Callable[[Run], bool]" = lambda _: False
    """Whether an expected text was only found in the output, which is less than a check."""
    has_metrics: bool = False
    """Whether a run's named results are figures that it printed, which hold without a success."""

    repeat_flags: Sequence[str] = ()
    """What `boardbench sweep` needs to run such jobs again."""


@dataclass(frozen=True, eq=False)
class Job:
    """`settings` holds every value in jobs.csv that defines the work, and each `--param`, as text.

    `topic` is the workload in whose figures it appears, and `size` is 0 if it has none. A folder's
    methods are numbered from 0. `parameters` names the settings that came from `--param`.
    """

    source: Source
    number: int
    workload: Workload
    topic: Workload
    size: int
    method: str
    method_number: int
    revision: str
    fresh_seed: bool
    settings: dict[str, str]
    parameters: tuple[str, ...]

    @property
    def tag(self) -> str:
        """For the name of a figure's files."""
        place = self.source.place
        return f"job-{self.number}" + (f"-of-{place + 1}" if place else "")

    @property
    def by_chance(self) -> bool:
        return self.workload.by_chance(self)

    @property
    def in_set(self) -> bool:
        """Whether it solves one of the files of --problems, of which there may be thousands."""
        return "problem" in self.parameters and self.source.manifest.version >= 4

    @property
    def replicates(self) -> tuple[str, ...]:
        """The settings in which its fellow jobs differ: the seed and, in a set, the problem."""
        return ("seed", "problem", "expect") if self.in_set else ("seed",)

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """The settings, besides the size, that say which question it answers."""
        declared = "problem", *self.source.manifest.questions
        return *(self.topic.problem or ()), *(
            name for name in self.parameters if name.removesuffix(" parameter") in declared
        )

    @cached_property
    def problem(self) -> Hashable:
        """What the job solves, whatever its method."""
        names: Sequence[str] = self.asked
        if self.topic.problem is None:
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
        values = {"label": self.source.label, **self.settings}
        return frozenset(item for item in values.items() if item[0] not in ignored)


@dataclass(frozen=True)
class Setting:
    """How a job ran: its value on each of the folder's axes. One is empty where shards differed."""

    values: tuple[tuple[str, str], ...]

    def __getitem__(self, axis: str) -> str:
        return dict(self.values).get(axis, "")

    def but(self, **changes: str) -> "Setting":
        return Setting(tuple((dict(self.values) | changes).items()))


@dataclass(frozen=True, eq=False)
class Run:
    """`counts` and `fields` have the workload's own columns. A count is exact, or absent.

    `results` has the named results and metrics of a user's program, with every digit.
    `time_s` is the time that statistics use: the wall time, unless the program timed itself.
    """

    number: int
    job: Job
    setting: Setting
    repeat: int
    status: str
    timing: str
    tasks: int
    tasks_done: int
    wall_s: float
    time_s: float
    cpu_s: float
    counts: dict[str, int]
    fields: dict[str, str]
    results: dict[str, str]

    @property
    def measured(self) -> bool:
        """Whether its time may enter a statistic."""
        return self.status == "ok" and self.timing == "measured" and self.time_s > 0


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """The items by key, both in order of first appearance."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
