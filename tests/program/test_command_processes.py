"""A run owns all the processes of its program, and has no terminal."""

import fcntl
import os
import pty
import shutil
import signal
import termios
from pathlib import Path

import pytest

from harness import column, printed_rows, run, table, wait_until
from other_programs import lines_of, python, script

STUBBORN = "trap '' TERM INT HUP; echo $$ > new; mv new child; exec sleep 600"
MPIRUN = "mpirun -n 1"


def child_is_alive():
    return Path("/proc", Path("child").read_text().strip()).exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_descendant_outlives_the_engine(start, ending):
    script("family", f"(setsid {script('stubborn', STUBBORN)} &); sleep 600")
    process = start("command --run ./family")
    wait_until(Path("child").exists)
    os.killpg(process.pid, ending)
    assert process.wait(60) == (-ending if ending == signal.SIGKILL else 128 + ending)
    wait_until(lambda: not child_is_alive())


@pytest.mark.parametrize("parent", ["timeout 600", "setsid", MPIRUN])
def test_no_descendant_outlives_the_time_limit(parent):
    if not shutil.which(parent.split()[0]):
        pytest.skip("it is not installed")
    script("family", f"{parent} {script('stubborn', STUBBORN)}; true")
    for limit in (0.2, 1, 5, 25):  # Until the child has had the time to start.
        (row,) = printed_rows(f"command --run ./family --time-limit {limit}")
        if Path("child").exists():
            break
    assert row["status"] == "timeout"
    assert not child_is_alive()


@pytest.mark.parametrize("parent", ["exec", "", "setsid"])
def test_what_a_program_prints_on_sigterm_is_kept_but_not_timed(parent):
    ending = "trap 'sleep 0.2; echo cost 7; exit' TERM"
    script("anytime", f"{ending}; echo cost 9; touch ready; sleep 600 & wait")
    script("it", f"{parent} ./anytime; true")
    for limit in (0.2, 1, 5, 25):  # Until it has had the time to start.
        run(rf"command --run ./it --metric 'cost=\d+' --time-limit {limit} --out {limit}")
        if Path("ready").exists():
            break
    (row,) = table(str(limit), "command_runs")
    assert (row["status"], float(row["time_s"])) == ("timeout", limit)
    assert column(str(limit), "results", "value") == ["7"]


def test_a_program_does_not_inherit_the_place_of_a_rank():
    place = {"OMPI_COMM_WORLD_RANK": "0", "PMIX_RANK": "0", "PMI_FD": "7", "OMPI_MCA_ess": "pmi"}
    run("command --run env --output keep --out out", env=os.environ | place)
    names = {line.split("=")[0] for line in lines_of("out/output/1.stdout")}
    assert "OMPI_MCA_btl" in names
    assert names.isdisjoint(place)


def test_work_that_is_left_running_is_ended_with_a_warning():
    script("hasty", "sleep 600 & echo $! > child")
    done = run("command --run ./hasty --run 'sh -c \"true & wait\"' --out out")
    assert not child_is_alive()
    assert "left work running" in done.stderr
    assert [row["job"] for row in table("out", "warnings") if row["kind"] == "leftover"] == ["1"]


def test_a_program_that_signals_its_group_fails_alone():
    rows = printed_rows("command --run 'sh -c \"kill -9 0\"' --run true", status=1)
    assert [row["status"] for row in rows] == ["failed", "ok"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("bash --norc -i -c exit", "ok"),
        ("sh -c 'read line < /dev/tty'", "failed"),
        ("stty -F /dev/tty -echo", "failed"),
        ("cat", "ok"),
    ],
)
def test_a_program_that_touches_the_terminal_does_not_hang(text, status):
    ours, theirs = pty.openpty()
    run(
        ["command", "--run", text, "--time-limit", "20", "--out", "out"],
        status=None,
        stdin=theirs,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    assert column("out", "command_runs", "status") == [status]
    assert termios.tcgetattr(theirs)[3] & termios.ECHO
    os.close(ours)
    os.close(theirs)


def test_cpu_time_and_memory_are_the_programs_own():
    hungry = python("hungry.py", "import time; held = b'x' * 200_000_000; time.sleep(0.3)")
    run(f"command --run '{hungry}' --run true --name large --name small --out out")
    large, small = table("out", "command_runs")
    assert 0 < float(large["cpu_s"]) < float(large["wall_s"]) - 0.2
    assert 200e6 < int(large["peak_memory_bytes"]) == int(large["tree_memory_bytes"]) < 250e6
    assert int(small["peak_memory_bytes"]) < 4e6
    assert column("out", "summary", "method") == ["large", "small"]


def test_cpu_time_covers_children_that_nobody_waits_for():
    busy = python("busy.py", "import time\nwhile time.process_time() < 0.2: pass")
    run(["command", "--shell", "--run", f"({busy} &) | cat", "--out", "out"])
    assert float(*column("out", "command_runs", "cpu_s")) >= 0.19


FAMILY = """import os, time
shared = b'x' * 50_000_000
all_ready, ready = os.pipe()
for _ in range(3):
    if os.fork() == 0:
        own = b'y' * 100_000_000
        os.close(ready)
        os.read(all_ready, 1)
        time.sleep(1)
        os._exit(0)
os.close(ready)
for _ in range(3):
    os.wait()
"""


def test_the_trees_memory_adds_up_its_processes_and_counts_shared_pages_once():
    run(["command", "--run", python("family.py", FAMILY), "--out", "out"])
    (row,) = table("out", "command_runs")
    assert 150e6 < int(row["peak_memory_bytes"]) < 180e6
    assert 340e6 < int(row["tree_memory_bytes"]) < 390e6
