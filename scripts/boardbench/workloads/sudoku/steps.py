"""What the figures along steps share."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ...figures import ticks
from ...figures.lines import estimate_cells
from ...figures.plot import Axis, Plot
from ...figures.section import Section
from ...results import naming, text
from ...results.estimate import Estimate, Floats
from ...results.model import Job, grouped
from .jobs import givens_series, in_givens_study, whole
from .restarts import Restarts

SHARES = (0.1, 0.5, 0.9)
STEPS_AXIS = Axis("Steps")
EXPECTED_AXIS = Axis("Expected steps", text.whole)
TIP_EVERY = 6
MAX_LINES = 5
POOLED = "A line pools the seeds of its search."
FIRST_SEED = "A line is of the first seed of its search."
_MOST_FIGURES = 4
_SAMPLES = 160


def worth_drawing(section: Section, recorded: dict[Job, Restarts]) -> list[Job]:
    """The jobs that took any steps, but of a study of givens only where it is hardest."""
    jobs = [job for job, restarts in recorded.items() if restarts.mean_steps > 0]
    if len(jobs) < len(recorded):
        section.note("A job in which no restart needed a step is not drawn.")
    searches = grouped(jobs, lambda job: job.apart_from("label", "restarts")).values()
    if any(len({job.source for job in same}) > 1 for same in searches):
        section.note(
            "A search with the same seed takes the same steps, so folders' curves overlap."
        )
    studied = in_givens_study(jobs)
    hardest = {
        max(series, key=lambda job: recorded[job].mean_steps).problem
        for series in givens_series(jobs)
    }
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


def coverage(job: Job, puzzles: Sequence[int]) -> str:
    """Which puzzles some restarts are of, unless they are shared evenly among them all."""
    counts, every = Counter(puzzles), whole(job, "puzzles")
    is_even = max(counts.values()) <= max(min(counts.values()) + 1, 1.2 * min(counts.values()))
    if len(counts) >= every and is_even:
        return ""
    if max(counts) >= len(counts):
        return f"{len(counts):,} of {every:,} puzzles"
    first = f"puzzles 0 to {max(counts):,}" if max(counts) else "only puzzle 0"
    return f"{first} of {every:,}" + ("" if is_even else ", unevenly")


def steps_cells(steps: Estimate, show: text.Show = text.whole) -> tuple[str, str]:
    """Without a success there is only a lower end."""
    if steps.value == math.inf:
        return "", f"over {show(steps.low)}"
    return estimate_cells(steps, show)


def sample_steps(first: float, last: float) -> Floats:
    spaced = np.geomspace(max(1, first), max(1, last), _SAMPLES).round()
    steps: Floats = np.unique(np.append(spaced, (first, last)))
    return steps


def steps_axis(plot: Plot, first: float, last: float) -> None:
    """Logarithmic, but with a place for step 0."""
    plot.axes.set_xscale("symlog", linthresh=1, linscale=0.4)
    plot.axes.set_xlim(first, max(10, last * 1.2))
    ticks.logarithmic(plot.axes.xaxis)
