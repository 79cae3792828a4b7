"""Saves figures as PNG and PDF, and as SVG for the page."""

import atexit
import gc
import io
import multiprocessing
import os
import shutil
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import matplotlib.style
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg

from .plot import DPI, Plot
from .style import RC
from .svg import inline_svg

FORMATS = ("png", "pdf")
_SHAPING_TABLES = {"GDEF", "GPOS", "GSUB", "MATH"}
_MAX_WORKERS = 4
_to_save: list[Plot] = []


@contextmanager
def house_style() -> Iterator[None]:
    """For drawing and saving, whatever the user's own matplotlib settings are."""
    settings = ["default", RC, {"font.family": _plain_font()}]
    with matplotlib.style.context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


@cache
def _plain_font() -> str:
    """The name of a copy of DejaVu Sans without its tables for shaping text.

    Each PDF embeds its own subset of the font, and most of that time would go into these tables.
    """
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    with TTFont(font_manager.findfont("DejaVu Sans")) as font:
        for table in _SHAPING_TABLES.intersection(font.keys()):
            del font[table]
        font.save(folder / "plain.ttf")
    entry = font_manager.FontEntry(str(folder / "plain.ttf"), "DejaVu Sans Plain", size="scalable")
    font_manager.fontManager.ttflist.append(entry)
    return str(entry.name)


def save_all(plots: list[Plot], folder: Path) -> dict[str, str]:
    """Returns each figure's SVG by its name. A name or a title that another has gains a number."""
    names: Counter[str] = Counter()
    titles: Counter[str] = Counter()
    for plot in plots:
        names[plot.name] += 1
        titles[plot.title] += 1
        plot.name += f"-panel-{names[plot.name]}" * (names[plot.name] > 1)
        plot.title += f" ({titles[plot.title]})" * (titles[plot.title] > 1)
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
    page = plot.finish()
    for extension in FORMATS:
        picture = io.BytesIO()
        plot.figure.savefig(picture, format=extension, dpi=DPI, bbox_inches=page)
        write_file(folder / f"{plot.name}.{extension}", picture.getvalue())
    FigureCanvasAgg(plot.figure)  # A fresh canvas frees the pixels.
    return inline_svg(plot, page)
