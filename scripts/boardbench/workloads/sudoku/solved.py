"""Hands the recorded restarts to the general figures of run times, with Sudoku's own tables."""

import math
import statistics
from collections.abc import Collection, Iterable

from ...analysis import intervals
from ...analysis.attempts import advice_on_restarts, pooled
from ...analysis.run_times import expected_cost
from ...figures import run_times
from ...figures.lines import estimate_cells, looks
from ...figures.run_times import MAX_LINES, Line
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.series import Series
from ...results.study import Study
from .jobs import (
    FIRST_SEED,
    POOLED,
    budget,
    by_problem,
    note_seeds,
    over_seeds,
    titled,
    whole,
    worth_drawing,
)
from .restarts import SAMPLED_PUZZLES, Restarts, read_restarts

_EXPECTED = "Expected steps", "95% interval"
_WITHOUT_POLICIES = ("scan", "exact")


def solved_by_steps(study: Study) -> Section | None:
    recorded = {job: each for job, each in read_restarts(study).items() if each.searched}
    if not recorded:
        return None
    section = Section(
        "Share solved by steps",
        "A curve further left needs fewer steps. An unsolved restart counts for as long as it "
        "searched. If a tail stays above its thin line, the search gets stuck, or some puzzles are "
        "harder than others. The expected steps are all steps divided by all successes. Steps of "
        "different strategies differ in cost, so the table also has the CPU time that they take.",
        leading=True,
    )
    seeds = over_seeds(worth_drawing(section, {j: each.mean_steps for j, each in recorded.items()}))
    note_seeds(section, recorded, POOLED)
    for jobs in by_problem(section, seeds):
        lines = [
            Line(*look, pooled([recorded[each].attempts for each in seeds[job]]))
            for job, look in looks(section, jobs, limit=MAX_LINES).items()
        ]
        tag, solved, tail = jobs[0].tag, titled("Restarts solved", jobs), titled("The tail", jobs)
        section.plots.append(run_times.solved_plot(f"solved-{tag}", solved, "Restarts", lines))
        if any(line.attempts.successes for line in lines):
            section.plots.append(run_times.tail_plot(f"tail-{tag}", tail, "Restarts", lines))
    by_job = grouped(study.all_series, lambda series: series.job)
    rows = [(name, *_cells(recorded[job], by_job.get(job, []))) for job, name in _named(recorded)]
    header = *run_times.solved_header("steps"), *_EXPECTED, "Expected time", "95% interval"
    section.table = Table(("Job", *header, "Recorded", "Unsolvable"), rows)
    _add_notes(section, recorded)
    return section


def _named(jobs: Collection[Job]) -> Iterable[tuple[Job, str]]:
    return zip(jobs, naming.series_names(list(jobs), always=(naming.PROBLEM,)), strict=True)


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
    attempts = restarts.attempts
    steps = expected_cost(attempts.costs, attempts.solved, budget(restarts.job), attempts.many)
    return (
        *run_times.solved_cells(attempts),
        *_cost_cells(steps),
        *_cost_cells(_expected_seconds(steps, all_series), text.seconds),
        text.count(restarts.searched + restarts.unsolvable),
        text.count(restarts.unsolvable or None),
    )


def _cost_cells(cost: Estimate, show: text.Show = text.whole) -> tuple[str, str]:
    """Without a success there is only a lower end."""
    return ("", f"over {show(cost.low)}") if cost.value == math.inf else estimate_cells(cost, show)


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
        "Easy and hard puzzles together can look like a search that gets stuck. This tells them "
        "apart.",
    )
    rows = []
    for job, name in _named(jobs):
        for puzzle, own in recorded[job].puzzles.items():
            share = intervals.share(int(own["solved"].sum()), len(own))
            steps = expected_cost(own["steps"], own["solved"], budget(job))
            cells = *estimate_cells(share, text.percent), *_cost_cells(steps)
            rows.append((name, text.count(puzzle), *cells, text.count(len(own))))
    section.table = Table(("Job", "Puzzle", "Solved", "95% interval", *_EXPECTED, "Restarts"), rows)
    if any(whole(job, "puzzles") > SAMPLED_PUZZLES for job in jobs):
        section.note(f"At most {SAMPLED_PUZZLES} puzzles of a job are used, evenly spread.")
    return section


def when_to_restart(study: Study) -> Section | None:
    sound = (job for job in study.jobs_of("sudoku") if job not in study.wrong_jobs)
    jobs = [job for job in sound if _could_restart(job)]
    advice = {job: found for job in jobs if (found := advice_on_restarts(job))}
    recorded = {job: each.attempts for job, each in read_restarts(study).items() if each.searched}
    drawn = [job for job in jobs if job in recorded and run_times.cost_curve(recorded[job])]
    if not (advice or drawn):
        return None
    named = {name: advice[job] for job, name in _named(advice)}
    section = run_times.cutoff_section("When to restart", named)
    if set(drawn) - set(advice):
        section.note(
            "Some jobs have no advice, since the folder is unfinished, a shard, or from version "
            "2.0 or earlier. Merge the shards, or give the command again with --resume."
        )
    if helped := {job.problem for job, each in advice.items() if each.helps}:
        drawn = [job for job in drawn if job.problem in helped]
    for rivals in by_problem(section, drawn):
        lines = [
            Line(*look, recorded[job], advice.get(job))
            for job, look in looks(section, rivals, limit=MAX_LINES).items()
        ]
        title = titled("Steps by cutoff", rivals)
        section.plots.append(run_times.cutoff_plot(f"cutoff-{rivals[0].tag}", title, lines))
    note_seeds(section, drawn, FIRST_SEED)
    return section


def _could_restart(job: Job) -> bool:
    """On the empty grid, a search practically never gets stuck."""
    has_givens = bool(job.phrase("instance"))
    return has_givens and not job.phrase("policy") and job.method not in _WITHOUT_POLICIES
