"""What the families of figures share: lines of points, and the cells that describe a time."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..analysis.ratios import slowness
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Workload, grouped
from ..results.point import Each, Point
from .bars import Bar
from .plot import Axis, Mark
from .section import MAX_SERIES, Section
from .style import Style, colour, styles

TIME_AXIS = Axis("Median wall time (s)", text.seconds)
TIME_HEADER = ("Median", "95% interval", "Runs")

Series = list[Point]


def along(points: Iterable[Point], x: Callable[[Point], float], *changing: str) -> list[Series]:
    """The lines on which only some axes change, in order of x. At one x, the fastest is taken."""
    return [
        [min(at_x, key=slowness) for _, at_x in sorted(grouped(line, x).items())]
        for line in grouped(points, lambda point: point.apart_from(*changing)).values()
    ]


def by_topic(series: Iterable[Series]) -> dict[Workload, list[Series]]:
    return grouped(series, lambda points: points[0].job.topic)


def looks(
    section: Section, items: Sequence[Each], omit: Sequence[str] = (), limit: int = MAX_SERIES
) -> dict[Each, tuple[str, Style]]:
    """A name and a style for as many as a figure has room for lines.

    `omit` has the settings that change along a line. In a crowd, each method keeps its first item,
    which has its best ISA.
    """
    names = dict(zip(items, naming.series_names(items, omit=omit), strict=True))
    kinds: dict[Each, str] = {}
    for own in grouped(items, lambda item: naming.job_of(item).source).values():
        kinds |= zip(own, naming.series_names(own, omit=omit), strict=True)
    drawn = section.share(items[::-1], naming.job_of, "lines of a figure", limit)[::-1]
    found = styles(list(map(naming.job_of, drawn)), [kinds[item] for item in drawn])
    return {item: (names[item], style) for item, style in zip(drawn, found, strict=True)}


def named(
    series: Sequence[Series], omit: Sequence[str], always: Sequence[str] = ()
) -> Iterator[tuple[str, Series]]:
    """Each series with its name, for a table."""
    names = naming.series_names([points[0] for points in series], omit=omit, always=always)
    return zip(names, series, strict=True)


def cost_axis(topic: Workload) -> Axis:
    return Axis(f"Wall time per {topic.unit} (s)", text.seconds) if topic.unit else TIME_AXIS


def cost_or_limit(point: Point) -> Estimate:
    """After a timeout, the time that was given: a bound, unless it is to be shared among units."""
    if point.timeouts:
        return Estimate(math.nan if point.job.topic.unit else point.duration_s)
    return point.cost


def cost_mark(point: Point, x: float) -> Mark:
    return Mark.of(point, x, cost_or_limit(point))


def cost_bar(label: str, point: Point) -> Bar:
    value = stopped(point) or text.seconds(point.cost.value) or f"no {point.job.topic.unit}"
    label = naming.title(label, remark(point))
    return Bar(label, value, colour(point.job), cost_or_limit(point), bool(point.timeouts))


def estimate_cells(estimate: Estimate, show: text.Show) -> tuple[str, str]:
    return show(estimate.value), text.interval(estimate.low, estimate.high, show)


def time_cells(point: Point) -> tuple[str, str, str]:
    """The cells under TIME_HEADER."""
    if point.timeouts:
        return f"{len(point.timeouts):,} timed out", "", text.count(len(point.runs))
    return *estimate_cells(point.time, text.seconds), text.count(len(point.measured))


def each_cell(point: Point) -> str:
    """The time for each unit, for a workload that has one."""
    return text.seconds(point.cost.value) if point.job.topic.unit else ""


def stopped(point: Point) -> str:
    return f"stopped at the limit of {text.seconds(point.duration_s)}" if point.timeouts else ""


def remark(point: Point) -> str:
    return "oversubscribed" if point.oversubscribed else ""
