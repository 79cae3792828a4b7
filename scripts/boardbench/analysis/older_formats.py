"""Works out the ratios and rankings that a folder of format version 1 or 2 does not record.

Each follows the engine's rule, and tests/program/test_scripts.py holds the two together.
"""

import math
import statistics
from collections.abc import Hashable

from ..results import naming
from ..results.estimate import ALPHA, Estimate
from ..results.folder import Results
from ..results.model import grouped
from ..results.point import Point
from ..results.ranking import Ranking, Standing
from . import intervals

_SCATTERED = "some times scatter too widely; add rounds or seeds"
_MOST_TRIES = 16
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


def within_rounds(top: Point, bottom: Point, pairs: int = 1) -> Estimate:
    """Of the times for each success. Drift falls on a round's runs alike, and cancels.

    So many `pairs` share the chance of error.
    """
    below = {run.repeat: run.wall_s for run in bottom.measured}
    ratios = [run.wall_s / below[run.repeat] for run in top.measured if run.repeat in below]
    alpha = intervals.SEQUENTIAL_ALPHA if top.job.source.manifest.may_stop_early else ALPHA
    scale = bottom.delivered[0] / top.delivered[0] if top.delivered[0] else 1
    return intervals.median_ratio(ratios, alpha / pairs).times(scale)


def _contest(point: Point) -> Hashable:
    return point.job.problem, point.ranks, point.threads, point.setting["platform"]


def _add_relatives(rivals: list[Point]) -> None:
    """Against the first job, in the first setting that agrees wherever both jobs have several."""
    firsts, *others = list(grouped(rivals, lambda point: point.job).values()) or [[]]
    for own in others:
        axes = sorted(_varying(firsts) & _varying(own))
        alike = {tuple(p.setting[axis] for axis in axes): p for p in reversed(firsts)}
        for point in own:
            point.baseline = alike.get(tuple(point.setting[axis] for axis in axes), firsts[0])
            point.relative = within_rounds(point, point.baseline)


def _varying(points: list[Point]) -> set[str]:
    usual = set(points[0].setting.values)
    return {axis for point in points for axis, _ in set(point.setting.values) - usual}


def _ranking(rivals: list[Point], wrong: set[str]) -> Ranking | None:
    reasons = {point: _trouble(point, wrong) for point in rivals}
    timed = [point for point in rivals if point.cost.known and not reasons[point]]
    standings = _standings(timed, any(reasons.values())) if timed else []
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


def _standings(points: list[Point], had_rivals: bool) -> list[Standing]:
    """These folders have one seed a job, which can say nothing of other seeds."""
    ratios = _against_the_best(points)
    best, *rivals = ratios
    seeded = any(_need_seeds(point, best) for point in rivals)
    rivals.sort(key=lambda point: ratios[point].value)
    verdicts: dict[Point, str] = {}
    for point in rivals:
        verdicts[point] = _verdict(ratios[point], "slower" in verdicts.values())
    unopposed = "best" if rivals or (had_rivals and best.time.bounded) else "undecided"
    verdicts[best] = next((v for v in ("tied", "undecided") if v in verdicts.values()), unopposed)
    needs = f"a verdict needs {intervals.MIN_SAMPLES} {'seeds' if seeded else 'rounds'}"
    return [
        Standing(
            point,
            verdicts[point],
            (_SCATTERED if ratios[point].bounded else needs)
            * (verdicts[point] == "undecided" and bool(rivals)),
            str(1 if verdicts[point] == "tied" else place),
            _cost(point),
            best,
            ratios[point],
        )
        for place, point in enumerate([best, *rivals], 1)
    ]


def _against_the_best(points: list[Point]) -> dict[Point, Estimate]:
    """The best comes first. Ratios need not be transitive, so it may be only the least beaten."""
    pairs = math.comb(len(points), 2)
    tried: dict[Point, dict[Point, Estimate]] = {}
    untried = [min(points, key=_cost)]
    while untried and len(tried) < _MOST_TRIES:
        lead = untried[0]
        ratios = {other: _ratio(other, lead, pairs) for other in points if other is not lead}
        tried[lead] = {lead: Estimate(1)} | ratios
        faster = (other for other in ratios if ratios[other].value < 1 and other not in tried)
        untried = sorted(faster, key=lambda other: ratios[other].value)
    return max(tried.values(), key=lambda own: min(ratio.value for ratio in own.values()))


def _need_seeds(one: Point, other: Point) -> bool:
    return one.job is not other.job and bool(one.job.topic.unit)


def _ratio(top: Point, bottom: Point, pairs: int) -> Estimate:
    if _need_seeds(top, bottom):
        return Estimate(_cost(top) / _cost(bottom))
    return within_rounds(top, bottom, pairs)


def _cost(point: Point) -> float:
    """For a random method, all the time over all the successes."""
    if not point.job.topic.unit:
        return point.cost.value
    return statistics.fmean(run.wall_s for run in point.measured) / point.delivered[0]


def _verdict(ratio: Estimate, follows_slower: bool) -> str:
    is_tied = ratio.bounded and not follows_slower
    return "slower" if ratio.low > 1 else "tied" if is_tied else "undecided"
