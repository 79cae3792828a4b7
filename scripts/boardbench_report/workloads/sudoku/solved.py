"""The share of restarts solved by steps."""

import numpy as np

from ...analysis.survival import Survival
from ...figures.plot import Axis, Plot
from ...figures.section import Section, Table
from ...figures.series import looks
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.study import Study
from .restarts import Restarts, read_restarts
from .steps import SHARES, STEPS_AXIS, TIP_EVERY, sample_steps, steps_axis, worth_drawing

SOLVED_AXIS = Axis("Restarts solved (%)", text.percent)


def solved_by_steps(study: Study) -> Section | None:
    recorded = {job: each for job, each in read_restarts(study).items() if each.searched}
    if not recorded:
        return None
    section = Section(
        "Share solved by steps",
        "The share of restarts solved within a number of steps, so a curve further left needs "
        "fewer. An unsolved restart counts for as long as it searched (the Kaplan-Meier "
        "estimate). Steps of different strategies do not take the same time.",
    )
    by_problem = grouped(recorded, lambda job: job.problem)
    problems = list(dict.fromkeys(job.problem for job in worth_drawing(section, recorded)))
    for problem in section.spread(problems, "problems"):
        section.plots.append(_plot(section, {j: recorded[j].survival for j in by_problem[problem]}))
    names = naming.series_names(list(recorded), always=(naming.PROBLEM,))
    rows = [(name, *_cells(each)) for name, each in zip(names, recorded.values(), strict=True)]
    reached = (f"Steps to {text.percent(share)}" for share in SHARES)
    section.table = Table(("Job", "Recorded", "Solved", "Unsolved", "Unsolvable", *reached), rows)
    if any(job.method == "exact" for job in recorded):
        section.note("A step of exact is a guess; a step of a local search is a tried move.")
    if any(restarts.unsolvable for restarts in recorded.values()):
        section.note("Puzzles proved unsolvable are not in the curves.")
    return section


def _cells(restarts: Restarts) -> tuple[str, ...]:
    searched, solved = restarts.searched, restarts.solved
    counts = searched + restarts.unsolvable, solved, searched - solved, restarts.unsolvable or None
    steps = map(restarts.survival.steps_to_solve, SHARES)
    return *map(text.count, counts), *map(text.whole, steps)


def _plot(section: Section, curves: dict[Job, Survival]) -> Plot:
    jobs = list(curves)
    title = f"Restarts solved, {naming.problem(jobs[0])}"
    plot = Plot(f"solved-{jobs[0].tag}", title, STEPS_AXIS, SOLVED_AXIS)
    first = min(curve.steps[0] for curve in curves.values()) // 2
    for job, (name, style) in looks(section, jobs).items():
        curve = curves[job]
        steps = sample_steps(first, curve.steps[-1])
        shares = curve.solved_by(steps)
        with plot.layer(name):
            xs, ys = np.append(first, steps), np.append(0, shares)
            plot.axes.step(xs, ys, where="post", **style.line)
            if shares[-1] < 1:
                end = {"marker": ">", "linestyle": ""}
                plot.axes.plot(steps[-1], shares[-1], color=style.colour, **end)
                plot.symbol_key("out of steps", **end)
        plot.series_key(name, **style.line)
        for nth, (step, share) in enumerate(zip(steps, shares, strict=True), 1):
            plot.record(name, step, Estimate(share), tip=(len(steps) - nth) % TIP_EVERY == 0)
    plot.shares_y()
    steps_axis(plot, first, max(curve.steps[-1] for curve in curves.values()))
    return plot
