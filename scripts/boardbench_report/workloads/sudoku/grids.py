"""A finished grid of each size."""

from ...figures.grid import cells_of, grid_plot
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.model import Job
from ...results.study import Study
from ...results.tables import Row
from .restarts import read_restarts

_GRIDS = 4


def finished_grids(study: Study) -> Section | None:
    by_size: dict[int, tuple[Job, Row]] = {}
    for job, restarts in read_restarts(study).items():
        if restarts.first_solved:
            by_size.setdefault(job.size, (job, restarts.first_solved))
    if not by_size:
        return None
    section = Section(
        "A finished grid",
        "The first solved restart of each size, with alternate boxes shaded. Every row, column "
        "and box holds each number once.",
    )
    rows = []
    for size in section.spread(sorted(by_size), "sizes", _GRIDS):
        job, row = by_size[size]
        name = naming.title(job.source.label, job.method, naming.problem(job))
        section.plots.append(
            grid_plot(f"grid-{size}", name, job, {name: cells_of(job, row["grid"])})
        )
        numbers = job.number, row["puzzle"], row["restart"], row["steps"]
        rows.append((name, job.settings.get("seed", ""), *map(text.count, numbers)))
    section.table = Table(("Grid", "Seed", "Job", "Puzzle", "Restart", "Steps"), rows)
    return section
