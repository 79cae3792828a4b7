"""Pairs the runs of two sides by their settings, and pools the pairs over seeds and problems."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, product

from ...results.folder import JOBS, Results
from ...results.model import grouped
from ...results.series import Series
from ..intervals import MIN_SAMPLES
from .samples import OverProblems, OverSeeds, Sample

# Each round of pairing sets aside these axes too.
_EVER_LOOSER: list[list[str]] = [
    [],
    ["command"],
    ["seed"],
    ["scheduler", "grain"],
    ["isa"],
    ["ranks", "threads"],
]
_NEVER_COUNT = "label", "platform"
BY_MACHINE = {"isa", "ranks", "threads"}
OTHER_INPUT = "the contents of their input differ"

Match = tuple[Sample, Sample]


@dataclass
class Pairing:
    """`ignored` has the settings that only some folders record.

    `refused` has the matches that agree in their settings but must not be judged, with the reason.
    """

    only_old: list[Sample]
    only_new: list[Sample]
    ignored: list[str]
    matches: list[Match] = field(default_factory=list)
    refused: dict[Match, str] = field(default_factory=dict)


def pair_up(old: Sequence[Results], new: Sequence[Results], across_machines: bool) -> Pairing:
    """First what agrees in everything; then, of what is left, what differs only for a reason."""
    pairing = Pairing(samples(old), samples(new), _one_sided([*old, *new]))
    set_aside: list[list[str]] = [[], pairing.ignored]
    for ignored in set_aside:
        for free in accumulate(_EVER_LOOSER):
            _match(pairing, ignored + free, across_machines)
    # A setting that was measured in another way is not missing.
    kept = {old for (old, _), reason in pairing.refused.items() if reason != OTHER_INPUT}
    pairing.only_old = [sample for sample in pairing.only_old if sample not in kept]
    paired = {new for _, new in pairing.matches}
    pairing.refused = {m: why for m, why in pairing.refused.items() if m[1] not in paired}
    return pairing


def disagreement(match: Match) -> tuple[str, str] | None:
    """The old and the new answer, if the two must agree and do not."""
    old, new = (side.series.stored.get("compared_answer") for side in match)
    return (old, new) if old and new and old != new else None


def pool(matches: list[Match]) -> list[Match]:
    """One match for those that differ only in their problem or seed, if they are enough."""

    def setting(match: Match) -> Hashable:
        replicates = match[1].series.job.replicates
        return tuple(_key(side.series, "command", *replicates) for side in match)

    pooled: list[Match] = []
    for alike in grouped(matches, setting).values():
        pooled += _over_problems(alike) if alike[0][1].series.job.in_set else _over_seeds(alike)
    return pooled


def _over_seeds(alike: list[Match]) -> list[Match]:
    """A side that reads no seed stays as it is, and meets all the seeds of the other."""
    olds, news = (list(dict.fromkeys(side)) for side in zip(*alike, strict=True))
    seeds = [{each.series.axes.get("seed") for each in side} - {None} for side in (olds, news)]
    if len(olds) == len(news) == len(alike) and len(seeds[1]) >= MIN_SAMPLES:
        return [(OverSeeds.of(olds), OverSeeds.of(news))]
    if len(olds) == 1 and not seeds[0] and len(seeds[1]) >= MIN_SAMPLES:
        return [(olds[0], OverSeeds.of(news))]
    if len(news) == 1 and not seeds[1] and len(seeds[0]) >= MIN_SAMPLES:
        return [(OverSeeds.of(olds), news[0])]
    return alike


def _over_problems(alike: list[Match]) -> list[Match]:
    """A problem whose answers differ stays a match of its own."""
    agreed = [match for match in alike if not disagreement(match)]
    problems = list(dict.fromkeys(new.series.job.settings["problem"] for _, new in agreed))
    if len(problems) < MIN_SAMPLES:
        by_problem = grouped(alike, lambda match: match[1].series.job.settings["problem"])
        return [match for own in by_problem.values() for match in _over_seeds(own)]
    old, new = (
        [series for sample in dict.fromkeys(side) for series in sample.all_series]
        for side in zip(*agreed, strict=True)
    )
    longest_s = max(run.wall_s for series in old + new for run in series.runs)
    blocks = (block for side in (old, new) for block in side[-1].job.source.manifest.blocks)
    limits = [block["time-limit"] for block in blocks if "time-limit" in block]
    penalty_s = 2 * max(limits, default=longest_s)
    whole = OverProblems(old, problems, penalty_s), OverProblems(new, problems, penalty_s)
    return [whole, *filter(disagreement, alike)]


def _one_sided(folders: Sequence[Results]) -> list[str]:
    """The settings that a series has, but for which another folder has no column."""
    known = [{*each.source.tables.header(JOBS), *each.source.manifest.axes} for each in folders]
    used = {name for folder in folders for series in folder.all_series for name, _ in _key(series)}
    return sorted(name for name in used if len({name in each for each in known}) > 1)


def _key(series: Series, *ignored: str) -> frozenset[tuple[str, str]]:
    """A switch that is off agrees with a folder that is older than the switch."""
    axes = series.apart_from(*_NEVER_COUNT, *ignored)
    return frozenset((n, value) for n, value in axes if value and (value != "0" or n == "seed"))


def samples(folders: Sequence[Results]) -> list[Sample]:
    """Among several folders, neither a fresh seed nor the command behind a name sets runs apart."""
    several = len(folders) > 1
    named = several and all(
        len({_key(p) for p in each.all_series})
        == len({_key(p, "command") for p in each.all_series})
        for each in folders
    )

    def setting(series: Series) -> Hashable:
        ignored = ["command"] if named else []
        if several and series.job.fresh_seed:
            ignored.append("seed")
        digest = series.job.workload.input_digest(series.job)
        return _key(series, *ignored), digest, _is_pinned(series)

    all_series = (series for folder in folders for series in folder.all_series)
    return list(map(Sample, grouped(all_series, setting).values()))


def _is_pinned(series: Series) -> bool:
    """Before format 4 it was --pin, or any study of a search that was more than a single count."""
    if pinned := series.stored.get("pinned"):
        return bool(pinned == "1")
    blocks = series.job.source.manifest.blocks
    is_study = any(block.get("repeat", 1) != 1 for block in blocks)
    return any(b.get("pin") for b in blocks) or (series.job.workload.name == "search" and is_study)


def _refusal(match: Match) -> str:
    """Why two samples of one setting must not be compared."""
    old, new = (sample.series for sample in match)
    if len({each.job.workload.input_digest(each.job) for each in (old, new)} - {""}) > 1:
        return OTHER_INPUT
    if _is_pinned(old) != _is_pinned(new):
        return f"only the {'old' if _is_pinned(old) else 'new'} runs were pinned to CPUs"
    self_timed = {run.time_s != run.wall_s for each in (old, new) for run in each.measured}
    return "only one side was timed by --time-from" if len(self_timed) > 1 else ""


def _may_differ(match: Match, across_machines: bool) -> set[str]:
    """The axes that the program chose, rather than the user, and the command behind a name."""
    jobs = [sample.series.job for sample in match]
    axes = {"command", *(BY_MACHINE if across_machines else ())}
    if any(job.fresh_seed for job in jobs):
        axes.add("seed")
    if any(job.source.manifest.version == 1 for job in jobs):
        axes |= {"scheduler", "grain"}
    return axes


def _match(pairing: Pairing, free: list[str], across_machines: bool) -> None:
    """Moves what pairs when the `free` axes are set aside."""

    def key(sample: Sample) -> Hashable:
        return _key(sample.series, *free)

    olds, news = grouped(pairing.only_old, key), grouped(pairing.only_new, key)
    for match in (both for each in olds for both in product(olds[each], news.get(each, []))):
        if differences(match).keys() & set(free) <= _may_differ(match, across_machines):
            if reason := _refusal(match):
                pairing.refused[match] = reason
            else:
                pairing.matches.append(match)
    paired = {sample for match in pairing.matches for sample in match}
    pairing.only_old = [sample for sample in pairing.only_old if sample not in paired]
    pairing.only_new = [sample for sample in pairing.only_new if sample not in paired]


def differences(match: Match) -> dict[str, tuple[str, str]]:
    """The old and the new value of each axis on which a pair differs."""
    old, new = (sample.series.axes for sample in match)
    return {
        axis: (value, new[axis])
        for axis, value in old.items()
        if value != new.get(axis, value) and axis not in _NEVER_COUNT
    }
