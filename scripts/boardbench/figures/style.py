"""Colours, markers and type. A method, or among several folders a label, has one colour."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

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
_SPARE_COLOURS = ("#882255", "#44AA99", "#999933", "#AA4499", "#6699CC", "#CC6677", "#997700")
_PALETTE = _LABEL_COLOURS + _SPARE_COLOURS
_MARKERS = "osD^v<>phP"
_DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)))

RC = {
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


def label_colour(source: Source) -> str:
    return _PALETTE[source.place % len(_PALETTE)]


def colour(job: Job) -> str:
    """Methods that have no colour of their own take the spare ones in turn."""
    if job.source.label:
        return label_colour(job.source)
    spare = _SPARE_COLOURS[job.method_number % len(_SPARE_COLOURS)]
    return job.workload.colours.get(job.method, spare)


def tint(base: str, amount: float) -> str:
    """The colour mixed with so much white."""
    return str(to_hex([part + (1 - part) * amount for part in to_rgb(base)]))


def on_dark(base: str) -> str:
    """What stands for a colour on a dark page."""
    red, green, blue = to_rgb(base)
    darkness = 1 - (0.3 * red + 0.59 * green + 0.11 * blue)
    return _ON_DARK.get(base) or tint(base, _LIFT_ON_DARK * darkness**2)


def styles(jobs: Sequence[Job], kinds: Sequence[Hashable]) -> list[Style]:
    """A style for each series. Those of one kind, which differ only in label, share a marker.

    Where several series have one method, its colour cannot tell them apart, and each takes another.
    """
    order = list(dict.fromkeys(kinds))
    colours = list(map(colour, jobs))
    has_labels = any(job.source.label for job in jobs)
    if not has_labels and len(set(colours)) < len(colours):
        colours = [_PALETTE[nth % len(_PALETTE)] for nth in range(len(jobs))]
    places = [order.index(kind) for kind in kinds]
    return [
        Style(
            shade, _MARKERS[nth % len(_MARKERS)], _DASHES[nth % len(_DASHES) if has_labels else 0]
        )
        for shade, nth in zip(colours, places, strict=True)
    ]
