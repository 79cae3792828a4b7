"""Judges whether each pair of an old and a new setting became faster or slower.

All runs in a folder share the machine's state at that time, so only several folders show its drift.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...results import naming, text
from ...results.estimate import ALPHA, Estimate
from ...results.folder import Results
from .. import changes, significance
from .pairing import BY_MACHINE, Pairing, Recording, Sample, differences, pair_up, pool_seeds, total

_ROUNDING = 1e-8
_FAULTS = {"wrong": "gave a wrong answer", "failed": "failed"}


@dataclass(eq=False)
class Pair:
    """`p_value` is adjusted for the number of pairs, and `decidable` if it could be significant.

    It has a `course` if its old side is long enough to be a history.
    """

    old: Sample
    new: Sample
    ratio: Estimate = field(default_factory=Estimate)
    p_value: float = math.nan
    decidable: bool = False
    course: changes.Course | None = None

    @property
    def recordings(self) -> list[Recording]:
        return self.old.recordings + self.new.recordings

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
    def testable(self) -> bool:
        return bool(self.old.recordings and self.new.recordings) and self.bound != "<>"

    @property
    def shows_drift(self) -> bool:
        return len({recording.source for recording in self.recordings}) > 2

    @property
    def over_seeds(self) -> bool:
        return len(self.new.seeds) > 1

    @property
    def verdict(self) -> str:
        """A side whose time is understated can be shown to be the slower, but never the faster."""
        if self.p_value < ALPHA and self.ratio.value > 1 and self.bound != "<":
            return "slower"
        if self.p_value < ALPHA and self.ratio.value < 1 and self.bound != ">":
            return "faster"
        return "no evidence"

    @property
    def doubt(self) -> str:
        """Why no change could have been found."""
        if not self.testable:
            return "no measured times"
        return "" if self.decidable else "too few repeats"

    @property
    def fault(self) -> str:
        """What the new side did that is worse than being slow."""
        if self.new.status in _FAULTS:
            return _FAULTS[self.new.status]
        old, new = (
            any(series.measured for series in side.all_series) for side in (self.old, self.new)
        )
        if old and not new:
            return "timed out throughout" if self.new.timed_out else "had no measured time"
        return (
            "had no success"
            if old and self.new.has_no_success and not self.old.has_no_success
            else ""
        )


@dataclass
class Comparison:
    """`allowance` is the percentage by which a lone folder a side may have drifted."""

    old: Sequence[Results]
    new: Sequence[Results]
    pairing: Pairing
    pairs: list[Pair]
    allowance: float
    across_machines: bool

    @property
    def repeats_needed(self) -> int:
        return significance.repeats_needed(sum(pair.testable for pair in self.pairs))

    def obstacle(self) -> str | None:
        """Why no slow-down could be found, however large."""
        if not self.pairs:
            return "the two sides have no setting in common"
        if not any(pair.testable for pair in self.pairs):
            return "no pair has measured times to compare"
        if not any(pair.decidable for pair in self.pairs):
            return f"too few repeats to reach significance: use --repeat {self.repeats_needed}"
        return None

    def failures(self, percent: float) -> list[str]:
        """Why the new side does not pass. If nothing pairs, that is an obstacle instead."""
        faults = [(pair.new, pair.fault) for pair in self.pairs]
        faults += [(sample, _FAULTS.get(sample.status, "")) for sample in self.pairing.only_new]
        faults += [(sample, "is missing") for sample in self.pairing.only_old if self.pairs]
        found = [
            f"in new, {naming.full_name(each.series)} {fault}" for each, fault in faults if fault
        ]
        limit = 1 + percent / 100 + _ROUNDING
        if slower := sum(p.verdict == "slower" and p.ratio.value > limit for p in self.pairs):
            found.append(f"{text.count(slower)} slower by over {percent:g}%")
        return list(dict.fromkeys(found))


def compare_sides(
    old: Sequence[Results], new: Sequence[Results], allowance: float, across_machines: bool = False
) -> Comparison:
    pairing = pair_up(old, new, across_machines)
    return _judged(Comparison(old, new, pairing, [], allowance, across_machines))


def compare_with_history(
    nights: Sequence[Results], allowance: float, across_machines: bool = False
) -> Comparison:
    """The last night against the others. A setting is missing only if the night before had it."""
    *old, new = nights
    pairing = pair_up(old, [new], across_machines)
    pairing.only_old = [s for s in pairing.only_old if s.series.job.source is old[-1].source]
    pairing.matches = [(_sound(before), after) for before, after in pairing.matches]
    return _judged(Comparison(old, [new], pairing, [], allowance, across_machines))


def _sound(history: Sample) -> Sample:
    """Without the nights that went wrong, unless all did."""
    return Sample(
        [series for series in history.all_series if series.status == "ok"] or history.all_series
    )


def _judged(comparison: Comparison) -> Comparison:
    """The pairs that only --across-machines makes do not change the verdicts of the others."""
    comparison.pairs = [Pair(*match) for match in pool_seeds(comparison.pairing.matches)]
    tested = [pair for pair in comparison.pairs if pair.testable]
    exact = [pair for pair in tested if not differences((pair.old, pair.new)).keys() & BY_MACHINE]
    for family in filter(None, (tested, exact if len(exact) < len(tested) else None)):
        tests = [_test(pair, 1 + comparison.allowance / 100) for pair in family]
        ratios, found, best = zip(*tests, strict=True)
        adjusted = zip(ratios, significance.holm(found), significance.holm(best), strict=True)
        for pair, (ratio, p_value, best_p_value) in zip(family, adjusted, strict=True):
            pair.ratio, pair.p_value, pair.decidable = ratio, p_value, best_p_value < ALPHA
        _follow(family)
    return comparison


def _test(pair: Pair, drift: float) -> tuple[Estimate, float, float]:
    """The ratio, its p-value, and the least p-value that samples of these sizes could give."""
    tests = []
    if pair.shows_drift:
        tests.append(significance.ratio_of_recordings(pair.old.medians, pair.new.medians))
    if pair.over_seeds:
        efforts = _efforts(pair.old), _efforts(pair.new)
        tests.append(significance.ratio_over_seeds(*efforts, 1 if pair.shows_drift else drift))
    if tests:
        return *max(tests, key=lambda test: test[1]), 0.0
    old, new = (recording.times for recording in pair.recordings)
    return (
        significance.time_ratio(old, new).widened(drift),
        significance.p_value_beyond(old, new, drift),
        significance.best_p_value(len(old), len(new)),
    )


def _efforts(sample: Sample) -> significance.Efforts:
    totals = [total(seed.recordings) for seed in sample.seeds]
    tries = sample.seeds[0].recordings[0].tries
    return significance.Efforts(
        np.array([each.median_s for each in totals]),
        np.array([each.share * tries for each in totals]),
    )


def _follow(pairs: list[Pair]) -> None:
    """One new folder after many old ones is a history, in which creep would pass for drift."""
    long = [
        p for p in pairs if len(p.new.recordings) == 1 and len(p.recordings) >= changes.MIN_NIGHTS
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
