"""Where a workload loses its efficiency, as the engine diagnosed it."""

from collections import Counter

from ...results import naming, text
from ...results.point import Point
from ...results.tables import user_text
from .wording import Finding, joined, too_short

_LOSSES = {
    "serial": "the serial part",
    "waiting": "idle threads",
    "search": "extra search",
    "contention": "slower work",
    "oversubscribed": "too few cores",
}


def diagnosis(points: list[Point]) -> Finding | None:
    """The engine's, of the greatest loss on the largest problem."""
    losing = [point for point in points if point.stored.get("lost_to") and point.efficiency.known]
    if not losing:
        return _no_loss(points)
    point = max(losing, key=lambda p: (not p.oversubscribed, p.job.size, -p.efficiency.value))
    cause = _cause(point)
    name = naming.names([point, *points], omit=("workers",), always=(naming.PROBLEM,))[0]
    tally = Counter(map(_cause, losing)).most_common()
    causes = text.listed(f"{each} ({many:,})" for each, many in tally)
    sentences = (
        f"{name}: {user_text(point.stored['diagnosis'])}",
        f"Of {len(losing):,} settings that lose time, the causes are {causes}." * (len(losing) > 1),
        too_short([point]),
    )
    headline = f"{point.efficiency.value:.0%} efficient, mainly owing to {cause}"
    where = f"{point.job.topic.title} on {naming.workers(point.ranks, point.threads)}"
    topic = naming.title(where, "weak scaling" * point.weak)
    return Finding(topic, headline, joined(sentences), rank=0 if _studies_scaling(points) else 2)


def _no_loss(points: list[Point]) -> Finding | None:
    """The engine looked for a loss wherever it gave the factors their intervals."""
    examined = [p for p in points if p.workers > 1 and p.figure("work_scaling").bounded]
    if not (examined and _studies_scaling(points)):
        return None
    point = max(examined, key=lambda p: (not p.oversubscribed, p.workers, p.time.value))
    name = naming.names([point, *points], omit=("workers",), always=(naming.PROBLEM,))[0]
    spread = text.interval(point.efficiency.low, point.efficiency.high, text.percent)
    detail = (
        f"{name} is {text.percent(point.efficiency.value)} efficient (95% interval {spread}). No "
        "cause of a loss stands out from the noise; more rounds may show one."
    )
    where = f"{point.job.topic.title} on {naming.workers(point.ranks, point.threads)}"
    return Finding(where, "No loss to diagnose", joined((detail, too_short([point]))), rank=0)


def _cause(point: Point) -> str:
    name = user_text(point.stored["lost_to"])
    return _LOSSES.get(name, name)


def _studies_scaling(points: list[Point]) -> bool:
    """Whether it has as many numbers of workers as methods that it runs on several."""
    methods = {point.job.method for point in points if point.workers > 1}
    return len({point.workers for point in points}) >= max(2, len(methods))
