"""When to restart: the engine's advice, on the curve of expected steps against the cutoff."""

import math

from ...analysis.findings import Finding
from ...analysis.run_times import cost_with_cutoff
from ...figures.lines import estimate_cells, looks
from ...figures.plot import Axis, Mark, Plot
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job
from ...results.study import Study
from ...results.tables import Row, Schema, columns
from .restarts import Restarts, read_restarts
from .steps import (
    EXPECTED_AXIS,
    FIRST_SEED,
    MAX_LINES,
    by_problem,
    note_seeds,
    sample_steps,
    steps_axis,
    titled,
)

_ESTIMATES = " ".join(f"{name} {name}_low {name}_high" for name in ("uncut_cost", "cost", "gain"))
CUTOFFS = Schema("cutoffs.csv", columns("job unsolved_problems", f"cutoff {_ESTIMATES}", "options"))

_WITHOUT_POLICIES = ("scan", "exact")
# Further above the best, a curve rests on a success or two.
_MOST_DRAWN = 30

Curve = dict[float, float]


def when_to_restart(study: Study) -> Section | None:
    curves = {job: curve for job, each in read_restarts(study).items() if (curve := _curve(each))}
    advice = _read_advice(study)
    if not curves and not advice:
        return None
    helped = [job for job, row in advice.items() if row["options"]]
    section = Section(
        "When to restart",
        "The steps to a solution if the search starts afresh after so many, worked out for each "
        "puzzle and then averaged. A line ends where nothing is cut. The best cutoff is judged on "
        "restarts that had no part in choosing it, so its marker may lie above the line.",
        leading=bool(helped),
    )
    problems = {job.problem for job in helped}
    drawn = [job for job in curves if job.problem in problems or not helped]
    section.plots = [_plot(section, jobs, curves, advice) for jobs in by_problem(section, drawn)]
    note_seeds(section, drawn, FIRST_SEED)
    if curves.keys() - advice.keys():
        section.note(
            "Some jobs have no advice, since the folder is unfinished, a shard, or from version "
            "2.0 or earlier. Merge the shards, or give the command again with --resume."
        )
    if not advice:
        return section
    names = naming.series_names(list(advice), always=(naming.PROBLEM,))
    named = dict(zip(advice, names, strict=True))
    header = "Without a cutoff", "95% interval", "With it", "95% interval", "Gain", "95% interval"
    rows = [(named[job], *_cells(row)) for job, row in advice.items()]
    section.table = Table(("Job", "Advice", *header), rows, labels=2)
    if helped:
        best = max(helped, key=lambda job: float(advice[job]["gain"]))
        section.findings = [_finding(named[best], advice[best])]
    if any(row["unsolved_problems"] for row in advice.values()):
        section.note("A puzzle that no restart solved is left out: its steps are not known.")
    return section


def _read_advice(study: Study) -> dict[Job, Row]:
    jobs = [job for job in study.jobs_of("sudoku") if job not in study.wrong_jobs]
    sources = {job.source for job in jobs}
    rows = {(source, row["job"]): row for source in sources for row in source.tables.rows(CUTOFFS)}
    return {job: row for job in jobs if (row := rows.get((job.source, job.number)))}


def _estimate(row: Row, name: str) -> Estimate:
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


def _curve(restarts: Restarts) -> Curve:
    """The expected steps at each cutoff that solves every puzzle which was solved at all."""
    job, puzzles = restarts.job, restarts.puzzles.values()
    solved = [(own["steps"].values, own["solved"].values) for own in puzzles if own["solved"].any()]
    longest = max((steps.max() for steps, _ in solved), default=0)
    if job.phrase("policy") or job.method in _WITHOUT_POLICIES or not longest:
        return {}
    curve = {cutoff: cost_with_cutoff(solved, cutoff) for cutoff in sample_steps(1, longest)}
    most = max(_MOST_DRAWN * min(curve.values()), curve[longest])
    return {cutoff: steps for cutoff, steps in curve.items() if steps <= most}


def _cells(advice: Row) -> tuple[str, ...]:
    return (
        advice["options"].removeprefix("'") or "No cutoff is shown to help",
        *estimate_cells(_estimate(advice, "uncut_cost"), text.whole),
        *estimate_cells(_estimate(advice, "cost"), text.whole),
        *estimate_cells(_estimate(advice, "gain"), text.factor),
    )


def _finding(name: str, advice: Row) -> Finding:
    options, without, _, steps, spread, gain, _ = _cells(advice)
    detail = (
        f"For {name}, {options} should take {steps} steps for each solution (95% interval "
        f"{spread}) in place of {without}, a gain of {gain}."
    )
    return Finding("Restarts", f"Restart every {advice['cutoff']:,.0f} steps", detail, rank=2)


def _plot(
    section: Section, jobs: list[Job], curves: dict[Job, Curve], advice: dict[Job, Row]
) -> Plot:
    title = titled("Steps by cutoff", jobs)
    plot = Plot(f"cutoff-{jobs[0].tag}", title, Axis("Cutoff (steps)"), EXPECTED_AXIS)
    for job, (name, style) in looks(section, jobs, limit=MAX_LINES).items():
        curve = curves[job]
        with plot.layer(name):
            plot.axes.plot(list(curve), list(curve.values()), **style.line)
        for cutoff, steps in curve.items():
            plot.record(name, cutoff, Estimate(steps))
        if row := advice.get(job):
            best = Mark(row["cutoff"], _estimate(row, "cost"))
            uncut = Mark(max(curve), _estimate(row, "uncut_cost"))
            plot.series(name, style, [uncut] if math.isnan(best.x) else [best, uncut], joined=False)
        plot.series_key(name, marker=style.marker, **style.line)
    steps_axis(plot, plot.axes.dataLim.x0 // 1.3, plot.axes.dataLim.x1 * 1.1)
    plot.log_y()
    return plot
