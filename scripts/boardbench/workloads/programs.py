"""Users' own programs and searches: what ran, its memory, and the numbers that it printed."""

from functools import partial

from ..analysis.cases import Case
from ..analysis.findings import Finding, caveats
from ..analysis.requests import Request
from ..figures import overview
from ..figures.section import MAX_PLOTS, Section, Table
from ..figures.topics import topics
from ..results import naming, text
from ..results.model import Job, Run, Workload, grouped
from ..results.series import typical_startup_s
from ..results.study import Study

_ANSWER = "answer"
_WORK = "nodes"
_RULES = {"sum": "sum", "min": "minimum", "max": "maximum"}


def commands(study: Study) -> Section | None:
    """A row for each command, whatever the sizes, seeds and params that it ran with."""
    own = (run for run in study.runs if run.job.workload is COMMAND)
    runs = grouped(
        own, lambda run: (run.job.source, run.job.method, run.job.settings.get("command", ""))
    )
    if not runs:
        return None
    rows = [
        (
            naming.title(source.label, name),
            command,
            text.listed(filter(None, (run.job.settings.get("expect") for run in alike)), most=3),
            text.listed(filter(None, (run.fields.get("exit_status") for run in alike))),
        )
        for (source, name, command), alike in runs.items()
    ]
    reading = (
        "What was run, and how it ended. A command's time includes starting its process, which a "
        "kernel's does not."
    )
    return Section(
        "Commands", reading, table=Table(("Name", "Command", "Expected", "Exit status"), rows)
    )


def metrics(study: Study) -> list[Section]:
    """A section for each of the first few numbers that the programs printed, and for memory."""
    runs = (run for run in study.runs if run.job.workload is COMMAND)
    names = list(dict.fromkeys(name for run in runs for name in run.results if name != _ANSWER))
    sections = []
    for topic in topics(study) if any(job.workload is COMMAND for job in study.jobs) else ():
        for name in names[:MAX_PLOTS]:
            column = f"{name} metric" if f"{name} metric" in topic.data.columns else name
            reading = (
                "The median of a number that the programs printed, also in runs without a success."
            )
            sections.append(
                overview.measure(topic, column, f"Metric {name}", reading, f"metric-{name}")
            )
        reading = "The median over the runs that succeeded, of the largest process of each."
        memory = overview.measure(
            topic, "peak_memory_bytes", "Peak memory", reading, "command-memory"
        )
        if memory and memory.plots:
            memory.leading = False
            sections.append(memory)
    return list(filter(None, sections))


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
    """A search's result is always compared exactly. A command's run says whether it was."""
    expected = run.job.settings.get("expect", "").lower()
    if not (expected if run.job.workload is SEARCH else run.fields.get("check") == "checked"):
        return ""
    return "the published counts" if expected == "queens" else "the expected value"


def _found(run: Run) -> bool:
    """Before format 4, a command's output only had to hold what was expected, somewhere."""
    if run.job.source.manifest.version < 4:
        return bool(run.job.settings.get("expect"))
    return run.fields.get("check") == "found"


def _result_cells(runs: list[Run], name: str) -> tuple[str, str]:
    """Its one value, or the range of those that it took."""
    values = {run.results.get(name, "") for run in runs}
    numbers = sorted(int(value) for value in values if _shown(value) != "none")
    if len(numbers) < 2:
        return _shown(max(values)), ""
    return "", f"{numbers[0]:,} to {numbers[-1]:,}"


def named_results(study: Study) -> Section | None:
    runs = grouped((run for run in study.runs if run.status == "ok"), lambda run: run.job)
    jobs = [job for job in study.answers if job.workload is SEARCH and not job.in_set]
    rows = []
    for job, title in zip(jobs, naming.series_names(jobs, always=(naming.PROBLEM,)), strict=True):
        startup = text.seconds(typical_startup_s(runs[job]))
        for name, declared in _declared(job).items():
            rule, _, shared = declared.partition(",")
            how = naming.title(_RULES.get(rule, ""), "the shared bound" if shared else "")
            rows.append(
                (title, text.printable(name), *_result_cells(runs[job], name), how, startup)
            )
    if not rows:
        return None
    return Section(
        "Results of searches",
        "What each program named in its first line, over all its tasks. Nodes may differ from run "
        "to run, and so may all other results where a bound is shared. The start-up is the time "
        "before that line, which no other time includes.",
        leading=True,
        table=Table(("Search", "Result", "Value", "Range", "Combined by", "Start-up"), rows, 2),
    )


def nodes_by_workers(study: Study) -> list[Section]:
    """For searches whose work depends on the order of their tasks."""
    reading = (
        "Workers that share a bound prune each other's search. With fewer nodes they found good "
        "bounds sooner than one worker does, so the speed-up can exceed their number. With more "
        "they did extra search."
    )
    sections = []
    for topic in topics(study):
        searches = [
            c for c in topic.outside_sets if c.series.job.workload is SEARCH and c.get(_WORK)
        ]
        lines = grouped(topic.swept(searches, "workers"), lambda case: case.series.job).values()
        if changing := [line for line in lines if len({case.get(_WORK) for case in line}) > 1]:
            about = [case for line in changing for case in line]
            request = Request("workers", _WORK)
            section, _ = topic.section("Nodes by threads", reading, "nodes-search", request, about)
            longest = max(changing, key=lambda line: line[0].series.time.value)
            section.findings = _explanation(longest[0], longest[-1])
            sections.append(section)
    return sections


def _explanation(fewest: Case, most: Case) -> list[Finding]:
    series, growth = most.series, most.estimate(_WORK).value / fewest.estimate(_WORK).value
    if fewest.series.workers > 1 or not series.speedup.known or abs(growth - 1) < 0.05:
        return []
    detail = (
        f"On {series.workers:,} workers, {naming.full_name(series.job)} visits "
        f"{text.factor(growth)} the nodes of one, as it finds good bounds "
        f"{'later' if growth > 1 else 'sooner'}. That turns a speed-up of "
        f"{text.factor(series.speedup.value * growth)} for each node into "
        f"{text.factor(series.speedup.value)}. {caveats([series])}"
    )
    return [Finding("Searches: nodes", f"{text.factor(growth)} the nodes", detail.strip(), rank=4)]


_PROGRAM = partial(
    Workload,
    method_noun="program",
    phrases={"command": lambda _: "", "expect": lambda _: ""},
    problem=(),
    follows_size=("command",),
    not_axes=("command", "expect", "seed", "audit", "problem"),
    competes_with=lambda settings: "queens" if settings.get("expect") == "queens" else None,
    check=_check,
    repeat_flags=("--allow-commands",),
)
COMMAND = _PROGRAM(
    "command",
    "Commands",
    answer=lambda run: run.results.get(_ANSWER, ""),
    found=_found,
    has_metrics=True,
)
SEARCH = _PROGRAM("search", "Searches", answer=_answer)
SECTIONS = {COMMAND: (metrics, commands), SEARCH: (named_results, nodes_by_workers)}
