"""What the program and the report conclude from real restarts."""

import re
from pathlib import Path

import pytest

from boardbench.workloads import load_study
from boardbench.workloads.sudoku import collisions, grids, races, solved
from harness import column, mpirun, run, table

CLIMB = "sudoku --strategy climb --givens 35 --seed 1"
ADVICE = re.compile(r"gain of ([\d.]+)x: with (.*), expect (\d+) steps .* in place of (\d+)")


def said(arguments, **options):
    return " ".join(run(arguments, **options).stdout.split())


def rows_of(make_section):
    table = make_section(load_study([Path("out")])).table
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def mean_steps(arguments):
    run(f"{arguments} --rows 0 --out again")
    [steps], [successes] = (column("again", "sudoku_runs", name) for name in ("steps", "solved"))
    return int(steps) / int(successes)


def test_the_curves_are_a_fair_sample():
    run(f"{CLIMB} --instances 3 --restarts 100 --max-steps 300000 --out out")
    last = rows_of(collisions.collisions_by_step)[-1]
    assert (last["Step"], last["Median"]) == ("300,000", "4")


def test_the_output_names_the_best_cutoff_without_a_folder():
    output = said(f"{CLIMB} --instances 1 --max-steps 200000 --restarts 20")
    gain, options, *_ = ADVICE.search(output).groups()
    assert "12/20" in output and float(gain) > 5
    assert mean_steps(f"{CLIMB} --instances 1 --restarts 100 {options}") < 144_290 / float(gain)


def test_a_search_that_only_lacks_steps_is_not_told_to_restart():
    search = "sudoku --strategy climb --givens 5 --instances 2 --seed 1"
    assert "No cutoff is shown to help" in said(f"{search} --restarts 50 --max-steps 900")


def test_the_advised_options_take_the_predicted_steps_on_fresh_seeds():
    output = said(f"{CLIMB} --instances 5 --restarts 300 --max-steps 30000 --out out")
    _, options, expected, _ = ADVICE.search(output).groups()
    fresh = "sudoku --strategy climb --puzzles out/puzzles/job-1.txt --seed 2 --restarts 150"
    assert mean_steps(f"{fresh} {options}") == pytest.approx(int(expected), rel=0.2)


@pytest.mark.parametrize(
    "options",
    [
        "--givens 40 --instances 20 --restarts 10 --max-steps 100000",
        "--givens 35 --instances 2 --restarts 37 --max-steps 100000",
        "--size 6 --givens 30 --instances 102 --restarts 30 --max-steps 10000",
    ],
)
def test_the_program_and_the_report_give_the_same_advice(options):
    output = said(f"sudoku --strategy climb --seed 3 --curves 0 {options} --out out")
    [row] = rows_of(solved.when_to_restart)
    figures = (row[name].replace(",", "") for name in ("With it", "Without a cutoff"))
    assert ADVICE.search(output).groups()[1:] == (row["Advice"], *figures)


def test_a_gain_that_is_not_shown_is_not_denied():
    search = "sudoku --strategy anneal --givens 35 --instances 5 --restarts 100 --max-steps 30000"
    assert "No cutoff is shown to help" in said(f"{search} --seed 1 --curves 0 --out out")
    section = solved.when_to_restart(load_study([Path("out")]))
    assert (section.table.rows[0][1], section.findings) == ("No cutoff is shown to help", [])


STUCK = f"{CLIMB} --instances 2 --restarts 60 --max-steps 100000 --threads 1 --rows 0"


def advice_in(arguments, **options):
    return ADVICE.search(said(arguments, **options)).groups()


def test_the_advice_survives_merging_and_resuming():
    advice = advice_in(f"{STUCK} --out whole")
    for shard in range(3):
        assert "cutoff" not in said(f"{STUCK} --shard {shard}/3 --out shards/{shard}")
    assert advice_in("merge shards --out merged") == advice
    assert table("merged", "cutoffs") == table("whole", "cutoffs")
    assert advice_in(f"{STUCK} --out whole --resume") == advice


def test_restarts_that_a_killed_run_had_noted_are_run_again():
    advice = advice_in(f"{STUCK} --out out")
    journal = Path("out/journal.log")
    lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(line for line in lines if "attempts" not in line))
    assert advice_in(f"{STUCK} --out out --resume") == advice
    assert len(table("out", "sudoku_runs")) == 1


def test_ranks_give_the_advice_of_one_process():
    assert advice_in(STUCK, launcher=mpirun(2)) == advice_in(STUCK)


def test_any_number_of_walkers_gains_what_is_predicted():
    search = 'strategy = "climb"\ngivens = 35\ninstances = 1\nmax-steps = 30000\nseed = 1\n'
    race = "race = true\nthreads = [1, 2, 8, 64]\nrepeat = 30\n"
    Path("it.toml").write_text(f"{search}[[sudoku]]\nrestarts = 500\n[[sudoku]]\n{race}")
    run("sweep it.toml --out out")
    raced = [row for row in rows_of(races.racing) if row["Measured"]]
    assert [row["Walkers"] for row in raced] == ["2", "8", "64"]
    for row in raced:
        (low, high), [measured] = row["95% interval"].values, row["Measured"].values
        assert 1 < low < measured < high < 4 * low


def test_the_report_names_the_puzzles_without_a_unique_solution():
    puzzles = ["1" + "." * 15, "12.4..3........."]
    run("sudoku --puzzles - --count-solutions 2 --out out", input="\n".join(puzzles))
    found = [(row["Solutions"], row["Which"]) for row in rows_of(grids.solutions_counted)]
    assert found == [("several", "0 on line 1"), ("none", "1 on line 2")]
