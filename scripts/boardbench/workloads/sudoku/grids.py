"""What the restarts found: which puzzles have one solution, and a finished grid to look at."""

import math

from ...figures.grid import cells_of, grid_plot
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.study import Study
from ...results.tables import Row
from .restarts import read_restarts

_VERDICTS = {"solved": "one", "several": "several", "unsolvable": "none", "unsolved": "not known"}


def solutions_counted(study: Study) -> Section | None:
    counted = {job: each for job, each in read_restarts(study).items() if each.verdicts}
    if not counted:
        return None
    section = Section(
        "Solutions counted",
        "The recorded puzzles by their solutions. Puzzles count from 0, and lines from 1.",
        leading=True,
    )
    names = naming.series_names(list(counted), always=(naming.PROBLEM,))
    rows = [
        (name, words, "" if kind == "solved" else _which(each.named[kind], many), text.count(many))
        for name, each in zip(names, counted.values(), strict=True)
        for kind, words in _VERDICTS.items()
        if (many := each.verdicts[kind])
    ]
    section.table = Table(("Job", "Solutions", "Which", "Puzzles"), rows, labels=3)
    return section


def _which(first: list[Row], many: int) -> str:
    names = [
        f"{row['puzzle']:.0f}" + ("" if math.isnan(row["line"]) else f" on line {row['line']:.0f}")
        for row in first
    ]
    return ", ".join(names) + (", …" if many > len(first) else "")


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
