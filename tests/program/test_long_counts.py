"""--estimate, status, and what keeps a long count safe. The toy's tasks sleep."""

import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from harness import (
    TOY,
    column,
    contents,
    edit_runs,
    force_checkpoint,
    printed_rows,
    refusal,
    run,
    wait_until,
)


def test_an_estimate_gives_every_figure_and_writes_nothing():
    options = "--size 12 --kernel bitmask,join --threads 1,2 --time-limit 0.0001 --out out"
    rows = printed_rows(f"queens {options} --estimate")
    assert [(row["method"], row["threads"]) for row in rows] == [
        (method, threads) for method in ("bitmask", "join") for threads in "12"
    ]
    for row in rows:
        assert row["sampled"] == row["tasks"]
        assert 0 < float(row["cpu_low_s"]) < float(row["cpu_s"]) < float(row["cpu_high_s"])
        assert int(row["shards"]) * 0.0001 >= float(row["cpu_s"]) / int(row["threads"])
        assert int(row["peak_memory_bytes"]) > 1e6
    assert not list(Path().iterdir())


def test_an_estimate_says_what_it_extrapolated():
    [row] = printed_rows("queens --size 24 --kernel classic --split-depth 1 --threads 1 --estimate")
    assert "extrapolated from sizes" in row["note"]
    assert float(row["cpu_s"]) > 86400


@pytest.mark.parametrize(
    ("work", "part"),
    [
        ("queens --size 11 --kernel bitmask --audit 100", "audit"),
        ("sudoku --size 36 --givens 50 --instances 20 --max-steps 1", "preparation"),
    ],
)
def test_an_estimate_covers_the_untimed_work(work, part):
    [row] = printed_rows(f"{work} --estimate")
    assert f"the {part} takes" in row["note"]
    assert 0 < float(row["cpu_low_s"]) < float(row["cpu_s"]) < float(row["cpu_high_s"])


def test_an_estimate_takes_a_shard_with_nothing_to_audit():
    count = "queens --size 9 --audit 0.001 --estimate"
    assert all(float(printed_rows(f"{count} --shard {i}/2")[0]["cpu_s"]) > 0 for i in range(2))


def test_a_long_count_is_recorded_unasked_with_the_runs_before_it(start):
    run("queens --size 12")
    assert not list(Path().iterdir())

    process = start("queens --size 8,23 --threads 1")
    wait_until(lambda: any("checkpoints" in path.read_text() for path in Path().glob("*/*/*.log")))
    process.send_signal(signal.SIGINT)
    said = process.communicate()[1]
    [folder] = Path("results").glob("queens-*")
    assert f"it is recorded in {folder}" in said and "--kernel parity" in said
    assert column(folder, "queens_runs", "solutions") == ["92"]

    [state] = printed_rows(f"status {folder}")
    assert state["left_s"] == "" and " left" not in said  # The pace has not settled.
    command = shlex.split(said.split("to resume: ")[1])[1:]
    resumed = run([*command, "--time-limit", "0.01"])
    assert f"run 2 resumes with {state['tasks_done']} of" in resumed.stderr
    assert not Path(folder, "set-aside").exists()


def test_a_long_count_goes_on_where_it_cannot_be_recorded(start):
    Path("results").touch()
    process = start("queens --size 23 --threads 1 --quiet")
    assert "not being recorded" in process.stderr.readline()
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 143


@pytest.mark.parametrize(("asked", "keeps_one"), [("", False), ("--threads 1", True)])
def test_the_commands_of_status_take_all_from_this_machine(asked, keeps_one):
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    count = f"{TOY} squares --size 300 --pause 100 {asked}"
    run(f"{count} --shard 0/2 --time-limit 0.001 --out t/0", launcher=one_core)
    run(f"{count} --out here")
    shown = run(f"{TOY} status t").stdout
    for heading in ("To continue", "To run shard I"):
        command = shown.split(f"{heading}: boardbench ")[1].splitlines()[0]
        run(f"{TOY} {command.replace('I', '1')}")
    expected = ["1"] if keeps_one else column("here", "squares_runs", "threads")
    assert [column(f"t/{index}", "squares_runs", "threads") for index in "01"] == [expected] * 2


def test_merge_says_that_devices_were_mixed():
    for index in range(3):
        run(f"queens --size 10 --kernel join --shard {index}/3 --out shards/{index}")
    edit_runs("shards/1", lambda record: record.update(device="A card"))
    assert "mixed" in run("merge shards --out merged").stdout
    assert column("merged", "queens_runs", "device") == ["mixed"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_merge_leaves_nothing(start, stop):
    """A pipe in place of the shard's puzzles holds the merge up, once it has begun to write."""
    run("sudoku --givens 40 --seed 1 --restarts 1 --shard 0/1 --out shard")
    [puzzles] = (path for path in Path("shard").rglob("*.txt"))
    puzzles.unlink()
    os.mkfifo(puzzles)
    process = start("merge shard --out merged")
    with puzzles.open("w"):
        assert Path("merged/.merging").exists()
        process.send_signal(stop)
        time.sleep(0.2)
    assert process.wait() == 128 + stop
    assert not Path("merged").exists()


def test_status_follows_a_count_from_running_to_finished(start):
    process = start(f"{TOY} squares --size 3000 --pause 1000 --threads 1 --out 'my count'")
    force_checkpoint([process.pid], "my count")
    [row] = printed_rows(f"{TOY} status 'my count'")
    assert (row["state"], row["tasks"], row["command"]) == ("running", "3000", "")
    assert int(row["tasks_done"]) > 0 and float(row["left_s"]) > 0

    process.send_signal(signal.SIGINT)
    process.communicate()
    before = contents("my count")
    shown = run(f"{TOY} status 'my count'").stdout
    assert "interrupted" in shown and contents("my count") == before
    command = shlex.split(shown.split("To continue: boardbench ")[1].splitlines()[0])
    run([TOY, *command, "--threads", "16"])
    assert [row["state"] for row in printed_rows(f"{TOY} status 'my count'")] == ["finished"]


def test_status_of_a_parent_names_the_shards_to_run_and_how():
    count = f"{TOY} squares --size 600 --pause 1000 --threads 4"
    run(f"{count} --shard 0/6 --out shards/0")
    run(f"{count} --shard 2/6 --out shards/2")
    run(f"{count} --shard 3/6 --time-limit 0.001 --out shards/3")
    states = [row["state"] for row in printed_rows(f"{TOY} status shards")]
    assert states == ["finished", "finished", "timed out"]
    shown = run(f"{TOY} status shards").stdout
    assert "2 of 6 shards finished" in shown and "Missing or stopped: 1,3-5\n" in shown

    command = shown.split("To run shard I: boardbench ")[1].splitlines()[0]
    for index in "1345":
        run(f"{TOY} {command.replace('I', index)}")
    assert "boardbench merge shards" in run(f"{TOY} status shards").stdout
    run(f"{TOY} merge shards --out merged")
    assert column("merged", "squares_runs", "status") == ["ok"]


@pytest.mark.parametrize("path", ["absent", "."])
def test_status_names_what_is_no_results_folder(path):
    assert f"{path} is not a results folder" in refusal(f"status {path}")


def test_an_earlier_revision_can_be_asked_for_and_is_kept_on_resuming():
    count = "queens --size 28 --kernel join --threads 1 --time-limit 0.01"
    run(f"{count} --out latest")
    run(f"{count} --revision 1 --out earlier")
    run(f"{count} --out earlier --resume")
    assert [column(folder, "jobs", "revision") for folder in ("latest", "earlier")] == [
        ["2"],
        ["1"],
    ]
    assert column("latest", "queens_runs", "tasks") != column("earlier", "queens_runs", "tasks")
