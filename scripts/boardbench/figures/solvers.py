"""The run times of users' programs that ran on a set of problems, or under many seeds."""

from collections.abc import Sequence

from ..analysis.attempts import Program, programs, setting_of
from ..results import naming, text
from ..results.model import grouped
from ..results.study import Study
from . import run_times
from .lines import looks
from .run_times import Line
from .section import Section, Table

_MOST_QUESTIONS = 3
_MOST_RIVALS = 3
_VARYING = ("seed",)


def solvers(study: Study) -> list[Section]:
    every = programs(study)
    on_sets = [program for program in every if program.first.job.in_set]
    seeded = [program for program in every if not program.first.job.in_set]
    sections = _cactus(on_sets), _scatter(study, on_sets), _over_seeds(seeded), _cutoffs(every)
    return [section for section in sections if section]


def _question(program: Program) -> str:
    """As in a ranking, programs meet only on the same threads."""
    job, problems = program.first.job, len(program.by_problem)
    workers = naming.workers(program.first.ranks, program.first.threads)
    asked = (job.phrase(name) for name in job.asked if name != "problem")
    return naming.title(
        text.counted(problems, "problem") if job.in_set else "", naming.board(job), *asked, workers
    )


def _contests(section: Section, every: Sequence[Program]) -> list[list[Program]]:
    """The programs of each figure, which answer one question."""
    by_question = grouped(every, lambda program: (_question(program), *sorted(program.by_problem)))
    return section.spread(list(by_question.values()), "questions", _MOST_QUESTIONS)[::-1]


def _names(every: Sequence[Program]) -> list[str]:
    names = naming.series_names([program.first for program in every], omit=_VARYING)
    return list(map(_with_caveats, names, every))


def _with_caveats(name: str, program: Program) -> str:
    return f"{name} ({', '.join(program.caveats)})" if program.caveats else name


def _lines(section: Section, rivals: Sequence[Program], unit: str = "seconds") -> list[Line]:
    by_first = {program.first: program for program in rivals}
    return [
        Line(_with_caveats(name, program), style, program.attempts(unit), program.advice)
        for first, (name, style) in looks(section, list(by_first), _VARYING).items()
        for program in [by_first[first]]
    ]


def _add_distributions(section: Section, every: Sequence[Program], noun: str) -> Section:
    for rivals in _contests(section, every):
        lines, tag, question = (
            _lines(section, rivals),
            rivals[0].first.job.tag,
            _question(rivals[0]),
        )
        solved, tail = (naming.title(words, question) for words in (f"{noun} solved", "The tail"))
        section.plots.append(run_times.solved_plot(f"solved-{tag}", solved, noun, lines))
        section.plots.append(run_times.tail_plot(f"tail-{tag}", tail, noun, lines))
    rows = [
        (name, *run_times.solved_cells(program.attempts()), text.count(len(program.runs)))
        for name, program in zip(_names(every), every, strict=True)
    ]
    section.table = Table(("Program", *run_times.solved_header("seconds"), "Attempts"), rows)
    return section


def _cactus(every: Sequence[Program]) -> Section | None:
    if not every:
        return None
    section = Section(
        "Problems solved by time",
        "The cactus plot: the share of the problems that each program solves within a time, so a "
        "higher line is better. A run that timed out, gave up, crashed or was wrong solves "
        "nothing. The tail shows the share that is left, on logarithmic axes.",
        leading=True,
    )
    return _add_distributions(section, every, "Problems")


def _over_seeds(every: Sequence[Program]) -> Section | None:
    if not every:
        return None
    section = Section(
        "Seeds solved by time",
        "A line further left needs less time, and a run without a success counts for as long as it "
        "searched. A tail that stays far above its thin line is heavy: a few seeds take most of "
        "the time, and restarting may help.",
        leading=any(run.status != "ok" for program in every for run in program.runs),
    )
    return _add_distributions(section, every, "Seeds")


def _scatter(study: Study, every: Sequence[Program]) -> Section | None:
    """The leader of a set's ranking against each of the next few."""
    section = Section(
        "Problem by problem",
        "Each point is a problem. Above the diagonal, the program along the bottom is faster. A "
        "problem that a program did not solve lies on the dotted edge.",
        leading=True,
    )
    ranked = (each.series for r in study.rankings if r.of_set for each in r.standings)
    places = {setting_of(series): place for place, series in enumerate(ranked)}
    for rivals in _contests(section, every):
        named = zip(_names(rivals), rivals, strict=True)
        (name, best), *others = sorted(
            named, key=lambda each: places.get(setting_of(each[1].first), len(places))
        )
        for nth, (other_name, other) in enumerate(others[:_MOST_RIVALS], 1):
            if any(run.status == "ok" for run in best.runs + other.runs):
                times = {
                    each: (best.time_on(each), other.time_on(each)) for each in best.by_problem
                }
                title = naming.title(
                    f"{other.first.job.method} against {best.first.job.method}", _question(best)
                )
                stem = f"scatter-{best.first.job.tag}-{nth}"
                section.plots.append(run_times.scatter_plot(stem, title, (name, other_name), times))
    return section if section.plots else None


def _cutoffs(every: Sequence[Program]) -> Section | None:
    advice = {program: found for program in every if (found := program.advice)}
    named = dict(zip(_names(list(advice)), advice.values(), strict=True))
    if not named:
        return None
    section = run_times.cutoff_section("When to restart a program", named)
    for unit, own in grouped(advice, lambda program: advice[program].unit).items():
        for rivals in _contests(section, own):
            lines = [
                each
                for each in _lines(section, rivals, unit)
                if run_times.cost_curve(each.attempts)
            ]
            if any(line.advice and line.advice.helps for line in lines):
                title = naming.title("Cost by cutoff", _question(rivals[0]))
                stem = f"cutoff-{rivals[0].first.job.tag}"
                section.plots.append(run_times.cutoff_plot(stem, title, lines))
    return section
