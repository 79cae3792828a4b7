"""Many lines as small panels of a few each, on shared axes."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..results import naming, text
from ..results.model import grouped
from ..results.series import Series
from .lines import Line, by_topic
from .plot import Axis, Plot
from .section import Section, evenly
from .style import Style, styles

LINES = 4
MAX_PANELS = 9
# Where either would do, panels differ in the first of these, and their lines in the last.
_FIRST_TO_CUT = ("size",)
_LAST_TO_CUT = ("method", "isa", "scheduler", "label")


@dataclass(frozen=True)
class Panel:
    """`lines` have names that tell them apart, and `about` says what they have in common."""

    lines: list[Line]
    about: str
    number: int
    omit: Sequence[str]
    is_small: bool

    @property
    def first(self) -> Series:
        return self.lines[0][0]

    @property
    def all_series(self) -> list[Series]:
        return [series for line in self.lines for series in line]

    def heading(self, name: str, title: str) -> tuple[str, str]:
        """The stem of its files, which is plain for a workload's first panel, and its title."""
        return f"{name}-panel-{self.number}" if self.number > 1 else name, f"{title}: {self.about}"

    def plot(self, name: str, title: str, x: Axis, y: Axis) -> Plot:
        return Plot(*self.heading(name, title), x, y, small=self.is_small)

    def named(self) -> list[str]:
        return naming.series_names([line[0] for line in self.lines], omit=self.omit)

    def styled(self) -> Iterator[tuple[str, Style, Line]]:
        firsts = [line[0] for line in self.lines]
        kinds = naming.names(firsts, omit=(*self.omit, "label"))
        looks = styles([series.job for series in firsts], kinds)
        return zip(self.named(), looks, self.lines, strict=True)


@dataclass(frozen=True)
class Kept:
    """What must be drawn when not all can be: the best and the worst by `merit`, and the quoted."""

    merit: Callable[[Line], float] = lambda line: line[-1].duration_s
    quoted: Sequence[Series] = field(default_factory=tuple)


def panels(
    section: Section,
    lines: Sequence[Line],
    omit: Sequence[str],
    kept: Kept | None = None,
    most: int = LINES,
    by: Sequence[str] = (),
) -> list[list[Panel]]:
    """For each workload, its panels.

    `omit` has the settings that change along a line, and `by` those that no panel mixes.
    """
    found = []
    for topic, own in by_topic(lines).items():
        facets = {line[0]: _facets(line[0], omit) for line in own}
        apart = grouped(own, lambda line: tuple(map(naming.facets(line[0]).get, by)))
        every = [panel for group in apart.values() for panel in _cut(group, facets, most)]
        drawn = _most_telling(every, kept or Kept())
        if len(drawn) < len(every):
            section.note(
                f"{topic.title}: {sum(map(len, drawn)):,} of {len(own):,} lines are drawn, with "
                "the best, the worst and any that a finding quotes. The table has them all."
            )
        varying = naming.varying(list(facets.values())) - {"method"}
        found.append(
            [
                Panel(group, _about(group, facets, varying, omit), number, omit, len(drawn) > 2)
                for number, group in enumerate(drawn, 1)
            ]
        )
    return found


def share_axes(plots: Sequence[Plot]) -> None:
    """Call it once the data is drawn, and before the scales and ticks are set."""
    corners = [corner for plot in plots for corner in plot.axes.dataLim.get_points()]
    for plot in plots if len(plots) > 1 else ():
        plot.axes.update_datalim([corner for corner in corners if all(map(math.isfinite, corner))])
        plot.axes.autoscale_view()


def topic_slug(panel: Panel) -> str:
    return text.slug(panel.first.job.topic.name)


def _facets(series: Series, omit: Sequence[str]) -> naming.Facets:
    return {name: phrase for name, phrase in naming.facets(series).items() if name not in omit}


def _cut(lines: list[Line], facets: dict[Series, naming.Facets], most: int) -> list[list[Line]]:
    """By whichever setting leaves the fewest panels, and best of all none that needs more cuts."""
    if len(lines) <= most:
        return [lines]

    def groups(name: str) -> list[list[Line]]:
        return list(grouped(lines, lambda line: facets[line[0]].get(name)).values())

    def awkwardness(name: str) -> tuple[bool, bool, int, int, str]:
        sizes = [len(group) for group in groups(name)]
        liking = _LAST_TO_CUT.index(name) + 1 if name in _LAST_TO_CUT else -(name in _FIRST_TO_CUT)
        count = sum(math.ceil(size / most) for size in sizes)
        return (
            name == "label",
            liking >= 0 and max(sizes) > most,
            count * (liking >= 0),
            liking,
            name,
        )

    varying = naming.varying([facets[line[0]] for line in lines])
    parts = groups(min(varying, key=awkwardness)) if varying else [lines]
    if len(parts) in (1, len(lines)):
        many = math.ceil(len(lines) / most)
        return [lines[len(lines) * n // many : len(lines) * (n + 1) // many] for n in range(many)]
    return [panel for part in parts for panel in _cut(part, facets, most)]


def _most_telling(every: list[list[Line]], kept: Kept) -> list[list[Line]]:
    if len(every) <= MAX_PANELS:
        return every
    merits = [
        (merit, index)
        for index, panel in enumerate(every)
        for merit in map(kept.merit, panel)
        if math.isfinite(merit)
    ]
    chosen = {min(merits)[1], max(merits)[1]} if merits else set()
    quoted = set(kept.quoted)
    chosen |= {n for n, panel in enumerate(every) if any(quoted.intersection(ps) for ps in panel)}
    others = [index for index in range(len(every)) if index not in chosen]
    chosen |= set(evenly(others, max(0, MAX_PANELS - len(chosen))))
    return [every[index] for index in sorted(chosen)]


def _about(
    lines: list[Line], facets: dict[Series, naming.Facets], varying: set[str], omit: Sequence[str]
) -> str:
    """What the lines agree in, as far as it matters or tells the panel from the others."""
    firsts = [line[0] for line in lines]
    agreed = varying - naming.varying([facets[series] for series in firsts])
    shared = naming.shared(firsts, omit=omit).split(", ")
    own = [phrase for name, phrase in facets[firsts[0]].items() if name in agreed]
    methods, topic = {series.job.method for series in firsts}, firsts[0].job.topic
    head = methods.pop() if len(methods) == 1 and not topic.has_one_method else topic.title
    return naming.title(*dict.fromkeys((head, *shared, *own)))
