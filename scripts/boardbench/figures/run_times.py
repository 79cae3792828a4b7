"""The figures of any search with attempts: the share solved, its tail, the cost by cutoff, and two
solvers problem by problem. A workload with restarts of its own hands in its own lines."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis import intervals
from ..analysis.attempts import Advice, Attempts
from ..analysis.findings import Finding
from ..analysis.run_times import cost_with_cutoff
from ..analysis.survival import Survival
from ..results import text
from ..results.estimate import Estimate, Floats
from . import ticks
from .lines import IDEAL, estimate_cells
from .plot import Axis, Mark, Plot
from .section import Section, Table
from .style import Style

SHARES = (0.1, 0.5, 0.9)
MAX_LINES = 5
TIP_EVERY = 6
_SAMPLES = 160
_THIN = {"linewidth": 0.5, "alpha": 0.7}
# Further above the best, a curve of costs rests on a success or two.
_MOST_DRAWN = 30
_MOST_TIPS = 200


class Line(NamedTuple):
    label: str
    style: Style
    attempts: Attempts
    advice: Advice | None = None


def cost_axis(unit: str, label: str = "{}") -> Axis:
    """`label` has a place for "time", "steps" or "nodes"."""
    if unit == "seconds":
        return Axis(f"{label.format('time').capitalize()} (s)", text.seconds)
    return Axis(label.format(unit).capitalize(), text.whole)


def sample_costs(first: float, last: float, unit: str = "steps") -> Floats:
    """Evenly spaced on a logarithmic axis, from the first to the last."""
    if unit == "seconds":
        return np.geomspace(first, last, _SAMPLES)
    spaced = np.geomspace(max(1, first), max(1, last), _SAMPLES).round()
    costs: Floats = np.unique(np.append(spaced, (first, last)))
    return costs


def log_x(plot: Plot, first: float, last: float, unit: str = "steps") -> None:
    """For whole numbers, it has a place for 0."""
    if unit == "seconds":
        plot.axes.set(xscale="log", xlim=(first, last * 1.2))
    else:
        plot.axes.set_xscale("symlog", linthresh=1, linscale=0.4)
        plot.axes.set_xlim(first, max(10, last * 1.2))
    ticks.logarithmic(plot.axes.xaxis)


def _span(lines: Sequence[Line]) -> tuple[float, float, str]:
    costs, unit = np.concatenate([line.attempts.costs for line in lines]), lines[0].attempts.unit
    first = costs[costs > 0].min(initial=1e9) / 1.5 if unit == "seconds" else costs.min() // 2
    return first, costs.max(), unit


def _draw_steps(plot: Plot, line: Line, costs: Floats, shares: Floats) -> None:
    """An arrow marks the end of a line on which some attempts are still unsolved."""
    with plot.layer(line.label):
        plot.axes.step(costs, shares, where="post", **line.style.line)
        if line.attempts.survival.unsolved[-1] > 0:
            end = {"marker": ">", "linestyle": ""}
            plot.axes.plot(costs[-1], shares[-1], color=line.style.colour, **end)
            plot.symbol_key("stopped", **end)
    for nth, (cost, share) in enumerate(zip(costs, shares, strict=True), 1):
        plot.record(line.label, cost, Estimate(share), tip=(len(costs) - nth) % TIP_EVERY == 0)
    plot.series_key(line.label, **line.style.line)


def _corners(curve: Survival, first: float, unit: str) -> Floats:
    """Where a curve changes, or a sample if that is too often to draw."""
    if len(curve.costs) > _SAMPLES:
        return sample_costs(first, curve.costs[-1], unit)
    return np.union1d([first], curve.costs[curve.costs > first])


def solved_plot(name: str, title: str, noun: str, lines: Sequence[Line]) -> Plot:
    """The run-time distribution. Where the attempts are problems, it is a cactus plot."""
    first, last, unit = _span(lines)
    plot = Plot(name, title, cost_axis(unit), Axis(f"{noun} solved (%)", text.percent))
    for line in lines:
        costs = _corners(line.attempts.survival, first, unit)
        _draw_steps(plot, line, costs, line.attempts.survival.solved_by(costs))
    plot.shares_y()
    log_x(plot, first, last, unit)
    return plot


def tail_plot(name: str, title: str, noun: str, lines: Sequence[Line]) -> Plot:
    """The share still unsolved, on log-log axes, where a heavy tail is a straight line."""
    first, last, unit = _span(lines)
    plot = Plot(name, title, cost_axis(unit), Axis(f"{noun} still unsolved (%)", text.percent))
    least = min(
        max(line.attempts.survival.unsolved[-1] / 4, 0.5 / line.attempts.count) for line in lines
    )
    for line in lines:
        curve = line.attempts.survival
        costs = _corners(curve, first, unit)
        _draw_steps(plot, line, costs, 1 - curve.solved_by(costs))
        smooth = sample_costs(first, last, unit)
        if np.isfinite(shares := 1 - curve.memoryless(smooth)).any():
            with plot.layer(line.label):
                plot.axes.plot(smooth, shares.clip(least / 2), color=line.style.colour, **_THIN)
            plot.symbol_key("exponential of the same median", **_THIN)
    plot.axes.set(yscale="log", ylim=(least, 1.2))
    ticks.logarithmic(plot.axes.yaxis)
    plot.axes.set_yticklabels([f"{100 * tick:g}" for tick in plot.axes.get_yticks()])
    log_x(plot, first, last, unit)
    return plot


def solved_header(unit: str) -> tuple[str, ...]:
    word = "Time" if unit == "seconds" else unit.capitalize()
    return "Solved", "95% interval", *(f"{word} to {text.percent(share)}" for share in SHARES)


def solved_cells(attempts: Attempts) -> tuple[str, ...]:
    show = cost_axis(attempts.unit).show
    return (
        *estimate_cells(intervals.share(attempts.successes, attempts.count), text.percent),
        *(show(attempts.survival.cost_to_solve(share)) for share in SHARES),
    )


def scatter_plot(
    name: str, title: str, labels: Sequence[str], times: Mapping[str, tuple[float, float]]
) -> Plot:
    """Two solvers' times on each problem. An infinite one is drawn along the edge."""
    x, y = (Axis(f"Time of {label} (s)", text.seconds) for label in labels)
    plot = Plot(name, title, x, y, width=3, height=3)
    pairs = np.array(list(times.values()))
    finite = pairs[np.isfinite(pairs) & (pairs > 0)]
    low, edge = finite.min() / 1.5, finite.max() * 2
    placed = pairs.clip(low, edge)
    plot.axes.plot(*placed.T, marker="o", markersize=3.5, linestyle="", alpha=0.6, color="#0072B2")
    plot.axes.plot((low, edge), (low, edge), **IDEAL)
    plot.symbol_key("equal times", **IDEAL)
    if np.isinf(pairs).any():
        dotted = IDEAL | {"linestyle": ":"}
        plot.axes.plot((low, edge, edge), (edge, edge, low), **dotted)
        plot.symbol_key("unsolved", **dotted)
    plot.header = ["Problem", x.label, y.label]
    for (problem, pair), (across, up) in zip(times.items(), placed, strict=True):
        plot.rows.append((problem, *(time if time < math.inf else "" for time in pair)))
        said = (text.seconds(time) if time < math.inf else "unsolved" for time in pair)
        if len(times) <= _MOST_TIPS:
            plot.tip(problem, across, up, *map("{}: {}".format, labels, said))
    plot.axes.set(xscale="log", yscale="log", xlim=(low, edge * 1.3), ylim=(low, edge * 1.3))
    ticks.logarithmic(plot.axes.xaxis)
    ticks.logarithmic(plot.axes.yaxis)
    return plot


def cost_curve(attempts: Attempts) -> dict[float, float]:
    """The cost of a success at each cutoff that solves every problem which was solved at all."""
    problems = [(costs, solved) for costs, solved in attempts.by_problem if solved.any()]
    longest = max((costs.max() for costs, _ in problems), default=0)
    if not longest > 0:
        return {}
    # A success that cost nothing would make an ever shorter cutoff look ever better.
    shortest = min(costs[costs > 0].min(initial=longest) for costs, _ in problems)
    cutoffs = sample_costs(shortest, longest, attempts.unit)
    curve = {cutoff: cost_with_cutoff(problems, cutoff) for cutoff in cutoffs}
    most = max(_MOST_DRAWN * min(curve.values()), curve[longest])
    return {cutoff: cost for cutoff, cost in curve.items() if cutoff > 0 and cost <= most}


def cutoff_plot(name: str, title: str, lines: Sequence[Line]) -> Plot:
    """Each line must have a `cost_curve`."""
    unit = lines[0].attempts.unit
    plot = Plot(name, title, cost_axis(unit, "cutoff in {}"), cost_axis(unit, "expected {}"))
    for label, style, attempts, advice in lines:
        curve = cost_curve(attempts)
        with plot.layer(label):
            plot.axes.plot(list(curve), list(curve.values()), **style.line)
        for nth, (cutoff, cost) in enumerate(curve.items()):
            plot.record(label, cutoff, Estimate(cost), tip=nth % TIP_EVERY == 0)
        if advice:
            best = [Mark(advice.cutoff, advice.cost)] if advice.helps else []
            plot.series(label, style, [*best, Mark(max(curve), advice.uncut_cost)], joined=False)
        plot.series_key(label, marker=style.marker if advice else "", **style.line)
    log_x(plot, plot.axes.dataLim.x0 / 1.3, plot.axes.dataLim.x1, unit)
    plot.log_y()
    return plot


def cutoff_section(title: str, advice: Mapping[str, Advice]) -> Section:
    """The engine's advice on the searches with these names. The caller adds the plots."""
    helped = [name for name, each in advice.items() if each.helps]
    section = Section(
        title,
        "What a solution costs on average if the search starts afresh after the cutoff, as a mean "
        "over the problems. The right end of a line is the search as it ran. The best cutoff is "
        "judged on attempts that had no part in choosing it, so its marker may lie above the line.",
        leading=bool(helped),
    )
    header = "Without a cutoff", "95% interval", "With it", "95% interval", "Gain", "95% interval"
    rows = [(name, *_advice_cells(each)) for name, each in advice.items()]
    section.table = Table(("Search", "Advice", *header), rows, labels=2) if rows else None
    if helped:
        best = max(helped, key=lambda name: advice[name].gain.value)
        section.findings = [_finding(best, advice[best])]
    if any(each.unsolved_problems for each in advice.values()):
        section.note("A problem that no attempt solved is left out, since its cost is not known.")
    return section


def _amount(cost: float, unit: str) -> str:
    return text.seconds(cost) if unit == "seconds" else f"{text.whole(cost)} {unit}"


def _advice_cells(advice: Advice) -> tuple[str, ...]:
    show, words = cost_axis(advice.unit).show, "No cutoff is shown to help"
    if advice.helps:
        words = advice.options or f"A new seed after {_amount(advice.cutoff, advice.unit)}"
    return (
        words,
        *estimate_cells(advice.uncut_cost, show),
        *estimate_cells(advice.cost, show),
        *estimate_cells(advice.gain, text.factor),
    )


def _finding(name: str, advice: Advice) -> Finding:
    _, without, _, _, spread, gain, _ = _advice_cells(advice)
    detail = (
        f"For {name}, {advice.options or 'a new seed after each cutoff'} should take "
        f"{_amount(advice.cost.value, advice.unit)} for each solution (95% interval {spread}) in "
        f"place of {without}, a gain of {gain}."
    )
    return Finding("Restarts", f"Restart every {_amount(advice.cutoff, advice.unit)}", detail, 2)
