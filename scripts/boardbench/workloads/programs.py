"""Users' own programs and searches: what ran, its memory, and the numbers that it printed."""

from functools import partial
from itertools import chain

from ..analysis import intervals
from ..analysis.findings import Finding
from ..analysis.seeds import over_seeds
from ..figures import ticks
from ..figures.bars import Bar, bar_plot
from ..figures.lines import Line, along, estimate_cells, named
from ..figures.panels import panels
from ..figures.plot import Axis, Mark, Plot
from ..figures.section import BANDS, MAX_BARS, WHISKERS, Section, Table
from ..figures.settings import Sweep, line_plots, sweeps_of
from ..figures.style import colour
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Run, Workload
from ..results.series import Series
from ..results.study import Study

_ALWAYS = (naming.PROBLEM, "workers")
_WORK = "nodes"
_RULES = {"sum": "sum", "min": "minimum", "max": "maximum"}


def _memory(series: Series) -> Estimate:
    peaks = (run.counts.get("peak_memory_bytes") for run in series.measured)
    return intervals.median(list(filter(None, peaks)))


def commands(study: Study) -> Section | None:
    all_series = [series for series in study.all_series if series.job.workload is COMMAND]
    if not all_series:
        return None
    section = Section(
        "Commands and their memory",
        "What was run, how it ended, and the median peak memory of the runs that succeeded. A "
        "command's time includes starting its process, which a kernel's does not.",
    )
    if measured := [series for series in all_series if _memory(series).known]:
        drawn = section.pick(measured, "bars", MAX_BARS)
        bars = [
            Bar(name, text.memory(_memory(s).value), colour(s.job), _memory(s).times(1 / 2**20))
            for s, name in drawn.items()
        ]
        title = naming.title("Peak memory", naming.shared(measured))
        axis = Axis("Peak memory (MiB)", text.number)
        section.plots.append(bar_plot("command-memory", title, axis, bars))
    rows = [
        (
            name,
            series.job.settings.get("command", ""),
            series.job.settings.get("expect", ""),
            text.listed(filter(None, (run.fields.get("exit_status") for run in series.runs))),
            *estimate_cells(_memory(series), text.memory),
        )
        for name, series in zip(
            naming.series_names(all_series, always=_ALWAYS), all_series, strict=True
        )
    ]
    header = "Name", "Command", "Expected", "Exit status", "Peak memory", "95% interval"
    section.table = Table(header, rows, labels=3)
    return section


def metrics(study: Study) -> Section | None:
    all_series = [series for series in over_seeds(study) if series.job.workload is COMMAND]
    names = dict.fromkeys(
        name for series in all_series for run in series.measured for name in run.results
    )
    if not names:
        return None
    section = Section(
        "Metrics", "The median of each number that the programs printed.", WHISKERS, leading=True
    )
    rows = []
    for name in names:
        having = [series for series in all_series if _median(series, name).known]
        section.plots += _plots(section, name, having)
        labels = naming.series_names(having, always=(naming.PROBLEM, "workers"))
        rows += [
            (label, text.printable(name), *estimate_cells(_median(series, name), text.figure))
            for label, series in zip(labels, having, strict=True)
        ]
    section.table = Table(("Program", "Metric", "Median", "95% interval"), rows, labels=2)
    return section


def _median(series: Series, name: str) -> Estimate:
    return intervals.median(
        [float(r.results[name]) for r in series.measured if r.results.get(name)]
    )


def _plots(section: Section, name: str, all_series: list[Series]) -> list[Plot]:
    """Along a numeric parameter or else the size, if either varies."""
    title, stem = text.printable(name), text.slug(f"metric-{name}")
    axis = Axis(title, text.figure)
    sized = along(
        (s for s in all_series if "size" in s.axes), lambda s: s.job.size, "size", "command"
    )
    sweeps = [sweep for sweep in sweeps_of(all_series) if sweep.is_numeric]
    sweeps.append(Sweep("size", [line for line in sized if len(line) > 1]))
    if sweeps[0].lines:
        return line_plots(
            section, sweeps[0], stem, title, lambda _: axis, lambda s, x: Mark(x, _median(s, name))
        )
    bars = [
        Bar(
            label,
            text.figure(_median(series, name).value),
            colour(series.job),
            _median(series, name),
        )
        for series, label in section.pick(all_series, "bars", MAX_BARS).items()
    ]
    return [bar_plot(stem, naming.title(title, naming.shared(all_series)), axis, bars)]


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
    given = "the expected value" if run.job.workload is SEARCH else "the expected output"
    return expected and ("the published counts" if expected == "queens" else given)


def _result_cells(runs: list[Run], name: str) -> tuple[str, str]:
    """Its one value, or the range of those that it took."""
    values = {run.results.get(name, "") for run in runs}
    numbers = sorted(int(value) for value in values if _shown(value) != "none")
    if len(numbers) < 2:
        return _shown(max(values)), ""
    return "", f"{numbers[0]:,} to {numbers[-1]:,}"


def named_results(study: Study) -> Section | None:
    jobs = [job for job in study.answers if job.workload is SEARCH]
    rows = []
    for job, title in zip(jobs, naming.series_names(jobs, always=(naming.PROBLEM,)), strict=True):
        runs = [r for s in study.all_series if s.job is job for r in s.runs if r.status == "ok"]
        for name, declared in _declared(job).items():
            rule, _, shared = declared.partition(",")
            how = naming.title(_RULES.get(rule, ""), "the shared bound" if shared else "")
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
    all_series = (s for s in study.timed_series if s.job.workload is SEARCH)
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


_PROGRAM = partial(
    Workload,
    method_noun="program",
    phrases={"command": lambda _: "", "expect": lambda _: ""},
    problem=(),
    follows_size=("command",),
    not_axes=("command", "expect", "seed", "audit"),
    competes_with=lambda settings: "queens" if settings.get("expect") == "queens" else None,
    check=_check,
    repeat_flags=("--allow-commands",),
)
COMMAND = _PROGRAM("command", "Commands", counts=("peak_memory_bytes",))
SEARCH = _PROGRAM("search", "Searches", answer=_answer)
SECTIONS = {COMMAND: (metrics, commands), SEARCH: (named_results, nodes_by_workers)}
