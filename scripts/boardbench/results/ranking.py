"""ranking.csv: the engine's order of the series that answer one question with the same workers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .estimate import Estimate
from .model import Job, grouped
from .series import Series
from .tables import Row, Schema, Tables, columns, user_text

RANKING = Schema(
    "ranking.csv",
    columns(
        floats="ratio ratio_low ratio_high",
        texts="question ranks threads series place baseline verdict reason",
    ),
    optional=columns(floats="time_s par2_s", texts="platform seeds caveat problems solved"),
)


@dataclass(frozen=True, eq=False)
class Standing:
    """A series in its ranking. Over several seeds, `series` is the first seed's.

    `verdict` is best, tied, slower, undecided or disqualified, and `reason` explains the last two.
    `time_s` is for each success, and `ratio` is that time over the one of `baseline`. `caveat`
    has the engine's doubts about any of its runs. The last three are filled in the ranking of a
    whole set of problems.
    """

    series: Series
    verdict: str
    reason: str = ""
    place: str = ""
    time_s: float = float("nan")
    baseline: Series | None = None
    ratio: Estimate = field(default_factory=Estimate)
    seeds: int = 1
    caveat: str = ""
    problems: int = 0
    solved: int = 0
    par2_s: float = float("nan")


@dataclass(frozen=True, eq=False)
class Ranking:
    """`standings` start with the fastest, and end with the disqualified."""

    question: str
    ranks: int
    threads: int
    standings: list[Standing]

    @property
    def job(self) -> Job:
        """The first series', which stands for all in its problem."""
        return self.standings[0].series.job

    @property
    def of_set(self) -> bool:
        """Whether it ranks over a whole set of problems, and not on one of them."""
        return any(standing.problems for standing in self.standings)

    @property
    def dispute(self) -> str:
        """The engine's words, if it gave no verdict because the variants' answers differ."""
        reasons = (standing.reason for standing in self.standings)
        return next((each for each in reasons if each.startswith("the answers differ")), "")

    def having(self, *verdicts: str) -> list[Standing]:
        return [standing for standing in self.standings if standing.verdict in verdicts]

    @property
    def qualified(self) -> list[Standing]:
        """Those that have a time, and no fault."""
        return [s for s in self.standings if s.verdict != "disqualified" and s.time_s > 0]


def read_rankings(tables: Tables, by_number: Mapping[tuple[str, str], Series]) -> list[Ranking]:
    """`by_number` has the series by number and platform. A row without one is left out."""

    def find(row: Row, column: str) -> Series | None:
        return by_number.get((row[column], row["platform"] or "1"))

    def standing(row: Row, series: Series) -> Standing:
        return Standing(
            series,
            row["verdict"],
            user_text(row["reason"]),
            row["place"],
            row["time_s"],
            find(row, "baseline"),
            Estimate.stored(row["ratio"], row["ratio_low"], row["ratio_high"]),
            int(row["seeds"] or 1),
            user_text(row["caveat"]),
            int(row["problems"] or 0),
            int(row["solved"] or 0),
            row["par2_s"],
        )

    keys = "question", "ranks", "threads", "platform"
    groups = grouped(tables.rows(RANKING), lambda row: tuple(row[key] for key in keys))
    return [
        Ranking(user_text(question), int(ranks or 0), int(threads or 0), standings)
        for (question, ranks, threads, _), rows in groups.items()
        if (standings := [standing(row, series) for row in rows if (series := find(row, "series"))])
    ]
