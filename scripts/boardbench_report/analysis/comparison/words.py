"""A comparison as plain text: a table of the pairs, then whatever should give the reader pause."""

import statistics
from collections import Counter
from collections.abc import Sequence

from ...results import naming, text
from ...results.folder import Results
from .judging import Comparison, Pair
from .pairing import Sample, differences

_ALWAYS_NAMED = (naming.PROBLEM, "split_depth", "isa", "workers")
_COLUMNS = ("setting", "runs", "old", "new", "new/old", "95% interval", "p (Holm)", "verdict")


def describe(comparison: Comparison, fail_above: float | None = None) -> str:
    pairing, sides = comparison.pairing, {"old": comparison.old, "new": comparison.new}
    other_input = (naming.full_name(new.point.job) for _, new in pairing.other_input)
    paragraphs = (
        [f"{side}: {folder.path}" for side, folders in sides.items() for folder in folders],
        _table(comparison.pairs),
        _totals(comparison) + _drift(comparison, fail_above),
        _listed("Only in old:", _names(pairing.only_old)),
        _listed("Only in new:", _names(pairing.only_new)),
        _listed("Unmatched, since the contents of their input differ:", list(other_input)),
        _listed("Paired although they differ:", _loose_ends(comparison.pairs)),
        _listed("Different answers:", _different_answers(comparison.pairs)),
        _listed("Different machines:", _different_facts(comparison, "machine")),
        _listed("Different builds:", _different_facts(comparison, "build")),
        _listed("Warnings:", _warnings(comparison)),
    )
    return "\n\n".join("\n".join(map(text.printable, lines)) for lines in paragraphs if lines)


def _table(pairs: list[Pair]) -> list[str]:
    if not pairs:
        return []
    names = naming.names([pair.new.point for pair in pairs], always=_ALWAYS_NAMED)
    rows = [_COLUMNS, *((name, *_cells(pair)) for name, pair in zip(names, pairs, strict=True))]
    name_width, *widths, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join((name.ljust(name_width), *map(str.rjust, numbers, widths), verdict))
        for name, *numbers, verdict in rows
    ]


def _cells(pair: Pair) -> tuple[str, ...]:
    ratio = pair.ratio
    bound = ">" if pair.new.timed_out else "<" if pair.old.timed_out else ""
    return (
        "/".join(str(sum(map(len, side.recordings))) for side in (pair.old, pair.new)),
        _median(pair.old),
        _median(pair.new),
        f"{bound}{ratio.value:.3f}" if ratio.known else "",
        f"{ratio.low:.3f} – {ratio.high:.3f}" if ratio.bounded and not bound else "",
        f"{pair.p_value:.2g}" if ratio.known else "",
        pair.verdict + _reason(pair),
    )


def _median(sample: Sample) -> str:
    if sample.status in ("wrong", "failed", "timeout"):
        return sample.status
    return text.seconds(statistics.median(sample.medians)) if sample.recordings else ""


def _reason(pair: Pair) -> str:
    if not pair.testable:
        return " (no measured times)"
    return "" if pair.decidable else " (too few repeats)"


def _totals(comparison: Comparison) -> list[str]:
    pairs = comparison.pairs
    if not pairs:
        return ["Nothing pairs: the two sides have no setting in common."]
    verdicts = Counter(pair.verdict for pair in pairs)
    tally = ", ".join(f"{many:,} {verdict}" for verdict, many in sorted(verdicts.items()))
    lines = [f"{text.counted(len(pairs), 'pair')}: {tally}."]
    if undecidable := sum(pair.testable and not pair.decidable for pair in pairs):
        lines.append(
            f"Too few repeats to tell for {text.counted(undecidable, 'pair')}: a comparison of "
            f"this size needs at least {comparison.repeats_needed} on each side."
        )
    return lines


def _drift(comparison: Comparison, fail_above: float | None) -> list[str]:
    kinds = {pair.shows_drift for pair in comparison.pairs if pair.testable}
    allowance, lines = comparison.allowance, []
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


def _listed(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in dict.fromkeys(lines))] if lines else []


def _names(samples: list[Sample]) -> list[str]:
    return [
        f"{naming.full_name(sample.point)} ({text.counted(len(sample.runs), 'run')})"
        for sample in samples
    ]


def _loose_ends(pairs: list[Pair]) -> list[str]:
    return [
        f"{axis}: {old} in old, {new} in new"
        for pair in pairs
        for axis, (old, new) in differences((pair.old, pair.new)).items()
        if axis != "seed" and old and new
    ]


def _different_answers(pairs: list[Pair]) -> list[str]:
    """Where answers follow from a seed, they are compared only if that is the same."""
    lines = []
    for pair in pairs:
        old_job, new_job = pair.old.point.job, pair.new.point.job
        old, new = _answers(pair.old), _answers(pair.new)
        seeds = {point.job.settings.get("seed") for point in pair.old.points + pair.new.points}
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


def _warnings(comparison: Comparison) -> list[str]:
    lines = []
    for folder in (*comparison.old, *comparison.new):
        kinds = Counter(row["kind"] for row in folder.stored_warnings())
        stored = [f"warnings.csv has {text.listed(kinds)}."] if kinds else []
        lines += [f"{folder.path}: {words}" for words in folder.cautions() + stored]
    if comparison.pairing.ignored and comparison.pairs:
        lines.append(f"Only one side records {', '.join(comparison.pairing.ignored)}: ignored.")
    if _different_facts(comparison, "machine") and not comparison.across_machines:
        lines.append(
            "The machines differ, so a change need not be the program's. If you mean to compare "
            "them, add --across-machines."
        )
    return lines
