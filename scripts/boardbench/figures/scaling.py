"""Speed-up by threads, and the efficiency of weak scaling."""

import math
from collections.abc import Iterable

import numpy as np

from ..analysis import ratios
from ..analysis.findings import Finding, too_short
from ..analysis.prediction import predictions
from ..analysis.scaling import amdahl_fit, amdahl_speedup
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.model import grouped
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .panels import Kept, Panel, panels, share_axes, topic_slug
from .plot import Axis, Mark, Plot
from .section import BANDS, Section, Table
from .series import TIME_HEADER, Series, along, by_topic, estimate_cells, named, remark, time_cells
from .style import GREY

SPEEDUP_AXIS = Axis("Speed-up (× one thread)", text.factor)
_SUPERLINEAR = "A speed-up above the thread count comes from noise, caches or the clock rate."
_IDEAL = {"color": GREY, "linestyle": "--", "linewidth": 1}


def speedup(study: Study) -> Section | None:
    on_one_rank = (point for point in over_seeds(study) if point.ranks == 1 and not point.weak)
    series = along_workers(on_one_rank)
    if not series:
        return None
    section = Section(
        "Speed-up by threads",
        "The one-thread time over the time on more threads, taken within each round. The table "
        "sets each beside what the times of single tasks predict.",
        BANDS,
        leading=True,
    )
    quoted = _quoted(series)
    for own in panels(section, series, ("workers",), kept_of(quoted.keys())):
        plots = [_speedup_plot(panel) for panel in own]
        share_axes(plots)
        points = [point for panel in own for point in panel.points]
        threads = [point.threads for point in points]
        cores = own[0].first.job.source.manifest.real_cores or math.inf
        gains = (point.speedup.value for point in points if point.speedup.known)
        highest = max([min(cores, max(threads)), *gains])
        for plot in plots:
            speedup_axes(plot, threads, cores)
            plot.crop_y(highest)
        section.plots += plots
    section.table = _speedup_table(study, series)
    section.findings = [_finding(point, name) for point, name in quoted.items()]
    if any(_superlinear(point) for line in series for point in line):
        section.note(_SUPERLINEAR)
    return section


def weak_scaling(study: Study) -> Section | None:
    series = along_workers(point for point in over_seeds(study) if point.weak)
    if not series:
        return None
    section = Section(
        "Weak scaling",
        "Each worker brings its own work, so at 100% the time stays that of one worker. The scaled "
        "speed-up is the efficiency times the workers.",
        BANDS,
        leading=True,
    )
    omit = changing_with_workers(series)
    for own in panels(section, series, omit, kept_of(())):
        plots = [_weak_plot(panel) for panel in own]
        share_axes(plots)
        for plot in plots:
            ticks.settings(plot.axes, [point.workers for panel in own for point in panel.points])
            plot.shares_y(max(1, plot.axes.dataLim.y1))
        section.plots += plots
    rows = [
        (
            name,
            text.count(point.workers),
            *estimate_cells(point.efficiency, text.percent),
            *estimate_cells(point.figure("scaled_speedup"), text.factor),
            *time_cells(point),
            remark(point),
        )
        for name, line in named(series, omit, always=(naming.PROBLEM,))
        for point in line
    ]
    figures = "Weak efficiency", "95% interval", "Scaled speed-up", "95% interval"
    section.table = Table(("Job", "Workers", *figures, *TIME_HEADER, "Note"), rows)
    return section


def along_workers(points: Iterable[Point]) -> list[Series]:
    """The lines that start at one worker. Weak scaling has a job for each number of them."""
    series = []
    for own in grouped(points, lambda p: p.job.workload if p.weak else p.job).values():
        batch = own[0].job.workload.batch if own[0].weak else ()
        series += along(own, lambda point: point.workers, "threads", "ranks", *batch)
    return [
        line for line in series if len(line) > 1 and line[0].workers == 1 and line[0].time.known
    ]


def changing_with_workers(series: list[Series]) -> list[str]:
    weak = (line[0] for line in series if line[0].weak)
    return ["workers", *{name for point in weak for name in point.job.workload.batch}]


def kept_of(quoted: Iterable[Point]) -> Kept:
    return Kept(lambda line: (_served(line) or line)[-1].efficiency.value, list(quoted))


def speedup_axes(plot: Plot, counts: Iterable[int], ideal_up_to: float = math.inf) -> None:
    """Adds the ideal line, and axes on which it is straight."""
    counts = {1, *counts}
    ideal = 1, min(ideal_up_to, max(counts))
    if ideal[1] > 1:
        plot.axes.plot(ideal, ideal, **_IDEAL)
        plot.symbol_key("ideal" + ", up to the cores" * (ideal[1] < max(counts)), **_IDEAL)
    ticks.settings(plot.axes, counts)
    if plot.axes.get_xscale() == "log":
        plot.log_y()
    else:
        plot.axes.set_ylim(bottom=0)


def _speedup_plot(panel: Panel) -> Plot:
    plot = panel.plot(f"speedup-{topic_slug(panel)}", "Speed-up", Axis("Threads"), SPEEDUP_AXIS)
    for label, style, line in panel.styled():
        if math.isfinite(serial := _serial_fraction(line)):
            label += f" ({text.percent(serial)} serial)"
            _draw_amdahl(plot, label, serial, line, style.colour)
        plot.series(label, style, [Mark.of(p, p.threads, p.speedup) for p in line], band=True)
    return plot


def _weak_plot(panel: Panel) -> Plot:
    axes = Axis("Workers"), Axis("Weak efficiency (%)", text.percent)
    plot = panel.plot(f"weak-efficiency-{topic_slug(panel)}", "Weak scaling", *axes)
    plot.axes.axhline(1, **_IDEAL)
    plot.symbol_key("ideal", **_IDEAL)
    for label, style, line in panel.styled():
        plot.series(label, style, [Mark.of(p, p.workers, p.efficiency) for p in line], band=True)
    return plot


def _speedup_table(study: Study, series: list[Series]) -> Table:
    def beside(line: Series, point: Point) -> tuple[str, str]:
        prediction = predictions(study).get(line[0])
        if prediction is None or point is line[0]:
            return "", ""
        predicted = prediction.on(point.workers)
        return text.factor(predicted), text.change(predicted / point.speedup.value)

    rows = [
        (
            name,
            text.count(point.threads),
            *estimate_cells(point.speedup, text.factor),
            *beside(line, point),
            *time_cells(point),
            text.percent(_serial_fraction(line)) if point is line[0] else "",
            naming.title(remark(point), _surprise(point)),
        )
        for name, line in named(series, ("workers",), always=(naming.PROBLEM,))
        for point in line
    ]
    figures = "Speed-up", "95% interval", "Predicted", "Its error", *TIME_HEADER
    return Table(("Job", "Threads", *figures, "Amdahl serial share", "Note"), rows)


def _served(line: Series) -> Series:
    return [point for point in line if not point.oversubscribed and point.efficiency.known]


def _superlinear(point: Point) -> bool:
    """A search that is spared some of its nodes may gain that much more."""
    spared = point.serial.figure("nodes").value / point.figure("nodes").value if point.serial else 1
    return point.speedup.value > point.workers * (spared if spared > 1 else 1)


def _surprise(point: Point) -> str:
    if point.implausible:
        return "implausible"
    if point.speedup.value > point.workers:
        return "above the thread count" if _superlinear(point) else "fewer nodes"
    return ""


def _serial_fraction(line: Series) -> float:
    served = _served(line)
    return amdahl_fit([p.threads for p in served], [p.speedup.value for p in served])


def _draw_amdahl(plot: Plot, label: str, serial: float, line: Series, colour: str) -> None:
    threads = np.geomspace(1, _served(line)[-1].threads)
    with plot.layer(label):
        plot.axes.plot(
            threads, [amdahl_speedup(serial, p) for p in threads], ":", color=colour, lw=1
        )
    plot.symbol_key("Amdahl fit", linestyle=":", linewidth=1)


def _quoted(series: list[Series]) -> dict[Point, str]:
    """For each workload, the widest point of the longest-running job, which says the most."""
    found = {}
    for lines in by_topic(line for line in series if len(_served(line)) > 1).values():
        name, line = max(
            named(lines, ("workers",), always=(naming.PROBLEM,)), key=lambda e: e[1][0].time.value
        )
        found[_served(line)[-1]] = name
    return found


def _finding(point: Point, name: str) -> Finding:
    detail = f"{name} is {ratios.as_fast_as(point.speedup, 'on one thread')}"
    if _superlinear(point):
        detail += f". {_SUPERLINEAR}"
    else:
        detail += f": an efficiency of {text.percent(point.efficiency.value)}."
    headline = f"{text.factor(point.speedup.value)} on {point.threads:,} threads"
    detail = f"{detail} {too_short([point])}".strip()
    return Finding(f"{point.job.topic.title}: speed-up", headline, detail, rank=4)
