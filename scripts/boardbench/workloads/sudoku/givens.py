"""Success and time by the percentage of cells given."""

import math

from ...analysis.findings import Finding
from ...figures.lines import estimate_cells, looks
from ...figures.plot import Axis, Mark, Plot
from ...figures.section import MAX_PLOTS, Section, Table
from ...results import naming, text
from ...results.estimate import Estimate
from ...results.model import Job, grouped
from ...results.study import Study
from .jobs import givens_series, outcome, percent_given, success
from .restarts import read_restarts
from .solved import SOLVED_AXIS

_GIVENS_AXIS = Axis("Cells given (%)")
_TIME_AXIS = Axis("Mean time of a restart (s)", text.seconds)
_ALONG = ("instance",)


def by_percentage_given(study: Study) -> Section | None:
    started = {series.job for series in study.all_series} - study.wrong_jobs
    lines = givens_series(job for job in study.jobs_of("sudoku") if job in started)
    lines = [jobs for jobs in lines if any(job in study.answers for job in jobs)]
    if not lines:
        return None
    section = Section(
        "Success and time by percentage given",
        "Few givens leave many solutions, and many leave little to search: the hard puzzles lie "
        "between. Bands are 95% intervals. The time is the mean over the recorded restarts.",
        leading=True,
    )
    seconds = {job: restarts.mean_seconds for job, restarts in read_restarts(study).items()}
    seconds = {job: seconds.get(job, math.nan) for jobs in lines for job in jobs}
    boards = list(grouped(lines, lambda jobs: jobs[0].size).values())
    for group in section.spread(boards, "sizes", MAX_PLOTS // 2):
        section.plots += _plots(section, study, group, seconds)
    names = naming.series_names([jobs[0] for jobs in lines], omit=_ALONG, always=("size",))
    rows = [
        (
            name,
            text.percent(percent_given(job) / 100),
            *estimate_cells(success(study.answers.get(job)), text.percent),
            text.seconds(seconds[job]),
        )
        for name, jobs in zip(names, lines, strict=True)
        for job in jobs
    ]
    section.table = Table(("Job", "Given", "Solved", "95% interval", "Mean time"), rows)
    section.findings = _hardest(study, dict(zip(names, lines, strict=True)), seconds)
    return section


def _plots(
    section: Section, study: Study, lines: list[list[Job]], seconds: dict[Job, float]
) -> list[Plot]:
    firsts = [jobs[0] for jobs in lines]
    size, board = firsts[0].size, naming.board(firsts[0])
    rates = Plot(f"givens-success-{size}", f"Success, {board}", _GIVENS_AXIS, SOLVED_AXIS)
    times = Plot(f"givens-time-{size}", f"Time, {board}", _GIVENS_AXIS, _TIME_AXIS)
    times.hollow_means = "some unsolved: a lower bound"
    stopped = {series.job for series in study.all_series if series.timeouts} - set(study.answers)
    for first, (name, style) in looks(section, firsts, _ALONG).items():
        rate_marks, time_marks = [], []
        for job in lines[firsts.index(first)]:
            x, rate = percent_given(job), success(study.answers.get(job))
            time = Estimate() if job in stopped else Estimate(seconds[job])
            rate_marks.append(Mark(x, rate, timed_out=job in stopped))
            time_marks.append(Mark(x, time, hollow=rate.value < 1, timed_out=job in stopped))
        rates.series(name, style, rate_marks, band=True)
        times.series(name, style, time_marks)
    rates.shares_y()
    if not any(seconds[job] > 0 for jobs in lines for job in jobs if job not in stopped):
        return [rates]
    times.log_y()
    return [rates, times]


def _hardest(study: Study, lines: dict[str, list[Job]], seconds: dict[Job, float]) -> list[Finding]:
    """Where the most successful strategy on the largest board takes longest."""

    def merit(name: str) -> tuple[int, int]:
        runs = (study.answers.get(job) for job in lines[name])
        return lines[name][0].size, sum(outcome(run)[0] for run in runs if run)

    best = max(lines, key=merit)
    timed = [job for job in lines[best] if job in study.answers and seconds[job] > 0]
    if not timed:
        return []
    job = max(timed, key=seconds.__getitem__)
    rate = success(study.answers[job])
    detail = (
        f"For {best}, these take longest: {text.seconds(seconds[job])} a restart, with "
        f"{text.percent(rate.value)} solved (95% interval "
        f"{text.interval(rate.low, rate.high, text.percent)})."
    )
    return [Finding("Hardest puzzles", f"{percent_given(job):g}% given", detail, rank=3)]
