"""How the collision score falls as a search takes its steps."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...analysis.survival import score_quantiles
from ...figures import ticks
from ...figures.lines import looks
from ...figures.plot import BAND_OPACITY, Axis, Plot
from ...figures.run_times import MAX_LINES, SHARES, TIP_EVERY, log_x, sample_costs
from ...figures.section import Section, Table, evenly
from ...figures.style import GREY, Style
from ...results import naming, text
from ...results.estimate import Estimate, Floats
from ...results.model import Job
from ...results.study import Study
from .jobs import POOLED, by_problem, note_seeds, over_seeds, titled, whole, worth_drawing
from .restarts import MAX_CURVES, curve_counts, read_curves, read_restarts

Curves = list[pd.DataFrame]
Line = tuple[str, Style, Curves]

_SINGLE_RESTARTS = 4
_MOST_SEEDS = 12


def collisions_by_step(study: Study) -> Section | None:
    section = Section(
        "Collision score by step",
        "The score is twice the clashing pairs of digits, and stays at 0 once a grid is solved. "
        "Half of the restarts lie below a thick line, and eight in ten within its band.",
        leading=True,
    )
    recorded = read_restarts(study).items()
    with_curves = {
        job: each.mean_steps for job, each in recorded if job.number in curve_counts(job.source)
    }
    seeds = over_seeds(worth_drawing(section, with_curves))
    contests = [looks(section, rivals, limit=MAX_LINES) for rivals in by_problem(section, seeds)]
    curves = _pooled(section, {job: seeds[job] for rivals in contests for job in rivals})
    if not curves:
        return None
    for rivals in contests:
        lines = {
            job: (_labelled(name, job, curves[job]), style, curves[job])
            for job, (name, style) in rivals.items()
            if job in curves
        }
        section.plots += [_plot(lines)] if lines else []
    names = naming.series_names(list(curves), always=(naming.PROBLEM,))
    rows = [
        (_labelled(name, job, found), *cells, text.count(len(found)))
        for name, (job, found) in zip(names, curves.items(), strict=True)
        for cells in _cells(found)
    ]
    section.table = Table(("Job", "Step", "10%", "Median", "90%", "Curves"), rows)
    return section


def _pooled(section: Section, seeds: dict[Job, list[Job]]) -> dict[Job, Curves]:
    """Each job's curves, with those of its other seeds."""
    used = {job: section.spread(same, "seeds", _MOST_SEEDS) for job, same in seeds.items()}
    every = [job for same in used.values() for job in same]
    note_seeds(section, every, POOLED)
    if any(curve_counts(job.source)[job.number] > MAX_CURVES for job in every):
        section.note(f"At most {MAX_CURVES:,} curves of a job are used, evenly spread.")
    read = read_curves(every)
    pooled = {job: [c for each in same for c in read.get(each, ())] for job, same in used.items()}
    return {job: curves for job, curves in pooled.items() if curves}


def _labelled(name: str, job: Job, curves: Curves) -> str:
    covered = _coverage(job, [int(curve["puzzle"].iloc[0]) for curve in curves])
    return f"{name} ({covered})" if covered else name


def _coverage(job: Job, puzzles: Sequence[int]) -> str:
    """Which puzzles some restarts are of, unless they are shared evenly among them all."""
    counts, every = Counter(puzzles), whole(job, "puzzles")
    is_even = max(counts.values()) <= max(min(counts.values()) + 1, 1.2 * min(counts.values()))
    if len(counts) >= every and is_even:
        return ""
    if max(counts) >= len(counts):
        return f"{len(counts):,} of {every:,} puzzles"
    first = f"puzzles 0 to {max(counts):,}" if max(counts) else "only puzzle 0"
    return f"{first} of {every:,}" + ("" if is_even else ", unevenly")


def _last_step(curves: Curves) -> int:
    return max(1, *(int(curve["step"].iloc[-1]) for curve in curves))


def _columns(curves: Curves) -> list[tuple[Floats, Floats]]:
    return [(curve["step"].to_numpy(), curve["collisions"].to_numpy()) for curve in curves]


def _cells(curves: Curves) -> list[tuple[str, ...]]:
    last = _last_step(curves)
    steps = np.unique([0, *(10**power for power in range(len(str(last)))), last]).astype(float)
    quantiles = score_quantiles(_columns(curves), steps, SHARES)
    return [
        (text.whole(step), *map(text.whole, scores))
        for step, scores in zip(steps, quantiles.T, strict=True)
    ]


def _plot(lines: dict[Job, Line]) -> Plot:
    first = next(iter(lines))
    title = titled("Score by step", lines)
    plot = Plot(
        f"collisions-{first.tag}", title, Axis("Steps"), Axis("Collision score", text.number)
    )
    for line in lines.values():
        _draw_median(plot, *line)
    if len(lines) == 1:
        _draw_singles(plot, lines[first][2])
    band = {"linewidth": 7, "solid_capstyle": "butt", "alpha": 1.5 * BAND_OPACITY}
    plot.symbol_key("10–90% of restarts", **band)
    top = max(1, plot.axes.dataLim.y1)
    plot.axes.set_ylim(-0.02 * top, 1.04 * top)
    ticks.integers(plot.axes.yaxis)
    log_x(plot, 0, max(_last_step(curves) for *_, curves in lines.values()))
    return plot


def _draw_median(plot: Plot, label: str, style: Style, curves: Curves) -> None:
    steps = sample_costs(0, _last_step(curves))
    lows, medians, highs = score_quantiles(_columns(curves), steps, SHARES)
    band = {"color": style.colour, "alpha": BAND_OPACITY, "linewidth": 0}
    with plot.layer(label):
        plot.axes.fill_between(steps, lows, highs, **band)
        plot.axes.plot(steps, medians, linewidth=1.8, **style.line)
    plot.series_key(label, linewidth=1.8, **style.line)
    plot.header[3:5], plot.spread_means = ("10%", "90%"), "10–90%"
    for nth, (step, *scores) in enumerate(zip(steps, medians, lows, highs, strict=True)):
        plot.record(label, step, Estimate(*scores), tip=nth % TIP_EVERY == 0)


def _draw_singles(plot: Plot, curves: Curves) -> None:
    thin = {"color": GREY, "linewidth": 0.5}
    singles = evenly([curve for curve in curves if len(curve) > 1], _SINGLE_RESTARTS)
    for nth, (steps, scores) in enumerate(_columns(singles), 1):
        with plot.layer("single restart"):
            plot.axes.step(steps, scores, where="post", zorder=1.5, **thin)
        plot.series_key("single restart", **thin)
        for step, score in zip(steps, scores, strict=True):
            plot.record(f"single restart {nth}", step, Estimate(score), tip=False)
