"""Plain tables of the jobs, their times, and the machines and builds."""

import math
import statistics
from collections import Counter

from ..figures.lines import estimate_cells, remark
from ..figures.section import Section, Table
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, grouped
from ..results.series import DISPUTED, Series, typical_startup_s
from ..results.study import Study
from . import opening

_WORDS = {
    "Job": "One problem by one method, such as 17 queens by simd.",
    "Task": "A piece of a job that one worker does by itself.",
    "Worker": "A thread, on any MPI rank.",
    "Round": "One timed run of every setting. Ratios within a round cancel drift.",
    "Split depth": "How many queens a task fixes. A deeper split makes more and smaller tasks.",
    "Scheduler": "How the workers share the tasks: static in advance, queue or steal as they go.",
    "Node": "A unit of search, such as a queen placed or a step taken.",
    "95% interval": "A range that holds the true value in 19 recordings of 20.",
    "Too few cores": "The runs had more threads than the machine has cores.",
    "Used extra CPUs": "A program kept more CPUs busy than it was given threads.",
    "PAR2": "The mean time over a set of problems, with twice the limit for each that is unsolved.",
    "Disturbed": "Its runs waited for over a twentieth of their time, as other work had the cores.",
    "Efficiency": "The speed-up for each worker: load balance × scheduling × work scaling.",
    "Load balance": "The average worker's time in tasks, as a share of the busiest worker's.",
    "Scheduling": "The share of the run that the busiest worker spends in tasks, and not overhead.",
    "Work scaling": "Core share × CPU scaling. Below 100%, tasks take longer than on one worker.",
    "Core share": "The share of the time in tasks that was not spent waiting for a core.",
    "CPU scaling": "The tasks' CPU time on one worker, as a share of their CPU time on several.",
    "Utilisation": "A command's CPU time, as a share of all the time that its threads had.",
    "Ceiling": "The most speed-up that the start-up, the serial part and the longest task allow.",
    "Karp-Flatt": "The serial share that would explain the speed-up, were there no other loss.",
}


def jobs(study: Study) -> Section | None:
    """A set of problems has one row for each program."""
    if not study.jobs:
        return None
    runs = grouped(study.runs, lambda run: run.job)
    alike = grouped(study.jobs, lambda job: job.apart_from(*job.replicates) if job.in_set else job)
    rows = [
        _job_row(study, own, [r for job in own for r in runs.get(job, [])])
        for own in alike.values()
    ]
    reading = "Each job's settings and answer, and the median CPU time of its finished runs."
    header = ("Settings", "Answer", "Checked against", "Runs", "CPU time", "Job")
    return Section("Jobs and answers", reading, table=Table(header, rows))


def _job_row(study: Study, jobs: list[Job], runs: list[Run]) -> tuple[str, ...]:
    statuses, job = Counter(run.status for run in runs), jobs[0]
    outcome = ", ".join(f"{many:,} {status}" for status, many in statuses.items()) or "none yet"
    answered = [study.answers[each] for each in jobs if each in study.answers]
    wrong = len(study.wrong_jobs.intersection(jobs))
    name, answer = naming.full_name(job), "wrong" if wrong else ""
    if job.in_set:
        problems = text.counted(len({each.settings["problem"] for each in jobs}), "problem")
        name = naming.title(naming.full_name(job, omit=("problem", "seed")), problems)
        answer = f"{wrong:,} wrong" if wrong else ""
    elif answered:
        answer = job.workload.answer(answered[0])
    cpu = [run.cpu_s for run in runs if run.status in ("ok", "partial") and run.cpu_s > 0]
    cpu_s = statistics.median(cpu) if cpu and not wrong else math.nan
    number = "" if job.in_set else text.count(job.number)
    return name, answer, text.listed(map(_check, answered)), outcome, text.seconds(cpu_s), number


def _check(run: Run) -> str:
    workload = run.job.workload
    return workload.check(run) or (
        "nothing, but the text was found" if workload.found(run) else "nothing"
    )


def times(study: Study) -> Section | None:
    if not (listed := study.listed_series):
        return None
    reading = (
        "The times of summary.csv. A setting with any timeout has no median, since the runs that "
        "finished are the fast ones. “Relative” is its time for each success, divided by that of "
        "the first method in the same setting."
    )
    ratios = "Speed-up", "95% interval", "Relative", "95% interval"
    results = "Median", "95% interval", "Note", *ratios, "Runs", "Nodes a second", "Start-up"
    header = "Series", *results, "Size", "Workers", "Setting", "Job"
    rows = list(map(_time_row, naming.series_names(listed), listed))
    return Section("All times", reading, table=Table(header, rows))


def _time_row(name: str, series: Series) -> tuple[str, ...]:
    job, facets = series.job, naming.facets(series)
    elsewhere = "label", "method", "size", "workers"
    status = "" if series.status == "ok" else series.status
    if series.status == "timeout":
        status = (
            f"{len(series.timeouts):,} stopped at the limit of {text.seconds(series.duration_s)}"
        )
    surprise = "above its threads" if series.workers > 1 and series.superlinear else ""
    return (
        name,
        *estimate_cells(series.time, text.seconds),
        naming.title(status, remark(series), surprise, DISPUTED if series.disputed else ""),
        *estimate_cells(series.speedup if series.workers > 1 else Estimate(), text.factor),
        *estimate_cells(series.relative, text.factor),
        text.count(len(series.runs if series.unfinished else series.measured)),
        text.number(series.figure("nodes_per_s").value),
        text.seconds(typical_startup_s(series.measured)),
        text.count(job.size or None),
        text.count(series.workers or None),
        naming.title(*(phrase for facet, phrase in facets.items() if facet not in elsewhere)),
        text.count(job.number),
    )


def words(_: Study) -> Section:
    return Section("Words used here", "", table=Table(("Word", "Meaning"), list(_WORDS.items()), 2))


def machines(study: Study) -> Section | None:
    every = [opening.facts(folder) | folder.source.manifest.sweep for folder in study.folders]
    names = dict.fromkeys(name for facts in every for name in facts)
    rows = [(name, *(facts.get(name, "") for facts in every)) for name in names]
    header = ("Fact", *(source.label or "Value" for source in study.sources))
    reading = f"As the manifest records them. {opening.differences(study)}".strip()
    return (
        Section("Machine and build", reading, table=Table(header, rows, len(header)))
        if rows
        else None
    )
