"""The speed-up of restarts that race for the first grid, predicted and measured."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from ...analysis.findings import Finding
from ...analysis.survival import Survival, kaplan_meier, race_speedup
from ...figures.plot import Axis, Mark, Plot
from ...figures.scaling import speedup_axes
from ...figures.section import Section, Table
from ...figures.series import looks, remark
from ...results import naming, text
from ...results.model import Job, grouped
from ...results.point import Point
from ...results.study import Study
from ...results.tables import Schema, columns
from .jobs import is_race, max_steps
from .restarts import MAX_PUZZLES, read_restarts

RACES = Schema("sudoku_races.csv", columns("run puzzle", "steps", "outcome"))
MAX_WALKERS = 1024
# The best of k is poorly known from a sample that is not several times k.
RESTARTS_PER_WALKER = 5
_NOT_THE_SEARCH = ("race", "restarts", "seed")


@dataclass
class Race:
    """A search, the steps that it needs on each puzzle, and its races on more than one thread."""

    job: Job
    puzzles: list[Survival] = field(default_factory=list)
    restarts: int = 0
    measured: list[Point] = field(default_factory=list)

    @cached_property
    def predicted(self) -> dict[int, float]:
        """The speed-up by the number of walkers."""
        limit = min(MAX_WALKERS, self.restarts // RESTARTS_PER_WALKER)
        if limit < 2 or not race_speedup(self.puzzles, 1) > 0:
            return {}
        doubling = {2**power for power in range(limit.bit_length())}
        counts = doubling | {point.threads for point in self.measured if point.threads <= limit}
        return {count: race_speedup(self.puzzles, count) for count in sorted(counts)}


def racing(study: Study) -> Section | None:
    races = _races(study)
    if not races:
        return None
    section = Section(
        "Racing for the first grid",
        "When k independent restarts race, the first to finish stops the rest. A line predicts "
        "the ratio of mean steps, one walker to k, from the spread of single restarts; an unsolved "
        "restart counts with its whole budget. It ends where the restarts are fewer than "
        f"{RESTARTS_PER_WALKER} a walker.",
        leading=any(race.measured for race in races),
    )
    problems = list(grouped(races, lambda race: race.job.problem).values())
    for group in section.spread(problems, "problems"):
        section.plots.append(_plot(section, group))
    if section.leading:
        section.note(
            "Markers are measured races: a ratio of mean wall times. Those are too skewed for an "
            "honest interval, so look at the number of races."
        )
    names = naming.series_names(
        [race.job for race in races], omit=("race",), always=(naming.PROBLEM,)
    )
    rows = [(name, *row) for name, race in zip(names, races, strict=True) for row in _rows(race)]
    header = ("Job", "Walkers", "Predicted", "Measured", "Races", "Note")
    section.table = Table(header, rows)
    section.findings = [found for found in map(_finding, names, races) if found][:1]
    return section


def _races(study: Study) -> list[Race]:
    """Each race that ran, with the job that predicts it, then every other job's prediction."""
    recorded = read_restarts(study).items()
    plain = [_from_restarts(job, pd.concat(each.sample)) for job, each in recorded if each.sample]
    raced = (p for p in study.points if is_race(p.job) and p.job not in study.wrong_jobs)
    races, used = [], set()
    for (job, _), points in grouped(raced, lambda point: (point.job, point.setting["isa"])).items():
        alike = [race for race in plain if _search(race.job) == _search(job)]
        source = max([_from_lone_walkers(points[0]), *alike], key=lambda race: race.restarts)
        used.add(source.job)
        measured = points[1:] if points[0].serial is points[0] else []
        races.append(Race(job, source.puzzles, source.restarts, measured))
    races += [race for race in plain if race.job not in used]
    return [race for race in races if race.predicted or race.measured]


def _search(job: Job) -> tuple[object, ...]:
    """What a race and its prediction must share. The seed matters where it made the puzzles."""
    seed = job.settings.get("seed") if "givens" in job.settings else None
    return job.apart_from(*_NOT_THE_SEARCH), seed


def _from_restarts(job: Job, rows: pd.DataFrame) -> Race:
    if not rows["solved"].any():
        return Race(job)
    sizes = rows["puzzle"].value_counts()
    restarts = int(sizes.max())
    if restarts < 2 * RESTARTS_PER_WALKER:
        return Race(job)
    complete = rows[rows["puzzle"].isin(sizes.index[sizes == restarts])].groupby("puzzle")
    return Race(job, [kaplan_meier(own["steps"], own["solved"]) for _, own in complete], restarts)


def _from_lone_walkers(point: Point) -> Race:
    """A race on one thread is a single restart."""
    job = point.job
    numbers = {run.number for run in point.runs if run.status == "ok" and point.workers == 1}
    if point.timeouts or not (runs := job.source.tables.groups(RACES, "run", numbers)):
        return Race(job)
    rows = pd.concat(runs.values()).query(f"outcome != 'unsolvable' and puzzle < {MAX_PUZZLES}")
    steps = rows["steps"].fillna(max_steps(job) or math.nan)
    return _from_restarts(job, rows.assign(steps=steps, solved=rows["outcome"] == "solved"))


def _plot(section: Section, races: list[Race]) -> Plot:
    job = races[0].job
    title = f"Racing restarts, {naming.problem(job)}"
    gain = Axis("Speed-up (× one walker)", text.factor)
    plot = Plot(f"race-{job.tag}", title, Axis("Walkers k"), gain)
    counts: list[int] = []
    by_job = {race.job: race for race in reversed(races)}  # Of several ISAs, the widest.
    for job, (name, style) in looks(section, list(reversed(by_job)), ("race",)).items():
        race = by_job[job]
        marks = [Mark.of(point, point.threads, point.speedup) for point in race.measured]
        plot.prediction(name, style, race.predicted, marks)
        counts += [*race.predicted, *(point.threads for point in race.measured)]
    speedup_axes(plot, counts, ideal_up_to=2 * max(1, plot.axes.dataLim.y1))
    return plot


def _rows(race: Race) -> list[tuple[str, ...]]:
    measured = {point.threads: point for point in race.measured}
    rows: list[tuple[str, ...]] = []
    for count in sorted({*race.predicted, *measured} - {1}):
        cells = ("",) * 3
        if point := measured.get(count):
            note = naming.title("timed out" if point.timeouts else "", remark(point))
            cells = text.factor(point.speedup.value), text.count(len(point.runs)), note
        rows.append((text.count(count), text.factor(race.predicted.get(count, math.nan)), *cells))
    return rows


def _finding(name: str, race: Race) -> Finding | None:
    served = [point for point in race.measured if point.speedup.known and not point.oversubscribed]
    if not served:
        return None
    point = served[-1]
    predicted = text.factor(race.predicted.get(point.threads, math.nan))
    detail = (
        f"For {name}, as a ratio of the mean times of {text.counted(len(point.runs), 'race')}, "
        f"which are too skewed for an interval.{predicted and f' Predicted: {predicted}.'}"
    )
    headline = f"{text.factor(point.speedup.value)} with {point.threads} walkers"
    return Finding("Racing", headline, detail, rank=2)
