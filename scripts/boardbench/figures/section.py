"""What the page is made of, and how a large sweep is cut down to what can be read."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest

from ..analysis.findings import Finding
from ..results import naming, text
from ..results.model import Item, Job, grouped
from ..results.series import Each
from .plot import Plot

MAX_PLOTS = 6
MAX_SERIES = 6
MAX_BARS = 12
MAX_TABLE_ROWS = 2500

BANDS = "Bands are 95% intervals."
_NO_INTERVALS = "There were too few rounds or seeds for intervals, which need six or more."


class Table:
    """The first `labels` columns name a row. An empty column is dropped.

    The page pins the first column, so it should tell the rows apart, and the results follow it.
    Where a table is too narrow to show them, the columns in `asides` are repeated under that name.
    """

    def __init__(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        labels: int = 1,
        asides: Sequence[str] = ("Note",),
    ) -> None:
        used = [index for index in range(len(header)) if any(row[index] for row in rows)]
        self.header = [header[index] for index in used]
        self.rows = [[row[index] for index in used] for row in rows]
        self.labels = sum(index < labels for index in used)
        self._asides = [index for index, name in enumerate(self.header) if name in asides]

    def aside(self, row: Sequence[str]) -> str:
        return textwrap.shorten(naming.title(*(row[n] for n in self._asides)), 70, placeholder="…")

    @cached_property
    def words(self) -> list[bool]:
        """For each column, whether it holds words and not numbers."""
        return [
            index < self.labels or not any(isinstance(row[index], text.Shown) for row in self.rows)
            for index in range(len(self.header))
        ]

    @property
    def shown(self) -> list[list[str]]:
        """The rows that the page has room for."""
        return self.rows[:MAX_TABLE_ROWS]

    def csv_names(self, index: int) -> list[str]:
        """A column's headings where numbers stand bare, and an interval takes two fields."""
        cells = (row[index] for row in self.rows)
        numbers = [cell for cell in cells if isinstance(cell, text.Shown) and cell.values]
        if not numbers:
            return [self.header[index]]
        name, unit = self.header[index], numbers[0].unit and f" ({numbers[0].unit})"
        if len(numbers[0].values) == 1:
            return [f"{name}{unit}"]
        return [f"{self.header[index - 1]}, {name} {end}{unit}" for end in ("low", "high")]


@dataclass(eq=False)
class Section:
    """`reading` says how to read the plots, and `intervals` how to read those, if any is drawn.

    A `leading` section starts unfolded, with its first `shown` plots in view. `notes` run on as one
    paragraph under the plots, and `remarks` are a list.
    """

    title: str
    reading: str
    intervals: str = ""
    leading: bool = False
    shown: int = 2
    plots: list[Plot] = field(default_factory=list)
    table: Table | None = None
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def caption(self) -> str:
        if not (self.intervals and self.plots):
            return self.reading
        if not any(plot.has_intervals for plot in self.plots):
            return f"{self.reading} {_NO_INTERVALS}"
        shapes = text.listed(
            sorted({shape for plot in self.plots for shape in plot.interval_shapes})
        )
        said = self.intervals.replace("Bands", shapes.capitalize()) if shapes else self.intervals
        return f"{self.reading} {said}"

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)

    def spread(self, items: Sequence[Item], what: str, limit: int = MAX_PLOTS) -> list[Item]:
        """At most `limit` items, evenly from the first to the last."""
        if len(items) > limit:
            self.note(
                f"Drawn: {limit} of {len(items):,} {what}, evenly from the first to the last."
            )
        return evenly(items, limit)

    def share(
        self, items: Sequence[Item], job: Callable[[Item], Job], what: str, limit: int
    ) -> list[Item]:
        """About `limit` items in their order: the same number of each method in each folder.

        The limit gives way, up to twice itself, before a method is left out.
        """
        if len(items) <= limit:
            return list(items)
        jobs = list(map(job, items))
        every = list(
            grouped(range(len(items)), lambda n: (jobs[n].source, jobs[n].method)).values()
        )
        groups, quota = evenly(every, 2 * limit), 1
        while sum(min(len(group), quota + 1) for group in groups) <= limit:
            quota += 1
        chosen = sorted(index for group in groups for index in evenly(group, quota))
        if len(chosen) < len(items):
            lost = text.listed(jobs[group[0]].method for group in every if group not in groups)
            self.note(
                f"Drawn: {len(chosen)} of {len(items):,} {what}, evenly within each method"
                + (f"; there was no room for {lost}." if lost else ".")
            )
        return [items[index] for index in chosen]

    def pick(self, items: Sequence[Each], what: str, limit: int) -> dict[Each, str]:
        """Like `share`, with names that tell each from those left out as well."""
        names = dict(zip(items, naming.series_names(items), strict=True))
        return {item: names[item] for item in self.share(items, naming.job_of, what, limit)}


def evenly(items: Sequence[Item], limit: int) -> list[Item]:
    """With the last item, which is the largest in most lists, and the first if there is room."""
    if len(items) <= limit:
        return list(items)
    stride = (len(items) - 1) / max(1, limit - 1)
    return [items[-1 - round(index * stride)] for index in reversed(range(limit))]


def in_turn(groups: Sequence[Sequence[Item]]) -> list[Item]:
    """The first item of each group, then the second of each, and so on."""
    return [item for item in chain(*zip_longest(*groups)) if item is not None]
