"""The speed-up on many cores that the times of single tasks predict."""

from ..analysis.prediction import Prediction, predictions
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.model import grouped
from ..results.series import Series
from ..results.study import Study
from .panels import Panel, panels, share_axes
from .plot import Axis, Mark, Plot
from .scaling import SPEEDUP_AXIS, speedup_axes
from .section import Section, Table

CORES = [2**power for power in range(11)]


def prediction(study: Study) -> Section | None:
    every = predictions(study)
    if not every:
        return None
    section = Section(
        "Predicted speed-up on many cores",
        "The lines are a prediction, not a measurement: each task's median time over the "
        "one-thread runs, shared out as the scheduler would. A line levels off where the longest "
        "task or the serial work sets the time. Shared caches, memory and falling clock rates are "
        "left out, so expect less.",
    )
    chosen = {series: every[series] for series in _worth_drawing(list(every))}
    if len(chosen) < len(every):
        section.note("Each method is drawn for the problem that took it longest.")
    _note_limits(section, list(chosen.values()))
    gains = {series: {cores: own.on(cores) for cores in CORES} for series, own in chosen.items()}
    for own in panels(section, [[series] for series in chosen], ("workers",)):
        share_axes(plots := [_plot(study, panel, gains) for panel in own])
        for plot in plots:
            speedup_axes(plot, CORES)
        section.plots += plots
    names = naming.series_names(list(gains), omit=("workers",), always=(naming.PROBLEM,))
    rows = [
        (name, text.count(series.runs[0].tasks), *(text.factor(own[n]) for n in CORES[1:]))
        for name, (series, own) in zip(names, gains.items(), strict=True)
    ]
    section.table = Table(("Prediction", "Tasks", *(f"{n:,} cores" for n in CORES[1:])), rows)
    return section


def _note_limits(section: Section, drawn: list[Prediction]) -> None:
    if any(each.runs == 1 for each in drawn):
        section.note("With one run, a task that was interrupted looks long and lowers the line.")
    if any(each.has_batches for each in drawn):
        section.note("Where tasks were recorded in batches, a batch's tasks count as equally long.")


def _worth_drawing(serial: list[Series]) -> list[Series]:
    """Each method's longest problem, once for each way in which it was cut into tasks."""
    chosen = []
    for own in grouped(serial, lambda series: (series.job.topic, series.job.method)).values():
        longest = max(own, key=lambda series: series.time.value).job.problem
        same = (series for series in own if series.job.problem == longest)
        ways = grouped(same, lambda series: (series.job.source, series.runs[0].tasks))
        chosen += [
            min(way, key=lambda s: s.setting["scheduler"] == "static") for way in ways.values()
        ]
    return chosen


def _plot(study: Study, panel: Panel, gains: dict[Series, dict[int, float]]) -> Plot:
    plot = panel.plot("", "Predicted speed-up", Axis("Cores"), SPEEDUP_AXIS)
    plot.name = f"prediction-{panel.first.job.tag}"
    for name, style, (series,) in panel.styled():
        beside = (s for s in over_seeds(study) if s.serial is series and s is not series)
        marks = [Mark(s.workers, s.speedup) for s in beside if not s.oversubscribed]
        plot.prediction(name, style, gains[series], marks)
    return plot
