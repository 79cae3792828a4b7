"""Draws the answer to a request as lines or bars, and sets it out as a table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from matplotlib.patches import Patch
from matplotlib.ticker import EngFormatter, PercentFormatter

from ..analysis.cases import TIMES, WORKERS, as_text
from ..analysis.requests import Answer, Point, phrase, x_order
from ..results import naming, text
from ..results.errors import InputError
from ..results.estimate import Estimate
from ..results.model import grouped
from . import ticks
from .lines import IDEAL, draw_ideal, estimate_cells
from .plot import Axis, Mark, Plot, wrap
from .section import Table
from .style import HATCHES, INK, PAPER, Style, styles

MAX_LINES, MAX_PANELS, MAX_BARS = 40, 36, 400
# In inches: a column of a paper, and its whole page.
_COLUMN_WIDTH, _PAGE_WIDTH = 3.4, 7.0
_LONGEST_MARKING, _MOST_LISTED = 12, 4
# In points: where each line in turn has its markings, beside the marker.
_MARKING_PLACES = ((4, 3), (-4, 3), (4, -8), (-4, -8))


def _share(value: float) -> text.Shown:
    """As a percentage, but with the column's own number for a CSV."""
    return text.Shown(text.percent(value), value) if math.isfinite(value) else text.Shown()


_SHARES = (
    "efficiency weak_efficiency load_balance scheduling_efficiency utilisation work_scaling "
    "core_share cpu_scaling share_solved"
)
_AXES = {
    "median_s": Axis("Median time (s)", text.seconds),
    "mean_s": Axis("Mean time (s)", text.seconds),
    "wall_s": Axis("Wall time (s)", text.seconds),
    "cpu_s": Axis("CPU time (s)", text.seconds),
    "startup_s": Axis("Start-up (s)", text.seconds),
    "speedup": Axis("Speed-up over one thread", text.factor),
    "scaled_speedup": Axis("Scaled speed-up", text.factor),
    "relative": Axis("Time over the first method's", text.factor),
    "nodes_per_s": Axis("Nodes per second", text.number),
    "peak_memory_bytes": Axis("Peak memory", text.memory),
    "ranks": Axis("MPI ranks"),
    "isa": Axis("Instruction set"),
    **{name: Axis(name.replace("_", " ").capitalize(), _share) for name in _SHARES.split()},
}


def axes_of(answer: Answer) -> tuple[Axis, Axis]:
    request = answer.request
    x, y = _axis(answer, request.x, text.plain), _axis(answer, request.y, text.figure)
    if request.against:
        baseline = (phrase(request, name, value) for name, value in request.against.items())
        y = Axis(f"Speed-up over {naming.title(*baseline)}", text.factor)
    return Axis(request.xlabel or x.label, x.show), Axis(request.ylabel or y.label, y.show)


def _axis(answer: Answer, column: str, show: text.Show) -> Axis:
    topics = {point.case.series.job.topic for point in answer.points}
    topic = topics.pop()
    unit = topic.unit if topic.unit and not topics else "success"
    of_topic = {
        "size": Axis("Size" if topics else topic.size_axis),
        "time_s": Axis(f"Time for each {unit} (s)", text.seconds),
        "successes_per_s": Axis(f"{_plural(unit).capitalize()} per second", text.number),
    }
    words = column.replace("_", " ")
    axis = (_AXES | of_topic).get(column, Axis(words[:1].upper() + words[1:], show))
    return Axis(answer.request.rename.get(column, axis.label), axis.show)


def _plural(unit: str) -> str:
    return f"{unit}es" if unit.endswith("s") else f"{unit}s"


def draw(answer: Answer, name: str = "figure") -> Plot:
    request = answer.request
    panels = grouped(answer.points, lambda point: point.panel)
    lines = grouped(answer.points, lambda point: point.line)
    _check(answer, len(lines), len(panels))
    x, y = axes_of(answer)
    places = {
        value: value if answer.is_numeric else nth for nth, value in enumerate(x_order(answer))
    }
    if not answer.is_numeric:
        x = Axis(x.label, lambda place: text.Shown(list(places)[round(place)]))
    width = request.width or (_COLUMN_WIDTH if len(panels) == 1 else _PAGE_WIDTH)
    plot = Plot(name, request.title, x, y, page_width=width, panels=list(panels))
    plot.arguments = request.arguments()
    jobs = [line[0].case.series.job for line in lines.values()]
    kinds = [_kind(answer, line[0]) for line in lines.values()]
    looks = dict(zip(lines, styles(jobs, kinds, request.grey), strict=True))
    for panel, own in panels.items():
        plot.turn_to(panel)
        for line, points in grouped(own, lambda point: point.line).items():
            points.sort(key=lambda point: float(places[point.x]))
            label, nth = _legend_entry(answer, lines[line]), list(lines).index(line)
            marks = [_mark(answer, point, places[point.x]) for point in points]
            if answer.is_numeric:
                plot.series(label, looks[line], marks, band=True)
                if not _is_listed(answer, lines[line]):
                    _write_markings(plot, label, looks[line], points, marks, nth)
            else:
                _draw_bars(plot, answer, label, looks[line], points, marks, (nth, len(lines)))
    _scale_x(plot, answer, list(places))
    _draw_guides(plot, answer)
    _scale_y(plot, answer)
    return plot


def _check(answer: Answer, lines: int, panels: int) -> None:
    bars = 0 if answer.is_numeric else len(answer.points)
    for many, most, what in (
        (lines, MAX_LINES, "lines"),
        (panels, MAX_PANELS, "panels"),
        (bars, MAX_BARS, "bars"),
    ):
        if many > most:
            raise InputError(
                f"a figure has room for {most} {what}, not {many:,}: choose some with --where, "
                "or write a table"
            )
    log = answer.request.log
    if "x" in log and not answer.is_numeric:
        raise InputError(f"--log x: {answer.request.x} holds words, and not numbers")
    values = {"x": [p.x for p in answer.points], "y": [p.y.value for p in answer.points]}
    for axis in (axis for axis in log if any(value <= 0 for value in values[axis])):
        raise InputError(f"--log {axis}: {getattr(answer.request, axis)} is not always above 0")


def _kind(answer: Answer, point: Point) -> object:
    """Lines that differ only in their folder are of one kind, and share a marker."""
    return tuple(point.case.get(column) for column in answer.request.by if column != "folder")


def _phrases(answer: Answer, settings: Mapping[str, str]) -> list[str]:
    return [phrase(answer.request, column, value) for column, value in settings.items()]


def _marking(point: Point) -> str:
    return "/".join(point.marked.values())


def _has_markings(points: Sequence[Point]) -> bool:
    return all(len(_marking(point)) <= _LONGEST_MARKING for point in points)


def _is_listed(answer: Answer, line: Sequence[Point]) -> bool:
    """Whether the legend can list a line's markings, which close rivals would write over."""
    panels = grouped(line, lambda point: point.panel).values()
    is_short = len(panels) <= 2 and all(len(own) <= _MOST_LISTED for own in panels)
    return answer.is_numeric and is_short and _has_markings(line)


def _listed(line: Sequence[Point]) -> str:
    """As in "2 → 2 → 3" from left to right, with a bar between panels that differ."""
    panels = grouped(line, lambda point: point.panel).values()
    lists = (" → ".join(map(_marking, sorted(own, key=lambda p: float(p.x)))) for own in panels)
    return " | ".join(dict.fromkeys(lists))


def _legend_entry(answer: Answer, line: list[Point]) -> str:
    """The line's name, with the settings that the request left open, such as its best cutoff."""
    rename = answer.request.rename
    columns = dict.fromkeys(column for point in line for column in point.marked)
    changing = "/".join(rename.get(column, column.replace("_", " ")) for column in columns)
    if changing and _is_listed(answer, line):
        changing += f" {_listed(line)}"
    elif changing:
        changing += " as marked" if _has_markings(line) else " varying"
    fixed = {name: value for point in line for name, value in point.fixed.items()}
    aside = naming.title(*_phrases(answer, fixed), changing)
    return f"{line[0].line} ({aside})" if line[0].line and aside else line[0].line or aside


def _mark(answer: Answer, point: Point, x: float) -> Mark:
    y, request, series = point.y, answer.request, point.case.series
    if point.ending and request.y in TIMES and not (request.against or series.job.topic.unit):
        y = Estimate(series.duration_s)
    settings = naming.title(*_phrases(answer, point.marked))
    return Mark(
        x, y, timed_out=bool(point.ending), ending=point.ending, doubts=point.doubts, note=settings
    )


def _write_markings(
    plot: Plot, label: str, style: Style, points: list[Point], marks: list[Mark], nth: int
) -> None:
    across, up = _MARKING_PLACES[nth % len(_MARKING_PLACES)]
    look = {"color": style.colour, "fontsize": 6.5, "ha": "left" if across > 0 else "right"}
    with plot.layer(label):
        for point, mark in zip(points, marks, strict=True):
            if point.marked and mark.y.known and _has_markings(points):
                place = mark.x, mark.y.value
                plot.axes.annotate(
                    _marking(point), place, (across, up), textcoords="offset points", **look
                )


def _draw_bars(
    plot: Plot,
    answer: Answer,
    label: str,
    style: Style,
    points: list[Point],
    marks: list[Mark],
    turn: tuple[int, int],
) -> None:
    """`turn` is the line's place among all, and their number. A doubtful bar is hollow."""
    (nth, lines), request = turn, answer.request
    width = 0.8 / lines
    hatch = HATCHES[nth % len(HATCHES)] if request.grey else None
    shade = "#bbbbbb" if request.grey else style.colour
    with plot.layer(label):
        for point, mark in zip(points, marks, strict=True):
            x, y = mark.x - 0.4 + (nth + 0.5) * width, mark.y
            if lines == 1 and not request.grey:
                shade = styles([point.case.series.job], [0])[0].colour
            face, edge = (
                PAPER if mark.doubts or mark.timed_out else shade,
                INK if request.grey else shade,
            )
            if y.known:
                plot.axes.bar(
                    x, float(y.value), 0.9 * width, color=face, edgecolor=edge, hatch=hatch, lw=0.7
                )
            if y.bounded:
                plot.interval_shapes.add("whiskers")
                plot.axes.plot((x, x), (y.low, y.high), color=INK, lw=0.8, marker="_", ms=3)
            plot.remark(label, Style(edge), replace(mark, x=x))
            if point.marked and y.known and _has_markings(points):
                top = x, y.high if y.bounded else y.value
                plot.axes.annotate(
                    _marking(point),
                    top,
                    (0, 4),
                    textcoords="offset points",
                    fontsize=6.5,
                    ha="center",
                )
    edge = INK if request.grey else shade
    plot.legend_entry(label, Patch(facecolor=shade, edgecolor=edge, hatch=hatch, lw=0.7))


def _scale_x(plot: Plot, answer: Answer, values: list[Any]) -> None:
    request, axes = answer.request, plot.axes
    if answer.is_numeric and plot.x.show is text.plain and len(values) <= MAX_LINES:
        ticks.settings(axes, values, force_log="x" in request.log)
    elif "x" in request.log:
        axes.set_xscale("log")
        ticks.logarithmic(axes.xaxis)
    elif answer.is_numeric:
        ticks.amounts(axes.xaxis)
    else:
        room = plot.letters_across / len(values)
        is_crowded = max(len(word) for value in values for word in value.split() or [""]) > room
        labels = [wrap(value, 24 if is_crowded else int(room), least=1) for value in values]
        slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
        spare = 0.6 if values[1:] else 1.5
        for each in plot.panels.values():
            each.set_xticks(range(len(values)), labels, **slant)
            each.set_xlim(-spare, len(values) - 1 + spare)
            each.grid(False, axis="x")


def _draw_guides(plot: Plot, answer: Answer) -> None:
    """The ideal speed-up or efficiency or, against another series, the level of a draw."""
    request = answer.request
    is_scaling = request.x in WORKERS and answer.is_numeric
    is_own_speedup = (
        request.against == {request.x: "1"} if request.against else request.y == "speedup"
    )
    served = [point for point in answer.points if not point.case.series.oversubscribed]
    for panel in plot.panels:
        plot.turn_to(panel)
        if is_scaling and is_own_speedup and served:
            draw_ideal(
                plot,
                [point.x for point in answer.points],
                max(map(_cores, served)) if request.x == "threads" else max(p.x for p in served),
            )
        elif request.against:
            plot.axes.axhline(1, **IDEAL)
        elif is_scaling and request.y in ("efficiency", "weak_efficiency"):
            plot.axes.axhline(1, **IDEAL)
            plot.symbol_key("ideal", **IDEAL)


def _cores(point: Point) -> float:
    return point.case.series.job.source.manifest.real_cores or math.inf


def _scale_y(plot: Plot, answer: Answer) -> None:
    request, axes = answer.request, plot.axes
    values = [point.y.value for point in answer.points if point.y.known]
    if "y" in request.log and (values or axes.dataLim.y1 > 0):
        plot.log_y()
    else:
        least, top = min(values, default=1), 1.06 * axes.get_ylim()[1]
        if least >= 0:
            axes.set_ylim(0 if least or not answer.is_numeric else -0.03 * top, top)
        ticks.amounts(axes.yaxis)
    if plot.y.show is text.factor and values:
        ideal = [min(point.x, _cores(point)) for point in answer.points if request.x in WORKERS]
        plot.crop_y(max(1, *values, *ideal))
    elif plot.y.show is _share:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    elif plot.y.show is text.memory:
        axes.yaxis.set_major_formatter(EngFormatter("B"))


def _note(answer: Answer, point: Point) -> str:
    return naming.title(*_phrases(answer, {**point.fixed, **point.marked}), *point.doubts)


def numbers(answer: Answer) -> Table:
    """For the page: a row for each point."""
    x, y = axes_of(answer)
    rows = [
        (
            naming.title(point.line or point.case.series.job.method, point.panel),
            x.show(point.x) if answer.is_numeric else point.x,
            *((point.ending, "") if point.ending else estimate_cells(point.y, y.show)),
            _note(answer, point),
        )
        for line in grouped(answer.points, lambda point: (point.panel, point.line)).values()
        for point in (sorted(line, key=lambda point: float(point.x)) if answer.is_numeric else line)
    ]
    return Table(("Line", x.name, y.name, "95% interval", "Note"), rows)


def pivot(answer: Answer, bare: bool) -> Table:
    """A row for each x and a column for each line.

    A `bare` table is for a program to read: its cells hold the column's numbers alone, and the
    words that belong to them stand in a last column.
    """
    request, (x, y) = answer.request, axes_of(answer)
    lines = list(dict.fromkeys(point.line for point in answer.points))
    cells = {(point.panel, point.x, point.line): point for point in answer.points}

    def cell(point: Point | None) -> str:
        if point is None or (bare and point.ending):
            return ""
        if bare:
            return text.Shown(as_text(point.y.value), point.y.value)
        value = point.ending or _with_interval(point.y, y.show)
        return text.Shown("\n".join(filter(None, (value, _note(answer, point)))))

    def notes(points: list[Point | None]) -> str:
        own = ((p.line, naming.title(p.ending, _note(answer, p))) for p in points if p and bare)
        return "; ".join(f"{line}: {note}" if line else note for line, note in own if note)

    rows = []
    for panel in dict.fromkeys(point.panel for point in answer.points):
        for value in x_order(answer):
            points = [cells.get((panel, value, line)) for line in lines]
            name = text.Shown(as_text(value), value) if answer.is_numeric else value
            if any(points):
                rows.append((panel, name, *map(cell, points), notes(points)))
    x_name = request.xlabel or request.rename.get(request.x, request.x if bare else x.name)
    y_name = request.ylabel or (request.y if bare and not request.against else y.name)
    header = request.panels, x_name, *(line or y_name for line in lines), "notes"
    return Table(header, rows, labels=2)


def _with_interval(estimate: Estimate, show: text.Show) -> str:
    """As in "21.3 ms (20.1–22.0)". The ends repeat their unit only if it is another."""
    value = show(estimate.value)
    if not estimate.bounded:
        return value
    unit = value.lstrip("-0123456789.,")
    ends = [show(end) or "0" for end in (estimate.low, estimate.high)]
    if all(end.lstrip("-0123456789.,") == unit for end in ends):
        ends = [end.removesuffix(unit) for end in ends]
    return f"{value} ({ends[0]}–{ends[1]})"
