"""Speed-up by threads and by MPI ranks, and the efficiency of weak scaling."""

import math
from collections.abc import Iterable

import numpy as np

from ..analysis.findings import Finding, as_fast_as, too_short
from ..analysis.older_formats import within_rounds
from ..analysis.prediction import predictions
from ..analysis.scaling import amdahl_fit, amdahl_speedup
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import grouped
from ..results.series import Series
from ..results.study import Study
from . import ticks
from .lines import (
    TIME_AXIS,
    TIME_HEADER,
    Line,
    along,
    by_topic,
    estimate_cells,
    named,
    remark,
    time_cells,
    time_or_limit,
)
from .panels import Kept, Panel, panels, share_axes, topic_slug
from .plot import Axis, Mark, Plot
from .section import BANDS, Section, Table
from .style import GREY

SPEEDUP_AXIS = Axis("Speed-up (× one thread)", text.factor)
_SUPERLINEAR = "A speed-up above the thread count comes from noise, caches or the clock rate."
_IDEAL = {"color": GREY, "linestyle": "--", "linewidth": 1}
_RANKS_AXIS = Axis("MPI ranks")


def speedup(study: Study) -> Section | None:
    on_one_rank = (series for series in over_seeds(study) if series.ranks == 1 and not series.weak)
    lines = along_workers(on_one_rank)
    if not lines:
        return None
    section = Section(
        "Speed-up by threads",
        "The one-thread time over the time on more threads, taken within each round. The table "
        "sets each beside what the times of single tasks predict.",
        BANDS,
        leading=True,
    )
    quoted = _quoted(lines)
    for own in panels(section, lines, ("workers",), kept_of(quoted.keys())):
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
    section.table = _speedup_table(study, lines)
    section.findings = [_finding(series, name) for series, name in quoted.items()]
    if any(_superlinear(series) for line in lines for series in line):
        section.note(_SUPERLINEAR)
    return section


def weak_scaling(study: Study) -> Section | None:
    lines = along_workers(series for series in over_seeds(study) if series.weak)
    if not lines:
        return None
    section = Section(
        "Weak scaling",
        "Each worker brings its own work, so at 100% the time stays that of one worker. The scaled "
        "speed-up is the efficiency times the workers.",
        BANDS,
        leading=True,
    )
    omit = changing_with_workers(lines)
    for own in panels(section, lines, omit, kept_of(())):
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
        for name, line in named(lines, omit, always=(naming.PROBLEM,))
        for series in line
    ]
    figures = "Weak efficiency", "95% interval", "Scaled speed-up", "95% interval"
    section.table = Table(("Job", "Workers", *figures, *TIME_HEADER, "Note"), rows)
    return section


def along_workers(all_series: Iterable[Series]) -> list[Line]:
    """The lines that start at one worker. Weak scaling has a job for each number of them."""
    lines = []
    for own in grouped(all_series, lambda s: s.job.workload if s.weak else s.job).values():
        batch = own[0].job.workload.batch if own[0].weak else ()
        lines += along(own, lambda series: series.workers, "threads", "ranks", *batch)
    return [line for line in lines if len(line) > 1 and line[0].workers == 1 and line[0].time.known]


def changing_with_workers(lines: list[Line]) -> list[str]:
    weak = (line[0] for line in lines if line[0].weak)
    return ["workers", *{name for series in weak for name in series.job.workload.batch}]


def kept_of(quoted: Iterable[Series]) -> Kept:
    return Kept(lambda line: (_served(line) or line)[-1].efficiency.value, list(quoted))


def speedup_axes(plot: Plot, counts: Iterable[int], ideal_up_to: float = math.inf) -> None:
    """Adds the ideal line, and axes on which it is straight."""
    counts = {1, *counts}
    ideal = 1, min(ideal_up_to, max(counts))
    if ideal[1] > 1:
        plot.axes.plot(ideal, ideal, **_IDEAL)
        plot.symbol_key("ideal, up to the cores" if ideal[1] < max(counts) else "ideal", **_IDEAL)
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
        plot.series(label, style, [Mark.of(s, s.threads, s.speedup) for s in line], band=True)
    return plot


def _weak_plot(panel: Panel) -> Plot:
    axes = Axis("Workers"), Axis("Weak efficiency (%)", text.percent)
    plot = panel.plot(f"weak-efficiency-{topic_slug(panel)}", "Weak scaling", *axes)
    plot.axes.axhline(1, **_IDEAL)
    plot.symbol_key("ideal", **_IDEAL)
    for label, style, line in panel.styled():
        plot.series(label, style, [Mark.of(s, s.workers, s.efficiency) for s in line], band=True)
    return plot


def _speedup_table(study: Study, lines: list[Line]) -> Table:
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
        for name, line in named(lines, ("workers",), always=(naming.PROBLEM,))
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
    return amdahl_fit([s.threads for s in served], [s.speedup.value for s in served])


def _draw_amdahl(plot: Plot, label: str, serial: float, line: Line, colour: str) -> None:
    threads = np.geomspace(1, _served(line)[-1].threads)
    with plot.layer(label):
        plot.axes.plot(
            threads, [amdahl_speedup(serial, n) for n in threads], ":", color=colour, lw=1
        )
    plot.symbol_key("Amdahl fit", linestyle=":", linewidth=1)


def _quoted(lines: list[Line]) -> dict[Series, str]:
    """For each workload, the last series of the longest-running job, which says the most."""
    found = {}
    for own in by_topic(line for line in lines if len(_served(line)) > 1).values():
        name, line = max(
            named(own, ("workers",), always=(naming.PROBLEM,)), key=lambda e: e[1][0].time.value
        )
        found[_served(line)[-1]] = name
    return found


def _finding(series: Series, name: str) -> Finding:
    detail = f"{name} is {as_fast_as(series.speedup, 'on one thread')}"
    if _superlinear(series):
        detail += f". {_SUPERLINEAR}"
    else:
        detail += f": an efficiency of {text.percent(series.efficiency.value)}."
    headline = f"{text.factor(series.speedup.value)} on {series.threads:,} threads"
    detail = f"{detail} {too_short([series])}".strip()
    return Finding(f"{series.job.topic.title}: speed-up", headline, detail, rank=4)


def by_ranks(study: Study) -> Section | None:
    lines = along(
        (s for s in over_seeds(study) if not s.weak), lambda series: series.ranks, "ranks"
    )
    lines = [line for line in lines if line[-1].ranks > 1]
    if not lines:
        return None
    section = Section(
        "Scaling by ranks",
        "Time by the number of MPI ranks, with the threads of each rank held fixed. Where a job "
        "also ran on one rank, its speed-up is over that.",
        "Whiskers and bands are 95% intervals.",
        leading=True,
    )
    for own in panels(section, lines, ("workers",)):
        for panel in own:
            section.plots.append(_rank_time_plot(panel))
            if any(_over_one_rank(line, line[0]).known for line in panel.lines):
                section.plots.append(_rank_speedup_plot(panel))
    names = naming.series_names(
        [line[0] for line in lines], always=(naming.PROBLEM,), omit=("workers",)
    )
    rows = [
        (
            _per_rank(name, line),
            text.count(series.ranks),
            *estimate_cells(_over_one_rank(line, series), text.factor),
            *time_cells(series),
            remark(series),
        )
        for name, line in zip(names, lines, strict=True)
        for series in line
    ]
    section.table = Table(("Job", "Ranks", "Speed-up", "95% interval", *TIME_HEADER, "Note"), rows)
    section.findings = _rank_findings(lines)
    return section


def _per_rank(name: str, line: Line) -> str:
    """Lines of one job differ in their threads, so its number tells nothing."""
    job = name.removesuffix(f", job {line[0].job.number}")
    return f"{job}, {text.counted(line[0].threads, 'thread')} a rank"


def _over_one_rank(line: Line, series: Series) -> Estimate:
    alone = line[0]
    if alone.ranks > 1 or not (alone.time.known and series.time.known):
        return Estimate()
    if series is alone:
        return Estimate(1)
    return series.speedup if series.serial is alone else within_rounds(alone, series)


def _rank_time_plot(panel: Panel) -> Plot:
    plot = panel.plot(f"ranks-time-{topic_slug(panel)}", "Time by ranks", _RANKS_AXIS, TIME_AXIS)
    for name, style, line in panel.styled():
        marks = [Mark.of(series, series.ranks, time_or_limit(series)) for series in line]
        plot.series(_per_rank(name, line), style, marks)
    ticks.settings(plot.axes, (series.ranks for series in panel.all_series))
    plot.log_y()
    return plot


def _rank_speedup_plot(panel: Panel) -> Plot:
    plot = panel.plot(
        f"ranks-speedup-{topic_slug(panel)}",
        "Speed-up by ranks",
        _RANKS_AXIS,
        Axis("Speed-up (× one rank)", text.factor),
    )
    for name, style, line in panel.styled():
        marks = [Mark.of(series, series.ranks, _over_one_rank(line, series)) for series in line]
        plot.series(_per_rank(name, line), style, marks, band=True)
    every = panel.all_series
    served = max((series.ranks for series in every if not series.oversubscribed), default=1)
    speedup_axes(plot, (series.ranks for series in every), served)
    return plot


def _rank_findings(lines: list[Line]) -> list[Finding]:
    gains = [
        (series, gain)
        for line in lines
        for series in line[1:]
        if (gain := _over_one_rank(line, series)).known and not series.oversubscribed
    ]
    if not gains:
        return []
    series, gain = max(gains, key=lambda each: (each[0].workers, each[0].time.value))
    name = naming.names([series], always=("label", naming.PROBLEM, "workers"))[0]
    headline = f"{text.factor(gain.value)} on {series.ranks:,} ranks"
    return [Finding("Ranks", headline, f"{name} is {as_fast_as(gain, 'on one rank')}.", 3)]
