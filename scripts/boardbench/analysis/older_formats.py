"""Works out the ratios and rankings that a folder of format version 1 or 2 does not record.

Each follows the engine's rule, and tests/program/test_scripts.py holds the two together.
"""

import math
import statistics
from collections.abc import Hashable

from ..results import naming
from ..results.estimate import Estimate
from ..results.folder import Results
from ..results.model import grouped
from ..results.ranking import Ranking, Standing
from ..results.series import Series
from . import intervals

_SCATTERED = "some times scatter too widely; add rounds or seeds"
_MOST_TRIES = 16
_TROUBLES = {"wrong": "wrong answer", "failed": "failed", "timeout": "timed out"}


def complete(results: Results) -> Results:
    version = results.source.manifest.version
    if version > 2:
        return results
    all_series = [series for series in results.all_series if not series.job.by_chance]
    for series in all_series:
        if version == 1 and series.serial and series.serial is not series:
            series.speedup = intervals.within_rounds(series.serial, series)
    wrong = {series.job.method for series in all_series if series.status == "wrong"}
    for rivals in grouped(all_series, _contest).values():
        _add_relatives([series for series in rivals if series.cost.known])
        if ranking := _ranking(rivals, wrong):
            results.rankings.append(ranking)
    return results


def _contest(series: Series) -> Hashable:
    return series.job.problem, series.ranks, series.threads, series.setting["platform"]


def _add_relatives(rivals: list[Series]) -> None:
    """Against the first job, in the first setting that agrees wherever both jobs have several."""
    firsts, *others = list(grouped(rivals, lambda series: series.job).values()) or [[]]
    for own in others:
        axes = sorted(_varying(firsts) & _varying(own))
        alike = {tuple(s.setting[axis] for axis in axes): s for s in reversed(firsts)}
        for series in own:
            series.baseline = alike.get(tuple(series.setting[axis] for axis in axes), firsts[0])
            series.relative = intervals.within_rounds(series, series.baseline)


def _varying(all_series: list[Series]) -> set[str]:
    usual = set(all_series[0].setting.values)
    return {axis for series in all_series for axis, _ in set(series.setting.values) - usual}


def _ranking(rivals: list[Series], wrong: set[str]) -> Ranking | None:
    reasons = {series: _trouble(series, wrong) for series in rivals}
    timed = [series for series in rivals if series.cost.known and not reasons[series]]
    standings = _standings(timed, any(reasons.values())) if timed else []
    standings += [Standing(series, "disqualified", why) for series, why in reasons.items() if why]
    job = rivals[0].job
    question = naming.title(job.topic.title, naming.problem(job))
    return Ranking(question, rivals[0].ranks, rivals[0].threads, standings) if standings else None


def _trouble(series: Series, wrong: set[str]) -> str:
    if series.status in _TROUBLES:
        return _TROUBLES[series.status]
    if series.job.method in wrong:
        return "wrong at another size"
    return "no success" if series.time.known and not series.cost.known else ""


def _standings(all_series: list[Series], had_rivals: bool) -> list[Standing]:
    """These folders have one seed a job, which can say nothing of other seeds."""
    ratios = _against_the_best(all_series)
    best, *rivals = ratios
    seeded = any(_need_seeds(series, best) for series in rivals)
    rivals.sort(key=lambda series: ratios[series].value)
    verdicts: dict[Series, str] = {}
    for series in rivals:
        verdicts[series] = _verdict(ratios[series], "slower" in verdicts.values())
    unopposed = "best" if rivals or (had_rivals and best.time.bounded) else "undecided"
    verdicts[best] = next((v for v in ("tied", "undecided") if v in verdicts.values()), unopposed)
    needs = f"a verdict needs {intervals.MIN_SAMPLES} {'seeds' if seeded else 'rounds'}"
    undecided = (series for series in ratios if verdicts[series] == "undecided" and rivals)
    reasons = {series: _SCATTERED if ratios[series].bounded else needs for series in undecided}
    return [
        Standing(
            series,
            verdicts[series],
            reasons.get(series, ""),
            str(1 if verdicts[series] == "tied" else place),
            _cost(series),
            best,
            ratios[series],
        )
        for place, series in enumerate([best, *rivals], 1)
    ]


def _against_the_best(all_series: list[Series]) -> dict[Series, Estimate]:
    """The best comes first. Ratios need not be transitive, so it may be only the least beaten."""
    pairs = math.comb(len(all_series), 2)
    tried: dict[Series, dict[Series, Estimate]] = {}
    untried = [min(all_series, key=_cost)]
    while untried and len(tried) < _MOST_TRIES:
        lead = untried[0]
        ratios = {other: _ratio(other, lead, pairs) for other in all_series if other is not lead}
        tried[lead] = {lead: Estimate(1)} | ratios
        faster = (other for other in ratios if ratios[other].value < 1 and other not in tried)
        untried = sorted(faster, key=lambda other: ratios[other].value)
    return max(tried.values(), key=lambda own: min(ratio.value for ratio in own.values()))


def _need_seeds(one: Series, other: Series) -> bool:
    return one.job is not other.job and bool(one.job.topic.unit)


def _ratio(top: Series, bottom: Series, pairs: int) -> Estimate:
    if _need_seeds(top, bottom):
        return Estimate(_cost(top) / _cost(bottom))
    return intervals.within_rounds(top, bottom, pairs)


def _cost(series: Series) -> float:
    """For a random method, all the time over all the successes."""
    if not series.job.topic.unit:
        return series.cost.value
    return statistics.fmean(run.time_s for run in series.measured) / series.delivered[0]


def _verdict(ratio: Estimate, follows_slower: bool) -> str:
    is_tied = ratio.bounded and not follows_slower
    return "slower" if ratio.low > 1 else "tied" if is_tied else "undecided"
