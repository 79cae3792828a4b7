"""Success and time by the percentage of cells given."""

from ...analysis import intervals
from ...analysis.findings import Finding, caveats
from ...analysis.requests import Request
from ...figures.lines import estimate_cells, looks
from ...figures.plot import Axis, Mark, Plot
from ...figures.section import MAX_PLOTS, Section, Table
from ...figures.topics import topics
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.study import Study
from .jobs import along_givens, outcome, percent_given

_GIVENS_AXIS = Axis("Cells given (%)")
_SOLVED_AXIS = Axis("Restarts solved (%)", text.percent)
_ALONG = ("instance",)


def success_by_givens(study: Study) -> Section | None:
    started = {series.job for series in study.all_series} - study.wrong_jobs
    lines = along_givens(job for job in study.jobs_of("sudoku") if job in started)
    lines = [jobs for jobs in lines if any(job in study.answers for job in jobs)]
    if not lines:
        return None
    section = Section(
        "Success by percentage given",
        "Few givens leave many solutions, and many leave little to search: the hard puzzles lie "
        "between. Bands are 95% intervals.",
        leading=True,
    )
    boards = list(grouped(lines, lambda jobs: jobs[0].size).values())
    drawn = section.spread(boards, "sizes", MAX_PLOTS // 2)[::-1]
    section.plots = [_plot(section, study, board) for board in drawn]
    names = naming.series_names([jobs[0] for jobs in lines], omit=_ALONG, always=("size",))
    rows = [
        (
            name,
            text.percent(percent_given(job) / 100),
            *estimate_cells(_success(study, job), text.percent),
        )
        for name, jobs in zip(names, lines, strict=True)
        for job in jobs
    ]
    section.table = Table(("Job", "Given", "Solved", "95% interval"), rows)
    return section


def _success(study: Study, job: Job) -> Estimate:
    return intervals.share(*outcome(study.answers[job])) if job in study.answers else Estimate()


def _plot(section: Section, study: Study, lines: list[list[Job]]) -> Plot:
    by_first = {jobs[0]: jobs for jobs in lines}
    size, board = lines[0][0].size, naming.board(lines[0][0])
    plot = Plot(f"givens-success-{size}", f"Success, {board}", _GIVENS_AXIS, _SOLVED_AXIS)
    stopped = {series.job for series in study.all_series if series.timeouts} - set(study.answers)
    for first, (name, style) in looks(section, list(by_first), _ALONG).items():
        marks = [
            Mark(percent_given(job), _success(study, job), timed_out=job in stopped)
            for job in by_first[first]
        ]
        plot.series(name, style, marks, band=True)
    plot.shares_y()
    return plot


def time_by_givens(study: Study) -> Section | None:
    topic = next((each for each in topics(study) if each.workload.name == "sudoku"), None)
    if not (topic and (swept := topic.swept(topic.cases, "givens"))):
        return None
    reading = "The time for each solved puzzle, which includes the time that was spent in vain."
    request = Request("givens", topic.time)
    section, found = topic.section(
        "Time by percentage given", reading, "givens-time", request, swept
    )
    lines = grouped((point for point in found.points if point.y.known), lambda point: point.line)
    if lines:
        # The hardest point of the line that solves something at the most percentages, and fastest.
        best = min(lines.values(), key=lambda line: (-len(line), sum(p.y.value for p in line)))
        hardest = max(best, key=lambda point: point.y.value)
        series = hardest.case.series
        name = naming.names([series], omit=_ALONG, always=("size",))[0]
        detail = (
            f"For {name}, these take longest: {text.seconds(hardest.y.value)} for each one "
            f"solved. {caveats([series])}"
        )
        section.findings = [Finding("Hardest puzzles", f"{hardest.x:g}% given", detail.strip(), 3)]
    return section
