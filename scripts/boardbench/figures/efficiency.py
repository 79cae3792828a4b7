"""Where the workers' time went: the efficiency, and what each of its factors takes."""

import math

from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.series import Series
from ..results.study import Study
from .bars import Stack, stack_plot
from .lines import Line, estimate_cells, named, remark
from .panels import LINES, Panel, panels, topic_slug
from .plot import Axis, Plot
from .scaling import along_workers, changing_with_workers, kept_of
from .section import Section, Table

_ROWS_IN_A_PANEL = 8
_USEFUL, _UNKNOWN = "useful work", "lost"
# The engine's factors, in the order in which each takes its share of what is left.
_LOSSES = {
    "load_balance": "imbalance",
    "scheduling_efficiency": "overhead",
    "utilisation": "idle",
    "work_scaling": "slower work",
}
_COLOURS = {
    _USEFUL: "#009E73",
    "imbalance": "#E69F00",
    "overhead": "#CC79A7",
    "idle": "#56B4E9",
    "slower work": "#0072B2",
    _UNKNOWN: "#999999",
}


def time_spent(study: Study) -> Section | None:
    lines = [
        line
        for line in along_workers(over_seeds(study))
        if any(series.efficiency.known for series in line[1:])
    ]
    if not lines:
        return None
    section = Section(
        "Where the time went",
        "Each bar is all the workers' time, and its useful part is the efficiency. Imbalance is "
        "waiting for the busiest worker, overhead is time in which even that one has no task, and "
        "slower work is the extra time that the same tasks take beside each other.",
        "Whiskers are the efficiency's 95% interval.",
        leading=any(series.stored.get("diagnosis") for line in lines for series in line),
    )
    omit = changing_with_workers(lines)
    most = min(LINES, max(1, _ROWS_IN_A_PANEL // (max(map(len, lines)) - 1)))
    for weak in (False, True):
        alike = [line for line in lines if line[0].weak == weak]
        for own in panels(section, alike, omit, kept_of(()), most):
            section.plots += [plot for panel in own if (plot := _plot(panel))]
    drawn = {row[0] for plot in section.plots for row in plot.rows}
    if "idle" in drawn:
        section.note(
            "A program's tasks cannot be seen, so its imbalance and overhead show as idle."
        )
    if _UNKNOWN in drawn:
        section.note("A folder of an earlier format does not record why time was lost.")
    section.table = _table(lines, omit)
    return section


def shares_of(series: Series) -> dict[str, float]:
    """They add up to all the time, unless a factor is above 1 and so gives time back."""
    useful = series.efficiency.value
    factors = {name: series.figure(name).value for name in _LOSSES}
    if math.isfinite(factors["scheduling_efficiency"]):
        del factors["utilisation"]
    losses, left = {}, 1.0
    for name, factor in factors.items():
        if math.isfinite(factor):
            losses[_LOSSES[name]], left = max(0, left * (1 - factor)), left * factor
    # The factors are medians, and multiply to the efficiency only roughly.
    lost, explained = max(0, 1 - useful), sum(losses.values())
    if not explained:
        return {_USEFUL: useful} | ({_UNKNOWN: lost} if lost else {})
    return {_USEFUL: useful} | {name: lost * loss / explained for name, loss in losses.items()}


def _plot(panel: Panel) -> Plot | None:
    names = panel.named() if len(panel.lines) > 1 else [""]
    stacks = [
        Stack(naming.title(name, _workers(series)), shares_of(series), series.efficiency)
        for name, line in zip(names, panel.lines, strict=True)
        for series in line[1:]
        if series.efficiency.known
    ]
    kind = "weak-time-spent" if panel.first.weak else "efficiency"
    title = _with_scaling("Where the time went", panel.first)
    axis = Axis("Share of the workers' time (%)", text.percent)
    name, heading = panel.heading(f"{kind}-{topic_slug(panel)}", title)
    return stack_plot(name, heading, axis, stacks, _COLOURS, panel.is_small) if stacks else None


def _workers(series: Series) -> str:
    workers = naming.workers(series.ranks, series.threads)
    return f"{workers} (too many)" if series.oversubscribed else workers


def _with_scaling(words: str, series: Series) -> str:
    return f"{words}, weak scaling" if series.weak else words


def _table(lines: list[Line], omit: list[str]) -> Table:
    def factor(series: Series, name: str) -> tuple[str, str]:
        is_split = name == "utilisation" and series.figure("scheduling_efficiency").known
        return estimate_cells(Estimate() if is_split else series.figure(name), text.percent)

    rows = [
        (
            _with_scaling(name, series),
            text.count(series.workers),
            *estimate_cells(series.efficiency, text.percent),
            *(cell for column in _LOSSES for cell in factor(series, column)),
            text.factor(series.figure("speedup_ceiling").value),
            text.number(series.karp_flatt),
            series.stored.get("lost_to") or remark(series),
        )
        for name, line in named(lines, omit, always=(naming.PROBLEM,))
        for series in line[1:]
    ]
    figures = "Efficiency", "Load balance", "Scheduling", "Utilisation", "Work scaling"
    header = (cell for name in figures for cell in (name, "95% interval"))
    return Table(("Job", "Workers", *header, "Ceiling", "Karp-Flatt", "Lost to"), rows)
