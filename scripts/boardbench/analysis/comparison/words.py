"""A comparison in words: a row for each pair, then whatever should give the reader pause."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from itertools import groupby

from ...results import naming, text
from ...results.folder import Results
from ...results.model import Job, Source, grouped
from ..changes import MIN_NIGHTS, Change
from .judging import Comparison, Pair
from .pairing import Match, differences
from .samples import OverProblems, Sample

COLUMNS = ("setting", "runs", "old", "new", "new/old", "95% interval", "p (Holm)", "verdict")
_ALWAYS_NAMED = (naming.PROBLEM, "split_depth", "isa", "workers")
_THREAD_VARIABLES = "Thread variables"


def names(pairs: Sequence[Pair]) -> list[str]:
    """A pair over a set of problems, or over seeds, is named after none of them."""
    found: dict[Pair, str] = {}
    for (of_set, over_seeds), own in grouped(
        pairs, lambda p: (p.over_problems, p.over_seeds)
    ).items():
        omit = ["label", "seed"] if of_set or over_seeds else ["label"]
        if of_set:
            omit.append(naming.PROBLEM)
        series = [pair.new.series for pair in own]
        found |= dict(zip(own, naming.names(series, always=_ALWAYS_NAMED, omit=omit), strict=True))
    return [naming.title(found[pair], _set_name(pair.new)) for pair in pairs]


def _set_name(sample: Sample) -> str:
    if not isinstance(sample, OverProblems):
        return ""
    job = sample.series.job
    asked = (job.phrase(name) for name in job.asked if name != "problem")
    return naming.title(naming.board(job), *asked, text.counted(len(sample.problems), "problem"))


def header(comparison: Comparison) -> list[str]:
    followed = any(pair.course for pair in comparison.pairs)
    return [name.replace("Holm", "adjusted") if followed else name for name in COLUMNS]


def rows(pairs: Sequence[Pair]) -> list[tuple[str, ...]]:
    return [(name, *_cells(pair)) for name, pair in zip(names(pairs), pairs, strict=True)]


def summary(comparison: Comparison, fail_above: float | None) -> list[str]:
    return _totals(comparison) + _drift(comparison, fail_above)


def remarks(comparison: Comparison) -> dict[str, list[str]]:
    """Lists under their headings."""
    pairing, pairs = comparison.pairing, comparison.pairs
    refused = grouped(pairing.refused, pairing.refused.__getitem__)
    named = zip(names(pairs), pairs, strict=True)
    lists = {
        "Changes": [f"{name}: {change}" for name, pair in named for change in changes(pair)],
        "Only in old": _names(pairing.only_old),
        "Only in new": _names(pairing.only_new),
        **{
            f"Unmatched, since {reason}": [naming.full_name(new.series) for _, new in matches]
            for reason, matches in refused.items()
        },
        "Left out, since they ran on another kind of machine": [
            f"{each.source.name}: {machine(each.source)}" for each in comparison.other_machines
        ],
        "Paired although they differ": [
            "{}: {} in old, {} in new".format(*each) for each in loose_ends(pairs)
        ],
        "Different answers": _different_answers(pairing.matches),
        "Different machines": _different_machines(comparison),
        "Different environments": [
            line for line in _different_facts(comparison, "machine") if _is_of_variables(line)
        ],
        "Different builds": _different_facts(comparison, "build"),
        "Warnings": _warnings(comparison),
    }
    return {heading: list(dict.fromkeys(lines)) for heading, lines in lists.items() if lines}


def machine(source: Source) -> str:
    facts = source.manifest.machine
    cores = facts.get("Usable cores")
    return naming.title(facts.get("CPU", ""), f"{cores} usable cores" if cores else "")


def commit(source: Source, job: Job) -> str:
    """A manifest has the commit of boardbench, which says nothing about a user's program."""
    return "" if "--allow-commands" in job.workload.repeat_flags else source.manifest.commit


def night(source: Source, job: Job) -> str:
    """The folder's name, with its date and any commit that bears on the job."""
    facts = naming.title(source.manifest.date, commit(source, job))
    return source.name + (facts and f" ({facts})")


def changes(pair: Pair) -> list[str]:
    """The steps and trends of a history, and then the nights that had no time."""
    found, job = pair.course.changes if pair.course else [], pair.new.series.job
    steps = [f"{change(each)} {night(pair.recordings[each.night].source, job)}" for each in found]
    return steps + troubles(pair)


def troubles(pair: Pair) -> list[str]:
    """Such as "failed at 04", "timed out from 06 to 09" and "timed out since 13"."""
    lines = []
    for trouble, stretch in groupby(pair.nights, lambda source: pair.nights[source].trouble):
        first, *later = stretch
        when = f"from {first.name} to {later[-1].name}" if later else f"at {first.name}"
        if later and later[-1] is pair.new.series.job.source:
            when = f"since {first.name}"
        if trouble:
            lines.append(f"{trouble} {when}")
    return lines


def change(found: Change) -> str:
    """To be followed by its night."""
    size, low, high = (100 * (each - 1) for each in astuple(found.factor))
    amount = f"{size:+.1f}% ({low:+.1f} to {high:+.1f})"
    return f"a step of {amount} at" if found.kind == "step" else f"a trend of {amount} a night from"


def verdict(pair: Pair) -> str:
    doubts = naming.title(pair.doubt, *pair.caveats)
    return pair.verdict + (doubts and f" ({doubts})")


def time_cell(sample: Sample) -> str:
    return sample.status if sample.trouble else text.seconds(sample.median_s)


def old_cell(pair: Pair) -> str:
    return text.seconds(pair.old_s) if pair.course else time_cell(pair.old)


def ratio_cells(pair: Pair) -> tuple[str, str]:
    """For the report. A ratio that is only a bound has no interval."""
    ratio = text.factor(pair.ratio.value)
    spread = "" if pair.bound else text.interval(pair.ratio.low, pair.ratio.high, text.factor)
    return ratio and text.Shown(pair.bound + ratio, *ratio.values), spread


def _cells(pair: Pair) -> tuple[str, ...]:
    ratio = pair.ratio
    return (
        "/".join(str(side.timed_runs) for side in (pair.old, pair.new)),
        old_cell(pair),
        time_cell(pair.new),
        f"{pair.bound}{ratio.value:.3f}" if ratio.known else "",
        f"{ratio.low:.3f} – {ratio.high:.3f}" if ratio.bounded and not pair.bound else "",
        f"{pair.p_value:.2g}" if ratio.known else "",
        verdict(pair),
    )


def _totals(comparison: Comparison) -> list[str]:
    pairs = comparison.pairs
    if not pairs:
        return [f"Nothing pairs: {comparison.obstacle()}."]
    verdicts = Counter(pair.verdict for pair in pairs)
    tally = ", ".join(f"{many:,} {verdict}" for verdict, many in sorted(verdicts.items()))
    lines = [f"{text.counted(len(pairs), 'pair')}: {tally}."]
    if undecidable := sum(pair.doubt == "too few repeats" for pair in pairs):
        lines.append(
            f"Too few repeats to tell for {text.counted(undecidable, 'pair')}: a comparison of "
            f"this size needs at least {comparison.repeats_needed} on each side."
        )
    return lines


def _drift(comparison: Comparison, fail_above: float | None) -> list[str]:
    kinds = {pair.shows_drift for pair in comparison.pairs if pair.testable and not pair.course}
    allowance, lines = comparison.allowance, []
    if any(pair.course for pair in comparison.pairs):
        lines += [
            f"With {MIN_NIGHTS} folders or more, each is a night of a history. After a change,",
            "new/old compares the present level with the fastest earlier one. If it is not",
            "certainly slower than that, old is the level at which the history began.",
        ]
    if any(len({each.success for each in pair.recordings}) > 1 for pair in comparison.pairs):
        lines.append("Where the successes differ, new/old is of the time for each success.")
    if any(pair.over_seeds for pair in comparison.pairs):
        lines.append("The seeds of a setting make one pair, so their luck is in its interval.")
    if any(pair.over_problems for pair in comparison.pairs):
        lines += [
            "The problems of a set make one pair. Its times are geometric means, in which a run",
            "without a success counts as twice the time limit.",
        ]
    if True in kinds:
        lines.append("Each folder counts as one sample, so drift between them is in the intervals.")
    if False in kinds:
        lines += [
            "One folder a side cannot show how the machine drifted between them, so a change is",
            f"called certain only past an allowance of {allowance:g}%, which widens the intervals.",
            "To measure drift, record each side three times in turns: --old DIR... --new DIR...",
        ]
        if fail_above is not None and fail_above < allowance:
            lines.append(f"--fail-above {fail_above:g} cannot catch what is within the allowance.")
    return lines


def _names(samples: list[Sample]) -> list[str]:
    return [
        f"{naming.full_name(sample.series)} ({text.counted(len(sample.runs), 'run')})"
        for sample in samples
    ]


def loose_ends(pairs: list[Pair]) -> list[tuple[str, str, str]]:
    return [
        (axis, old, new)
        for pair in pairs
        for axis, (old, new) in differences((pair.old, pair.new)).items()
        if axis != "seed" and old and new
    ]


def _different_answers(matches: list[Match]) -> list[str]:
    """Where answers follow from a seed, they are compared only if that is the same."""
    lines = []
    for sides in matches:
        old_job, new_job = (side.series.job for side in sides)
        old, new = map(_answers, sides)
        seeds = {series.job.settings.get("seed") for side in sides for series in side.all_series}
        if len(seeds) == 1 and old and new and old != new:
            line = f"{naming.full_name(new_job)}: {old} in old, {new} in new"
            if old_job.revision != new_job.revision:
                line += f" (revisions {old_job.revision} and {new_job.revision})"
            lines.append(line)
    return lines


def _answers(sample: Sample) -> str:
    if sample.status == "wrong":
        return "a wrong answer"
    answers = {run.job.workload.answer(run) for run in sample.runs if run.status == "ok"}
    return " and ".join(sorted(answers))


def _facts(folders: Sequence[Results], topic: str) -> dict[str, str]:
    every = [getattr(folder.source.manifest, topic) for folder in folders]
    names = dict.fromkeys(name for facts in every for name in facts)
    return {name: " or ".join(sorted({f[name] for f in every if name in f})) for name in names}


def _different_facts(comparison: Comparison, topic: str) -> list[str]:
    """Of those that both sides record."""
    old, new = _facts(comparison.old, topic), _facts(comparison.new, topic)
    differing = (name for name in old if old[name] != new.get(name, old[name]))
    return [f"{name}: {old[name]} in old, {new[name]} in new" for name in differing]


def _is_of_variables(difference: str) -> bool:
    return difference.startswith(_THREAD_VARIABLES)


def _different_machines(comparison: Comparison) -> list[str]:
    return [line for line in _different_facts(comparison, "machine") if not _is_of_variables(line)]


def _kinds_of_warnings(folder: Results) -> list[str]:
    return list(dict.fromkeys(row["kind"] for row in folder.stored_warnings()))


def _earlier_warnings(nights: Sequence[Results]) -> list[str]:
    """A line for each kind, since a history may have hundreds of nights."""
    found: dict[str, list[str]] = {}
    for each in nights:
        troubles = [f"warnings.csv has {kind}" for kind in _kinds_of_warnings(each)]
        for trouble in troubles + (["the sweep is unfinished"] if each.shortfall else []):
            found.setdefault(trouble, []).append(each.source.name)
    return [
        f"In {len(own):,} of the {len(nights):,} earlier folders, {trouble}: {text.listed(own)}."
        for trouble, own in found.items()
    ]


def _warnings(comparison: Comparison) -> list[str]:
    lines = []
    followed = any(pair.course for pair in comparison.pairs)
    earlier = comparison.old[:-1] if followed else ()
    for folder in (*comparison.old[len(earlier) :], *comparison.new):
        kinds = _kinds_of_warnings(folder)
        stored = [f"warnings.csv has {text.listed(kinds)}."] if kinds else []
        lines += [f"{folder.path}: {words}" for words in folder.cautions() + stored]
    lines += _earlier_warnings(earlier)
    if comparison.pairing.ignored and comparison.pairs:
        lines.append(f"Only one side records {', '.join(comparison.pairing.ignored)}: ignored.")
    if _different_machines(comparison) and not comparison.across_machines:
        lines.append(
            "The machines differ, so a change need not be the program's. If you mean to compare "
            "them, add --across-machines."
        )
    return lines
