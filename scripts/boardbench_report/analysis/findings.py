"""The findings that every study has: the fastest method, and the largest board."""

from dataclasses import dataclass

from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, Workload, grouped
from ..results.point import Point
from ..results.study import Study
from . import ratios
from .ratios import slowness


@dataclass(frozen=True)
class Finding:
    """A card at the top of the page. Those of a lower `rank` come first."""

    topic: str
    headline: str
    detail: str
    rank: int


def findings(study: Study) -> list[Finding]:
    """Only what finished with a right answer has a time, so nothing else can be a headline."""
    found = []
    for topic, jobs in grouped(study.jobs, lambda job: job.topic).items():
        points = [p for p in study.timed_points if p.job.topic is topic and p.cost.known]
        answered = [job for job in jobs if job in study.answers]
        found += [_fastest(topic, points), _largest(study, answered, points)]
    return [same[0] for same in grouped(filter(None, found), lambda each: each.detail).values()]


def _fastest(topic: Workload, points: list[Point]) -> Finding | None:
    """On the largest problem where methods met, or else the largest."""
    contests = _contests(points)
    if not contests:
        return None
    contest = max(contests, key=_weight)
    ranked = sorted(contest, key=slowness)
    best, *others = (own[0] for own in grouped(ranked, _rival).values())
    detail = f"{_name(best)} {_pace(best)}"
    if not others:
        return Finding(f"{topic.title}: {best.job.method}", _headline(best), f"{detail}.", rank=1)
    gain = ratios.cost_ratio(others[0], best)
    detail += (
        f". That is {ratios.as_fast_as(gain, _rival(others[0]))}{_shortfall(others[0], 'which')}."
    )
    tied = [_rival(other) for other in others if ratios.cost_ratio(other, best).covers(1)]
    headline = f"{text.listed([_rival(best), *tied], 3)} tie" if tied else _rival(best)
    if gain.low > 1 and not tied:
        headline += f", by {text.factor(gain.value)}"
    merit = "fastest" if gain.value >= 1 or tied else "surest"
    return Finding(f"{topic.title}: {merit} {topic.method_noun}", headline, detail, rank=1)


def _contests(points: list[Point]) -> list[list[Point]]:
    """The points of one folder, problem and number of workers. A device meets every number."""
    contests = []
    for own in grouped(points, lambda point: (point.job.source, point.job.problem)).values():
        devices = [point for point in own if point.setting["device"] != "cpu"]
        teams = grouped((p for p in own if p not in devices), lambda p: (p.ranks, p.threads))
        contests += [team + devices for team in teams.values()] or [devices]
    return contests


def _rival(point: Point) -> str:
    device = point.setting["device"]
    return point.job.method + f" on {device}" * (device != "cpu")


def _weight(contest: list[Point]) -> tuple[float, ...]:
    point = contest[0]
    met = len(set(map(_rival, contest))) > 1
    least = min(each.cost.value for each in contest)
    # Of several folders, the fastest speaks; of one folder's problems, the hardest.
    merit = -least if point.job.source.label else least
    return met, point.job.size, not point.oversubscribed, point.workers, len(contest), merit


def _largest(study: Study, jobs: list[Job], points: list[Point]) -> Finding | None:
    """With its hardest problem. For studies of sizes, and where a board has one answer."""
    if not jobs:
        return None
    size = max(job.size for job in jobs)
    problems = grouped((p for p in points if p.job.size == size), lambda point: point.job.problem)
    winners = (min(own, key=slowness) for own in problems.values())
    best = max(winners, key=lambda point: point.cost.value, default=None)
    runs = [study.answers[job] for job in jobs if job.size == size]
    run = max(runs, key=lambda run: len(run.job.workload.answer(run)))
    job = run.job
    answer = "" if job.topic.unit else job.workload.answer(run)
    if not answer and (not best or all(other.size == size for other in jobs)):
        return None
    check = job.workload.check(run)
    sentences = (
        answer and f"{answer}, {f'as in {check}' if check else 'with nothing to check against'}.",
        f"{_name(best)} {_pace(best)}." if best else "",
    )
    detail = " ".join(filter(None, sentences))
    return Finding(f"{job.topic.title}: largest board", naming.board(job), detail, rank=2)


def _name(point: Point) -> str:
    job, device = point.job, naming.facets(point).get("device")
    where = device or naming.workers(point.ranks, point.threads)
    problem = naming.problem(job)
    label = job.source.label and f" ({job.source.label})"
    return f"{job.method}{label}{problem and f' at {problem}'} on {where}"


def _headline(point: Point) -> str:
    if unit := point.job.topic.unit:
        return f"{text.number(1 / point.cost.value)} {unit.split()[-1]}s/s"
    return text.seconds(point.time.value)


def _pace(point: Point) -> str:
    if unit := point.job.topic.unit:
        rate = _with_interval(point.cost.inverse(), text.number, f" {unit}s a second")
        return f"gives {rate}{_shortfall(point, 'and')}"
    return f"takes {_with_interval(point.time, text.seconds)}"


def _with_interval(estimate: Estimate, show: text.Show, unit: str = "") -> str:
    spread = text.interval(estimate.low, estimate.high, show)
    return f"{show(estimate.value)}{unit}{spread and f' ({spread})'}"


def _shortfall(point: Point, link: str) -> str:
    done, tried = point.delivered
    return f", {link} succeeds in {text.percent(done / tried)} of its tries" if done < tried else ""
