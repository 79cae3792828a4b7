"""Who won, and who ties with them. Only a ranking's verdicts decide."""

from itertools import chain

from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.ranking import Ranking, Standing
from ...results.series import Series
from .wording import Finding, as_fast_as, caveats, is_pooled, joined, pace, shortfall, subject

_MAX_NAMED = 4


def winners(rankings: list[Ranking]) -> list[Finding]:
    return [_set_winner(each) if each.of_set else _winner(each) for each in main_rankings(rankings)]


def score(standing: Standing) -> str:
    """On a set of problems, as in "28 of 30 solved, PAR2 1.52 s"."""
    par2 = text.seconds(standing.par2_s)
    return naming.title(
        f"{standing.solved:,} of {standing.problems:,} solved", par2 and f"PAR2 {par2}"
    )


def main_rankings(rankings: list[Ranking]) -> list[Ranking]:
    """One for each kind of contest, such as that of kernels, or of schedulers and depths.

    If the same methods are ranked at sizes 12, 13 and 14, the ranking at size 14 is chosen.
    """
    contests = (each for each in rankings if len(each.standings) > 1 or each.of_set)
    kinds = grouped(contests, lambda ranking: (ranking.of_set, _contested(ranking)))
    return [max(alike, key=_weight) for alike in kinds.values()]


def _contested(ranking: Ranking) -> tuple[str, ...]:
    """What its series differ in: the method, and whatever varies within one."""
    all_series = [standing.series for standing in ranking.standings]
    methods = grouped(all_series, lambda series: series.job.method)
    axes = [axis for own in methods.values() for axis in _varying(own)]
    return tuple(dict.fromkeys(["method", *axes] if len(methods) > 1 else axes))


def _varying(all_series: list[Series]) -> list[str]:
    """A device has no instruction set, scheduler or threads like the CPU's."""
    on_cpu = [naming.facets(series) for series in all_series if series.setting["device"] == "cpu"]
    devices = {series.setting["device"] for series in all_series}
    linked = {name for names in all_series[0].job.workload.linked.values() for name in names}
    varying = naming.varying(on_cpu)
    axes = [axis for axis in dict.fromkeys(chain(*on_cpu)) if axis in varying]
    chosen = [axis for axis in axes if axis not in linked] or axes
    return ["device", *chosen] if len(devices) > 1 else chosen


def _weight(ranking: Ranking) -> tuple[float, ...]:
    """Prefers the largest problem, on the most workers that the cores can serve."""
    series, time_s = ranking.standings[0].series, ranking.standings[0].time_s
    # Among several folders it prefers the fastest, and within one the hardest problem.
    merit = -time_s if series.job.source.label else time_s
    met = len(ranking.qualified)
    return met > 1, series.job.size, not series.oversubscribed, series.workers, met, merit


def _winner(ranking: Ranking) -> Finding:
    """The headline names nobody whom the ranking does not."""
    contested, (first, *others) = _contested(ranking), ranking.qualified
    names = dict(zip(ranking.standings, _rivals(ranking, contested), strict=True))
    tied = [names[each] for each in ranking.having("tied")]
    out = [f"{names[each]} ({each.reason})" for each in ranking.having("disqualified")]
    sentences = (
        f"{subject(first.series, names[first])} {pace(first)}.",
        *(_gap(first, second, names[second]) for second in others[:1]),
        f"Tied for first: {_some(tied)}." if len(tied) > 2 else "",
        f"Disqualified: {_some(out)}." if out else "",
        caveats(each.series for each in (first, *others[:1])),
    )
    headline = "No winner yet"
    if len(out) == len(ranking.standings) - 1:
        headline = f"Only {names[first]} qualifies"
    elif others and first.verdict == "best":
        lead = _lead(first, others[0])
        headline = f"{names[first]}, by {text.factor(lead.value)}" if lead.known else names[first]
    elif first.verdict == "tied":
        headline = f"{_some(tied, 2)} tie"
    return Finding(_topic(first.series.job, contested), headline, joined(sentences), rank=1)


def _set_winner(ranking: Ranking) -> Finding:
    contested, first = _contested(ranking), ranking.standings[0]
    names = dict(zip(ranking.standings, _rivals(ranking, contested), strict=True))
    headline = "No winner yet"
    if len(ranking.standings) == 1:
        headline = score(first)
    elif first.verdict == "best":
        headline = f"{names[first]}, with {first.solved:,} of {first.problems:,} solved"
    elif first.verdict == "tied":
        headline = f"{_some([names[each] for each in ranking.having('tied')], 2)} tie"
    out = [f"{names[each]} ({each.reason})" for each in ranking.having("disqualified")]
    sentences = (
        *(
            f"{names[each]}: {naming.title(score(each), each.caveat)}."
            for each in ranking.qualified[:_MAX_NAMED]
        ),
        f"Disqualified: {_some(out)}." if out else "",
    )
    topic = f"{first.series.job.topic.title}: {text.counted(first.problems, 'problem')}"
    return Finding(topic, headline, joined(sentences), rank=1)


def _gap(first: Standing, second: Standing, rival: str) -> str:
    lead, series = _lead(first, second), second.series
    if series.setting["device"] == "cpu" != first.series.setting["device"]:
        rival += f" on {naming.workers(series.ranks, series.threads)}"
    if not lead.known:
        return f"Next is {rival}, which {pace(second)}."
    if second.verdict == "undecided":
        return f"Here that was {text.factor(lead.value)} as fast as {rival}, but {second.reason}."
    failures = "" if is_pooled(second) else shortfall(series, "which")
    return f"That is {as_fast_as(lead, rival)}{failures}."


def _topic(job: Job, contested: tuple[str, ...]) -> str:
    nouns = {"method": job.workload.method_noun, "isa": "instruction set"}
    what = text.listed(nouns.get(axis, axis.replace("_", " ")) for axis in contested)
    merit = "fastest" if contested == ("method",) else "best"
    return f"{job.topic.title}: {merit} {what or 'series'}"


def _rivals(ranking: Ranking, contested: tuple[str, ...]) -> list[str]:
    """Names made of what is contested. Where that leaves two alike, they are told apart in full."""
    all_series = [standing.series for standing in ranking.standings]
    unset = {axis: "" if "method" in contested else f"default {axis}" for axis in contested}
    phrases = (unset | {"device": "cpu"} | naming.facets(series) for series in all_series)
    names = [naming.title(*(own[axis] for axis in contested)) for own in phrases]
    return (
        names if len(set(names)) == len(names) and all(names) else naming.series_names(all_series)
    )


def _some(names: list[str], most: int = _MAX_NAMED) -> str:
    """Names that hold commas are set apart by semicolons."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return "; ".join(names) if len(names) > 2 and "," in "".join(names) else text.listed(names)


def _lead(first: Standing, second: Standing) -> Estimate:
    """The second's time over the first's. It is not known if the baseline is a third series."""
    if second.baseline is first.series:
        return second.ratio
    return first.ratio.inverse() if first.baseline is second.series else Estimate()
