"""The engine's rankings, each against its own baseline."""

from ..analysis.findings.winners import main_rankings
from ..results import naming, text
from ..results.model import grouped
from ..results.ranking import Ranking, Standing
from ..results.study import Study
from .bars import Bar, dot_plot
from .lines import estimate_cells
from .plot import Axis, Plot
from .section import MAX_BARS, MAX_PLOTS, Section, Table
from .style import colour


def rankings(study: Study) -> Section | None:
    contests = [ranking for ranking in study.rankings if len(ranking.standings) > 1]
    if not contests:
        return None
    section = Section(
        "Rankings",
        "All that answered one question on the same threads, fastest first, by the time for each "
        "success. The grey tick is the baseline. A place with = is shared by those that cannot be "
        "told apart, and one with ? is undecided.",
        "A ranking's intervals all hold together with a chance of 95%.",
        leading=True,
    )
    drawn = _worth_drawing([ranking for ranking in contests if ranking.qualified])
    section.plots = [_plot(section, ranking) for ranking in drawn]
    if len(drawn) < len(contests):
        section.note(
            f"Drawn: {len(drawn)} of {len(contests):,} rankings, each the largest of its kind. "
            "The table has them all."
        )
    header = "Question", "Workers", "Place", "Series", "Verdict", "Time for each", "Ratio"
    rows = [row for ranking in contests for row in _rows(ranking)]
    section.table = Table((*header, "95% interval"), rows, labels=5)
    return section


def _worth_drawing(contests: list[Ranking]) -> list[Ranking]:
    groups = grouped(contests, lambda ranking: (ranking.job.source, ranking.job.topic)).values()
    chosen = [ranking for own in groups for ranking in main_rankings(own)]
    return sorted(chosen, key=lambda r: (-len(r.standings), -r.job.size))[:MAX_PLOTS]


def _names(ranking: Ranking) -> list[str]:
    omit = ["label", "workers"]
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
    return dot_plot(name, f"Ranking: {_question(ranking)}, on {workers}", axis, bars, par=1)


def _bar(standing: Standing, place: str, name: str) -> Bar:
    value = standing.reason or standing.verdict
    if standing.ratio.known:
        value = f"{text.seconds(standing.time_s)}, {text.factor(standing.ratio.value)}"
    doubt = "?" if standing.verdict == "undecided" else ""
    label = f"{place}{doubt}  {name}" if place else name
    return Bar(label, value, colour(standing.series.job), standing.ratio)


def _rows(ranking: Ranking) -> list[tuple[str, ...]]:
    return [
        (
            _question(ranking),
            naming.workers(ranking.ranks, ranking.threads),
            place,
            name,
            ": ".join(filter(None, (standing.verdict, standing.reason))),
            text.seconds(standing.time_s),
            *estimate_cells(standing.ratio, text.factor),
        )
        for standing, place, name in zip(
            ranking.standings, _places(ranking), _names(ranking), strict=True
        )
    ]
