"""Methods side by side: their times, their rates, and their times relative to the first."""

from collections.abc import Hashable

from ..analysis import ratios
from ..analysis.ratios import slowness
from ..results import naming, text
from ..results.model import grouped
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .bars import Bar, bar_plot, dot_plot
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, MAX_PLOTS, WHISKERS, Section, Table
from .series import (
    TIME_AXIS,
    TIME_HEADER,
    along,
    cost_bar,
    estimate_cells,
    remark,
    served,
    stopped,
    styled,
    time_cells,
)
from .settings import board_name
from .sizes import along_size
from .style import colour

_MAX_RATIOS = 7


def time_by_method(study: Study) -> Section | None:
    """For the methods that have no line over sizes, and their rivals on the same boards."""
    on_lines = {(line[0].job.topic, line[0].job.method) for line in along_size(study)}
    whole = (point for point in study.timed_points if not point.job.topic.unit)
    shown, plots = [], []
    section = Section("Time by method", "Less is faster.", WHISKERS, leading=True)
    for topic, points in grouped(whole, lambda point: point.job.topic).items():
        boards = {p.job.problem for p in points if (topic, p.job.method) not in on_lines}
        if points := _best_settings([point for point in points if point.job.problem in boards]):
            drawn = section.pick(points, "bars", MAX_BARS)
            bars = [cost_bar(label, point) for point, label in drawn.items()]
            title = naming.title(topic.title, naming.shared(points))
            name = board_name(points[0], "isa" if points[0].setting["isa"] else "method")
            plots.append(bar_plot(name, title, TIME_AXIS, bars))
            shown += points
    names = naming.series_names(shown, always=(naming.PROBLEM, "isa", "workers"))
    rows = [(name, *time_cells(point)) for name, point in zip(names, shown, strict=True)]
    section.plots, section.table = plots, Table(("Method", *TIME_HEADER), rows)
    return section if plots else None


def _best_settings(points: list[Point]) -> list[Point]:
    def rival(point: Point) -> Hashable:
        job = point.job
        return (
            job.size,
            point.ranks,
            point.threads,
            job.source,
            job.problem,
            job.method,
            point.setting["device"],
        )

    best = [min(group, key=slowness) for group in grouped(points, rival).values()]
    return sorted(best, key=lambda point: (point.job.size, point.workers))


def relative_times(study: Study) -> Section | None:
    points = [point for point in study.points if point.baseline and point.relative.known]
    if not points:
        return None
    section = Section(
        "Time relative to the first method",
        "A run's time over that of the first method in the same round, so that drift cancels. Left "
        "of the grey tick is faster.",
        "A 95% interval that crosses the tick is within the noise.",
        leading=any(not point.job.topic.unit for point in points),
    )
    by_topic = grouped(points, lambda point: point.job.topic).values()
    section.plots = [_relative_plot(section, group) for group in by_topic]
    names = naming.series_names(points, always=(naming.PROBLEM, "workers"))
    rows = [
        (
            f"{name}, over {_baseline_name(point)}",
            *estimate_cells(point.relative, text.factor),
            ratios.verdict(point.relative),
        )
        for name, point in zip(names, points, strict=True)
    ]
    section.table = Table(("Method", "Relative time", "95% interval", "Verdict"), rows)
    return section


def _relative_plot(section: Section, points: list[Point]) -> Plot:
    topic = points[0].job.topic
    smaller = sorted({point.job.size for point in points})[:-2]
    if len(points) > _MAX_RATIOS and smaller:
        section.note(f"{topic.title}: only the two largest sizes are drawn.")
        points = served([point for point in points if point.job.size not in smaller])
    if topic.unit:
        section.note(f"{topic.title}: whole runs are compared, however much they deliver.")
    drawn = section.pick(points, "ratios", MAX_BARS)
    bars = [_ratio_bar(f"{name}, over {_baseline_name(p)}", p) for p, name in drawn.items()]
    title = naming.title(topic.title, naming.shared(points))
    axis = Axis("Relative time (×)", text.factor)
    return dot_plot(f"relative-{text.slug(topic.name)}", title, axis, bars, par=1)


def _baseline_name(point: Point) -> str:
    """Its method or, where that is the point's own, what tells the two apart."""
    first = point.baseline or point
    if first.job.method != point.job.method:
        return first.job.method
    return naming.series_names([first, point])[0].removeprefix(f"{first.job.method}, ")


def _ratio_bar(label: str, point: Point) -> Bar:
    noise = ", within the noise" if point.relative.covers(1) else ""
    return Bar(label, text.factor(point.relative.value) + noise, colour(point.job), point.relative)


def rates(study: Study) -> list[Section]:
    """A section for each workload whose runs deliver many of something."""
    points = (point for point in study.timed_points if point.job.topic.unit)
    return [_rates(group) for group in grouped(points, lambda point: point.job.topic).values()]


def _rates(points: list[Point]) -> Section:
    unit = points[0].job.topic.unit
    section = Section(
        _rate_title(unit),
        f"{unit.capitalize()}s over the median wall time: more is better, and time spent in vain "
        "counts against a method.",
        WHISKERS,
    )
    problems = list(grouped(points, lambda point: point.job.problem).values())
    if points[0].job.topic.has_one_method:
        problems = [points]
    rated = [group for group in problems if any(point.cost.known for point in group)]
    section.leading = len(rated) <= MAX_PLOTS
    section.plots = [_rate_plot(section, group) for group in section.spread(rated, "problems")]
    if len(rated) < len(problems):
        section.note(f"A problem has no figure if none of its runs finished with a {unit}.")
    names = naming.series_names(points, always=(naming.PROBLEM, "isa", "workers"))
    rows = [
        (name, *estimate_cells(p.cost.inverse(), text.number), *time_cells(p), remark(p))
        for name, p in zip(names, points, strict=True)
    ]
    section.table = Table(("Job", section.title, "95% interval", *TIME_HEADER, "Note"), rows)
    return section


def _rate_title(unit: str) -> str:
    return f"{unit.split()[-1].capitalize()}s per second"


def _rate_plot(section: Section, points: list[Point]) -> Plot:
    job = points[0].job
    unit = job.topic.unit
    name = f"{unit.split()[-1]}-rate-{job.tag}"
    title = naming.title(_rate_title(unit), naming.shared(points))
    axis = Axis(f"{unit.capitalize()}s per second (1/s)", text.number)
    counts = {point.workers for point in points}
    if len(counts) == 1 or (len(counts) == 2 and len(points) <= MAX_BARS):
        alike = grouped(
            points, lambda point: (point.job.problem, point.job.method, point.workers)
        ).values()
        ordered = [point for group in alike for point in group]
        drawn = section.pick(ordered, "bars", MAX_BARS)
        return bar_plot(name, title, axis, [_rate_bar(label, p) for p, label in drawn.items()])
    x = Axis("Threads" if all(point.ranks == 1 for point in points) else "Threads on all ranks")
    plot = Plot(name, title, x, axis)
    series = along(points, lambda point: point.workers, "ranks", "threads")
    for label, style, line in styled(section, series, ("workers",)):
        plot.series(label, style, [Mark.of(p, p.workers, p.cost.inverse()) for p in line])
    ticks.settings(plot.axes, counts)
    plot.log_y()
    return plot


def _rate_bar(label: str, point: Point) -> Bar:
    rate = point.cost.inverse()
    value = f"{text.number(rate.value)}/s" if rate.known else stopped(point) or "none"
    return Bar(naming.title(label, remark(point)), value, colour(point.job), rate)
