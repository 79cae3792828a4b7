"""Queens: solutions by board size and by first-row column. Tables give every digit."""

from collections import Counter

from ..figures import ticks
from ..figures.plot import Axis, Plot
from ..figures.section import Section, Table
from ..figures.style import GREY
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Run, Workload, grouped
from ..results.study import Study
from ..results.tables import Schema, columns

FIRST_ROW = Schema("queens_first_row.csv", columns("job column", texts="solutions"))
AUDIT = Schema("queens_audit.csv", columns("size", texts="counted recounted"))
_SOLUTIONS_AXIS = Axis("Solutions (boards)", text.whole)


def _counted(study: Study) -> list[Run]:
    return [study.answers[job] for job in study.jobs_of("queens") if job in study.answers]


def _answer(run: Run) -> str:
    solutions, distinct = run.counts.get("solutions"), run.counts.get("distinct")
    return naming.title(
        "" if solutions is None else text.counted(solutions, "solution"),
        "" if distinct is None else f"{distinct:,} distinct",
    )


def _check(run: Run) -> str:
    return "the published counts" if run.counts.get("checked") else ""


def solutions_by_size(study: Study) -> Section | None:
    runs = sorted(_counted(study), key=lambda run: (run.job.size, run.counts.get("distinct", 0)))
    by_size = {run.job.size: run for run in runs if "solutions" in run.counts}
    if not by_size:
        return None
    section = Section(
        "Solutions by board size", "The ways to place N queens so that none attacks another."
    )
    if any("distinct" in run.counts for run in runs):
        section.note("Distinct solutions count each set of rotations and reflections once.")
    audited = _audited_tasks(study)
    rows = [
        (
            text.count(size),
            text.count(run.counts["solutions"]),
            text.count(run.counts.get("distinct")),
            "matches" if _check(run) else "none",
            text.count(audited.get(size)),
        )
        for size, run in by_size.items()
    ]
    header = "N", "Solutions", "Distinct", "Published total", "Tasks that an audit confirmed"
    section.table = Table(header, rows, labels=0)
    return section


def _audited_tasks(study: Study) -> Counter[int]:
    """By board size, whether the audit came with the count or after it."""
    rows = (row for folder in study.folders for row in folder.source.tables.rows(AUDIT))
    return Counter(row["size"] for row in rows if row["counted"] == row["recounted"])


def solutions_by_first_row(study: Study) -> Section | None:
    counts = _first_row_counts(study)
    sizes = [size for size in sorted(counts) if any(counts[size])]
    if not sizes:
        return None
    section = Section(
        "Solutions by first-row column",
        "Each bar counts the solutions whose first queen stands in that column. The bars mirror "
        "each other, and their unequal heights hint at why one task per column balances badly.",
    )
    if len(sizes) > 1:
        section.note(f"Drawn: the largest of {len(sizes)} boards.")
    section.plots = [_first_row_plot(counts[sizes[-1]])]
    rows = [
        (text.count(nth + 1), *(text.count(counts[n][nth]) if nth < n else "" for n in sizes))
        for nth in range(sizes[-1])
    ]
    section.table = Table(("Column", *(f"N={size}" for size in sizes)), rows, labels=0)
    return section


def _first_row_plot(counts: list[int]) -> Plot:
    size = len(counts)
    title = f"Solutions by first-row column, N={size}"
    plot = Plot(f"queens-first-row-{size}", title, Axis("First-row column"), _SOLUTIONS_AXIS)
    plot.axes.bar(range(1, size + 1), list(map(float, counts)), color=GREY, width=0.75)
    for column, count in enumerate(counts, 1):
        plot.record(f"N={size}", column, Estimate(count))
    plot.axes.set(xticks=range(1, size + 1, 1 + size // 20), xlim=(0.3, size + 0.7))
    plot.axes.grid(False, axis="x")
    ticks.amounts(plot.axes.yaxis)
    return plot


def _first_row_counts(study: Study) -> dict[int, list[int]]:
    """By board size, from any job with a right answer and a count for every column."""
    counts = {}
    for source, jobs in grouped((run.job for run in _counted(study)), lambda j: j.source).items():
        by_job = source.tables.groups(FIRST_ROW, "job", {job.number for job in jobs})
        for job in jobs:
            if job.number in by_job:
                cells = by_job[job.number].sort_values("column")["solutions"]
                if len(cells) == job.size and cells.str.isdecimal().all():
                    counts[job.size] = list(map(int, cells))
    return counts


WORKLOAD = Workload(
    name="queens",
    title="Queens",
    method_noun="kernel",
    size_axis="Board size N",
    board="N={0}",
    phrases={
        "split_depth": "depth {}".format,
        "distinct": lambda value: "with distinct" if value == "1" else "",
        "audit": lambda value: f"{value}% audited" if value != "0" else "",
    },
    colours={
        "classic": "#E69F00",
        "bitmask": "#009E73",
        "simd": "#0072B2",
        "join": "#D55E00",
        "parity": "#CC79A7",
    },
    problem=("distinct",),
    follows_size=("split_depth",),
    not_axes=("distinct", "audit"),
    grows_exponentially=True,
    counts=("solutions", "distinct", "checked"),
    answer=_answer,
    check=_check,
)
SECTIONS = (solutions_by_size, solutions_by_first_row)
