"""Run-time distributions and expected running times, of whole jobs and of single puzzles."""

import math
import statistics

import numpy as np

from ...analysis import intervals
from ...analysis.run_times import expected_cost
from ...analysis.survival import Survival, kaplan_meier
from ...figures.lines import estimate_cells, looks
from ...figures.plot import Axis, Plot
from ...figures.section import Section, Table
from ...figures.style import Style
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.series import Series
from ...results.study import Study
from .jobs import budget, whole
from .restarts import SAMPLED_PUZZLES, Restarts, read_restarts, survival
from .steps import (
    MAX_LINES,
    POOLED,
    SHARES,
    STEPS_AXIS,
    TIP_EVERY,
    by_problem,
    note_seeds,
    over_seeds,
    sample_steps,
    steps_axis,
    steps_cells,
    titled,
    worth_drawing,
)

SOLVED_AXIS = Axis("Restarts solved (%)", text.percent)
_EXPECTED = ("Solved", "95% interval", "Expected steps", "95% interval")
_QUANTILES = tuple(f"Steps to {text.percent(share)}" for share in SHARES)
_JOBS_BY_PUZZLE = 2
_PUZZLE_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00")


def solved_by_steps(study: Study) -> Section | None:
    recorded = {job: each for job, each in read_restarts(study).items() if each.searched}
    if not recorded:
        return None
    section = Section(
        "Share solved by steps",
        "A curve further left needs fewer steps, and an unsolved restart counts for as long as it "
        "searched. A search that falls below its exponential on the right gets stuck, or has some "
        "harder puzzles. The expected steps are all steps over all successes. Steps of different "
        "strategies differ in cost, so the table also has CPU time, at the pace of the timed runs.",
        leading=True,
    )
    seeds = over_seeds(worth_drawing(section, recorded))
    note_seeds(section, recorded, POOLED)
    for jobs in by_problem(section, seeds):
        drawn = looks(section, jobs, limit=MAX_LINES).items()
        lines = [(*look, survival(recorded[each] for each in seeds[job])) for job, look in drawn]
        title = titled("Restarts solved", jobs)
        section.plots.append(_plot(f"solved-{jobs[0].tag}", title, lines))
    names = naming.series_names(list(recorded), always=(naming.PROBLEM,))
    by_job = grouped(study.all_series, lambda series: series.job)
    rows = [
        (name, *_cells(each, by_job.get(job, [])))
        for name, (job, each) in zip(names, recorded.items(), strict=True)
    ]
    header = "Job", "Recorded", "Unsolvable", *_EXPECTED, "Expected time", "95% interval"
    section.table = Table((*header, *_QUANTILES), rows)
    _add_notes(section, recorded)
    return section


def _add_notes(section: Section, recorded: dict[Job, Restarts]) -> None:
    if any(0 < each.solved < each.searched / 2 for each in recorded.values()):
        section.note("Where under half are solved, the exponential agrees at the median of those.")
    if any(job.method == "exact" for job in recorded):
        section.note("A step of exact is a guess; a step of a local search is a tried move.")
    if any(restarts.unsolvable for restarts in recorded.values()):
        section.note("Puzzles proved unsolvable are in no curve, share or mean.")
    for job, restarts in recorded.items():
        if (reached := restarts.last_puzzle + 1) < (every := whole(job, "puzzles")):
            section.note(f"Rows were recorded for only the first {reached:,} of {every:,} puzzles.")


def _cells(restarts: Restarts, all_series: list[Series]) -> tuple[str, ...]:
    steps, curve = restarts.expected_steps, survival([restarts])
    return (
        text.count(restarts.searched + restarts.unsolvable),
        text.count(restarts.unsolvable or None),
        *estimate_cells(intervals.share(restarts.solved, restarts.searched), text.percent),
        *steps_cells(steps),
        *steps_cells(_expected_seconds(steps, all_series), text.seconds),
        *(text.whole(curve.steps_to_solve(share)) for share in SHARES),
    )


def _expected_seconds(steps: Estimate, all_series: list[Series]) -> Estimate:
    """In the cheapest setting. A recorded restart's own time would include its recording."""
    settings = [series.measured for series in all_series if series.measured]
    if not settings:
        return Estimate()
    cpu_s = min(statistics.median(run.cpu_s for run in runs) for runs in settings)
    counts = settings[0][0].counts
    if counts.get("steps"):
        return steps.times(cpu_s / counts["steps"])
    return Estimate(cpu_s / (counts.get("solved") or math.nan))


def puzzle_by_puzzle(study: Study) -> Section | None:
    recorded = read_restarts(study)
    jobs = [job for job, each in recorded.items() if len(each.puzzles) > 1 and each.steps]
    if not jobs:
        return None
    section = Section(
        "Puzzle by puzzle",
        "Easy and hard puzzles together can look like a search that gets stuck. On one puzzle, a "
        "curve that falls below its exponential on the right does get stuck, and should restart.",
    )
    names = dict(zip(jobs, naming.series_names(jobs, always=(naming.PROBLEM,)), strict=True))
    rows = []
    if len(jobs) > _JOBS_BY_PUZZLE:
        section.note(f"Drawn: the {_JOBS_BY_PUZZLE} of {len(jobs):,} jobs with the most steps.")
    for job in sorted(jobs, key=lambda job: -recorded[job].mean_steps)[:_JOBS_BY_PUZZLE]:
        puzzles = recorded[job].puzzles
        curves = {n: kaplan_meier(own["steps"], own["solved"]) for n, own in puzzles.items()}
        ordered = sorted(puzzles, key=lambda puzzle: float(puzzles[puzzle]["steps"].mean()))
        drawn = sorted(section.spread(ordered, "puzzles in order of their steps", MAX_LINES))
        lines = [
            (f"puzzle {n}", Style(_PUZZLE_COLOURS[nth]), curves[n]) for nth, n in enumerate(drawn)
        ]
        section.plots.append(
            _plot(f"solved-by-puzzle-{job.tag}", f"Each puzzle, {names[job]}", lines)
        )
    for job in jobs:
        for puzzle, own in recorded[job].puzzles.items():
            share = intervals.share(int(own["solved"].sum()), len(own))
            steps = expected_cost(own["steps"], own["solved"], budget(job))
            cells = *estimate_cells(share, text.percent), *steps_cells(steps)
            rows.append((names[job], text.count(puzzle), text.count(len(own)), *cells))
    section.table = Table(("Job", "Puzzle", "Restarts", *_EXPECTED), rows)
    if any(whole(job, "puzzles") > SAMPLED_PUZZLES for job in jobs):
        section.note(f"At most {SAMPLED_PUZZLES} puzzles of a job are used, evenly spread.")
    return section


def _plot(name: str, title: str, lines: list[tuple[str, Style, Survival]]) -> Plot:
    plot = Plot(name, title, STEPS_AXIS, SOLVED_AXIS)
    first = min(curve.steps[0] for *_, curve in lines) // 2
    last = max(curve.steps[-1] for *_, curve in lines)
    for label, style, curve in lines:
        with plot.layer(label):
            _draw(plot, label, style, curve, first)
            steps, thin = sample_steps(first, last), {"linewidth": 0.5, "alpha": 0.7}
            if np.isfinite(shares := curve.memoryless(steps)).any():
                plot.axes.plot(steps, shares, color=style.colour, **thin)
                plot.symbol_key("exponential of the same median", **thin)
            for step, share in zip(steps[::TIP_EVERY], shares[::TIP_EVERY], strict=True):
                plot.record(label, step, Estimate(share), "exponential", tip=False)
        plot.series_key(label, **style.line)
    plot.shares_y()
    steps_axis(plot, first, last)
    return plot


def _draw(plot: Plot, label: str, style: Style, curve: Survival, first: float) -> None:
    steps = sample_steps(first, curve.steps[-1])
    shares = curve.solved_by(steps)
    plot.axes.step(np.append(first, steps), np.append(0, shares), where="post", **style.line)
    if shares[-1] < 1:
        end = {"marker": ">", "linestyle": ""}
        plot.axes.plot(steps[-1], shares[-1], color=style.colour, **end)
        plot.symbol_key("out of steps", **end)
    for nth, (step, share) in enumerate(zip(steps, shares, strict=True), 1):
        plot.record(label, step, Estimate(share), tip=(len(steps) - nth) % TIP_EVERY == 0)
