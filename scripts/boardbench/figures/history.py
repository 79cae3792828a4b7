"""Each setting's time over a history of folders, with its steps and trends."""

import math
from collections.abc import Sequence

from ..analysis import DRIFT_ALLOWANCE
from ..analysis.changes import MIN_NIGHTS
from ..analysis.comparison import headlines, words
from ..analysis.comparison.judging import Pair, compare_with_history
from ..analysis.comparison.samples import Sample
from ..results import text
from ..results.estimate import Estimate
from ..results.model import Job, Source
from ..results.study import Study
from .plot import Axis, Mark, Plot
from .section import Section, Table
from .style import INK, Style, colour

_MAX_PLOTS = 24
_DATES = 4
_MARKS = {"step": ("a step", "--"), "creep": ("the start of a trend", ":")}


def history(study: Study) -> list[Section]:
    if not study.earlier:
        return []
    nights = [*study.earlier, *study.folders]
    comparison = compare_with_history(nights, DRIFT_ALLOWANCE)
    names = dict(zip(comparison.pairs, words.names(comparison.pairs), strict=True))
    section = Section(
        "History",
        "Each setting's median time in each recording, on a logarithmic scale. A cross is a "
        "recording that timed out or failed. After a change, the table compares the present "
        "level with the fastest earlier one or, if it is no slower than that, with the first.",
        leading=True,
        shown=4,
        findings=[headlines.finding(comparison)],
    )
    if others := text.listed(each.source.name for each in comparison.other_machines):
        section.note(
            f"Left out, since they ran on another kind of machine than the latest: {others}."
        )
    for heading, lines in words.remarks(comparison).items():
        if heading.startswith(("Unmatched", "Different environments")):
            section.note(f"{heading}: {text.listed(lines, 3)}.")
    if len(comparison.old) + 1 < MIN_NIGHTS:
        section.note(f"Steps and trends are looked for from {MIN_NIGHTS} recordings on.")
    if unpaired := len(comparison.pairing.only_old + comparison.pairing.only_new):
        section.note(
            f"Left out: {text.counted(unpaired, 'setting')} that the latest added or dropped."
        )
    timed = sorted((pair for pair in names if pair.recordings), key=_urgency)
    if len(timed) > _MAX_PLOTS:
        section.note(f"Drawn: the {_MAX_PLOTS} of {len(timed):,} settings that changed the most.")
    sources = [night.source for night in nights]
    section.plots = [_plot(names[pair], pair, sources) for pair in timed[:_MAX_PLOTS]]
    header = "Setting", "Verdict", "Ratio", "95% interval", "Old level", "Latest time", "Changes"
    section.table = Table(header, [(names[pair], *_cells(pair)) for pair in names])
    return [section, _recordings(names)]


def _urgency(pair: Pair) -> tuple[bool, bool, float]:
    size = abs(math.log(pair.ratio.value)) if pair.ratio.known else 0
    return pair.verdict != "slower" and not pair.fault, not words.changes(pair), -size


def _cells(pair: Pair) -> tuple[str, ...]:
    times = words.old_cell(pair), words.time_cell(pair.new)
    return words.verdict(pair), *words.ratio_cells(pair), *times, "; ".join(words.changes(pair))


def _marks(night: Sample, x: int) -> list[Mark]:
    """A night that failed has no time, and its cross lies on the axis."""
    times = [Estimate(each.median) for each in night.recordings]
    if night.trouble:
        return [Mark(x, times[0] if times else Estimate(), timed_out=True, ending=night.trouble)]
    return [Mark(x, time, doubts=night.series.doubts) for time in times]


def _csv_rows(night: Sample, x: int) -> list[tuple[object, ...]]:
    source, note = night.series.job.source, night.trouble or ", ".join(night.series.doubts)
    times = night.medians or [math.nan]
    return [
        ("measured", x, "" if math.isnan(time) else time, source.name, source.manifest.date, note)
        for time in times
    ]


def _plot(name: str, pair: Pair, sources: Sequence[Source]) -> Plot:
    job, numbers = pair.new.series.job, {source: nth for nth, source in enumerate(sources, 1)}
    xs = [numbers[recording.source] for recording in pair.recordings]
    scaled = any(recording.success != 1 for recording in pair.recordings)
    x = Axis("Recording", lambda nth: text.Shown(words.night(sources[int(nth) - 1], job), nth))
    y = Axis("Median time over the share solved (s)" if scaled else "Median time (s)", text.seconds)
    plot = Plot(f"history-{text.slug(name)}", name, x, y)
    nights = [(night, numbers[source]) for source, night in pair.nights.items()]
    marks = [mark for night in nights for mark in _marks(*night)]
    plot.series("measured", Style(colour(job)), marks, joined=False)
    plot.header = ["Series", x.label, y.label, "Folder", "Date", "Note"]
    plot.rows = [row for night in nights for row in _csv_rows(*night)]
    if pair.course:
        plot.axes.plot(xs, pair.course.levels, color=INK, linewidth=1)
        plot.symbol_key("fitted level", color=INK, linewidth=1)
        for change in pair.course.changes:
            label, dashes = _MARKS[change.kind]
            look = {"color": INK, "linewidth": 0.8, "linestyle": dashes}
            plot.axes.axvline(xs[change.night] - 0.5, **look)
            plot.symbol_key(f"{label} at {sources[xs[change.night] - 1].name}", **look)
    plot.log_y()
    _date_ticks(plot, sources, job)
    return plot


def _date_ticks(plot: Plot, sources: Sequence[Source], job: Job) -> None:
    """Under each date is its commit or, if that never changes, the end of the folder's name."""
    by_commit = len({words.commit(source, job) for source in sources}) > 1
    places = sorted({round(nth * (len(sources) - 1) / (_DATES - 1)) for nth in range(_DATES)})
    labels = [
        f"{each.manifest.date}\n{each.manifest.commit[:7] if by_commit else each.name[-10:]}"
        for each in (sources[place] for place in places)
    ]
    plot.axes.set_xticks([place + 1 for place in places], labels)


def _recordings(names: dict[Pair, str]) -> Section:
    rows = [
        (
            name,
            source.name,
            source.manifest.date,
            words.commit(source, night.series.job),
            words.time_cell(night),
        )
        for pair, name in names.items()
        for source, night in pair.nights.items()
    ]
    table = Table(("Setting", "Recording", "Date", "Commit", "Median"), rows, labels=4)
    reading = (
        "A commit is that of boardbench. Name each folder after the commit of your own program."
    )
    return Section("Times by date and commit", reading, table=table)
