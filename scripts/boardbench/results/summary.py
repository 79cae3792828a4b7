"""Gives points their statistics: those that the engine stored in summary.csv."""

import re

from . import text
from .model import Run, Source
from .series import Series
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


def add_statistics(all_series: list[Series]) -> list[str]:
    """Returns a sentence for each way in which the summary does not match the runs."""
    surplus = {p: p.stored.get("runs", 0) - len(p.measured) for p in all_series if p.status == "ok"}
    for series in (series for series, extra in surplus.items() if extra <= 0):
        series.time = series.figure("median_s", "ci_low_s", "ci_high_s")
    _add_ratios([series for series in all_series if series.time.known])
    ahead, behind = (sum(sign * extra > 0 for extra in surplus.values()) for sign in (1, -1))
    mismatches = (
        (ahead, "summary.csv counts runs that the run tables have lost: no time is shown for {}."),
        (behind, "summary.csv is behind the run tables: the latest runs of {} are not in a time."),
    )
    return [words.format(text.counted(many, "setting")) for many, words in mismatches if many]


def by_series(all_series: list[Series]) -> dict[tuple[str, str], Series]:
    """A series that was measured on several platforms has a point for each."""
    return {
        (p.stored["series"], p.setting["platform"]): p for p in all_series if p.stored.get("series")
    }


def _add_ratios(all_series: list[Series]) -> None:
    by_setting, by_number = (
        {(series.job, series.setting): series for series in all_series},
        by_series(all_series),
    )
    for series in all_series:
        series.serial = by_setting.get((series.job, series.setting.but(ranks="1", threads="1")))
        series.speedup = series.figure("speedup")
        baseline = by_number.get(
            (series.stored["relative_series"], series.setting["platform"]), series
        )
        if baseline is not series:
            series.baseline, series.relative = baseline, series.figure("relative")
