"""Colours, markers and type. A method, or among several folders a label, has one colour."""

import colorsys
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from matplotlib.colors import to_hex, to_rgb

from ..results.model import Job, Source, grouped

INK = "#22272e"
GREY = "#6e7781"
RULE = "#e3e6ea"
PAPER = "#ffffff"
_ON_DARK = {INK: "#e6eaef", GREY: "#9aa4af", RULE: "#323941", PAPER: "#1b2026"}
_LIFT_ON_DARK = 0.6

# Safe for colour-blind readers: from the palettes of Okabe and Ito, and of Paul Tol.
_LABEL_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#332288", "#56B4E9")
_SPARE_COLOURS = ("#882255", "#44AA99", "#999933", "#AA4499", "#6699CC", "#CC6677", "#997700")
_MARKERS = "osD^v<>phP"
_DASHES = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)))
# How far the outermost shades of a colour are from it.
_LIGHTNESS_RANGE, _HUE_RANGE, _FADE = 0.16, 0.09, 0.35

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
    palette = _LABEL_COLOURS + _SPARE_COLOURS
    return palette[source.place % len(palette)]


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
    """A style for each series. Those of one kind, which differ only in label, share a marker."""
    order = list(dict.fromkeys(kinds))
    found = {}
    for base, indices in grouped(range(len(jobs)), lambda index: colour(jobs[index])).items():
        for nth, (index, shade) in enumerate(
            zip(indices, _shades(base, len(indices)), strict=True)
        ):
            kind = order.index(kinds[index])
            marker = _MARKERS[kind % len(_MARKERS)]
            if jobs[index].source.label:
                found[index] = Style(base, marker, _DASHES[kind % len(_DASHES)])
            else:
                found[index] = Style(shade, marker, _DASHES[nth % len(_DASHES)])
    return [found[index] for index in range(len(jobs))]


def _shades(base: str, many: int) -> list[str]:
    """From dark to light and through neighbouring hues, with the colour itself among them."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(base))
    offsets = ((nth - (many - 1) // 2) / max(1, many // 2) for nth in range(many))
    shades = (
        colorsys.hls_to_rgb(
            hue + _HUE_RANGE * off,
            lightness + _LIGHTNESS_RANGE * off,
            saturation * (1 - _FADE * abs(off)),
        )
        for off in offsets
    )
    return [str(to_hex(shade)).upper() for shade in shades]
