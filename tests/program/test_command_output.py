"""Judging a program by its exit status and its output."""

import random
from pathlib import Path

import pytest

from harness import column, printed_rows, run, table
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


@pytest.mark.parametrize(
    ("size", "output", "status"),
    [(9, "1,352,000", 1), (6, "4 2\n5 10\n6 5", 1), (12, "14.200", 0), (12, "14 200", 0)],
)
def test_a_count_is_read_as_a_person_would(size, output, status):
    Path("output").write_text(output)
    run(f"command --run 'cat output' --size {size} --expect queens", status=status)


@pytest.mark.parametrize(
    ("body", "pattern"),
    [("echo 14200 >&2; echo Solutions: 14199", r"Solutions: (\d+)"), ("echo 92 352 14200", r"\d+")],
)
def test_answer_reads_one_number_and_without_it_other_numbers_are_warned_of(body, pattern):
    command = f"command --run {script('it', body)} --size 12 --expect queens"
    assert "other numbers beside the right one" in run(command).stderr
    assert ', not "14200"' in run(f"{command} --answer '{pattern}'", status=1).stderr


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
    ["--expect 92", "--expect queens", "--expect queens --answer '(?:a*)*b|(\\d+)$'"],
)
def test_endless_output_costs_bounded_memory(demand):
    little_memory = ["sh", "-c", 'ulimit -d 150000 && exec "$0" "$@"']
    flood = script("flood", "head -c 160000000 /dev/zero | tr '\\0' a; echo; echo 92")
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
