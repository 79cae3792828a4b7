"""The speed-up that the times of single tasks predict."""

import heapq
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..results.folder import read_tasks
from ..results.model import Run
from ..results.series import Series
from ..results.study import Study
from .seeds import first_seed, over_seeds

MAX_PIECES = 16_384
MAX_RUNS = 15
# Of all the study's series together, as far as that leaves each one run.
_RUNS_TO_READ = 600


@dataclass(frozen=True)
class Prediction:
    """From some runs on one worker. `is_dealt` is for `static`, which shares out beforehand."""

    durations: list[float]
    serial_s: float
    is_dealt: bool = False
    runs: int = 1
    has_batches: bool = False

    def on(self, cores: int) -> float:
        span = (dealt_makespan if self.is_dealt else makespan)(self.durations, cores)
        return (self.serial_s + sum(self.durations)) / (self.serial_s + span)


@cache
def predictions(study: Study) -> dict[Series, Prediction]:
    """For each series on one worker whose tasks were recorded."""
    serial = [
        series
        for series in over_seeds(study)
        if series.workers == 1
        and series.time.known
        and series.runs[0].tasks > 1
        and not series.weak
    ]
    most = min(MAX_RUNS, max(1, _RUNS_TO_READ // max(1, len(serial))))
    runs = {series: first_seed(series).measured[-most:] for series in serial}
    rows = read_tasks(run for each in runs.values() for run in each)
    return {
        series: _predict(series, traces)
        for series, each in runs.items()
        if (traces := {run: rows[run] for run in each if run in rows})
    }


def _predict(series: Series, traces: dict[Run, pd.DataFrame]) -> Prediction:
    """Time before and after the tasks is serial."""
    is_dealt = series.setting["scheduler"] == "static"
    batches, serial = [], []
    for run, rows in traces.items():
        starts, end = rows["start_s"].to_numpy(), rows["end_s"].max()
        serial.append(max(0.0, run.wall_s - (end - starts[0])))
        order = np.argsort(rows["task" if is_dealt else "start_s"].to_numpy(), kind="stable")
        batches.append((rows["tasks"].to_numpy()[order], np.diff(starts, append=end)[order]))
    return Prediction(
        typical_durations(batches, int(series.setting["grain"] or 1)),
        statistics.median_low(serial),
        is_dealt,
        len(traces),
        any(run.tasks_done > len(rows) for run, rows in traces.items()),
    )


def makespan(durations: Sequence[float], cores: int) -> float:
    """The time to run tasks in order, each on the first core to be free (Graham 1966)."""
    free_at = [0.0] * cores
    for duration in durations:
        heapq.heapreplace(free_at, free_at[0] + duration)
    return max(free_at)


def dealt_makespan(durations: Sequence[float], cores: int) -> float:
    """The time of the longest of as many stretches, equal in number of tasks."""
    edges = np.arange(cores + 1) * len(durations) // cores
    return float(np.diff(np.append(0, durations).cumsum()[edges]).max())


def typical_durations(runs: Sequence[tuple[ArrayLike, ArrayLike]], grain: int = 1) -> list[float]:
    """Each grain's median time over some runs of one job, so that an interruption is outvoted.

    A run is the tasks and the seconds of its batches, in their order. A batch's tasks count as
    equally long. Past MAX_PIECES grains, neighbours are taken together.
    """
    ends = [(np.append(0, tasks).cumsum(), np.append(0, time).cumsum()) for tasks, time in runs]
    total = int(ends[0][0][-1])
    edges = np.append(np.arange(0, total, max(grain, total / MAX_PIECES)), total)
    durations = np.sort([np.diff(np.interp(edges, *run)) for run in ends], axis=0)
    return list(map(float, durations[(len(runs) - 1) // 2]))
