"""A finding, and the phrases that findings share."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...results import naming, text
from ...results.estimate import Estimate
from ...results.ranking import Standing
from ...results.series import Series

# As in the engine's warning `too_short`.
_SHORTEST_S = 0.005
_DOUBTS = {
    "disturbed": "These runs were disturbed by other work on the machine: measure again.",
    "too few cores": "These runs had more threads than cores.",
    "used extra CPUs": "These runs used more CPUs than they were given threads.",
}


@dataclass(frozen=True)
class Finding:
    """A card at the top of the page. Those of a lower `rank` come first."""

    topic: str
    headline: str
    detail: str
    rank: int


def too_short(all_series: Iterable[Series]) -> str:
    """A sentence for a finding that rests on these series, if they cannot bear it."""
    short = any(series.time.value < _SHORTEST_S for series in all_series)
    return "Runs under 5 ms are too short to time well." if short else ""


def caveats(all_series: Iterable[Series]) -> str:
    """Sentences for a finding that rests on these series, if their times cannot bear it."""
    quoted = list(all_series)
    doubts = dict.fromkeys(doubt for series in quoted for doubt in series.doubts)
    return joined((*(_DOUBTS[doubt] for doubt in doubts), too_short(quoted)))


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def subject(series: Series, rival: str = "") -> str:
    job, device = series.job, naming.facets(series).get("device")
    who = rival if rival.startswith(job.method) else naming.title(job.method, rival)
    place = device or naming.workers(series.ranks, series.threads)
    where = "" if device and device in who else f" on {place}"
    problem = naming.problem(job)
    label = job.source.label and f" ({job.source.label})"
    return f"{who}{label}{problem and f' at {problem}'}{where}"


def is_pooled(standing: Standing) -> bool:
    """Whether its time is over more than its own series can speak for, such as several seeds."""
    return standing.seeds > 1 or standing.series.job.by_chance or not standing.series.cost.known


def pace(standing: Standing) -> str:
    series, unit = standing.series, standing.series.job.topic.unit
    if is_pooled(standing):
        each = unit and f" for each {unit}"
        seeds = f", over {standing.seeds:,} seeds" if standing.seeds > 1 else ""
        return f"takes {text.seconds(standing.time_s)}{each}{seeds}"
    if unit:
        rate = _with_interval(series.cost.inverse(), text.number, f" {unit}s a second")
        return f"gives {rate}{shortfall(series, 'and')}"
    return f"takes {_with_interval(series.time, text.seconds)}"


def _with_interval(estimate: Estimate, show: text.Show, unit: str = "") -> str:
    spread = text.interval(estimate.low, estimate.high, show)
    return f"{show(estimate.value)}{unit}{spread and f' ({spread})'}"


def shortfall(series: Series, link: str) -> str:
    done, tried = series.delivered
    return f", {link} succeeds in {text.percent(done / tried)} of its tries" if done < tried else ""


def as_fast_as(gain: Estimate, other: str) -> str:
    """A gain in speed as a phrase that claims no more than its interval allows."""
    ratio, word = (gain, "fast") if gain.value >= 1 else (gain.inverse(), "slow")
    doubt = f"95% interval {text.interval(ratio.low, ratio.high, text.factor)}"
    if not ratio.bounded:
        doubt = "too few rounds to tell from noise"
    elif ratio.covers(1):
        doubt += ": within the noise"
    return f"{text.factor(ratio.value)} as {word} as {other} ({doubt})"
