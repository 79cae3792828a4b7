"""The gain from walkers that race for the first grid, predicted and measured in steps."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ...analysis.attempts import MIN_ATTEMPTS
from ...analysis.findings import Finding
from ...analysis.walkers import predicted_gain
from ...figures.lines import estimate_cells, looks, remark, speedup_axes
from ...figures.plot import Axis, Mark, Plot
from ...figures.run_times import MAX_LINES
from ...figures.section import Section, Table
from ...results import naming, text
from ...results.estimate import Estimate, Floats
from ...results.model import Job, grouped
from ...results.series import Series
from ...results.study import Study
from ...results.tables import Schema, columns
from .jobs import FIRST_SEED, budget, by_problem, is_race, note_seeds, titled
from .restarts import Restarts, read_restarts

RACES = Schema(
    "sudoku_races.csv", columns("run puzzle", "steps", "outcome"), columns(floats="fewest_steps")
)
MAX_WALKERS = 1024
# The best of k is poorly known from a sample that is not several times k.
RESTARTS_PER_WALKER = 5
_NOT_THE_SEARCH = ("race", "restarts", "seed")


@dataclass
class Race:
    """A search, with each puzzle's steps in single restarts, and its races by their walkers.

    A row of `steps` is a race of one repeat, and a column is a puzzle.
    """

    job: Job
    puzzles: dict[int, Floats]
    by_walkers: dict[int, Series] = field(default_factory=dict)
    steps: dict[int, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def predicted(self) -> dict[int, Estimate]:
        limit = min(MAX_WALKERS, _fewest(self.puzzles) // RESTARTS_PER_WALKER)
        counts = {2**power for power in range(limit.bit_length())} | self.by_walkers.keys()
        found = {count: self._predict(count) for count in sorted(counts - {1}) if self.puzzles}
        return {count: gain for count, gain in found.items() if gain.known}

    def _predict(self, walkers: int) -> Estimate:
        races = len(self.steps[walkers]) if walkers in self.steps else math.inf
        return predicted_gain(list(self.puzzles.values()), walkers, budget(self.job), races)

    @cached_property
    def measured(self) -> dict[int, float]:
        """On the puzzles of the prediction. Its restarts stand in for races of one walker."""
        means = {
            walkers: steps.filter(items=self.puzzles or steps.columns).mean().sum()
            for walkers, steps in self.steps.items()
        }
        alone = means.pop(1, sum(steps.mean() for steps in self.puzzles.values()))
        return {walkers: alone / mean for walkers, mean in means.items() if alone and mean}


def racing(study: Study) -> Section | None:
    races = _races(study)
    if not races:
        return None
    section = Section(
        "Racing for the first grid",
        "When independent walkers race, the first to finish stops the rest. The gain is a ratio of "
        "mean steps, so it does not depend on the cores, and a lost race counts with its whole "
        "budget. A line predicts it from single restarts, with a 95% band.",
        leading=any(race.by_walkers for race in races),
    )
    # Of several ISAs, the widest. A prediction for two walkers alone is no line.
    by_job = {race.job: race for race in races if race.by_walkers or len(race.predicted) > 1}
    raced = [job for job, race in by_job.items() if race.by_walkers]
    problems = {job.problem for job in raced}
    for jobs in by_problem(section, (j for j in by_job if j.problem in problems or not raced)):
        section.plots.append(_plot(section, [by_job[job] for job in jobs]))
    note_seeds(section, by_job, FIRST_SEED)
    if raced:
        section.note(
            "Markers are races on fresh seeds. Where there is one, the band allows for its chance."
        )
    names = naming.series_names(
        [race.job for race in races], omit=("race",), always=(naming.PROBLEM,)
    )
    rows = [(name, *row) for name, race in zip(names, races, strict=True) for row in _rows(race)]
    header = "Walkers", "Predicted", "95% interval", "Measured", "In wall time", "Races", "Note"
    section.table = Table(("Job", *header), rows)
    section.findings = [found for found in map(_finding, names, races) if found][:1]
    return section


def _races(study: Study) -> list[Race]:
    """Each race that ran, with the job that predicts it, then every other job's prediction."""
    plain = {job: _single_steps(each) for job, each in read_restarts(study).items()}
    raced = (s for s in study.all_series if is_race(s.job) and s.job not in study.wrong_jobs)
    races, used = [], set()
    for (job, _), all_series in grouped(raced, lambda s: (s.job, s.setting["isa"])).items():
        steps = _raced_steps(all_series)
        alike = {other: own for other, own in plain.items() if _search(other) == _search(job)}
        sources = {job: _lone_steps(steps.get(1, pd.DataFrame())), **alike}
        source = max(sources, key=lambda other: _fewest(sources[other]))
        used.add(source)
        several = {series.threads: series for series in all_series if series.threads > 1}
        races.append(Race(job, sources[source], several, steps))
    races += [Race(job, puzzles) for job, puzzles in plain.items() if job not in used]
    return [race for race in races if race.predicted or race.by_walkers]


def _search(job: Job) -> tuple[object, ...]:
    """What a race and its prediction must share. The seed matters where it made the puzzles."""
    seed = job.settings.get("seed") if "givens" in job.settings else None
    return job.apart_from(*_NOT_THE_SEARCH), seed


def _fewest(puzzles: dict[int, Floats]) -> int:
    return min(map(len, puzzles.values()), default=0)


def _single_steps(restarts: Restarts) -> dict[int, Floats]:
    puzzles = restarts.puzzles.items() if restarts.solved else ()
    return {puzzle: np.sort(rows["steps"].to_numpy(float)) for puzzle, rows in puzzles}


def _lone_steps(steps: pd.DataFrame) -> dict[int, Floats]:
    """A race on one thread is a single restart."""
    return {p: np.sort(steps[p].to_numpy()) for p in steps if len(steps) >= MIN_ATTEMPTS}


def _raced_steps(all_series: list[Series]) -> dict[int, pd.DataFrame]:
    """After a timeout they are not known. Older folders have only the steps of the first to finish,
    which need not be the fewest where walkers shared a core."""
    job = all_series[0].job
    numbers = {run.number for series in all_series for run in series.runs}
    by_run = job.source.tables.groups(RACES, "run", numbers)
    found = {}
    for series in all_series:
        own = [by_run[run.number] for run in series.runs if run.number in by_run]
        if series.timeouts or not own:
            continue
        rows = pd.concat(own).query("outcome != 'unsolvable'")
        first = rows["steps"].fillna(budget(job)) if not series.oversubscribed else math.nan
        rows = rows.assign(steps=rows["fewest_steps"].fillna(first))
        if len(rows) and np.isfinite(rows["steps"]).all():
            found[series.threads] = rows.pivot(index="run", columns="puzzle", values="steps")
    return found


def _plot(section: Section, races: list[Race]) -> Plot:
    by_job = {race.job: race for race in races}
    title = titled("Racing restarts", by_job)
    gain = Axis("Gain in steps (× one walker)", text.factor)
    plot = Plot(f"race-{races[0].job.tag}", title, Axis("Walkers"), gain)
    for job, (name, style) in looks(section, list(by_job), ("race",), MAX_LINES).items():
        race = by_job[job]
        marks = [Mark(walkers, Estimate(gain)) for walkers, gain in race.measured.items()]
        line = {1: Estimate(1), **race.predicted} if race.predicted else {}
        plot.prediction(name, style, line, marks)
    counts = [count for race in races for count in (*race.predicted, *race.by_walkers)]
    highest = max(2, plot.axes.dataLim.y1)
    speedup_axes(plot, counts)
    plot.crop_y(highest)
    return plot


def _rows(race: Race) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for count in sorted({*race.predicted, *race.by_walkers}):
        predicted = estimate_cells(race.predicted.get(count, Estimate()), text.factor)
        cells: tuple[str, ...] = ("",) * 4
        if series := race.by_walkers.get(count):
            gains = race.measured.get(count, math.nan), series.speedup.value
            note = naming.title("timed out" if series.timeouts else "", remark(series))
            cells = *map(text.factor, gains), text.count(len(series.runs)), note
        rows.append((text.count(count), *predicted, *cells))
    return rows


def _finding(name: str, race: Race) -> Finding | None:
    if not race.measured:
        return None
    walkers = max(race.measured)
    predicted, spread = estimate_cells(race.predicted.get(walkers, Estimate()), text.factor)
    races = text.counted(len(race.steps[walkers]), "race")
    detail = f"For {name}, as a ratio of mean steps over {races}."
    detail += predicted and f" Predicted: {predicted} (95% interval {spread})."
    headline = f"{text.factor(race.measured[walkers])} with {walkers} walkers"
    return Finding("Racing", headline, detail, rank=2)
