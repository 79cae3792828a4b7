"""Ratios, their intervals, stored warnings and the formats of standard output."""

import json
import signal
import statistics
import time
from pathlib import Path

import pytest

from harness import TOY, column, contents, printed_rows, run, table, wait_until


def test_ratios_are_those_within_rounds():
    study = "queens --size 9 --kernel classic,simd --threads 1,2 --repeat 9 --out out"
    printed = printed_rows(study)
    rounds = {}
    for row in table("out", "queens_runs"):
        rounds.setdefault((row["job"], row["threads"]), []).append(float(row["wall_s"]))

    def expected(above, below):
        ratios = sorted(a / b for a, b in zip(rounds[above], rounds[below], strict=True))
        return pytest.approx([statistics.median(ratios), ratios[1], ratios[-2]])

    for row, shown in zip(table("out", "summary"), printed, strict=True):
        own = (row["job"], row["threads"])
        found = {
            name: [float(row[name + end]) for end in ("", "_low", "_high")]
            for name in ("speedup", "relative")
        }
        assert found["speedup"] == expected((row["job"], "1"), own)
        assert found["relative"] == expected(own, ("1", row["threads"]))
        assert shown.items() >= (row | {"solutions": "352"}).items()


def test_too_few_rounds_give_no_interval_and_say_how_many_it_takes():
    assert "it takes 6" in run("queens --threads 1,2 --repeat 5 --out out").stdout
    assert column("out", "summary", "speedup_low") == ["", ""]


@pytest.mark.parametrize(
    ("options", "reason"),
    [("--precision 100 --budget 100", "precision"), ("--precision 0.01 --budget 0.1", "budget")],
)
def test_repeat_auto_says_why_it_stopped_and_stays_stopped(options, reason):
    study = f"{TOY} squares --size 3 --pause 1000 --threads 1 --repeat auto {options} --out out"
    assert f"the {reason} of" in run(study).stdout
    manifest = json.loads(Path("out/manifest.json").read_text())
    assert manifest["rounds"] == {"count": manifest["planned_runs"], "ended_by": reason}
    assert manifest["planned_runs"] == len(table("out", "squares_runs"))
    before = contents("out")
    run(f"{study} --resume")
    assert contents("out") == before


def test_a_suspended_run_enters_no_statistic(start):
    process = start(f"{TOY} squares --size 400 --pause 1000 --threads 1 --repeat 2 --out out")
    wait_until(Path("out/tasks.csv").exists)
    time.sleep(0.15)
    process.send_signal(signal.SIGSTOP)
    time.sleep(0.1)
    process.send_signal(signal.SIGCONT)
    assert process.wait(60) == 0
    assert sorted(column("out", "squares_runs", "timing")) == ["measured", "suspended"]
    assert column("out", "summary", "runs") == ["1"]
    assert "suspended" in column("out", "warnings", "kind")


def test_warnings_are_stored_even_when_quiet():
    assert run("queens --size 4 --threads 1,64 --quiet --out out").stderr == ""
    kinds = {(row["kind"], row["job"]) for row in table("out", "warnings")}
    assert kinds >= {("oversubscribed", ""), ("too_short", "1")}


def test_a_parameter_is_shown_wherever_jobs_differ_in_it():
    study = "sudoku --strategy anneal --restarts 4 --temperature 0.5,0.75"
    assert "anneal temperature 0.75" in run(f"{study} --dry-run").stdout
    shown = run(f"{study} --out out").stdout
    assert "temperature" in shown.splitlines()[0] and "cooling" not in shown
    assert "Ranking of sudoku 9, 4 restarts" in shown
    assert column("out", "jobs", "temperature") == ["0.5", "0.75"]


def test_generating_instances_shows_progress(start):
    process = start("sudoku --size 100 --givens 40 --instances 1000 --threads 1")
    assert any("preparing sudoku 100" in line for line in process.stderr)


def test_json_has_google_benchmarks_layout():
    done = run("queens --size 6,24 --time-limit 0.1 --threads 1 --repeat 2 --format json --out out")
    printed = json.loads(done.stdout)
    assert {"date", "num_cpus", "library_build_type"} <= printed["context"].keys()
    first, second, mean, median, late = printed["benchmarks"]
    times = [row["wall_s"] for row in table("out", "queens_runs") if row["size"] == "6"]
    assert [first["real_time"], second["real_time"]] == pytest.approx(
        [1e9 * float(t) for t in times]
    )
    assert (first["run_type"], first["time_unit"]) == ("iteration", "ns")
    assert (mean["aggregate_name"], median["name"]) == ("mean", first["name"] + "_median")
    assert late["error_occurred"]


def test_a_name_stays_text_in_markdown_and_csv():
    study = "command --run true --name '=a|<b>'"
    heading, rule, row = run(f"{study} --format markdown").stdout.splitlines()
    assert r"| =a\|\<b\> |" in row
    assert heading.count("|") == rule.count("|") == row.count("|") - 1
    assert printed_rows(study)[0]["method"] == "'=a|<b>"
