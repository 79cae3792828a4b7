"""Loads a results folder. The small tables are held; the large ones are read when asked for."""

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
from .summary import SUMMARY, add_statistics, by_series, wrong_jobs
from .tables import RESTORE, Row, Schema, Tables, columns, user_text

JOBS = Schema("jobs.csv", columns("job", texts="workload size method"), keeps_other_columns=True)
WARNINGS = Schema("warnings.csv", columns(texts="kind job run message"))
PARAMETERS = Schema("parameters.csv", columns("job", texts="name value"))
RESULTS = Schema("results.csv", columns("run", texts="name value"))
_RUN = columns("run job repeat tasks tasks_done", "wall_s cpu_s", "isa ranks threads status timing")
_NOT_SETTINGS = ("job", "revision", "fresh_seed")
_UNSAID = {"device": "cpu", "platform": "1"}

Find = Callable[[str], Workload]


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

    def cautions(self) -> list[str]:
        """What is amiss with the folder itself."""
        manifest, found = self.source.manifest, []
        planned = manifest.planned_runs or 0
        if len(self.runs) < planned:
            most = f"{'at most ' * manifest.may_stop_early}{planned:,}"
            found.append(f"The sweep is unfinished: it has {len(self.runs):,} of {most} runs.")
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
    source = Source(read_manifest(path), Tables(path), name, name * (place is not None), place or 0)
    # The summary is written last, so reading it first keeps it from being ahead of the runs.
    summary = list(source.tables.rows(SUMMARY))
    _require_tables(source.tables, summary)
    try:
        jobs = _read_jobs(source, find)
        runs = sorted(_read_runs(source, jobs), key=lambda run: run.number)
        all_series = _points(runs, source, summary)
        rankings = read_rankings(source.tables, by_series(_dropped(summary, jobs) + all_series))
    except ValueError as error:
        raise InputError(f"{path} has a damaged job or run: {error}") from error
    return Results(source, jobs, runs, all_series, rankings, add_statistics(all_series))


def _require_tables(tables: Tables, summary: list[Row]) -> None:
    """The summary vouches for the tables from which it was made."""
    run_tables = (f"{row['workload']}_runs.csv" for row in summary if "workload" in row)
    present = {path.name for path in tables.folder.iterdir()}
    for name in (JOBS.file, *run_tables) if summary else ():
        if name not in present:
            raise InputError(f"{tables.folder / name} is missing. {RESTORE}")


def _read_jobs(source: Source, find: Find) -> dict[int, Job]:
    parameters = _named_values(source.tables, PARAMETERS, "job")
    jobs: dict[int, Job] = {}
    methods: dict[str, int] = {}
    for row in source.tables.rows(JOBS):
        values = {name: user_text(str(value)) for name, value in row.items() if value != ""}
        workload, method = find(values.get("workload", "")), values.get("method", "")
        taken = {"label", "platform", "workers", *values, *source.manifest.axes}
        own = {n + " parameter" * (n in taken): v for n, v in parameters[row["job"]].items()}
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
        values[row[owner]][user_text(row["name"])] = user_text(row["value"])
    return values


def _read_runs(source: Source, jobs: dict[int, Job]) -> Iterator[Run]:
    """From the run table of each workload that has a job."""
    tables = source.tables
    results = _named_values(tables, RESULTS, "run")
    present = {path.name for path in tables.folder.iterdir()}
    for workload in dict.fromkeys(job.workload for job in jobs.values()):
        schema = Schema(f"{workload.name}_runs.csv", _RUN, keeps_other_columns=True)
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
        cpu_s=row["cpu_s"],
        counts={name: int(row[name]) for name in job.workload.counts if row.get(name)},
        fields={name: value for name, value in row.items() if name not in _RUN},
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


def _points(runs: list[Run], source: Source, summary: list[Row]) -> list[Series]:
    """In order of job, ISA (widest first) and the rest of the setting."""
    wrong = wrong_jobs(source, runs, summary)
    stored = {(row["job"], _setting(row, source)): row for row in summary}
    widths = {isa: index for index, isa in enumerate(source.manifest.isas)}

    def order(run: Run) -> tuple[object, ...]:
        values = (
            value.zfill(20) if value.isdecimal() else value for _, value in run.setting.values
        )
        return run.job.number, widths.get(run.setting["isa"], 0), *values

    def series(job: Job, setting: Setting, own: list[Run]) -> Series:
        status = "wrong" if job.number in wrong else worst(run.status for run in own)
        return Series(job, setting, own, status, stored.get((job.number, setting), {}))

    groups = grouped(runs, lambda run: (run.job, run.setting))
    return sorted(
        (series(*key, own) for key, own in groups.items()), key=lambda p: order(p.runs[0])
    )
