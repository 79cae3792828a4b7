"""What the figures along steps share."""

import numpy as np

from ...figures import ticks
from ...figures.plot import Axis, Plot
from ...figures.section import Section
from ...results.estimate import Floats
from ...results.model import Job, grouped
from .jobs import givens_series, in_givens_study
from .restarts import Restarts

SHARES = (0.1, 0.5, 0.9)
STEPS_AXIS = Axis("Steps")
TIP_EVERY = 6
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


def sample_steps(first: float, last: float) -> Floats:
    spaced = np.geomspace(max(1, first), max(1, last), _SAMPLES).round()
    steps: Floats = np.unique(np.append(spaced, (first, last)))
    return steps


def steps_axis(plot: Plot, first: float, last: float) -> None:
    """Logarithmic, but with a place for step 0."""
    plot.axes.set_xscale("symlog", linthresh=1, linscale=0.4)
    plot.axes.set_xlim(first, max(10, last * 1.2))
    ticks.logarithmic(plot.axes.xaxis)
