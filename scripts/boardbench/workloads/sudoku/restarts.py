"""The restart and curve tables, which may have many millions of rows. They are read in blocks,
and only counts and samples are kept."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
import pandas as pd

from ...analysis.attempts import MIN_ATTEMPTS, Attempts, Flags
from ...results.estimate import Floats
from ...results.model import Job, Source, grouped
from ...results.study import Study
from ...results.tables import Row, Schema, columns, split_by
from .jobs import whole

RESTARTS = Schema(
    "sudoku_restarts.csv",
    columns("job puzzle restart solved steps", texts="grid"),
    optional=columns(floats="line solutions", texts="outcome"),
)
CURVES = Schema("sudoku_curves.csv", columns("job puzzle step collisions"))

MAX_CURVES = 1000
MAX_NAMED = 20
# The engine takes the same sample for its advice.
SAMPLED_PUZZLES = 100
_SAMPLED_RESTARTS = 20_000
_STEP_DIGITS = 5


@dataclass
class Restarts:
    """One job's restarts. One on a puzzle that was proved unsolvable is only counted.

    `endings` counts the others by steps, to _STEP_DIGITS digits, and by whether they were solved.
    `verdicts` counts the puzzles by their solutions, and `named` has the first of each kind.
    """

    job: Job
    endings: pd.DataFrame = field(default_factory=pd.DataFrame)
    searched: int = 0
    solved: int = 0
    unsolvable: int = 0
    steps: float = 0
    last_puzzle: int = 0
    first_solved: Row | None = None
    verdicts: Counter[str] = field(default_factory=Counter)
    named: dict[str, list[Row]] = field(default_factory=dict)
    _sample: list[pd.DataFrame] = field(default_factory=list)

    def add(self, rows: pd.DataFrame) -> None:
        self.last_puzzle = int(rows["puzzle"].iloc[-1])
        if whole(self.job, "count_solutions") > 1:
            self._add_verdicts(rows[rows["restart"] == 0])
        self.unsolvable += int((rows["outcome"] == "unsolvable").sum())
        rows = rows[rows["outcome"] != "unsolvable"]
        if whole(self.job, "restarts") >= MIN_ATTEMPTS:
            self._sample.append(sampled(self.job, rows[["puzzle", "restart", "steps", "solved"]]))
        if self.first_solved is None:
            self.first_solved = next(iter(rows[rows["solved"] == 1][:1].to_dict("records")), None)
        self.searched += len(rows)
        self.solved += int(rows["solved"].sum())
        self.steps += float(rows["steps"].astype(float).sum())
        new = pd.DataFrame({"steps": _rounded(rows["steps"]), "solved": rows["solved"], "many": 1})
        merged = pd.concat([self.endings, new])
        self.endings = merged.groupby(["steps", "solved"], as_index=False).sum()

    def _add_verdicts(self, rows: pd.DataFrame) -> None:
        kinds = rows["outcome"].mask(rows["solutions"] > 1, "several")
        for kind, own in rows[["puzzle", "line"]].groupby(kinds):
            self.verdicts[kind] += len(own)
            named = self.named.setdefault(kind, [])
            named += own[: MAX_NAMED - len(named)].to_dict("records")

    @property
    def mean_steps(self) -> float:
        return self.steps / max(1, self.searched)

    @cached_property
    def attempts(self) -> Attempts:
        def ended(rows: pd.DataFrame) -> tuple[Floats, Flags]:
            return rows["steps"].to_numpy(float), rows["solved"].to_numpy(bool)

        puzzles = list(map(ended, self.puzzles.values()))
        return Attempts("steps", *ended(self.endings), self.endings["many"].to_numpy(), puzzles)

    @cached_property
    def puzzles(self) -> dict[int, pd.DataFrame]:
        """A sample of the puzzles that have several restarts, and of their restarts."""
        found = split_by("puzzle", self._sample).items()
        return {puzzle: rows for puzzle, rows in found if len(rows) >= MIN_ATTEMPTS}


def sampled(job: Job, rows: pd.DataFrame) -> pd.DataFrame:
    """The first restarts of puzzles that are evenly spread over the job."""
    puzzles = max(1, whole(job, "puzzles"))
    stride = math.ceil(puzzles / SAMPLED_PUZZLES)
    each = _SAMPLED_RESTARTS // min(puzzles, SAMPLED_PUZZLES)
    return rows[(rows["puzzle"] % stride == 0) & (rows["restart"] < each)]


def _rounded(steps: pd.Series) -> pd.Series:
    unit = 10 ** np.maximum(0, np.ceil(np.log10(steps.clip(lower=1))) - _STEP_DIGITS)
    return (steps / unit).round() * unit


def read_restarts(study: Study) -> dict[Job, Restarts]:
    """For the jobs that have rows, and are not wrong."""
    jobs = [job for job in study.jobs_of("sudoku") if job not in study.wrong_jobs]
    folders = grouped(jobs, lambda job: job.source).values()
    return {job: found for own in folders for job, found in _read(tuple(own)).items()}


@cache
def _read(jobs: tuple[Job, ...]) -> dict[Job, Restarts]:
    """For the jobs of one folder."""
    by_number = {job.number: Restarts(job) for job in jobs}
    for block in jobs[0].source.tables.blocks(RESTARTS):
        for number, rows in block.groupby("job"):
            if number in by_number:
                by_number[number].add(rows)
    return {each.job: each for each in by_number.values() if each.searched + each.unsolvable}


@cache
def curve_counts(source: Source) -> Counter[int]:
    """By job number."""
    blocks = source.tables.blocks(CURVES)
    return Counter(number for block in blocks for number in block["job"][block["step"] == 0])


def read_curves(jobs: list[Job]) -> dict[Job, list[pd.DataFrame]]:
    """At most MAX_CURVES of each job, evenly spread, each with puzzle, step and collisions."""
    curves: dict[Job, list[pd.DataFrame]] = {}
    for source, own in grouped(jobs, lambda job: job.source).items():
        started = {job.number: 0 for job in own}
        kept = []
        for block in source.tables.blocks(CURVES):
            for number, rows in block[block["job"].isin(list(started))].groupby("job"):
                curve = started[number] + (rows["step"] == 0).cumsum()
                started[number] = int(curve.iloc[-1])
                stride = max(1, math.ceil(curve_counts(source)[number] / MAX_CURVES))
                kept.append(rows.assign(curve=curve)[curve % stride == 0])
        by_job = split_by("job", kept)
        curves |= {
            job: _whole_curves(job, by_job[job.number]) for job in own if job.number in by_job
        }
    return {job: curves[job] for job in jobs if curves.get(job)}


def _whole_curves(job: Job, rows: pd.DataFrame) -> list[pd.DataFrame]:
    """Leaves out a last curve that is neither solved nor out of steps: it is being written."""
    curves = [curve for _, curve in rows.groupby("curve")]
    last = rows.iloc[-1]
    unfinished = last["collisions"] > 0 and last["step"] < whole(job, "max_steps")
    return curves[:-1] if unfinished else curves
