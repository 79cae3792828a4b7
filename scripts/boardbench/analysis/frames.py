"""A study as tidy DataFrames: of its runs, of its series, and of its rankings.

A column of whole numbers keeps every digit, however large they are and whatever cells are empty.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ..results.estimate import Estimate
from ..results.model import Job, Run, Setting
from ..results.ranking import RANKING
from ..results.series import Series
from ..results.study import Study
from ..results.tables import Row, user_text
from . import intervals

# The columns that name a row of the series, in every format and after any sorting or filtering.
SERIES_KEY = "folder", "series", "platform"

# These stay text, whatever they hold.
_NAMES = {"folder", "method", "name", "command", "expect", "problem", "compared_answer"}
_WHOLE = re.compile(r"0|-?[1-9]\d{0,400}")
_DECIMAL = re.compile(r"-?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_TIMES = "wall_s", "cpu_s", "time_s"
# Besides the metrics, these columns of the runs get an interval in the series.
_WITH_INTERVALS = {"wall_s", "cpu_s", "startup_s", "peak_memory_bytes", "tree_memory_bytes"}
_EXACT_IN_A_FLOAT = 2**53


def setting_columns(study: Study) -> list[str]:
    """The columns that say what was run and how. All others are measured, or only number a row."""
    of_jobs = (name for job in study.jobs for name in job.settings)
    axes = (axis for source in study.sources for axis in source.manifest.axes)
    return list(dict.fromkeys(("folder", "topic", *of_jobs, *axes, "platform", "scaling")))


def interval_columns(column: str) -> tuple[str, str]:
    return (
        ("ci_low_s", "ci_high_s") if column == "median_s" else (f"{column}_low", f"{column}_high")
    )


def series_keys(study: Study) -> dict[Series, tuple[str, int, int]]:
    """The values of SERIES_KEY. Formats 1 and 2 do not number their series, so they are counted."""
    keys = {}
    for folder in study.folders:
        is_numbered = all(series.stored.get("series") for series in folder.all_series)
        for nth, series in enumerate(folder.all_series, 1):
            number = int(series.stored["series"]) if is_numbered else nth
            keys[series] = folder.source.name, number, int(series.setting["platform"])
    return keys


def run_frame(study: Study) -> pd.DataFrame:
    metrics, keys = _metric_columns(study), series_keys(study)
    numbers = {run: keys[series][1] for series in study.all_series for run in series.runs}
    rows = (
        {"folder": "", "run": run.number}
        | _description(run.job, run.setting, numbers[run])
        | {"repeat": run.repeat, "status": run.status, "timing": run.timing}
        | _measures(run)
        | {metrics[name]: value for name, value in run.results.items()}
        for run in study.runs
    )
    return _frame(list(rows), ("folder", "run", "job", "method", "status", *_TIMES))


def series_frame(study: Study) -> pd.DataFrame:
    metrics, keys = _metric_columns(study), series_keys(study)
    rows = [_series_row(series, keys[series][1], metrics) for series in study.all_series]
    return _frame(rows, (*SERIES_KEY, "job", "method", "status", "median_s"))


def ranking_frame(study: Study) -> pd.DataFrame:
    rows = [
        {"folder": source.name}
        | {name: user_text(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        for source in study.sources
        for row in source.tables.rows(replace(RANKING, keeps_other_columns=True))
    ]
    return _frame(rows, ("folder", "method", *RANKING.required, *RANKING.optional))


def parsed(cell: object) -> Any:
    """A text as the number that it spells, if any. One with leading zeros stays a text."""
    if not isinstance(cell, str):
        return cell
    if _WHOLE.fullmatch(cell):
        return int(cell)
    return float(cell) if _DECIMAL.fullmatch(cell) else cell


def _description(job: Job, setting: Setting, series: int) -> Row:
    named = {"folder": job.source.name, "series": series, "job": job.number}
    workers = int(setting["ranks"] or 0) * int(setting["threads"] or 0)
    return {
        **named,
        "topic": job.topic.name,
        **job.settings,
        "revision": job.revision,
        **dict(setting.values),
        "workers": workers or "",
    }


def _measures(run: Run) -> Row:
    """The columns of its run table that neither its setting nor a param has."""
    described = {"series", "size", *run.job.parameters, *dict(run.setting.values)}
    own = {name: user_text(cell) for name, cell in run.fields.items() if name not in described}
    times = dict(zip(_TIMES, (run.wall_s, run.cpu_s, run.time_s), strict=True))
    return {"tasks": run.tasks, "tasks_done": run.tasks_done, **times, **own}


def _metric_columns(study: Study) -> dict[str, str]:
    """A result or metric has its own name, unless that is another column's, as `speedup` is."""
    examples = {(run.job.source, run.job.workload): run for run in study.runs if run.results}
    taken = {"run", "repeat", "timing", "workers", "successes_per_s", "share_solved"}
    taken.update(setting_columns(study))
    taken.update(name for run in examples.values() for name in _measures(run))
    taken.update(name for series in study.all_series for name in series.stored)
    taken.discard("nodes")  # The summary's column is the median of this very result.
    names = dict.fromkeys(name for run in study.runs for name in run.results)
    return {name: f"{name} metric" if name in taken else name for name in names}


def _series_row(series: Series, number: int, metrics: Mapping[str, str]) -> Row:
    row = _description(series.job, series.setting, number)
    for name, cell in series.stored.items():
        row.setdefault(name, user_text(cell) if isinstance(cell, str) else cell)
    row |= {"status": series.status, "scaling": "weak" if series.weak else "strong"}
    row["oversubscribed"] = int(series.oversubscribed)
    estimates = {
        "median_s": series.time,
        "speedup": series.speedup,
        "efficiency": Estimate() if series.weak else series.efficiency,
        "time_s": series.cost,
        "successes_per_s": series.cost.inverse(),
        "share_solved": intervals.share(*series.tries),
    }
    if series.baseline:
        estimates["relative"] = series.relative
    for column, estimate in estimates.items():
        row |= _with_interval(column, estimate)
    return row | _over_runs(series, metrics)


def _over_runs(series: Series, metrics: Mapping[str, str]) -> Row:
    """The median of each column of its sound runs. A count that was resumed or merged is sound."""
    is_sound = series.status != "wrong"
    finished = [run for run in series.runs if run.status == "ok" and is_sound]
    runs = [run for run in finished if run.measured] or finished
    cells: dict[str, list[object]] = {}
    for run in runs:
        results = {metrics[name]: value for name, value in run.results.items()}
        for name, cell in (_measures(run) | results).items():
            is_timed = name.endswith("_s") and name not in results
            if _is_filled(cell) and name != "time_s" and (run.measured or not is_timed):
                cells.setdefault(name, []).append(cell)
    # An optimiser that is stopped at the time limit has still printed its best cost.
    for run in series.unfinished if series.job.workload.has_metrics and is_sound else ():
        for name, value in run.results.items():
            cells.setdefault(metrics[name], []).append(value)
    row: Row = {}
    for name, own in cells.items():
        estimate = _median(own)
        if name in series.job.settings:
            if name in series.job.workload.counts:
                row[f"{name}_total"] = estimate.value
        elif estimate.known and (name in _WITH_INTERVALS or name in metrics.values()):
            row |= _with_interval(name, estimate)
        elif len(set(own)) == 1 or estimate.known:
            row[name] = own[0] if len(set(own)) == 1 else estimate.value
    return row


def _median(cells: Sequence[object]) -> Estimate:
    """It is not known if a cell is a word. Whole numbers that all agree stay exact."""
    values = list(map(parsed, cells))
    if any(isinstance(value, str) for value in values):
        return Estimate()
    found = intervals.median(values) if values[1:] else Estimate()
    return Estimate(values[0], found.low, found.high) if len(set(values)) == 1 else found


def _with_interval(column: str, estimate: Estimate) -> Row:
    low, high = interval_columns(column)
    return {column: estimate.value, low: estimate.low, high: estimate.high}


def _is_filled(cell: object) -> bool:
    return cell is not None and cell != "" and cell == cell  # Only NaN differs from itself.


def _frame(rows: list[Row], always: Iterable[str]) -> pd.DataFrame:
    """`always` names the columns that a study without a run has too."""
    names = dict.fromkeys(name for row in rows for name in row) or dict.fromkeys(always)
    return pd.DataFrame({name: _column(name, [row.get(name) for row in rows]) for name in names})


def _column(name: str, cells: list[Any]) -> pd.Series:
    """In the narrowest type that holds every cell exactly."""
    cells = [cell if _is_filled(cell) else None for cell in cells]
    values = cells if name in _NAMES else list(map(parsed, cells))
    filled = [value for value in values if value is not None]
    if any(isinstance(value, str) for value in filled):
        return pd.Series([cell if cell is None else str(cell) for cell in cells], dtype=object)
    whole = [value for value in filled if isinstance(value, int)]
    low, high = min(whole, default=0), max(whole, default=0)
    if filled and len(whole) == len(filled) and not name.endswith("_s"):
        has_gaps = len(filled) < len(values)
        if low >= -(2**63) and high < 2**63:
            return pd.Series(values, dtype="Int64" if has_gaps else "int64")
    elif max(-low, high) <= _EXACT_IN_A_FLOAT:
        return pd.Series(values, dtype=float)
    return pd.Series(values, dtype=object)
