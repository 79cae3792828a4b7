"""Judges whether each pair of an old and a new setting became faster or slower.

All runs in a folder share the machine's state at that time, so only several folders show its drift.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...results import naming, text
from ...results.estimate import ALPHA, Estimate
from ...results.folder import Results
from ...results.model import Source
from ...results.series import typical_startup_s
from .. import changes, significance
from .pairing import BY_MACHINE, Pairing, differences, disagreement, pair_up, pool
from .samples import OverProblems, Recording, Sample, total

_ROUNDING = 1e-8
# With fewer runs on a side, nothing shows how much its times scatter.
_MIN_RUNS = 3
_FAULTS = {"wrong": "gave a wrong answer", "failed": "failed"}


@dataclass(eq=False)
class Pair:
    """`p_value` is adjusted for the number of pairs, and `decidable` if it could be significant.

    In a history, `nights` has what each folder recorded, and `old` leaves out those that had any
    trouble. With enough other nights, the pair has a `course`.
    """

    old: Sample
    new: Sample
    ratio: Estimate = field(default_factory=Estimate)
    p_value: float = math.nan
    decidable: bool = False
    nights: dict[Source, Sample] = field(default_factory=dict)
    course: changes.Course | None = None

    @property
    def recordings(self) -> list[Recording]:
        return self.old.recordings + self.new.recordings

    @property
    def old_s(self) -> float:
        """The old time that the ratio is over."""
        if not self.course:
            return self.old.median_s
        return self.course.base * statistics.median(each.success for each in self.old.recordings)

    @property
    def bound(self) -> str:
        """`>` if the new time is understated, `<` if the old one is, or both, or neither."""
        sides = ("<", self.old, self.new), (">", self.new, self.old)
        return "".join(
            sign
            for sign, side, other in sides
            if side.timed_out or (side.has_no_success and not other.has_no_success)
        )

    @property
    def over_seeds(self) -> bool:
        return len(self.old.seeds) > 1 or len(self.new.seeds) > 1

    @property
    def over_problems(self) -> bool:
        return isinstance(self.new, OverProblems)

    @property
    def disagreement(self) -> tuple[str, str] | None:
        return None if self.over_problems else disagreement((self.old, self.new))

    @property
    def testable(self) -> bool:
        has_times = bool(self.old.recordings and self.new.recordings) and self.bound != "<>"
        return has_times and not self.disagreement

    @property
    def shows_drift(self) -> bool:
        return len({recording.source for recording in self.recordings}) > 2

    @property
    def rests_on_luck(self) -> bool:
        """Whether each side is a single try of a program, and their seeds differ."""
        old, new = (side.series.axes.get("seed") for side in (self.old, self.new))
        is_pooled = self.over_seeds or self.over_problems or self.shows_drift
        return old != new and not is_pooled and not self.new.series.job.topic.unit

    @property
    def is_overturned(self) -> bool:
        """Whether counting a search's start-up would turn a certain change round."""
        if not self.p_value < ALPHA:
            return False
        gap_s = self.old_s * (self.ratio.value - 1)
        startup_gap_s = typical_startup_s(self.new.runs) - typical_startup_s(self.old.runs)
        return gap_s * (gap_s + startup_gap_s) <= 0

    @property
    def verdict(self) -> str:
        """A side whose time is understated can be shown to be the slower, but never the faster."""
        if not self.p_value < ALPHA or self.is_overturned:
            return "no evidence"
        if self.ratio.value > 1:
            return "no evidence" if self.bound == "<" else "slower"
        return "no evidence" if self.bound == ">" else "faster"

    @property
    def doubt(self) -> str:
        """Why no change could have been found."""
        if self.disagreement:
            return "different answers"
        if not self.testable:
            return "no measured times"
        if self.rests_on_luck:
            return "different seeds"
        if self.is_overturned:
            return "the start-up makes up for it"
        return "" if self.decidable else "too few repeats"

    @property
    def caveats(self) -> list[str]:
        """What casts doubt on the times of either side's latest folder, such as a busy machine."""
        latest = (side.within([side.series.job.source]) for side in (self.old, self.new))
        return list(dict.fromkeys(d for side in latest for s in side.all_series for d in s.doubts))

    @property
    def fault(self) -> str:
        """What the new side did that is worse than being slow."""
        if self.new.status in _FAULTS:
            return _FAULTS[self.new.status]
        if self.disagreement:
            return "answered {1}, where the old side answered {0}".format(*self.disagreement)
        old, new = (any(s.measured for s in side.all_series) for side in (self.old, self.new))
        if old and not new and self.new.timed_out:
            return "timed out throughout"
        if old and self.new.has_no_success and not self.old.has_no_success:
            return "had no success"
        return "had no measured time" if old and not new else ""


@dataclass
class Comparison:
    """`allowance` is the percentage by which a lone folder a side may have drifted.

    `other_machines` has the nights of a history that were left out for their kind of machine.
    `is_first_night` says that no earlier night has a run, so that only a fault can fail this one.
    """

    old: Sequence[Results]
    new: Sequence[Results]
    pairing: Pairing
    pairs: list[Pair]
    allowance: float
    across_machines: bool
    other_machines: Sequence[Results] = ()
    is_first_night: bool = False

    @property
    def repeats_needed(self) -> int:
        return significance.repeats_needed(sum(pair.testable for pair in self.pairs))

    def obstacle(self) -> str | None:
        """Why no slow-down could be found, however large."""
        if not any(folder.runs for folder in self.new):
            return "the new side has no runs"
        if self.is_first_night:
            return "this is the first night that has runs"
        if not self.old:
            return "no earlier night ran on this kind of machine; see --across-machines"
        if not any(folder.runs for folder in self.old):
            return "the old side has no runs"
        if not self.pairs:
            unlike = text.listed(self.pairing.refused.values())
            return unlike or "the two sides have no setting in common"
        if not any(pair.testable for pair in self.pairs):
            return "no pair has measured times to compare"
        if all(pair.rests_on_luck for pair in self.pairs if pair.testable):
            return "the two sides have different seeds: record both with --seed 1..6, or more"
        if not any(pair.decidable for pair in self.pairs):
            return f"too few repeats to reach significance: use --repeat {self.repeats_needed}"
        return None

    def failures(self, percent: float) -> list[str]:
        """Why the new side does not pass. If nothing pairs, that is an obstacle instead."""
        faults = [(pair.new, pair.fault) for pair in self.pairs]
        faults += [(sample, _FAULTS.get(sample.status, "")) for sample in self.pairing.only_new]
        faults += [(sample, "is missing") for sample in self.pairing.only_old if self.pairs]
        found = [f"in new, {_culprit(sample)} {fault}" for sample, fault in faults if fault]
        # A sweep that stopped is the cause of what is missing, so it comes first.
        found[:0] = [
            f"in new, the sweep of {folder.path} is unfinished: it has {folder.shortfall}"
            for folder in self.new
            if folder.shortfall
        ]
        found = found or [
            f"in new, {folder.path} has no run that ended with a measured time"
            for folder in self.new
            if not any(run.measured or run.status == "unsolved" for run in folder.runs)
        ]
        rankings = (ranking for folder in self.new for ranking in folder.rankings)
        found += [f"in new, for {r.question}, {r.dispute}" for r in rankings if r.dispute]
        limit = 1 + percent / 100 + _ROUNDING
        if slower := sum(p.verdict == "slower" and p.ratio.value > limit for p in self.pairs):
            found.append(f"{text.count(slower)} slower by over {percent:g}%")
        return list(dict.fromkeys(found))


def _culprit(sample: Sample) -> str:
    """The name of its series that has the worst status."""
    status = sample.status
    worst = (series for series in reversed(sample.all_series) if series.status == status)
    return naming.full_name(next(worst, sample.series))


def compare_sides(
    old: Sequence[Results], new: Sequence[Results], allowance: float, across_machines: bool = False
) -> Comparison:
    pairing = pair_up(old, new, across_machines)
    pairs = [Pair(*match) for match in pool(pairing.matches)]
    _judge(pairs, allowance)
    return Comparison(old, new, pairing, pairs, allowance, across_machines)


def compare_with_history(
    nights: Sequence[Results], allowance: float, across_machines: bool = False
) -> Comparison:
    """The last night against the others that ran on its kind of machine.

    A setting is missing only if the latest of those that have runs had it.
    """
    *earlier, new = nights
    old = [night for night in earlier if across_machines or _machine(night) == _machine(new)]
    pairing = pair_up(old, [new], across_machines)
    recorded = [night.source for night in old if night.runs]
    pairing.only_old = [s for s in pairing.only_old if s.series.job.source is recorded[-1]]
    pairs = [_over_nights(*match) for match in pool(pairing.matches)]
    _judge(pairs, allowance)
    others = [night for night in earlier if not any(night is each for each in old)]
    is_first = not any(night.runs for night in earlier)
    return Comparison(old, [new], pairing, pairs, allowance, across_machines, others, is_first)


def _machine(night: Results) -> tuple[str | None, ...]:
    return tuple(map(night.source.manifest.machine.get, ("CPU", "Usable cores")))


def _over_nights(history: Sample, new: Sample) -> Pair:
    """The old side leaves out the nights that had any trouble, unless all did."""
    nights = {source: history.within([source]) for source in history.sources}
    sound = {source for source, night in nights.items() if not night.trouble}
    old = history.within(sound) if sound else history
    return Pair(old, new, nights=nights | {new.series.job.source: new})


def _judge(pairs: list[Pair], allowance: float) -> None:
    """The pairs that only --across-machines makes do not change the verdicts of the others."""
    tested = [pair for pair in pairs if pair.testable]
    exact = [pair for pair in tested if not differences((pair.old, pair.new)).keys() & BY_MACHINE]
    for family in filter(None, (tested, exact if len(exact) < len(tested) else None)):
        tests = [_test(pair, 1 + allowance / 100) for pair in family]
        ratios, found, best = zip(*tests, strict=True)
        adjusted = zip(ratios, significance.holm(found), significance.holm(best), strict=True)
        for pair, (ratio, p_value, best_p_value) in zip(family, adjusted, strict=True):
            pair.ratio, pair.p_value, pair.decidable = ratio, p_value, best_p_value < ALPHA
        _follow(family)


def _test(pair: Pair, drift: float) -> tuple[Estimate, float, float]:
    """The ratio, its p-value, and the least p-value that samples of these sizes could give.

    Where both folders and seeds or problems give a test, the less certain one decides.
    """
    tests = []
    if pair.shows_drift:
        tests.append(significance.ratio_of_recordings(pair.old.medians, pair.new.medians))
        drift = 1
    if isinstance(pair.old, OverProblems) and isinstance(pair.new, OverProblems):
        logs = [np.log(list(side.penalised.values())).mean(axis=0) for side in (pair.old, pair.new)]
        tests.append(significance.ratio_over_problems(logs[1] - logs[0], drift))
    elif pair.over_seeds:
        is_paired = len(pair.old.seeds) == len(pair.new.seeds)
        test = significance.ratio_over_seeds if is_paired else significance.unpaired_ratio
        tests.append(test(_efforts(pair.old), _efforts(pair.new), drift))
    if tests:
        return *max(tests, key=lambda test: test[1]), 0.0
    old, new = ([t for r in side.recordings for t in r.times] for side in (pair.old, pair.new))
    ratio = significance.time_ratio(old, new)
    if pair.rests_on_luck or min(len(old), len(new)) < _MIN_RUNS or not ratio.bounded:
        return Estimate(ratio.value), 1.0, 1.0
    return (
        ratio.widened(drift),
        significance.p_value_beyond(old, new, drift),
        significance.best_p_value(len(old), len(new)),
    )


def _efforts(sample: Sample) -> significance.Efforts:
    """By seed or, for a program that reads none, by run."""
    if len(sample.seeds) == 1:
        parts = [(time, each) for each in sample.recordings for time in each.seconds]
    else:
        totals = (total(seed.recordings) for seed in sample.seeds)
        parts = [(each.median_s, each) for each in totals]
    tries = max(each.tries for seed in sample.seeds for each in seed.recordings)
    return significance.Efforts(
        np.array([time for time, _ in parts]), np.array([each.share * tries for _, each in parts])
    )


def _follow(pairs: list[Pair]) -> None:
    """One new folder after many old ones is a history, in which creep would pass for drift."""
    long = [
        pair
        for pair in pairs
        if len(pair.new.recordings) == 1
        and len(pair.recordings) >= changes.MIN_NIGHTS
        and not pair.new.timed_out
    ]
    if not long:
        return
    medians = [{each.source: each.median for each in pair.recordings} for pair in long]
    nights = max(medians, key=len)
    times = np.array([[own.get(night, math.nan) for own in medians] for night in nights])
    tests = changes.independent_tests(times) + len(pairs) - len(long)
    for pair in long:
        pair.course = changes.follow([recording.median for recording in pair.recordings], tests)
        pair.ratio, pair.p_value = pair.course.ratio, pair.course.p_value
