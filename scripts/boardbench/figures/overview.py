"""The requests that the report makes of any study: its time, speed-up, rates and metrics.

The settings that a study varies choose its figures, whatever its workload.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..analysis.cases import Case
from ..analysis.findings import Finding, as_fast_as, caveats
from ..analysis.requests import Answer, Point, Request
from ..results import naming, text
from ..results.model import grouped
from ..results.study import Study
from .section import Section
from .topics import Topic, topics

_GROWTH_SIZES = range(3, 5)


def times(study: Study) -> list[Section]:
    ranked = {each.job.topic for each in study.rankings if each.standings[1:] and each.qualified}
    sections = []
    for topic in topics(study):
        own = list(_times_along_settings(topic))
        is_shown = own or (topic.workload in ranked and not topic.workload.unit)
        if topic.outside_sets and not is_shown:
            own.append(_by_method(topic))
        sections += own
    return sections


def _times_along_settings(topic: Topic) -> Iterator[Section]:
    cases, name = topic.outside_sets, topic.workload.name
    reading = "Lower is faster."
    if sized := topic.swept(cases, "size"):
        request = Request("size", topic.time)
        section, found = topic.section("Time by size", reading, f"{name}-time", request, sized)
        if topic.workload.grows_exponentially:
            _note_growth(section, found)
        yield section
    sweeps = {
        column: varied for column in topic.variants() if (varied := topic.swept(cases, column))
    }
    drawn: set[str] = set()
    # Numbers go first, since a setting of words that names their lines needs no figure of its own.
    for column in sorted(sweeps, key=lambda column: isinstance(sweeps[column][0].get(column), str)):
        if column not in drawn or not isinstance(sweeps[column][0].get(column), str):
            words = "instruction set" if column == "isa" else column.replace("_", " ")
            request = Request(column, topic.time)
            section, found = topic.section(
                f"Time by {words}", reading, f"{name}-{column}", request, sweeps[column]
            )
            drawn.update(found.request.by)
            yield section
    threaded = topic.swept(cases, "threads")
    if threaded and topic.workload.unit:
        yield _rate(topic, "threads", threaded)
    elif threaded:
        request = Request("threads", topic.time)
        section, found = topic.section(
            "Time by threads", reading, f"{name}-threads", request, threaded
        )
        # For one method that ran on one thread, the speed-up says the same.
        methods = {(point.case.get("folder"), point.case.get("method")) for point in found.points}
        if len(methods) > 1 or not any(point.case.get("speedup") for point in found.points):
            yield section


def _by_method(topic: Topic) -> Section:
    if topic.workload.unit:
        return _rate(topic, "method", topic.outside_sets)
    request, name = Request("method", topic.time), f"{topic.workload.name}-method"
    return topic.section("Time by method", "Lower is faster.", name, request, topic.outside_sets)[0]


def _rate(topic: Topic, x: str, cases: list[Case]) -> Section:
    noun = topic.workload.unit.split()[-1]
    reading = "Higher is faster. Time that was spent in vain counts against a method."
    request = Request(x, "successes_per_s")
    return topic.section(
        f"{noun.capitalize()}s per second", reading, f"{noun}-rate", request, cases
    )[0]


def growth_factor(sizes: Sequence[int], times: Sequence[float]) -> float:
    """The factor by which time grows for each size, by least squares on the largest few.

    Small boards take no longer than starting a run, and would flatten the fit.
    """
    largest = sorted(zip(sizes, times, strict=True))[-_GROWTH_SIZES[-1] :]
    if len(largest) not in _GROWTH_SIZES:
        return math.nan
    size, time = np.transpose(largest)
    return math.exp(np.polyfit(size, np.log(time), 1)[0])


def _note_growth(section: Section, found: Answer) -> None:
    panel = found.points[0].panel if found.points else ""
    timed = (point for point in found.points if point.panel == panel and point.y.known)
    growths = []
    for name, line in grouped(timed, lambda point: point.line).items():
        growth = text.factor(growth_factor([p.x for p in line], [p.y.value for p in line]))
        changing = text.listed(column.replace("_", " ") for column in line[0].marked)
        if growth:
            growths.append(
                f"{name} {growth}" + (f" (with its {changing} changing)" if changing else "")
            )
    if growths:
        section.note(
            f"Growth for each size{panel and f' on {panel}'}, fitted to the three or four largest: "
            f"{'; '.join(growths)}."
        )


def scaling(study: Study) -> list[Section]:
    makers = _speedup, _weak_scaling, _by_ranks
    return [section for topic in topics(study) for make in makers if (section := make(topic))]


def _speedup(topic: Topic) -> Section | None:
    strong = [c for c in topic.cases if c.series.ranks == 1 and c.estimate("speedup").known]
    if not (threaded := topic.swept(strong, "threads")):
        return None
    reading = "The time on one thread divided by the time on more, taken within each round."
    name, request = f"speedup-{topic.workload.name}", Request("threads", "speedup")
    section, found = topic.section("Speed-up by threads", reading, name, request, threaded)
    if point := _quoted(found):
        series = point.case.series
        detail = f"{_name(point)} is {as_fast_as(point.y, 'on one thread')}."
        if series.superlinear:
            detail += " A speed-up above its threads comes from noise, caches or the clock rate."
        else:
            detail += f" Its efficiency is {text.percent(series.efficiency.value)}."
        section.findings = [_card(f"{topic.workload.title}: speed-up", point, "thread", detail, 4)]
    return section


def _weak_scaling(topic: Topic) -> Section | None:
    weak = [case for case in topic.cases if case.estimate("weak_efficiency").known]
    if not (widened := topic.swept(weak, "workers")):
        return None
    reading = "Each worker brings its own work, so at 100% the time stays that of one worker."
    name, request = f"weak-efficiency-{topic.workload.name}", Request("workers", "weak_efficiency")
    return topic.section("Weak scaling", reading, name, request, widened)[0]


def _by_ranks(topic: Topic) -> Section | None:
    strong = [case for case in topic.cases if not case.series.weak and case.series.cost.known]
    if not (spread := topic.swept(strong, "ranks")):
        return None
    title, name = "Scaling by ranks", f"ranks-speedup-{topic.workload.name}"
    if all(case.series.ranks > 1 for case in spread):
        reading = "Time by the number of MPI ranks, with the threads of each rank held fixed."
        name, request = f"ranks-time-{topic.workload.name}", Request("ranks", topic.time)
        return topic.section(title, reading, name, request, spread)[0]
    reading = "The time on one MPI rank divided by that on several, each with the same threads."
    request = Request("ranks", "speedup", against={"ranks": "1"})
    section, found = topic.section(title, reading, name, request, spread)
    if point := _quoted(found):
        detail = f"{_name(point)} is {as_fast_as(point.y, 'on one rank')}."
        section.findings = [_card("Ranks", point, "rank", detail, 3)]
    return section


def _quoted(found: Answer) -> Point | None:
    """Of the points on the most workers that have cores, the longest run, which says the most."""
    served = [p for p in found.points if p.x > 1 and p.y.known and not p.case.series.oversubscribed]
    return (
        max(served, key=lambda point: (point.x, point.case.series.time.value)) if served else None
    )


def _name(point: Point) -> str:
    always = "label", naming.PROBLEM, *point.fixed, *point.marked
    return naming.names([point.case.series], always=always)[0]


def _card(topic: str, point: Point, noun: str, detail: str, rank: int) -> Finding:
    headline = f"{text.factor(point.y.value)} on {text.counted(point.x, noun)}"
    if point.doubts:
        headline += f" ({', '.join(point.doubts)})"
    return Finding(topic, headline, f"{detail} {caveats([point.case.series])}".strip(), rank)


def balance(study: Study) -> list[Section]:
    """For the numeric settings that change how finely the work is cut."""
    sections = []
    for topic in topics(study):
        cases = [c for c in topic.outside_sets if c.series.workers > 1 and c.get("load_balance")]
        for column in topic.variants():
            varied = [c for c in topic.swept(cases, column) if isinstance(c.get(column), int)]
            if len({(case.get("tasks"), case.get("grain")) for case in varied}) > len(
                {(case.get("method"), case.get("size")) for case in varied}
            ):
                title = f"Load balance by {column.replace('_', ' ')}"
                reading = "The average worker's time in tasks, as a share of the busiest one's."
                name = f"{topic.workload.name}-load-balance-{column}"
                sections.append(
                    topic.section(title, reading, name, Request(column, "load_balance"), varied)[0]
                )
                sections[-1].leading = False
    return sections


def measure(topic: Topic, column: str, title: str, reading: str, name: str) -> Section | None:
    """Draws a column along a numeric param or the size if one varies, or else in bars."""
    cases = [c for c in topic.outside_sets if isinstance(c.get(column), int | float)]
    cases = [case for case in cases if case.estimate(column).known]
    if not cases:
        return None
    for x in (*topic.variants(), "size"):
        varied = topic.swept(cases, x)
        if varied and not any(isinstance(case.get(x), str) for case in varied):
            return topic.section(title, reading, name, Request(x, column), varied)[0]
    section, found = topic.section(title, reading, name, Request("method", column), cases)
    if len(found.points) == 1:
        section.plots.clear()  # A lone bar shows nothing that the table does not.
    return section
