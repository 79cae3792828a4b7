"""Saves figures as PNG and PDF, and as compact SVG with places to point at, for the page.

In the SVG, colours are attributes, which the page's style sheet overrides in the dark and which a
downloaded figure keeps. Everything that only serves the page is in the group `controls`.
"""

import gc
import io
import multiprocessing
import os
import re
from collections import Counter
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Affine2D, Bbox

from .plot import DPI, Plot

FORMATS = ("png", "pdf")
_MAX_WORKERS = 4
_to_save: list[Plot] = []
_POINTS_PER_INCH = 72
_MAX_ZOOM = 1.25
_FONTS = "'DejaVu Sans', Verdana, sans-serif"
# In points: from a legend entry's line to its text, and around a tip.
_KEY_LENGTH = 24
_TIP_RADIUS = 5

_NAMESPACE = re.compile(r"^\{.*\}")
_REFERENCE = re.compile(r"(^|url\()#(?=[mp][0-9a-f]{10})")
_SURPLUS_DIGITS = re.compile(r"(\d\d\.\d|\d\.\d\d)\d+")
_GEOMETRY = ("d", "x", "y", "width", "height", "transform")


def save_all(plots: list[Plot], folder: Path) -> dict[str, str]:
    """Returns each figure's SVG by its name. A name or a title that another has gains a number."""
    names: Counter[str] = Counter()
    titles: Counter[str] = Counter()
    for plot in plots:
        names[plot.name] += 1
        titles[plot.title] += 1
        if names[plot.name] > 1:
            plot.name += f"-{names[plot.name]}"
        if titles[plot.title] > 1:
            plot.title += f" ({titles[plot.title]})"
    gc.freeze()  # The figures stay, and the collector need not walk them again and again.
    # Figures cannot be pickled, so the workers inherit them and are sent only their numbers.
    _to_save[:] = plots
    workers = max(1, min(len(plots), os.cpu_count() or 1, _MAX_WORKERS))
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        drawings = pool.map(partial(_save, folder), range(len(plots)), chunksize=1)
    return {plot.name: drawing for plot, drawing in zip(plots, drawings, strict=True)}


def write_file(path: Path, content: bytes) -> None:
    """A failure names the file, which one on a full disk would not."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path.name) from error


def _save(folder: Path, number: int) -> str:
    plot = _to_save[number]
    plot.finish()
    for extension in FORMATS:
        picture = io.BytesIO()
        plot.figure.savefig(picture, format=extension)
        write_file(folder / f"{plot.name}.{extension}", picture.getvalue())
    FigureCanvasAgg(plot.figure)  # A fresh canvas frees the pixels.
    return _inline_svg(plot)


def _inline_svg(plot: Plot) -> str:
    page, drawing = plot.figure.bbox_inches, io.BytesIO()
    plot.figure.savefig(drawing, format="svg", facecolor="none")
    drawn = ElementTree.fromstring(drawing.getvalue())
    root = Element("svg", viewBox=drawn.attrib["viewBox"], role="group")
    root.attrib |= {"aria-label": plot.title, "font-family": _FONTS, "stroke-linejoin": "round"}
    root.set("style", f"max-width: {_MAX_ZOOM * page.width:.2f}in")
    for child in drawn:
        root.extend(_compact(child, plot.name))
    _add_controls(root, plot, page)
    return ElementTree.tostring(root, encoding="unicode")


def _compact(element: Element, prefix: str) -> list[Element]:
    """What stands for an element. Its names get a prefix, since a page holds many figures."""
    element.tag = _NAMESPACE.sub("", element.tag)
    if element.tag in ("metadata", "style"):
        return []
    element[:] = [kept for child in element for kept in _compact(child, prefix)]
    element.attrib = _attributes(element, prefix)
    element.tail = None
    if element.tag != "text":
        element.text = None
    if element.tag == "g":
        _hoist(element)
    return list(element) if element.tag == "g" and not element.attrib else [element]


def _attributes(element: Element, prefix: str) -> dict[str, str]:
    found = {_NAMESPACE.sub("", name): value for name, value in element.attrib.items()}
    for rule in filter(None, found.pop("style", "").split(";")):
        name, _, value = map(str.strip, rule.partition(":"))
        found |= {"font-size": value.partition("px")[0]} if name == "font" else {name: value}
    if name := found.pop("id", ""):
        if element.tag != "g":
            found["id"] = f"{prefix}-{name}"
        elif name.startswith("series-"):
            found["data-series"] = name
        elif name.startswith("legend-series-"):
            found["data-legend"] = name.removeprefix("legend-")
    for name in found.keys() & {"href", "clip-path"}:
        found[name] = _REFERENCE.sub(rf"\1#{prefix}-", found[name])
    for name in found.keys() & _GEOMETRY:
        found[name] = _SURPLUS_DIGITS.sub(r"\1", " ".join(found[name].split()))
    if found.get("transform", "").startswith("rotate(-0 "):
        del found["transform"]
    return dict(sorted(found.items()))


def _hoist(group: Element) -> None:
    """Markers all repeat their colours, which their group can say once."""
    if len(group) > 1 and all(child.tag == "use" for child in group):
        for name in ("fill", "stroke", "stroke-width", "stroke-linejoin"):
            if len({child.get(name) for child in group}) == 1 and group[0].get(name):
                group.set(name, group[0].attrib[name])
                for child in group:
                    del child.attrib[name]


def _add_controls(root: Element, plot: Plot, page: Bbox) -> None:
    controls = SubElement(root, "g", {"class": "controls", "fill": "transparent"})
    to_svg = Affine2D().scale(1 / DPI).translate(-page.x0, -page.y1)
    to_svg.scale(_POINTS_PER_INCH, -_POINTS_PER_INCH)
    for tip in plot.tips:
        x, y = (tip.axes.transData + to_svg).transform((tip.x, tip.y))
        place = SubElement(controls, "circle", cx=f"{x:.1f}", cy=f"{y:.1f}", r=str(_TIP_RADIUS))
        if tip.from_x is not None:
            start, _ = (tip.axes.transData + to_svg).transform((tip.from_x, tip.y))
            place.set("data-from", f"{start:.1f}")
        if tip.series in plot.layers:
            place.set("data-series", plot.layers[tip.series])
        SubElement(place, "title").text = tip.words
    for series in filter(plot.key_boxes.__contains__, plot.layers):
        words = plot.key_boxes[series].transformed(to_svg)
        key = SubElement(controls, "rect", {"data-key": plot.layers[series], "aria-label": series})
        key.attrib |= {
            "x": f"{words.xmin - _KEY_LENGTH:.1f}",
            "y": f"{words.ymin - 2:.1f}",
            "width": f"{words.xmax - words.xmin + _KEY_LENGTH + 3:.1f}",
            "height": f"{words.ymax - words.ymin + 4:.1f}",
        }
