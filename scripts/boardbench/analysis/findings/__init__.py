"""The findings that every study has: who won, what is lost, and the largest problem."""

from collections import Counter

from ...results import naming, text
from ...results.model import Job, grouped
from ...results.ranking import Ranking, Standing
from ...results.series import Series
from ...results.study import Study
from ...results.tables import user_text
from .winners import winners
from .wording import Finding, as_fast_as, caveats, is_pooled, joined, pace, subject, too_short

__all__ = ["Finding", "as_fast_as", "cause_of", "caveats", "findings", "too_short"]
# The words of "Where the time went" for the values of `lost_to`. Any other speaks for itself.
_LOSSES = {
    "serial": "the serial part",
    "waiting": "idle threads",
    "busy": "waiting for a core",
    "blocking": "tasks that wait",
    "search": "extra search",
    "contention": "slower work",
    "oversubscribed": "too few cores",
}


def findings(study: Study) -> list[Finding]:
    """Only what finished with a right answer has a time, so nothing else can be a headline."""
    found: list[Finding | None] = []
    # One problem of a set decides nothing.
    whole = (each for each in study.rankings if each.of_set or not each.job.in_set)
    by_topic = grouped((each for each in whole if each.qualified), lambda each: each.job.topic)
    for topic, jobs in grouped(study.jobs, lambda job: job.topic).items():
        rankings = by_topic.get(topic, [])
        found.append(
            _diagnosis([series for series in study.timed_series if series.job.topic is topic])
        )
        found += winners(rankings) or _lone(rankings)
        found.append(
            _largest(
                study, [job for job in jobs if job in study.answers and not job.in_set], rankings
            )
        )
    return list(filter(None, found))


def _lone(rankings: list[Ranking]) -> list[Finding]:
    """Without a contest, the best time on the hardest problem."""
    if not rankings:
        return []
    best = _best_on_hardest(rankings)
    if best.problems:
        job, par2 = best.series.job, text.seconds(best.par2_s)
        headline = f"{best.solved:,} of {text.counted(best.problems, 'problem')} solved"
        return [
            Finding(
                f"{job.topic.title}: {job.method}", headline, par2 and f"Its PAR2 is {par2}.", 1
            )
        ]
    job, time_s = best.series.job, best.time_s if is_pooled(best) else best.series.cost.value
    headline = str(text.seconds(time_s))
    if job.topic.unit:
        headline = f"{text.number(1 / time_s)} {job.topic.unit.split()[-1]}s/s"
    return [Finding(f"{job.topic.title}: {job.method}", headline, _account(best), rank=1)]


def _best_on_hardest(rankings: list[Ranking]) -> Standing:
    """Batches of any length, as weak scaling has them, are all of one problem."""
    questions = grouped(
        rankings,
        lambda r: r.job.problem if r.standings[0].series.weak or r.job.topic.unit else r.question,
    ).values()
    winners = (min((r.standings[0] for r in own), key=lambda s: s.time_s) for own in questions)
    return max(winners, key=lambda each: (each.series.job.size, each.time_s))


def _largest(study: Study, jobs: list[Job], rankings: list[Ranking]) -> Finding | None:
    """The answer at the largest size and, from the same job, the best time for it."""
    size = max((job.size for job in jobs), default=0)
    answers = {
        job: job.workload.answer(study.answers[job])
        for job in jobs
        if size and job.size == size and not job.topic.unit
    }
    if not any(answers.values()):
        return None
    job = max(answers, key=lambda each: len(answers[each]))
    timed = [ranking for ranking in rankings if ranking.job.size == size]
    best = _best_on_hardest(timed) if timed else None
    if best and answers.get(best.series.job):
        job = best.series.job
    check = job.workload.check(study.answers[job])
    others = (
        each for each in answers if (each.workload, each.problem) == (job.workload, job.problem)
    )
    if len({answers[each] for each in others} - {""}) > 1:
        detail = 'The variants disagree on its answer: see "Jobs and answers".'
    else:
        detail = (
            f"{answers[job]}, {f'as in {check}' if check else 'with nothing to check against'}."
        )
        if best and best.series.job is job:
            detail += f" {_account(best)}"
    return Finding(f"{job.topic.title}: largest problem", naming.board(job), detail, rank=2)


def _account(standing: Standing) -> str:
    return joined((f"{subject(standing.series)} {pace(standing)}.", caveats([standing.series])))


def _diagnosis(all_series: list[Series]) -> Finding | None:
    """The engine's diagnosis of the greatest loss on the largest problem."""
    parallel = (series for series in all_series if series.workers > 1 and series.efficiency.known)
    losing = [series for series in parallel if series.stored.get("lost_to")]
    if not losing:
        return _no_loss(all_series)
    series = max(losing, key=lambda s: (not s.oversubscribed, s.job.size, -s.efficiency.value))
    cause = cause_of(series)
    name = naming.names([series, *all_series], omit=("workers",), always=(naming.PROBLEM,))[0]
    tally = Counter(map(cause_of, losing)).most_common()
    causes = text.listed(f"{each} ({many:,})" for each, many in tally)
    sentences = (
        f"{name}: {user_text(series.stored['diagnosis'])}",
        f"Of {len(losing):,} settings that lose time, the causes are {causes}."
        if tally[1:]
        else "",
        too_short([series]),
    )
    headline = f"{series.efficiency.value:.0%} efficient, mainly owing to {cause}"
    if series.disturbed and not series.oversubscribed:
        headline = "Disturbed: the machine was busy"
    where = f"{series.job.topic.title} on {naming.workers(series.ranks, series.threads)}"
    topic = f"{where}, weak scaling" if series.weak else where
    return Finding(
        topic, headline, joined(sentences), rank=0 if _studies_scaling(all_series) else 2
    )


def _no_loss(all_series: list[Series]) -> Finding | None:
    """The engine looked for a loss wherever it gave the factors their intervals."""
    parallel = (series for series in all_series if series.workers > 1 and not series.doubts)
    examined = [series for series in parallel if series.figure("work_scaling").bounded]
    if not (examined and _studies_scaling(all_series)):
        return None
    series = max(examined, key=lambda each: (each.workers, each.time.value))
    name = naming.names([series, *all_series], omit=("workers",), always=(naming.PROBLEM,))[0]
    spread = text.interval(series.efficiency.low, series.efficiency.high, text.percent)
    detail = (
        f"{name} is {text.percent(series.efficiency.value)} efficient (95% interval {spread}). No "
        "cause of a loss stands out from the noise; more rounds may show one."
    )
    where = f"{series.job.topic.title} on {naming.workers(series.ranks, series.threads)}"
    return Finding(where, "No loss to diagnose", joined((detail, caveats([series]))), rank=0)


def cause_of(series: Series) -> str:
    name = user_text(series.stored.get("lost_to", ""))
    return _LOSSES.get(name, name.replace("_", " "))


def _studies_scaling(all_series: list[Series]) -> bool:
    """Whether it has as many numbers of workers as methods that it runs on several."""
    methods = {series.job.method for series in all_series if series.workers > 1}
    return len({series.workers for series in all_series}) >= max(2, len(methods))
