"""Judges each pair. Runs of one recording share its drift, so only folders are samples of that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...results import naming, text
from ...results.estimate import ALPHA, Estimate
from ...results.folder import Results
from .. import significance
from .pairing import Pairing, Sample, pair_up

_ROUNDING = 1e-8
_FAULTS = {"wrong": "gave a wrong answer", "failed": "failed"}


@dataclass
class Pair:
    """`p_value` is adjusted for the number of pairs, and `decidable` if it could be significant."""

    old: Sample
    new: Sample
    ratio: Estimate = field(default_factory=Estimate)
    p_value: float = math.nan
    decidable: bool = False

    @property
    def testable(self) -> bool:
        both_stopped = self.old.timed_out and self.new.timed_out
        return bool(self.old.recordings and self.new.recordings) and not both_stopped

    @property
    def shows_drift(self) -> bool:
        return max(len(self.old.recordings), len(self.new.recordings)) > 1

    @property
    def verdict(self) -> str:
        """A side that timed out can be shown to be the slower one, but never the faster."""
        if self.p_value < ALPHA and self.ratio.value > 1 and not self.old.timed_out:
            return "slower"
        if self.p_value < ALPHA and self.ratio.value < 1 and not self.new.timed_out:
            return "faster"
        return "no evidence"

    @property
    def fault(self) -> str:
        """What the new side did that is worse than being slow."""
        if self.new.status in _FAULTS:
            return _FAULTS[self.new.status]
        old, new = (any(point.measured for point in side.points) for side in (self.old, self.new))
        if old and not new:
            return "timed out throughout" if self.new.timed_out else "has no measured time"
        return ""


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
            f"in new, {naming.full_name(each.point)} {fault}" for each, fault in faults if fault
        ]
        limit = 1 + percent / 100 + _ROUNDING
        if slower := sum(p.verdict == "slower" and p.ratio.value > limit for p in self.pairs):
            found.append(f"{text.count(slower)} slower by over {percent:g}%")
        return list(dict.fromkeys(found))


def compare_sides(
    old: Sequence[Results], new: Sequence[Results], allowance: float, across_machines: bool = False
) -> Comparison:
    pairing = pair_up(old, new, across_machines)
    pairs = [Pair(*match) for match in pairing.matches]
    tested = [pair for pair in pairs if pair.testable]
    tests = [_test(pair, 1 + allowance / 100) for pair in tested]
    found = significance.holm([p_value for _, p_value, _ in tests])
    best = significance.holm([p_value for _, _, p_value in tests])
    for pair, (ratio, _, _), p_value, best_p_value in zip(tested, tests, found, best, strict=True):
        pair.ratio, pair.p_value, pair.decidable = ratio, p_value, best_p_value < ALPHA
    return Comparison(old, new, pairing, pairs, allowance, across_machines)


def _test(pair: Pair, drift: float) -> tuple[Estimate, float, float]:
    """The ratio, its p-value, and the least p-value that samples of these sizes could give."""
    if pair.shows_drift:
        return *significance.ratio_of_recordings(pair.old.medians, pair.new.medians), 0.0
    (old,), (new,) = pair.old.recordings, pair.new.recordings
    return (
        significance.time_ratio(old, new).widened(drift),
        significance.p_value_beyond(old, new, drift),
        significance.best_p_value(len(old), len(new)),
    )
