import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (
    BUILD,
    PATIENCE,
    PROGRAM,
    RANK,
    ROOT,
    TOY,
    answers,
    column,
    contents,
    force_checkpoint,
    mpirun,
    refusal,
    run,
    table,
    wait_until,
    write_mixed_study,
)


def rank_pids(launcher):
    """MPICH puts a process of its own between the launcher and the ranks."""
    pids, parents = {}, [launcher.pid]
    for parent in parents:
        for pid in map(int, Path(f"/proc/{parent}/task/{parent}/children").read_text().split()):
            variables = Path(f"/proc/{pid}/environ").read_text()
            if rank := re.search(r"(?:^|\0)(?:OMPI_COMM_WORLD|PMI)_RANK=(\d+)", variables):
                pids[int(rank[1])] = pid
            else:
                parents.append(pid)
    return pids


@pytest.mark.parametrize(
    ("ranks", "scheduler"), [(1, "steal"), (2, "static"), (2, "queue"), (3, "steal")]
)
def test_ranks_give_the_answers_of_a_plain_run(ranks, scheduler):
    sweep = write_mixed_study()
    run(f"{sweep} --out plain")
    done = run(f"{sweep} --threads 2 --scheduler {scheduler} --out spread", launcher=mpirun(ranks))
    assert answers("spread") == answers("plain")
    assert set(column("spread", "queens_runs", "ranks")) == {str(ranks)}
    assert set(column("spread", "tasks", "rank")) == set(map(str, range(ranks)))
    assert done.stdout.count("solutions") == 1
    assert "\x1b" not in done.stdout


def test_one_launch_measures_several_rank_counts_under_one_fresh_seed():
    run("sudoku --ranks 1..all --threads 1 --out out", launcher=mpirun(3))
    assert column("out", "sudoku_runs", "threads_used") == ["1", "2", "3"]
    assert len(set(column("out", "sudoku_runs", "checksum"))) == 1
    assert all(column("out", "summary", "speedup"))


def test_the_time_limit_stops_every_rank():
    work = "sudoku --size 100 --threads 1 --scheduler static,queue,steal"
    run(f"{work} --time-limit 0.1 --out out", launcher=mpirun(3))
    assert column("out", "sudoku_runs", "status") == ["timeout"] * 3


def test_ranks_need_no_message_to_be_buffered():
    """A stop and a report cross in most of these runs."""
    unbuffered = [*mpirun(3), "env", f"LD_PRELOAD={BUILD / 'tests/libunbuffered_mpi.so'}"]
    work = "queens --size 19 --kernel bitmask --split-depth 6 --threads 1 --time-limit 0.03"
    done = run(f"{work} --repeat 20 --out out", launcher=unbuffered)
    assert "LD_PRELOAD" not in done.stderr
    assert column("out", "queens_runs", "status") == ["timeout"] * 20


def test_a_copy_of_the_program_names_the_module_that_it_lacks():
    command = [*mpirun(2), shutil.copy(PROGRAM, Path.cwd()), "queens"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2
    assert "boardbench_mpi.so is missing" in done.stderr


def test_ranks_that_are_given_a_shard_each_work_alone():
    own = f'"$0" "$@" --shard {RANK}/2 --out shards/{RANK}'
    run("queens --size 10", launcher=[*mpirun(2), "sh", "-c", own])
    assert column("shards/1", "queens_runs", "ranks") == ["1"]
    run("merge shards --out merged")
    assert column("merged", "queens_runs", "solutions") == ["724"]


def test_ranks_that_are_given_one_shard_share_it_and_its_audit():
    run("queens --size 10 --shard 0/2 --audit 100 --out out", launcher=mpirun(2))
    [row] = table("out", "queens_runs")
    assert (row["ranks"], row["tasks"]) == ("2", str(len(table("out", "queens_audit"))))


def test_tasks_that_srun_does_not_connect_are_warned(monkeypatch):
    monkeypatch.setenv("SLURM_STEP_NUM_TASKS", "2")
    warning = run("queens").stderr
    assert "--mpi" in warning and "--shard" in warning
    assert "--mpi" not in run("queens --shard 0/2 --out out").stderr


def test_after_a_rank_dies_any_number_carry_on(start):
    count = "queens --size 16 --kernel bitmask --threads 1 --out out"
    launcher = start(count, launcher=mpirun(2))
    wait_until(Path("out/manifest.json").exists)
    pids = rank_pids(launcher)
    force_checkpoint([pids[0], pids[1]], "out")
    os.kill(pids[1], signal.SIGKILL)
    launcher.communicate(timeout=60)
    assert launcher.returncode != 0
    run(f"{count} --resume", launcher=mpirun(3))
    [row] = table("out", "queens_runs")
    assert (row["solutions"], row["timing"], row["ranks"]) == ("14772512", "resumed", "3")


def test_ranks_with_another_plan_are_refused():
    first = [*mpirun(1), PROGRAM, "queens", "--size", "9", "--out", "out", ":", "-n", "1"]
    assert "on rank 1, size is 10, not 9" in refusal("queens --size 10 --out out", launcher=first)
    assert not Path("out").exists()


@pytest.mark.parametrize("option", ["--race", "--show"])
def test_options_that_cannot_cross_ranks_are_refused_by_name(option):
    assert f"{option} cannot work across" in refusal(f"sudoku {option}", launcher=mpirun(2))


def test_a_bound_rank_with_more_threads_is_warned():
    bound = [*mpirun(2), "taskset", "-c", str(min(os.sched_getaffinity(0)))]
    assert "--bind-to none" in run("queens --threads 2", launcher=bound).stderr


def test_the_program_itself_does_not_link_mpi():
    assert b"libmpi" not in Path(PROGRAM).read_bytes()


@pytest.mark.parametrize("shards", [1, 3, 7])
def test_merged_shards_give_the_answers_of_a_plain_run(shards):
    sweep = write_mixed_study()
    run(f"{sweep} --out plain")
    for index in range(shards):
        way = "--threads 2 --isa scalar --scheduler static --grain 3" if index == 1 else ""
        run(f"{sweep} --shard {index}/{shards} {way} --out shards/{index}")
    assert set(column("shards/0", "queens_runs", "status")) == {"partial"}
    assert set(column("shards/0", "queens_runs", "solutions")) == {""}
    before = contents("shards")
    run(["merge", *(f"shards/{index}" for index in reversed(range(shards))), "--out", "merged"])
    assert contents("shards") == before
    assert answers("merged") == answers("plain")

    merged = table("merged", "sudoku_runs")[0]
    parts = [float(column(f"shards/{i}", "sudoku_runs", "cpu_s")[0]) for i in range(shards)]
    assert (merged["timing"], merged["wall_s"]) == ("merged", "")
    assert float(merged["cpu_s"]) == pytest.approx(sum(parts))
    before = contents("merged")
    run("sweep merged/manifest.json --out merged --resume")
    assert contents("merged") == before


def test_more_shards_than_open_files_merge_from_their_parent():
    for index in range(30):
        run(f"{TOY} squares --shard {index}/30 --out shards/{index}")
    few_files = ["sh", "-c", 'ulimit -n 20 && exec "$0" "$@"']
    run(f"{TOY} merge shards --out merged", launcher=few_files)
    assert column("merged", "squares", "root") == [str(root) for root in range(100)]


def test_a_merge_that_fails_leaves_nothing_in_the_way():
    run("sudoku --seed 1 --shard 0/1 --out shard")
    small_files = ["sh", "-c", 'ulimit -f 40 && exec "$0" "$@"']
    assert "cannot write" in run("merge shard --out merged", status=1, launcher=small_files).stderr
    assert not Path("merged").exists()
    run("merge shard --out merged")
    assert len(table("merged", "sudoku_restarts")) == 1000


def test_merge_names_the_shard_that_does_not_fit():
    for folder, rest in {
        "a": "--seed 1 --shard 0/2",
        "b": "--seed 1 --shard 1/2",
        "seed": "--seed 2 --shard 1/2",
        "third": "--seed 1 --shard 1/3",
        "late": "--seed 1 --shard 1/2 --time-limit 0.000001",
        "plain": "--seed 1",
    }.items():
        run(f"sudoku {rest} --out {folder}")
    shutil.copytree("b", "torn")
    Path("torn/sudoku_restarts.csv").write_text("")
    for folders, cause in {
        "a": "missing: 1/2",
        "a b b": "shard 1/2 (b) is repeated",
        "a seed": "seed is 2, not 1",
        "a third": "shard 1/3 (third) is foreign",
        "a late": "shard 1/2 (late) is unfinished",
        "a torn": "shard 1/2 (torn) is unfinished",
        "a plain": "plain is not a shard",
        "a absent": "absent is not a results folder",
    }.items():
        assert cause in refusal(f"merge {folders} --out merged")
    assert not Path("merged").exists()
    assert "inside the shard" in refusal("merge a b --out a/merged")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("queens --shard 0/2", "--out"),
        ("queens --shard 2/2 --out out", "0 to K-1"),
        ("queens --shard 0/2 --repeat 2 --out out", "repeat"),
        ("queens --shard 0/2 --threads 1,2 --out out", "threads"),
        ("sudoku --shard 0/2 --out out", "--seed"),
        ("sudoku --shard 0/2 --seed 1 --race --out out", "--race"),
    ],
)
def test_shards_refuse_what_cannot_be_merged(arguments, cause):
    assert cause in refusal(arguments)


def test_the_slurm_scripts_work_as_shell_scripts(monkeypatch):
    def submit(script, *arguments):
        command = [ROOT / "scripts/slurm" / script, *arguments, "queens", "--size", "10"]
        subprocess.run(command, check=True, timeout=PATIENCE)

    monkeypatch.setenv("BOARDBENCH", PROGRAM)
    submit("mpi.sbatch", "ranks")
    assert column("ranks", "queens_runs", "solutions") == ["724"]

    monkeypatch.setenv("SLURM_ARRAY_TASK_ID", "0")
    for first in "01":
        monkeypatch.setenv("FIRST_SHARD", first)
        submit("shards.sbatch", "shards", "2")
    run("merge shards/0 shards/1 --out merged")
    assert column("merged", "queens_runs", "solutions") == ["724"]
