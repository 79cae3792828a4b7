"""Plain tables of the jobs, their times, and the machines and builds."""

import math
import statistics
from collections import Counter

from ..figures.section import Section, Table
from ..figures.series import TIME_HEADER, estimate_cells, remark, time_cells
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, grouped
from ..results.study import Study
from . import opening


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
    points = [point for point in study.points if math.isfinite(point.duration_s)]
    if not points:
        return None
    names = naming.names(points, always=(naming.PROBLEM, "isa", "workers"))
    rows = [
        (
            name,
            *time_cells(point),
            *estimate_cells(point.speedup if point.workers > 1 else Estimate(), text.factor),
            remark(point),
            text.count(point.job.number),
        )
        for name, point in zip(names, points, strict=True)
    ]
    reading = (
        "Wall times as in summary.csv. A setting with any timeout has no median, since the runs "
        "that finished are the fast ones."
    )
    header = ("Setting", *TIME_HEADER, "Speed-up", "95% interval", "Note", "Job")
    return Section("All times", reading, table=Table(header, rows))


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
