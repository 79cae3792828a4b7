#!/usr/bin/python3
"""How often the diagnosis names a cause of lost speed-up that was planted in a real program.

It needs an idle machine, and keeps to two of its cores. It prints a table in Markdown.
"""

import argparse
import csv
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
KINDS = "built-in", "search", "command"
TINY_PYTHON_TASKS = (
    f"import sys; sys.path.insert(0, {str(ROOT / 'examples')!r}); import boardbench_search; "
    "boardbench_search.serve(20000, lambda task: 1, done='sum')"
)


@dataclass(frozen=True)
class Case:
    """`expected` has the right `lost_to` for each kind of work, or None if it cannot be planted."""

    title: str
    cause: str
    expected: tuple[str | None, str | None, str | None]
    options: str = "--threads 1,2"
    is_loaded: bool = False


BUSY = "busy", "busy", "busy"
CASES = [
    Case("One long task", "long", ("imbalance", "imbalance", "waiting")),
    Case("A serial part", "serial", ("serial", None, "waiting")),
    Case(
        "Tiny tasks", "tiny", ("overhead", None, None), "--threads 1,2 --scheduler queue --grain 1"
    ),
    Case("A lock", "lock", ("blocking", "blocking", "waiting")),
    Case("Spinning", "spin", ("contention", "contention", "contention")),
    Case("Too many threads", "even", ("oversubscribed",) * 3, "--threads 1,4"),
    Case("Other load", "even", BUSY, is_loaded=True),
    Case("None", "none", ("", "", "")),
]


@contextmanager
def other_load(is_on: bool) -> Iterator[None]:
    """One busy process, beside our two cores."""
    process = subprocess.Popen(["sh", "-c", "while :; do :; done" if is_on else ":"])
    try:
        yield
    finally:
        process.kill()
        process.wait()


def sweep(command: list[str], options: str) -> list[dict[str, str]]:
    """The rows of the summary of ten rounds."""
    arguments = [*command, *options.split(), "--repeat", "10", "--format", "csv", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, check=True)
    return list(csv.DictReader(done.stdout.splitlines()))


def command_for(kind: str, cause: str, build: Path, threads: str = "{threads}") -> list[str]:
    if kind == "built-in":
        return [str(build / "bench/planted_engine"), "planted", "--cause", cause]
    program = shlex.join([str(build / "bench/planted_program"), cause])
    text = program if kind == "search" else f"{program} {threads}"
    return [str(build / "boardbench"), kind, "--run", text]


def cell(named: Counter[str], expected: str) -> str:
    """The sweeps that were right, and then each wrong cause. Silence is not wrong."""
    wrong = [f"{count} `{cause}`" for cause, count in named.items() if cause not in (expected, "")]
    return ", ".join(
        [f"{named[expected]} `{expected}`" if expected else f"{named['']} none", *wrong]
    )


def try_causes(cases: list[Case], sweeps: int, build: Path) -> list[dict[str, str]]:
    """Prints the table. It returns the rows of the series that had an idle machine."""
    idle = []
    print("| Planted cause | Built-in work | Search | Command |\n|---|---|---|---|")
    for case in cases:
        cells = []
        for kind, expected in zip(KINDS, case.expected, strict=True):
            if expected is None:
                cells.append("–")
                continue
            with other_load(case.is_loaded):
                command = command_for(kind, case.cause, build)
                summaries = [sweep(command, case.options) for _ in range(sweeps)]
            cells.append(cell(Counter(rows[-1]["lost_to"] for rows in summaries), expected))
            if not case.is_loaded:
                idle += [row for rows in summaries for row in rows]
        print(f"| {case.title} | {' | '.join(cells)} |", flush=True)
    return idle


def print_disturbed(title: str, rows: list[dict[str, str]]) -> None:
    disturbed = sum(row["disturbed"] == "1" for row in rows)
    print(f"{title}: {disturbed} of {len(rows)} series were called disturbed.", flush=True)


def try_own_rivals(sweeps: int, build: Path) -> None:
    """These wait for a core much of the time, but only behind threads of the sweep itself."""
    python = shlex.join([sys.executable, "-c", TINY_PYTHON_TASKS])
    commands = {
        "A Python search with tiny tasks": [str(build / "boardbench"), "search", "--run", python],
        "A command with eight threads of its own": command_for("command", "even", build, "8"),
    }
    for title, command in commands.items():
        print_disturbed(
            title, [row for _ in range(sweeps) for row in sweep(command, "--threads 1,2")]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sweeps", type=int, default=10, help="of each cause and kind of work")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    build = arguments.build.resolve()
    idle = try_causes(CASES, arguments.sweeps, build)
    print_disturbed("\nWithout other load", idle)
    try_own_rivals(arguments.sweeps, build)


if __name__ == "__main__":
    main()
