"""Plain tables of the jobs, their times, and the machines and builds."""

import math
import statistics
from collections import Counter

from ..figures.lines import TIME_HEADER, estimate_cells, remark, stopped, time_cells
from ..figures.section import Section, Table
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, grouped
from ..results.series import Series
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
    "Oversubscribed": "With more threads than the machine has cores.",
}


def jobs(study: Study) -> Section | None:
    if not study.jobs:
        return None
    runs = grouped(study.runs, lambda run: run.job)
    rows = [_job_row(study, job, runs.get(job, [])) for job in study.jobs]
    reading = "Each job's settings and answer, and the median CPU time of its finished runs."
    header = ("Settings", "Answer", "Checked against", "Runs", "CPU time", "Job")
    return Section("Jobs and answers", reading, table=Table(header, rows, labels=4))


def _job_row(study: Study, job: Job, runs: list[Run]) -> tuple[str, ...]:
    statuses = Counter(run.status for run in runs)
    outcome = ", ".join(f"{many:,} {status}" for status, many in statuses.items()) or "none yet"
    answer, check = "wrong" if job in study.wrong_jobs else "", ""
    if run := study.answers.get(job):
        answer, check = job.workload.answer(run), job.workload.check(run) or "nothing"
    cpu = [run.cpu_s for run in runs if run.status in ("ok", "partial") and run.cpu_s > 0]
    cpu_s = statistics.median(cpu) if cpu and job not in study.wrong_jobs else math.nan
    return (
        naming.full_name(job),
        answer,
        check,
        outcome,
        text.seconds(cpu_s),
        text.count(job.number),
    )


def times(study: Study) -> Section | None:
    if not study.all_series:
        return None
    reading = (
        "Wall times as in summary.csv. A setting with any timeout has no median, since the runs "
        "that finished are the fast ones. The relative time is for each success, over that of the "
        "first method in the same setting."
    )
    names = "Method", "Problem", "Workers", "Setting", "Status"
    ratios = "Speed-up", "95% interval", "Relative", "95% interval"
    header = *names, *TIME_HEADER, "Nodes a second", *ratios, "Job"
    return Section(
        "All times", reading, table=Table(header, list(map(_time_row, study.all_series)), 5)
    )


def _time_row(series: Series) -> tuple[str, ...]:
    job, facets = series.job, naming.facets(series)
    elsewhere = "label", "method", "size", "workers", *(job.topic.problem or ())
    status = "" if series.status == "ok" else stopped(series) or series.status
    is_compared = series.baseline is not None and series.baseline is not series
    return (
        naming.title(job.source.label, job.method),
        naming.problem(job),
        facets.get("workers", ""),
        naming.title(*(phrase for name, phrase in facets.items() if name not in elsewhere)),
        naming.title(status, remark(series)),
        *time_cells(series),
        text.number(series.figure("nodes_per_s").value),
        *estimate_cells(series.speedup if series.workers > 1 else Estimate(), text.factor),
        *estimate_cells(series.relative if is_compared else Estimate(), text.factor),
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
