"""Judging a program by its exit status and its output."""

import random
import re
from pathlib import Path

import pytest

from harness import column, printed_rows, refusal, run, table
from other_programs import lines_of, script


def warning_kinds(folder):
    return set(column(folder, "warnings", "kind"))


def test_a_crash_or_a_wrong_answer_is_never_timed_as_a_success():
    bodies = ["echo Q=92", "echo 920", "echo 92; echo größer ☃ >&2; exit 3", "kill -SEGV $$"]
    programs = " ".join(f"--run {script(f's{n}', body)}" for n, body in enumerate(bodies))
    done = run(f"command {programs} --size 8 --expect queens --out out", status=1)
    outcomes = [(row["status"], row["exit_status"]) for row in table("out", "command_runs")]
    assert outcomes == [("ok", "0"), ("wrong", "0"), ("failed", "3"), ("failed", "139")]
    assert [bool(time) for time in column("out", "summary", "median_s")] == [True] + [False] * 3
    assert 'after "größer ☃"' in done.stderr
    assert 'ends "920"' in done.stderr


def results_of(folder, name):
    if not Path(folder, "results.csv").exists():
        return []
    return [row["value"] for row in table(folder, "results") if row["name"] == name]


@pytest.mark.parametrize(
    ("options", "check", "answers"),
    [
        ("--expect 352000", "checked", ["352000"]),
        ("--expect 352000 --answer 'is (.*)'", "checked", ["352000"]),
        ("--expect 'it is'", "found", []),
        ("--answer 'is (.*)'", "", ["352000"]),
    ],
)
def test_a_run_says_how_its_answer_was_checked(options, check, answers):
    run(f"command --run 'echo it is 352,000' {options} --out out")
    assert column("out", "command_runs", "check") == [check]
    assert results_of("out", "answer") == answers


def test_an_unclear_first_answer_stops_the_sweep_and_shows_the_pattern_that_picks_it():
    script("it", "echo ran >> runs; echo solutions: 91; echo took 92 ms")
    command = "command --run ./it --size 8 --expect queens --repeat 5 --quiet"
    message = refusal(command)
    assert lines_of("runs") == ["ran"]
    cure = re.search("--answer '[^']*'", message)[0]
    assert 'the answer "91", not "92"' in run(f"{command} {cure}", status=1).stderr


def test_an_unclear_later_answer_fails_its_run():
    script("it", "test -e later && echo 3 retries; touch later; echo 92")
    done = run("command --run ./it --expect 92 --repeat 3 --out out", status=1)
    assert column("out", "command_runs", "status") == ["ok", "failed", "failed"]
    assert r"--answer '^(\d+)$' picks 92" in done.stderr


def test_a_program_must_agree_with_its_own_runs_unless_it_reads_a_seed():
    script("it", "echo x >> runs; wc -l < runs")
    options = r"--answer '\d+' --repeat 2"
    assert "disagrees with an earlier run" in run(f"command --run ./it {options}", status=1).stderr
    run(f"command --run './it {{seed}}' {options}")


def test_text_answers_that_change_with_each_run_are_recorded():
    script("it", "echo x >> runs; echo x$(wc -l < runs)")
    run(r"command --run './it {seed}' --answer 'x\d+' --repeat 2 --out out")
    assert results_of("out", "answer") == ["x1", "x2"]


def test_a_program_may_give_up_and_keeps_its_metrics():
    script("it", "echo $1 flips; test $1 = 10 && echo 92; exit $1")
    command = "command --run './it {code}' --param code=0,10 --unsolved-status 0"
    assert "--accept-status" in refusal(command)
    demands = r"--expect 92 --metric 'flips=(\d+) flips'"
    run(f"{command} --accept-status 0,10 {demands} --out out")
    assert column("out", "command_runs", "status") == ["unsolved", "ok"]
    assert results_of("out", "flips") == ["0", "10"]


def test_a_program_may_state_its_own_time():
    command = "command --run 'echo {t}' --param t=250.5,0,none --metric 'own=.*' --time-from"
    assert "not the name of a --metric" in refusal(f"{command} other")
    run(f"{command} own --time-limit 100 --out out", status=1)
    runs = table("out", "command_runs")
    assert [row["status"] for row in runs] == ["ok", "failed", "failed"]
    assert float(runs[0]["wall_s"]) < 100 < float(runs[0]["time_s"]) == 250.5


def test_stated_times_are_ranked_but_not_against_the_wall_clock():
    own = "run = 'echo {t}'\nparam.t = [300, 100]\nmetric.own = '.*'\ntime-from = 'own'"
    Path("it.toml").write_text(f"repeat = 6\n[[command]]\n{own}\n[[command]]\nrun = 'true'")
    run("sweep it.toml --allow-commands --out out")
    rows = [(row["ratio"], row["verdict"]) for row in table("out", "ranking")]
    assert rows == [("1", "best"), ("3", "slower"), ("1", "undecided")]


def test_output_is_kept_up_to_a_size():
    script("it", "seq 1000000; printf 'a\\033[0m\\377' >&2; exit 3")
    assert "--out" in refusal("command --run ./it --output keep")
    run("command --run ./it --output keep --warmup 1 --out out", status=1)
    assert sorted(path.name for path in Path("out/output").iterdir()) == ["1.stderr", "1.stdout"]
    assert Path("out/output/1.stderr").read_bytes() == b"a\033[0m\377"
    whole = "".join(f"{n}\n" for n in range(1, 1_000_001))
    gap = f"\n[boardbench left out {len(whole) - 2**20} bytes here]\n"
    assert Path("out/output/1.stdout").read_text() == whole[: 2**19] + gap + whole[-(2**19) :]


def test_only_the_accepted_statuses_are_successes():
    command = "command --shell --run 'exit {code}' --param code=0,10,20 --accept-status 10,20"
    run(f"{command} --out out", status=1)
    assert column("out", "command_runs", "status") == ["failed", "ok", "ok"]


def test_metrics_are_recorded_and_nodes_give_a_rate():
    script("it", "echo x >> runs; echo $(wc -l < runs),000 nodes; echo gap -0.5 >&2")
    metrics = r"--metric 'nodes=([\d,]+) nodes' --metric 'gap=gap (.*)' --metric lost=absent"
    done = run(f"command --run ./it {metrics} --repeat 3 --out out")
    assert sorted((r["name"], r["run"], r["value"]) for r in table("out", "results")) == [
        *[("gap", str(number), "-0.5") for number in (1, 2, 3)],
        *[("nodes", str(number), f"{number}000") for number in (1, 2, 3)],
    ]
    (summary,) = table("out", "summary")
    assert float(summary["nodes"]) == 2000
    assert float(summary["nodes_per_s"]) > 0
    assert "no line that matches --metric lost" in done.stderr


def test_output_goes_to_one_sink_unless_the_user_chooses():
    script("it", "sink=$(readlink /proc/$$/fd/1); echo $sink >> sinks; echo done")
    for options in ("", "--expect done", "--output pipe", "--output null"):
        run(f"command --run ./it {options}")
    assert [sink.split(":")[0] for sink in lines_of("sinks")] == ["pipe"] * 3 + ["/dev/null"]


@pytest.mark.parametrize(
    "demand",
    ["--expect done", "--expect queens", "--expect queens --answer '(?:a*)*b|(\\d+) done'"],
)
def test_endless_output_costs_bounded_memory(demand):
    little_memory = ["sh", "-c", 'ulimit -d 150000 && exec "$0" "$@"']
    flood = script("flood", "head -c 160000000 /dev/zero | tr '\\0' a; echo; echo 92 done")
    run(f"command --run {flood} --size 8 {demand}", launcher=little_memory)
    endless = f"command --run 'yes 1 2' --size 8 {demand} --time-limit 0.1"
    assert printed_rows(endless)[0]["status"] == "timeout"


def test_a_program_that_waits_for_its_output_to_be_read_is_warned_of():
    letters = random.Random(1).choices("ab\n", (500, 500, 1), k=200_000)
    Path("letters").write_text("".join(letters))
    run("command --run 'cat letters' --metric 'slow=a[ab]{200}c' --out out")
    assert "output" in warning_kinds("out")


def test_a_warm_up_that_fails_is_warned_of():
    script("it", "test -e warm || { touch warm; echo cold >&2; exit 1; }")
    done = run("command --run ./it --warmup 1 --out out")
    assert "warmup" in warning_kinds("out")
    assert "cold" in done.stderr
