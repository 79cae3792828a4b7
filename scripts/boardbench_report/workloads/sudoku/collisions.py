"""The collision score by step."""

import numpy as np
import pandas as pd

from ...analysis.survival import score_quantiles
from ...figures import ticks
from ...figures.plot import BAND_OPACITY, Axis, Plot
from ...figures.section import MAX_PLOTS, Section, Table
from ...figures.series import looks
from ...figures.style import GREY, Style, colour
from ...results import naming, text
from ...results.estimate import Estimate, Floats
from ...results.model import Job, grouped
from ...results.study import Study
from .restarts import MAX_CURVES, jobs_with_curves, read_curves, read_restarts
from .steps import SHARES, STEPS_AXIS, TIP_EVERY, sample_steps, steps_axis, worth_drawing

Curves = list[pd.DataFrame]

_SINGLE_RESTARTS = 4
_SINGLE_JOBS = 9
_MAX_BANDS = 6
_SCORE_AXIS = Axis("Collision score", text.number)


def collisions_by_step(study: Study) -> Section | None:
    section = Section(
        "Collision score by step",
        "The score is twice the clashing pairs of digits, and stays at 0 once a grid is solved. A "
        "step is a tried move. Half of the restarts lie below a thick line, and eight in ten "
        "within its band.",
        leading=True,
    )
    recorded = read_restarts(study).items()
    with_curves = {
        job: each for job, each in recorded if job.number in jobs_with_curves(job.source)
    }
    jobs = worth_drawing(section, with_curves)
    problems = [rivals for rivals in grouped(jobs, lambda job: job.problem).values() if rivals[1:]]
    contests = [
        looks(section, rivals, limit=_MAX_BANDS)
        for rivals in section.spread(problems, "problems", MAX_PLOTS // 2)
    ]
    singles = section.share(jobs, lambda job: job, "jobs in figures of their own", _SINGLE_JOBS)
    wanted = set(singles).union(*contests)
    curves = read_curves([job for job in jobs if job in wanted])
    if not curves:
        return None
    names = dict(zip(jobs, naming.series_names(jobs, always=(naming.PROBLEM,)), strict=True))
    section.plots = [_shared_plot(rivals, curves) for rivals in contests if rivals.keys() & curves]
    section.shown = min(len(section.plots), section.shown) or section.shown
    section.plots += [
        _single_plot(names[job], job, curves[job]) for job in singles if job in curves
    ]
    rows = [
        (names[job], *cells, text.count(len(found)))
        for job, found in curves.items()
        for cells in _cells(found)
    ]
    section.table = Table(("Job", "Step", "10%", "Median", "90%", "Curves"), rows)
    if MAX_CURVES in map(len, curves.values()):
        section.note(f"At most the first {MAX_CURVES:,} curves of a job are used.")
    return section


def _last_step(curves: Curves) -> int:
    return max(1, *(int(curve["step"].iloc[-1]) for curve in curves))


def _quantiles(curves: Curves, steps: Floats) -> Floats:
    columns = [(curve["step"].to_numpy(), curve["collisions"].to_numpy()) for curve in curves]
    return score_quantiles(columns, steps, SHARES)


def _cells(curves: Curves) -> list[tuple[str, ...]]:
    last = _last_step(curves)
    steps = np.unique([0, *(10**power for power in range(len(str(last)))), last]).astype(float)
    return [
        (text.whole(step), *map(text.whole, scores))
        for step, scores in zip(steps, _quantiles(curves, steps).T, strict=True)
    ]


def _shared_plot(rivals: dict[Job, tuple[str, Style]], curves: dict[Job, Curves]) -> Plot:
    jobs = [job for job in rivals if job in curves]
    title = f"Collisions by strategy, {naming.problem(jobs[0])}"
    plot = Plot(f"collisions-compared-{jobs[0].tag}", title, STEPS_AXIS, _SCORE_AXIS)
    for job in jobs:
        _draw_median(plot, *rivals[job], curves[job])
    _finish(plot, max(_last_step(curves[job]) for job in jobs))
    return plot


def _single_plot(name: str, job: Job, curves: Curves) -> Plot:
    plot = Plot(f"collisions-{job.tag}", name, STEPS_AXIS, _SCORE_AXIS)
    _draw_median(
        plot, f"median of {text.counted(len(curves), 'restart')}", Style(colour(job)), curves
    )
    thin = {"color": GREY, "linewidth": 0.5}
    with plot.layer("single restart"):
        for curve in [curve for curve in curves if len(curve) > 1][:_SINGLE_RESTARTS]:
            plot.axes.step(curve["step"], curve["collisions"], where="post", zorder=1.5, **thin)
            plot.series_key("single restart", **thin)
    _finish(plot, _last_step(curves))
    return plot


def _draw_median(plot: Plot, label: str, style: Style, curves: Curves) -> None:
    steps = sample_steps(0, _last_step(curves))
    lows, medians, highs = _quantiles(curves, steps)
    band = {"color": style.colour, "alpha": BAND_OPACITY, "linewidth": 0}
    with plot.layer(label):
        plot.axes.fill_between(steps, lows, highs, **band)
        plot.axes.plot(steps, medians, linewidth=1.8, **style.line)
    plot.series_key(label, linewidth=1.8, **style.line)
    plot.header[3:5], plot.spread_means = ("10%", "90%"), "10–90%"
    for nth, (step, *scores) in enumerate(zip(steps, medians, lows, highs, strict=True)):
        plot.record(label, step, Estimate(*scores), tip=nth % TIP_EVERY == 0)


def _finish(plot: Plot, last_step: int) -> None:
    band = {"linewidth": 7, "solid_capstyle": "butt", "alpha": 1.5 * BAND_OPACITY}
    plot.symbol_key("10–90% of restarts", **band)
    top = max(1, plot.axes.dataLim.y1)
    plot.axes.set_ylim(-0.02 * top, 1.04 * top)
    ticks.integers(plot.axes.yaxis)
    steps_axis(plot, 0, last_step)
