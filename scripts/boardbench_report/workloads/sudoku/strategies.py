"""How often each strategy and policy solves a problem, and at what cost."""

from ...analysis.ratios import slowness
from ...figures.bars import Bar, bar_plot
from ...figures.plot import Plot
from ...figures.section import MAX_BARS, Section, Table
from ...figures.series import cost_axis, cost_bar, estimate_cells, stopped
from ...figures.style import colour
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import grouped
from ...results.point import Point
from ...results.study import Study
from .jobs import in_givens_study, success
from .solved import SOLVED_AXIS


def side_by_side(study: Study) -> Section | None:
    jobs = set(study.jobs_of("sudoku")) - in_givens_study(study.jobs_of("sudoku"))
    problems = grouped((p for p in study.timed_points if p.job in jobs), lambda p: p.job.problem)
    contests = [points for points in map(_contestants, problems.values()) if _is_contest(points)]
    if not contests:
        return None
    section = Section(
        "Strategies and policies side by side",
        "For each problem, the share of restarts that were solved within their budget, and the "
        "wall time paid for each solved grid, failures included. Whiskers are 95% intervals. "
        "Puzzles proved unsolvable are not in the share.",
        leading=True,
    )
    for points in section.spread(contests, "problems", 3):
        section.plots += _plots(section.pick(points, "jobs of a problem", MAX_BARS))
    every = [point for points in contests for point in points]
    names = naming.series_names(every, always=(naming.PROBLEM, "workers"))
    rows = [
        (
            name,
            *estimate_cells(_success(p), text.percent),
            *estimate_cells(p.cost, text.seconds),
            stopped(p),
        )
        for name, p in zip(names, every, strict=True)
    ]
    header = "Job", "Solved", "95% interval", "Time per solved grid", "95% interval", "Note"
    section.table = Table(header, rows)
    return section


def _contestants(points: list[Point]) -> list[Point]:
    """Each job's fastest setting, on the fewest workers that the most jobs have in common."""
    by_workers = grouped(points, lambda point: point.workers)
    common = max(sorted(by_workers), key=lambda count: len({p.job for p in by_workers[count]}))
    return [min(own, key=slowness) for own in grouped(by_workers[common], lambda p: p.job).values()]


def _is_contest(points: list[Point]) -> bool:
    """Filling the empty grid without fail is only a matter of grids per second."""
    plain = all(
        not point.job.phrase("instance")
        and not point.job.phrase("policy")
        and _success(point).value == 1
        for point in points
    )
    return len(points) > 1 and not plain and any(_success(point).known for point in points)


def _success(point: Point) -> Estimate:
    return success(next(iter(point.measured), None))


def _plots(drawn: dict[Point, str]) -> list[Plot]:
    points = list(drawn)
    job = points[0].job
    shares = [
        Bar(name, text.percent(_success(p).value) or "timed out", colour(p.job), _success(p))
        for p, name in drawn.items()
    ]
    title = f"Success, {naming.problem(job)}"
    plots = [bar_plot(f"success-{job.tag}", title, SOLVED_AXIS, shares, shares=True)]
    if any(point.cost.known for point in points):
        costs = [cost_bar(name, point) for point, name in drawn.items()]
        title = naming.title("Cost", naming.shared(points))
        plots.append(bar_plot(f"cost-{job.tag}", title, cost_axis(job.topic), costs))
    return plots
