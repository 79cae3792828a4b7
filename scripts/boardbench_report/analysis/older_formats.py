"""Works out the ratios and rankings that a folder of format version 1 or 2 does not record.

Each follows the engine's rule, and tests/scripts/test_engine.py holds the two together.
"""

from collections.abc import Hashable

from ..results import naming
from ..results.estimate import ALPHA, Estimate
from ..results.folder import Results
from ..results.model import grouped
from ..results.point import Point
from ..results.ranking import Ranking, Standing
from . import intervals

MIN_REPLICATES = 6
_TROUBLES = {"wrong": "wrong answer", "failed": "failed", "timeout": "timed out"}


def complete(results: Results) -> Results:
    version = results.source.manifest.version
    if version > 2:
        return results
    points = [point for point in results.points if not point.job.by_chance]
    for point in points:
        if version == 1 and point.serial and point.serial is not point:
            point.speedup = within_rounds(point.serial, point)
    wrong = {point.job.method for point in points if point.status == "wrong"}
    for rivals in grouped(points, _contest).values():
        _add_relatives([point for point in rivals if point.cost.known])
        if ranking := _ranking(rivals, wrong):
            results.rankings.append(ranking)
    return results


def within_rounds(top: Point, bottom: Point, rivals: int = 1) -> Estimate:
    """Of the times for each success. Drift falls on a round's runs alike, and cancels.

    The chance of error is shared among so many `rivals`.
    """
    below = {run.repeat: run.wall_s for run in bottom.measured}
    ratios = [run.wall_s / below[run.repeat] for run in top.measured if run.repeat in below]
    alpha = intervals.SEQUENTIAL_ALPHA if top.job.source.manifest.may_stop_early else ALPHA
    scale = bottom.delivered[0] / top.delivered[0] if top.delivered[0] else 1
    return intervals.median(ratios, alpha / rivals).times(scale)


def _contest(point: Point) -> Hashable:
    return point.job.problem, point.ranks, point.threads, point.setting["platform"]


def _add_relatives(rivals: list[Point]) -> None:
    """Against the first job, in the same setting if it has that."""
    first = {point.setting: point for point in rivals if point.job is rivals[0].job}
    for point in rivals:
        if point.job is not rivals[0].job:
            point.baseline = first.get(point.setting, rivals[0])
            point.relative = within_rounds(point, point.baseline)


def _ranking(rivals: list[Point], wrong: set[str]) -> Ranking | None:
    reasons = {point: _trouble(point, wrong) for point in rivals}
    timed = [point for point in rivals if point.cost.known and not reasons[point]]
    standings = _standings(sorted(timed, key=lambda point: point.cost.value)) if timed else []
    standings += [Standing(point, "disqualified", why) for point, why in reasons.items() if why]
    job = rivals[0].job
    question = naming.title(job.topic.title, naming.problem(job))
    return Ranking(question, rivals[0].ranks, rivals[0].threads, standings) if standings else None


def _trouble(point: Point, wrong: set[str]) -> str:
    if point.status in _TROUBLES:
        return _TROUBLES[point.status]
    if point.job.method in wrong:
        return "wrong at another size"
    return "no success" if point.time.known and not point.cost.known else ""


def _standings(points: list[Point]) -> list[Standing]:
    """These folders have one seed a job, which can say nothing of other seeds."""
    best = points[0]
    seeded = any("seed" in point.job.settings and point.job.topic.unit for point in points)
    ratios = {point: within_rounds(point, best) for point in points}
    if seeded:
        ratios = {point: Estimate(ratio.value) for point, ratio in ratios.items()}
    verdicts = {p: _verdict(ratios[p]) for p in points[1:]}
    others = set(verdicts.values())
    verdicts[best] = (
        "undecided" if "undecided" in others else "tied" if "tied" in others else "best"
    )
    reason = f"needs {MIN_REPLICATES} {'seeds' if seeded else 'rounds'}"
    return [
        Standing(
            point,
            verdicts[point],
            reason * (verdicts[point] == "undecided"),
            str(1 if verdicts[point] == "tied" else place),
            point.cost.value,
            best,
            ratios[point] if point is not best else Estimate(1),
        )
        for place, point in enumerate(points, 1)
    ]


def _verdict(ratio: Estimate) -> str:
    return "slower" if ratio.low > 1 else "tied" if ratio.bounded else "undecided"
