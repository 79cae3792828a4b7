"""When to restart: the expected steps against the cutoff."""

import numpy as np
import pandas as pd

from ...analysis.cutoff import Advice, advise
from ...analysis.findings import Finding
from ...analysis.run_times import Attempts
from ...figures.lines import estimate_cells, looks
from ...figures.plot import Axis, Mark, Plot
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job
from ...results.study import Study
from .jobs import budget
from .restarts import Restarts, read_restarts
from .steps import EXPECTED_AXIS, FIRST_SEED, MAX_LINES, by_problem, note_seeds, steps_axis, titled

_WITHOUT_POLICIES = ("scan", "exact")
# Further above the best, a curve rests on a success or two.
_MOST_DRAWN = 30


def when_to_restart(study: Study) -> Section | None:
    recorded = read_restarts(study)
    advice = {job: found for job, each in recorded.items() if (found := _advice(each))}
    if not advice:
        return None
    helped = [job for job in advice if advice[job].helps]
    section = Section(
        "When to restart",
        "The steps to a solution if the search starts afresh after so many, worked out for each "
        "puzzle and then averaged. A line ends where nothing is cut. The best cutoff is judged on "
        "restarts that had no part in choosing it, so its marker may lie above the line.",
        leading=bool(helped),
    )
    problems = {job.problem for job in helped}
    drawn = [job for job in advice if job.problem in problems or not helped]
    section.plots = [_plot(section, jobs, advice) for jobs in by_problem(section, drawn)]
    note_seeds(section, drawn, FIRST_SEED)
    names = naming.series_names(list(advice), always=(naming.PROBLEM,))
    named = dict(zip(advice, names, strict=True))
    header = "Without a cutoff", "95% interval", "With it", "95% interval", "Gain", "95% interval"
    rows = [(named[job], *_cells(job, each)) for job, each in advice.items()]
    section.table = Table(("Job", "Advice", *header), rows, labels=2)
    section.findings = _findings(advice, named)
    if any(len(_solved_puzzles(recorded[job])) < len(recorded[job].puzzles) for job in advice):
        section.note("A puzzle that no restart solved is left out: its steps are not known.")
    return section


def _solved_puzzles(restarts: Restarts) -> list[pd.DataFrame]:
    return [rows for rows in restarts.puzzles.values() if rows["solved"].any()]


def _advice(restarts: Restarts) -> Advice | None:
    job = restarts.job
    if job.phrase("policy") or job.method in _WITHOUT_POLICIES or not _solved_puzzles(restarts):
        return None
    rows = pd.concat(_solved_puzzles(restarts))
    puzzle = np.unique(rows["puzzle"], return_inverse=True)[1]
    steps, solved = rows["steps"].to_numpy(float), rows["solved"].to_numpy(bool)
    attempts = Attempts(puzzle, rows["restart"].to_numpy(), steps, solved)
    return advise(attempts, budget(job)) if steps.any() else None


def _options(job: Job, advice: Advice) -> str:
    longer = f" --max-steps {advice.budget}" if advice.budget > budget(job) else ""
    return f"--policy fixed --policy-steps {advice.cutoff}{longer}"


def _cells(job: Job, advice: Advice) -> tuple[str, ...]:
    without = estimate_cells(advice.without, text.whole)
    if not advice.helps:
        words = "Restarting does not help" if advice.is_useless else "No cutoff is shown to help"
        return words, *without, *[""] * 4
    cut, gain = estimate_cells(advice.steps, text.whole), estimate_cells(advice.gain, text.factor)
    return _options(job, advice), *without, *cut, *gain


def _findings(advice: dict[Job, Advice], names: dict[Job, str]) -> list[Finding]:
    if helped := [job for job in advice if advice[job].helps]:
        job = max(helped, key=lambda job: advice[job].gain.value)
        return [_best_cutoff(names[job], job, advice[job])]
    if not all(each.is_useless for each in advice.values()):
        return []
    searches = next(iter(names.values())) if len(names) == 1 else f"any of {len(names)} jobs"
    detail = f"No cutoff saves a tenth of the steps of {searches}."
    return [Finding("Restarts", "Restarting does not help", detail, rank=4)]


def _best_cutoff(name: str, job: Job, advice: Advice) -> Finding:
    steps, spread = estimate_cells(advice.steps, text.whole)
    detail = (
        f"For {name}, {_options(job, advice)} should take {steps} steps for each solution (95% "
        f"interval {spread}) in place of {text.whole(advice.without.value)}, a gain of "
        f"{text.factor(advice.gain.value)}."
    )
    return Finding("Restarts", f"Restart every {advice.cutoff:,} steps", detail, rank=2)


def _plot(section: Section, jobs: list[Job], advice: dict[Job, Advice]) -> Plot:
    title = titled("Steps by cutoff", jobs)
    plot = Plot(f"cutoff-{jobs[0].tag}", title, Axis("Cutoff (steps)"), EXPECTED_AXIS)
    for job, (name, style) in looks(section, jobs, limit=MAX_LINES).items():
        own = advice[job]
        most = max(_MOST_DRAWN * min(own.curve.values()), own.without.value)
        curve = {cutoff: steps for cutoff, steps in own.curve.items() if steps <= most}
        with plot.layer(name):
            plot.axes.plot(list(curve), list(curve.values()), **style.line)
        for cutoff, steps in curve.items():
            plot.record(name, cutoff, Estimate(steps))
        marks = [Mark(own.cutoff, own.steps)] if own.helps else []
        plot.series(name, style, [*marks, Mark(max(own.curve), own.without)], joined=False)
        plot.series_key(name, marker=style.marker, **style.line)
    steps_axis(plot, plot.axes.dataLim.x0 // 1.3, plot.axes.dataLim.x1 * 1.1)
    plot.log_y()
    return plot
