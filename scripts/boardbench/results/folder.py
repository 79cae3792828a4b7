"""Loads a results folder. The small tables are held; the large ones are read when asked for."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import text
from .errors import InputError
from .manifest import read_manifest
from .model import Job, Run, Setting, Source, Workload, grouped
from .ranking import RANKING, Ranking, read_rankings
from .series import Series, worst
from .tables import RESTORE, Row, Schema, Tables, columns, user_text

JOBS = Schema("jobs.csv", columns("job", texts="workload size method"), keeps_other_columns=True)
WARNINGS = Schema("warnings.csv", columns(texts="kind job run message"))
PARAMETERS = Schema("parameters.csv", columns("job", texts="name value"))
RESULTS = Schema("results.csv", columns("run", texts="name value"))
_RUN = columns("run job repeat tasks tasks_done", "wall_s cpu_s", "isa ranks threads status timing")
_TIME = columns(floats="time_s")
_NOT_SETTINGS = ("job", "revision", "fresh_seed")
_RESERVED = "label", "folder", "topic", "platform", "workers", "time_s"
_UNSAID = {"device": "cpu", "platform": "1"}

Find = Callable[[str], Workload]
SUMMARY = Schema(
    "summary.csv",
    columns("job runs", texts="median_s ci_low_s ci_high_s speedup isa ranks threads"),
    optional=columns(texts="status series relative_series"),
    keeps_other_columns=True,
)
_WRONG_PASS = re.compile(rb'"pass":\{.*"job":(\d+),.*"wrong":true')


@dataclass
class Results:
    source: Source
    jobs: dict[int, Job]
    runs: list[Run]
    all_series: list[Series]
    rankings: list[Ranking]
    mismatches: list[str]

    @property
    def path(self) -> Path:
        return self.source.tables.folder

    def labelled(self, words: str) -> str:
        return f"{self.source.label}: {words}" if self.source.label else words

    @property
    def shortfall(self) -> str:
        """Such as "3 of 10 runs", if the sweep is unfinished."""
        manifest = self.source.manifest
        planned = manifest.planned_runs or 0
        most = f"at most {planned:,}" if manifest.may_stop_early else f"{planned:,}"
        return f"{len(self.runs):,} of {most} runs" if len(self.runs) < planned else ""

    def cautions(self) -> list[str]:
        """What is amiss with the folder itself."""
        manifest, found = self.source.manifest, []
        if self.shortfall:
            found.append(f"The sweep is unfinished: it has {self.shortfall}.")
        if manifest.build.get("Type", "").lower() == "debug":
            found.append("This was a debug build: its times say little about a release build.")
        if not self.rankings and any(series.stored.get("question") for series in self.all_series):
            found.append(f"{RANKING.file} is missing or empty, so no winner is named. {RESTORE}")
        torn = sorted(self.source.tables.torn)
        found += [f"The last row of {name} is incomplete and was left out." for name in torn]
        return found + self.mismatches

    def stored_warnings(self) -> list[dict[str, str]]:
        rows = self.source.tables.rows(WARNINGS)
        return [{name: user_text(value) for name, value in row.items()} for row in rows]


def read_folder(path: Path, find: Find, name: str = "", place: int | None = None) -> Results:
    """`find` gives the workload of a name. A folder with a `place` is overlaid on others."""
    name = name or text.printable(str(path))
    label = "" if place is None else name
    source = Source(read_manifest(path), Tables(path), name, label, place or 0)
    # The summary is written last, so reading it first keeps it from being ahead of the runs.
    summary = list(source.tables.rows(SUMMARY))
    _require_tables(source.tables, summary)
    try:
        jobs = _read_jobs(source, find, list(summary[0]) if summary else [])
        runs = sorted(_read_runs(source, jobs), key=lambda run: run.number)
        all_series = _read_series(runs, source, summary)
        rankings = read_rankings(source.tables, _by_number(_dropped(summary, jobs) + all_series))
    except ValueError as error:
        raise InputError(f"{path} has a damaged job or run: {error}") from error
    for standing in (each for ranking in rankings if ranking.dispute for each in ranking.standings):
        standing.series.disputed = True
    return Results(source, jobs, runs, all_series, rankings, _add_statistics(all_series))


def _require_tables(tables: Tables, summary: list[Row]) -> None:
    """The summary vouches for the tables from which it was made."""
    run_tables = (f"{row['workload']}_runs.csv" for row in summary if "workload" in row)
    present = {path.name for path in tables.folder.iterdir()}
    for name in (JOBS.file, *run_tables) if summary else ():
        if name not in present:
            raise InputError(f"{tables.folder / name} is missing. {RESTORE}")


def _read_jobs(source: Source, find: Find, measured: list[str]) -> dict[int, Job]:
    """A param that is named like another column, such as `nodes`, becomes `nodes parameter`."""
    reserved = {*_RESERVED, *_RUN, *measured, *source.manifest.axes}
    parameters = _named_values(source.tables, PARAMETERS, "job")
    jobs: dict[int, Job] = {}
    methods: dict[str, int] = {}
    for row in source.tables.rows(JOBS):
        values = {name: user_text(str(value)) for name, value in row.items() if value != ""}
        workload, method = find(values.get("workload", "")), values.get("method", "")
        taken = reserved | values.keys()
        own = {f"{n} parameter" if n in taken else n: v for n, v in parameters[row["job"]].items()}
        jobs[row["job"]] = Job(
            source=source,
            number=row["job"],
            workload=workload,
            topic=find(workload.competes_with(values) or workload.name),
            size=int(values.get("size", 0)),
            method=method,
            method_number=methods.setdefault(method, len(methods)),
            revision=values.get("revision", ""),
            fresh_seed=values.get("fresh_seed") == "1",
            settings={n: value for n, value in values.items() if n not in _NOT_SETTINGS} | own,
            parameters=tuple(own),
        )
    return jobs


def _named_values(tables: Tables, schema: Schema, owner: str) -> dict[int, dict[str, str]]:
    values: dict[int, dict[str, str]] = defaultdict(dict)
    for row in tables.rows(schema):
        name = user_text(row["name"])
        assignment = text.masked(f"{name}={user_text(row['value'])}")
        values[row[owner]][name] = assignment.removeprefix(f"{name}=")
    return values


def _read_runs(source: Source, jobs: dict[int, Job]) -> Iterator[Run]:
    """From the run table of each workload that has a job."""
    tables = source.tables
    results = _named_values(tables, RESULTS, "run")
    present = {path.name for path in tables.folder.iterdir()}
    for workload in dict.fromkeys(job.workload for job in jobs.values()):
        schema = Schema(f"{workload.name}_runs.csv", _RUN, _TIME, keeps_other_columns=True)
        for row in tables.rows(schema) if schema.file in present else ():
            if row["job"] in jobs:
                yield _run(row, jobs[row["job"]], results[row["run"]])
            elif JOBS.file not in tables.torn:
                path = tables.folder / schema.file
                raise InputError(f"{path} has job {row['job']}, which is not in jobs.csv")


def _run(row: Row, job: Job, results: dict[str, str]) -> Run:
    return Run(
        number=row["run"],
        job=job,
        setting=_setting(row, job.source),
        repeat=row["repeat"],
        status=text.printable(row["status"]),
        timing=row["timing"],
        tasks=row["tasks"],
        tasks_done=row["tasks_done"],
        wall_s=row["wall_s"],
        time_s=row["wall_s"] if math.isnan(row["time_s"]) else row["time_s"],
        cpu_s=row["cpu_s"],
        counts={name: int(row[name]) for name in job.workload.counts if row.get(name)},
        fields={
            name: value for name, value in row.items() if name not in _RUN and name not in _TIME
        },
        results=results,
    )


def _setting(row: Row, source: Source) -> Setting:
    unsaid = _UNSAID | ({"scheduler": "queue"} if source.manifest.version == 1 else {})
    axes = *source.manifest.axes, "platform"
    return Setting(tuple((a, user_text(row.get(a, "")) or unsaid.get(a, "")) for a in axes))


def _dropped(summary: list[Row], jobs: dict[int, Job]) -> list[Series]:
    """The series that never ran, after a timeout at a smaller size. Only rankings have them."""
    idle = (row for row in summary if not row["runs"] and row.get("timeouts") == "0")
    found = ((jobs[row["job"]], row) for row in idle if row["job"] in jobs)
    return [Series(job, _setting(row, job.source), [], "timeout", row) for job, row in found]


def _read_series(runs: list[Run], source: Source, summary: list[Row]) -> list[Series]:
    """In order of job, ISA (widest first) and the rest of the setting."""
    wrong = _wrong_jobs(source, runs, summary)
    stored = {(row["job"], _setting(row, source)): row for row in summary}
    widths = {isa: index for index, isa in enumerate(source.manifest.isas)}

    def order(job: Job, setting: Setting) -> tuple[object, ...]:
        values = (value.zfill(20) if value.isdecimal() else value for _, value in setting.values)
        return job.number, widths.get(setting["isa"], 0), *values

    def series(job: Job, setting: Setting, own: list[Run]) -> Series:
        status = "wrong" if job.number in wrong else worst(run.status for run in own)
        return Series(job, setting, own, status, stored.get((job.number, setting), {}))

    groups = grouped(runs, lambda run: (run.job, run.setting))
    return [series(*key, groups[key]) for key in sorted(groups, key=lambda key: order(*key))]


def _wrong_jobs(source: Source, runs: list[Run], summary: list[Row]) -> set[int]:
    """The numbers of the jobs of which a run, a recording pass or an audit disagreed."""
    wrong = {run.job.number for run in runs if run.status == "wrong"}
    wrong |= {row["job"] for row in summary if row["status"] == "wrong"}
    journal = source.tables.folder / "journal.log"
    # In version 1 only the journal tells of a recording pass that disagreed.
    if source.manifest.version == 1 and journal.is_file():
        with journal.open("rb") as lines:
            wrong |= {int(found[1]) for found in map(_WRONG_PASS.search, lines) if found}
    return wrong


def _add_statistics(all_series: list[Series]) -> list[str]:
    """Returns a sentence for each way in which the summary does not match the runs."""
    surplus = {s: s.stored.get("runs", 0) - len(s.measured) for s in all_series if s.status == "ok"}
    for series in (series for series, extra in surplus.items() if extra <= 0):
        series.time = series.figure("median_s", "ci_low_s", "ci_high_s")
    _add_ratios([series for series in all_series if series.time.known])
    ahead, behind = (sum(sign * extra > 0 for extra in surplus.values()) for sign in (1, -1))
    mismatches = (
        (ahead, "summary.csv counts runs that the run tables have lost: no time is shown for {}."),
        (behind, "summary.csv is behind the run tables: the latest runs of {} are not in a time."),
    )
    return [words.format(text.counted(many, "setting")) for many, words in mismatches if many]


def _by_number(all_series: list[Series]) -> dict[tuple[str, str], Series]:
    """A series that was measured on several platforms has a Series for each."""
    return {
        (s.stored["series"], s.setting["platform"]): s for s in all_series if s.stored.get("series")
    }


def _add_ratios(all_series: list[Series]) -> None:
    by_setting = {(series.job, series.setting): series for series in all_series}
    by_number = _by_number(all_series)
    for series in all_series:
        series.serial = by_setting.get((series.job, series.setting.but(ranks="1", threads="1")))
        series.speedup = series.figure("speedup")
        baseline = by_number.get(
            (series.stored["relative_series"], series.setting["platform"]), series
        )
        if baseline is not series:
            series.baseline, series.relative = baseline, series.figure("relative")
