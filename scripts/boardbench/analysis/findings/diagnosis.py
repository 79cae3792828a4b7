"""Where a workload loses its efficiency, as the engine diagnosed it."""

from collections import Counter

from ...results import naming, text
from ...results.series import Series
from ...results.tables import user_text
from .wording import Finding, joined, too_short

_LOSSES = {
    "serial": "the serial part",
    "waiting": "idle threads",
    "search": "extra search",
    "contention": "slower work",
    "oversubscribed": "too few cores",
}


def diagnosis(all_series: list[Series]) -> Finding | None:
    """The engine's, of the greatest loss on the largest problem."""
    losing = [
        series for series in all_series if series.stored.get("lost_to") and series.efficiency.known
    ]
    if not losing:
        return _no_loss(all_series)
    series = max(losing, key=lambda p: (not p.oversubscribed, p.job.size, -p.efficiency.value))
    cause = _cause(series)
    name = naming.names([series, *all_series], omit=("workers",), always=(naming.PROBLEM,))[0]
    tally = Counter(map(_cause, losing)).most_common()
    causes = text.listed(f"{each} ({many:,})" for each, many in tally)
    sentences = (
        f"{name}: {user_text(series.stored['diagnosis'])}",
        f"Of {len(losing):,} settings that lose time, the causes are {causes}." * (len(losing) > 1),
        too_short([series]),
    )
    headline = f"{series.efficiency.value:.0%} efficient, mainly owing to {cause}"
    where = f"{series.job.topic.title} on {naming.workers(series.ranks, series.threads)}"
    topic = naming.title(where, "weak scaling" * series.weak)
    return Finding(
        topic, headline, joined(sentences), rank=0 if _studies_scaling(all_series) else 2
    )


def _no_loss(all_series: list[Series]) -> Finding | None:
    """The engine looked for a loss wherever it gave the factors their intervals."""
    examined = [p for p in all_series if p.workers > 1 and p.figure("work_scaling").bounded]
    if not (examined and _studies_scaling(all_series)):
        return None
    series = max(examined, key=lambda p: (not p.oversubscribed, p.workers, p.time.value))
    name = naming.names([series, *all_series], omit=("workers",), always=(naming.PROBLEM,))[0]
    spread = text.interval(series.efficiency.low, series.efficiency.high, text.percent)
    detail = (
        f"{name} is {text.percent(series.efficiency.value)} efficient (95% interval {spread}). No "
        "cause of a loss stands out from the noise; more rounds may show one."
    )
    where = f"{series.job.topic.title} on {naming.workers(series.ranks, series.threads)}"
    return Finding(where, "No loss to diagnose", joined((detail, too_short([series]))), rank=0)


def _cause(series: Series) -> str:
    name = user_text(series.stored["lost_to"])
    return _LOSSES.get(name, name)


def _studies_scaling(all_series: list[Series]) -> bool:
    """Whether it has as many numbers of workers as methods that it runs on several."""
    methods = {series.job.method for series in all_series if series.workers > 1}
    return len({series.workers for series in all_series}) >= max(2, len(methods))
