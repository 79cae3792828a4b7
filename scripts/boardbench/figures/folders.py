"""Several folders side by side: each setting's time over that in the first folder."""

import math

from ..analysis import DRIFT_ALLOWANCE
from ..analysis.comparison import headlines, words
from ..analysis.comparison.judging import Comparison, Pair, compare_sides
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import grouped
from ..results.study import Study
from .bars import Bar, dot_plot
from .plot import Axis, Plot
from .section import Section, Table
from .style import colour

_ROWS_IN_A_PLOT = 10
_MAX_ROWS = 60


def folder_by_folder(study: Study) -> Section | None:
    first, *others = study.folders
    if not others:
        return None
    comparisons = [compare_sides([first], [each], DRIFT_ALLOWANCE, True) for each in others]
    pairs = [pair for comparison in comparisons for pair in comparison.pairs]
    section = Section(
        f"Time relative to “{first.source.name}”",
        "Each setting's time divided by its time in the first folder, on a logarithmic "
        "scale. Left of the grey tick is faster. The figures and verdicts are those of compare.py.",
        "Separate recordings cannot show how the machine drifted between them, so each 95% "
        f"interval allows for a drift of {DRIFT_ALLOWANCE:g}% each way.",
        leading=True,
        findings=list(map(headlines.finding, comparisons)),
    )
    if not pairs:
        section.reading = "No setting of the first folder is in another."
    for comparison in comparisons:
        section.plots += _plots(section, comparison)
    rows = [row for comparison in comparisons for row in _rows(comparison)]
    header = "Setting", "Verdict", "Relative time", "95% interval", "First folder's time", "Time"
    section.table = Table((*header, "Folder"), rows)
    return section


def _plots(section: Section, comparison: Comparison) -> list[Plot]:
    """Those with a verdict come first, and then the largest differences."""
    timed = [pair for pair in comparison.pairs if pair.testable]
    names = dict(zip(timed, words.names(timed), strict=True))
    timed.sort(key=lambda p: (p.verdict == "no evidence", -abs(math.log(p.ratio.value))))
    decided = sum(pair.verdict != "no evidence" for pair in timed)
    drawn = timed[: min(_MAX_ROWS, max(decided, _ROWS_IN_A_PLOT))]
    old, new = comparison.old[0].source, comparison.new[0].source
    if len(drawn) < len(timed):
        section.note(
            f"Drawn for {new.name}: {len(drawn)} of {len(timed):,} settings, first those that have "
            "a verdict, and then those that differ the most."
        )
    axis = Axis(f"Time (× that of {old.name})", text.factor)
    plots = []
    for topic, own in grouped(drawn, lambda pair: pair.new.series.job.topic).items():
        for start in range(0, len(own), _ROWS_IN_A_PLOT):
            bars = [_bar(names[pair], pair) for pair in own[start : start + _ROWS_IN_A_PLOT]]
            title = naming.title(topic.title, new.name, f"from row {start + 1}" if start else "")
            plots.append(dot_plot(f"folders-{text.slug(topic.name)}", title, axis, bars))
    return plots


def _bar(name: str, pair: Pair) -> Bar:
    verdict = "" if pair.verdict == "no evidence" else pair.verdict
    value = naming.title(words.ratio_cells(pair)[0], verdict, *pair.caveats)
    length = Estimate(pair.ratio.value) if pair.bound else pair.ratio
    return Bar(name, value, colour(pair.new.series.job), length, bool(pair.bound))


def _rows(comparison: Comparison) -> list[tuple[str, ...]]:
    return [
        (
            name,
            words.verdict(pair),
            *words.ratio_cells(pair),
            words.old_cell(pair),
            words.time_cell(pair.new),
            comparison.new[0].source.name,
        )
        for name, pair in zip(words.names(comparison.pairs), comparison.pairs, strict=True)
    ]
