"""Where the workers' time went: the efficiency, and what each of its factors takes."""

import math

from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.point import Point
from ..results.study import Study
from .bars import Stack, stack_plot
from .panels import LINES, Panel, panels, topic_slug
from .plot import Axis, Plot
from .scaling import along_workers, changing_with_workers, kept_of
from .section import Section, Table
from .series import Series, estimate_cells, named, remark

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
    series = along_workers(over_seeds(study))
    series = [line for line in series if any(point.efficiency.known for point in line[1:])]
    if not series:
        return None
    section = Section(
        "Where the time went",
        "Each bar is all the workers' time, and its useful part is the efficiency. Imbalance is "
        "waiting for the busiest worker, overhead is time in which even that one has no task, and "
        "slower work is the extra time that the same tasks take beside each other.",
        "Whiskers are the efficiency's 95% interval.",
        leading=any(point.stored.get("diagnosis") for line in series for point in line),
    )
    omit = changing_with_workers(series)
    lines = min(LINES, max(1, _ROWS_IN_A_PANEL // (max(map(len, series)) - 1)))
    for weak in (False, True):
        alike = [line for line in series if line[0].weak == weak]
        for own in panels(section, alike, omit, kept_of(()), lines):
            section.plots += [plot for panel in own if (plot := _plot(panel))]
    drawn = {row[0] for plot in section.plots for row in plot.rows}
    if "idle" in drawn:
        section.note(
            "A program's tasks cannot be seen, so its imbalance and overhead show as idle."
        )
    if _UNKNOWN in drawn:
        section.note("A folder of an earlier format does not record why time was lost.")
    section.table = _table(series, omit)
    return section


def shares_of(point: Point) -> dict[str, float]:
    """They add up to all the time, unless a factor is above 1 and so gives time back."""
    useful = point.efficiency.value
    factors = {name: point.figure(name).value for name in _LOSSES}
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
        Stack(naming.title(name, _workers(point)), shares_of(point), point.efficiency)
        for name, line in zip(names, panel.lines, strict=True)
        for point in line[1:]
        if point.efficiency.known
    ]
    kind = "weak-time-spent" if panel.first.weak else "efficiency"
    title = "Where the time went" + ", weak scaling" * panel.first.weak
    axis = Axis("Share of the workers' time (%)", text.percent)
    name, heading = panel.heading(f"{kind}-{topic_slug(panel)}", title)
    return stack_plot(name, heading, axis, stacks, _COLOURS, panel.is_small) if stacks else None


def _workers(point: Point) -> str:
    return naming.workers(point.ranks, point.threads) + " (too many)" * point.oversubscribed


def _table(series: list[Series], omit: list[str]) -> Table:
    def factor(point: Point, name: str) -> tuple[str, str]:
        is_split = name == "utilisation" and point.figure("scheduling_efficiency").known
        return estimate_cells(Estimate() if is_split else point.figure(name), text.percent)

    rows = [
        (
            naming.title(name, "weak scaling" * point.weak),
            text.count(point.workers),
            *estimate_cells(point.efficiency, text.percent),
            *(cell for column in _LOSSES for cell in factor(point, column)),
            text.factor(point.figure("speedup_ceiling").value),
            text.number(point.karp_flatt),
            naming.title(
                point.stored.get("lost_to", ""), remark(point) * (not point.stored.get("lost_to"))
            ),
        )
        for name, line in named(series, omit, always=(naming.PROBLEM,))
        for point in line[1:]
    ]
    figures = "Efficiency", "Load balance", "Scheduling", "Utilisation", "Work scaling"
    header = (cell for name in figures for cell in (name, "95% interval"))
    return Table(("Job", "Workers", *header, "Ceiling", "Karp-Flatt", "Lost to"), rows)
