"""Completes the report's requests, so that none mixes settings, and makes a section of each.

A request shows the largest question that most methods ran, and either a line for each variant or
the fastest one.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ..analysis import frames
from ..analysis.cases import WORKERS, Case, Data, as_text, values_in
from ..analysis.requests import Answer, Request, answer
from ..results import naming, text
from ..results.errors import InputError
from ..results.model import Workload, grouped
from ..results.study import Study
from . import charts
from .section import BANDS, Section, evenly

# In inches: two figures stand side by side on a laptop, and one fills a phone.
_WIDTH = 4.6
_FEW_LINES, _MOST_LINES = 6, 12
# Bars further apart than this factor would hide the short ones, so they get a logarithmic axis.
_MAX_LINEAR_SPAN = 30
_NOT_VARIANTS = "folder", "topic", "workload", "method", "size", "seed", "scaling", *WORKERS


class Topic:
    """The cases that share their figures, such as kernels and programs that count queens."""

    def __init__(self, data: Data, every: list[Case], workload: Workload) -> None:
        self.data, self.every, self.workload = data, every, workload
        self.is_alone = all(case.get("topic") == workload.name for case in every)
        self.cases = [
            case
            for case in every
            if case.get("topic") == workload.name
            and not case.series.job.by_chance
            and (case.series.cost.known or case.gave_up)
        ]
        self.outside_sets = [case for case in self.cases if not case.series.job.in_set]
        is_pooled = any(case.members[1:] for case in self.cases)
        self.time = "time_s" if workload.unit or is_pooled else "median_s"

    def swept(self, cases: Sequence[Case], x: str) -> list[Case]:
        """The cases that have a neighbour which differs only in `x` and in what follows it."""

        def others(case: Case) -> object:
            changing = {x, "seed", *case.followers(x)}
            return tuple(case.get(name) for name in self.data.settings if name not in changing)

        placed = [case for case in cases if case.get(x) is not None]
        if len({case.get(x) for case in placed}) < 2:
            return []
        lines = grouped(placed, others).values()
        return [case for line in lines if len({c.get(x) for c in line}) > 1 for case in line]

    def variants(self) -> list[str]:
        """The settings, such as a param or the scheduler, along which time may be drawn."""
        kinds = {case.series.job.workload for case in self.cases}
        skipped = {*_NOT_VARIANTS, "platform", *(name for kind in kinds for name in kind.not_axes)}
        return [name for name in self.data.settings if name not in skipped]

    def section(
        self, title: str, reading: str, name: str, request: Request, about: Sequence[Case]
    ) -> tuple[Section, Answer]:
        """The figure and the numbers for a request that is `about` some of the cases."""
        heading = title if self.is_alone else f"{title}: {self.workload.title}"
        section = Section(heading, reading, BANDS, leading=True)
        request = self._completed(section, request, list(about))
        try:
            found = self._dressed(answer(self.data, request), title)
            section.plots = [charts.draw(found, text.slug(name))]
        except InputError as refusal:  # As with more folders than a figure has room for lines.
            section.note(f"There is no figure, since {refusal}.")
            return section, Answer(request, [], [])
        section.table, section.leading = charts.numbers(found), len(found.points) > 1
        if best := [column.replace("_", " ") for column in request.best]:
            section.note(f"Each point is at its fastest {text.listed(best)}.")
        return section, found

    def _dressed(self, found: Answer, title: str) -> Answer:
        """With the page's width, a title that names the question, and a scale that suits."""
        request = found.request
        values = [point.y.value for point in found.points if point.y.known]
        is_time = found.is_numeric and request.y == self.time
        least = min(values, default=0)
        is_wide = max(values, default=0) > _MAX_LINEAR_SPAN * least and request.y != "share_solved"
        is_logarithmic = least > 0 and (is_time or is_wide)
        drawn = ["workers" if column in WORKERS else column for column in request.placing]
        shared = naming.shared(
            [point.case.series for point in found.points], omit=("label", *drawn)
        )
        title = f"{title}: {naming.title(self.workload.title, shared)}"
        log = "y" if is_logarithmic else ""
        return replace(found, request=replace(request, log=log, title=title, width=_WIDTH))

    def _completed(self, section: Section, request: Request, about: list[Case]) -> Request:
        """Says what to do with every setting that varies, and that the request leaves open."""
        where: dict[str, Sequence[str]] = {}
        left, panels = [case for case in self.every if case.get(request.x) is not None], ""

        def narrow(column: str, values: Sequence[str]) -> None:
            nonlocal left, about
            kept = self.data.having(left, column, values)
            if len(kept) < len(left):
                where[column], left = values, kept
                about = self.data.having(about, column, values)

        # A serial program has no line along the threads, but its time belongs among the others'.
        compares_all = request.x in ("size", "threads") and request.y in (
            self.time,
            "successes_per_s",
        )
        narrow("topic", [self.workload.name])
        narrow("method", self._methods(section, self.outside_sets if compares_all else about))
        following = {request.x, *(name for case in about for name in case.followers(request.x))}
        questions = self._questions()
        for column in dict.fromkeys((*questions, *self.variants())):
            concerned = [case for case in about if self.data.applies(column, case)]
            if column in following or not concerned:
                continue
            if column not in questions:
                methods = {case.get("method") for case in about}
                concerned += (case for case in left if case.get("method") not in methods)
                values = list(dict.fromkeys(as_text(case.get(column)) for case in concerned))
            elif column == ("size" if request.x in WORKERS else "threads"):
                values = _two_panels(concerned, column)
                panels = column if values[1:] else ""
            else:
                values = [_most_telling(concerned, column)]
            narrow(column, values)
        return self._with_variants(replace(request, where=where, panels=panels), left, following)

    def _methods(self, section: Section, cases: Sequence[Case]) -> list[str]:
        """As many as have room, evenly from the fastest to the slowest."""
        methods = list(dict.fromkeys(case.get("method") for case in cases))
        room = max(1, _MOST_LINES // len({case.get("folder") for case in cases}))
        if len(methods) <= room:
            return methods
        section.note(f"Drawn: {room} of {len(methods):,} methods, from the fastest to the slowest.")
        in_order = sorted(cases, key=lambda case: (-case.series.job.size, case.series.slowness))
        return evenly(list(dict.fromkeys(case.get("method") for case in in_order)), room)

    def _questions(self) -> list[str]:
        """The settings of which the fastest value would mean nothing, so that one is chosen."""
        jobs = [case.series.job for case in self.every if case.get("topic") == self.workload.name]
        kinds = {job.workload for job in jobs}
        fixed = {name for job in jobs for name in job.asked}
        fixed.update(name for kind in kinds for name in kind.not_axes if name not in kind.batch)
        fixed -= {"seed", "command", "expect"}
        return ["scaling", *sorted(fixed), "platform", "size", "ranks", "threads"]

    def _with_variants(self, request: Request, cases: list[Case], following: set[str]) -> Request:
        """A variant gets lines of its own while there is room. Otherwise the fastest is taken."""
        by = ["folder"] if len({case.get("folder") for case in cases}) > 1 else []
        by += [] if request.x == "method" else ["method"]
        best: list[str] = []

        def varies(column: str, *within: str) -> bool:
            groups = grouped(cases, values_in(within)).values()
            return any(len({case.get(column) for case in group}) > 1 for group in groups)

        open_columns = [name for name in self.data.settings if name not in (*by, *request.placing)]
        open_columns.sort(key=lambda name: name in ("command", "expect", "workload"))
        for column in (name for name in (*open_columns, "job") if name != "seed"):
            line = *by, request.panels
            if varies(column, *line, request.x, *best):
                lines = {tuple(map(case.get, (*by, column))) for case in cases}
                has_room = len(lines) <= _FEW_LINES and column != "command"
                (by if has_room and column not in following else best).append(column)
            elif column not in (*following, "job", "command", "expect") and varies(column, *line):
                best += [] if request.x == "method" else [column]
        return replace(request, by=by, best=best)


def _most_telling(cases: list[Case], column: str) -> str:
    """The value that most methods ran on enough cores, and of those the largest or the slowest."""

    def weight(own: list[Case]) -> tuple[object, ...]:
        times = (case.series.cost.value for case in own if case.series.cost.known)
        is_served = not all(case.series.oversubscribed for case in own)
        methods = len({case.get("method") for case in own if case.series.cost.known})
        amount = own[0].get(column) or 0 if column in ("size", *WORKERS) else len(own)
        return is_served, methods, amount, max(times, default=0)

    return as_text(max(grouped(cases, values_in([column])).values(), key=weight)[0].get(column))


def _two_panels(cases: list[Case], column: str) -> list[str]:
    """The fewest threads and the most that have cores; or the telling size and the largest."""
    telling = _most_telling(cases, column)
    served = [case for case in cases if not case.series.oversubscribed] or cases
    values = sorted({case.get(column) for case in served} - {None})
    if not (values and telling):
        return [telling]
    first = as_text(values[0]) if column == "threads" else telling
    return list(dict.fromkeys((first, as_text(values[-1]))))


@cache
def topics(study: Study) -> list[Topic]:
    data = Data(study, frames.series_frame(study))
    every = data.pooled(data.unpooled)
    workloads = dict.fromkeys(case.series.job.topic for case in every)
    return [Topic(data, every, workload) for workload in workloads]
