"""Ratios of two points' times, and how to say them."""

from ..results import text
from ..results.estimate import ALPHA, Estimate
from ..results.point import Point
from . import intervals


def within_rounds(top: Point, bottom: Point) -> Estimate:
    """One time over another of the same sweep. Drift falls on a round's runs alike, and cancels."""
    below = {run.repeat: run.wall_s for run in bottom.measured}
    pairs = [(run.wall_s, below[run.repeat]) for run in top.measured if run.repeat in below]
    alpha = intervals.SEQUENTIAL_ALPHA if top.job.source.manifest.may_stop_early else ALPHA
    return intervals.median([time / other for time, other in pairs], alpha)


def time_ratio(top: Point, bottom: Point) -> Estimate:
    """As `within_rounds`, but the engine's own figure wherever it stores one."""
    for one, other in ((top, bottom), (bottom, top)):
        for partner, ratio in ((one.baseline, one.relative), (one.serial, one.speedup.inverse())):
            if partner is other and ratio.known:
                return ratio if one is top else ratio.inverse()
    if not (top.time.known and bottom.time.known):
        return Estimate()
    if (
        top.job.source is not bottom.job.source
        or top.setting["platform"] != bottom.setting["platform"]
    ):
        return Estimate(top.time.value / bottom.time.value)
    return within_rounds(top, bottom)


def cost_ratio(top: Point, bottom: Point) -> Estimate:
    """Of the time for each unit delivered."""
    if not (top.cost.known and bottom.cost.known):
        return Estimate()
    return time_ratio(top, bottom).times(bottom.delivered[0] / top.delivered[0])


def slowness(point: Point) -> tuple[bool, float, float]:
    """Puts first those that finish the most of what they try, and of those the fastest."""
    done, tried = point.delivered
    return not done, -done / max(1, tried), point.cost.value if done else point.duration_s


def verdict(ratio: Estimate) -> str:
    """On a ratio of times."""
    if not ratio.bounded:
        return "too few rounds to tell" if ratio.known else ""
    return "within the noise" if ratio.covers(1) else "slower" if ratio.value > 1 else "faster"


def as_fast_as(gain: Estimate, other: str) -> str:
    """A gain in speed as a phrase that claims no more than its interval allows."""
    ratio, word = (gain, "fast") if gain.value >= 1 else (gain.inverse(), "slow")
    doubt = f"95% interval {text.interval(ratio.low, ratio.high, text.factor)}"
    if not ratio.bounded:
        doubt = "too few rounds to tell from noise"
    elif ratio.covers(1):
        doubt += ": within the noise"
    return f"{text.factor(ratio.value)} as {word} as {other} ({doubt})"
