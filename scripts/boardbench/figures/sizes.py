"""Time by the size of the problem."""

from ..analysis.scaling import FEWEST_SIZES, GROWTH_SIZES, growth_factor
from ..analysis.seeds import over_seeds
from ..results import text
from ..results.model import grouped
from ..results.study import Study
from . import ticks
from .lines import (
    TIME_HEADER,
    Line,
    along,
    cost_axis,
    cost_mark,
    cost_or_limit,
    each_cell,
    named,
    time_cells,
)
from .panels import Panel, panels, share_axes, topic_slug
from .plot import Axis, Plot
from .section import WHISKERS, Section, Table


def time_by_size(study: Study) -> Section | None:
    lines = along_size(study)
    if not lines:
        return None
    section = Section(
        "Time by size",
        "Lower is faster.",
        WHISKERS,
        leading=True,
    )
    omit = _changing(lines)
    for own in panels(section, lines, omit, by=("workers",)):
        plots = [_plot(section, panel) for panel in own]
        share_axes(plots)
        for plot in plots:
            plot.log_y()
            ticks.settings(
                plot.axes, (series.job.size for panel in own for series in panel.all_series)
            )
        section.plots += plots
    rows = [
        (name, text.count(p.job.size), *time_cells(p), each_cell(p), _step(line[: nth + 1][-2:]))
        for name, line in named(lines, omit, always=("workers",))
        for nth, p in enumerate(line)
    ]
    section.table = Table(
        ("Method", "Size", *TIME_HEADER, "Time for each", "Growth since the last"), rows
    )
    return section


def along_size(study: Study) -> list[Line]:
    sized = (series for series in over_seeds(study) if "size" in series.job.settings)
    lines = []
    for workload, all_series in grouped(sized, lambda series: series.job.workload).items():
        # A method may have vector code for some sizes only.
        jobs = grouped(all_series, lambda series: series.job.apart_from()).values()
        one_isa = all(len({series.setting["isa"] for series in own}) == 1 for own in jobs)
        changing = "size", *workload.follows_size, *("isa",) * one_isa
        lines += along(all_series, lambda series: series.job.size, *changing)
    return [line for line in lines if len(line) > 1 and any(cost_or_limit(p).known for p in line)]


def _changing(lines: list[Line]) -> list[str]:
    return ["size", *(name for line in lines for name in line[0].job.workload.follows_size)]


def _plot(section: Section, panel: Panel) -> Plot:
    topic, ranks, threads = panel.first.job.topic, panel.first.ranks, panel.first.threads
    plot = panel.plot("", "Time by size", Axis(topic.size_axis), cost_axis(topic))
    plot.name = f"{topic_slug(panel)}-time-{f'{ranks}x' if ranks > 1 else ''}{threads}"
    for label, style, line in panel.styled():
        if growth := text.factor(growth_factor(*_timed(line))):
            label += f" ({growth} per size)"
            section.note(
                f"Growth per size is fitted to a line's {FEWEST_SIZES} or {GROWTH_SIZES} largest "
                "sizes that finished."
            )
        plot.series(label, style, [cost_mark(series, series.job.size) for series in line])
    return plot


def _timed(all_series: Line) -> tuple[list[int], list[float]]:
    timed = [p for p in all_series if p.time.known and p.job.topic.grows_exponentially]
    return [series.job.size for series in timed], [series.time.value for series in timed]


def _step(pair: Line) -> str:
    """The growth for each size, from one point to the next."""
    sizes, times = _timed(pair)
    return text.factor((times[1] / times[0]) ** (1 / (sizes[1] - sizes[0]))) if sizes[1:] else ""
