"""The findings that every study has: who won each kind of contest, and the largest board."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Job, grouped
from ..results.point import Point
from ..results.ranking import Ranking, Standing
from ..results.study import Study
from ..results.tables import user_text
from .ratios import as_fast_as, slowness

# As in the engine's warning `too_short`.
_SHORTEST_S = 0.005
_MAX_NAMED = 3
_LOSSES = {
    "serial": "the serial part",
    "waiting": "idle threads",
    "search": "extra search",
    "contention": "slower work",
    "oversubscribed": "too few cores",
}


@dataclass(frozen=True)
class Finding:
    """A card at the top of the page. Those of a lower `rank` come first."""

    topic: str
    headline: str
    detail: str
    rank: int


def findings(study: Study) -> list[Finding]:
    """Only what finished with a right answer has a time, so nothing else can be a headline."""
    found: list[Finding | None] = []
    contests = grouped((r for r in study.rankings if _is_contest(r)), lambda r: _job(r).topic)
    for topic, jobs in grouped(study.jobs, lambda job: job.topic).items():
        points = [p for p in study.timed_points if p.job.topic is topic and p.cost.known]
        kinds = grouped(contests.get(topic, ()), _contested).values()
        found.append(_diagnosis(points, leads=_studies_scaling(points)))
        found += [_winner(max(alike, key=_weight)) for alike in kinds] or [_lone(points)]
        found.append(_largest(study, [job for job in jobs if job in study.answers], points))
    return list(filter(None, found))


def too_short(points: Iterable[Point]) -> str:
    """A sentence for a finding that rests on these points, if they cannot bear it."""
    short = any(point.time.value < _SHORTEST_S for point in points)
    return "Runs under 5 ms are too short to time well." * short


def _studies_scaling(points: list[Point]) -> bool:
    """Whether it has more numbers of workers than methods."""
    return len({point.workers for point in points}) > len({point.job.method for point in points})


def _is_contest(ranking: Ranking) -> bool:
    return len(ranking.standings) > 1 and bool(ranking.qualified)


def _job(ranking: Ranking) -> Job:
    return ranking.standings[0].point.job


def _contested(ranking: Ranking) -> tuple[str, ...]:
    """What its series differ in: the method, and whatever varies within one."""
    points = [standing.point for standing in ranking.standings]
    methods = grouped(points, lambda point: point.job.method)
    axes = [axis for own in methods.values() for axis in _varying(own)]
    return tuple(dict.fromkeys(["method"] * (len(methods) > 1) + axes))


def _varying(points: list[Point]) -> list[str]:
    """A device has no instruction set, scheduler or threads like the CPU's."""
    on_cpu = [naming.facets(point) for point in points if point.setting["device"] == "cpu"]
    devices = {point.setting["device"] for point in points}
    linked = {name for names in points[0].job.workload.linked.values() for name in names}
    varying = naming.varying(on_cpu)
    axes = [axis for axis in dict.fromkeys(chain(*on_cpu)) if axis in varying]
    return ["device"] * (len(devices) > 1) + [
        axis for axis in axes if axis not in linked or len(axes) == 1
    ]


def _weight(ranking: Ranking) -> tuple[float, ...]:
    """The largest problem speaks, on the most workers that the cores can serve."""
    point, time_s = ranking.standings[0].point, ranking.standings[0].time_s
    # Of several folders, the fastest speaks; of one folder's problems, the hardest.
    merit = -time_s if point.job.source.label else time_s
    met = len(ranking.qualified)
    return met > 1, point.job.size, not point.oversubscribed, point.workers, met, merit


def _winner(ranking: Ranking) -> Finding:
    """The headline names nobody whom the ranking does not."""
    contested, first = _contested(ranking), ranking.standings[0]
    names = dict(zip(ranking.standings, _rivals(ranking, contested), strict=True))
    second = next(iter(ranking.qualified[1:]), None)
    lead, gap = _lead(first, second), ""
    if second and lead.known:
        shortfall = _shortfall(second.point, "which") * (
            second.seeds == 1 and not second.point.job.by_chance
        )
        devices = {each.point.setting["device"] for each in (first, second)}
        team = f" on {naming.workers(ranking.ranks, ranking.threads)}" * (len(devices) > 1)
        rival = names[second] + team * (second.point.setting["device"] == "cpu")
        gap = f"That is {as_fast_as(lead, rival)}{shortfall}."
    out = [f"{names[each]} ({each.reason})" for each in ranking.having("disqualified")]
    tied = [names[each] for each in ranking.having("tied")]
    sentences = (
        f"{_name(first.point, names[first])} {_pace(first.point, first)}.",
        gap,
        f"Tied for first: {_some(tied)}." * (len(tied) > 2),
        *{f"Undecided: {each.reason}." for each in ranking.having("undecided")[:1] if each.reason},
        f"Disqualified: {_some(out)}." * bool(out),
        too_short(each.point for each in ranking.standings[:2]),
    )
    headline = "No winner yet"
    if not second:
        headline = f"Only {names[first]} qualifies"
    elif first.verdict == "best":
        headline = names[first] + f", by {text.factor(lead.value)}" * lead.known
    elif first.verdict == "tied":
        headline = f"{_some(tied, 2)} tie"
    return Finding(_topic(first.point.job, contested), headline, _joined(sentences), rank=1)


def _topic(job: Job, contested: tuple[str, ...]) -> str:
    nouns = {"method": job.workload.method_noun, "isa": "instruction set"}
    what = text.listed(nouns.get(axis, axis.replace("_", " ")) for axis in contested)
    return (
        f"{job.topic.title}: {'fastest' if contested == ('method',) else 'best'} {what or 'series'}"
    )


def _rivals(ranking: Ranking, contested: tuple[str, ...]) -> list[str]:
    """Names made of what is contested. Where that leaves two alike, they are told apart in full."""
    points = [standing.point for standing in ranking.standings]

    def name(point: Point) -> str:
        phrases = {"device": "cpu"} | naming.facets(point)
        return naming.title(
            *(
                phrases.get(axis, f"default {axis}" * (contested[0] != "method"))
                for axis in contested
            )
        )

    names = list(map(name, points))
    return names if len(set(names)) == len(names) and all(names) else naming.series_names(points)


def _some(names: list[str], most: int = _MAX_NAMED + 1) -> str:
    """Names that hold commas are set apart by semicolons."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return "; ".join(names) if len(names) > 2 and "," in "".join(names) else text.listed(names)


def _lead(first: Standing, second: Standing | None) -> Estimate:
    """The second's time over the first's. Against another baseline, it has no interval."""
    if second and second.baseline is first.point:
        return second.ratio
    return first.ratio.inverse() if second and first.baseline is second.point else Estimate()


def _diagnosis(points: list[Point], leads: bool) -> Finding | None:
    """The engine's, for the largest problem's greatest loss. It `leads` a study of scaling."""
    losing = [point for point in points if point.stored.get("lost_to") and point.efficiency.known]
    if not losing:
        return None
    point = max(losing, key=lambda p: (not p.oversubscribed, p.job.size, -p.efficiency.value))
    cause, diagnosis = point.stored["lost_to"], user_text(point.stored["diagnosis"])
    name = naming.names([point, *points], omit=("workers",), always=(naming.PROBLEM,))[0]
    others = grouped(losing, lambda each: str(each.stored["lost_to"]))
    rest = text.listed(f"{_LOSSES.get(each, each)} ({len(own):,})" for each, own in others.items())
    sentences = (
        f"{name}: {diagnosis}",
        f"Of {len(losing):,} settings that lose time, the main causes are {rest}."
        * (len(losing) > 1),
        too_short([point]),
    )
    headline = f"{point.efficiency.value:.0%} efficient, owing to {_LOSSES.get(cause, cause)}"
    topic = f"{point.job.topic.title} on {naming.workers(point.ranks, point.threads)}"
    return Finding(topic, headline, _joined(sentences), rank=0 if leads else 2)


def _lone(points: list[Point]) -> Finding | None:
    """Without a contest, the best time on the hardest problem."""
    best = _best_on_hardest(points)
    if not best:
        return None
    headline: str = text.seconds(best.time.value)
    if unit := best.job.topic.unit:
        headline = f"{text.number(1 / best.cost.value)} {unit.split()[-1]}s/s"
    detail = _joined((f"{_name(best)} {_pace(best)}.", too_short([best])))
    return Finding(f"{best.job.topic.title}: {best.job.method}", headline, detail, rank=1)


def _best_on_hardest(points: list[Point]) -> Point | None:
    winners = [min(own, key=slowness) for own in grouped(points, lambda p: p.job.problem).values()]
    return max(winners, key=lambda point: (point.job.size, point.cost.value)) if points else None


def _largest(study: Study, jobs: list[Job], points: list[Point]) -> Finding | None:
    """For a workload whose board has one answer."""
    size = max((job.size for job in jobs), default=0)
    runs = [study.answers[job] for job in jobs if job.size == size and not job.topic.unit]
    run = max(runs, key=lambda run: len(run.job.workload.answer(run)), default=None)
    if not (run and size and (answer := run.job.workload.answer(run))):
        return None
    check = run.job.workload.check(run)
    best = _best_on_hardest([point for point in points if point.job.size == size])
    sentences = (
        f"{answer}, {f'as in {check}' if check else 'with nothing to check against'}.",
        f"{_name(best)} {_pace(best)}." if best else "",
        too_short(filter(None, [best])),
    )
    return Finding(
        f"{run.job.topic.title}: largest board", naming.board(run.job), _joined(sentences), rank=2
    )


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def _name(point: Point, rival: str = "") -> str:
    job, device = point.job, naming.facets(point).get("device")
    who = rival if rival.startswith(job.method) else naming.title(job.method, rival)
    where = f" on {device or naming.workers(point.ranks, point.threads)}" * (
        not (device and device in who)
    )
    problem = naming.problem(job)
    label = job.source.label and f" ({job.source.label})"
    return f"{who}{label}{problem and f' at {problem}'}{where}"


def _pace(point: Point, standing: Standing | None = None) -> str:
    unit = point.job.topic.unit
    if standing and (standing.seeds > 1 or point.job.by_chance):
        each, seeds = unit and f" for each {unit}", f", over {standing.seeds:,} seeds"
        return f"takes {text.seconds(standing.time_s)}{each}{seeds * (standing.seeds > 1)}"
    if unit:
        rate = _with_interval(point.cost.inverse(), text.number, f" {unit}s a second")
        return f"gives {rate}{_shortfall(point, 'and')}"
    return f"takes {_with_interval(point.time, text.seconds)}"


def _with_interval(estimate: Estimate, show: text.Show, unit: str = "") -> str:
    spread = text.interval(estimate.low, estimate.high, show)
    return f"{show(estimate.value)}{unit}{spread and f' ({spread})'}"


def _shortfall(point: Point, link: str) -> str:
    done, tried = point.delivered
    return f", {link} succeeds in {text.percent(done / tried)} of its tries" if done < tried else ""
