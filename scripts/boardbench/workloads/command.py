"""Users' own programs: what was run, how it ended, and the memory that it took."""

from functools import partial

from ..analysis import intervals
from ..figures.bars import Bar, bar_plot
from ..figures.lines import estimate_cells
from ..figures.metrics import metrics
from ..figures.plot import Axis
from ..figures.section import MAX_BARS, Section, Table
from ..figures.style import colour
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Run, Workload
from ..results.series import Series
from ..results.study import Study

_ALWAYS = (naming.PROBLEM, "workers")


def _check(run: Run) -> str:
    expected = run.job.settings.get("expect")
    if not expected:
        return ""
    return "the published counts" if expected == "queens" else "the expected output"


def _memory(series: Series) -> Estimate:
    peaks = (run.counts.get("peak_memory_bytes") for run in series.measured)
    return intervals.median(list(filter(None, peaks)))


def commands(study: Study) -> Section | None:
    all_series = [series for series in study.all_series if series.job.workload is WORKLOAD]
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
            Bar(name, text.memory(_memory(p).value), colour(p.job), _memory(p).times(1 / 2**20))
            for p, name in drawn.items()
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


WORKLOAD = Workload(
    name="command",
    title="Commands",
    method_noun="program",
    phrases={"command": lambda _: "", "expect": lambda _: ""},
    problem=(),
    follows_size=("command",),
    not_axes=("command", "expect", "seed"),
    competes_with=lambda settings: "queens" if settings.get("expect") == "queens" else None,
    counts=("peak_memory_bytes",),
    check=_check,
    repeat_flags=("--allow-commands",),
)
SECTIONS = (partial(metrics, workload="command"), commands)
