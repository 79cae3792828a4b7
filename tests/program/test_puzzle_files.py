"""Puzzle files through the whole program: its own output, clashing givens and long lists."""

import os
import subprocess
from pathlib import Path

import pytest

from harness import PROGRAM, column, refusal, run, table

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
EXACT = "--strategy exact --threads 1"


def solve(path):
    """The solutions of a file's puzzles, as the tables write them."""
    folder = f"solved-{Path(path).name}"
    run(f"sudoku --puzzles {path} {EXACT} --out {folder}")
    return column(folder, "sudoku_restarts", "grid")


@pytest.mark.parametrize("shape", ["--size 4,6,9,12", "--box 3x2"])
def test_the_table_of_generated_puzzles_is_a_puzzle_file(shape):
    run(f"puzzles {shape} --count 3 --seed 1 --threads 1 --out made")
    assert solve("made/puzzles.csv") == column("made", "puzzles", "solution")


def test_the_table_of_restarts_is_a_puzzle_file():
    run("sudoku --size 4,9,16 --strategy tabu --restarts 2 --seed 1 --threads 1 --out made")
    assert solve("made/sudoku_restarts.csv") == column("made", "sudoku_restarts", "grid")


@pytest.mark.parametrize("size", [4, 12])
def test_shown_puzzles_are_a_puzzle_file(size):
    series = f"puzzles --size {size} --count 3 --seed 1 --threads 1"
    run(f"{series} --out made")
    styles = ["", "--one-line"]
    styles += [f"--format {name}" for name in ("csv", "markdown", "json", "latex")]
    for number, style in enumerate(styles):
        Path(f"shown-{number}").write_text(run(f"{series} --show {style}").stdout)
        assert solve(f"shown-{number}") == column("made", "puzzles", "solution"), style


@pytest.mark.parametrize("strategy", ["exact", "tabu"])
def test_keep_going_solves_all_but_a_clashing_puzzle(strategy):
    puzzles = [PUZZLE] * 1000
    puzzles[499] = "55" + PUZZLE[2:]
    Path("list.txt").write_text("\n".join(puzzles))
    command = f"sudoku --puzzles list.txt --strategy {strategy} --threads 1"
    assert "--keep-going" in refusal(command)
    assert "list.txt:500: givens clash" in run(f"{command} --keep-going --out out").stderr
    outcomes = {row["line"]: row["outcome"] for row in table("out", "sudoku_restarts")}
    assert outcomes.pop("500") == "unsolvable"
    assert list(outcomes.values()) == ["solved"] * 999
    run(f"{command} --keep-going --out out --resume")


def peak_bytes(path):
    command = [PROGRAM, "sudoku", "--puzzles", path, "--strategy", "exact", "--dry-run"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024


def test_a_long_list_fits_in_three_times_its_size():
    if b"__asan_init" in Path(PROGRAM).read_bytes():
        pytest.skip("the sanitizer pads every allocation")
    for name, thousands in (("short.txt", 300), ("long.txt", 600)):
        with Path(name).open("w") as file:
            file.writelines([f"{PUZZLE}\n" * 1000] * thousands)
    assert peak_bytes("long.txt") - peak_bytes("short.txt") < 3 * Path("short.txt").stat().st_size
