"""Rows of dots or of stacked bars, each under its label and value, so that long labels fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..results import text
from ..results.estimate import Estimate
from . import ticks
from .plot import LABEL_WIDTH, UNLABELLED_WIDTH, Axis, Plot, said, said_spread, wrap
from .style import GREY, INK, PAPER, RULE

# In inches.
_THICKNESS = 0.13
_LINE_HEIGHT = 0.14


@dataclass(frozen=True)
class Bar:
    """A bar that `timed_out` is only a bound."""

    label: str
    value: str
    colour: str
    length: Estimate = field(default_factory=Estimate)
    timed_out: bool = False


@dataclass(frozen=True)
class Stack:
    """A bar in named parts, of which the first has an interval."""

    label: str
    parts: Mapping[str, float]
    first: Estimate


def dot_plot(name: str, title: str, axis: Axis, bars: Sequence[Bar]) -> Plot:
    """Ratios on a logarithmic axis, where each row has a tick at 1."""

    def draw(plot: Plot, bar: Bar, y: float) -> None:
        _record(plot, bar, y)
        if bar.length.known:
            plot.axes.plot(1, y, "|", color=GREY, markersize=10, markeredgewidth=1.2)
            _draw_dot(plot, bar, y)

    plot = _rows(name, title, axis, bars, draw)
    plot.axes.set_xscale("log")
    plot.axes.margins(x=0.08)
    ticks.logarithmic(plot.axes.xaxis)
    return plot


def stack_plot(
    name: str,
    title: str,
    axis: Axis,
    stacks: Sequence[Stack],
    colours: Mapping[str, str],
) -> Plot:
    """The parts are shares of a whole, and are the series that a reader can switch off."""
    remaining, edge = iter(stacks), {"edgecolor": PAPER, "linewidth": 0.5}

    def draw(plot: Plot, bar: Bar, y: float) -> None:
        start = 0.0
        for nth, (part, share) in enumerate(next(remaining).parts.items()):
            estimate = Estimate(share) if nth else bar.length
            spread = text.interval(estimate.low, estimate.high, axis.show)
            with plot.layer(part):
                plot.axes.barh(y, share, _THICKNESS, start, color=colours[part], **edge)
                _draw_whisker(plot, estimate, y)
            plot.series_key(part, color=colours[part], linewidth=6, solid_capstyle="butt")
            plot.rows.append(
                (part, bar.label, *axis.show(share).values, *(spread.values or ("", "")))
            )
            words = f"{bar.label}: {axis.show(share)}", said_spread(plot, spread)
            plot.tip(part, start + share, y, *words, from_x=start)
            start += share

    bars = [Bar(stack.label, axis.show(stack.first.value), INK, stack.first) for stack in stacks]
    plot = _rows(name, title, axis, bars, draw)
    plot.header = ["Part", "Series", axis.label, "95% low", "95% high"]
    plot.axes.set_xlim(0, max(1.005, *(stack.first.value for stack in stacks)))
    ticks.shares(plot.axes.xaxis)
    return plot


def _rows(
    name: str,
    title: str,
    axis: Axis,
    bars: Sequence[Bar],
    draw: Callable[[Plot, Bar, float], None],
) -> Plot:
    """`draw` also records each bar, for the figure's CSV and its tips."""
    labels = [wrap(bar.label, LABEL_WIDTH - len(bar.value) - 6) for bar in bars]
    row = 2 * _THICKNESS + _LINE_HEIGHT * max(label.count("\n") + 1 for label in labels)
    plot = Plot(name, title, axis, width=UNLABELLED_WIDTH, height=row * len(bars))
    plot.header = ["Series", axis.label, "95% low", "95% high", "Note"]
    axes = plot.axes
    for index, (bar, label) in enumerate(zip(bars, labels, strict=True)):
        y = row * (len(bars) - 1 - index) + _THICKNESS
        above = {"y": y + 0.65 * _THICKNESS, "va": "bottom", "fontsize": 8}
        axes.text(0, s=label, transform=axes.get_yaxis_transform(), **above)
        axes.text(1, s=bar.value, ha="right", transform=axes.get_yaxis_transform(), **above)
        plot.has_intervals |= bar.length.bounded
        draw(plot, bar, y)
    axes.set(ylim=(0, row * len(bars)), yticks=[])
    axes.grid(False)
    axes.spines["left"].set_visible(False)
    return plot


def _record(plot: Plot, bar: Bar, y: float) -> None:
    length, show = bar.length, plot.x.show
    spread = text.interval(length.low, length.high, show)
    note = bar.value if bar.timed_out or not length.known else ""
    numbers = *(show(length.value).values or ("",)), *(spread.values or ("", ""))
    plot.rows.append((bar.label, *numbers, note))
    if length.known:
        value = note or said(plot.x, length.value)
        plot.tip(bar.label, length.value, y, value, said_spread(plot, spread))


def _draw_whisker(plot: Plot, length: Estimate, y: float) -> None:
    for colour, weight in (("white", 2), (INK, 0.9)) if length.bounded else ():
        look = {"color": colour, "linewidth": weight, "markeredgewidth": weight, "marker": "|"}
        plot.axes.plot((length.low, length.high), (y, y), **look)


def _draw_dot(plot: Plot, bar: Bar, y: float) -> None:
    plot.axes.axhline(y, color=RULE, linewidth=1.5, zorder=1)
    plot.axes.plot((bar.length.low, bar.length.high), (y, y), color=bar.colour, marker="|")
    plot.axes.plot(bar.length.value, y, "x" if bar.timed_out else "o", color=bar.colour, ms=6)
