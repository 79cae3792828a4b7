"""The rows of a study's DataFrame of series, filtered and pooled over seeds for a request."""

import difflib
import math
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

import pandas as pd

from ..results import text
from ..results.errors import InputError
from ..results.estimate import Estimate
from ..results.model import grouped
from ..results.series import DISPUTED, Series
from ..results.study import Study
from ..results.tables import Row
from . import frames, intervals, seeds

WORKERS = "workers", "threads", "ranks"
TIMES = "median_s", "mean_s", "time_s"
# Over seeds these come from totals, in which a run without a success has its due weight.
TOTALS = "time_s", "successes_per_s", "share_solved"
# These differ from point to point without changing what is compared.
NEVER_SHOWN = "topic", "workload", "seed"
_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)")


@dataclass(eq=False)
class Case:
    """One setting: a series or, over several seeds, one for each. `rows` omit their empty cells."""

    members: list[Series]
    rows: list[Row]

    @cached_property
    def series(self) -> Series:
        return seeds.pool(self.members) if self.members[1:] else self.members[0]

    @property
    def gave_up(self) -> bool:
        return self.series.status in ("timeout", "unsolved")

    @property
    def doubts(self) -> list[str]:
        """Why its point is drawn hollow, whatever the column."""
        is_disputed = any(member.disputed for member in self.members)
        return [*self.series.doubts, DISPUTED] if is_disputed else self.series.doubts

    def get(self, column: str) -> Any:
        return self.rows[0].get(column)

    def estimate(self, column: str) -> Estimate:
        """Over seeds it is the median, except for the columns in TOTALS."""
        if not self.rows[1:]:
            columns = column, *frames.interval_columns(column)
            return Estimate(*(self.rows[0].get(each, math.nan) for each in columns))
        if column == "time_s":
            return self.series.cost
        if column == "successes_per_s":
            return self.series.cost.inverse()
        if column == "share_solved":
            solved, tried = zip(*(member.tries for member in self.members), strict=True)
            return intervals.share(sum(solved), sum(tried)) if all(tried) else Estimate()
        if column in TIMES and not all(column in row for row in self.rows):
            return Estimate()  # The seeds that have a time are the lucky ones.
        return intervals.median([row[column] for row in self.rows if column in row])

    def shown(self, column: str) -> Any:
        """Its value, or None if its workload finds that not worth a mention, as with a command."""
        job = self.members[0].job
        is_silent = column in NEVER_SHOWN or (column in job.settings and not job.phrase(column))
        return None if is_silent else self.get(column)

    def followers(self, x: str) -> set[str]:
        """The settings that change along with `x`, as the default split depth does with size."""
        first = self.members[0]
        workload = first.job.workload
        along: dict[str, Sequence[str]] = {
            "size": (*workload.follows_size, "isa"),
            "workers": WORKERS,
            "device": ("isa", "threads", "scheduler", "grain"),
            **workload.linked,
        }
        return {*along.get(x, ()), *(workload.batch if first.weak and x in WORKERS else ())}


class Data:
    """The rows of a study's DataFrame of series, which a user may have filtered or added to."""

    def __init__(self, study: Study, frame: pd.DataFrame) -> None:
        if missing := [column for column in frames.SERIES_KEY if column not in frame]:
            raise InputError(f"results.series needs its column {text.listed(missing)}")
        by_key: dict[Hashable, Series] = {
            key: series for series, key in frames.series_keys(study).items()
        }
        self.columns = [str(column) for column in frame]
        self.settings = [name for name in frames.setting_columns(study) if name in frame]
        rows: list[Row] = [{} for _ in range(len(frame))]
        for column, name in zip(frame, self.columns, strict=True):
            cells = frame[column].astype(object).tolist()
            for row, cell, is_filled in zip(rows, cells, frame[column].notna(), strict=True):
                if is_filled:
                    row[name] = cell
        self.unpooled = [
            Case([by_key[tuple(row[name] for name in frames.SERIES_KEY)]], [row]) for row in rows
        ]
        self._filled: dict[Hashable, set[str]] = {}
        for row in rows:
            self._filled.setdefault((row.get("workload"), row.get("method")), set()).update(row)

    def pooled(self, cases: Sequence[Case]) -> list[Case]:
        """Takes together those that differ only in their seed. Identical jobs stay apart."""
        found = []
        for alike in grouped(cases, values_in(set(self.settings) - {"seed"})).values():
            by_seed = grouped(alike, values_in(["seed"])).values()
            for copy in range(max(map(len, by_seed))):
                own = [each[copy] for each in by_seed if copy < len(each)]
                found.append(
                    Case([each.members[0] for each in own], [each.rows[0] for each in own])
                )
        return found

    def applies(self, column: str, case: Case) -> bool:
        """Whether any series of its method has a value there."""
        return column in self._filled[case.get("workload"), case.get("method")]

    def having(self, cases: Sequence[Case], column: str, values: Iterable[str]) -> list[Case]:
        """The cases with one of the values, and their rivals to which the setting does not apply.

        So `cutoff=4` keeps a kernel, which has no cutoff, beside the programs that have one.
        """
        wanted = set(values)
        kept = {case for case in cases if as_text(case.get(column)) in wanted}
        if column in self.settings:
            topics = {case.get("topic") for case in kept}
            rivals = (case for case in cases if case.get("topic") in topics)
            kept |= {case for case in rivals if not self.applies(column, case)}
        return [case for case in cases if case in kept]

    def values_named(self, column: str, typed: Iterable[str], option: str) -> list[str]:
        """The values that a user's words stand for. Each may be a list, such as 8,12..14."""
        known = list(dict.fromkeys(as_text(case.get(column)) for case in self.unpooled))
        numbers = {frames.parsed(value): value for value in known}

        def meant(word: str) -> list[str]:
            if word in known or frames.parsed(word) in numbers:
                return [word if word in known else numbers[frames.parsed(word)]]
            if "," in word:
                return [value for part in word.split(",") for value in meant(part.strip())]
            if ends := _RANGE.fullmatch(word):
                whole = sorted(number for number in numbers if isinstance(number, int))
                if within := [numbers[n] for n in whole if int(ends[1]) <= n <= int(ends[2])]:
                    return within
            refuse_name(f"{option}: no series has {column}={word}", word, filter(None, known))

        return [value for word in typed for value in meant(word)]


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)


def refuse_name(fault: str, typed: str, known: Iterable[str]) -> NoReturn:
    names = list(known)
    alike = difflib.get_close_matches(typed, names, n=4, cutoff=0.55)
    alike += (name for name in names if typed.lower() in name.lower() and typed)
    if typed in ("time", "seconds"):
        alike[:0] = (name for name in TIMES if name in names)
    if alike := list(dict.fromkeys(alike))[:5]:
        raise InputError(f"{fault}. The nearest: {', '.join(alike)}")
    raise InputError(f"{fault}. There are: {text.listed(names, most=30) or 'none'}")


def values_in(columns: Iterable[str]) -> Callable[[Case], Hashable]:
    """A key that cases share if they agree in the columns."""
    names = list(columns)
    return lambda case: tuple(map(case.rows[0].get, names))
