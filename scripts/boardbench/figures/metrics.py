"""The numbers that a user's program printed, each under the name that the user gave it."""

from ..analysis import intervals
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.point import Point
from ..results.study import Study
from .bars import Bar, bar_plot
from .plot import Axis, Mark, Plot
from .section import MAX_BARS, WHISKERS, Section, Table
from .series import along, estimate_cells
from .settings import Sweep, line_plots, sweeps_of
from .style import colour


def metrics(study: Study, workload: str) -> Section | None:
    points = [point for point in over_seeds(study) if point.job.workload.name == workload]
    names = dict.fromkeys(
        name for point in points for run in point.measured for name in run.results
    )
    if not names:
        return None
    section = Section(
        "Metrics", "The median of each number that the programs printed.", WHISKERS, leading=True
    )
    rows = []
    for name in names:
        having = [point for point in points if _median(point, name).known]
        section.plots += _plots(section, name, having)
        labels = naming.series_names(having, always=(naming.PROBLEM, "workers"))
        rows += [
            (label, text.printable(name), *estimate_cells(_median(point, name), text.figure))
            for label, point in zip(labels, having, strict=True)
        ]
    section.table = Table(("Program", "Metric", "Median", "95% interval"), rows, labels=2)
    return section


def _median(point: Point, name: str) -> Estimate:
    return intervals.median([float(r.results[name]) for r in point.measured if r.results.get(name)])


def _plots(section: Section, name: str, points: list[Point]) -> list[Plot]:
    """Along a numeric parameter or else the size, if either varies."""
    title, stem = text.printable(name), text.slug(f"metric-{name}")
    axis = Axis(title, text.figure)
    sized = along((p for p in points if "size" in p.axes), lambda p: p.job.size, "size", "command")
    sweeps = [sweep for sweep in sweeps_of(points) if sweep.is_numeric]
    sweeps.append(Sweep("size", [line for line in sized if len(line) > 1]))
    if sweeps[0].lines:
        return line_plots(
            section, sweeps[0], stem, title, lambda _: axis, lambda p, x: Mark(x, _median(p, name))
        )
    bars = [
        Bar(label, text.figure(_median(point, name).value), colour(point.job), _median(point, name))
        for point, label in section.pick(points, "bars", MAX_BARS).items()
    ]
    return [bar_plot(stem, naming.title(title, naming.shared(points)), axis, bars)]
