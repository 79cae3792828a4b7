"""Draws Sudoku grids, for the workloads that make them."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from ..results.errors import InputError
from ..results.model import Job, grouped
from .plot import Plot
from .style import GREY, INK, colour

# In inches.
_MIN_SIDE, _MIN_SIDE_OF_TWO = 3.2, 2.15
_MIN_CELL = 0.1


def box_shape(size: int, box: str = "") -> tuple[int, int]:
    """The rows and columns of `box`, such as 2x3, or of the squarest one no taller than wide."""
    rows = box.partition("x")[0]
    if rows.isdecimal() and int(rows) > 0 and size % int(rows) == 0:
        return int(rows), size // int(rows)
    height = max(rows for rows in range(1, math.isqrt(size) + 1) if size % rows == 0)
    return height, size // height


def box_phrase(box: str) -> str:
    """Nothing for the shape that its size has by default."""
    rows, _, columns = box.partition("x")
    if rows.isdecimal() and columns.isdecimal():
        shape = max(1, int(rows)), max(1, int(columns))
        return "" if shape == box_shape(math.prod(shape)) else f"{rows}×{columns} boxes"
    return f"box {box}"


def cells_of(job: Job, grid: str) -> list[int]:
    """From a table's field, with 0 for a blank."""
    cells = [cell for row in grid.split("/") for cell in (row.split() if job.size > 9 else row)]
    if len(cells) != job.size**2 or not all(cell.isdecimal() for cell in cells):
        raise InputError(f"{job.source.tables.folder} has a damaged grid for job {job.number}")
    return list(map(int, cells))


def grid_plot(name: str, title: str, job: Job, grids: dict[str, list[int]]) -> Plot:
    """The grids from left to right. What the first leaves blank is in colour in the others."""
    size, gap = job.size, job.size / 12
    span = len(grids) * (size + gap) - gap
    side = max(_MIN_SIDE if len(grids) == 1 else _MIN_SIDE_OF_TWO, _MIN_CELL * size)
    plot = Plot(name, title, width=side * span / size, height=side)
    plot.axes.set(xlim=(0, span), ylim=(size, 0))
    plot.axes.set_axis_off()
    plot.header = ["Grid", "Row", *(f"Column {column + 1}" for column in range(size))]
    givens = next(iter(grids.values()))
    for nth, (label, cells) in enumerate(grids.items()):
        left = nth * (size + gap)
        _draw_boxes(plot, job, left)
        shades = [INK if given else colour(job) for given in givens]
        _draw_numbers(plot, cells, shades, left, 72 * side / size)
        plot.rows += [(label, row + 1, *cells[row * size :][:size]) for row in range(size)]
    return plot


def _draw_boxes(plot: Plot, job: Job, left: float) -> None:
    size = job.size
    height, width = box_shape(size, job.settings.get("box", ""))
    for band in range(size // height):
        for stack in range(band % 2, size // width, 2):
            corner = left + stack * width, band * height
            plot.axes.add_patch(Rectangle(corner, width, height, color=GREY, alpha=0.1, lw=0))
    for down, across, shade, weight in ((1, 1, GREY, 0.3), (height, width, INK, 1)):
        look = {"color": shade, "linewidth": weight, "clip_on": False, "capstyle": "projecting"}
        plot.axes.hlines(range(0, size + 1, down), left, left + size, **look)
        plot.axes.vlines(left + np.arange(0, size + 1, across), 0, size, **look)


def _draw_numbers(
    plot: Plot, cells: Sequence[int], shades: Sequence[str], left: float, cell_points: float
) -> None:
    """Each number is a marker, placed many times: 10,000 texts would take many seconds."""
    size = math.isqrt(len(cells))
    filled = (index for index, number in enumerate(cells) if number)
    for (number, shade), places in grouped(filled, lambda at: (cells[at], shades[at])).items():
        outline = _outline(str(number), len(str(size)))
        rows, columns = np.divmod(places, size)
        extent = 2 * np.abs(outline.vertices).max() * cell_points
        look = {"marker": outline, "markersize": extent, "markeredgewidth": 0, "linestyle": ""}
        plot.axes.plot(left + columns + 0.5, rows + 0.5, color=shade, **look)


def _outline(number: str, digits: int) -> Path:
    """Centred on the origin, in a cell of side 1 that has room for so many digits."""
    path = TextPath((0, 0), number, size=min(0.6, 1.15 / digits))
    drawn = path.vertices[path.codes != Path.CLOSEPOLY]
    return Path(path.vertices - (drawn.min(axis=0) + drawn.max(axis=0)) / 2, path.codes)
