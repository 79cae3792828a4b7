"""What is compared with what, the verdicts, and how they are printed."""

import json
import re
import shlex
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from harness import ROOT, TOY, answers, column, printed_rows, refusal, run, table

SCHEDULING = (
    "queens --size 9 --kernel bitmask --scheduler static,queue,steal --split-depth 1,2,4"
    " --threads 1,2 --repeat 8"
)


def baselines(config):
    Path("it.toml").write_text(f"threads = 1\nsize = 9\n{config}")
    return [int(row["relative_to"]) for row in printed_rows("sweep it.toml --allow-commands")]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("[[sudoku]]\nrestarts = 2\n[[command]]\nrun = 'echo 352'\nexpect = 'queens'", [1, 2]),
        ("[[queens]]\n[[command]]\nrun = 'echo 352'\nexpect = 'queens'", [1, 1]),
        ("[[queens]]\n[[command]]\nrun = 'true'", [1, 2]),
        ("[[sudoku]]\nrestarts = 2\n[[command]]\nrun = 'true'", [1, 2]),
        ("[[queens]]\n[[sudoku]]\nrestarts = 2\n[[command]]\nrun = 'true'", [1, 2, 3]),
        ("[[queens]]\n[[queens]]\ndistinct = true", [1, 2]),
        ("[[sudoku]]\ncount-solutions = [1, 1000]", [1, 2]),
        ("[[sudoku]]\nrestarts = 2\nseed = 1\n[[sudoku]]\nrestarts = 2\nseed = 2", [1, 1]),
        ("run = 'echo a b'\n[[command]]\nexpect = 'a'\n[[command]]\nexpect = 'b'", [1, 2]),
    ],
)
def test_only_answers_to_one_question_are_compared(config, expected):
    assert baselines(config) == expected


def test_the_next_method_serves_if_the_first_has_no_time():
    rows = printed_rows("command --run false --run true --run 'echo 1' --threads 1", status=1)
    assert [row["relative_series"] for row in rows] == ["", "2", "2"]


def test_work_that_fails_gets_no_ratio_and_fails_the_gate():
    study = "sudoku --strategy climb --max-steps 100000,1 --restarts 20 --repeat 6 --fail-above 5"
    assert "no success" in run(f"{study} --out out", status=1).stderr
    assert column("out", "summary", "relative") == ["1", ""]
    assert column("out", "ranking", "verdict") == ["best", "disqualified"]


def test_a_gate_that_could_not_judge_is_refused_before_any_work():
    gate = "queens --scheduler static,steal --fail-above 1e9"
    assert "compares no time" in refusal(f"{gate} --repeat 6")
    assert "--repeat 6" in refusal(f"{gate} --baseline static --out out")
    assert not Path("out").exists()
    run(f"{gate} --baseline static --repeat 6")
    assert "names no series" in refusal("queens --baseline bitmask")


def test_a_study_of_schedulers_fits_the_terminal_with_one_ranking_for_each_thread_count():
    lines = run(f"{SCHEDULING} --out out").stdout.splitlines()
    assert max(map(len, lines)) <= 100
    assert sum(line.startswith("Ranking of queens 9") for line in lines) == 2
    rows = table("out", "ranking")
    assert [row["threads"] for row in rows] == ["1"] * 9 + ["2"] * 9
    assert len({row["setting"] for row in rows}) == 9
    for row in rows[1:9]:
        assert row["baseline"] == rows[0]["series"]
        assert float(row["ratio_low"]) <= float(row["ratio"]) <= float(row["ratio_high"])


def test_only_the_largest_size_has_its_ranking_printed():
    printed = run("queens --size 7,8,9 --kernel bitmask,simd --threads 1 --repeat 6").stdout
    assert [line for line in printed.splitlines() if line.startswith("Ranking")] == [
        "Ranking of queens 9, on 1 thread"
    ]
    assert "1 of 3 rankings" in printed and "within rounds" in printed


def test_the_factors_are_those_of_each_round():
    run("queens --size 10 --kernel bitmask --threads 1,3 --out out")
    one, three = (
        {name: float(row[name]) for name in ("wall_s", "busy_s", "busiest_s")}
        for row in table("out", "queens_runs")
    )
    row = table("out", "summary")[1]
    balance, scheduling, work = (
        float(row[name]) for name in ("load_balance", "scheduling_efficiency", "work_scaling")
    )
    assert balance == pytest.approx(three["busy_s"] / 3 / three["busiest_s"])
    assert work == pytest.approx(one["busy_s"] / three["busy_s"])
    assert balance * scheduling * work == pytest.approx(one["wall_s"] / 3 / three["wall_s"])


def test_a_command_gets_what_its_cpu_time_can_tell():
    row = printed_rows("command --run 'sh -c true' --threads 1,2")[1]
    assert row["load_balance"] == row["scheduling_efficiency"] == ""
    product = float(row["utilisation"]) * float(row["work_scaling"])
    assert product == pytest.approx(float(row["efficiency"]))


def test_each_seed_draws_its_own_instances_and_is_paired_across_settings():
    study = "sudoku --givens 40 --instances 2 --tabu-tenure 1,2 --threads 1"
    assert "needs 6 seeds" in run(f"{study} --seed 1..3 --out out").stdout
    assert column("out", "jobs", "seed") == ["1", "1", "2", "2", "3", "3"]
    assert column("out", "summary", "relative_to") == ["1", "1", "3", "3", "5", "5"]
    assert column("out", "ranking", "verdict") == ["undecided"] * 2
    instances = [Path(f"out/puzzles/job-{job}.txt").read_text() for job in range(1, 7)]
    assert instances[0::2] == instances[1::2] and len(set(instances)) == 3

    run(f"{study} --seed 2 --out alone")
    checksums = column("out", "sudoku_runs", "checksum")
    assert column("alone", "sudoku_runs", "checksum") == checksums[2:4]
    run("sweep out/manifest.json --out again")
    assert answers("again") == answers("out")


def test_weak_scaling_gives_each_worker_the_work_that_was_asked_for():
    rows = printed_rows("sudoku --weak --restarts 5 --threads 1,3")
    assert [(row["solved"], row["scaling"], row["speedup"]) for row in rows] == [
        ("5", "weak", ""),
        ("15", "weak", ""),
    ]
    expected = float(rows[0]["median_s"]) / float(rows[1]["median_s"])
    assert float(rows[1]["weak_efficiency"]) == pytest.approx(expected)
    assert printed_rows("puzzles --weak --count 2 --threads 2")[0]["count"] == "4"
    assert "equal work" in refusal("queens --weak")
    assert "{threads}" in refusal("command --run true --weak")
    assert "--weak" in refusal(f"{TOY} squares --weak")


def test_drop_slow_waits_once_and_stays_finished():
    study = f"{TOY} squares --size 900,1,800 --pause 2000 --threads 1 --repeat 3 --time-limit 1"
    run(f"{study} --drop-slow --out out")
    assert column("out", "squares_runs", "size") == ["1", "800", "1", "1"]
    assert column("out", "ranking", "verdict") == ["disqualified", "undecided", "disqualified"]
    assert printed_rows(f"{TOY} status out")[0]["state"] == "finished"
    assert json.loads(Path("out/manifest.json").read_text())["planned_runs"] == 4
    subprocess.run([sys.executable, ROOT / "scripts/report.py", "out"], check=True)
    assert "Dropped after a timeout" in Path("out/report.html").read_text()


@pytest.mark.parametrize(
    ("options", "user"),
    [
        ("sudoku --restarts 1 --policy-steps 2000", "--policy fixed"),
        ("sudoku --restarts 1 --temperature 2", "--strategy anneal"),
        ("sudoku --restarts 1 --instances 3", "--givens"),
        ("queens --kernel join --split-depth 2", "backtracking"),
        ("queens --precision 5", "--repeat auto"),
        ("command --run true --grain 5", "tasks"),
        ("queens --seed 1..3", "--repeat"),
    ],
)
def test_an_option_that_does_nothing_names_what_would_use_it(options, user):
    assert user in run(f"{options} --dry-run").stderr


def test_columns_picks_the_figures_of_a_table_for_a_paper():
    wanted = "median_s,efficiency,load-balance,ratio"
    lines = run(f"{SCHEDULING} --columns {wanted} --format latex").stdout.splitlines()
    assert lines[0].startswith(r"\begin{tabular}") and lines.count(r"\end{tabular}") == 1
    headings = [heading.strip(" \\") for heading in lines[2].split("&")]
    assert {"depth", "scheduler", "median", "efficiency", "balance", "ratio"} <= set(headings)
    assert "speed-up" not in headings
    assert list(printed_rows("queens --columns size,solutions")[0].values()) == ["8", "92"]
    assert "Karp-Flatt" in run("queens --threads 1,2 --columns all").stdout
    assert "no column" in refusal("queens --columns tiem")


def test_released_columns_keep_their_places():
    setting = ["isa", "device", "ranks", "threads", "scheduler", "grain"]
    assert list(printed_rows("queens --estimate")[0])[5:11] == setting
    assert list(printed_rows("queens")[0])[26:29] == ["status", "kernel", "solutions"]


def test_a_param_or_a_seed_is_never_lost_from_a_table():
    rows = printed_rows("command --run 'echo {ratio} {k}' --param ratio=7,8 --param k=3")
    assert [(row["param_ratio"], row["k"]) for row in rows] == [("7", "3"), ("8", "3")]
    assert printed_rows("command --run 'echo {k}' --param k=3 --columns k") == [{"k": "3"}]
    assert "seed" in run("command --run 'echo {seed}' --name it --seed 1..3").stdout.split("\n")[0]


def test_wide_characters_keep_the_columns_in_line():
    def width(line):
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)

    programs = "--run true --name 数独ソルバー --run true --name plain"
    lines = run(f"command {programs} --columns median_s").stdout.splitlines()[:3]
    assert len({width(re.match(r".*(median|\d [mu]?s)", line)[0]) for line in lines}) == 1


def test_json_keeps_names_and_claims_nothing_that_it_did_not_measure():
    done = run("command --run 'sleep 5' --name 'my solver' --time-limit 0.05 --format json")
    printed = json.loads(done.stdout)
    [entry] = printed["benchmarks"]
    assert entry["name"].startswith("command/my solver/")
    assert entry["error_occurred"] and entry["real_time"] >= 0.04e9
    assert not {"mhz_per_cpu", "cpu_scaling_enabled"} & printed["context"].keys()


def test_the_printed_commands_are_read_back_by_a_shell():
    folder = "two\nlines\tand a tab"
    messages = run(["queens", "--out", folder]).stderr
    [command] = [line.split(": ", 2)[2] for line in messages.splitlines() if "report" in line]
    echoed = subprocess.run(["bash", "-c", f"printf '%s\\0' {command}"], capture_output=True)
    script, argument, _ = echoed.stdout.decode().split("\0")
    assert Path(script).name == "report.py" and Path(script).exists() and argument == folder
    listed = run(["command", "--run", f"sh -c {shlex.quote('true' + chr(10) + 'ls')}", "--dry-run"])
    assert r"true\nls" in listed.stdout
