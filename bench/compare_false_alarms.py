#!/usr/bin/python3
"""How often compare.py calls one build different from itself, on this machine.

It records one study many times, and compares every stretch of consecutive recordings with three
folders a side and with one. Any verdict of `faster` or `slower` is a false alarm.

    bench/compare_false_alarms.py build/boardbench
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

from boardbench.analysis import DRIFT_ALLOWANCE
from boardbench.analysis.comparison.judging import compare_sides
from boardbench.results.folder import Results
from boardbench.workloads import load

STUDY = "queens --size 14,15 --kernel simd,join --threads 1,2 --repeat 10 --warmup 1 --quiet"

# The old and the new recordings of a stretch, and the allowance for drift in percent.
DESIGNS = {
    "three a side, in turns": ((0, 2, 4), (1, 3, 5), 0),
    "three a side, the old ones first": ((0, 1, 2), (3, 4, 5), 0),
    "one a side": ((0,), (1,), DRIFT_ALLOWANCE),
    "one a side, with no allowance": ((0,), (1,), 0),
}


def record(program: Path, folder: Path) -> Results:
    command = [str(program), *STUDY.split(), "--out", str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return load(folder)


def report(design: str, recordings: list[Results]) -> None:
    old, new, allowance = DESIGNS[design]
    stretches = (recordings[first:] for first in range(len(recordings) - max(new)))
    pairs = [
        pair
        for each in stretches
        for pair in compare_sides([each[n] for n in old], [each[n] for n in new], allowance).pairs
    ]
    alarms = sum(pair.verdict != "no evidence" for pair in pairs)
    covered = sum(pair.ratio.covers(1) for pair in pairs)
    print(
        f"{design}: {alarms} false alarms in {len(pairs)} pairs ({alarms / len(pairs):.1%}); "
        f"{covered / len(pairs):.1%} of the intervals hold 1"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path, help="a built boardbench")
    parser.add_argument("--recordings", type=int, default=48, choices=range(6, 1001), metavar="K")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as parent:
        folders = (Path(parent) / str(number) for number in range(arguments.recordings))
        recordings = [record(arguments.program.resolve(), folder) for folder in folders]
        for design in DESIGNS:
            report(design, recordings)


if __name__ == "__main__":
    main()
