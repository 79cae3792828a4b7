import contextlib
import json
import os
import pty
from pathlib import Path

import pytest

from harness import ROOT, answers, column, contents, refusal, run, table, write_mixed_study


@pytest.mark.parametrize("config", sorted((ROOT / "configs").iterdir()), ids=lambda path: path.stem)
def test_shipped_configs_are_valid(config):
    assert len(run(["sweep", config, "--dry-run"]).stdout.splitlines()) > 1
    assert not list(Path().iterdir())


def test_flags_override_the_file_and_runs_follow_the_dry_run():
    Path("it.toml").write_text("repeat = 9\n[[queens]]\nsize = '4..7'\nthreads = 5\n")
    flags = "sweep it.toml --repeat 6 --threads 1,2 --warmup 1"
    listed = [line.split()[:2] for line in run(f"{flags} --dry-run").stdout.splitlines()[1:]]
    run(flags)
    [folder] = Path("results").glob("it-*Z")
    assert [[row["run"], row["job"]] for row in table(folder, "queens_runs")] == listed
    assert len(listed) == 4 * 2 * 6
    for row in table(folder, "summary"):
        assert float(row["ci_low_s"]) <= float(row["median_s"]) <= float(row["ci_high_s"])
        assert (row["runs"], row["karp_flatt"] == "") == ("6", row["threads"] == "1")


def test_the_manifest_repeats_a_sweep():
    run(f"{write_mixed_study('repeat = 2')} --out first")
    Path("puzzles.txt").unlink()
    run("sweep first/manifest.json --out second")
    assert answers("second") == answers("first")
    manifest = json.loads(Path("first/manifest.json").read_text())
    assert manifest["format_version"] == 4
    assert all(manifest["build"]["libraries"].values())


@pytest.mark.parametrize(
    "work",
    [
        *[f"queens --size 24 --kernel {k} --split-depth 1" for k in ("classic", "bitmask", "simd")],
        "queens --size 23 --kernel join",
        "sudoku --strategy scan --restarts 1000000000000",
        "sudoku --size 100 --restarts 4",
        "sudoku --size 100 --race",
    ],
)
def test_the_time_limit_ends_runs_warm_ups_and_recording(work):
    run(f"{work} --threads 2 --time-limit 0.05 --warmup 1 --out out")
    [row] = table("out", f"{work.split()[0]}_runs")
    assert row["status"] == "timeout"
    assert int(row["tasks_done"]) < int(row["tasks"])
    assert not row.get("solutions") and not row.get("checksum")
    [summary] = table("out", "summary")
    assert (summary["timeouts"], summary["median_s"]) == ("1", "")


def test_a_run_that_timed_out_shows_its_tasks():
    shown = run("queens --size 24 --time-limit 0.05 --out out").stdout
    [row] = table("out", "queens_runs")
    assert f"{row['tasks_done']} of {row['tasks']} tasks done" in shown


def test_a_folders_name_never_reaches_the_terminal_raw():
    done = run(["queens", "--out", "\x1b[31mred\x9b"])
    assert r"results are in \x1b[31mred\xc2\x9b" in done.stderr and "\x1b" not in done.stderr


def test_results_are_never_overwritten():
    run("queens --out out")
    before = contents("out")
    assert "already holds results" in refusal("queens --size 9 --out out")
    assert "cannot write" in refusal("queens --out out/jobs.csv/below")
    run("queens --out out --resume")
    assert contents("out") == before


def test_a_table_of_the_same_name_is_left_alone():
    Path("tasks.csv").write_text("mine")
    assert "tasks.csv" in refusal("queens --out .")
    assert "tasks.csv" in refusal("queens --out . --resume")
    assert contents(".") == {Path("tasks.csv"): b"mine"}


def test_resume_takes_a_new_comment_but_not_a_new_seed():
    config = Path("it.toml")
    config.write_text("[[sudoku]]\nrestarts = 5\nseed = 1\n")
    run("sweep it.toml --out out")
    config.write_text("# A note.\n[[sudoku]]\nseed = 1\nrestarts = 5\n")
    run("sweep it.toml --out out --resume")
    config.write_text("[[sudoku]]\nrestarts = 5\nseed = 2\n")
    assert "seed is 2, not 1" in refusal("sweep it.toml --out out --resume")
    assert column("out", "sudoku_runs", "seed") == ["1"]


def test_piped_output_is_plain_and_quiet_is_silent():
    done = run("queens --threads 2,4")
    assert "needs a run on one thread" in done.stderr
    assert not {"\x1b", "\r"} & set(done.stdout + done.stderr)
    assert run("queens --quiet").stderr == ""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_bar_and_colour_unless_it_declines(start, no_color):
    screen, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    process = start("queens --size 10", stdout=device, stderr=device, env=environment)
    os.close(device)
    shown = b""
    with contextlib.suppress(OSError):  # Reading fails once the program has closed the terminal.
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert process.wait(60) == 0
    assert b"% run 1/1" in shown
    assert b"724" in shown
    assert (b"\x1b[" in shown) == (no_color == "")
