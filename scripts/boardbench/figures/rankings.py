"""The engine's rankings, each against its own baseline."""

from ..analysis.findings import Finding
from ..analysis.findings.winners import main_rankings, score
from ..results import naming, text
from ..results.model import grouped
from ..results.ranking import Ranking, Standing
from ..results.study import Study
from .bars import Bar, dot_plot
from .lines import estimate_cells
from .plot import Axis, Plot
from .section import MAX_BARS, MAX_PLOTS, Section, Table
from .style import colour

_MAX_DISPUTES = 2


def rankings(study: Study) -> Section | None:
    """A set of problems has one ranking here, and none for each of its problems."""
    whole = [each for each in study.rankings if each.of_set or not each.job.in_set]
    contests = [each for each in whole if len(each.standings) > 1 or each.of_set]
    if not contests:
        return None
    section = Section(
        "Rankings",
        _reading(contests),
        "The chance that all of a ranking's intervals are right is 95%.",
        leading=True,
        findings=_disputes(whole),
    )
    drawn = _worth_drawing([each for each in contests if each.qualified[1:]])
    section.plots = [_plot(section, ranking) for ranking in drawn]
    if drawn and len(drawn) < len(contests):
        section.note(
            f"Drawn: {len(drawn)} of {len(contests):,} rankings, each the largest of its kind. "
            "The table has them all."
        )
    _note_problems(section, study)
    header = "Series", "Verdict", "Solved", "PAR2", "Ratio", "95% interval", "Time for each"
    rows = [row for ranking in contests for row in _rows(ranking)]
    asides = "Question", "Workers", "Note"
    section.table = Table((*header, "Place", *asides), rows, asides=asides)
    return section


def _reading(contests: list[Ranking]) -> str:
    sentences = [
        "A ranking orders the methods and settings that solved the same problem on the same "
        "threads, with the best first. The grey tick is the baseline. Those that cannot be told "
        "apart share a place, marked =. A place marked ? is undecided."
    ]
    if not all(ranking.of_set for ranking in contests):
        sentences.append(
            "Ratios are of the time for each success. They are taken within rounds or seeds, where "
            "the machine's drift cancels, so they need not equal the ratios of the times shown."
        )
    if any(ranking.of_set for ranking in contests):
        sentences.append(
            "A set of problems is ordered by PAR2: the mean time, with twice the time limit for an "
            "unsolved problem. Without a limit, the problems solved decide. Its ratios are "
            "geometric means over the problems."
        )
    return " ".join(sentences)


def _disputes(whole: list[Ranking]) -> list[Finding]:
    reasons = {_question(ranking): ranking.dispute for ranking in whole if ranking.dispute}
    advice = "If a param is meant to change the answer, name it with --question."
    return [
        Finding(question, "No verdict", f"Here {reason}. {advice}", rank=0)
        for question, reason in list(reasons.items())[:_MAX_DISPUTES]
    ]


def _note_problems(section: Section, study: Study) -> None:
    single = (each for each in study.rankings if each.job.in_set and not each.of_set)
    if disputed := text.listed(each.job.settings["problem"] for each in single if each.dispute):
        section.note(f"Left out, since the answers differ: {disputed}.")
    crashed = (s.job for s in study.all_series if s.job.in_set and s.status == "failed")
    for method, jobs in grouped(crashed, lambda job: job.method).items():
        problems = text.listed(job.settings["problem"] for job in jobs)
        section.note(f"{method} crashed on {problems}; a crash counts as unsolved.")


def _worth_drawing(contests: list[Ranking]) -> list[Ranking]:
    groups = grouped(contests, lambda ranking: (ranking.job.source, ranking.job.topic)).values()
    chosen = [ranking for own in groups for ranking in main_rankings(own)]
    return sorted(chosen, key=lambda r: (-len(r.standings), -r.job.size))[:MAX_PLOTS]


def _names(ranking: Ranking) -> list[str]:
    omit = ["label", "workers", naming.PROBLEM]
    if any(each.seeds > 1 for each in ranking.standings):
        omit.append("seed")
    return naming.series_names([each.series for each in ranking.standings], omit=omit)


def _places(ranking: Ranking) -> list[str]:
    sharing = grouped(ranking.standings, lambda each: each.place)
    return [
        f"{s.place}=" if s.place and len(sharing[s.place]) > 1 else s.place
        for s in ranking.standings
    ]


def _question(ranking: Ranking) -> str:
    return naming.title(ranking.job.source.label, ranking.question)


def _plot(section: Section, ranking: Ranking) -> Plot:
    bars = list(map(_bar, ranking.standings, _places(ranking), _names(ranking)))
    if len(bars) > MAX_BARS:
        section.note(f"A long ranking shows its first {MAX_BARS - 1} and its last.")
        bars[MAX_BARS - 1 : -1] = []
    workers = naming.workers(ranking.ranks, ranking.threads)
    name = text.slug(f"ranking-{ranking.job.topic.name}-{ranking.job.tag}-{workers}")
    axis = Axis("Time (× that of the baseline)", text.factor)
    return dot_plot(name, f"Ranking: {_question(ranking)}, on {workers}", axis, bars)


def _bar(standing: Standing, place: str, name: str) -> Bar:
    """It gives no time, since a ratio within rounds may look miscalculated beside one."""
    value = standing.reason or standing.verdict
    if standing.ratio.known:
        value = score(standing) if standing.problems else text.factor(standing.ratio.value)
    doubt = "?" if standing.verdict == "undecided" else ""
    label = f"{place}{doubt}  {name}" if place else name
    words = naming.title(value, _caveat(standing))
    return Bar(label, words, colour(standing.series.job), standing.ratio)


def _caveat(standing: Standing) -> str:
    """The engine's covers all its seeds and problems. An older format has none."""
    return standing.caveat or ", ".join(standing.series.doubts)


def _rows(ranking: Ranking) -> list[tuple[str, ...]]:
    return [
        (
            name,
            standing.verdict,
            text.Shown(f"{standing.solved:,} of {standing.problems:,}", standing.solved)
            if standing.problems
            else "",
            text.seconds(standing.par2_s),
            *estimate_cells(standing.ratio, text.factor),
            text.seconds(standing.time_s),
            place,
            _question(ranking),
            naming.workers(ranking.ranks, ranking.threads),
            "; ".join(filter(None, (standing.reason, _caveat(standing)))),
        )
        for standing, place, name in zip(
            ranking.standings, _places(ranking), _names(ranking), strict=True
        )
    ]
