"""Time by any other setting that varies: ISA, scheduler, grain, device, a method's parameters."""

import math
from dataclasses import dataclass

from ..analysis import ratios
from ..analysis.findings import Finding
from ..analysis.ratios import slowness
from ..results import naming, text
from ..results.model import grouped
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .bars import bar_plot
from .plot import Axis, Plot
from .section import MAX_BARS, MAX_PLOTS, WHISKERS, Section, Table
from .series import (
    TIME_HEADER,
    Series,
    cost_axis,
    cost_bar,
    cost_mark,
    cost_or_limit,
    each_cell,
    estimate_cells,
    named,
    styled,
    time_cells,
)

# These have figures of their own.
_ELSEWHERE = ("label", "workload", "method", "size", "ranks", "threads")
_TITLES = {"isa": "instruction set"}
_WITH_DEVICE = ("isa", "threads", "workers")
_UNSET = {"grain": "automatic"}


@dataclass(frozen=True)
class Sweep:
    """An axis, and the lines of points that differ in nothing else."""

    axis: str
    lines: list[Series]

    @property
    def title(self) -> str:
        return _TITLES.get(self.axis, text.printable(self.axis).replace("_", " "))

    @property
    def changing(self) -> tuple[str, ...]:
        return _changing(self.lines[0][0], self.axis)

    def value(self, point: Point) -> str:
        return point.axes[self.axis] or _UNSET.get(self.axis, "none")


def time_by_settings(study: Study) -> list[Section]:
    axes = dict.fromkeys(axis for point in study.timed_points for axis in point.axes)
    sweeps = (Sweep(axis, _lines(study, axis)) for axis in axes if axis not in _ELSEWHERE)
    return [_section(sweep) for sweep in sweeps if sweep.lines]


def _changing(point: Point, axis: str) -> tuple[str, ...]:
    """The axis, and those that change with it. A device has no ISA or threads like the CPU's."""
    return axis, *point.job.workload.linked.get(axis, ()), *_WITH_DEVICE * (axis == "device")


def _lines(study: Study, axis: str) -> list[Series]:
    points = (
        p for p in study.timed_points if axis in p.axes and axis not in p.job.workload.not_axes
    )
    lines = []
    for line in grouped(points, lambda point: point.apart_from(*_changing(point, axis))).values():
        by_value = grouped(line, lambda point: point.axes[axis])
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


def _section(sweep: Sweep) -> Section:
    section = Section(
        f"Time by {sweep.title}",
        "Less is faster. The table holds each value against the best, by ratios within rounds.",
        WHISKERS,
        leading=True,
    )
    lines = [line for line in sweep.lines if any(cost_or_limit(point).known for point in line)]
    values = (_number(point.axes[sweep.axis]) for line in lines for point in line)
    if sweep.axis != "platform" and all(map(math.isfinite, values)):
        panels = list(
            grouped(lines, lambda each: (each[0].job.problem, each[0].job.method)).values()
        )
        panels = section.share(panels, lambda panel: panel[0][0].job, "figures", MAX_PLOTS)
        section.plots = [_line_plot(section, sweep, panel) for panel in panels]
    else:
        boards = sorted(grouped(lines, _board).items())
        for _, panel in reversed(section.spread(boards, "boards and thread counts")):
            section.plots.append(_bar_plot(section, sweep, panel))
    section.table = _table(sweep)
    section.findings = _findings(sweep)
    return section


def _board(line: Series) -> tuple[str, bool, int, int, int]:
    """Sorts the most telling last."""
    point = line[0]
    return (
        point.job.topic.name,
        not point.oversubscribed,
        point.job.size,
        point.ranks,
        point.threads,
    )


def _line_plot(section: Section, sweep: Sweep, lines: list[Series]) -> Plot:
    job = lines[0][0].job
    title = naming.title(
        job.method, naming.shared([line[0] for line in lines], omit=sweep.changing)
    )
    x = Axis(sweep.title.capitalize())
    plot = Plot(f"{text.slug(sweep.axis)}-{job.tag}", title, x, cost_axis(job.topic))
    for label, style, points in styled(section, lines, sweep.changing):
        plot.series(label, style, [cost_mark(p, float(sweep.value(p))) for p in points])
    plot.log_y()
    ticks.settings(plot.axes, (float(sweep.value(point)) for line in lines for point in line))
    return plot


def _bar_plot(section: Section, sweep: Sweep, lines: list[Series]) -> Plot:
    room = max(1, MAX_BARS // max(map(len, lines)))
    groups = list(named(lines, sweep.changing))
    bars = [
        cost_bar(f"{name}: {sweep.value(point)}", point)
        for name, line in section.share(groups, lambda each: each[1][0].job, "groups of bars", room)
        for point in section.spread(line, "bars of a group", MAX_BARS)
    ]
    first = lines[0][0]
    topic = first.job.topic
    title = naming.title(
        topic.title, naming.shared([each[0] for each in lines], omit=sweep.changing)
    )
    return bar_plot(board_name(first, sweep.axis), title, cost_axis(topic), bars)


def board_name(point: Point, axis: str) -> str:
    """For the files of a figure of bars."""
    job = point.job
    return text.slug(f"{job.topic.name}-{axis}-{job.size}-{point.ranks}x{point.threads}")


def _table(sweep: Sweep) -> Table:
    rows = []
    for name, line in named(sweep.lines, sweep.changing, always=(naming.PROBLEM, "workers")):
        best = min(line, key=slowness)
        for point in line:
            ratio = ratios.cost_ratio(point, best)
            against = *estimate_cells(ratio, text.factor), ratios.verdict(ratio)
            if point is best:
                against = "", "", "best" if best.cost.known else ""
            tasks = text.count(point.runs[0].tasks)
            rows.append(
                (name, sweep.value(point), *time_cells(point), each_cell(point), *against, tasks)
            )
    header = *TIME_HEADER, "Time for each", "Over the best", "95% interval", "Verdict", "Tasks"
    return Table(("Job", sweep.title.capitalize(), *header), rows, labels=2)


def _findings(sweep: Sweep) -> list[Finding]:
    """On the line with the most workers that the cores can serve, and then the longest runs."""
    finished = ([point for point in line if point.cost.known] for line in sweep.lines)
    lines = [sorted(line, key=slowness) for line in finished if len(line) > 1]
    if not lines or sweep.axis in (lines[0][0].job.topic.problem or ()):
        return []
    name, (best, *others) = max(
        named(lines, sweep.changing, always=("label", naming.PROBLEM, "workers")),
        key=lambda each: (
            not each[1][0].oversubscribed,
            each[1][0].workers,
            each[1][-1].time.value,
        ),
    )
    gains = {sweep.value(other): ratios.cost_ratio(other, best) for other in others}
    tied = [value for value, gain in gains.items() if gain.covers(1) or not gain.bounded]
    first, last = sweep.value(best), sweep.value(others[-1])
    detail = f"For {name}: {sweep.title} {first} is {ratios.as_fast_as(gains[last], last)}."
    if tied and last not in tied:
        detail += f" It cannot be told from {text.listed(tied)}."
    headline = "No clear winner" if len(tied) == len(others) else text.listed([first, *tied], 3)
    return [Finding(f"Best {sweep.title}", headline, detail, rank=3)]
