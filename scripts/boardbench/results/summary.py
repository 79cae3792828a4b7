"""Gives points their statistics: those that the engine stored in summary.csv."""

import re

from . import text
from .model import Run, Source
from .point import Point
from .tables import Row, Schema, columns

SUMMARY = Schema(
    "summary.csv",
    columns("job runs", texts="median_s ci_low_s ci_high_s speedup isa ranks threads"),
    optional=columns(texts="status series relative_series"),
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


def add_statistics(points: list[Point]) -> list[str]:
    """Returns a sentence for each way in which the summary does not match the runs."""
    surplus = {p: p.stored.get("runs", 0) - len(p.measured) for p in points if p.status == "ok"}
    for point in (point for point, extra in surplus.items() if extra <= 0):
        point.time = point.figure("median_s", "ci_low_s", "ci_high_s")
    _add_ratios([point for point in points if point.time.known])
    ahead, behind = (sum(sign * extra > 0 for extra in surplus.values()) for sign in (1, -1))
    mismatches = (
        (ahead, "summary.csv counts runs that the run tables have lost: no time is shown for {}."),
        (behind, "summary.csv is behind the run tables: the latest runs of {} are not in a time."),
    )
    return [words.format(text.counted(many, "setting")) for many, words in mismatches if many]


def by_series(points: list[Point]) -> dict[tuple[str, str], Point]:
    """A series that was measured on several platforms has a point for each."""
    return {
        (p.stored["series"], p.setting["platform"]): p for p in points if p.stored.get("series")
    }


def _add_ratios(points: list[Point]) -> None:
    by_setting, series = {(point.job, point.setting): point for point in points}, by_series(points)
    for point in points:
        point.serial = by_setting.get((point.job, point.setting.but(ranks="1", threads="1")))
        point.speedup = point.figure("speedup")
        baseline = series.get((point.stored["relative_series"], point.setting["platform"]), point)
        if baseline is not point:
            point.baseline, point.relative = baseline, point.figure("relative")
