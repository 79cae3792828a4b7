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
from ..results.series import Series
from ..results.study import Study
from . import ticks
from .lines import TIME_HEADER, Line, along, by_topic, estimate_cells, named, remark, time_cells
from .panels import Kept, Panel, panels, share_axes, topic_slug
from .plot import Axis, Mark, Plot
from .section import BANDS, Section, Table
from .style import GREY

SPEEDUP_AXIS = Axis("Speed-up (× one thread)", text.factor)
_SUPERLINEAR = "A speed-up above the thread count comes from noise, caches or the clock rate."
_IDEAL = {"color": GREY, "linestyle": "--", "linewidth": 1}


def speedup(study: Study) -> Section | None:
    on_one_rank = (series for series in over_seeds(study) if series.ranks == 1 and not series.weak)
    every_line = along_workers(on_one_rank)
    if not every_line:
        return None
    section = Section(
        "Speed-up by threads",
        "The one-thread time over the time on more threads, taken within each round. The table "
        "sets each beside what the times of single tasks predict.",
        BANDS,
        leading=True,
    )
    quoted = _quoted(every_line)
    for own in panels(section, every_line, ("workers",), kept_of(quoted.keys())):
        plots = [_speedup_plot(panel) for panel in own]
        share_axes(plots)
        all_series = [series for panel in own for series in panel.all_series]
        threads = [series.threads for series in all_series]
        cores = own[0].first.job.source.manifest.real_cores or math.inf
        gains = (series.speedup.value for series in all_series if series.speedup.known)
        highest = max([min(cores, max(threads)), *gains])
        for plot in plots:
            speedup_axes(plot, threads, cores)
            plot.crop_y(highest)
        section.plots += plots
    section.table = _speedup_table(study, every_line)
    section.findings = [_finding(series, name) for series, name in quoted.items()]
    if any(_superlinear(series) for line in every_line for series in line):
        section.note(_SUPERLINEAR)
    return section


def weak_scaling(study: Study) -> Section | None:
    every_line = along_workers(series for series in over_seeds(study) if series.weak)
    if not every_line:
        return None
    section = Section(
        "Weak scaling",
        "Each worker brings its own work, so at 100% the time stays that of one worker. The scaled "
        "speed-up is the efficiency times the workers.",
        BANDS,
        leading=True,
    )
    omit = changing_with_workers(every_line)
    for own in panels(section, every_line, omit, kept_of(())):
        plots = [_weak_plot(panel) for panel in own]
        share_axes(plots)
        for plot in plots:
            ticks.settings(
                plot.axes, [series.workers for panel in own for series in panel.all_series]
            )
            plot.shares_y(max(1, plot.axes.dataLim.y1))
        section.plots += plots
    rows = [
        (
            name,
            text.count(series.workers),
            *estimate_cells(series.efficiency, text.percent),
            *estimate_cells(series.figure("scaled_speedup"), text.factor),
            *time_cells(series),
            remark(series),
        )
        for name, line in named(every_line, omit, always=(naming.PROBLEM,))
        for series in line
    ]
    figures = "Weak efficiency", "95% interval", "Scaled speed-up", "95% interval"
    section.table = Table(("Job", "Workers", *figures, *TIME_HEADER, "Note"), rows)
    return section


def along_workers(all_series: Iterable[Series]) -> list[Line]:
    """The lines that start at one worker. Weak scaling has a job for each number of them."""
    every_line = []
    for own in grouped(all_series, lambda p: p.job.workload if p.weak else p.job).values():
        batch = own[0].job.workload.batch if own[0].weak else ()
        every_line += along(own, lambda series: series.workers, "threads", "ranks", *batch)
    return [
        line for line in every_line if len(line) > 1 and line[0].workers == 1 and line[0].time.known
    ]


def changing_with_workers(every_line: list[Line]) -> list[str]:
    weak = (line[0] for line in every_line if line[0].weak)
    return ["workers", *{name for series in weak for name in series.job.workload.batch}]


def kept_of(quoted: Iterable[Series]) -> Kept:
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


def _speedup_table(study: Study, every_line: list[Line]) -> Table:
    def beside(line: Line, series: Series) -> tuple[str, str]:
        prediction = predictions(study).get(line[0])
        if prediction is None or series is line[0]:
            return "", ""
        predicted = prediction.on(series.workers)
        return text.factor(predicted), text.change(predicted / series.speedup.value)

    rows = [
        (
            name,
            text.count(series.threads),
            *estimate_cells(series.speedup, text.factor),
            *beside(line, series),
            *time_cells(series),
            text.percent(_serial_fraction(line)) if series is line[0] else "",
            naming.title(remark(series), _surprise(series)),
        )
        for name, line in named(every_line, ("workers",), always=(naming.PROBLEM,))
        for series in line
    ]
    figures = "Speed-up", "95% interval", "Predicted", "Its error", *TIME_HEADER
    return Table(("Job", "Threads", *figures, "Amdahl serial share", "Note"), rows)


def _served(line: Line) -> Line:
    return [series for series in line if not series.oversubscribed and series.efficiency.known]


def _superlinear(series: Series) -> bool:
    """A search that is spared some of its nodes may gain that much more."""
    spared = (
        series.serial.figure("nodes").value / series.figure("nodes").value if series.serial else 1
    )
    return series.speedup.value > series.workers * (spared if spared > 1 else 1)


def _surprise(series: Series) -> str:
    if series.implausible:
        return "implausible"
    if series.speedup.value > series.workers:
        return "above the thread count" if _superlinear(series) else "fewer nodes"
    return ""


def _serial_fraction(line: Line) -> float:
    served = _served(line)
    return amdahl_fit([p.threads for p in served], [p.speedup.value for p in served])


def _draw_amdahl(plot: Plot, label: str, serial: float, line: Line, colour: str) -> None:
    threads = np.geomspace(1, _served(line)[-1].threads)
    with plot.layer(label):
        plot.axes.plot(
            threads, [amdahl_speedup(serial, p) for p in threads], ":", color=colour, lw=1
        )
    plot.symbol_key("Amdahl fit", linestyle=":", linewidth=1)


def _quoted(every_line: list[Line]) -> dict[Series, str]:
    """For each workload, the widest point of the longest-running job, which says the most."""
    found = {}
    for lines in by_topic(line for line in every_line if len(_served(line)) > 1).values():
        name, line = max(
            named(lines, ("workers",), always=(naming.PROBLEM,)), key=lambda e: e[1][0].time.value
        )
        found[_served(line)[-1]] = name
    return found


def _finding(series: Series, name: str) -> Finding:
    detail = f"{name} is {ratios.as_fast_as(series.speedup, 'on one thread')}"
    if _superlinear(series):
        detail += f". {_SUPERLINEAR}"
    else:
        detail += f": an efficiency of {text.percent(series.efficiency.value)}."
    headline = f"{text.factor(series.speedup.value)} on {series.threads:,} threads"
    detail = f"{detail} {too_short([series])}".strip()
    return Finding(f"{series.job.topic.title}: speed-up", headline, detail, rank=4)
