"""The restart and curve tables, which may have many millions of rows. They are read in blocks,
and only counts and samples are kept."""

import math
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
import pandas as pd

from ...analysis.survival import Survival, kaplan_meier
from ...results.model import Job, Source, grouped
from ...results.study import Study
from ...results.tables import Row, Schema, columns, split_by
from .jobs import max_steps

RESTARTS = Schema(
    "sudoku_restarts.csv",
    columns("job puzzle restart solved steps", texts="grid"),
    optional=columns(floats="seconds", texts="outcome"),
)
CURVES = Schema("sudoku_curves.csv", columns("job step collisions"))

MAX_CURVES = 1000
MAX_PUZZLES = 1000
MAX_SAMPLE = 50_000
_STEP_DIGITS = 5


@dataclass
class Restarts:
    """One job's restarts. One on a puzzle that was proved unsolvable is only counted.

    `endings` counts the others by steps, to _STEP_DIGITS digits, and by whether they were solved.
    `sample` has the puzzle, steps and solved of the first of them.
    """

    endings: pd.DataFrame | None = None
    sample: list[pd.DataFrame] = field(default_factory=list)
    searched: int = 0
    solved: int = 0
    unsolvable: int = 0
    steps: float = 0
    seconds: float = 0
    first_solved: Row | None = None

    def add(self, rows: pd.DataFrame) -> None:
        self.unsolvable += int((rows["outcome"] == "unsolvable").sum())
        rows = rows[rows["outcome"] != "unsolvable"]
        first = rows[: max(0, MAX_SAMPLE - self.searched)].query(f"puzzle < {MAX_PUZZLES}")
        if len(first):
            self.sample.append(first[["puzzle", "steps"]].assign(solved=first["solved"] == 1))
        if self.first_solved is None:
            self.first_solved = next(iter(rows[rows["solved"] == 1][:1].to_dict("records")), None)
        self.searched += len(rows)
        self.solved += int(rows["solved"].sum())
        self.steps += float(rows["steps"].astype(float).sum())
        self.seconds += float(rows["seconds"].sum())
        new = pd.DataFrame({"steps": _rounded(rows["steps"]), "solved": rows["solved"], "many": 1})
        merged = pd.concat([self.endings, new])
        self.endings = merged.groupby(["steps", "solved"], as_index=False).sum()

    @property
    def mean_steps(self) -> float:
        return self.steps / max(1, self.searched)

    @property
    def mean_seconds(self) -> float:
        return self.seconds / self.searched if self.seconds > 0 else math.nan

    @cached_property
    def survival(self) -> Survival:
        assert self.endings is not None
        return kaplan_meier(self.endings["steps"], self.endings["solved"], self.endings["many"])


def _rounded(steps: pd.Series) -> pd.Series:
    unit = 10 ** np.maximum(0, np.ceil(np.log10(steps.clip(lower=1))) - _STEP_DIGITS)
    return (steps / unit).round() * unit


def read_restarts(study: Study) -> dict[Job, Restarts]:
    """For the jobs that have rows, and are not wrong."""
    jobs = (job for job in study.jobs_of("sudoku") if job not in study.wrong_jobs)
    return {job: found for job in jobs if (found := _read(job.source).get(job.number))}


@cache
def _read(source: Source) -> dict[int, Restarts]:
    by_job: dict[int, Restarts] = {}
    for block in source.tables.blocks(RESTARTS):
        for number, rows in block.groupby("job"):
            by_job.setdefault(number, Restarts()).add(rows)
    return by_job


@cache
def jobs_with_curves(source: Source) -> set[int]:
    return {number for block in source.tables.blocks(CURVES) for number in block["job"].unique()}


def read_curves(jobs: list[Job]) -> dict[Job, list[pd.DataFrame]]:
    """The first MAX_CURVES curves of each job that has any, each with step and collisions."""
    curves: dict[Job, list[pd.DataFrame]] = {}
    for source, own in grouped(jobs, lambda job: job.source).items():
        started = {job.number: 0 for job in own}
        kept = []
        for block in source.tables.blocks(CURVES):
            for number, rows in block[block["job"].isin(list(started))].groupby("job"):
                curve = started[number] + (rows["step"] == 0).cumsum()
                started[number] = int(curve.iloc[-1])
                kept.append(rows.assign(curve=curve)[curve <= MAX_CURVES])
        by_job = split_by("job", kept)
        curves |= {
            job: _whole_curves(job, by_job[job.number]) for job in own if job.number in by_job
        }
    return {job: curves[job] for job in jobs if curves.get(job)}


def _whole_curves(job: Job, rows: pd.DataFrame) -> list[pd.DataFrame]:
    """Leaves out a last curve that is neither solved nor out of steps: it is being written."""
    curves = [curve for _, curve in rows.groupby("curve")]
    last = rows.iloc[-1]
    unfinished = last["collisions"] > 0 and last["step"] < max_steps(job)
    return curves[:-1] if unfinished else curves
