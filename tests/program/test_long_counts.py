"""--estimate and status. The toy's tasks sleep, so no test here waits on a busy processor."""

import shlex
import signal
from pathlib import Path

import pytest

from harness import TOY, column, contents, force_checkpoint, printed_rows, refusal, run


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
