"""Scaling by MPI ranks."""

from ..analysis import ratios
from ..analysis.findings import Finding
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.series import Series
from ..results.study import Study
from . import ticks
from .lines import (
    TIME_AXIS,
    TIME_HEADER,
    Line,
    along,
    estimate_cells,
    remark,
    time_cells,
)
from .panels import Panel, panels, topic_slug
from .plot import Axis, Mark, Plot
from .scaling import speedup_axes
from .section import Section, Table

_RANKS_AXIS = Axis("MPI ranks")


def by_ranks(study: Study) -> Section | None:
    lines = along(
        (p for p in over_seeds(study) if not p.weak), lambda series: series.ranks, "ranks"
    )
    lines = [all_series for all_series in lines if all_series[-1].ranks > 1]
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
            section.plots.append(_time_plot(panel))
            if any(_speedup(all_series, all_series[0]).known for all_series in panel.lines):
                section.plots.append(_speedup_plot(panel))
    names = naming.series_names(
        [all_series[0] for all_series in lines], always=(naming.PROBLEM,), omit=("workers",)
    )
    rows = [
        (
            _per_rank(name, all_series),
            text.count(series.ranks),
            *estimate_cells(_speedup(all_series, series), text.factor),
            *time_cells(series),
            remark(series),
        )
        for name, all_series in zip(names, lines, strict=True)
        for series in all_series
    ]
    section.table = Table(("Job", "Ranks", "Speed-up", "95% interval", *TIME_HEADER, "Note"), rows)
    section.findings = _findings(lines)
    return section


def _per_rank(name: str, all_series: Line) -> str:
    """Lines of one job differ in their threads, so its number tells nothing."""
    job = name.removesuffix(f", job {all_series[0].job.number}")
    return f"{job}, {text.counted(all_series[0].threads, 'thread')} a rank"


def _speedup(all_series: Line, series: Series) -> Estimate:
    alone = all_series[0]
    if alone.ranks > 1 or not alone.time.known:
        return Estimate()
    return Estimate(1) if series is alone else ratios.time_ratio(alone, series)


def _time_plot(panel: Panel) -> Plot:
    plot = panel.plot(f"ranks-time-{topic_slug(panel)}", "Time by ranks", _RANKS_AXIS, TIME_AXIS)
    for name, style, all_series in panel.styled():
        times = (
            Estimate(series.duration_s) if series.timeouts else series.time for series in all_series
        )
        marks = [
            Mark.of(series, series.ranks, time)
            for series, time in zip(all_series, times, strict=True)
        ]
        plot.series(_per_rank(name, all_series), style, marks)
    ticks.settings(plot.axes, (series.ranks for series in panel.all_series))
    plot.log_y()
    return plot


def _speedup_plot(panel: Panel) -> Plot:
    plot = panel.plot(
        f"ranks-speedup-{topic_slug(panel)}",
        "Speed-up by ranks",
        _RANKS_AXIS,
        Axis("Speed-up (× one rank)", text.factor),
    )
    for name, style, all_series in panel.styled():
        marks = [
            Mark.of(series, series.ranks, _speedup(all_series, series)) for series in all_series
        ]
        plot.series(_per_rank(name, all_series), style, marks, band=True)
    every = panel.all_series
    served = max((series.ranks for series in every if not series.oversubscribed), default=1)
    speedup_axes(plot, (series.ranks for series in every), served)
    return plot


def _findings(lines: list[Line]) -> list[Finding]:
    gains = [
        (series, gain)
        for all_series in lines
        for series in all_series[1:]
        if (gain := _speedup(all_series, series)).known and not series.oversubscribed
    ]
    if not gains:
        return []
    series, gain = max(gains, key=lambda each: (each[0].workers, each[0].time.value))
    name = naming.names([series], always=("label", naming.PROBLEM, "workers"))[0]
    headline = f"{text.factor(gain.value)} on {series.ranks:,} ranks"
    return [Finding("Ranks", headline, f"{name} is {ratios.as_fast_as(gain, 'on one rank')}.", 3)]
