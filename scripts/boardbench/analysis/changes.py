"""Finds the steps and the creep in a history of times, one for each night.

The logarithms of the times are fitted by a level and a few shapes, which are added one at a time,
the most significant first. Each shape has its own share of the chance of a false alarm.
"""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from ..results.estimate import ALPHA, Estimate, Floats

MIN_NIGHTS = 6
_MAX_SHAPES = 8
_MIN_CREEP = 4
_NEARLY = 0.9
_SHARE_FOR_SLOWER = 0.95
_ODD_NIGHT_SHARE = 0.02
# No machine repeats a time more closely than this, whatever a few nights happen to show.
_LEAST_SCATTER = 0.003
# The share of a night's drift that is still there the next night, as measured in
# docs/internals/estimators.md.
_LINGERING = 0.4


class Shape(NamedTuple):
    """A `step` to a new level, a `creep` by a factor each night, or one `odd` night."""

    kind: str
    night: int


@dataclass(frozen=True)
class Change:
    """`night` is the first to show it. The `factor` of a creep is for each night."""

    kind: str
    night: int
    factor: Estimate


@dataclass(frozen=True)
class Course:
    """`levels` are the fitted times, without the odd nights.

    `ratio` is the last level over the fastest if it is certainly slower than that, and otherwise
    over the first. Without a change, it is the last night over the mean of the others. `base` is
    the level that it is over.
    """

    changes: list[Change]
    levels: list[float]
    base: float
    ratio: Estimate
    p_value: float


class _Fit:
    """Least squares on a level and some shapes."""

    def __init__(self, logs: Floats, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        curves = np.column_stack([np.ones_like(logs), *(_curve(s, len(logs)) for s in shapes)])
        self.design = _fresh(curves)
        self.solver = np.linalg.pinv(self.design)
        self.sizes = self.solver @ _fresh(logs)
        self.residuals = _fresh(logs) - self.design @ self.sizes
        self.steady = curves * [True, *(shape.kind != "odd" for shape in shapes)]
        self.departures = logs - self.steady @ self.sizes
        self.freedom = len(logs) - len(self.sizes)

    def estimate(self, weights: Floats) -> tuple[Estimate, float]:
        """A weighted sum of the shapes' sizes as a factor, and its p-value."""
        scatter = max(_LEAST_SCATTER, math.sqrt(self.residuals @ self.residuals / self.freedom))
        size, error = weights @ self.sizes, scatter * np.linalg.norm(weights @ self.solver) or 1e-12
        reach = error * stdtrit(self.freedom, 1 - ALPHA / 2)
        factor = Estimate(*map(math.exp, (size, size - reach, size + reach)))
        return factor, float(2 * stdtr(self.freedom, -abs(size) / error))

    def share_as_far_out_as_the_last(self) -> float:
        """Of the earlier nights. What the machine does again and again is no sign of a change."""
        last = self.departures[-1]
        as_far = self.departures[:-1] * last > _NEARLY * last**2
        return float(as_far.mean()) if as_far.sum() > 1 else 0

    def scores(self, curves: Floats) -> Floats:
        """The t statistic that each curve would have if it were added."""
        new = _fresh(curves) - self.design @ (self.solver @ _fresh(curves))
        lengths = np.linalg.norm(new, axis=0)
        gains = self.residuals @ new / np.where(lengths > 1e-6, lengths, np.inf)
        left = (self.residuals @ self.residuals - gains**2) / (self.freedom - 1)
        return np.asarray(gains / np.sqrt(np.maximum(left, _LEAST_SCATTER**2)))


def follow(times: Sequence[float], tests: float = 1) -> Course:
    """The course of MIN_NIGHTS times or more. So many `tests` share one chance of error."""
    logs = np.log(times)
    fit, p_value = _select(logs, tests)
    steady, levels = fit.steady, fit.steady @ fit.sizes
    changes = [
        Change(*shape, fit.estimate(unit)[0])
        for shape, unit in zip(fit.shapes, np.eye(len(fit.sizes))[1:], strict=True)
        if shape.kind != "odd"
    ]
    if changes:
        fastest = int(levels.argmin())
        night = fastest if fit.estimate(steady[-1] - steady[fastest])[0].low > 1 else 0
        ratio, doubt = fit.estimate(steady[-1] - steady[night])
        base = levels[night]
    else:
        last = _Fit(logs, [*fit.shapes, Shape("step", len(logs) - 1)])
        ratio, doubt = last.estimate(np.eye(len(last.sizes))[-1])
        base = last.sizes[0]
    changes.sort(key=lambda change: change.night)
    return Course(changes, np.exp(levels).tolist(), math.exp(base), ratio, max(p_value, doubt))


def _select(logs: Floats, tests: float) -> tuple[_Fit, float]:
    """The fit whose shapes beat ALPHA by the most, and the least adjusted p-value of a change.

    One change can hide another, as a fix hides the step that it undoes. So the search goes on past
    a shape that does not count, and is made a second time for the shapes that fit best.
    """
    paths = [_path(logs, tests, by_fit) for by_fit in (False, True)]
    best = min(
        (path[:many] for path in paths for many in range(len(path) + 1)),
        key=lambda added: sum(math.log(p_value / ALPHA) for _, p_value in added),
    )
    kept = _pruned(logs, [shape for shape, _ in best], tests)
    found = [p_value for shape, p_value in kept.items() if shape.kind != "odd"]
    return _Fit(logs, list(kept)), min(found, default=min(1, max(ALPHA, paths[0][0][1])))


def _path(logs: Floats, tests: float, by_fit: bool) -> list[tuple[Shape, float]]:
    """Shapes in the order in which they are added, each with its adjusted p-value."""
    shapes, shares = _candidates(len(logs))[::2]
    path: list[tuple[Shape, float]] = []
    for _ in range(min(_MAX_SHAPES, len(logs) // 3)):
        tails, adjusted = _p_values(logs, [shape for shape, _ in path], tests)
        barely_odd = (shares == 0) & (adjusted > ALPHA)
        best = np.argmin(tails + barely_odd if by_fit else adjusted)
        path.append((shapes[best], float(adjusted[best])))
    return path


def _pruned(logs: Floats, shapes: list[Shape], tests: float) -> dict[Shape, float]:
    """The shapes that count beside all the others, with their adjusted p-values."""
    candidates, p_values = _candidates(len(logs))[0], {}
    for shape in shapes:
        _, adjusted = _p_values(logs, [other for other in shapes if other != shape], tests)
        p_values[shape] = float(adjusted[candidates.index(shape)])
    if max(p_values.values(), default=0) < ALPHA:
        return p_values
    return _pruned(logs, sorted(p_values, key=p_values.__getitem__)[:-1], tests)


def _p_values(logs: Floats, shapes: list[Shape], tests: float) -> tuple[Floats, Floats]:
    """For adding each candidate to some shapes: one-sided, and adjusted for its share of ALPHA."""
    fit, (_, curves, shares) = _Fit(logs, shapes), _candidates(len(logs))
    scores = fit.scores(curves)
    tails = stdtr(fit.freedom - 1, -abs(scores)) + sys.float_info.min
    sides = np.where(scores > 0, _SHARE_FOR_SLOWER, 1 - _SHARE_FOR_SLOWER) / tests
    adjusted = tails / np.where(shares == 0, _ODD_NIGHT_SHARE, shares * sides)
    adjusted[0] = max(adjusted[0], fit.share_as_far_out_as_the_last())
    return tails, adjusted


@cache
def _candidates(nights: int) -> tuple[list[Shape], Floats, Floats]:
    """The shapes, from a step on the last night, with their curves and their shares of ALPHA.

    A recent change has the fewest nights to show itself, and so gets the largest share.
    """
    shares = {
        Shape("step", nights - age): age**-2.5 + 0.35 / nights for age in range(1, nights - 1)
    }
    shares |= {Shape("creep", nights - age): 0.1 / nights for age in range(_MIN_CREEP, nights)}
    shares[Shape("creep", 1)] = 2 / nights
    shares |= {Shape("odd", night): 0 for night in range(nights - 1)}
    curves = np.column_stack([_curve(shape, nights) for shape in shares])
    return list(shares), curves, np.array(list(shares.values())) / sum(shares.values())


def _curve(shape: Shape, nights: int) -> Floats:
    since = np.maximum(np.arange(nights) - shape.night + 1.0, 0)
    return np.asarray({"step": since > 0, "creep": since, "odd": since == 1}[shape.kind], float)


def _fresh(rows: Floats) -> Floats:
    """What is new in each night, so that the errors are independent (Prais and Winsten 1954)."""
    first = math.sqrt(1 - _LINGERING**2) * rows[:1]
    return np.concatenate([first, rows[1:] - _LINGERING * rows[:-1]])


def independent_tests(times: Floats) -> float:
    """How many tests some settings are worth, given a row for each night. NaN marks a gap.

    A slow night slows them all, so k settings whose moves have a mean correlation r count as
    k^sqrt(1 - r^4). The rule is empirical, and the simulations check it.
    """
    moves, many = np.nan_to_num(np.diff(np.log(times), axis=0)), times.shape[1]
    units = moves / np.maximum(np.linalg.norm(moves, axis=0), 1e-12)
    correlation = (np.sum(units.sum(axis=1) ** 2) - many) / max(1, many * (many - 1))
    return float(many ** math.sqrt(1 - np.clip(correlation, 0, 1) ** 4))
