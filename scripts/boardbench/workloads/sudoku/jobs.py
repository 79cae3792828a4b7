"""What the Sudoku figures ask of jobs and runs."""

import math
from collections.abc import Iterable

from ...analysis import intervals
from ...results.estimate import Estimate
from ...results.model import Job, Run, grouped

MIN_PERCENTAGES = 3


def is_race(job: Job) -> bool:
    return job.settings.get("race") == "1"


def whole(job: Job, setting: str) -> int:
    """0 if the job has no such setting."""
    value = job.settings.get(setting, "")
    return int(value) if value.isdecimal() else 0


def budget(job: Job) -> float:
    return whole(job, "max_steps") or math.inf


def percent_given(job: Job) -> float:
    return float(job.settings["givens"])


def outcome(run: Run) -> tuple[int, int]:
    """The restarts solved, and those whose puzzle was not proved unsolvable."""
    counts = run.counts
    return counts.get("solved", 0), counts.get("restarts", 0) - counts.get("unsolvable", 0)


def success(run: Run | None) -> Estimate:
    return intervals.share(*outcome(run)) if run else Estimate()


def givens_series(jobs: Iterable[Job]) -> list[list[Job]]:
    """The jobs that differ only in the percentage given, in its order, where there are several."""
    generated = (job for job in jobs if "givens" in job.settings and not is_race(job))
    groups = grouped(generated, lambda job: job.apart_from("givens", "instance")).values()
    series = (sorted({percent_given(job): job for job in group}.items()) for group in groups)
    return [[job for _, job in each] for each in series if len(each) > 1]


def in_givens_study(jobs: Iterable[Job]) -> set[Job]:
    """The jobs that are better seen along their percentages than one by one."""
    return {job for each in givens_series(jobs) if len(each) >= MIN_PERCENTAGES for job in each}
