"""Scaling by MPI ranks."""

from ..analysis import ratios
from ..analysis.findings import Finding
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.point import Point
from ..results.study import Study
from . import ticks
from .panels import Panel, panels, topic_slug
from .plot import Axis, Mark, Plot
from .scaling import speedup_axes
from .section import Section, Table
from .series import (
    TIME_AXIS,
    TIME_HEADER,
    Series,
    along,
    estimate_cells,
    remark,
    time_cells,
)

_RANKS_AXIS = Axis("MPI ranks")


def by_ranks(study: Study) -> Section | None:
    series = along((p for p in over_seeds(study) if not p.weak), lambda point: point.ranks, "ranks")
    series = [points for points in series if points[-1].ranks > 1]
    if not series:
        return None
    section = Section(
        "Scaling by ranks",
        "Time by the number of MPI ranks, with the threads of each rank held fixed. Where a job "
        "also ran on one rank, its speed-up is over that.",
        "Whiskers and bands are 95% intervals.",
        leading=True,
    )
    for own in panels(section, series, ("workers",)):
        for panel in own:
            section.plots.append(_time_plot(panel))
            if any(_speedup(points, points[0]).known for points in panel.lines):
                section.plots.append(_speedup_plot(panel))
    names = naming.series_names(
        [points[0] for points in series], always=(naming.PROBLEM,), omit=("workers",)
    )
    rows = [
        (
            _per_rank(name, points),
            text.count(point.ranks),
            *estimate_cells(_speedup(points, point), text.factor),
            *time_cells(point),
            remark(point),
        )
        for name, points in zip(names, series, strict=True)
        for point in points
    ]
    section.table = Table(("Job", "Ranks", "Speed-up", "95% interval", *TIME_HEADER, "Note"), rows)
    section.findings = _findings(series)
    return section


def _per_rank(name: str, points: Series) -> str:
    """Lines of one job differ in their threads, so its number tells nothing."""
    job = name.removesuffix(f", job {points[0].job.number}")
    return f"{job}, {text.counted(points[0].threads, 'thread')} a rank"


def _speedup(points: Series, point: Point) -> Estimate:
    alone = points[0]
    if alone.ranks > 1 or not alone.time.known:
        return Estimate()
    return Estimate(1) if point is alone else ratios.time_ratio(alone, point)


def _time_plot(panel: Panel) -> Plot:
    plot = panel.plot(f"ranks-time-{topic_slug(panel)}", "Time by ranks", _RANKS_AXIS, TIME_AXIS)
    for name, style, points in panel.styled():
        times = (Estimate(point.duration_s) if point.timeouts else point.time for point in points)
        marks = [
            Mark.of(point, point.ranks, time) for point, time in zip(points, times, strict=True)
        ]
        plot.series(_per_rank(name, points), style, marks)
    ticks.settings(plot.axes, (point.ranks for point in panel.points))
    plot.log_y()
    return plot


def _speedup_plot(panel: Panel) -> Plot:
    plot = panel.plot(
        f"ranks-speedup-{topic_slug(panel)}",
        "Speed-up by ranks",
        _RANKS_AXIS,
        Axis("Speed-up (× one rank)", text.factor),
    )
    for name, style, points in panel.styled():
        marks = [Mark.of(point, point.ranks, _speedup(points, point)) for point in points]
        plot.series(_per_rank(name, points), style, marks, band=True)
    every = panel.points
    served = max((point.ranks for point in every if not point.oversubscribed), default=1)
    speedup_axes(plot, (point.ranks for point in every), served)
    return plot


def _findings(series: list[Series]) -> list[Finding]:
    gains = [
        (point, gain)
        for points in series
        for point in points[1:]
        if (gain := _speedup(points, point)).known and not point.oversubscribed
    ]
    if not gains:
        return []
    point, gain = max(gains, key=lambda each: (each[0].workers, each[0].time.value))
    name = naming.names([point], always=("label", naming.PROBLEM, "workers"))[0]
    headline = f"{text.factor(gain.value)} on {point.ranks:,} ranks"
    return [Finding("Ranks", headline, f"{name} is {ratios.as_fast_as(gain, 'on one rank')}.", 3)]
