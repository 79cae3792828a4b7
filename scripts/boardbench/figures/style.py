"""Colours, markers and type. A method, or among several folders a label, has one colour."""

import warnings
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice

import matplotlib.style
from matplotlib.colors import to_hex, to_rgb

from ..results.model import Job, Source

INK = "#22272e"
GREY = "#6e7781"
RULE = "#e3e6ea"
PAPER = "#ffffff"
_ON_DARK = {INK: "#e6eaef", GREY: "#9aa4af", RULE: "#323941", PAPER: "#1b2026"}
_LIFT_ON_DARK = 0.6

# Safe for colour-blind readers: from the palettes of Okabe and Ito, and of Paul Tol.
_LABEL_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#332288", "#56B4E9")
_SPARE_COLOURS = ("#882255", "#44AA99", "#999933", "#332288", "#CC6677", "#AA4499", "#6699CC")
_PALETTE = _LABEL_COLOURS + _SPARE_COLOURS
_GREYS = ("#000000", "#777777", "#444444")
# How much white, or below 0 how much black, each further line of one method has in its colour.
_TINTS = (0, 0.4, -0.45, 0.2, -0.25)
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "----")
_MARKERS = "osD^v<>phP"
_DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)))

_RC = {
    "font.size": 8.5,
    "text.color": INK,
    "text.parse_math": False,  # A $ in a user's name is text.
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "legend.columnspacing": 1.4,
    "legend.handlelength": 2.4,
    "hatch.linewidth": 0.5,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "svg.fonttype": "none",  # Text stays text, to be searched and read aloud.
    "svg.hashsalt": "boardbench",  # The same figure gives the same file.
}


@dataclass(frozen=True)
class Style:
    colour: str
    marker: str = "o"
    dashes: object = "-"

    @property
    def line(self) -> dict[str, object]:
        return {"color": self.colour, "linestyle": self.dashes}


@contextmanager
def house_style() -> Iterator[None]:
    """For drawing and saving, whatever the user's own matplotlib settings are."""
    with matplotlib.style.context(["default", _RC]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def label_colour(source: Source) -> str:
    return _PALETTE[source.place % len(_PALETTE)]


def colour(job: Job) -> str:
    return label_colour(job.source) if job.source.label else _method_colour(job)


def _method_colour(job: Job) -> str:
    """Methods that have no colour of their own take the spare ones in turn."""
    spare = _SPARE_COLOURS[job.method_number % len(_SPARE_COLOURS)]
    return job.workload.colours.get(job.method, spare)


def tint(base: str, amount: float) -> str:
    """The colour mixed with so much white or, for an amount below 0, with black."""
    towards = 1 if amount > 0 else 0
    return (
        str(to_hex([part + (towards - part) * abs(amount) for part in to_rgb(base)]))
        if amount
        else base
    )


def on_dark(base: str) -> str:
    """What stands for a colour on a dark page."""
    red, green, blue = to_rgb(base)
    darkness = 1 - (0.3 * red + 0.59 * green + 0.11 * blue)
    return _ON_DARK.get(base) or tint(base, _LIFT_ON_DARK * darkness**2)


def styles(jobs: Sequence[Job], kinds: Sequence[Hashable], grey: bool = False) -> list[Style]:
    """A style for each line. Those of one kind, which differ only in their folder, share a marker.

    A line has the colour of its folder if there are several, and otherwise that of its method.
    Lines of one method differ in their dashes, and in their tint. If there is no other method to
    tell them from, they differ in their colour instead.
    """
    order, by_folder = list(dict.fromkeys(kinds)), len({job.source for job in jobs}) > 1
    colours = list(map(colour if by_folder else _method_colour, jobs))
    is_one_method = not by_folder and len({job.method for job in jobs}) == 1
    if is_one_method:
        colours = list(islice(cycle(dict.fromkeys((colours[0], *_PALETTE))), len(jobs)))
    found = []
    for nth, (shade, kind) in enumerate(zip(colours, kinds, strict=True)):
        place, earlier = order.index(kind), colours[:nth].count(shade)
        if grey:
            shade, place, earlier = _GREYS[nth % len(_GREYS)], nth, nth
        elif by_folder:
            earlier = place
        else:
            shade = tint(shade, _TINTS[earlier % len(_TINTS)])
            earlier = nth if is_one_method else earlier
        found.append(Style(shade, _MARKERS[place % len(_MARKERS)], _DASHES[earlier % len(_DASHES)]))
    return found
