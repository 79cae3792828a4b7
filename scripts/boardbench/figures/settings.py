"""Time by any other setting that varies: ISA, scheduler, grain, device, a method's parameters."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..analysis.seeds import Pooled, first_seed, over_seeds
from ..results import naming, text
from ..results.model import grouped
from ..results.series import Series
from ..results.study import Study
from . import ticks
from .bars import bar_plot
from .lines import (
    TIME_HEADER,
    Line,
    cost_axis,
    cost_bar,
    cost_mark,
    cost_or_limit,
    each_cell,
    estimate_cells,
    named,
    slowness,
    time_cells,
)
from .panels import Panel, panels, share_axes
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, WHISKERS, Section, Table

# These have figures of their own.
_ELSEWHERE = ("label", "workload", "method", "size", "ranks", "threads", "scaling")
_TITLES = {"isa": "instruction set"}
_LINKED = {"device": ("isa", "threads", "workers")}
_UNSET = "automatic"
# Their times may lie so far apart that a shared panel would flatten each line.
_APART = ("method", "size", "workers")


@dataclass(frozen=True)
class Sweep:
    """An axis, and the lines of series that differ in nothing else."""

    axis: str
    lines: list[Line]

    @property
    def title(self) -> str:
        return _TITLES.get(self.axis, text.printable(self.axis).replace("_", " "))

    @property
    def changing(self) -> tuple[str, ...]:
        return _changing(self.lines[0][0], self.axis)

    @property
    def is_numeric(self) -> bool:
        values = (_number(series.axes[self.axis]) for line in self.lines for series in line)
        return self.axis != "platform" and all(map(math.isfinite, values))

    def value(self, series: Series) -> str:
        return series.axes[self.axis] or _UNSET


def sweeps_of(all_series: list[Series]) -> list[Sweep]:
    axes = dict.fromkeys(axis for series in all_series for axis in series.axes)
    sweeps = (Sweep(axis, _lines(all_series, axis)) for axis in axes if axis not in _ELSEWHERE)
    return [sweep for sweep in sweeps if sweep.lines]


def time_by_settings(study: Study) -> list[Section]:
    """A setting of words that names the lines of a numeric one needs no figure of its own."""
    sweeps = sweeps_of(over_seeds(study))
    on_lines = {s for sweep in sweeps if sweep.is_numeric for line in sweep.lines for s in line}
    return [
        _time_section(study, sweep)
        for sweep in sweeps
        if sweep.is_numeric or not all(on_lines.issuperset(line) for line in sweep.lines)
    ]


def balance_by_settings(study: Study) -> list[Section]:
    """For the settings that change how finely the work is cut."""
    parallel = [s for s in over_seeds(study) if s.workers > 1 and s.figure("load_balance").known]
    return [
        _balance_section(sweep)
        for sweep in sweeps_of(parallel)
        if sweep.is_numeric and any(map(_cuts_differently, sweep.lines))
    ]


def line_plots(
    section: Section,
    sweep: Sweep,
    name: str,
    title: str,
    y: Callable[[Series], Axis],
    mark: Callable[[Series, float], Mark],
) -> list[Plot]:
    """Panels of one problem share their axes."""

    def draw(panel: Panel) -> Plot:
        x = Axis(sweep.title.capitalize())
        plot = panel.plot(name, title, x, y(panel.first))
        plot.name = f"{name}-{panel.first.job.tag}"
        for label, style, line in panel.styled():
            marks = [mark(series, float(sweep.value(series))) for series in line]
            plot.series(label, style, marks, band=isinstance(line[0], Pooled))
        return plot

    plots = []
    for own in panels(section, sweep.lines, sweep.changing, by=_APART):
        for alike in grouped(own, lambda panel: panel.first.job.problem).values():
            share_axes(drawn := list(map(draw, alike)))
            values = {float(sweep.value(series)) for panel in alike for series in panel.all_series}
            for plot in drawn:
                ticks.settings(plot.axes, values)
            plots += drawn
    return plots


def board_name(series: Series, axis: str) -> str:
    """For the files of a figure of bars."""
    job = series.job
    return text.slug(f"{job.topic.name}-{axis}-{job.size}-{series.ranks}x{series.threads}")


def _changing(series: Series, axis: str) -> tuple[str, ...]:
    """The axis, and those that change with it. A device has no ISA or threads like the CPU's."""
    return axis, *series.job.workload.linked.get(axis, ()), *_LINKED.get(axis, ())


def _lines(all_series: list[Series], axis: str) -> list[Line]:
    having = [s for s in all_series if axis in s.axes and axis not in s.job.workload.not_axes]
    if len({series.axes[axis] for series in having}) < 2:
        return []
    lines = []
    for line in grouped(
        having, lambda series: series.apart_from(*_changing(series, axis))
    ).values():
        by_value = grouped(line, lambda series: series.axes[axis])
        if len(by_value) > 1:
            values = sorted(by_value, key=_number) if axis != "isa" else by_value
            lines.append([min(by_value[value], key=slowness) for value in values])
    return lines


def _number(value: str) -> float:
    """Words come before all numbers."""
    try:
        return float(value)
    except ValueError:
        return -math.inf


def _cuts_differently(line: Line) -> bool:
    cuts = {(series.runs[0].tasks, series.setting) for series in line}
    return len(cuts) > 1


def _time_section(study: Study, sweep: Sweep) -> Section:
    over_several = any(isinstance(line[0], Pooled) for line in sweep.lines)
    section = Section(
        f"Time by {sweep.title}",
        "Less is faster. The table gives each its place in its ranking.",
        "Bands are 95% intervals over the seeds." if over_several else WHISKERS,
        leading=True,
    )
    lines = [line for line in sweep.lines if any(cost_or_limit(series).known for series in line)]
    if sweep.is_numeric:
        drawn, name = Sweep(sweep.axis, lines), text.slug(sweep.axis)
        if lines:
            section.plots = line_plots(section, drawn, name, section.title, cost_axis, cost_mark)
        for plot in section.plots:
            plot.log_y()
    else:
        boards = sorted(grouped(lines, _board).items())
        for _, panel in reversed(section.spread(boards, "boards and thread counts")):
            section.plots.append(_bar_plot(section, sweep, panel))
    section.table = _time_table(study, sweep)
    return section


def _balance_section(sweep: Sweep) -> Section:
    section = Section(
        f"Load balance by {sweep.title}",
        "The mean worker's time in tasks over the busiest one's. At 100% none waits for another.",
        WHISKERS,
        leading=True,
    )
    section.plots = line_plots(
        section,
        sweep,
        f"load-balance-{text.slug(sweep.axis)}",
        "Load balance",
        lambda _: Axis("Load balance (%)", text.percent),
        lambda series, x: Mark.of(series, x, series.figure("load_balance")),
    )
    for plot in section.plots:
        plot.shares_y()
    rows = [
        (
            name,
            sweep.value(series),
            *estimate_cells(series.figure("load_balance"), text.percent),
            text.count(series.runs[0].tasks),
        )
        for name, line in named(sweep.lines, sweep.changing, always=(naming.PROBLEM, "workers"))
        for series in line
    ]
    header = "Job", sweep.title.capitalize(), "Load balance", "95% interval", "Tasks"
    section.table = Table(header, rows, labels=2)
    return section


def _board(line: Line) -> tuple[str, bool, int, int, int]:
    """Sorts the most telling last."""
    series = line[0]
    job = series.job
    return job.topic.name, not series.oversubscribed, job.size, series.ranks, series.threads


def _bar_plot(section: Section, sweep: Sweep, lines: list[Line]) -> Plot:
    room = max(1, MAX_BARS // max(map(len, lines)))
    groups = list(named(lines, sweep.changing))
    bars = [
        cost_bar(f"{name}: {sweep.value(series)}", series)
        for name, line in section.share(groups, lambda each: each[1][0].job, "groups of bars", room)
        for series in section.spread(line, "bars of a group", MAX_BARS)
    ]
    first = lines[0][0]
    about = naming.shared([each[0] for each in lines], omit=sweep.changing)
    title = f"{section.title}: {naming.title(first.job.topic.title, about)}"
    return bar_plot(board_name(first, sweep.axis), title, cost_axis(first), bars)


def _time_table(study: Study, sweep: Sweep) -> Table:
    def ranked(series: Series) -> tuple[str, str]:
        standing = study.standings.get(first_seed(series))
        return (standing.place, standing.verdict) if standing else ("", "")

    rows = [
        (
            name,
            sweep.value(series),
            *time_cells(series),
            each_cell(series),
            *ranked(series),
            text.count(series.runs[0].tasks),
        )
        for name, line in named(sweep.lines, sweep.changing, always=(naming.PROBLEM, "workers"))
        for series in line
    ]
    header = *TIME_HEADER, "Time for each", "Place", "Verdict", "Tasks"
    return Table(("Job", sweep.title.capitalize(), *header), rows, labels=2)
