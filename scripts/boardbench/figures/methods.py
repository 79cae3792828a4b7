"""Methods side by side: their times, by size where that varies, and their rates."""

from collections.abc import Hashable

from ..analysis.scaling import FEWEST_SIZES, GROWTH_SIZES, growth_factor
from ..analysis.seeds import first_seed, over_seeds
from ..results import naming, text
from ..results.model import grouped
from ..results.series import Series
from ..results.study import Study
from . import ticks
from .bars import Bar, bar_plot
from .lines import (
    TIME_AXIS,
    TIME_HEADER,
    Line,
    along,
    cost_axis,
    cost_bar,
    cost_mark,
    cost_or_limit,
    each_cell,
    estimate_cells,
    named,
    remark,
    slowness,
    stopped,
    time_cells,
)
from .panels import Panel, panels, share_axes, topic_slug
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, MAX_PLOTS, WHISKERS, Section, Table
from .settings import board_name
from .style import colour


def time_by_method(study: Study) -> Section | None:
    """For the methods that have no line over sizes, and no rival to be ranked with."""
    on_lines = {(line[0].job.topic, line[0].job.method) for line in _along_size(study)}
    ranked = {s.series for r in study.rankings if len(r.standings) > 1 for s in r.standings}
    whole = (s for s in over_seeds(study) if not (s.job.topic.unit or first_seed(s) in ranked))
    shown, plots = [], []
    section = Section("Time by method", "Less is faster.", WHISKERS, leading=True)
    for topic, all_series in grouped(whole, lambda series: series.job.topic).items():
        boards = {s.job.problem for s in all_series if (topic, s.job.method) not in on_lines}
        if all_series := _best_settings(
            [series for series in all_series if series.job.problem in boards]
        ):
            drawn = section.pick(all_series, "bars", MAX_BARS)
            bars = [cost_bar(label, series) for series, label in drawn.items()]
            title = f"Time: {naming.title(topic.title, naming.shared(all_series))}"
            name = board_name(all_series[0], "isa" if all_series[0].setting["isa"] else "method")
            plots.append(bar_plot(name, title, TIME_AXIS, bars))
            shown += all_series
    names = naming.series_names(shown, always=(naming.PROBLEM, "isa", "workers"))
    rows = [(name, *time_cells(series)) for name, series in zip(names, shown, strict=True)]
    section.plots, section.table = plots, Table(("Method", *TIME_HEADER), rows)
    return section if plots else None


def _best_settings(all_series: list[Series]) -> list[Series]:
    def rival(series: Series) -> Hashable:
        job = series.job
        where = job.source, series.ranks, series.threads, series.setting["device"]
        return job.problem, job.method, where

    best = [min(group, key=slowness) for group in grouped(all_series, rival).values()]
    return sorted(best, key=lambda series: (series.job.size, series.workers))


def rates(study: Study) -> list[Section]:
    """A section for each workload whose runs deliver many of something."""
    all_series = (series for series in over_seeds(study) if series.job.topic.unit)
    return [
        _rates(group) for group in grouped(all_series, lambda series: series.job.topic).values()
    ]


def _rates(all_series: list[Series]) -> Section:
    unit = all_series[0].job.topic.unit
    section = Section(
        _rate_title(unit),
        f"{unit.capitalize()}s over the median wall time: more is better, and time spent in vain "
        "counts against a method.",
        WHISKERS,
    )
    problems = list(grouped(all_series, lambda series: series.job.problem).values())
    if all_series[0].job.topic.has_one_method:
        problems = [all_series]
    contested = [group for group in problems if len(group) > 1] or problems
    rated = [group for group in contested if any(series.cost.known for series in group)]
    section.leading = len(rated) <= MAX_PLOTS
    for group in section.spread(rated, "problems"):
        section.plots += _rate_plots(section, group)
    if len(rated) < len(problems):
        section.note(f"A problem has no figure if it ran in one setting, or gave no {unit}.")
    names = naming.series_names(all_series, always=(naming.PROBLEM, "isa", "workers"))
    rows = [
        (name, *estimate_cells(s.cost.inverse(), text.number), *time_cells(s), remark(s))
        for name, s in zip(names, all_series, strict=True)
    ]
    section.table = Table(("Job", section.title, "95% interval", *TIME_HEADER, "Note"), rows)
    return section


def _rate_title(unit: str) -> str:
    return f"{unit.split()[-1].capitalize()}s per second"


def _rate_plots(section: Section, all_series: list[Series]) -> list[Plot]:
    job = all_series[0].job
    unit = job.topic.unit
    name = f"{unit.split()[-1]}-rate-{job.tag}"
    title = naming.title(_rate_title(unit), naming.shared(all_series))
    axis = Axis(f"{unit.capitalize()}s per second (1/s)", text.number)
    counts = {series.workers for series in all_series}
    if len(counts) == 1 or (len(counts) == 2 and len(all_series) <= MAX_BARS):
        alike = grouped(
            all_series, lambda series: (series.job.problem, series.job.method, series.workers)
        ).values()
        ordered = [series for group in alike for series in group]
        drawn = section.pick(ordered, "bars", MAX_BARS)
        return [bar_plot(name, title, axis, [_rate_bar(label, s) for s, label in drawn.items()])]
    x = Axis(
        "Threads" if all(series.ranks == 1 for series in all_series) else "Threads on all ranks"
    )
    batch = job.workload.batch if all_series[0].weak else ()
    lines = along(all_series, lambda series: series.workers, "ranks", "threads", *batch)
    plots = []
    for panel in panels(section, lines, ("workers", *batch))[0]:
        plots.append(panel.plot(name, _rate_title(unit), x, axis))
        for label, style, line in panel.styled():
            plots[-1].series(label, style, [Mark.of(s, s.workers, s.cost.inverse()) for s in line])
    share_axes(plots)
    for plot in plots:
        ticks.settings(plot.axes, counts)
        plot.log_y()
    return plots


def _rate_bar(label: str, series: Series) -> Bar:
    rate = series.cost.inverse()
    value = f"{text.number(rate.value)}/s" if rate.known else stopped(series) or "none"
    return Bar(naming.title(label, remark(series)), value, colour(series.job), rate)


def time_by_size(study: Study) -> Section | None:
    lines = _along_size(study)
    if not lines:
        return None
    section = Section("Time by size", "Lower is faster.", WHISKERS, leading=True)
    omit = _changing(lines)
    for own in panels(section, lines, omit, by=("workers",)):
        plots = [_size_plot(section, panel) for panel in own]
        share_axes(plots)
        for plot in plots:
            plot.log_y()
            ticks.settings(
                plot.axes, (series.job.size for panel in own for series in panel.all_series)
            )
        section.plots += plots
    rows = [
        (name, text.count(s.job.size), *time_cells(s), each_cell(s), _step(line[: nth + 1][-2:]))
        for name, line in named(lines, omit, always=("workers",))
        for nth, s in enumerate(line)
    ]
    section.table = Table(
        ("Method", "Size", *TIME_HEADER, "Time for each", "Growth since the last"), rows
    )
    return section


def _along_size(study: Study) -> list[Line]:
    sized = (series for series in over_seeds(study) if "size" in series.job.settings)
    lines = []
    for workload, all_series in grouped(sized, lambda series: series.job.workload).items():
        # A method may have vector code for some sizes only.
        jobs = grouped(all_series, lambda series: series.job.apart_from()).values()
        one_isa = all(len({series.setting["isa"] for series in own}) == 1 for own in jobs)
        changing = "size", *workload.follows_size, *(["isa"] if one_isa else [])
        lines += along(all_series, lambda series: series.job.size, *changing)
    return [line for line in lines if len(line) > 1 and any(cost_or_limit(s).known for s in line)]


def _changing(lines: list[Line]) -> list[str]:
    return ["size", *(name for line in lines for name in line[0].job.workload.follows_size)]


def _size_plot(section: Section, panel: Panel) -> Plot:
    topic, ranks, threads = panel.first.job.topic, panel.first.ranks, panel.first.threads
    plot = panel.plot("", "Time by size", Axis(topic.size_axis), cost_axis(panel.first))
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


def _timed(line: Line) -> tuple[list[int], list[float]]:
    timed = [s for s in line if s.time.known and s.job.topic.grows_exponentially]
    return [series.job.size for series in timed], [series.time.value for series in timed]


def _step(pair: Line) -> str:
    """The growth for each size, from one series to the next."""
    sizes, times = _timed(pair)
    return text.factor((times[1] / times[0]) ** (1 / (sizes[1] - sizes[0]))) if sizes[1:] else ""
