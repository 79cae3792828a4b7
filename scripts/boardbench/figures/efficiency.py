"""Where the workers' time went: the efficiency, and what each of the engine's factors takes."""

import math

from ..analysis.findings import cause_of
from ..analysis.seeds import over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import grouped
from ..results.series import Series
from ..results.study import Study
from ..results.tables import user_text
from .bars import Stack, stack_plot
from .lines import estimate_cells, remark
from .plot import Axis, Plot
from .prediction import predicted
from .section import Section, Table

_MOST_BARS = 8
_USEFUL, _WAITING, _UNKNOWN = "useful work", "waiting for a core", "not told apart"
# Each part has a lightness of its own, so that the parts stay apart in grey.
_PARTS = {
    _USEFUL: ("#00513A", ""),
    _WAITING: ("#F7EE8A", "a worker could have run, but other work had its core"),
    "imbalance": ("#E69F00", "workers wait for the busiest one"),
    "overhead": ("#B8679F", "even the busiest worker is between tasks, or the serial part runs"),
    "idle threads": (
        "#9ED2F0",
        "a program's threads use no CPU; its tasks cannot be seen, so the cause is not known",
    ),
    "slower work": (
        "#0072B2",
        "tasks take longer than on one worker, as they share caches, wait or search more",
    ),
    _UNKNOWN: ("#9A9A9A", "waiting for a core hides the other causes, or the folder lacks them"),
}
_FACTORS = {
    "core_share": "Core share",
    "load_balance": "Load balance",
    "scheduling_efficiency": "Scheduling",
    "utilisation": "Utilisation",
    "cpu_scaling": "CPU scaling",
    "work_scaling": "Work scaling",
}


def time_spent(study: Study) -> Section | None:
    parallel = [s for s in over_seeds(study) if s.workers > 1 and s.efficiency.known]
    if not parallel:
        return None
    section = Section(
        "Where the time went",
        "Each bar is all the workers' time, and its useful part is the efficiency.",
        "Whiskers are the efficiency's 95% interval.",
        leading=any(series.stored.get("diagnosis") for series in parallel),
    )
    groups = grouped(parallel, lambda series: (series.job.topic, series.weak)).values()
    drawn = [_worth_drawing(section, own) for own in groups]
    section.plots = list(map(_plot, drawn))
    parts = {row[0] for plot in section.plots for row in plot.rows}
    for part, (_, meaning) in _PARTS.items():
        if meaning and part in parts:
            section.note(f"{part.capitalize()}: {meaning}.")
    section.remarks = _cures({series: name for own in drawn for series, name in own.items()})
    listed = [s for s in parallel if not s.job.in_set or any(s in own for own in drawn)]
    section.table = _table(listed)
    return section


def shares_of(series: Series) -> dict[str, float]:
    """They add up to all the time, unless a factor is above 1 and so gives time back."""
    useful = series.efficiency.value
    lost, core_share = max(0, 1 - useful), series.figure("core_share").value
    if series.doubts:
        # Waiting distorts every other factor.
        waiting = min(lost, 1 - core_share) if core_share < 1 else 0
        losses = {_WAITING: waiting, _UNKNOWN: lost - waiting}
    else:
        losses, left = {}, 1.0
        for part, factor in _factors(series).items():
            if math.isfinite(factor):
                losses[part], left = max(0, left * (1 - factor)), left * factor
    # The factors are medians, and multiply to the efficiency only roughly.
    explained = sum(losses.values())
    shares = {part: lost * loss / explained for part, loss in losses.items() if loss and lost}
    return {_USEFUL: useful} | (shares or ({_UNKNOWN: lost} if lost else {}))


def _factors(series: Series) -> dict[str, float]:
    """In the order in which each takes its share of what is left. NaN is one that is not known."""
    value = {name: series.figure(name).value for name in _FACTORS}
    has_split = math.isfinite(value["core_share"])
    if math.isfinite(value["scheduling_efficiency"]):
        unused = {"imbalance": value["load_balance"], "overhead": value["scheduling_efficiency"]}
    else:
        # A command's utilisation comes from its CPU time, so it has the waiting in it.
        unused = {"idle threads": value["utilisation"] / (value["core_share"] if has_split else 1)}
    work = value["cpu_scaling" if has_split else "work_scaling"]
    return {_WAITING: value["core_share"], **unused, "slower work": work}


def _worth_drawing(section: Section, all_series: list[Series]) -> dict[Series, str]:
    """With their names. In a crowd, each method keeps its best and worst on its largest problem."""
    shown = all_series
    if len(shown) > _MOST_BARS:
        shown = []
        for own in grouped(
            all_series, lambda series: (series.job.source, series.job.method)
        ).values():
            last = max(
                own, key=lambda s: (not s.oversubscribed, s.job.size, s.workers, s.time.value)
            )
            alike = [
                s for s in own if (s.job.problem, s.workers) == (last.job.problem, last.workers)
            ]
            shown += sorted(alike, key=lambda series: -series.efficiency.value)
        section.note("Drawn: each method's largest problem, on the most workers that have cores.")
    omit = shown[0].job.workload.batch if shown[0].weak else ()
    names = naming.series_names(shown, omit=(*omit, "seed"), always=("workers",))
    drawn = section.share(
        shown, naming.job_of, "bars, from most to least efficient", _MOST_BARS + 2
    )
    return {series: name for series, name in zip(shown, names, strict=True) if series in drawn}


def _plot(names: dict[Series, str]) -> Plot:
    first = next(iter(names))
    stacks = [
        Stack(f"{name} ({remark(s)})" if s.doubts else name, shares_of(s), s.efficiency)
        for s, name in names.items()
    ]
    name = f"{'weak-time-spent' if first.weak else 'efficiency'}-{text.slug(first.job.topic.name)}"
    about = naming.shared(list(names), omit=("workers",))
    title = naming.title(first.job.topic.title, about, "weak scaling" if first.weak else "")
    axis = Axis("Share of the workers' time (%)", text.percent)
    colours = {part: colour for part, (colour, _) in _PARTS.items()}
    return stack_plot(name, f"Where the time went: {title}", axis, stacks, colours)


def _cures(names: dict[Series, str]) -> list[str]:
    """The engine's words on each cause, for the bar that loses the most to it."""
    causes = grouped((series for series in names if series.stored.get("diagnosis")), cause_of)
    worst = (min(own, key=lambda series: series.efficiency.value) for own in causes.values())
    return [f"{names[series]}: {user_text(series.stored['diagnosis'])}" for series in worst]


def _table(all_series: list[Series]) -> Table:
    def factor(series: Series, name: str) -> tuple[str, str]:
        is_split = name == "utilisation" and series.figure("scheduling_efficiency").known
        is_distorted = series.doubts and name != "core_share"
        hidden = is_split or is_distorted
        return estimate_cells(Estimate() if hidden else series.figure(name), text.percent)

    def prediction(series: Series) -> float:
        return predicted(series.serial).get(series.workers, math.nan) if series.serial else math.nan

    names = naming.series_names(all_series, always=(naming.PROBLEM, "workers"))
    rows = [
        (
            f"{name}, weak scaling" if series.weak else name,
            *estimate_cells(series.efficiency, text.percent),
            remark(series) or cause_of(series),
            text.factor(series.speedup.value),
            text.factor(prediction(series)),
            text.factor(series.figure("speedup_ceiling").value),
            *(cell for column in _FACTORS for cell in factor(series, column)),
            text.number(math.nan if series.doubts else series.karp_flatt),
            user_text(series.stored.get("diagnosis", "")),
        )
        for name, series in zip(names, all_series, strict=True)
    ]
    results = "Efficiency", "95% interval", "Lost to", "Speed-up", "Predicted", "Ceiling"
    factors = (cell for name in _FACTORS.values() for cell in (name, "95% interval"))
    return Table(("Job", *results, *factors, "Karp-Flatt", "Cause and cure"), rows)
