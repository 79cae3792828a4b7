"""Methods side by side: their times and their rates."""

from collections.abc import Hashable

from ..analysis.ratios import slowness
from ..analysis.seeds import first_seed, over_seeds
from ..results import naming, text
from ..results.model import grouped
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .bars import Bar, bar_plot
from .panels import panels, share_axes
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, MAX_PLOTS, WHISKERS, Section, Table
from .series import (
    TIME_AXIS,
    TIME_HEADER,
    along,
    cost_bar,
    estimate_cells,
    remark,
    stopped,
    time_cells,
)
from .settings import board_name
from .sizes import along_size
from .style import colour


def time_by_method(study: Study) -> Section | None:
    """For the methods that have no line over sizes, and no rival to be ranked with."""
    on_lines = {(line[0].job.topic, line[0].job.method) for line in along_size(study)}
    ranked = {s.point for r in study.rankings if len(r.standings) > 1 for s in r.standings}
    whole = (p for p in over_seeds(study) if not (p.job.topic.unit or first_seed(p) in ranked))
    shown, plots = [], []
    section = Section("Time by method", "Less is faster.", WHISKERS, leading=True)
    for topic, points in grouped(whole, lambda point: point.job.topic).items():
        boards = {p.job.problem for p in points if (topic, p.job.method) not in on_lines}
        if points := _best_settings([point for point in points if point.job.problem in boards]):
            drawn = section.pick(points, "bars", MAX_BARS)
            bars = [cost_bar(label, point) for point, label in drawn.items()]
            title = f"Time: {naming.title(topic.title, naming.shared(points))}"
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


def rates(study: Study) -> list[Section]:
    """A section for each workload whose runs deliver many of something."""
    points = (point for point in over_seeds(study) if point.job.topic.unit)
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
    contested = [group for group in problems if len(group) > 1] or problems
    rated = [group for group in contested if any(point.cost.known for point in group)]
    section.leading = len(rated) <= MAX_PLOTS
    for group in section.spread(rated, "problems"):
        section.plots += _rate_plots(section, group)
    if len(rated) < len(problems):
        section.note(f"A problem has no figure if it ran in one setting, or gave no {unit}.")
    names = naming.series_names(points, always=(naming.PROBLEM, "isa", "workers"))
    rows = [
        (name, *estimate_cells(p.cost.inverse(), text.number), *time_cells(p), remark(p))
        for name, p in zip(names, points, strict=True)
    ]
    section.table = Table(("Job", section.title, "95% interval", *TIME_HEADER, "Note"), rows)
    return section


def _rate_title(unit: str) -> str:
    return f"{unit.split()[-1].capitalize()}s per second"


def _rate_plots(section: Section, points: list[Point]) -> list[Plot]:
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
        return [bar_plot(name, title, axis, [_rate_bar(label, p) for p, label in drawn.items()])]
    x = Axis("Threads" if all(point.ranks == 1 for point in points) else "Threads on all ranks")
    batch = job.workload.batch if points[0].weak else ()
    series = along(points, lambda point: point.workers, "ranks", "threads", *batch)
    plots = []
    for panel in panels(section, series, ("workers", *batch))[0]:
        plots.append(panel.plot(name, _rate_title(unit), x, axis))
        for label, style, line in panel.styled():
            plots[-1].series(label, style, [Mark.of(p, p.workers, p.cost.inverse()) for p in line])
    share_axes(plots)
    for plot in plots:
        ticks.settings(plot.axes, counts)
        plot.log_y()
    return plots


def _rate_bar(label: str, point: Point) -> Bar:
    rate = point.cost.inverse()
    value = f"{text.number(rate.value)}/s" if rate.known else stopped(point) or "none"
    return Bar(naming.title(label, remark(point)), value, colour(point.job), rate)
