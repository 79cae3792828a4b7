"""Several folders side by side: each setting's time over that in the first folder."""

import statistics
from collections import Counter
from collections.abc import Hashable

from ..analysis import DRIFT_ALLOWANCE
from ..analysis.findings import Finding
from ..analysis.ratios import slowness, verdict
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Source, grouped
from ..results.point import Point
from ..results.study import Study
from .bars import Bar, dot_plot
from .plot import Axis
from .section import MAX_BARS, Section, Table
from .series import estimate_cells, served
from .style import colour


def folder_by_folder(study: Study) -> Section | None:
    pairs = _pairs(study)
    if not pairs:
        return None
    first = study.sources[0].label
    section = Section(
        f"Time relative to “{first}”",
        "Each method at its best setting in each folder. Left of the grey tick is faster.",
        "Separate recordings cannot show how the machine drifted between them, so an interval "
        f"spans both medians' own and {DRIFT_ALLOWANCE:g}% more each way.",
        leading=True,
    )
    gains = {point: _ratio(point, base) for point, base in pairs.items()}
    for topic, points in grouped(pairs, lambda point: point.job.topic).items():
        drawn = section.pick(served(points), "ratios", MAX_BARS - 4)
        bars = [
            Bar(name, text.factor(gains[point].value), colour(point.job), gains[point])
            for point, name in drawn.items()
        ]
        title = naming.title(topic.title, naming.shared(points))
        axis = Axis(f"Time (× that of {first})", text.factor)
        section.plots.append(dot_plot(f"folders-{text.slug(topic.name)}", title, axis, bars, par=1))
    names = naming.series_names(list(pairs), always=("label", naming.PROBLEM, "workers"))
    rows = [
        (name, *estimate_cells(ratio, text.factor), verdict(ratio))
        for name, ratio in zip(names, gains.values(), strict=True)
    ]
    section.table = Table(("Setting", "Relative time", "95% interval", "Verdict"), rows)
    for source, points in grouped(pairs, lambda point: point.job.source).items():
        section.findings.append(_finding(source, first, [gains[point] for point in points]))
    return section


def _pairs(study: Study) -> dict[Point, Point]:
    """The points of the other folders, each with its counterpart in the first."""
    pairs: dict[Point, Point] = {}
    timed = (point for point in study.timed_points if point.cost.known)
    for points in grouped(timed, _work).values():
        by_folder = grouped(points, lambda point: point.job.source).values()
        base, *others = (min(own, key=slowness) for own in by_folder)
        if base.job.source.place == 0:
            pairs |= dict.fromkeys(others, base)
    return pairs


def _work(point: Point) -> Hashable:
    return point.job.problem, point.job.method, point.ranks, point.threads, point.setting["device"]


def _ratio(point: Point, base: Point) -> Estimate:
    return point.cost.over(base.cost).widened(1 + DRIFT_ALLOWANCE / 100)


def _finding(source: Source, first: str, found: list[Estimate]) -> Finding:
    verdicts = Counter(map(verdict, found))
    tally = text.listed(f"{many:,} {words}" for words, many in verdicts.most_common())
    values = [ratio.value for ratio in found]
    headline = "No clear difference"
    if verdicts["faster"] or verdicts["slower"]:
        headline = f"{text.factor(statistics.geometric_mean(values))} the time"
    spread = text.interval(min(values), max(values), text.factor)
    detail = f"Of {text.counted(len(found), 'setting')} in common: {tally}."
    if len(found) > 1:
        detail += f" Their ratios span {spread}, with a geometric mean of "
        detail += f"{text.factor(statistics.geometric_mean(values))}."
    return Finding(f"{source.label} against {first}", headline, detail, rank=0)
