"""--setup, --prepare and --cleanup."""

import signal
from pathlib import Path

import pytest

from harness import column, printed_rows, refusal, run, table, wait_until
from other_programs import lines_of, script

LOGGED = " ".join(
    f"--{hook} 'echo {hook} {{x}} >> log'" for hook in ("setup", "prepare", "cleanup")
)


def test_each_hook_runs_when_it_should():
    script("note", "echo run $1 >> $2")
    run(f"command --run './note {{x}} log' --param x=a {LOGGED} --warmup 1 --repeat 2")
    assert lines_of("log") == ["setup a", *["prepare a", "run a"] * 3, "cleanup a"]


def test_a_job_is_set_up_again_after_any_other_setup_even_of_another_block():
    script("configure", "echo $1 > hidden")
    script("it", "cat hidden")
    block = "[[command]]\nrun = './it'\nsetup = './configure {d}'\nexpect = '{d}'\n"
    Path("it.toml").write_text(f"repeat = 4\n{block}param.d = [1, 2]\n{block}param.d = 3")
    run("sweep it.toml --allow-commands --out out")
    assert column("out", "command_runs", "check") == ["checked"] * 12


def test_hooks_are_outside_the_time_and_its_limit():
    run("command --run true --setup 'sleep 1.1' --prepare 'sleep 1.1' --time-limit 1 --out out")
    (row,) = table("out", "command_runs")
    assert row["status"] == "ok"
    assert float(row["wall_s"]) < 1


def test_a_job_is_set_up_again_if_another_has_overwritten_its_files():
    programs = "--run 'grep -x mine data' --run 'cp /dev/null data'"
    run(f"command {programs} --setup 'echo mine > data' --repeat 4")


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


def test_a_cleanup_that_failed_is_tried_again_by_resume():
    command = "command --run true --cleanup 'rm scratch' --out out --resume"
    run(command, status=1)
    [row] = printed_rows("status out")
    assert (row["state"], row["note"]) == ("failed", "the cleanup failed")
    assert "its --cleanup failed" in run(command, status=1).stderr
    Path("scratch").touch()
    run(command)
    assert printed_rows("status out")[0]["state"] == "finished"
    assert "cleanup" not in column("out", "warnings", "kind")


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
