"""The sections on Sudoku restarts and on generated puzzles."""

import pytest

from boardbench.page.writing import draw
from boardbench.workloads import load_study
from synthetic import add_sudoku_study, around


def sections_of(folder):
    study = load_study([folder.write()])
    return {section.title: section for own in draw(study).values() for section in own}


def column(section, heading):
    return [row[section.table.header.index(heading)] for row in section.table.rows]


def add_races(folder, job, threads, steps, name="fewest_steps"):
    for run, count in zip(folder.runs(job, around(1, len(steps)), threads), steps, strict=True):
        ending = {"outcome": "solved", "steps": 299} if count else {"outcome": "unsolved"}
        folder.add("sudoku_races", run=run["run"], puzzle=0, **ending | {name: count or ""})


def test_a_race_is_measured_in_steps_beside_the_prediction_for_its_policy(folder):
    for policy, steps in (("none", [100] * 12), ("luby", [100, 300] * 6)):
        folder.restarts(folder.sudoku(policy=policy, max_steps=300), steps)
    race = folder.sudoku(policy="luby", race=1, max_steps=300)
    add_races(folder, race, 1, [100, 300])
    add_races(folder, race, 8, [50, 110])
    section = sections_of(folder)["Racing for the first grid"]
    assert column(section, "Predicted")[:2] == ["1.37×", "2.00×"]
    assert column(section, "Measured")[:2] == ["", "2.50×"]
    assert section.findings[0].headline == "2.50× with 8 walkers"


def test_an_older_folder_counts_a_lost_race_at_its_budget(folder):
    race = folder.sudoku(race=1, max_steps=300)
    add_races(folder, race, 1, [100, None] * 5, "steps")
    add_races(folder, race, 2, [100, 100, 100, None], "steps")
    add_races(folder, race, 64, [100], "steps")
    section = sections_of(folder)["Racing for the first grid"]
    assert column(section, "Predicted") == ["1.38×", ""]
    assert column(section, "Measured") == ["1.33×", ""]


def test_unsolved_restarts_stay_in_the_share_solved_and_the_expected_steps(folder):
    section = sections_of(add_sudoku_study(folder))["Share solved by steps"]
    headings = "Job", "Solved", "Expected steps", "Steps to 50%"
    found = [column(section, heading)[3] for heading in headings]
    assert found == ["tabu, 9×9, 45% given", "60%", "7,167", "500"]


def test_expected_time_is_at_the_pace_of_the_timed_runs(folder):
    job = folder.sudoku(max_steps=300)
    folder.runs(job, [2], cpu_s=2, steps=4000)
    folder.restarts(job, [100, 300] * 10)
    assert column(sections_of(folder)["Share solved by steps"], "Expected time") == ["200 ms"]


@pytest.mark.parametrize(
    ("restarts", "label"),
    [
        ((4, 0, 0), "climb (only puzzle 0 of 3)"),
        ((4, 4, 0), "climb (puzzles 0 to 1 of 3)"),
        ((2, 1, 1), "climb"),
    ],
)
def test_a_figure_says_which_puzzles_its_curves_cover(folder, restarts, label):
    job = folder.sudoku(puzzles=3, instance="set.txt")
    for puzzle, many in enumerate(restarts):
        folder.restarts(job, [100] * many, puzzle)
    for plot in sections_of(folder)["Collision score by step"].plots:
        assert plot.rows[0][0] == label


def test_many_problems_and_strategies_share_a_few_figures(folder):
    for size in (4, 6, 8, 9, 10, 12, 14, 15):
        for method in ("climb", "anneal", "tabu"):
            folder.restarts(folder.sudoku(size, method), [10, 20])
    section = sections_of(folder)["Collision score by step"]
    assert len(section.plots) == 4
    assert all(
        {row[0] for row in plot.rows} == {"climb", "anneal", "tabu"} for plot in section.plots
    )
    assert any("4 of 8 figures" in note for note in section.notes)


def test_exact_stands_beside_the_local_searches_but_has_no_collisions_or_cutoff(newer):
    for method in ("tabu", "exact"):
        newer.restarts(newer.sudoku(method=method, instance="hard.txt"), [10, 20] * 60)
    del newer.tables["sudoku_curves"][360:]
    sections = sections_of(newer)
    assert {row[0] for row in sections["Share solved by steps"].plots[0].rows} == {"tabu", "exact"}
    assert len(set(column(sections["Collision score by step"], "Job"))) == 1
    assert {row[0] for row in sections["When to restart"].plots[0].rows} == {"tabu"}
    assert "with --resume" in sections["When to restart"].notes[0]


def test_puzzles_show_their_givens_and_grades_and_one_of_each_grade(newer):
    newer.puzzles([(4, "easy"), (5, "easy"), (5, "easy"), (6, "medium")])
    newer.tables["puzzles"][2]["puzzle"] = newer.tables["puzzles"][1]["puzzle"]
    sections = sections_of(newer)
    spread = sections["Givens and grades"]
    assert [row[1:3] for row in spread.plots[0].rows] == [(4, 25), (5, 50), (6, 25)]
    assert [column(spread, name) for name in ("Easy", "Hard", "Repeats")] == [
        ["75%"],
        ["0%"],
        ["1"],
    ]
    titles = [plot.title for plot in sections["Puzzles to play"].plots]
    assert titles[:2] == ["Puzzle 0, 4×4, easy, 4 givens", "Puzzle 3, 4×4, medium, 6 givens"]


def test_seeds_share_a_line(folder):
    for seed, steps in enumerate((10, 20, 30)):
        folder.restarts(folder.sudoku(seed=seed), [steps])
    sections = sections_of(folder)
    solved = [row for row in sections["Share solved by steps"].plots[0].rows if not row[-1]]
    assert {(row[0], round(row[2])) for row in solved} == {("climb", n) for n in (0, 33, 67, 100)}
    assert set(column(sections["Collision score by step"], "Curves")) == {"3"}


def test_a_figure_holds_the_data_of_its_single_curves_and_has_a_title_of_its_own(folder):
    job = folder.sudoku(puzzles=2, instance="set.txt")
    for puzzle in range(2):
        folder.restarts(job, [100] * 10, puzzle)
    sections = sections_of(folder)
    rows = sections["Collision score by step"].plots[0].rows
    single = [row[1:3] for row in rows if row[0] == "single restart 4"]
    assert single == [
        (0, 100),
        (10, 30),
        (100, 0),
    ]
    titles = [plot.title for section in sections.values() for plot in section.plots]
    assert len(set(titles)) == len(titles) == 5
