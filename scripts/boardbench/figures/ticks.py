"""Ticks that stay round and legible over any range. Call these after drawing the data."""

import math
from collections.abc import Iterable
from typing import Any

from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, PercentFormatter

Axis = Any

# Ever finer choices of ticks in a decade, and how many ticks make each one enough.
_LEADING_DIGITS = (((1,), 3), ((1, 3), 4), ((1, 2, 5), 3))
_MAX_TICKS = 8
_LINEAR_UP_TO = 8
_DIGITS_PER_INCH = 12.6
_ROUND = (1, 2, 5, 10)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TIME_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
_PLAIN_RANGE = (1e-4, 1e5)


def logarithmic(axis: Axis) -> None:
    """Powers of ten, with more round numbers between them the shorter the axis is."""
    low, high = axis.get_view_interval()
    decades = range(math.floor(math.log10(max(low, 0) or 1)), math.ceil(math.log10(high)) + 1)
    for leading, enough in _LEADING_DIGITS:
        ticks = [first * 10.0**power for power in decades for first in leading]
        ticks = [tick for tick in ticks if low <= tick <= high]
        if len(ticks) >= enough:
            break
    else:
        ticks = [
            tick
            for tick in MaxNLocator(5, steps=_ROUND).tick_values(low, high)
            if low <= tick <= high
        ]
    ticks = ticks[:: math.ceil(len(ticks) / _MAX_TICKS)]
    plain = _PLAIN_RANGE[0] <= ticks[0] and ticks[-1] <= _PLAIN_RANGE[1]
    if low <= 0 < ticks[0]:
        ticks.insert(0, 0)
    _place(axis, ticks, [_plain(tick) if plain or not tick else _power(tick) for tick in ticks])


def settings(axes: Any, values: Iterable[float], force_log: bool = False) -> None:
    """An x axis with ticks at a setting's own values. It is logarithmic if they grow by factors."""
    ordered = sorted(set(values))
    by_factors = ordered[0] > 0 and ordered[-1] > _LINEAR_UP_TO * ordered[0]
    by_factors &= ordered[len(ordered) // 2] < 0.4 * ordered[-1] or len(ordered) == 2
    by_factors |= force_log
    place = {value: math.log(value) if by_factors else value for value in ordered}
    if by_factors:
        axes.set_xscale("log")
        axes.set_xlim(ordered[0] / 1.15, ordered[-1] * 1.15)
    room_in_digits = _DIGITS_PER_INCH * axes.get_position().width * axes.figure.get_figwidth()
    digits = max(len(_plain(value)) for value in ordered)
    room = (place[ordered[-1]] - place[ordered[0]]) * (digits + 1.5) / room_in_digits
    ticks = ordered[:1]
    for value in ordered[1:]:
        if place[value] - place[ticks[-1]] >= room:
            ticks.append(value)
    _place(axes.xaxis, ticks, list(map(_plain, ticks)))


def integers(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(integer=True, steps=_ROUND, min_n_ticks=1))


def amounts(axis: Axis) -> None:
    """For a linear axis from 0, whose labels may be long."""
    low, high = axis.get_view_interval()
    plain = _PLAIN_RANGE[0] * 10 <= high <= _PLAIN_RANGE[1] * 100
    axis.set_major_locator(MaxNLocator(6, integer=high - low > 5, steps=_ROUND))
    axis.set_major_formatter(
        FuncFormatter(lambda tick, _: _plain(tick) if plain or not tick else _power(tick))
    )


def durations(axis: Axis) -> None:
    """Keeps the ticks where they are, and gives each its unit."""

    def said(seconds: float, _: int) -> str:
        size, unit = next((pair for pair in _TIME_UNITS if seconds >= 0.9999 * pair[0]), (1, "s"))
        return f"{_plain(seconds / size)} {unit}" if seconds else "0"

    axis.set_major_formatter(FuncFormatter(said))


def shares(axis: Axis) -> None:
    axis.set_major_formatter(PercentFormatter(1, decimals=0, symbol=""))


def level_labels(axis: Axis) -> dict[float, Any]:
    """The labels that are drawn and not slanted, by their ticks."""
    low, high = sorted(axis.get_view_interval())
    labels = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
    return {at: label for at, label in labels if low <= at <= high and not label.get_rotation()}


def thin_out(axis: Axis, renderer: Any) -> None:
    """Drops each tick of an x axis whose label would touch the one before it."""
    kept: dict[float, str] = {}
    labels, end = level_labels(axis), -math.inf
    for tick, label in labels.items():
        box = label.get_window_extent(renderer)
        if box.x0 > end:
            kept[tick], end = label.get_text(), box.x1 + box.height / 3
    if len(kept) < len(labels):
        _place(axis, kept, list(kept.values()))


def _place(axis: Axis, ticks: Iterable[float], labels: list[str]) -> None:
    axis.set_ticks(list(ticks), labels)
    axis.set_minor_locator(NullLocator())


def _plain(value: float) -> str:
    return f"{value:,.8f}".rstrip("0").rstrip(".")


def _power(value: float) -> str:
    mantissa, exponent = f"{value:.3e}".split("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if float(mantissa) == 1 else f"{float(mantissa):g}×{power}"
