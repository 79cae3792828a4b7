"""The command workload, on small shell scripts."""

import signal
import sys
from pathlib import Path

import pytest

from harness import column, printed_rows, refusal, run, table, wait_until


def script(name, body):
    Path(name).write_text(f"#!/bin/sh\n{body}\n")
    Path(name).chmod(0o755)
    return f"./{name}"


def is_alive(pid_file):
    try:
        return Path(f"/proc/{int(Path(pid_file).read_text())}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_placeholders_are_filled_in_and_no_shell_reads_the_rest():
    script("log", 'printf "%s/" "$OMP_NUM_THREADS" "$@" >> seen; echo >> seen')
    text = "./log n={size} '{threads} {seed}' {other} $(touch x) >y"
    run(["command", "--run", text, "--size", "5,6", "--threads", "3", "--seed", "7"])
    assert Path("seen").read_text().splitlines() == [
        f"3/n={size}/3 7/{{other}}/$(touch/x)/>y/" for size in (5, 6)
    ]
    assert sorted(map(str, Path().iterdir())) == ["log", "seen"]


def test_cpu_time_and_memory_are_the_programs_own():
    hungry = "import time; held = b'x' * 200_000_000; time.sleep(0.3)"
    programs = ["--run", f'{sys.executable} -c "{hungry}"', "--run", "true"]
    run(["command", *programs, "--name", "large", "--name", "small", "--out", "out"])
    large, small = table("out", "command_runs")
    assert 0 < float(large["cpu_s"]) < float(large["wall_s"]) - 0.2
    assert 200e6 < int(large["peak_memory_bytes"]) < 250e6
    assert int(small["peak_memory_bytes"]) < 4e6
    assert column("out", "summary", "method") == ["large", "small"]


def test_a_crash_or_a_wrong_answer_is_never_timed_as_a_success():
    bodies = ["echo Q=92", "echo 920", "echo 92; echo oops >&2; exit 3", "echo 92; kill -SEGV $$"]
    programs = " ".join(f"--run {script(f's{n}', body)}" for n, body in enumerate(bodies))
    done = run(f"command {programs} --size 8 --expect queens --out out", status=1)
    outcomes = [(row["status"], row["exit_status"]) for row in table("out", "command_runs")]
    assert outcomes == [("ok", "0"), ("wrong", "0"), ("failed", "3"), ("failed", "139")]
    assert [bool(time) for time in column("out", "summary", "median_s")] == [True] + [False] * 3
    assert "oops" in done.stderr


def test_endless_output_costs_bounded_memory():
    little_memory = ["sh", "-c", 'ulimit -v 400000 && exec "$0" "$@"']
    flood = script("flood", "head -c 600000000 /dev/zero; echo needle")
    run(f"command --run {flood} --expect needle", launcher=little_memory)
    assert printed_rows("command --run yes --expect no --time-limit 0.1")[0]["status"] == "timeout"


@pytest.mark.parametrize("ending", ["limit", signal.SIGINT, signal.SIGKILL])
def test_the_whole_process_group_ends(start, ending):
    script("family", "trap '' TERM INT; sleep 600 & echo $! > new; mv new child; wait")
    process = start("command --run ./family" + (" --time-limit 1" if ending == "limit" else ""))
    wait_until(Path("child").exists)
    if ending != "limit":
        process.send_signal(ending)
    assert process.wait(60) == {"limit": 0, signal.SIGINT: 130, signal.SIGKILL: -9}[ending]
    wait_until(lambda: not is_alive("child"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--run 'touch ran' --run no-such-program", "no-such-program is not found"),
        ("--run /", "not an executable file"),
        ("--run 'echo {size}'", "--size"),
        ("--run true --expect queens", "published count"),
        ("--run true --run false --name one", "1 for 2 commands"),
        ("--run true --shard 0/2", "--shard"),
        ("", "--run"),
    ],
)
def test_refusals_come_before_any_work(arguments, cause):
    assert cause in refusal(f"command {arguments} --out out")
    assert not list(Path().iterdir())


def test_a_file_starts_no_program_unless_the_user_allows_it():
    Path("it.toml").write_text("[[command]]\nrun = 'touch ran'\n")
    assert "--allow-commands" in refusal("sweep it.toml")
    assert "touch ran" in run("sweep it.toml --dry-run").stdout
    run("sweep it.toml --estimate")
    Path("self.toml").write_text("allow-commands = true\n" + Path("it.toml").read_text())
    assert "unknown key" in refusal("sweep self.toml")
    assert not Path("ran").exists()

    run("sweep it.toml --allow-commands --out theirs")
    for name in ("ran", "theirs/command_runs.csv"):
        Path(name).unlink()
    Path("theirs/journal.log").write_text("")
    assert "--allow-commands" in refusal("sweep theirs/manifest.json --out theirs --resume")
    assert "run is true, not touch ran" in refusal("command --run true --out theirs --resume")
    refusal("merge theirs --out merged")
    run("status theirs")
    assert not Path("ran").exists()


def test_a_program_races_a_kernel_and_fails_if_it_is_slower_or_has_no_answer():
    Path("it.toml").write_text(
        "size = 6\nthreads = 1\n[[queens]]\n[[command]]\nname = 'mine'\nexpect = 'queens'\n"
        f"run = '{script('slow', 'sleep 0.1; echo 4')}'\n"
    )
    race = "sweep it.toml --allow-commands"
    ours, mine = printed_rows(f"{race} --fail-above 1e9")
    assert (mine["method"], mine["relative_to"]) == ("mine", ours["job"])
    assert "slower than queens 6" in run(f"{race} --fail-above 10", status=1).stderr
    assert "missing" in run(f"{race} --fail-above 1e9 --time-limit 0.05", status=1).stderr
