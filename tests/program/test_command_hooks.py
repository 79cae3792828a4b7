"""--setup, --prepare and --cleanup."""

import signal
from pathlib import Path

import pytest

from harness import column, refusal, run, table, wait_until
from other_programs import lines_of, script

LOGGED = " ".join(
    f"--{hook} 'echo {hook} {{x}} >> log'" for hook in ("setup", "prepare", "cleanup")
)


def test_each_hook_runs_when_it_should():
    script("note", "echo run $1 >> $2")
    run(f"command --run './note {{x}} log' --param x=a,b {LOGGED} --warmup 1 --repeat 2")
    for value in "ab":
        steps = [line.split()[0] for line in lines_of("log") if line.endswith(f" {value}")]
        assert steps == ["setup", *["prepare", "run"] * 3, "cleanup"]


def test_hooks_are_outside_the_time_and_its_limit():
    run("command --run true --setup 'sleep 0.6' --prepare 'sleep 0.6' --time-limit 0.5 --out out")
    (row,) = table("out", "command_runs")
    assert row["status"] == "ok"
    assert float(row["wall_s"]) < 0.5


def test_a_job_is_set_up_again_if_another_has_overwritten_its_files():
    build = "printf '#!/bin/sh\\necho built for {x}.' > it; chmod +x it"
    options = ["--param", "x=1..3", "--repeat", "4", "--expect", "for {x}."]
    run(["command", "--run", "./it", "--setup", build, *options])


@pytest.mark.parametrize("hook", ["setup", "prepare"])
def test_a_hook_that_fails_is_named_and_nothing_is_measured(hook):
    hooks = f"--{hook} 'echo broken >&2; exit 4' --{hook} true"
    done = run(f"command --run 'touch first' --run 'touch second' {hooks} --out out", status=1)
    assert f'its --{hook} failed: it ended with status 4, after "broken"' in done.stderr
    assert (Path("first").exists(), Path("second").exists()) == (False, True)
    assert column("out", "command_runs", "exit_status") == ["", "0"]
    assert [bool(time) for time in column("out", "summary", "median_s")] == [False, True]


def test_a_cleanup_that_fails_is_named_and_the_runs_stand():
    done = run("command --run true --cleanup false --out out", status=1)
    assert "its --cleanup failed" in done.stderr
    assert column("out", "command_runs", "status") == ["ok"]


def test_an_interrupt_ends_a_hook_and_cleans_up(start):
    process = start("command --run true --setup 'touch begun; sleep 600' --cleanup 'touch clean'")
    wait_until(Path("begun").exists)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert Path("clean").exists()


def test_a_file_shows_its_hooks_and_runs_none_unless_the_user_allows_it():
    hooks = ("setup", "prepare", "cleanup")
    keys = "".join(f"{hook} = 'touch {hook}'\n" for hook in hooks)
    Path("it.toml").write_text(f"[[command]]\nrun = 'true'\n{keys}")
    assert "--allow-commands" in refusal("sweep it.toml")
    listed = run("sweep it.toml --dry-run").stdout
    run("sweep it.toml --estimate")
    assert all(f"touch {hook}" in listed and not Path(hook).exists() for hook in hooks)
    run("sweep it.toml --allow-commands")
    assert all(Path(hook).exists() for hook in hooks)
