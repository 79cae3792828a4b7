"""Gives points their statistics: those of summary.csv, and for version 1 the ratios it lacks."""

import re
from collections.abc import Hashable

from . import text
from .model import Point, Run, Setting, Source, grouped
from .ratios import within_rounds
from .stats.estimate import Estimate
from .tables import Row, Schema, columns

SUMMARY = Schema(
    "summary.csv",
    columns("job runs", "median_s ci_low_s ci_high_s speedup", "isa ranks threads"),
    optional=columns(
        floats="speedup_low speedup_high relative relative_low relative_high relative_to",
        texts="scheduler grain device platform status",
    ),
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
    timed = {point: row for point, row in rows.items() if point.time.known}
    _add_speedups(timed)
    _add_relatives(timed)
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


def _stores_ratios(point: Point) -> bool:
    return point.job.source.manifest.version > 1


def _add_speedups(rows: dict[Point, Row]) -> None:
    points = {(point.job, point.setting): point for point in rows}
    for point, row in rows.items():
        point.serial = points.get((point.job, point.setting._replace(ranks=1, threads=1)))
        if point.serial is point:
            point.speedup = Estimate(1)
        elif _stores_ratios(point) or point.job.by_chance:
            point.speedup = _estimate(row, "speedup", "speedup_low", "speedup_high")
        elif point.serial:
            point.speedup = within_rounds(point.serial, point)


def _add_relatives(rows: dict[Point, Row]) -> None:
    by_job = grouped(rows, lambda point: point.job.number)
    contests = grouped(rows, _contest)
    for point, row in rows.items():
        if point.job.by_chance:
            continue
        if _stores_ratios(point):
            candidates = by_job.get(row["relative_to"], [])
        else:
            first = contests[_contest(point)][0].job
            candidates = by_job[first.number] if first.method != point.job.method else []
        point.baseline = _most_alike(candidates, point)
        if point.baseline and _stores_ratios(point):
            point.relative = _estimate(row, "relative", "relative_low", "relative_high")
        elif point.baseline:
            point.relative = within_rounds(point, point.baseline)


def _contest(point: Point) -> Hashable:
    """Shared by the points that do the same work with the same workers."""
    job = point.job
    batch = tuple(map(job.settings.get, job.workload.batch))
    return job.problem, batch, job.by_chance, point.ranks, point.threads


def _most_alike(candidates: list[Point], point: Point) -> Point | None:
    """The summary names only the baseline's job, so this finds the setting.

    A method without vector code has no point with the other's ISA, nor a command a scheduler. A
    device has no threads to match, and meets the first.
    """

    def agreement(other: Point) -> int:
        if {other.setting.device, point.setting.device} != {"cpu"}:
            return len(point.setting)
        same = [ours == theirs for ours, theirs in zip(point.setting, other.setting, strict=True)]
        return sum(same) if other.threads == point.threads else 0

    others = (
        other
        for other in candidates
        if (other.ranks, other.setting.platform) == (point.ranks, point.setting.platform)
    )
    found = max(others, key=agreement, default=None)
    return None if found is point else found
