"""Prints a comparison as a table, CSV, Markdown or JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Sequence

from ...results import text
from ...results.folder import Results
from ...results.tables import guarded
from . import words
from .judging import Comparison, Pair

# A pull request's comment holds 65,536 characters, and is read from the top.
_MAX_MARKDOWN_ROWS, _MAX_MARKDOWN_REMARKS = 100, 20
_MAX_PATHS = 3
_FIELDS = (
    *("setting", "old_runs", "new_runs", "old_s", "new_s", "ratio", "ratio_low", "ratio_high"),
    *("p_value", "bound", "verdict", "reason", "changes", "caveat"),
)


def table(comparison: Comparison, fail_above: float | None = None) -> str:
    sides = {"old": comparison.old, "new": comparison.new}
    remarks = words.remarks(comparison).items()
    paragraphs = (
        [f"{side}: {_paths(folders)}" for side, folders in sides.items() if folders],
        comparison.pairs and _aligned([words.header(comparison), *words.rows(comparison.pairs)]),
        words.summary(comparison, fail_above),
        *([f"{heading}:", *(f"  {line}" for line in lines)] for heading, lines in remarks),
    )
    return "\n\n".join("\n".join(map(text.printable, lines)) for lines in paragraphs if lines)


def _paths(folders: Sequence[Results]) -> str:
    if len(folders) > _MAX_PATHS:
        return f"{len(folders):,} folders, from {folders[0].path} to {folders[-1].path}"
    return ", ".join(str(folder.path) for folder in folders)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    name_width, *widths, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join((name.ljust(name_width), *map(str.rjust, numbers, widths), verdict))
        for name, *numbers, verdict in rows
    ]


def markdown(comparison: Comparison, fail_above: float | None = None) -> str:
    """For a pull request: the outcome, the pairs that changed, and the rest folded away."""
    totals, *method = words.summary(comparison, fail_above)
    failures = [] if fail_above is None else comparison.failures(fail_above)
    rows = list(zip(comparison.pairs, words.rows(comparison.pairs), strict=True))
    changed = [row for pair, row in rows if pair.verdict != "no evidence" or pair.fault]
    changed.sort(key=lambda row: row[-1] == "faster")
    others = [row for pair, row in rows if pair.verdict == "no evidence" and not pair.fault]
    header, remarks = words.header(comparison), words.remarks(comparison)
    paragraphs = (
        f"### {totals}",
        _bullets("Failed", failures),
        _grid(header, changed),
        _bullets("Changes", remarks.pop("Changes", [])),
        "<details><summary>Details</summary>",
        _grid(header, others),
        _escaped(" ".join(method)),
        *(_bullets(heading, lines) for heading, lines in remarks.items()),
        "</details>",
    )
    return "\n\n".join(filter(None, paragraphs))


def _grid(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(header) - 2), "---"]
    cells = [header, rule, *(map(_escaped, row) for row in rows[:_MAX_MARKDOWN_ROWS])]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join(lines) + _more(len(rows) - _MAX_MARKDOWN_ROWS) if rows else ""


def _bullets(heading: str, lines: list[str]) -> str:
    bullets = "".join(f"\n- {_escaped(line)}" for line in lines[:_MAX_MARKDOWN_REMARKS])
    return bullets and f"**{heading}**\n{bullets}{_more(len(lines) - _MAX_MARKDOWN_REMARKS)}"


def _more(left_out: int) -> str:
    return f"\n\nAnd {left_out:,} more." if left_out > 0 else ""


def _escaped(words: str) -> str:
    return re.sub(r"[][\\`*_|<>&~$#@!]", r"\\\g<0>", text.printable(words))


def as_csv(comparison: Comparison, _: float | None = None) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_FIELDS)
    for record in _records(comparison):
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in record)
    return out.getvalue().removesuffix("\n")


def as_json(comparison: Comparison, fail_above: float | None = None) -> str:
    content = {
        "old": [str(folder.path) for folder in comparison.old],
        "new": [str(folder.path) for folder in comparison.new],
        "pairs": [dict(zip(_FIELDS, record, strict=True)) for record in _records(comparison)],
        "failures": [] if fail_above is None else comparison.failures(fail_above),
        "remarks": words.remarks(comparison),
    }
    return json.dumps(content, indent=2)


def _records(comparison: Comparison) -> list[tuple[object, ...]]:
    named = zip(words.names(comparison.pairs), comparison.pairs, strict=True)
    return [(name, *_values(pair)) for name, pair in named]


def _values(pair: Pair) -> tuple[object, ...]:
    ends = (math.nan, math.nan) if pair.bound else (pair.ratio.low, pair.ratio.high)
    numbers = pair.old_s, pair.new.median_s, pair.ratio.value, *ends, pair.p_value
    return (
        pair.old.timed_runs,
        pair.new.timed_runs,
        *(float(text.exact(float(each))) if math.isfinite(each) else None for each in numbers),
        pair.bound,
        pair.verdict,
        pair.fault or pair.doubt,
        "; ".join(words.changes(pair)),
        ", ".join(pair.caveats),
    )


FORMATS = {"table": table, "csv": as_csv, "markdown": markdown, "json": as_json}
