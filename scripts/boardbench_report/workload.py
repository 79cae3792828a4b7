"""What the report asks of a workload. Every answer has a default, so a new one needs no code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .model import Job, Run
    from .section import Section
    from .study import Study


@dataclass(frozen=True, eq=False)
class Workload:
    """Settings are named by their columns in jobs.csv."""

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
    has_one_method: bool = False
    """Whether its problems, rather than its methods, are to be held against each other."""
    grows_exponentially: bool = False
    competes_with: "Callable[[Mapping[str, str]], str | None]" = lambda _: None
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

    repeat_flags: Sequence[str] = ()
    """What `boardbench sweep` needs to run such jobs again."""
    sections: "Sequence[Callable[[Study], Section | None]]" = ()
