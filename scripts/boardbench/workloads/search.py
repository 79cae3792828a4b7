"""Users' own searches: their named results, and how their nodes change with the workers."""

from itertools import chain

from ..analysis import intervals
from ..analysis.findings import Finding
from ..figures import ticks
from ..figures.lines import Line, along, estimate_cells, named
from ..figures.panels import panels
from ..figures.plot import Axis, Mark
from ..figures.section import BANDS, Section, Table
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, Workload
from ..results.series import Series
from ..results.study import Study

_WORK = "nodes"
_RULES = {"sum": "sum", "min": "minimum", "max": "maximum"}


def _declared(job: Job) -> dict[str, str]:
    """Each result's rule as the program wrote it, such as `min,shared`, in the program's order."""
    words = job.source.manifest.first_lines.get(job.number, "").split()[1:]
    return {name: rule for name, _, rule in (word.partition("=") for word in words)}


def _answer_names(job: Job) -> list[str]:
    """Where a bound prunes the search, all other results depend on the order of the tasks."""
    declared = _declared(job)
    shared = [name for name, rule in declared.items() if rule.endswith(",shared")]
    return shared or [name for name in declared if name != _WORK]


def _shown(value: str) -> str:
    return text.count(int(value)) if value.removeprefix("-").isdecimal() else "none"


def _answer(run: Run) -> str:
    values = {name: run.results.get(name, "") for name in _answer_names(run.job)}
    return ", ".join(f"{name} = {_shown(value)}" for name, value in values.items())


def _check(run: Run) -> str:
    expected = run.job.settings.get("expect", "").lower()
    return expected and ("the published counts" if expected == "queens" else "the expected value")


def _result_cells(runs: list[Run], name: str) -> tuple[str, str]:
    """Its one value, or the range of those that it took."""
    values = {run.results.get(name, "") for run in runs}
    numbers = sorted(int(value) for value in values if _shown(value) != "none")
    if len(numbers) < 2:
        return _shown(max(values)), ""
    return "", f"{numbers[0]:,} to {numbers[-1]:,}"


def named_results(study: Study) -> Section | None:
    jobs = [job for job in study.answers if job.workload is WORKLOAD]
    rows = []
    for job, title in zip(jobs, naming.series_names(jobs, always=(naming.PROBLEM,)), strict=True):
        runs = [r for p in study.all_series if p.job is job for r in p.runs if r.status == "ok"]
        for name, declared in _declared(job).items():
            rule, _, shared = declared.partition(",")
            how = naming.title(_RULES.get(rule, ""), "the shared bound" * bool(shared))
            rows.append((title, text.printable(name), how, *_result_cells(runs, name)))
    if not rows:
        return None
    return Section(
        "Results of searches",
        "What each program named in its first line, over all its tasks. Nodes may differ from run "
        "to run, and so may all other results where a bound is shared.",
        leading=True,
        table=Table(("Search", "Result", "Combined by", "Value", "Range"), rows, labels=3),
    )


def _nodes(series: Series) -> list[float]:
    return [float(run.results[_WORK]) for run in series.measured if run.results.get(_WORK)]


def _growth(series: Series, line: Line) -> Estimate:
    """Over the nodes of the line's fewest workers."""
    return intervals.median(_nodes(series)).times(1 / intervals.median(_nodes(line[0])).value)


def _changing_lines(study: Study) -> list[Line]:
    all_series = (p for p in study.timed_series if p.job.workload is WORKLOAD)
    counted = (series for series in all_series if min(_nodes(series), default=0) > 0)
    lines = along(counted, lambda series: series.workers, "threads", "ranks")
    return [
        line
        for line in lines
        if len(line) > 1 and len({count for series in line for count in _nodes(series)}) > 1
    ]


def _explanation(line: Line) -> Finding | None:
    series = line[-1]
    growth = _growth(series, line).value
    if line[0].workers > 1 or not series.speedup.known or abs(growth - 1) < 0.05:
        return None
    detail = (
        f"On {series.workers:,} workers, {naming.full_name(series.job)} visits "
        f"{text.factor(growth)} "
        f"the nodes of one, as it finds good bounds {'later' if growth > 1 else 'sooner'}. That "
        f"turns a speed-up of {text.factor(series.speedup.value * growth)} for each node into "
        f"{text.factor(series.speedup.value)}."
    )
    return Finding("Searches: nodes", f"{text.factor(growth)} the nodes", detail, rank=4)


def nodes_by_workers(study: Study) -> Section | None:
    lines = _changing_lines(study)
    if not lines:
        return None
    section = Section(
        "Nodes by threads",
        "Workers that share a bound prune each other's search. Below 1× they found good bounds "
        "sooner than one worker does, so the speed-up can exceed their number. Above 1× they did "
        "extra search. The speed-up for each node leaves that effect out.",
        BANDS,
        leading=True,
    )
    axes = Axis("Threads, over all ranks"), Axis("Nodes (× those of the fewest)", text.factor)
    for panel in chain(*panels(section, lines, ("workers",))):
        plot = panel.plot("nodes-search", "Nodes", *axes)
        for label, style, line in panel.styled():
            marks = [Mark.of(series, series.workers, _growth(series, line)) for series in line]
            plot.series(label, style, marks, band=True)
        ticks.settings(plot.axes, [series.workers for series in panel.all_series])
        plot.axes.set_ylim(bottom=0)
        section.plots.append(plot)
    rows = [
        (
            name,
            text.count(series.workers),
            *estimate_cells(intervals.median(_nodes(series)), text.whole),
            text.factor(_growth(series, line).value),
            text.factor(series.speedup.value),
            text.factor(series.speedup.value * _growth(series, line).value),
        )
        for name, line in named(lines, ("workers",), always=(naming.PROBLEM,))
        for series in line
    ]
    header = "Search", "Threads", "Nodes", "95% interval", "Change", "Speed-up", "For each node"
    section.table = Table(header, rows)
    if finding := _explanation(max(lines, key=lambda line: line[0].time.value)):
        section.findings = [finding]
    return section


WORKLOAD = Workload(
    name="search",
    title="Searches",
    method_noun="program",
    phrases={"command": lambda _: "", "expect": lambda _: ""},
    problem=(),
    follows_size=("command",),
    not_axes=("command", "expect", "seed", "audit"),
    competes_with=lambda settings: "queens" if settings.get("expect") == "queens" else None,
    answer=_answer,
    check=_check,
    repeat_flags=("--allow-commands",),
)
SECTIONS = (named_results, nodes_by_workers)
