"""The numbers that a user's program printed, each under the name that the user gave it."""

from ..analysis import intervals
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.series import Series
from ..results.study import Study
from .bars import Bar, bar_plot
from .lines import along, estimate_cells
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, WHISKERS, Section, Table
from .settings import Sweep, line_plots, sweeps_of
from .style import colour


def metrics(study: Study, workload: str) -> Section | None:
    all_series = [series for series in over_seeds(study) if series.job.workload.name == workload]
    names = dict.fromkeys(
        name for series in all_series for run in series.measured for name in run.results
    )
    if not names:
        return None
    section = Section(
        "Metrics", "The median of each number that the programs printed.", WHISKERS, leading=True
    )
    rows = []
    for name in names:
        having = [series for series in all_series if _median(series, name).known]
        section.plots += _plots(section, name, having)
        labels = naming.series_names(having, always=(naming.PROBLEM, "workers"))
        rows += [
            (label, text.printable(name), *estimate_cells(_median(series, name), text.figure))
            for label, series in zip(labels, having, strict=True)
        ]
    section.table = Table(("Program", "Metric", "Median", "95% interval"), rows, labels=2)
    return section


def _median(series: Series, name: str) -> Estimate:
    return intervals.median(
        [float(r.results[name]) for r in series.measured if r.results.get(name)]
    )


def _plots(section: Section, name: str, all_series: list[Series]) -> list[Plot]:
    """Along a numeric parameter or else the size, if either varies."""
    title, stem = text.printable(name), text.slug(f"metric-{name}")
    axis = Axis(title, text.figure)
    sized = along(
        (p for p in all_series if "size" in p.axes), lambda p: p.job.size, "size", "command"
    )
    sweeps = [sweep for sweep in sweeps_of(all_series) if sweep.is_numeric]
    sweeps.append(Sweep("size", [line for line in sized if len(line) > 1]))
    if sweeps[0].lines:
        return line_plots(
            section, sweeps[0], stem, title, lambda _: axis, lambda p, x: Mark(x, _median(p, name))
        )
    bars = [
        Bar(
            label,
            text.figure(_median(series, name).value),
            colour(series.job),
            _median(series, name),
        )
        for series, label in section.pick(all_series, "bars", MAX_BARS).items()
    ]
    return [bar_plot(stem, naming.title(title, naming.shared(all_series)), axis, bars)]
