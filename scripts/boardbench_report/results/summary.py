"""Gives points their statistics: those that the engine stored in summary.csv."""

import re

from . import text
from .estimate import Estimate
from .model import Run, Setting, Source
from .point import Point
from .tables import Row, Schema, columns

SUMMARY = Schema(
    "summary.csv",
    columns("job runs", "median_s ci_low_s ci_high_s speedup", "isa ranks threads"),
    optional=columns(
        floats="speedup_low speedup_high relative relative_low relative_high",
        texts="status series relative_series",
    ),
    keeps_other_columns=True,
)
_WRONG_PASS = re.compile(rb'"pass":\{.*"job":(\d+),.*"wrong":true')


def wrong_jobs(source: Source, runs: list[Run], summary: list[Row]) -> set[int]:
    """The numbers of the jobs of which a run, a recording pass or an audit disagreed."""
    wrong = {run.job.number for run in runs if run.status == "wrong"}
    wrong |= {row["job"] for row in summary if row["status"] == "wrong"}
    journal = source.tables.folder / "journal.log"
    # In version 1 only the journal tells of a recording pass that disagreed.
    if source.manifest.version == 1 and journal.is_file():
        with journal.open("rb") as lines:
            wrong |= {int(found[1]) for found in map(_WRONG_PASS.search, lines) if found}
    return wrong


def add_statistics(points: list[Point], stored: dict[tuple[int, Setting], Row]) -> list[str]:
    """Returns a sentence for each way in which the summary does not match the runs."""
    by_key = {(point.job.number, point.setting): point for point in points}
    rows = {by_key[key]: row for key, row in stored.items() if key in by_key}
    rows |= {point: {"runs": 0} for point in points if point not in rows}
    surplus = {p: row["runs"] - len(p.measured) for p, row in rows.items() if p.status == "ok"}
    for point, extra in surplus.items():
        if rows[point]["runs"] and extra <= 0:
            point.time = _estimate(rows[point], "median_s", "ci_low_s", "ci_high_s")
    _add_ratios({point: row for point, row in rows.items() if point.time.known})
    ahead, behind = (sum(sign * extra > 0 for extra in surplus.values()) for sign in (1, -1))
    mismatches = (
        (ahead, "summary.csv counts runs that the run tables have lost: no time is shown for {}."),
        (behind, "summary.csv is behind the run tables: the latest runs of {} are not in a time."),
    )
    return [words.format(text.counted(many, "setting")) for many, words in mismatches if many]


def _estimate(row: Row, *names: str) -> Estimate:
    """Times and their ratios are positive, or else not known."""
    value, low, high = (row[name] for name in names)
    if not value > 0:
        return Estimate()
    return Estimate(value, low, high) if low > 0 and high > 0 else Estimate(value)


def _add_ratios(rows: dict[Point, Row]) -> None:
    by_setting = {(point.job, point.setting): point for point in rows}
    by_series = {row["series"]: point for point, row in rows.items() if row["series"]}
    for point, row in rows.items():
        point.serial = by_setting.get((point.job, point.setting.but(ranks="1", threads="1")))
        point.speedup = _estimate(row, "speedup", "speedup_low", "speedup_high")
        if (baseline := by_series.get(row["relative_series"], point)) is not point:
            point.baseline = baseline
            point.relative = _estimate(row, "relative", "relative_low", "relative_high")
