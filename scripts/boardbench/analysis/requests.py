"""A request for a figure or a table, and the points that answer it.

A request names columns of the series' DataFrame. Each point comes from exactly one setting, with
its seeds pooled. If several settings fall on one point, the request is refused, with the names of
the columns in which they differ.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NoReturn

from ..results import naming, text
from ..results.errors import InputError
from ..results.estimate import Estimate
from ..results.model import grouped
from . import frames, intervals, seeds
from .cases import NEVER_SHOWN, TIMES, TOTALS, WORKERS, Case, Data, as_text, refuse_name, values_in

_NARROWEST, _WIDEST = 1.5, 30
# Once the first column is drawn, these would only say the same again.
_IMPLIED: dict[str, Sequence[str]] = {
    "workers": WORKERS,
    "givens": ["instance"],
    **dict.fromkeys(("kernel", "strategy", "name"), ("method",)),
}
_OF_RANKINGS = "par2", "par2_s", "solved", "problems", "place", "verdict"
_WHERE_RANKINGS_ARE = (
    "Places, verdicts, the problems solved and PAR2 belong to rankings: report.py writes their "
    "table as plots/rankings.tex and plots/rankings.csv, and boardbench.load(DIR).rankings has "
    "it as a DataFrame"
)


@dataclass(frozen=True)
class Request:
    """Its fields are the options of plot.py, which docs/plotting.md describes."""

    x: str
    y: str
    by: Sequence[str] = ()
    panels: str = ""
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    best: Sequence[str] = ()
    against: Mapping[str, str] = field(default_factory=dict)
    rename: Mapping[str, str] = field(default_factory=dict)
    log: str = ""
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    width: float | None = None
    grey: bool = False

    @property
    def placing(self) -> list[str]:
        """The columns that say where a point goes."""
        return list(filter(None, (self.x, *self.by, self.panels)))

    def arguments(self) -> list[str]:
        """The options that make plot.py answer it."""
        words: list[str] = []
        for option in fields(self):
            flag, value = f"--{option.name}", getattr(self, option.name)
            if value is True:
                words.append(flag)
            elif value:
                words += (word for each in _option_values(value) for word in (flag, each))
        return words


def _option_values(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{name}={each}" for name, own in value.items() for each in _lists(own)]
    return list(value) if isinstance(value, list | tuple) else [str(value)]


def _lists(values: str | Sequence[str]) -> Sequence[str]:
    """Values that hold a comma cannot share a list, so each gets an option of its own."""
    if isinstance(values, str):
        return [values]
    return values if any("," in value for value in values) else [",".join(values)]


@dataclass(frozen=True)
class Point:
    """`marked` has the settings that change along its line, and `fixed` those that set it apart."""

    panel: str
    line: str
    x: Any
    y: Estimate
    case: Case
    doubts: Sequence[str] = ()
    marked: Mapping[str, str] = field(default_factory=dict)
    fixed: Mapping[str, str] = field(default_factory=dict)

    @property
    def ending(self) -> str:
        """If it has no value because runs had no success, how those ended."""
        if self.y.known or not self.case.series.unfinished:
            return ""
        return "timed out" if self.case.series.timeouts else "unsolved"


@dataclass(frozen=True)
class Answer:
    """`points` are in the order of drawing, and `omissions` say what has no point."""

    request: Request
    points: list[Point]
    omissions: list[str]

    @property
    def is_numeric(self) -> bool:
        return not any(isinstance(point.x, str) for point in self.points)


def answer(data: Data, request: Request) -> Answer:
    _check(data, request)
    where = {name: data.values_named(name, own, "--where") for name, own in request.where.items()}
    request = replace(request, where=where)
    cases = _selected(data, request, where)
    if not cases:
        raise InputError("--where: no series meets all of its conditions")
    estimate = _ratios(data, request) if request.against else _estimates(request.y)
    cells = grouped(_placed(data, request, cases), lambda point: (point.panel, point.line, point.x))
    _refuse_mixtures(data, request, list(cells.values()))
    points = []
    for rivals in cells.values():
        point = min(rivals, key=lambda each: each.case.series.slowness)
        y, doubts = estimate(point.case)
        points.append(replace(point, y=y, doubts=list(dict.fromkeys(doubts))))
    if not any(point.y.known or point.ending for point in points):
        what = "a baseline that answers its question" if request.against else f"a {request.y}"
        raise InputError(f"none of the series that were asked for has {request.x} and {what}")
    return Answer(request, _explained(data, request, points), _omissions(request, cases, points))


def _check(data: Data, request: Request) -> None:
    named = {"x": [request.x], "y": [request.y], "panels": list(filter(None, [request.panels]))}
    named |= {name: list(getattr(request, name)) for name in ("by", "where", "best", "against")}
    for option, columns in named.items():
        for column in (each for each in columns if each not in data.columns):
            fault = f"--{option}: there is no column {column!r}"
            if column.lower() in _OF_RANKINGS:
                raise InputError(f"{fault}. {_WHERE_RANKINGS_ARE}")
            refuse_name(fault, column, data.columns)
    if any(isinstance(case.get(request.y), str) for case in data.unpooled):
        raise InputError(f"--y: {request.y} holds words, and not numbers")
    if request.against and request.y not in (*TIMES, "speedup"):
        raise InputError(f"--against draws a ratio of times: give --y speedup, not {request.y}")
    if both := [column for column in request.best if column in request.placing]:
        raise InputError(f"--best {both[0]} would keep one value of a column that is drawn")
    if request.log not in ("", "x", "y", "xy"):
        raise InputError(f"--log: {request.log!r} is not x, y or xy")
    if request.width is not None and not _NARROWEST <= request.width <= _WIDEST:
        raise InputError(f"--width: {request.width:g} is not from {_NARROWEST} to {_WIDEST} inches")
    shown = (*request.placing, *request.best) if request.rename else ()
    values = (as_text(case.get(column)) for column in shown for case in data.unpooled)
    names = list(dict.fromkeys((*values, *data.columns)))
    for old in (each for each in request.rename if each not in names):
        refuse_name(f"--rename: no column or value that is drawn is called {old!r}", old, names)


def _selected(data: Data, request: Request, where: Mapping[str, Sequence[str]]) -> list[Case]:
    cases = data.unpooled
    for column, values in where.items():
        cases = data.having(cases, column, values)
    keeps_seeds = {"seed", "series"}.intersection((*request.placing, *request.best))
    return cases if keeps_seeds else data.pooled(cases)


def _placed(data: Data, request: Request, cases: list[Case]) -> list[Point]:
    """A point, as yet without its y, for each case that has both columns or had no success."""
    y = "time_s" if request.against else request.y
    cases = [
        case
        for case in cases
        if case.get(request.x) is not None and (case.estimate(y).known or case.gave_up)
    ]
    for column in reversed((*filter(None, [request.panels]), *request.by)):
        cases.sort(key=_order(request, column, cases))
    xs = {case: case.get(request.x) for case in cases}
    if request.x in data.settings and request.x not in ("folder", "method", "problem"):
        xs = {case: frames.parsed(x) for case, x in xs.items()}
    if any(isinstance(x, str) for x in xs.values()):
        xs = {case: _renamed(request, as_text(x)) for case, x in xs.items()}
    elif _is_measured(data, request.x):
        xs = {case: x for case in cases if math.isfinite(x := case.estimate(request.x).value)}
    return [
        Point(
            _label(request, case, [request.panels]),
            _label(request, case, request.by),
            x,
            Estimate(),
            case,
        )
        for case, x in xs.items()
    ]


def _is_measured(data: Data, column: str) -> bool:
    return column not in (*data.settings, "workers", "job", "series")


def _order(request: Request, column: str, cases: list[Case]) -> Callable[[Case], Any]:
    """As --where lists the values, or else numbers from the least, and words as they come."""
    listed = request.where.get(column, ())
    values = dict.fromkeys((*listed, *(as_text(case.get(column)) for case in cases)))
    places = {value: nth for nth, value in enumerate(values)}

    def key(case: Case) -> tuple[bool, float]:
        value = case.get(column)
        is_number = isinstance(value, int | float) and not listed
        return not is_number, value if is_number else places[as_text(value)]

    return key


def x_order(answer: Answer) -> list[Any]:
    """The values along x, each once."""
    if answer.is_numeric:
        return sorted({point.x for point in answer.points})
    xs = {point.case: point.x for point in answer.points}
    cases = sorted(xs, key=lambda case: case.members[0].job.number)
    cases.sort(key=_order(answer.request, answer.request.x, cases))
    return list(dict.fromkeys(map(xs.get, cases)))


def _renamed(request: Request, name: str) -> str:
    return request.rename.get(name, name)


def phrase(request: Request, column: str, value: str) -> str:
    """A word speaks for itself. A number follows the name of its column."""
    if not value or value in request.rename or column in ("folder", "method"):
        return _renamed(request, value)
    if column in WORKERS and column not in request.rename and value.isdecimal():
        return text.counted(int(value), column.removesuffix("s"))
    is_number = not isinstance(frames.parsed(value), str) or value.isdecimal()
    return f"{request.rename.get(column, column.replace('_', ' '))} {value}" if is_number else value


def _label(request: Request, case: Case, columns: Sequence[str]) -> str:
    columns = list(filter(None, columns))
    phrases = (phrase(request, column, as_text(case.get(column))) for column in columns)
    return naming.title(*phrases) or (f"no {columns[0].replace('_', ' ')}" if columns else "")


def _varying(columns: Iterable[str], groups: Iterable[Sequence[Case]]) -> dict[str, list[str]]:
    """The columns that differ within any group, with their values there."""
    found: dict[str, list[str]] = {}
    several = [group for group in groups if group[1:]]
    for column in columns:
        for group in several:
            values = list(dict.fromkeys(as_text(case.get(column)) for case in group))
            if values[1:]:
                found.setdefault(column, []).extend(values)
    return found


def _refuse_mixtures(data: Data, request: Request, cells: list[list[Point]]) -> None:
    """Neither a point nor a line may mix settings that the request does not name."""
    contests = (grouped((each.case for each in cell), values_in(request.best)) for cell in cells)
    _refuse_differences(data, [alike for contest in contests for alike in contest.values()])
    lines = grouped((cell[0] for cell in cells), lambda point: (point.panel, point.line))
    for line in lines.values():
        if isinstance(line[0].x, str):
            continue
        cases = [point.case for point in line]
        own = cases[0].followers(request.x), cases[0].members[0].job.workload.not_axes
        allowed = {request.x, *request.best, *NEVER_SHOWN, *own[0], *own[1]}
        if _is_measured(data, request.x):
            # One setting has to run along the line, as the size does in time by nodes.
            along = _varying((name for name in data.settings if name not in allowed), [cases])
            first = "size" if "size" in along else next(iter(along), "")
            allowed |= {first, *cases[0].followers(first)}
        for column in (name for name in data.settings if name not in allowed):
            if varying := _varying([column], [[case for case in cases if column in case.rows[0]]]):
                _refuse_varying(varying)


def _refuse_differences(data: Data, groups: list[list[Case]]) -> None:
    """Each group should have one case. Columns that merely follow another are not named."""
    groups = [group for group in groups if group[1:]]
    found: dict[str, list[str]] = {}
    majors = [name for name in ("folder", "method", "size") if name in data.settings]
    others = sorted(data.settings, key=lambda name: name in ("command", "expect", *NEVER_SHOWN))
    for column in (*majors, *others, "job"):
        found |= _varying([column], groups)
        parts = (grouped(group, values_in([column])).values() for group in groups)
        groups = [group for own in parts for group in own if group[1:]]
    if found:
        _refuse_varying(found)


def _refuse_varying(varying: Mapping[str, list[str]]) -> NoReturn:
    columns = (
        f"{name} ({text.listed((value or 'none' for value in values), most=5)})"
        for name, values in varying.items()
    )
    name, values = next(iter(varying.items()))
    raise InputError(
        f"{'; '.join(columns)} {'vary' if len(varying) > 1 else 'varies'}, and would be mixed. "
        f"Name each with --where, --by, --panels or --best, as in --where {name}={values[-1]}"
    )


Estimator = Callable[[Case], tuple[Estimate, list[str]]]


def _estimates(y: str) -> Estimator:
    def estimate(case: Case) -> tuple[Estimate, list[str]]:
        value, doubts = case.estimate(y), case.doubts
        if y in ("speedup", "efficiency") and case.series.superlinear:
            doubts.append("above its threads")
        if value.known and case.gave_up and y not in TOTALS:
            doubts.append(f"with runs that {'timed out' if case.series.timeouts else 'gave up'}")
        return value, doubts

    return estimate


def _ratios(data: Data, request: Request) -> Estimator:
    wanted = {n: data.values_named(n, [own], "--against") for n, own in request.against.items()}
    seeded = {name: values for name, values in request.where.items() if name == "seed"}
    candidates = [
        case
        for case in _selected(data, request, seeded | wanted)
        if all(as_text(case.get(n)) in wanted[n] for n in wanted)
    ]
    if not any(case.series.cost.known for case in candidates):
        raise InputError("--against: no series that has a time meets all of its conditions")

    def estimate(case: Case) -> tuple[Estimate, list[str]]:
        baseline = _baseline(data, request, candidates, case)
        if baseline is None:
            return Estimate(), case.doubts
        return _ratio(baseline, case), case.doubts + baseline.doubts

    return estimate


def _baseline(data: Data, request: Request, candidates: list[Case], case: Case) -> Case | None:
    """It answers the case's question, and shares every other setting with it that it can."""
    question = {"size", *case.members[0].job.asked} & case.rows[0].keys() - set(request.against)
    candidates = [
        each
        for each in candidates
        if all(each.get(name) in (case.get(name), None) for name in question)
    ]
    firsts = [name for name in ("folder", "topic", "method") if name in data.settings]
    for column in dict.fromkeys((*firsts, *data.settings)):
        if column not in (*request.best, "seed"):
            same = [each for each in candidates if each.get(column) == case.get(column)]
            asked = request.where.get(column, ())
            listed = [each for each in candidates if as_text(each.get(column)) in asked]
            candidates = same or listed or candidates
    _refuse_differences(data, list(grouped(candidates, values_in(request.best)).values()))
    timed = [each for each in candidates if each.series.cost.known]
    return min(timed, key=lambda each: each.series.slowness) if timed else None


def _ratio(top: Case, bottom: Case) -> Estimate:
    """Of the times for each success: paired by round, or by seed if there are several."""
    above, below = top.series, bottom.series
    if top.members == bottom.members:
        return Estimate(1)
    unpaired = Estimate(above.cost.value / below.cost.value)
    if not unpaired.known or above.job.source is not below.job.source or below.job.by_chance:
        return unpaired
    if top.members[1:] or bottom.members[1:]:
        paired = seeds.ratio(above, below)
    else:
        paired = intervals.within_rounds(above, below)
    return paired if paired.known else unpaired


def _explained(data: Data, request: Request, points: list[Point]) -> list[Point]:
    """Gives each point the settings that the request leaves open, so that none goes unseen."""
    points = [point for point in points if point.y.known or point.ending]
    jobs = {point.case.members[0].job for point in points}
    major = {"folder", "method", "size", "ranks", "threads", "device"}
    major.update(name for job in jobs for name in (*job.asked, *job.parameters))
    named = {name for column in request.placing for name in (column, *_IMPLIED.get(column, ()))}

    def differs(column: str, among: list[Point]) -> bool:
        return len({point.case.shown(column) for point in among} - {None}) > 1

    def values(point: Point, columns: list[str]) -> dict[str, str]:
        own = {column: as_text(point.case.shown(column)) for column in columns}
        return {column: value for column, value in own.items() if value}

    open_columns = [name for name in (*data.settings, "job") if name not in named]
    notable = [n for n in open_columns if n in request.best or (n in major and differs(n, points))]
    explained = {}
    for line in grouped(points, lambda point: point.line).values():
        is_joined = not isinstance(line[0].x, str)
        along = [n for n in open_columns if n in notable or (is_joined and n != "job")]
        marked = [column for column in along if differs(column, line)]
        fixed = [column for column in notable if column not in marked]
        if not is_joined and not all(values(line[0], fixed) == values(p, fixed) for p in line):
            marked, fixed = notable, []
        for point in line:
            # A program may be named after its param, which the line's name then gives already.
            unsaid = {
                column: value
                for column, value in values(point, fixed).items()
                if phrase(request, column, value) != point.line
            }
            own = replace(point, marked=values(point, marked), fixed=unsaid)
            explained[point.case] = own
    return [explained[point.case] for point in points]


def _omissions(request: Request, cases: list[Case], points: list[Point]) -> list[str]:
    faulty = [case for case in cases if case.series.status in ("wrong", "failed")]
    found = [
        f"{text.counted(len(own), 'setting')} of {text.listed(each.get('method') for each in own)} "
        f"{'gave a wrong answer' if status == 'wrong' else 'failed'}"
        for status, own in grouped(faulty, lambda case: case.series.status).items()
    ]
    if lone := [point for point in points if not (point.y.known or point.ending)]:
        found.append(
            f"{text.counted(len(lone), 'point')} had no baseline with a time for the same question"
        )
    seen = {case.get("method") for case in (*faulty, *(point.case for point in points))}
    if absent := [case.get("method") for case in cases if case.get("method") not in seen]:
        found.append(f"no series of {text.listed(absent)} has both {request.x} and {request.y}")
    return found
