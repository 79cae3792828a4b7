"""What the families of figures share: lines of series, and the cells that describe a time."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Workload, grouped
from ..results.series import Each, Series
from .bars import Bar
from .plot import Axis, Mark
from .section import MAX_SERIES, Section
from .style import Style, colour, styles

TIME_AXIS = Axis("Median wall time (s)", text.seconds)
TIME_HEADER = ("Median", "95% interval", "Runs")

Line = list[Series]


def along(all_series: Iterable[Series], x: Callable[[Series], float], *changing: str) -> list[Line]:
    """The lines on which only some axes change, in order of x. At one x, the fastest is taken."""
    return [
        [min(at_x, key=slowness) for _, at_x in sorted(grouped(line, x).items())]
        for line in grouped(all_series, lambda series: series.apart_from(*changing)).values()
    ]


def slowness(series: Series) -> tuple[bool, float]:
    """By the time for each success, as in a ranking. What has none comes last."""
    return (False, series.cost.value) if series.cost.known else (True, series.duration_s)


def by_topic(lines: Iterable[Line]) -> dict[Workload, list[Line]]:
    return grouped(lines, lambda line: line[0].job.topic)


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
    lines: Sequence[Line], omit: Sequence[str], always: Sequence[str] = ()
) -> Iterator[tuple[str, Line]]:
    """Each line with its name, for a table."""
    names = naming.series_names([line[0] for line in lines], omit=omit, always=always)
    return zip(names, lines, strict=True)


def cost_axis(series: Series) -> Axis:
    unit = series.job.topic.unit
    return Axis(f"Wall time per {unit} (s)", text.seconds) if unit else TIME_AXIS


def time_or_limit(series: Series) -> Estimate:
    return Estimate(series.duration_s) if series.timeouts else series.time


def cost_or_limit(series: Series) -> Estimate:
    """After a timeout, the time that was given: a bound, unless it is to be shared among units."""
    if series.timeouts:
        return Estimate(math.nan if series.job.topic.unit else series.duration_s)
    return series.cost


def cost_mark(series: Series, x: float) -> Mark:
    return Mark.of(series, x, cost_or_limit(series))


def cost_bar(label: str, series: Series) -> Bar:
    value = stopped(series) or text.seconds(series.cost.value) or f"no {series.job.topic.unit}"
    label = naming.title(label, remark(series))
    return Bar(label, value, colour(series.job), cost_or_limit(series), bool(series.timeouts))


def estimate_cells(estimate: Estimate, show: text.Show) -> tuple[str, str]:
    return show(estimate.value), text.interval(estimate.low, estimate.high, show)


def time_cells(series: Series) -> tuple[str, str, str]:
    """The cells under TIME_HEADER."""
    if series.timeouts:
        return f"{len(series.timeouts):,} timed out", "", text.count(len(series.runs))
    return *estimate_cells(series.time, text.seconds), text.count(len(series.measured))


def each_cell(series: Series) -> str:
    """The time for each unit, for a workload that has one."""
    return text.seconds(series.cost.value) if series.job.topic.unit else ""


def stopped(series: Series) -> str:
    return f"stopped at the limit of {text.seconds(series.duration_s)}" if series.timeouts else ""


def remark(series: Series) -> str:
    return ", ".join(series.doubts)
