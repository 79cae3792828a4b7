"""Programs that break the protocol of `search`."""

import signal
import sys
from pathlib import Path

import pytest

from harness import column, run, wait_until
from other_programs import lines_of
from searches import results, script, searching, telling_ranks


def failure(program, options="--threads 1"):
    return run(searching(program, options), status=1).stderr


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("exit 3", "ended with status 3 before it answered"),
        ("kill -SEGV $$", "signal 11"),
        ("printf '1 2'; exit", 'in the middle of "1 2"'),
        ("answer 1", 'wrote "task=70 1", but that is too few values'),
        ("answer 1 2 3", 'wrote "task=70 1 2 3", but that is too many values'),
        ("echo", "an answer starts with task=NUMBER"),
        ("echo 70 1", 'wrote "70 1", but an answer starts with task=NUMBER'),
        ("echo 70 70 1", "an answer starts with task=NUMBER"),
        ("echo task=69 69 1", "when it owed the answer to task 70"),
        ("answer - 2", "a sum needs a number"),
        ("answer 1.5 2", '"1.5" is no signed 64-bit integer'),
        (f"answer {2**63} 2", "no signed 64-bit integer"),
        (r"printf 'debug\033[2J\n'", r'wrote "debug\x1b[2J"'),
        ("yes | tr -d '\\n'", "longer than the limit of 4096 bytes"),
        (":", "may not have flushed"),
    ],
)
def test_a_fault_is_explained_and_the_finished_work_is_kept(mistake, words):
    body = f"if [ $task = 70 ] && [ ! -e mended ]; then echo oh dear >&2; {mistake}; read _; "
    body += "while read _; do :; done; fi; echo $task >> log; answer $task 1"
    program = script("tasks=100 a=sum b=max", body)
    message = failure(program, "--threads 1 --out out")
    for part in ("on task 70", words, 'ends with "oh dear"', "echo 70 | sh it.sh", "--resume"):
        assert part in message
    assert column("out", "search_runs", "status") == ["failed"]

    Path("mended").touch()
    run(searching(program, "--threads 1 --out out --resume"))
    assert results("out", "a") == ["4950"]
    witnesses = lines_of("log")[70:-30]
    assert lines_of("log") == [*map(str, range(70)), *witnesses, *map(str, range(70, 100))]
    assert 0 < len(witnesses) <= 8
    assert "failed" not in column("out", "warnings", "kind")


@pytest.mark.parametrize(
    ("first_line", "words"),
    [
        ("hello", "must be like"),
        ("tasks=-1 a=sum", "whole number"),
        ("tasks=3", "from 1 to 16 results"),
        ("tasks=3 " + " ".join(f"r{n}=sum" for n in range(17)), "from 1 to 16 results"),
        ("tasks=3 a=mean", "is not NAME=sum"),
        ("tasks=3 a,b=sum", "cannot name a result"),
        ("tasks=3 a=sum a=min", "named twice"),
        ("tasks=3 a=sum,shared", "only a min or a max"),
        ("tasks=3 a=min,shared b=max,shared", "only one result"),
    ],
)
def test_a_bad_first_line_stops_the_sweep_before_any_work(first_line, words):
    message = failure(script(first_line, "answer 1"), "--out out")
    assert words in message
    assert first_line in message
    assert not Path("out").exists()


def test_a_first_line_that_is_not_flushed_is_noticed():
    Path("it.py").write_text("import sys\nprint('tasks=1 a=sum')\nsys.stdin.read()\n")
    assert "may not have flushed" in failure(f"{sys.executable} -I it.py")


def test_a_slow_task_behind_a_waiting_reader_is_no_fault():
    program = script("tasks=1 a=sum", "sleep 1.2; answer 1")
    run(searching(f"sh -c 'cat | {program}'", "--threads 1"))


def test_copies_must_agree_about_the_tasks():
    program = script("tasks=$(wc -l < starts) a=sum", "answer 1", before="echo >> starts")
    assert 'began with "tasks=2 a=sum", and they with "tasks=1 a=sum"' in failure(program)


def test_a_program_for_version_2_is_told_what_to_change():
    message = failure(script("tasks=9 a=sum b=min", "echo 4 -"))
    assert 'as in "task=0 4 -"' in message
    assert "2.0 needs one change" in message


@pytest.mark.parametrize("task", [150, 199])
def test_a_second_answer_to_one_task_spoils_the_run(task):
    body = f"[ $task = {task} ] && answer 1000; answer $task"
    assert "two answers" in failure(script("tasks=200 a=sum", body), "--threads 1 --out out")
    script("tasks=200 a=sum", "answer $task")
    run(searching("sh it.sh", "--threads 1 --out out --resume --same-search"))
    assert results("out", "a") == ["19900"]


@pytest.mark.parametrize(("after", "words"), [("echo bye", '"bye"'), ("exit 4", "status 4")])
def test_a_program_must_end_quietly(after, words):
    assert words in failure(script("tasks=2 a=sum", "answer 1", after=after))


def test_the_graver_of_two_ranks_faults_is_kept():
    """Rank 1 answers a task twice, and rank 2 then crashes."""
    twice = "[ -e out ] && [ $RANK = 1 ] && { printf 'task=%s 9\\ntask=%s 1\\n' $task $task; "
    body = twice + "touch done; continue; }; "
    body += "[ -e out ] && [ $RANK = 2 ] && { until [ -e done ]; do sleep 0.01; done; exit 3; }; "
    options = "--threads 1 --scheduler static --out out"
    program = script("tasks=30 a=sum", body + "answer 1")
    assert "two answers" in run(searching(program, options), 1, telling_ranks(3)).stderr
    assert column("out", "search_runs", "tasks_done") == ["0"]


def test_pipes_of_one_page_block_nothing():
    Path("it.py").write_text("""import fcntl, sys
for pipe in (0, 1):
    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
print("tasks=30000 a=sum", flush=True)
for line in sys.stdin.buffer.raw:
    print(f"task={int(line)}", " " * 200, 1, flush=True)
""")
    run(searching(f"{sys.executable} it.py", "--threads 1 --grain 30000 --expect 30000"))


def test_a_flood_of_messages_blocks_nothing():
    program = script("tasks=3 a=sum", "head -c 300000 /dev/zero >&2; answer 1")
    run(searching(program, "--expect 3"))


def test_keep_going_records_a_missing_program_and_takes_it_up_later():
    options = "--run 'sh -c \"echo tasks=0 a=sum\"' --keep-going --out out --resume"
    assert "not found" in failure("./later", options)
    assert column("out", "search_runs", "status") == ["failed", "ok"]
    script("tasks=2 a=sum", "answer 1", before="#!/bin/sh")
    Path("it.sh").rename("later").chmod(0o755)
    run(searching("./later", options))
    assert results("out", "a") == ["2", "0"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_engine(start, ending):
    program = script("tasks=2 a=sum", "setsid sleep 100 & echo $$ $! >> pids; wait")
    engine = start(searching(program, "--threads 2"))
    wait_until(lambda: Path("pids").exists() and len(lines_of("pids")) == 2)
    engine.send_signal(ending)
    pids = Path("pids").read_text().split()
    wait_until(lambda: not any(Path("/proc", pid).exists() for pid in pids))
