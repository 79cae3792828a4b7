"""A finding, and the phrases that findings share."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...results import naming, text
from ...results.estimate import Estimate
from ...results.point import Point
from ...results.ranking import Standing

# As in the engine's warning `too_short`.
_SHORTEST_S = 0.005


@dataclass(frozen=True)
class Finding:
    """A card at the top of the page. Those of a lower `rank` come first."""

    topic: str
    headline: str
    detail: str
    rank: int


def too_short(points: Iterable[Point]) -> str:
    """A sentence for a finding that rests on these points, if they cannot bear it."""
    short = any(point.time.value < _SHORTEST_S for point in points)
    return "Runs under 5 ms are too short to time well." * short


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def subject(point: Point, rival: str = "") -> str:
    job, device = point.job, naming.facets(point).get("device")
    who = rival if rival.startswith(job.method) else naming.title(job.method, rival)
    where = f" on {device or naming.workers(point.ranks, point.threads)}" * (
        not (device and device in who)
    )
    problem = naming.problem(job)
    label = job.source.label and f" ({job.source.label})"
    return f"{who}{label}{problem and f' at {problem}'}{where}"


def is_pooled(standing: Standing) -> bool:
    """Whether its time is over more than its point can speak for, such as several seeds."""
    return standing.seeds > 1 or standing.point.job.by_chance or not standing.point.cost.known


def pace(standing: Standing) -> str:
    point, unit = standing.point, standing.point.job.topic.unit
    if is_pooled(standing):
        each, seeds = unit and f" for each {unit}", f", over {standing.seeds:,} seeds"
        return f"takes {text.seconds(standing.time_s)}{each}{seeds * (standing.seeds > 1)}"
    if unit:
        rate = _with_interval(point.cost.inverse(), text.number, f" {unit}s a second")
        return f"gives {rate}{shortfall(point, 'and')}"
    return f"takes {_with_interval(point.time, text.seconds)}"


def _with_interval(estimate: Estimate, show: text.Show, unit: str = "") -> str:
    spread = text.interval(estimate.low, estimate.high, show)
    return f"{show(estimate.value)}{unit}{spread and f' ({spread})'}"


def shortfall(point: Point, link: str) -> str:
    done, tried = point.delivered
    return f", {link} succeeds in {text.percent(done / tried)} of its tries" if done < tried else ""
