"""Time by the size of the problem."""

from ..analysis.scaling import GROWTH_SIZES, growth_factor
from ..results import naming, text
from ..results.model import grouped
from ..results.study import Study
from . import ticks
from .plot import Axis, Plot
from .section import WHISKERS, Section, Table
from .series import (
    TIME_HEADER,
    Series,
    along,
    cost_axis,
    cost_mark,
    cost_or_limit,
    each_cell,
    named,
    styled,
    time_cells,
)


def time_by_size(study: Study) -> Section | None:
    series = along_size(study)
    if not series:
        return None
    section = Section(
        "Time by size",
        "Lower is faster.",
        WHISKERS,
        leading=True,
    )
    panels = grouped(series, lambda each: (each[0].job.topic.name, each[0].ranks, each[0].threads))
    for _, lines in section.spread(sorted(panels.items()), "workloads and thread counts"):
        section.plots.append(_plot(section, lines))
    rows = [
        (name, text.count(p.job.size), *time_cells(p), each_cell(p), _growth(line[: nth + 1][-2:]))
        for name, line in named(series, _changing(series), always=("workers",))
        for nth, p in enumerate(line)
    ]
    section.table = Table(
        ("Method", "Size", *TIME_HEADER, "Time for each", "Growth per size"), rows
    )
    return section


def along_size(study: Study) -> list[Series]:
    sized = (point for point in study.timed_points if "size" in point.job.settings)
    series = []
    for workload, points in grouped(sized, lambda point: point.job.workload).items():
        # A method may have vector code for some sizes only.
        jobs = grouped(points, lambda point: point.job.apart_from()).values()
        one_isa = all(len({point.setting["isa"] for point in own}) == 1 for own in jobs)
        changing = "size", *workload.follows_size, *("isa",) * one_isa
        series += along(points, lambda point: point.job.size, *changing)
    return [line for line in series if len(line) > 1 and any(cost_or_limit(p).known for p in line)]


def _changing(series: list[Series]) -> list[str]:
    return ["size", *(name for line in series for name in line[0].job.workload.follows_size)]


def _plot(section: Section, lines: list[Series]) -> Plot:
    first = lines[0][0]
    topic, ranks, threads = first.job.topic, first.ranks, first.threads
    name = f"{text.slug(topic.name)}-time-{f'{ranks}x' if ranks > 1 else ''}{threads}"
    agreed = naming.shared([line[0] for line in lines], omit=("workers", *_changing(lines)))
    title = naming.title(f"{topic.title} on {naming.workers(ranks, threads)}", agreed)
    plot = Plot(name, title, Axis(topic.size_axis), cost_axis(topic))
    for label, style, points in styled(section, lines, _changing(lines)):
        if growth := _growth(points):
            label += f" ({growth} per size)"
            section.note(f"Growth per size is fitted to the {GROWTH_SIZES} largest that finished.")
        plot.series(label, style, [cost_mark(point, point.job.size) for point in points])
    plot.log_y()
    ticks.settings(plot.axes, (point.job.size for line in lines for point in line))
    return plot


def _growth(points: Series) -> str:
    timed = [p for p in points if p.time.known and p.job.topic.grows_exponentially]
    sizes, times = [point.job.size for point in timed], [point.time.value for point in timed]
    return text.factor(growth_factor(sizes, times))
