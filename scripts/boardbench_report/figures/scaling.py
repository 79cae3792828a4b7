"""Speed-up and efficiency by threads."""

import math
from collections.abc import Iterable

import numpy as np

from ..analysis import ratios
from ..analysis.findings import Finding
from ..analysis.scaling import amdahl_fit, amdahl_speedup
from ..results import naming, text
from ..results.model import grouped
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .plot import Axis, Mark, Plot
from .section import BANDS, MAX_SERIES, Section, Table
from .series import (
    TIME_HEADER,
    Series,
    along,
    by_topic,
    estimate_cells,
    named,
    remark,
    styled,
    time_cells,
)
from .style import GREY

SPEEDUP_AXIS = Axis("Speed-up (× one thread)", text.factor)
_SUPERLINEAR = "A speed-up above the thread count comes from noise, caches or the clock rate."
_IDEAL = {"color": GREY, "linestyle": "--", "linewidth": 1}


def speedup(study: Study) -> Section | None:
    series = _along_threads(study)
    if not series:
        return None
    section = Section(
        "Speed-up by threads",
        "The one-thread time over the time on more threads, taken within each round. The dashed "
        "ideal ends at the machine's physical cores.",
        BANDS,
        leading=True,
    )
    for lines in panels(section, series):
        plot = panel_plot("speedup", lines, Axis("Threads"), SPEEDUP_AXIS)
        for label, style, points in styled(section, lines, ("workers",)):
            if math.isfinite(serial := _serial_fraction(points)):
                label += f" ({text.percent(serial)} serial)"
                _draw_amdahl(plot, label, serial, points, style.colour)
            plot.series(label, style, [Mark.of(p, p.threads, p.speedup) for p in points], band=True)
        speedup_axes(plot, _threads(lines), _real_cores(lines))
        section.plots.append(plot)
    rows = [
        (
            name,
            text.count(point.threads),
            *estimate_cells(point.speedup, text.factor),
            *time_cells(point),
            text.percent(_serial_fraction(points)) if point is points[0] else "",
            naming.title(remark(point), _excess(point)),
        )
        for name, points in named(series, ("workers",), always=(naming.PROBLEM,))
        for point in points
    ]
    header = (
        "Job",
        "Threads",
        "Speed-up",
        "95% interval",
        *TIME_HEADER,
        "Amdahl serial share",
        "Note",
    )
    section.table = Table(header, rows)
    section.findings = _findings(series)
    if any(_superlinear(point) for points in series for point in points):
        section.note(_SUPERLINEAR)
    return section


def efficiency(study: Study) -> Section | None:
    series = _along_threads(study)
    if not series:
        return None
    section = Section(
        "Efficiency by threads",
        "Speed-up divided by threads: at 100% no thread is wasted. If the table's Karp-Flatt "
        "serial fraction stays level as threads are added, serial work is the limit; if it rises, "
        "overhead or imbalance is.",
        BANDS,
    )
    for lines in panels(section, series):
        plot = panel_plot(
            "efficiency", lines, Axis("Threads"), Axis("Efficiency (%)", text.percent)
        )
        _draw_ideal(plot, (1, min(_real_cores(lines), max(_threads(lines)))), (1, 1))
        for label, style, points in styled(section, lines, ("workers",)):
            marks = [Mark.of(point, point.threads, point.efficiency) for point in points]
            plot.series(label, style, marks, band=True)
        ticks.settings(plot.axes, _threads(lines))
        plot.shares_y(max(1, plot.axes.dataLim.y1))
        section.plots.append(plot)
    rows = [
        (
            name,
            text.count(point.threads),
            *estimate_cells(point.efficiency, text.percent),
            text.number(point.karp_flatt),
            remark(point),
        )
        for name, points in named(series, ("workers",), always=(naming.PROBLEM,))
        for point in points[1:]
    ]
    header = "Job", "Threads", "Efficiency", "95% interval", "Karp-Flatt", "Note"
    section.table = Table(header, rows)
    return section


def speedup_axes(plot: Plot, counts: Iterable[int], ideal_up_to: float = math.inf) -> None:
    """Adds the ideal line, and axes on which it is straight."""
    counts = {1, *counts}
    ideal = 1, min(ideal_up_to, max(counts))
    _draw_ideal(plot, ideal, ideal)
    ticks.settings(plot.axes, counts)
    if plot.axes.get_xscale() == "log":
        plot.log_y()
    else:
        plot.axes.set_ylim(bottom=0)


def panels(section: Section, series: list[Series]) -> list[list[Series]]:
    """One for each workload. In a crowded one, each method keeps only its largest board."""
    found = []
    for topic, lines in by_topic(series).items():
        if len(lines) > MAX_SERIES and len(largest := _on_largest_boards(lines)) < len(lines):
            section.note(f"{topic.title}: only each method's largest board is drawn.")
            lines = largest
        found.append(lines)
    return found


def panel_plot(name: str, lines: list[Series], x: Axis, y: Axis) -> Plot:
    topic = lines[0][0].job.topic
    agreed = naming.shared([points[0] for points in lines], omit=("workers",))
    return Plot(f"{name}-{text.slug(topic.name)}", naming.title(topic.title, agreed), x, y)


def _on_largest_boards(series: list[Series]) -> list[Series]:
    """For each method and list of workers, so that a short study does not hide a long one."""
    studies = grouped(series, lambda each: (each[0].job.method, *(p.workers for p in each)))
    return [
        points
        for study in studies.values()
        for points in max(grouped(study, lambda each: each[0].job.size).items())[1]
    ]


def _along_threads(study: Study) -> list[Series]:
    on_one_rank = (point for point in study.timed_points if point.ranks == 1)
    by_job = grouped(on_one_rank, lambda point: point.job).values()
    series = (line for points in by_job for line in along(points, lambda p: p.threads, "threads"))
    return [line for line in series if len(line) > 1 and line[0].serial is line[0]]


def _threads(lines: list[Series]) -> list[int]:
    return [point.threads for points in lines for point in points]


def _real_cores(lines: list[Series]) -> float:
    return max(points[0].job.source.manifest.real_cores or math.inf for points in lines)


def _draw_ideal(plot: Plot, xs: tuple[float, float], ys: tuple[float, float]) -> None:
    if xs[1] > xs[0]:
        plot.axes.plot(xs, ys, **_IDEAL)
        plot.symbol_key("ideal", **_IDEAL)


def _served(points: Series) -> Series:
    return [point for point in points if not point.oversubscribed and point.speedup.known]


def _superlinear(point: Point) -> bool:
    """Whether its speed-up is above what its threads explain, with any nodes that it was spared."""
    nodes = point.figure("nodes").value
    spared = point.serial.figure("nodes").value / nodes if point.serial and nodes > 0 else 1
    return point.speedup.value > point.workers * max(1, spared)


def _excess(point: Point) -> str:
    if _superlinear(point):
        return "above the thread count"
    return "it visits fewer nodes" * (point.speedup.value > point.workers)


def _serial_fraction(points: Series) -> float:
    served = _served(points)
    return amdahl_fit(
        [point.threads for point in served], [point.speedup.value for point in served]
    )


def _draw_amdahl(plot: Plot, label: str, serial: float, points: Series, colour: str) -> None:
    threads = np.geomspace(1, _served(points)[-1].threads)
    with plot.layer(label):
        plot.axes.plot(
            threads, [amdahl_speedup(serial, p) for p in threads], ":", color=colour, lw=1
        )
    plot.symbol_key("Amdahl fit", linestyle=":", linewidth=1)


def _findings(series: list[Series]) -> list[Finding]:
    """For each workload, of the longest-running job, whose speed-up says the most."""
    findings = []
    for topic, lines in by_topic(line for line in series if len(_served(line)) > 1).items():
        point = _served(max(lines, key=lambda points: points[0].time.value))[-1]
        rivals = [points[0] for points in lines]
        names = naming.series_names(rivals, omit=("workers",), always=(naming.PROBLEM,))
        name = names[rivals.index(point.serial or point)]
        detail = f"{name} is {ratios.as_fast_as(point.speedup, 'on one thread')}"
        if _superlinear(point):
            detail += f". {_SUPERLINEAR}"
        else:
            detail += f": an efficiency of {text.percent(point.efficiency.value)}."
        headline = f"{text.factor(point.speedup.value)} on {point.threads:,} threads"
        findings.append(Finding(f"{topic.title}: speed-up", headline, detail, rank=4))
    return findings
