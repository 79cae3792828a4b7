"""Reads tasks.csv: which worker ran which tasks, and when."""

from collections.abc import Iterable

import pandas as pd

from .model import Run, grouped
from .tables import Schema, columns

TASKS = Schema(
    "tasks.csv", columns("run tasks rank worker", "start_s end_s"), columns(floats="task")
)


def read_tasks(runs: Iterable[Run]) -> dict[Run, pd.DataFrame]:
    """The rows in order of start, for those of the runs whose rows are all there."""
    found: dict[Run, pd.DataFrame] = {}
    for source, own in grouped(runs, lambda run: run.job.source).items():
        rows = source.tables.groups(TASKS, "run", {run.number for run in own})
        found |= {
            run: rows[run.number].sort_values("start_s")
            for run in own
            if run.number in rows and rows[run.number]["tasks"].sum() >= run.tasks_done > 0
        }
    return found
