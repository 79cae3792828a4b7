"""The attempts of a random search or a solver, be they restarts, seeds or problems, and the
engine's advice on when to cut them short."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ..results.estimate import Estimate, Floats
from ..results.model import Job, Run, Source, grouped
from ..results.series import Series
from ..results.study import Study
from ..results.tables import Schema, columns, user_text
from .survival import Survival, kaplan_meier

MIN_ATTEMPTS = 10
"""With fewer at each problem, the engine gives no advice."""
_ESTIMATES = "uncut_cost", "cost", "gain"
_ENDS = "", "_low", "_high"
CUTOFFS = Schema(
    "cutoffs.csv",
    columns(
        "job unsolved_problems",
        " ".join(["cutoff", *(name + end for name in _ESTIMATES for end in _ENDS)]),
        "series platform unit options",
    ),
)

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Advice:
    """A row of cutoffs.csv. The costs are for each success, and `cutoff` is NaN if none helps."""

    unit: str
    cutoff: float
    options: str
    unsolved_problems: int
    uncut_cost: Estimate
    cost: Estimate
    gain: Estimate

    @property
    def helps(self) -> bool:
        return self.cutoff > 0


@dataclass(frozen=True, eq=False)
class Attempts:
    """What each attempt cost, in steps, nodes or seconds, and whether it succeeded.

    An entry stands for `many` attempts that ended alike. `by_problem` has the costs and successes
    of the attempts at each problem that had enough of them to price a cutoff.
    """

    unit: str
    costs: Floats
    solved: Flags
    many: Floats
    by_problem: Sequence[tuple[Floats, Flags]] = field(default_factory=list)

    @cached_property
    def survival(self) -> Survival:
        return kaplan_meier(self.costs, self.solved, self.many)

    @property
    def count(self) -> int:
        return int(self.many.sum())

    @property
    def successes(self) -> int:
        return int(self.many[self.solved].sum())


def pooled(every: Sequence[Attempts]) -> Attempts:
    return Attempts(
        every[0].unit,
        np.concatenate([each.costs for each in every]),
        np.concatenate([each.solved for each in every]),
        np.concatenate([each.many for each in every]),
    )


@dataclass(frozen=True, eq=False)
class Program:
    """One setting of a user's program, with a run for each seed, problem, or both."""

    first: Series
    runs: list[Run]
    caveats: list[str]

    @property
    def advice(self) -> Advice | None:
        stored = self.first.stored
        key = self.first.job.number, stored.get("series", ""), self.first.setting["platform"]
        return _read_advice(self.first.job.source).get(key)

    @cached_property
    def by_problem(self) -> dict[str, list[Run]]:
        return grouped(self.runs, lambda run: run.job.settings.get("problem", ""))

    def attempts(self, unit: str = "seconds") -> Attempts:
        def ended(runs: list[Run]) -> tuple[Floats, Flags]:
            nodes = (float(run.results.get("nodes", "nan")) for run in runs)
            costs = nodes if unit == "nodes" else (run.time_s for run in runs)
            return np.fromiter(costs, float), np.array([run.status == "ok" for run in runs])

        costs, solved = ended(self.runs)
        if self.first.job.in_set:
            # A solver that gives up on a problem at once has not solved it by any later time.
            costs[~solved] = costs.max()
        problems = [ended(runs) for runs in self.by_problem.values() if len(runs) >= MIN_ATTEMPTS]
        return Attempts(unit, costs, solved, np.ones(len(costs)), problems)

    def time_on(self, problem: str) -> float:
        """The median over its seeds, in which a run without a success takes for ever."""
        runs = self.by_problem[problem]
        times = sorted(run.time_s if run.status == "ok" else math.inf for run in runs)
        return times[(len(times) - 1) // 2]


def programs(study: Study) -> list[Program]:
    """The settings that ran on a set of problems, or else under enough seeds without a fault.

    As in a ranking, a problem on which the answers differ is left out.
    """
    own = (series for series in study.all_series if "command" in series.job.settings)
    found = []
    for alike in grouped(own, lambda s: (s.job.source, setting_of(s))).values():
        if any(series.status == "partial" for series in alike):
            continue  # A shard has solved nothing yet.
        runs = [run for s in alike if not s.disputed and (run := _typical_run(s.runs))]
        is_sound = all(series.status not in ("wrong", "failed") for series in alike)
        if runs and (alike[0].job.in_set or (is_sound and _seeds_in(runs) >= MIN_ATTEMPTS)):
            caveats = {doubt for series in alike for doubt in series.doubts}
            caveats |= {"wrong answers" for series in alike if series.status == "wrong"}
            found.append(Program(alike[0], runs, sorted(caveats)))
    return found


def setting_of(series: Series) -> frozenset[tuple[str, str]]:
    """A key that the series of one program share over its seeds and its set of problems."""
    return series.apart_from(*series.job.replicates)


def _seeds_in(runs: list[Run]) -> int:
    return len({run.job.settings.get("seed") for run in runs})


def _typical_run(runs: Iterable[Run]) -> Run | None:
    """Of the rounds of one seed or problem, the one with the median time."""
    timed = sorted((run for run in runs if run.timing == "measured"), key=lambda run: run.time_s)
    return timed[(len(timed) - 1) // 2] if timed else None


def advice_on_restarts(job: Job) -> Advice | None:
    rows = _read_advice(job.source).items()
    return next((advice for (number, *_), advice in rows if number == job.number), None)


@cache
def _read_advice(source: Source) -> dict[tuple[int, str, str], Advice]:
    """By job, series and platform."""
    return {
        (row["job"], row["series"], row["platform"]): Advice(
            user_text(row["unit"]),
            row["cutoff"],
            user_text(row["options"]),
            row["unsolved_problems"],
            *(Estimate(*(row[name + end] for end in _ENDS)) for name in _ESTIMATES),
        )
        for row in source.tables.rows(CUTOFFS)
    }
