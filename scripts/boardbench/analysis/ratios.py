"""Ratios of two points' times, and how to say them."""

from ..results import text
from ..results.estimate import Estimate
from ..results.series import Series
from .older_formats import within_rounds


def time_ratio(top: Series, bottom: Series) -> Estimate:
    """Of two settings of one job."""
    if not (top.time.known and bottom.time.known):
        return Estimate()
    return bottom.speedup if bottom.serial is top else within_rounds(top, bottom)


def slowness(series: Series) -> tuple[bool, float]:
    """By the time for each success, as in a ranking. What has none comes last."""
    return (False, series.cost.value) if series.cost.known else (True, series.duration_s)


def as_fast_as(gain: Estimate, other: str) -> str:
    """A gain in speed as a phrase that claims no more than its interval allows."""
    ratio, word = (gain, "fast") if gain.value >= 1 else (gain.inverse(), "slow")
    doubt = f"95% interval {text.interval(ratio.low, ratio.high, text.factor)}"
    if not ratio.bounded:
        doubt = "too few rounds to tell from noise"
    elif ratio.covers(1):
        doubt += ": within the noise"
    return f"{text.factor(ratio.value)} as {word} as {other} ({doubt})"
