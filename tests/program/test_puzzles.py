"""Generating puzzles, counting their solutions, and the boxes that both may have."""

import json
import shutil
from pathlib import Path

import pytest

from harness import FIXTURES, column, is_solution, printed_rows, refusal, run, table

TALL_BOXES = ".3|.4|..\n6.|5.|23\n..|23|..\n--+--+--\n..|.6|.5\n16|..|4.\n..|.2|16\n"
IMAGES = {
    "half turn": lambda row, across: (8 - row, 8 - across),
    "Quarter_Turn": lambda row, across: (across, 8 - row),
    "mirror": lambda row, across: (row, 8 - across),
    "diagonal": lambda row, across: (across, row),
}


def puzzles(arguments):
    return run(f"puzzles {arguments} --show --one-line").stdout.splitlines()


def cells(grid):
    return grid.replace("/", " ").split() if " " in grid else list(grid.replace("/", ""))


def solution_counts(lines, arguments="--count-solutions 2"):
    shutil.rmtree("counted", ignore_errors=True)
    run(f"sudoku --puzzles - {arguments} --out counted", input="\n".join(lines))
    return [int(count) for count in column("counted", "sudoku_restarts", "solutions")]


@pytest.mark.parametrize("options", ["", "--difficulty medium", "--size 6 --symmetry mirror"])
def test_a_puzzle_depends_only_on_the_options_the_seed_and_its_number(options):
    many = puzzles(f"{options} --seed 1 --count 100 --threads 1")
    assert len(set(many)) == 100
    assert puzzles(f"{options} --seed 1 --count 37 --threads 3 --isa scalar") == many[:37]
    assert not set(many) & set(puzzles(f"{options} --seed 2 --count 20"))


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (3, 2), (3, 3), (3, 4), (4, 4)])
def test_rows_hold_puzzles_with_their_solutions(rows, columns):
    options = f"--box {rows}x{columns} --seed 3 --count 3"
    run(f"puzzles {options} --threads 1,2 --out out")
    assert len(set(column("out", "puzzles_runs", "checksum"))) == 1
    assert column("out", "puzzles", "number") == ["0", "1", "2"]
    for row in table("out", "puzzles"):
        puzzle, solution = cells(row["puzzle"]), cells(row["solution"])
        assert is_solution(solution, rows, columns)
        assert all(given in ("0", digit) for given, digit in zip(puzzle, solution, strict=True))
        assert int(row["givens"]) == len(puzzle) - puzzle.count("0")
    assert (
        solution_counts(puzzles(options), f"--count-solutions 2 --box {rows}x{columns}") == [1] * 3
    )


@pytest.mark.parametrize("symmetry", IMAGES)
def test_givens_keep_the_symmetry_and_no_orbit_can_go(symmetry):
    [puzzle] = puzzles(f"--symmetry '{symmetry}' --seed 4 --count 1")
    reduced = []
    for cell in (cell for cell in range(81) if puzzle[cell] != "."):
        left, place = list(puzzle), divmod(cell, 9)
        for _ in range(4):
            place = IMAGES[symmetry](*place)
            assert puzzle[9 * place[0] + place[1]] != "."
            left[9 * place[0] + place[1]] = "."
        reduced.append("".join(left))
    assert solution_counts([puzzle, *reduced]) == [1] + [2] * len(reduced)


def test_a_difficulty_keeps_only_its_grade():
    run("puzzles --difficulty easy,medium,hard --count 20 --out out")
    assert column("out", "puzzles", "difficulty") == ["easy"] * 20 + ["medium"] * 20 + ["hard"] * 20


def test_drawn_puzzles_read_back_with_their_boxes():
    shown = run("puzzles --box 4x2 --seed 5 --show 2").stdout
    assert shown.startswith("Puzzle 0: ")
    assert solution_counts([shown]) == [1, 1]
    assert column("counted", "jobs", "box") == ["4x2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("puzzles --size 4 --difficulty hard", "no 4x4 puzzle is hard"),
        ("puzzles --size 16 --difficulty easy", "too rare"),
        ("puzzles --size 18", "16"),
        ("puzzles --box 5x5", "16"),
        ("puzzles --size 7", "prime"),
        ("puzzles --size 9 --box 2x3", "2x3 is for size 6"),
        ("sudoku --box 6", "ROWSxCOLUMNS"),
        ("sudoku --box 1x6", "ROWSxCOLUMNS"),
        ("sudoku --strategy tabu --count-solutions 2", "needs strategy exact"),
        ("puzzles --one-line --format csv", "--one-line"),
    ],
)
def test_what_cannot_be_met_is_refused(arguments, message):
    assert message in refusal(arguments)


def test_shards_merge_into_the_whole():
    Path("study.toml").write_text(
        'seed = 6\n[[puzzles]]\nsize = [6, 9]\ncount = 50\ndifficulty = ["any", "easy"]\n'
    )
    run("sweep study.toml --out whole")
    for shard in range(3):
        run(f"sweep study.toml --shard {shard}/3 --out shard{shard}")
    run("merge shard0 shard1 shard2 --out merged")
    assert table("merged", "puzzles") == table("whole", "puzzles")
    assert column("merged", "puzzles_runs", "checksum") == column(
        "whole", "puzzles_runs", "checksum"
    )


def test_a_run_that_timed_out_carries_on():
    command = "puzzles --seed 7 --count 4000 --threads 1"
    run(f"{command} --out whole")
    run(f"{command} --time-limit 0.01 --out cut")
    assert column("cut", "puzzles_runs", "status") == ["timeout"]
    run(f"{command} --out cut --resume")
    assert table("cut", "puzzles") == table("whole", "puzzles")
    assert column("cut", "puzzles_runs", "checksum") == column("whole", "puzzles_runs", "checksum")


def test_solutions_are_counted_up_to_the_limit():
    grids = ["." * 16, "1234" + "." * 12, "12.4..3........."]
    assert solution_counts(grids, "--count-solutions 100") == [100, 12, 0]
    assert "288" in run("sudoku --size 4 --count-solutions 1000").stdout
    shown = run("sudoku --puzzles - --count-solutions 100 --show", input="\n".join(grids)).stdout
    assert "at least 100 solutions" in shown
    assert ": 12 solutions" in shown


def test_a_count_names_the_puzzles_with_no_solution_and_with_several():
    lines = [*puzzles("--size 4 --seed 1 --count 2"), "1" + "." * 15, "12.4..3........."]
    said = run("sudoku --puzzles - --count-solutions 2", input="\n".join(lines)).stdout
    assert (
        "one solution: 2. With several: 1 (puzzle 2 on line 3). With none: 1 (puzzle 3 on line 4)."
        in " ".join(said.split())
    )


def test_repeats_are_counted():
    series = "puzzles --size 4 --count 200 --symmetry quarter-turn --seed 1"
    shown = run(f"{series} --show --one-line")
    assert len(set(shown.stdout.splitlines())) == 184
    assert "16 of 200 puzzles are repeats" in shown.stderr
    assert "16 of 200 puzzles are repeats" in run(f"{series} --out out").stdout
    assert "repeat" not in run("puzzles --count 200 --one-line").stderr


def test_every_format_shows_the_rows_of_the_folder():
    series = "puzzles --difficulty easy,hard --count 40 --seed 1"
    run(f"{series} --out out")
    rows = table("out", "puzzles")
    assert printed_rows(f"{series} --show") == rows
    objects = json.loads(run(f"{series} --show --format json").stdout)
    assert [{name: str(value) for name, value in each.items()} for each in objects] == rows
    for name, between in (("markdown", " | "), ("latex", " & ")):
        shown = run(f"{series} --show --format {name}").stdout
        assert all(between.join(row.values()) in shown for row in rows)
    drawn = run(f"{series} --show 1").stdout
    for row in rows[::40]:
        assert f"Puzzle 0: {row['difficulty']}, {row['givens']} givens" in drawn
        assert row["solution"] in drawn


@pytest.mark.parametrize("strategy", ["tabu", "exact"])
def test_the_puzzles_of_a_file_are_graded_alike(strategy):
    made = printed_rows("puzzles --count 30 --seed 2 --show")
    assert {row["difficulty"] for row in made} == {"easy", "medium", "hard"}
    lines = "\n".join([*puzzles("--count 30 --seed 2"), "1" + "." * 80])
    *graded, open_one = printed_rows(
        f"sudoku --puzzles - --strategy {strategy} --seed 1 --show", input=lines
    )
    assert [{name: row[name] for name in made[0]} for row in graded] == made
    assert (open_one["difficulty"], open_one["unique"], open_one["line"]) == ("", "0", "31")


def test_each_shape_in_a_file_is_a_job():
    Path("six.txt").write_text(TALL_BOXES + "1" + "." * 35 + "\n")
    run("sudoku --puzzles six.txt --out out")
    assert column("out", "jobs", "box") == ["", "3x2"]
    flat, tall = column("out", "sudoku_restarts", "grid")
    assert is_solution(cells(flat), 2, 3)
    assert is_solution(cells(tall), 3, 2)
    assert "--box says 2x3" in refusal("sudoku --puzzles six.txt --box 2x3")
    assert "no puzzle of size 8" in refusal("sudoku --puzzles six.txt --box 4x2")


@pytest.mark.parametrize("strategy", ["climb", "anneal", "tabu", "exact"])
def test_every_search_fills_an_unusual_box(strategy):
    shown = run(f"sudoku --box 3X2 --strategy {strategy} --restarts 1 --seed 1 --one-line").stdout
    assert is_solution(shown.strip(), 3, 2)


def test_lines_that_are_left_out_are_named():
    done = run("sudoku --puzzles -", input="1..4.4....4.4..1\nsum 5: r1c2 r1c3\n")
    assert "line 2 is left out" in done.stderr


def test_a_folder_of_version_1_keeps_its_reading_of_a_file():
    for shard in range(2):
        shutil.copytree(FIXTURES / f"format-1/puzzle-shard-{shard}", f"old{shard}")
    shutil.copy("old0/puzzles/1/solved.txt", ".")
    command = "sudoku --puzzles solved.txt --seed 1 --threads 1 --isa scalar"
    for _ in range(2):  # The first brings it to version 2.
        run(f"{command} --shard 0/2 --out old0 --resume")
    run("merge old0 old1 --out merged")
    assert column("merged", "jobs", "puzzles") == ["2"]
    assert column("merged", "sudoku_restarts", "line") == ["2", "7"]

    run(f"{command} --shard 1/2 --out new1")
    assert column("new1", "jobs", "puzzles") == ["1"]
    assert "foreign" in refusal("merge old0 new1 --out mixed")
