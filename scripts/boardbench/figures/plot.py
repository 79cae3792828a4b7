"""One figure, as wide as a column of a paper. Its title and legend lie outside the axes, and the
page grows to hold them, so that nothing covers the data and nothing is clipped."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox, offset_copy

from ..results import text
from ..results.estimate import Estimate, Floats
from ..results.model import grouped
from ..results.series import Series
from . import ticks
from .style import GREY, Style

DPI = 220
BAND_OPACITY = 0.16
# A shorter logarithmic axis would make noise look like a trend.
_MIN_LOG_SPAN = 2.5
_HEADROOM = 1.5
# Through more marks than this, a band is clearer than whiskers.
_FEW_MARKS = 3
# In points: how far each series' whiskers stand aside, so that none hides another.
_ASIDE = (0, 2.6, -2.6, 5.2, -5.2)

# In inches.
_WIDTH, _HEIGHT = 3.8, 2.2
SMALL = 0.66
_LEFT, _RIGHT, _BELOW, _ABOVE = 0.65, 0.2, 0.45, 0.1
_PADDING = 0.06
UNLABELLED_WIDTH = _WIDTH + _LEFT - _RIGHT

# In characters.
_TITLE_WIDTH = 52
LABEL_WIDTH = 68
_KEY_WIDTH = 7

_TIE = "\N{NO-BREAK SPACE}"
# In points: how near a line hides another, and what the hidden line and its markers gain.
_NEAR, _WIDER, _LARGER = 0.7, 1.7, 2.2


class Axis(NamedTuple):
    """Its label, with any unit in brackets, and how to show a value along it."""

    label: str = ""
    show: text.Show = text.plain


_NO_AXIS = Axis()


@dataclass(frozen=True)
class Mark:
    """A point of a line. One that timed out is a cross, at `y` or else on the x axis."""

    x: float
    y: Estimate = field(default_factory=Estimate)
    hollow: bool = False
    timed_out: bool = False

    @staticmethod
    def of(series: Series, x: float, y: Estimate) -> "Mark":
        return Mark(x, y, series.oversubscribed, bool(series.timeouts))


@dataclass(frozen=True)
class Tip:
    """What the page says when a reader points at a place in the data."""

    series: str
    x: float
    y: float
    words: str
    from_x: float | None = None
    """Where its bar begins, all of which can be pointed at."""


class Plot:
    """`name` is the stem of its files. Sizes are of the axes, and a `small` one is one of many.

    Beside the drawing it keeps what the page needs: the `rows` of its data under `header`, its
    `tips`, and the `layers` that a reader can switch off.
    """

    def __init__(
        self,
        name: str,
        title: str,
        x: Axis = _NO_AXIS,
        y: Axis = _NO_AXIS,
        width: float = _WIDTH,
        height: float = _HEIGHT,
        small: bool = False,
    ) -> None:
        self.small = small
        self.scale = SMALL if small else 1
        width, height = width * self.scale, height * (0.8 if small and y.label else 1)
        self.name, self.title, self.x, self.y = name, title, x, y
        self.header = ["Series", x.label, y.label, "95% low", "95% high", "Note"]
        self.rows: list[Sequence[object]] = []
        self.tips: list[Tip] = []
        self.layers: dict[str, str] = {}
        self.key_boxes: dict[str, Bbox] = {}
        self.hollow_means = "more threads than cores"
        self.has_intervals = False
        self.interval_shapes: set[str] = set()
        self.spread_means = "95% interval"
        self._series_keys: dict[str, Any] = {}
        self._symbol_keys: dict[str, Any] = {}
        self.wide = width > 1.2 * _WIDTH
        left = _LEFT if y.label else _RIGHT
        across, down = left + width + _RIGHT, _BELOW + height + _ABOVE
        self.figure = Figure(figsize=(across, down), dpi=DPI)
        self.axes = self.figure.add_axes(
            (left / across, _BELOW / down, width / across, height / down),
            xlabel=x.label,
            ylabel=y.label,
        )

    @contextmanager
    def layer(self, series: str) -> Iterator[None]:
        """Whatever is drawn meanwhile goes on and off with the series."""
        earlier = set(self.axes.get_children())
        yield
        name = self.layers.setdefault(series, f"series-{len(self.layers)}")
        for artist in set(self.axes.get_children()) - earlier:
            artist.set_gid(name)

    def record(self, series: str, x: float, y: Estimate, note: str = "", tip: bool = True) -> None:
        """Keeps a value for the figure's CSV and, with `tip`, for a reader to point at."""
        if not y.known:
            return
        self.has_intervals |= y.bounded
        across, up = self.x.show(x), self.y.show(y.value)
        spread = text.interval(y.low, y.high, self.y.show)
        self.rows.append((series, *across.values, *up.values, *(spread.values or ("", "")), note))
        if tip:
            self.tip(
                series,
                x,
                y.value,
                said(self.x, x),
                said(self.y, y.value),
                said_spread(self, spread),
                note,
            )

    def tip(
        self, series: str, x: float, y: float, *lines: str, from_x: float | None = None
    ) -> None:
        self.tips.append(Tip(series, x, y, "\n".join(filter(None, (series, *lines))), from_x))

    def series(
        self,
        label: str,
        style: Style,
        marks: Sequence[Mark],
        band: bool = False,
        joined: bool = True,
    ) -> None:
        """A line through the marks, with their intervals. It breaks where a value is missing."""
        look = {**style.line, "marker": style.marker, "linestyle": style.dashes if joined else ""}
        xs = [mark.x for mark in marks]
        with self.layer(label):
            ys = [math.nan if mark.timed_out else mark.y.value for mark in marks]
            self.axes.plot(xs, ys, zorder=3, **look)
            if any(mark.y.bounded for mark in marks):
                draw = self._band if band and len(marks) > _FEW_MARKS else self._whiskers
                draw(marks, style.colour)
            for mark in marks:
                self._remark(label, style, mark)
        self.series_key(label, **look)

    def _whiskers(self, marks: Sequence[Mark], colour: str) -> None:
        self.interval_shapes.add("whiskers")
        bounded = [mark for mark in marks if mark.y.bounded]
        xs = [x for mark in bounded for x in (mark.x, mark.x, math.nan)]
        ys = [y for mark in bounded for y in (mark.y.low, mark.y.high, math.nan)]
        (line,) = self.axes.plot(xs, ys, color=colour, linewidth=0.8, marker="_", markersize=3)
        aside = _ASIDE[len(self.layers) % len(_ASIDE)]
        line.set_transform(offset_copy(line.get_transform(), self.figure, aside, units="points"))

    def _band(self, marks: Sequence[Mark], colour: str) -> None:
        """A mark without an interval, such as a speed-up's start, pinches it."""
        self.interval_shapes.add("bands")
        ends = [(m.y.low, m.y.high) if m.y.bounded else (m.y.value, m.y.value) for m in marks]
        look = {"color": colour, "alpha": BAND_OPACITY, "linewidth": 0}
        self.axes.fill_between([mark.x for mark in marks], *zip(*ends, strict=True), **look)

    def _remark(self, label: str, style: Style, mark: Mark) -> None:
        """Records a mark, and draws what is special about it."""
        note = "timed out" if mark.timed_out else self.hollow_means if mark.hollow else ""
        self.record(label, mark.x, mark.y, note, tip=not mark.timed_out)
        if mark.timed_out and mark.y.known:
            stopped = f"Stopped at the limit of {self.y.show(mark.y.value)}"
            self.tip(label, mark.x, mark.y.value, said(self.x, mark.x), stopped)
        if mark.timed_out:
            look = {"marker": "x", "markersize": 6, "markeredgewidth": 1.4, "linestyle": ""}
            place = self.axes.transData if mark.y.known else self.axes.get_xaxis_transform()
            y = mark.y.value if mark.y.known else 0.03
            self.axes.plot(mark.x, y, color=style.colour, transform=place, zorder=4, **look)
            self.axes.update_datalim([(mark.x, 1)], updatey=False)
            self.symbol_key(note, **look)
        elif mark.hollow and mark.y.known:
            look = {"marker": style.marker, "markerfacecolor": "white", "linestyle": ""}
            self.axes.plot(mark.x, mark.y.value, color=style.colour, zorder=4, **look)
            self.symbol_key(note, **look | {"marker": "o"})

    def prediction(
        self, label: str, style: Style, predicted: Mapping[int, float], measured: Sequence[Mark]
    ) -> None:
        """A line for what is predicted, and markers for what was measured."""
        line = style.line if predicted else {"color": style.colour, "linestyle": ""}
        with self.layer(label):
            self.axes.plot(list(predicted), list(predicted.values()), **line)
        for x, y in predicted.items():
            self.record(label, x, Estimate(y), "predicted")
        if predicted:
            self.symbol_key("predicted")
        if measured:
            self.symbol_key("measured", marker="o", linestyle="")
        self.series(label, style, measured, joined=False)
        self.series_key(label, marker=style.marker if measured else "", **line)

    def series_key(self, label: str, **look: Any) -> None:
        self._series_keys[label] = Line2D([], [], **look)

    def symbol_key(self, label: str, **look: Any) -> None:
        """A legend entry that explains a kind of line or marker, after those of the series."""
        self._symbol_keys.setdefault(label, Line2D([], [], **{"color": GREY, **look}))

    def log_y(self) -> None:
        self.axes.set_yscale("log")
        low, high = self.axes.get_ylim()
        stretch = math.sqrt(max(1, _MIN_LOG_SPAN * low / high))
        self.axes.set_ylim(low / stretch, high * stretch)
        ticks.logarithmic(self.axes.yaxis)

    def crop_y(self, highest: float) -> None:
        """Lets a wild interval or a guide run off the top, rather than flatten the values."""
        self.axes.set_ylim(top=min(self.axes.get_ylim()[1], _HEADROOM * highest))
        if self.axes.get_yscale() == "log":
            ticks.logarithmic(self.axes.yaxis)

    def shares_y(self, top: float = 1) -> None:
        self.axes.set_ylim(-0.03 * top, 1.04 * top)
        ticks.shares(self.axes.yaxis)

    def finish(self) -> Bbox:
        """Adds the title and the legends, and gives the page that holds everything, in inches."""
        title = wrap(self.title, round(_TITLE_WIDTH * self.scale * (1.1 if self.small else 1)))
        self.axes.set_title(title, loc="left", y=1, pad=9, fontsize=9 if self.small else 10)
        _explain(self.axes.xaxis, self.x)
        _explain(self.axes.yaxis, self.y)
        _widen_hidden(self._main_lines())
        renderer = FigureCanvasAgg(self.figure).get_renderer()
        top = -0.01
        for keys in filter(None, (self._series_keys, self._symbol_keys)):
            top = self._add_legend(keys, top, renderer)
        drawn = self.figure.get_tightbbox(renderer).padded(_PADDING)
        return Bbox.union([drawn, self.figure.bbox_inches]) if self.axes.axison else drawn

    def _main_lines(self) -> list[Line2D]:
        """Of each series, the widest line."""
        drawn = (line for line in self.axes.lines if line.get_linestyle() != "None")
        layers = grouped((line for line in drawn if line.get_gid()), Line2D.get_gid)
        return [max(own, key=Line2D.get_linewidth) for own in layers.values()]

    def _add_legend(self, keys: dict[str, Any], top: float, renderer: Any) -> float:
        """Returns where it ends below."""
        room = round(LABEL_WIDTH * self.scale)
        # matplotlib leaves out a label that starts with an underscore.
        labels = [wrap(label, room - _KEY_WIDTH) for label in keys]
        legend = self.figure.legend(
            keys.values(),
            [label.replace("_", "n", 1) for label in labels],
            loc="upper left",
            bbox_to_anchor=(self.axes.get_position().x0, top),
            ncols=_columns(list(keys), room),
            borderaxespad=0,
            borderpad=0.25,
        )
        for key, label, words, line in zip(
            keys, labels, legend.get_texts(), legend.get_lines(), strict=True
        ):
            words.set_text(label)
            for artist in (words, line) if key in self.layers else ():
                artist.set_gid(f"legend-{self.layers[key]}")
        bottom: float = legend.get_window_extent(renderer).y0 / self.figure.bbox.height
        legend.draw(renderer)  # Only drawing puts the entries in their places.
        for key, words in zip(keys, legend.get_texts(), strict=True):
            self.key_boxes[key] = words.get_window_extent(renderer).frozen()
        return bottom


def _explain(drawn: Any, axis: Axis) -> None:
    """Times get their units at each tick, and a logarithmic scale says that it is one."""
    label = drawn.get_label_text()
    if axis.show is text.seconds:
        label = label.removesuffix(" (s)")
        ticks.durations(drawn)
    if label and drawn.get_scale() != "linear" and "log" not in label:
        label += "\nlog scale" if drawn.axis_name == "y" else ", log scale"
    drawn.set_label_text(label)


def said(axis: Axis, value: float) -> str:
    return f"{axis.label.partition(' (')[0]}: {axis.show(value)}"


def said_spread(plot: Plot, spread: str) -> str:
    return spread and f"{plot.spread_means}: {spread}"


def _columns(labels: list[str], room: int) -> int:
    widths = [len(label) + _KEY_WIDTH for label in labels]
    most = len(labels) if sum(widths) <= room else max(1, room // max(widths))
    return math.ceil(len(labels) / math.ceil(len(labels) / most))


def wrap(label: str, width: int) -> str:
    """On four lines at most. A number stays with the word after it."""
    tied = re.sub(r"(?<=\d) (?=[a-z])", _TIE, label)
    return textwrap.fill(tied, max(width, 20), max_lines=4, placeholder="…").replace(_TIE, " ")


def _widen_hidden(lines: Sequence[Line2D]) -> None:
    """Makes a line wider than the later ones that follow the same course, to keep it in sight."""
    depths = [0] * len(lines)
    for index in reversed(range(len(lines))):
        covers = (n for n in range(index + 1, len(lines)) if _hides(lines[n], lines[index]))
        depths[index] = max((depths[later] + 1 for later in covers), default=0)
    for line, depth in zip(lines, depths, strict=True):
        line.set_linewidth(line.get_linewidth() + depth * _WIDER)
        line.set_markersize(line.get_markersize() + depth * _LARGER)


def _hides(later: Line2D, earlier: Line2D) -> bool:
    """Whether it covers most of the other's length."""
    above, below = _course(later), _course(earlier)
    if min(len(above), len(below)) < 2:
        return False
    xs = np.linspace(below[0, 0], below[-1, 0], 50)
    cover = np.interp(xs, above[:, 0], above[:, 1], left=np.inf, right=np.inf)
    gaps = cover - np.interp(xs, below[:, 0], below[:, 1])
    return bool(np.mean(np.abs(gaps) < _NEAR) > 0.6)


def _course(line: Line2D) -> Floats:
    """Its corners from left to right, in points."""
    corners = line.get_transform().transform(line.get_path().vertices) * 72 / line.figure.dpi
    corners = corners[np.isfinite(corners).all(axis=1)]
    ordered: Floats = corners[np.argsort(corners[:, 0], kind="stable")]
    return ordered
