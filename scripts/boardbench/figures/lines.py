"""What figures and tables of several kinds share: names and styles for lines, and cells."""

import math
from collections.abc import Iterable, Sequence

from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import grouped
from ..results.series import Each, Series
from . import ticks
from .plot import Plot
from .section import MAX_SERIES, Section
from .style import GREY, Style, styles

IDEAL = {"color": GREY, "linestyle": "--", "linewidth": 1}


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


def draw_ideal(plot: Plot, counts: Iterable[float], up_to: float = math.inf) -> None:
    """The speed-up that equals the number of workers."""
    most = max(counts)
    if (end := min(up_to, most)) > 1:
        workers = [end ** (step / 20) for step in range(21)]
        plot.axes.plot(workers, workers, **IDEAL)
        plot.symbol_key("ideal, up to the cores" if end < most else "ideal", **IDEAL)


def speedup_axes(plot: Plot, counts: Iterable[int], ideal_up_to: float = math.inf) -> None:
    """Adds the ideal line, and axes on which it is straight."""
    counts = {1, *counts}
    draw_ideal(plot, counts, ideal_up_to)
    ticks.settings(plot.axes, counts)
    if plot.axes.get_xscale() == "log":
        plot.log_y()
    else:
        plot.axes.set_ylim(bottom=0)


def estimate_cells(estimate: Estimate, show: text.Show) -> tuple[str, str]:
    return show(estimate.value), text.interval(estimate.low, estimate.high, show)


def remark(series: Series) -> str:
    return ", ".join(series.doubts)
