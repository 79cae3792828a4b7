"""A finished grid to look at."""

from ...figures.grid import cells_of, grid_plot
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.study import Study
from .restarts import read_restarts


def finished_grid(study: Study) -> Section | None:
    solved = {job: row for job, each in read_restarts(study).items() if (row := each.first_solved)}
    if not solved:
        return None
    section = Section(
        "A finished grid",
        "The first solved restart of the largest size, with alternate boxes shaded. Every row, "
        "column and box holds each number once.",
    )
    job = max(solved, key=lambda job: job.size)
    row, name = solved[job], naming.title(job.source.label, job.method, naming.problem(job))
    section.plots = [grid_plot(f"grid-{job.size}", name, job, {name: cells_of(job, row["grid"])})]
    numbers = map(text.count, (job.number, row["puzzle"], row["restart"], row["steps"]))
    header = "Grid", "Seed", "Job", "Puzzle", "Restart", "Steps"
    section.table = Table(header, [(name, job.settings.get("seed", ""), *numbers)])
    return section
