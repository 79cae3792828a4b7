"""The speed-up on many cores that the times of single tasks predict."""

import statistics

import numpy as np
import pandas as pd

from ..analysis.scaling import predicted_speedup, typical_durations
from ..results import naming, text
from ..results.model import Run, grouped
from ..results.point import Point
from ..results.study import Study
from ..results.tasks import read_tasks
from .plot import Axis, Mark, Plot
from .scaling import SPEEDUP_AXIS, speedup_axes
from .section import Section, Table, evenly
from .series import looks

CORES = [2**power for power in range(11)]
MAX_RUNS = 15


def prediction(study: Study) -> Section | None:
    section = Section(
        "Predicted speed-up on many cores",
        "The lines are a prediction, not a measurement: each task's median time over the "
        "one-thread runs, handed out in order to whichever core is free. A line levels off where "
        "the longest task or the serial work sets the time. Shared caches, memory and falling "
        "clock rates are left out, so expect less.",
    )
    panels = _panels(section, study)
    runs = {point: evenly(point.measured, MAX_RUNS) for points in panels for point in points}
    rows = read_tasks(run for each in runs.values() for run in each)
    predicted = {}
    for point, each in runs.items():
        if traces := {run: rows[run] for run in each if run in rows}:
            predicted[point] = dict(zip(CORES, _predict(traces), strict=True))
            _note_limits(section, traces)
    for points in panels:
        if lines := {point: predicted[point] for point in points if point in predicted}:
            section.plots.append(_plot(section, study, lines))
    names = naming.series_names(list(predicted), omit=("workers",), always=(naming.PROBLEM,))
    table = [
        (name, text.count(point.runs[0].tasks), *(text.factor(gains[n]) for n in CORES[1:]))
        for name, (point, gains) in zip(names, predicted.items(), strict=True)
    ]
    section.table = Table(("Prediction", "Tasks", *(f"{n:,} cores" for n in CORES[1:])), table)
    return section if predicted else None


def _predict(traces: dict[Run, pd.DataFrame]) -> list[float]:
    """The speed-up on each of CORES. Time before and after the tasks is serial."""
    batches, serial = [], []
    for run, rows in traces.items():
        starts, end = rows["start_s"], rows["end_s"].max()
        serial.append(max(0.0, run.wall_s - (end - starts.min())))
        batches.append((rows["tasks"], np.diff(starts, append=end)))
    durations = typical_durations(batches)
    return [predicted_speedup(durations, statistics.median_low(serial), cores) for cores in CORES]


def _note_limits(section: Section, traces: dict[Run, pd.DataFrame]) -> None:
    if len(traces) == 1:
        section.note("With one run, a task that was interrupted looks long and lowers the line.")
    if any(run.tasks_done > len(rows) for run, rows in traces.items()):
        section.note("Where tasks were recorded in batches, a batch's tasks count as equally long.")


def _panels(section: Section, study: Study) -> list[list[Point]]:
    """Each method's longest problem. One that was cut in several ways has a panel of its own."""
    serial = [
        p for p in study.timed_points if p.workers == 1 and p.time.known and p.runs[0].tasks > 1
    ]
    serial = [points[0] for points in grouped(serial, lambda point: point.job).values()]
    cuts, others = [], []
    for points in grouped(serial, lambda p: (p.job.topic, p.job.method)).values():
        longest = max(points, key=lambda point: point.time.value).job.problem
        same = (point for point in points if point.job.problem == longest)
        ways = grouped(same, lambda point: (point.job.source, point.runs[0].tasks))
        chosen = [way[0] for way in ways.values()]
        if len(ways) > len({source for source, _ in ways}):
            cuts.append(chosen)
        else:
            others += chosen
    panels = [*cuts, *grouped(others, lambda point: point.job.topic).values()]
    if sum(map(len, panels)) < len(serial):
        section.note("Each method is drawn for the problem that took it longest.")
    return section.spread(panels, "figures")


def _plot(section: Section, study: Study, lines: dict[Point, dict[int, float]]) -> Plot:
    points = list(lines)
    title = naming.title("Predicted speed-up", naming.shared(points, omit=("workers",)))
    plot = Plot(f"prediction-{points[0].job.tag}", title, Axis("Cores"), SPEEDUP_AXIS)
    for point, (name, style) in looks(section, points).items():
        beside = (p for p in study.timed_points if p.serial is point and p is not point)
        marks = [Mark(p.workers, p.speedup) for p in beside if not p.oversubscribed]
        plot.prediction(name, style, lines[point], marks)
    speedup_axes(plot, CORES)
    return plot
