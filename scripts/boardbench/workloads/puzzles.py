"""Generated puzzles: the spread of their givens and grades, and a few to play."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from ..analysis import intervals
from ..figures import ticks
from ..figures.bars import Stack, stack_plot
from ..figures.grid import box_phrase, cells_of, grid_plot
from ..figures.lines import estimate_cells, looks
from ..figures.plot import Axis, Mark, Plot
from ..figures.section import MAX_BARS, Section, Table, in_turn
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, Source, Workload, grouped
from ..results.study import Study
from ..results.tables import Row, Schema, columns

PUZZLES = Schema("puzzles.csv", columns("job number givens", texts="difficulty puzzle solution"))
_GRADES = {"easy": "#9ED2F0", "medium": "#3F97CE", "hard": "#003F66"}
_RANKS = {grade: rank for rank, grade in enumerate(_GRADES)}
_SAMPLES = 3
_MOST_LINES = 4
_MOST_COMPARED = 200_000
_SHARE_AXIS = Axis("Share of the puzzles (%)", text.percent)


@dataclass
class Batch:
    """What one job made. `samples` has its first puzzles, and `hashes` those of many more."""

    givens: Counter[int] = field(default_factory=Counter)
    grades: Counter[str] = field(default_factory=Counter)
    samples: list[Row] = field(default_factory=list)
    hashes: list[int] = field(default_factory=list)

    @property
    def repeats(self) -> int:
        return len(self.hashes) - len(set(self.hashes))

    @property
    def mean_givens(self) -> float:
        return sum(givens * many for givens, many in self.givens.items()) / self.givens.total()

    def share(self, grade: str) -> Estimate:
        return intervals.share(self.grades[grade], self.grades.total())


@cache
def _read(source: Source) -> dict[int, Batch]:
    batches: dict[int, Batch] = {}
    for block in source.tables.blocks(PUZZLES):
        for number, rows in block.groupby("job"):
            batch = batches.setdefault(number, Batch())
            batch.givens.update(rows["givens"].value_counts().to_dict())
            batch.grades.update(rows["difficulty"].value_counts().to_dict())
            batch.hashes += map(hash, rows["puzzle"][: _MOST_COMPARED - len(batch.hashes)])
            if len(batch.samples) < _SAMPLES:
                batch.samples += rows.groupby("difficulty").head(_SAMPLES).to_dict("records")
    return batches


def _batches(study: Study) -> dict[Job, Batch]:
    jobs = (job for job in study.jobs_of("puzzles") if job not in study.wrong_jobs)
    return {job: batch for job in jobs if (batch := _read(job.source).get(job.number))}


def givens_and_grades(study: Study) -> Section | None:
    batches = _batches(study)
    if not batches:
        return None
    section = Section(
        "Givens and grades",
        "How many cells the recorded puzzles give, and what solving them takes. Easy needs only "
        "singles; medium also pairs, pointing or box-line reduction; hard needs more. Whiskers are "
        "95% intervals. Above each bar stands its share of easy puzzles.",
        leading=True,
    )
    by_size = sorted(grouped(batches, lambda job: job.size).items(), reverse=True)
    _, most_jobs = max(by_size, key=lambda size: len(size[1]))
    ungraded = [job for job in batches if not job.phrase("difficulty")]
    section.plots = [_givens_plot(section, most_jobs, batches)]
    section.plots += [_grades_plot(section, ungraded, batches)] if ungraded else []
    if by_size[1:]:
        section.note(
            f"Givens are drawn for {naming.board(most_jobs[0])}; the table has every size."
        )
    names = naming.series_names(list(batches), always=(naming.PROBLEM,))
    rows = [
        (
            name,
            text.count(batch.givens.total()),
            text.count(batch.repeats or None),
            text.number(batch.mean_givens),
            text.count(min(batch.givens)),
            text.count(max(batch.givens)),
            *(
                cell
                for grade in _GRADES
                for cell in estimate_cells(batch.share(grade), text.percent)
            ),
        )
        for name, batch in zip(names, batches.values(), strict=True)
    ]
    grades = (heading for grade in _GRADES for heading in (grade.capitalize(), "95% interval"))
    section.table = Table(
        ("Job", "Puzzles", "Repeats", "Mean givens", "Fewest", "Most", *grades), rows
    )
    if any(batch.repeats and batch.givens.total() > _MOST_COMPARED for batch in batches.values()):
        section.note(f"Repeats are counted among a job's first {_MOST_COMPARED:,} puzzles.")
    return section


def _givens_plot(section: Section, jobs: list[Job], batches: dict[Job, Batch]) -> Plot:
    title = naming.title("Givens", naming.shared(jobs))
    plot = Plot(f"puzzle-givens-{jobs[0].size}", title, Axis("Givens"), _SHARE_AXIS)
    for job, (name, style) in looks(section, jobs, limit=_MOST_LINES).items():
        spread = batches[job].givens
        marks = [Mark(n, intervals.share(spread[n], spread.total())) for n in sorted(spread)]
        plot.series(name, style, marks)
    ticks.integers(plot.axes.xaxis)
    plot.shares_y(plot.axes.dataLim.y1)
    return plot


def _grades_plot(section: Section, jobs: list[Job], batches: dict[Job, Batch]) -> Plot:
    stacks = [
        Stack(name, {grade: batch.share(grade).value for grade in _GRADES}, batch.share("easy"))
        for job, name in section.pick(jobs, "jobs", MAX_BARS).items()
        for batch in [batches[job]]
    ]
    title = naming.title("Grades", naming.shared(jobs))
    return stack_plot("puzzle-grades", title, _SHARE_AXIS, stacks, _GRADES)


def samples(study: Study) -> Section | None:
    """Of each size and grade in turn."""
    every = [(job, row) for job, batch in _batches(study).items() for row in batch.samples]
    if not every:
        return None
    section = Section(
        "Puzzles to play",
        "Each has one solution, which stands on its right with the cells to find in colour.",
        leading=True,
        shown=_SAMPLES,
    )
    every.sort(key=lambda each: (-each[0].size, _RANKS.get(each[1]["difficulty"], 0)))
    unique = [same[0] for same in grouped(every, lambda each: str(each[1]["puzzle"])).values()]
    kinds = grouped(unique, lambda each: (each[0].size, each[1]["difficulty"]))
    for job, row in in_turn(list(kinds.values()))[:_SAMPLES]:
        grids = {column: cells_of(job, row[column]) for column in ("puzzle", "solution")}
        grade, givens = text.printable(row["difficulty"]), text.counted(row["givens"], "given")
        title = naming.title(
            f"Puzzle {row['number']}", naming.board(job), grade, givens, job.phrase("symmetry")
        )
        section.plots.append(grid_plot(f"puzzle-{job.tag}-{row['number']}", title, job, grids))
    return section


def _made(run: Run) -> int:
    return run.counts.get("count", 0)


WORKLOAD = Workload(
    name="puzzles",
    title="Puzzles",
    size_axis="Grid size",
    board="{0}×{0}",
    phrases={
        "box": box_phrase,
        "count": lambda value: f"{value} puzzles",
        "symmetry": lambda value: f"{value} symmetry" if value != "none" else "",
        "difficulty": lambda value: f"{value} only" if value in _GRADES else "",
    },
    colours={"minimal": "#0072B2"},
    problem=("box", "symmetry", "difficulty"),
    batch=("count",),
    follows_size=("count", "box"),
    not_axes=("count", "seed"),
    counts=("count",),
    unit="puzzle",
    delivered=lambda run: (_made(run), _made(run)),
    answer=lambda run: naming.title(text.counted(_made(run), "puzzle"), naming.checksum(run)),
    check=lambda run: "a separate solver" if run.job.number in _read(run.job.source) else "",
)
SECTIONS = (givens_and_grades, samples)
