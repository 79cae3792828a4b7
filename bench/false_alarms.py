#!/usr/bin/python3
"""How often does `relative` tell two programs apart on this machine, rightly and wrongly?

One sweep runs a first command, many copies of it, and some that do a little more work. A command is
called different if its interval leaves out 1. Run it on an idle machine.
"""

import argparse
import csv
import subprocess
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "boardbench"
STEPS = 600_000  # Of a loop in awk: some tens of milliseconds.


def command(percent_more: int) -> list[str]:
    steps = STEPS * (100 + percent_more) // 100
    loop = f"awk 'BEGIN {{ for (i = 0; i < {steps}; i++) sum += i }}'"
    return ["--run", loop, "--name", str(percent_more)]


def measure(extras: list[int], rounds: int, seed: int) -> list[dict[str, str]]:
    """The summary rows of the commands that do these percentages more work than the first."""
    commands = [word for extra in [0, *extras] for word in command(extra)]
    options = ["--threads", "1", "--repeat", str(rounds), "--seed", str(seed)]
    sweep = [str(PROGRAM), "command", *commands, *options, "--format", "csv", "--quiet"]
    printed = subprocess.run(sweep, check=True, capture_output=True, text=True).stdout
    return list(csv.DictReader(printed.splitlines()))[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="6 or more")
    parser.add_argument("--identical", type=int, default=40, help="copies of the first command")
    parser.add_argument("--slower", type=int, default=10, help="commands for each percentage")
    parser.add_argument("--percent", type=int, nargs="*", default=[3, 10], help="more work")
    parser.add_argument("--seed", type=int, default=1, help="of the order of runs")
    asked = parser.parse_args()

    extras = [0] * asked.identical + asked.percent * asked.slower
    rows = measure(extras, asked.rounds, asked.seed)
    for extra in sorted(set(extras)):
        group = [row for row in rows if row["method"] == str(extra)]
        slower = sum(float(row["relative_low"]) > 1 for row in group)
        faster = sum(float(row["relative_high"]) < 1 for row in group)
        print(f"{extra:3}% more work: of {len(group)}, {slower} called slower, {faster} faster")


if __name__ == "__main__":
    main()
