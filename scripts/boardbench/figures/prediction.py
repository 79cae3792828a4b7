"""The speed-up on many cores that the engine predicts from single tasks, and its ceiling."""

from functools import cache

from ..analysis.seeds import first_seed, over_seeds
from ..results import naming, text
from ..results.estimate import Estimate
from ..results.model import Source, grouped
from ..results.series import Series
from ..results.study import Study
from ..results.tables import Schema, columns
from .lines import looks, speedup_axes
from .plot import Axis, Mark, Plot
from .section import Section, Table

PREDICTIONS = Schema("predictions.csv", columns("workers", "speedup", "series platform"))
_LINES = 4
_CORES = [2**power for power in range(11)]


@cache
def _read(source: Source) -> dict[tuple[str, str], dict[int, float]]:
    rows = grouped(source.tables.rows(PREDICTIONS), lambda row: (row["series"], row["platform"]))
    return {key: {row["workers"]: row["speedup"] for row in own} for key, own in rows.items()}


def predicted(serial: Series) -> dict[int, float]:
    """By the number of workers, for a series on one worker. Formats before 4 have none."""
    key = serial.stored.get("series", ""), serial.setting["platform"]
    return dict(sorted(_read(serial.job.source).get(key, {}).items()))


def _ceiling(family: list[Series]) -> float:
    ceilings = (first_seed(series).figure("speedup_ceiling") for series in family)
    return next((ceiling.value for ceiling in ceilings if ceiling.known), 0)


def _up_to(ceiling: float) -> dict[float, float]:
    """The ideal speed-up, cut off at the ceiling."""
    return {cores: min(cores, ceiling) for cores in sorted({*_CORES, min(ceiling, _CORES[-1])})}


def prediction(study: Study) -> Section | None:
    strong = (series for series in over_seeds(study) if series.serial and not series.weak)
    families = {
        serial: own
        for serial, own in grouped(strong, lambda series: series.serial).items()
        if serial and (predicted(serial) or _ceiling(own))
    }
    if not families:
        return None
    section = Section(
        "Predicted speed-up on many cores",
        "The lines are a prediction, not a measurement: each task's typical time on one worker, "
        "shared out among more. A line levels off at its ceiling, where the start-up, the serial "
        "part and the longest task set the time. Shared caches, memory and falling clock rates are "
        "left out, so expect less.",
    )
    chosen = _worth_drawing(list(families))
    if len(chosen) < len(families):
        section.note("Each method is shown for its largest problem.")
    if not all(map(predicted, chosen)):
        section.note("A folder of an earlier format records only the ceiling.")
    plot = Plot("prediction", "Predicted speed-up", Axis("Cores"), Axis("Speed-up", text.factor))
    for serial, (name, style) in looks(section, chosen, omit=("workers",), limit=_LINES).items():
        beside = (each for each in families[serial] if each.workers > 1 and not each.oversubscribed)
        marks = [Mark.of(series, series.workers, series.speedup) for series in beside]
        line = predicted(serial) or _up_to(_ceiling(families[serial]))
        kind = "predicted" if predicted(serial) else "ceiling"
        plot.prediction(name, style, {x: Estimate(y) for x, y in line.items()}, marks, kind)
    speedup_axes(plot, _CORES)
    plot.axes.set_ylim(bottom=max(0.5, plot.axes.get_ylim()[0]))
    plot.crop_y(2 * max(tip.y for tip in plot.tips))
    names = naming.series_names(chosen, omit=("workers",), always=(naming.PROBLEM,))
    rows = [
        (
            name,
            text.factor(_ceiling(families[serial]) or float("nan")),
            text.count(serial.runs[0].tasks),
            *(text.factor(predicted(serial).get(cores, float("nan"))) for cores in _CORES[1:]),
        )
        for name, serial in zip(names, chosen, strict=True)
    ]
    header = "Prediction", "Ceiling", "Tasks", *(f"{cores:,} cores" for cores in _CORES[1:])
    section.plots, section.table = [plot], Table(header, rows)
    return section


def _worth_drawing(serial: list[Series]) -> list[Series]:
    """Each method's largest problem, once for each way in which it was cut into tasks."""
    chosen = []
    for own in grouped(serial, lambda series: (series.job.topic, series.job.method)).values():
        longest = max(own, key=lambda series: (series.job.size, series.time.value)).job.problem
        same = (series for series in own if series.job.problem == longest)
        ways = grouped(same, lambda series: (series.job.source, series.runs[0].tasks)).values()
        chosen += [min(way, key=lambda each: each.setting["scheduler"] == "static") for way in ways]
    return chosen
