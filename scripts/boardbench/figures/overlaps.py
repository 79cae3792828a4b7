"""Keeps a line in sight when later ones follow the same course: it becomes wider than they are."""

from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from ..results.estimate import Floats

# In points.
_NEAR, _WIDER, _LARGER = 0.7, 1.7, 2.2


def widen_hidden(lines: Sequence[Line2D]) -> None:
    """The lines are in the order of drawing, on axes that have their final scales."""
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
