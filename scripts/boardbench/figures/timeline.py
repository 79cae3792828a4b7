"""Timelines: what each worker did during a run. Schedulers stand one above another."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.model import Run, grouped
from ..results.series import Series
from ..results.study import Study
from ..results.tables import Schema, columns
from . import ticks
from .lines import remark
from .plot import LABEL_WIDTH, UNLABELLED_WIDTH, Axis, Plot, wrap
from .section import Section, Table, in_turn
from .style import RULE, colour, tint

TASKS = Schema(
    "tasks.csv", columns("run tasks rank worker", "start_s end_s"), columns(floats="task")
)
_TIMELINES = 2
_MAX_TRACES = 6
_MAX_SHADED_TASKS = 60
_MAX_LANES_WITH_TIPS = 16
# A gap shorter than this share of the axis would be drawn far longer than it was.
_SHORTEST_GAP = 1 / 300
_SIDE_BY_SIDE = ("label", "scheduler", "grain")
# In inches.
_HEADING, _LANE, _MAX_LANES_HEIGHT = 0.24, 0.16, 1.6


@dataclass(frozen=True)
class Trace:
    """A series' run of median length, with its rows of tasks.csv."""

    series: Series
    run: Run
    rows: pd.DataFrame

    @property
    def durations(self) -> pd.Series:
        return self.rows["end_s"] - self.rows["start_s"]

    @property
    def lanes(self) -> pd.Series:
        return self.rows["rank"] * self.series.threads + self.rows["worker"]

    @property
    def idle_share(self) -> float:
        return max(0.0, 1 - float(self.durations.sum()) / (self.run.wall_s * self.series.workers))


def timeline(study: Study) -> Section | None:
    section = Section(
        "Timeline of tasks",
        "Each row is a worker in the run of median length: colour is work, and grey is idle time. "
        "Gaps too short to draw are closed, but count as idle.",
    )
    panels = _worth_drawing(section, _panels(study))
    panels = [section.spread(panel, "settings of a job", _MAX_TRACES) for panel in panels]
    rows = _read_tasks(series.median_run() for panel in panels for series in panel)
    traces = []
    for panel in panels:
        runs = (series.median_run() for series in panel)
        if found := [
            Trace(s, run, rows[run]) for s, run in zip(panel, runs, strict=True) if run in rows
        ]:
            section.plots.append(_plot(section, found))
            section.leading |= len({trace.series.setting["scheduler"] for trace in found}) > 1 and (
                len({trace.series.job.source for trace in found}) < len(found)
            )
            traces += found
    section.table = _table(traces)
    return section if traces else None


def _read_tasks(runs: Iterable[Run]) -> dict[Run, pd.DataFrame]:
    """The rows in order of start, for those of the runs whose rows are all there."""
    found: dict[Run, pd.DataFrame] = {}
    for source, own in grouped(runs, lambda run: run.job.source).items():
        rows = source.tables.groups(TASKS, "run", {run.number for run in own})
        found |= {
            run: rows[run.number].sort_values("start_s")
            for run in own
            if run.number in rows and rows[run.number]["tasks"].sum() >= run.tasks_done > 0
        }
    return found


def _panels(study: Study) -> list[list[Series]]:
    """Each job on the most workers that the cores can serve, under every label and scheduler."""
    parallel = (
        s for s in over_seeds(study) if s.workers > 1 and s.time.known and s.setting["scheduler"]
    )
    panels = []
    for panel in grouped(parallel, lambda series: series.job.apart_from("label")).values():
        widest = max(panel, key=lambda series: (not series.oversubscribed, series.workers))
        alike = (s for s in panel if (s.ranks, s.threads) == (widest.ranks, widest.threads))
        kinds = grouped(
            alike, lambda series: tuple(series.axes.get(axis) for axis in _SIDE_BY_SIDE)
        )
        panels.append([group[0] for group in kinds.values()])
    return panels


def _worth_drawing(section: Section, panels: list[list[Series]]) -> list[list[Series]]:
    """Of each method in turn: the job of fewest tasks at its largest size, then the longest."""
    if len(panels) <= _TIMELINES:
        return panels
    section.note(
        f"Drawn: {_TIMELINES} of {len(panels):,} jobs, from the methods that took longest, each at "
        "its largest size."
    )
    methods = []
    for group in grouped(panels, lambda panel: panel[0].job.method).values():
        group.sort(key=lambda panel: (-panel[0].job.size, panel[0].time.value))
        coarsest = min(group, key=lambda panel: (-panel[0].job.size, panel[0].runs[0].tasks))
        methods.append([coarsest, *(panel for panel in group if panel is not coarsest)])
    methods.sort(key=lambda group: -group[0][0].time.value)
    return in_turn(methods)[:_TIMELINES]


def _table(traces: list[Trace]) -> Table:
    names = naming.series_names([t.series for t in traces], always=(naming.PROBLEM, "workers"))
    rows = [
        (
            name,
            text.percent(trace.idle_share),
            text.seconds(trace.run.wall_s),
            text.seconds(float(trace.run.fields.get("longest_task_s") or "nan")),
            text.count(trace.run.tasks),
            text.count(trace.run.number),
            remark(trace.series),
        )
        for name, trace in zip(names, traces, strict=True)
    ]
    return Table(("Job", "Idle", "Wall time", "Longest task", "Tasks", "Run", "Note"), rows)


def _plot(section: Section, traces: list[Trace]) -> Plot:
    first, end = traces[0].series, max(trace.run.wall_s for trace in traces)
    scale, unit = (1, "s") if end >= 1 else (1000, "ms")
    lanes_height = min(_LANE * first.workers, _MAX_LANES_HEIGHT)
    job = naming.names([first], omit=("label",), always=(naming.PROBLEM, "workers"))[0]
    plot = Plot(
        f"timeline-{first.job.tag}",
        f"Timeline: {job}, {text.counted(traces[0].run.tasks, 'task')}",
        Axis(f"Time since the run began ({unit})"),
        width=UNLABELLED_WIDTH,
        height=(_HEADING + lanes_height) * len(traces) + 0.05,
    )
    plot.header = ["Series", "Worker", "Busy from (s)", "Busy until (s)"]
    for nth, trace in enumerate(traces):
        facets = naming.facets(trace.series)
        name = naming.title(*(facets.get(axis, "") for axis in _SIDE_BY_SIDE))
        top = (_HEADING + lanes_height) * nth + _HEADING
        figures = f"{text.seconds(trace.run.wall_s)}, {text.percent(trace.idle_share)} idle"
        figures = naming.title(figures, remark(trace.series))
        above = {"y": top - 0.02, "va": "bottom", "transform": plot.axes.get_yaxis_transform()}
        plot.axes.text(
            0, s=wrap(name, LABEL_WIDTH - len(figures) - 6).partition("\n")[0], fontsize=8, **above
        )
        plot.axes.text(1, s=figures, ha="right", fontsize=8, **above)
        lanes = _Lanes(plot, name, top, lanes_height / first.workers, scale)
        if lanes.draw(trace, _SHORTEST_GAP * end):
            section.note("Where they are few, neighbouring tasks or batches differ in shade.")
    plot.axes.set(xlim=(0, end * scale), ylim=(top + lanes_height + 0.05, 0), yticks=[])
    plot.axes.grid(False)
    plot.axes.spines["left"].set_visible(False)
    ticks.amounts(plot.axes.xaxis)
    return plot


@dataclass(frozen=True)
class _Lanes:
    """Where a trace's workers go in a plot: from `top` down, each of a `height`."""

    plot: Plot
    name: str
    top: float
    height: float
    scale: float

    def draw(self, trace: Trace, shortest_gap: float) -> bool:
        """Tells whether single tasks could be shown."""
        workers, shade = trace.series.workers, colour(trace.series.job)
        self._boxes(
            pd.DataFrame({"lane": range(workers), "start": 0, "end": trace.run.wall_s}), RULE
        )
        tasks = pd.DataFrame(
            {"lane": trace.lanes, "start": trace.rows["start_s"], "end": trace.rows["end_s"]}
        )
        busy = busy_spans(tasks, shortest_gap)
        self._boxes(busy, shade)
        if workers <= _MAX_LANES_WITH_TIPS:
            self._tips(trace)
        few = len(tasks) <= min(_MAX_SHADED_TASKS * workers, 1000)
        if few:
            self._boxes(tasks[tasks.groupby("lane").cumcount() % 2 == 1], tint(shade, 0.4))
        drawn = tasks.sort_values(["lane", "start"]) if few else busy
        self.plot.rows += [(self.name, *span) for span in drawn.itertuples(index=False)]
        return few

    def _boxes(self, spans: pd.DataFrame, shade: str) -> None:
        left, right = spans["start"] * self.scale, spans["end"] * self.scale
        top, bottom = (self.top + (spans["lane"] + edge) * self.height for edge in (0.1, 0.9))
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        outline = Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))
        self.plot.axes.add_artist(PathPatch(outline, facecolor=shade, linewidth=0))

    def _tips(self, trace: Trace) -> None:
        for lane, rows in trace.rows.groupby(trace.lanes):
            busy, end = (rows["end_s"] - rows["start_s"]).sum(), rows["end_s"].max()
            self.plot.tip(
                self.name,
                end * self.scale,
                self.top + (lane + 0.5) * self.height,
                f"Worker {lane}: {text.counted(rows['tasks'].sum(), 'task')}",
                f"Busy: {text.percent(busy / trace.run.wall_s)}",
                f"Done at {text.seconds(end)}",
                from_x=0,
            )


def busy_spans(tasks: pd.DataFrame, shortest_gap: float) -> pd.DataFrame:
    """Joins each lane's tasks, from start to end, across the gaps that are shorter than given."""
    tasks = tasks.sort_values(["lane", "start"])
    gaps = tasks["start"] - tasks.groupby("lane")["end"].shift()
    spans = tasks.groupby((~(gaps < shortest_gap)).cumsum())
    return spans.agg({"lane": "first", "start": "min", "end": "max"})
