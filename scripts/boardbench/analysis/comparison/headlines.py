"""A comparison as a finding. Its headline follows from the verdicts, and claims no more."""

import math
from collections import Counter

from ...results import text
from ...results.model import grouped
from ..changes import MIN_NIGHTS
from ..findings import Finding, caveats
from . import words
from .judging import Comparison, Pair
from .samples import Sample

# Before every finding of a single folder.
_RANK = -1


def finding(comparison: Comparison) -> Finding:
    old = text.counted(len(comparison.old), "earlier recording")
    if len(comparison.old) == 1:
        old = comparison.old[0].source.name
    topic = f"{comparison.new[0].source.name} against {old}"
    pairs = comparison.pairs
    if not pairs:
        return Finding(topic, "Nothing pairs", _why_nothing_pairs(comparison), _RANK)
    timed = sorted((p for p in pairs if p.testable), key=lambda p: -abs(math.log(p.ratio.value)))
    leaders = {verdict: own[0] for verdict, own in grouped(timed, lambda p: p.verdict).items()}
    quoted = [leaders[v] for v in ("slower", "faster") if v in leaders]
    changed = [pair for pair in pairs if words.changes(pair) and pair not in quoted]
    quoted = [*quoted, *changed[:2]] or timed[:1]
    names = dict(zip(pairs, words.names(pairs), strict=True))
    tally = text.listed(f"{many:,} {v}" for v, many in Counter(map(words.verdict, pairs)).items())
    differing = [f"{axis} ({old}, {new})" for axis, old, new in words.loose_ends(pairs)]
    sentences = (
        *(f"{names[pair]} {_account(pair)}." for pair in quoted),
        *(
            f"{names[pair]} {pair.fault}."
            for pair in [p for p in pairs if p.fault and p not in quoted][:2]
        ),
        f"Of {len(pairs):,} settings in common: {tally}." if len(pairs) > 1 else "",
        f"They differ in {text.listed(differing, 3)}." if differing else "",
        caveats(side.series for pair in quoted for side in (pair.old, pair.new)),
    )
    return Finding(topic, _headline(comparison, timed), " ".join(filter(None, sentences)), _RANK)


def _headline(comparison: Comparison, timed: list[Pair]) -> str:
    """`timed` starts with the largest difference."""
    if troubled := [pair for pair in comparison.pairs if pair.nights and pair.new.trouble]:
        since = words.troubles(troubled[0])[-1]
        return f"{since[0].upper()}{since[1:]}{_where(troubled, comparison)}"
    slower, faster = ([p for p in timed if p.verdict == way] for way in ("slower", "faster"))
    if slower and faster:
        return f"Mixed: {len(slower):,} slower, {len(faster):,} faster"
    if faults := Counter(p.fault for p in comparison.pairs if p.fault and not p.testable):
        return text.listed(f"{text.counted(many, 'setting')} {did}" for did, many in faults.items())
    if certain := slower or faster:
        size = _size(certain[0], "up to " if len(certain) > 1 else "")
        return f"{certain[0].verdict.capitalize()}{_where(certain, comparison)}, by {size}"
    if not timed:
        return "No times to compare"
    return _unsure(comparison) if any(pair.decidable for pair in timed) else "Too few runs to tell"


def _where(some: list[Pair], comparison: Comparison) -> str:
    every = len(comparison.pairs)
    return f" in {len(some):,} of {every:,} settings" if len(some) < every else ""


def _unsure(comparison: Comparison) -> str:
    if any(pair.course and pair.course.changes for pair in comparison.pairs):
        return "Changed, but now not certainly slower or faster than at first"
    return (
        "No step or trend found"
        if len(comparison.old) + 1 >= MIN_NIGHTS
        else "Cannot tell which is faster"
    )


def _gap(ratio: float) -> float:
    return max(ratio, 1 / ratio)


def _size(pair: Pair, most: str = "") -> str:
    """A bound is taken at the near end of its interval."""
    if not pair.bound:
        return most + text.factor(_gap(pair.ratio.value))
    ends = (pair.ratio.low, pair.ratio.high) if pair.ratio.bounded else (pair.ratio.value,)
    return f"more than {text.factor(min(map(_gap, ends)))}"


def _account(pair: Pair) -> str:
    if not pair.testable:
        return text.listed(words.changes(pair))
    ratio, limit = pair.ratio, {">": "more than ", "<": "less than "}.get(pair.bound, "")
    spread = "" if limit else text.interval(ratio.low, ratio.high, text.factor)
    account = (
        f"takes {limit}{text.factor(ratio.value)} the time{spread and f' (95% interval {spread})'}"
    )
    if pair.bound:
        side, when = (pair.new, "") if pair.bound == ">" else (pair.old, " before")
        account += f": it {'timed out' if side.timed_out else 'had no success'}{when}"
    found = words.changes(pair)
    return f"{account}. Its history: {'; '.join(found)}" if found else account


def _why_nothing_pairs(comparison: Comparison) -> str:
    pairing = comparison.pairing
    if pairing.refused or not comparison.old:
        return f"That is because {comparison.obstacle()}."
    if not (pairing.only_old and pairing.only_new):
        return "One of them has no runs."
    old, new = _values(pairing.only_old), _values(pairing.only_new)
    apart = [
        axis
        for axis in old
        if axis != "label" and old[axis].keys().isdisjoint(new.get(axis, old[axis]))
    ]
    causes = (
        f"{axis.replace('_', ' ')} ({text.listed(old[axis], 3)}; {text.listed(new[axis], 3)})"
        for axis in apart
    )
    return f"They differ in {text.listed(causes, 4)}." if apart else "No setting is in both."


def _values(samples: list[Sample]) -> dict[str, dict[str, None]]:
    axes = grouped((item for each in samples for item in each.series.axes.items()), lambda i: i[0])
    return {axis: dict.fromkeys(value or "none" for _, value in own) for axis, own in axes.items()}
