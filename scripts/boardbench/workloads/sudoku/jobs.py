"""What the Sudoku figures ask of a job, and which jobs share a figure."""

import math
from collections.abc import Iterable, Mapping

from ...figures.run_times import MAX_LINES
from ...figures.section import Section
from ...results import naming
from ...results.model import Job, Run, grouped

POOLED = "A line pools the seeds of its search."
FIRST_SEED = "A line is of the first seed of its search."
_MIN_PERCENTAGES = 3
_MOST_FIGURES = 4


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


def along_givens(jobs: Iterable[Job]) -> list[list[Job]]:
    """The jobs that differ only in the percentage given, in its order, where there are several."""
    generated = (job for job in jobs if "givens" in job.settings and not is_race(job))
    groups = grouped(generated, lambda job: job.apart_from("givens", "instance")).values()
    lines = (sorted({percent_given(job): job for job in group}.items()) for group in groups)
    return [[job for _, job in each] for each in lines if len(each) > 1]


def worth_drawing(section: Section, mean_steps: Mapping[Job, float]) -> list[Job]:
    """The jobs that took any steps, but of a study of givens only where it is hardest."""
    jobs = [job for job, steps in mean_steps.items() if steps > 0]
    if len(jobs) < len(mean_steps):
        section.note("A job in which no restart needed a step is not drawn.")
    searches = grouped(jobs, lambda job: job.apart_from("label", "restarts")).values()
    if any(len({job.source for job in same}) > 1 for same in searches):
        section.note(
            "A search with the same seed takes the same steps, so folders' curves overlap."
        )
    studied = {job for line in along_givens(jobs) if len(line) >= _MIN_PERCENTAGES for job in line}
    hardest = {max(line, key=mean_steps.__getitem__).problem for line in along_givens(jobs)}
    if studied:
        section.note("A study of givens is drawn at the percentages that took the most steps.")
    return [job for job in jobs if job not in studied or job.problem in hardest]


def by_problem(section: Section, jobs: Iterable[Job]) -> list[list[Job]]:
    """The jobs of each figure, which has one strategy alone if all would crowd it. The first
    seed's job stands for those of the others."""
    figures: list[list[Job]] = []
    for rivals in grouped(over_seeds(jobs), lambda job: job.problem).values():
        by_method = grouped(rivals, lambda job: job.method).values()
        figures += by_method if len(rivals) > MAX_LINES else [rivals]
    if any(len({job.phrase("policy") for job in drawn}) > 1 for drawn in figures):
        section.note("With one seed, policies take the same steps until they first start afresh.")
    return section.spread(figures, "figures", _MOST_FIGURES)


def titled(subject: str, jobs: Iterable[Job]) -> str:
    first, *others = jobs
    is_alone = all(job.method == first.method for job in others)
    return naming.title(subject, first.method if is_alone else "", naming.problem(first))


def over_seeds(jobs: Iterable[Job]) -> dict[Job, list[Job]]:
    """The jobs that differ only in their seed, under the first of them."""
    return {same[0]: same for same in grouped(jobs, lambda job: job.apart_from("seed")).values()}


def note_seeds(section: Section, jobs: Iterable[Job], words: str) -> None:
    if any(same[1:] for same in over_seeds(jobs).values()):
        section.note(words)
