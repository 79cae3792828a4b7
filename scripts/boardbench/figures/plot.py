"""One figure of one panel or several. Its title and legend lie outside the axes, and the page is
laid out around them, so that nothing covers the data and nothing is clipped."""

import io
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
from .style import GREY, PAPER, Style, house_style

DPI = 220
BAND_OPACITY = 0.16
# A shorter logarithmic axis would make noise look like a trend.
_MIN_LOG_SPAN = 2.5
_HEADROOM = 1.5
# Through more marks than this, a band is clearer than whiskers.
_FEW_MARKS = 3
# In points: how far each series' whiskers stand aside, so that none hides another.
_ASIDE = (0, 1.6, -1.6, 3.2, -3.2)

# In inches.
_WIDTH, _HEIGHT = 3.8, 2.2
_LEFT, _RIGHT = 0.65, 0.2
_NARROWEST_PANEL = 1.6
_PADDING, _GAP = 0.04, 0.1
UNLABELLED_WIDTH = _WIDTH + _LEFT - _RIGHT

# In characters.
LABEL_WIDTH = 68
_KEY_WIDTH = 7
_LETTERS_IN_AN_INCH, _TITLE_LETTERS_IN_AN_INCH = 14, 12

_TIE = "\N{NO-BREAK SPACE}"
# In points: how near a line hides another, and what the hidden line and its markers gain.
_NEAR, _WIDER, _LARGER = 0.7, 1.7, 2.2


class Axis(NamedTuple):
    """Its label, with any unit in brackets, and how to show a value along it."""

    label: str = ""
    show: text.Show = text.plain

    @property
    def name(self) -> str:
        return self.label.removesuffix(" (s)")


_NO_AXIS = Axis()


@dataclass(frozen=True)
class Mark:
    """A point of a line. It is hollow if it has `doubts`, and its `note` goes to its tip and CSV.

    One that timed out, or had another such `ending`, is a cross, at `y` or else on the x axis.
    """

    x: float
    y: Estimate = field(default_factory=Estimate)
    timed_out: bool = False
    ending: str = ""
    doubts: Sequence[str] = ()
    note: str = ""

    @staticmethod
    def of(series: Series, x: float, y: Estimate) -> "Mark":
        return Mark(x, y, timed_out=bool(series.timeouts), doubts=series.doubts)


@dataclass(frozen=True)
class Tip:
    """What the page says when a reader points at a place in the data."""

    series: str
    axes: Any
    x: float
    y: float
    words: str
    from_x: float | None = None
    """Where its bar begins, all of which can be pointed at."""


class _Figure(Figure):  # type: ignore[misc]
    """It keeps its fonts and sizes when a user saves it, and shows itself in a notebook."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with house_style():
            super().savefig(*arguments, **{"dpi": DPI} | options)

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=DPI * 2 // 3)
        return picture.getvalue()


class Plot:
    """`name` is the stem of its files, and `axes` is the panel that is being drawn on.

    `width` and `height` are those of the axes, in inches. With a `page_width`, the whole figure is
    exactly that wide, and its panels take what their labels leave.

    Beside the drawing it keeps what the page needs: the `rows` of its data under `header`, its
    `tips`, the `layers` that a reader can switch off, and the `arguments` of plot.py that draw it.
    """

    def __init__(
        self,
        name: str,
        title: str,
        x: Axis = _NO_AXIS,
        y: Axis = _NO_AXIS,
        width: float = _WIDTH,
        height: float = _HEIGHT,
        page_width: float | None = None,
        panels: Sequence[str] = ("",),
    ) -> None:
        self.name, self.title, self.x, self.y = name, title, x, y
        self.header = ["Series", x.label, y.label, "95% low", "95% high", "Note"]
        self.header += ["Panel"] if any(panels) else []
        self.rows: list[Sequence[object]] = []
        self.tips: list[Tip] = []
        self.layers: dict[str, str] = {}
        self.arguments: list[str] = []
        self.key_boxes: dict[str, Bbox] = {}
        self.has_intervals = False
        self.interval_shapes: set[str] = set()
        self.spread_means = "95% interval"
        self._series_keys: dict[str, Any] = {}
        self._symbol_keys: dict[str, Any] = {}
        self._doubts: list[str] = []
        self._page_width, self._columns = page_width, 1
        if page_width:
            rows = math.ceil(len(panels) / max(1, int(page_width / _NARROWEST_PANEL)))
            self._columns = math.ceil(len(panels) / rows)
            width = (page_width - _LEFT) / self._columns - _GAP
            height = min(max(0.62 * width, 1.5), 3.2) if self._columns == 1 else min(width, _HEIGHT)
        self._width, self._height = width, height
        self.wide = (page_width or width) > 1.3 * _WIDTH
        self.figure = _Figure(figsize=(width, height), dpi=DPI)
        self.panels: dict[str, Any] = {}
        for panel in panels:
            first = next(iter(self.panels.values()), None)
            labels = {"xlabel": x.label, "ylabel": y.label, "label": panel}
            self.panels[panel] = self.figure.add_axes(
                (0, 0, 1, 1), sharex=first, sharey=first, **labels
            )
        self.turn_to(panels[0])

    def turn_to(self, panel: str) -> None:
        self._panel, self.axes = panel, self.panels[panel]

    @property
    def letters_across(self) -> int:
        return round(_LETTERS_IN_AN_INCH * self._width)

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
        numbers = (
            *(across.values or [across]),
            *(up.values or [y.value]),
            *(spread.values or ("", "")),
        )
        self.rows.append((series, *numbers, note, *filter(None, [self._panel])))
        if tip:
            lines = said(self.x, x), said(self.y, y.value), said_spread(self, spread), note
            self.tip(series, x, y.value, *lines)

    def tip(
        self, series: str, x: float, y: float, *lines: str, from_x: float | None = None
    ) -> None:
        words = "\n".join(filter(None, (series, self._panel, *lines)))
        self.tips.append(Tip(series, self.axes, x, y, words, from_x))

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
                if band and len(marks) > _FEW_MARKS:
                    self._band(marks, style.colour)
                else:
                    self._whiskers(marks, style.colour, [*self.layers, label].index(label))
            for mark in marks:
                self.remark(label, style, mark)
        self.series_key(label, **look)

    def _whiskers(self, marks: Sequence[Mark], colour: str, nth: int) -> None:
        self.interval_shapes.add("whiskers")
        bounded = [mark for mark in marks if mark.y.bounded]
        xs = [x for mark in bounded for x in (mark.x, mark.x, math.nan)]
        ys = [y for mark in bounded for y in (mark.y.low, mark.y.high, math.nan)]
        (line,) = self.axes.plot(xs, ys, color=colour, linewidth=0.8, marker="_", markersize=3)
        aside = _ASIDE[nth % len(_ASIDE)]
        line.set_transform(offset_copy(line.get_transform(), self.figure, aside, units="points"))

    def _band(self, marks: Sequence[Mark], colour: str) -> None:
        """A mark without an interval, such as a speed-up's start, pinches it."""
        self.interval_shapes.add("bands")
        ends = [(m.y.low, m.y.high) if m.y.bounded else (m.y.value, m.y.value) for m in marks]
        look = {"color": colour, "alpha": BAND_OPACITY, "linewidth": 0}
        self.axes.fill_between([mark.x for mark in marks], *zip(*ends, strict=True), **look)

    def remark(self, label: str, style: Style, mark: Mark) -> None:
        """Records a mark, and draws what is special about it."""
        ending = (mark.ending or "timed out") if mark.timed_out else ""
        note = ", ".join(filter(None, (ending, mark.note, *mark.doubts)))
        self.record(label, mark.x, mark.y, note, tip=not ending)
        if ending and mark.y.known:
            how = "Stopped at the limit of" if ending == "timed out" else "Gave up after"
            stopped = f"{how} {self.y.show(mark.y.value)}"
            self.tip(label, mark.x, mark.y.value, said(self.x, mark.x), stopped)
        if ending:
            look = {"marker": "x", "markersize": 6, "markeredgewidth": 1.4, "linestyle": ""}
            place = self.axes.transData if mark.y.known else self.axes.get_xaxis_transform()
            y = mark.y.value if mark.y.known else 0.03
            self.axes.plot(mark.x, y, color=style.colour, transform=place, zorder=4, **look)
            self.axes.update_datalim([(mark.x, 1)], updatey=False)
            self.symbol_key(ending, **look)
        elif mark.doubts and mark.y.known:
            look = {"marker": style.marker, "markerfacecolor": PAPER, "linestyle": ""}
            self.axes.plot(mark.x, mark.y.value, color=style.colour, zorder=4, **look)
            self._doubts += mark.doubts

    def prediction(
        self,
        label: str,
        style: Style,
        predicted: Mapping[Any, Estimate],
        measured: Sequence[Mark],
        kind: str = "predicted",
    ) -> None:
        """A line for what is predicted, with a band if it has intervals, and markers for what was
        measured."""
        line = style.line if predicted else {"color": style.colour, "linestyle": ""}
        with self.layer(label):
            self.axes.plot(list(predicted), [y.value for y in predicted.values()], **line)
            if any(y.bounded for y in predicted.values()):
                self._band([Mark(x, y) for x, y in predicted.items()], style.colour)
        for x, y in predicted.items():
            self.record(label, x, y, kind)
        if predicted:
            self.symbol_key(kind)
        if measured:
            self.symbol_key("measured", marker="o", linestyle="")
        self.series(label, style, measured, joined=False)
        self.series_key(label, marker=style.marker if measured else "", **line)

    def series_key(self, label: str, **look: Any) -> None:
        self.legend_entry(label, Line2D([], [], **look))

    def legend_entry(self, label: str, handle: Any) -> None:
        if label:
            self._series_keys[label] = handle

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

    def finish(self) -> None:
        """Adds the title and the legends, and lays out the page. Call it once, and last."""
        if self._doubts:
            hollow = {"marker": "o", "markerfacecolor": PAPER, "linestyle": ""}
            self.symbol_key(f"hollow: {' or '.join(dict.fromkeys(self._doubts))}", **hollow)
        self._label_panels()
        renderer = FigureCanvasAgg(self.figure).get_renderer()
        left, below, right, above = self._margins(renderer)
        gap = self._gap(renderer)
        if self._page_width:
            page = self._page_width
            self._width = (page - left - right + gap) / self._columns - gap
        else:
            left = max(left, _LEFT) if self.y.label else left
            page = left + self._width + max(right, _RIGHT if self.axes.axison else 0)
        legends, y = [], _PADDING
        for keys in filter(None, (self._symbol_keys, self._series_keys)):
            legends.append((keys, self._add_legend(keys, (left, y), page, renderer)))
            y += legends[-1][1].get_window_extent(renderer).height / DPI
        row = below + self._height + above
        top = y + row * math.ceil(len(self.panels) / self._columns)
        height = top + self._add_title(top, page, renderer)
        self.figure.set_size_inches(page, height)
        for nth, axes in enumerate(self.panels.values()):
            down, across = divmod(nth, self._columns)
            x, y = left + across * (self._width + gap), top - (down + 1) * row + below
            axes.set_position((x / page, y / height, self._width / page, self._height / height))
            _widen_hidden(_main_lines(axes))
        if gap > _GAP and not any(axes.containers for axes in self.panels.values()):
            ticks.thin_out(self.axes.xaxis, renderer)  # Bars, unlike numbers, need every label.
        for keys, legend in legends:
            legend.draw(renderer)  # Only drawing puts the entries in their places.
            for key, words in zip(keys, legend.get_texts(), strict=True):
                self.key_boxes[key] = words.get_window_extent(renderer).frozen()

    def _label_panels(self) -> None:
        """Only the first column has the y axis' labels."""
        down = round(_LETTERS_IN_AN_INCH * self._height * 1.2)
        for nth, (panel, axes) in enumerate(self.panels.items()):
            _explain(axes.xaxis, self.x, self.letters_across + 4)
            _explain(axes.yaxis, self.y, down)
            axes.set_title(wrap(panel, self.letters_across), fontsize=8.5, pad=4, y=1)
            if nth % self._columns:
                axes.set_ylabel("")
                axes.tick_params(axis="y", which="both", labelleft=False)

    def _margins(self, renderer: Any) -> Floats:
        """What the labels take to the left, below, to the right and above, in inches."""
        reaches = [
            (axes.get_tightbbox(renderer).extents - axes.bbox.extents) * (-1, -1, 1, 1)
            for axes in self.panels.values()
        ]
        margins: Floats = np.max(reaches, axis=0) / DPI + _PADDING
        return margins

    def _gap(self, renderer: Any) -> float:
        """Between two panels, in inches, with room for the x labels that reach past their ends."""
        labels = ticks.level_labels(self.axes.xaxis).values() if self._columns > 1 else ()
        panel = self.axes.bbox
        reach = Bbox.union([panel, *(label.get_window_extent(renderer) for label in labels)])
        return _GAP + float(reach.width - panel.width) / DPI

    def _add_title(self, bottom: float, page: float, renderer: Any) -> float:
        """Returns its height."""
        if not self.title:
            return 0
        words = wrap(self.title, round(_TITLE_LETTERS_IN_AN_INCH * page))
        look = {"transform": self.figure.dpi_scale_trans, "fontsize": 9.5, "va": "bottom"}
        title = self.figure.text(_PADDING, bottom + _PADDING, words, **look)
        return float(title.get_window_extent(renderer).height / DPI + 2 * _PADDING)

    def _add_legend(
        self, keys: dict[str, Any], corner: tuple[float, float], page: float, renderer: Any
    ) -> Any:
        """In as many columns as fit the page. It starts at the axes' left edge if it has room."""
        room = round(_LETTERS_IN_AN_INCH * page)
        labels = [wrap(label, room - _KEY_WIDTH) for label in keys]
        most = min(len(keys), room // (_KEY_WIDTH + min(map(len, labels))) + 1)
        for columns in range(most, 0, -1):
            legend = self.figure.legend(
                keys.values(),
                # matplotlib leaves out a label that starts with an underscore.
                [label.replace("_", "n", 1) for label in labels],
                loc="lower left",
                ncols=math.ceil(len(keys) / math.ceil(len(keys) / columns)),
                borderaxespad=0,
                borderpad=0.25,
            )
            spare = page - legend.get_window_extent(renderer).width / DPI
            if spare >= 0 or columns == 1:
                break
            legend.remove()
        anchor = max(0, min(corner[0], spare)), corner[1]
        legend.set_bbox_to_anchor(anchor, self.figure.dpi_scale_trans)
        handles = legend.get_lines() or legend.get_patches()
        for key, label, words, handle in zip(
            keys, labels, legend.get_texts(), handles, strict=True
        ):
            words.set_text(label)
            for artist in (words, handle) if key in self.layers else ():
                artist.set_gid(f"legend-{self.layers[key]}")
        return legend


def _main_lines(axes: Any) -> list[Line2D]:
    """Of each series, the widest line."""
    drawn = (line for line in axes.lines if line.get_linestyle() != "None")
    layers = grouped((line for line in drawn if line.get_gid()), Line2D.get_gid)
    return [max(own, key=Line2D.get_linewidth) for own in layers.values()]


def _explain(drawn: Any, axis: Axis, room: int) -> None:
    """Times get their units at each tick, and a logarithmic scale says that it is one."""
    label = drawn.get_label_text()
    if axis.show is text.seconds:
        label = label.removesuffix(" (s)")
        ticks.durations(drawn)
    if label and drawn.get_scale() != "linear" and "log" not in label:
        label += f", log{_TIE}scale"
    drawn.set_label_text(wrap(label, room))


def said(axis: Axis, value: float) -> str:
    return f"{axis.label.partition(' (')[0]}: {axis.show(value)}"


def said_spread(plot: Plot, spread: str) -> str:
    return spread and f"{plot.spread_means}: {spread}"


def wrap(label: str, width: int, least: int = 20) -> str:
    """On four lines at most. A number stays with the word after it."""
    tied = re.sub(r"(?<=\d) (?=[a-z])", _TIE, label)
    return textwrap.fill(tied, max(width, least), max_lines=4, placeholder="…").replace(_TIE, " ")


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
