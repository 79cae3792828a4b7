import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

from harness import column, is_solution, printed_rows, refusal, run, table

UNSOLVABLE = "12345678.........9" + "." * 63
PUZZLE = "1.......2" + "." * 31 + "5" + "." * 40
CLIMB = "sudoku --strategy climb --givens 35 --seed 1"


def grids(arguments, **options):
    return run(f"sudoku {arguments} --show --one-line", **options).stdout.splitlines()


@pytest.mark.parametrize("strategy", ["climb", "scan"])
def test_restarts_depend_only_on_the_seed_and_their_number(strategy):
    all_21 = grids(f"--strategy {strategy} --seed 1 --restarts 21 --isa scalar")
    assert len(set(all_21)) == 21
    assert all(is_solution(grid, 3, 3) for grid in all_21)
    for restarts, threads in itertools.product((1, 15, 17, 21), (1, 2, 64)):
        found = grids(f"--strategy {strategy} --seed 1 --restarts {restarts} --threads {threads}")
        assert found == all_21[:restarts]
    assert not set(all_21) & set(grids(f"--strategy {strategy} --seed 2 --restarts 21"))


def test_a_fresh_seed_is_printed_and_gives_the_grids_again():
    first = run("sudoku --restarts 1 --one-line")
    assert first.stdout.splitlines() != grids("--restarts 1")
    seed = first.stderr.split("seed ")[1].split()[0]
    assert len(seed) <= 15
    assert first.stdout.splitlines() == grids(f"--restarts 1 --seed {seed}")


@pytest.mark.parametrize("strategy", ["climb", "scan", "anneal", "tabu"])
def test_rows_and_curves_agree_with_the_timed_runs(strategy):
    run(f"sudoku --strategy {strategy} --restarts 150 --isa all --threads 1,3 --out out")
    runs, restarts = table("out", "sudoku_runs"), table("out", "sudoku_restarts")
    assert len({row["checksum"] for row in runs}) == 1
    assert [int(row["restart"]) for row in restarts] == list(range(150))
    assert sum(int(row["steps"]) for row in restarts) == int(runs[0]["steps"])
    assert all(is_solution(row["grid"].replace("/", ""), 3, 3) for row in restarts)
    curves = itertools.groupby(table("out", "sudoku_curves"), lambda point: point["restart"])
    for (_, points), restart in zip(curves, restarts[:100], strict=True):
        curve = [(point["step"], point["collisions"]) for point in points]
        assert curve[0] == ("0", restart["start_collisions"])
        assert curve[-1] == (restart["steps"], "0")


def test_a_restart_out_of_steps_is_recorded_as_unsolved():
    run("sudoku --restarts 20 --max-steps 5 --rows 7 --out out")
    assert column("out", "sudoku_runs", "solved") == ["0"]
    assert column("out", "sudoku_restarts", "outcome") == ["unsolved"] * 7
    assert column("out", "sudoku_restarts", "steps") == ["5"] * 7


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 4), (4, 4), (5, 5)])
def test_generated_instances_are_solved_with_their_givens(rows, columns):
    size = rows * columns
    run(f"sudoku --size {size} --givens 60 --instances 3 --seed 1 --out out")
    assert column("out", "jobs", "method") == ["tabu"]
    solutions = grids("--puzzles out/puzzles/job-1.txt")
    assert len(solutions) == 3
    assert all(is_solution(s.split() if size > 9 else s, rows, columns) for s in solutions)


@pytest.mark.parametrize("strategy", ["climb", "anneal", "tabu"])
def test_an_unsolvable_puzzle_is_reported_while_the_others_go_on(strategy):
    run(
        f"sudoku --puzzles - --strategy {strategy} --policy luby --seed 1 --out out",
        input=f"# two\n{UNSOLVABLE}\n{PUZZLE}\n",
    )
    rows = table("out", "sudoku_restarts")
    assert [(row["line"], row["outcome"]) for row in rows] == [("2", "unsolvable"), ("3", "solved")]
    assert all(float(row["seconds"]) > 0 for row in rows)
    solution = rows[1]["grid"].replace("/", "")
    assert all(given in (".", digit) for given, digit in zip(PUZZLE, solution, strict=True))


def test_unsolved_grids_are_never_shown_without_a_warning():
    assert "not solutions" in run("sudoku --max-steps 1 --show 2 --quiet").stderr


def test_clashing_givens_are_refused_before_anything_is_written():
    Path("bad.txt").write_text(f"{PUZZLE}\n11{'.' * 79}\n")
    message = refusal("sudoku --puzzles bad.txt --out out")
    assert "bad.txt:2" in message
    assert "row 1, column 1 and row 1, column 2" in message
    assert not Path("out").exists()


def test_a_file_is_one_job_for_each_size_and_its_name_stays_text():
    name = '=1+1,"<b>".txt'
    Path(name).write_text(f"{PUZZLE}\n1..............1\n{PUZZLE}\n")
    run(["sudoku", "--puzzles", name, "--out", "out"])
    assert [(j["size"], j["puzzles"]) for j in table("out", "jobs")] == [("4", "1"), ("9", "2")]
    assert column("out", "sudoku_runs", "instance") == [f"'{name}"] * 2


def test_resume_needs_only_the_folder_and_notices_other_puzzles():
    Path("study").mkdir()
    Path("study/list.txt").write_text(PUZZLE)
    Path("study/it.toml").write_text('[[sudoku]]\npuzzles = ["list.txt"]\n')
    run("sweep study/it.toml --out out")
    checksums = column("out", "sudoku_runs", "checksum")
    Path("study/list.txt").write_text(UNSOLVABLE)
    assert "list.txt has changed" in refusal("sweep study/it.toml --out out --resume")
    Path("study/list.txt").unlink()
    for config in ("study/it.toml", "out/manifest.json"):
        Path("out/sudoku_runs.csv").unlink()
        run(f"sweep {config} --out out --resume")
        assert column("out", "sudoku_runs", "checksum") == checksums


def test_a_race_records_its_winner_under_a_seed_for_each_repeat():
    run("sudoku --size 16 --race --threads 1,3 --repeat 4 --seed 1 --out out")
    runs = table("out", "sudoku_runs")
    assert len({(row["repeat"], row["seed"]) for row in runs}) == 4
    assert len({row["seed"] for row in runs}) == 4
    for row in runs:
        assert (row["status"], row["solved"], row["checksum"]) == ("ok", "1", "")
        alone = f"alone-{row['run']}"
        run(f"sudoku --size 16 --restarts {row['threads']} --seed {row['seed']} --out {alone}")
        assert column(alone, "sudoku_restarts", "steps")[int(row["winner"])] == row["steps"]
    assert column("out", "sudoku_races", "winner") == [row["winner"] for row in runs]


def test_a_race_that_nobody_wins_is_a_result():
    done = run("sudoku --race --max-steps 3 --out out")
    assert column("out", "sudoku_races", "outcome") == ["unsolved"]
    assert "--max-steps" in done.stderr


def test_a_lost_race_counts_at_its_budget():
    race = f"{CLIMB} --instances 1 --max-steps 200000 --race --repeat 100 --threads 1"
    printed = run(f"{race} --out out").stdout
    steps = [int(steps or 200_000) for steps in column("out", "sudoku_races", "steps")]
    assert sum(steps) / 100 == pytest.approx(58_000, rel=0.02)
    assert re.search(rf"73/100 +{round(sum(steps) / 100)}\b", printed)


def test_a_race_finds_the_fewest_steps_of_any_number_of_walkers():
    search = "sudoku --puzzles - --strategy climb --max-steps 30000"
    puzzle = run("puzzles --size 6 --count 1 --seed 1 --one-line").stdout
    run(f"{search} --race --threads 1,24 --repeat 4 --seed 1 --out out", input=puzzle)
    for race in table("out", "sudoku_races"):
        alone = f"{search} --restarts {race['threads']} --seed {race['seed']} --show"
        steps = [int(row["steps"]) for row in printed_rows(alone, input=puzzle)]
        assert int(race["fewest_steps"]) == min(steps)


@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ("--instances 3 --restarts 100", {0: 34, 1: 33, 2: 33}),
        ("--instances 20 --curves 4", {0: 1, 5: 1, 10: 1, 15: 1}),
        ("--instances 3 --restarts 20 --rows 30 --curves 6", {0: 4, 1: 2}),
    ],
)
def test_curves_are_shared_among_the_puzzles(options, shares):
    run(f"{CLIMB} --max-steps 50 {options} --out out")
    starts = (row for row in table("out", "sudoku_curves") if row["step"] == "0")
    assert Counter(int(row["puzzle"]) for row in starts) == shares
