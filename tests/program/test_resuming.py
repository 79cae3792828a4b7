import contextlib
import json
import os
import random
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (
    BUILD,
    TOY,
    answers,
    column,
    contents,
    force_checkpoint,
    refusal,
    run,
    table,
    wait_for_work,
    wait_until,
    write_mixed_study,
)

LONG_COUNT = "queens --size 16 --kernel bitmask --threads 1 --out out"


def assert_tasks_add_up(folder):
    """No run has task rows twice, or has lost any."""
    covered = {}
    for row in table(folder, "tasks"):
        covered[row["run"]] = covered.get(row["run"], 0) + int(row["tasks"])
    for row in table(folder, "queens_runs") + table(folder, "sudoku_runs"):
        assert covered.get(row["run"], 0) == int(row["tasks"]) or row["timing"] == "resumed"


def test_a_sweep_killed_again_and_again_ends_like_an_unbroken_one(start):
    sweep = write_mixed_study("repeat = 12")
    run(f"{sweep} --out whole")
    moments = random.Random(1)
    kills = 0
    while True:
        process = start(f"{sweep} --out broken --resume --quiet")
        # The first kills fall in the set-up. The later ones leave more and more time.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(moments.uniform(0, 0.002 * (kills + 1)))
        process.kill()
        if process.wait() == 0:
            break
        assert process.returncode == -signal.SIGKILL, process.stderr.read()
        kills += 1
    assert kills >= 20
    assert answers("broken") == answers("whole")
    assert_tasks_add_up("broken")


@pytest.mark.parametrize("limit", [100, 20_000, 150_000, 400_000])
def test_a_failing_write_ends_with_status_1_and_resumes(limit):
    sweep = write_mixed_study("repeat = 4")
    run(f"{sweep} --out whole")
    limit = min(limit, max(map(len, contents("whole").values())) * 9 // 10)
    done = run(
        f"{sweep} --out full",
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "cannot write full/" in done.stderr
    run(f"{sweep} --out full --resume")
    assert answers("full") == answers("whole")
    assert_tasks_add_up("full")


def test_a_killed_count_carries_on_from_its_checkpoint(start):
    process = start(LONG_COUNT)
    force_checkpoint([process.pid], "out")
    assert "another process" in refusal(f"{LONG_COUNT} --resume")
    process.kill()
    process.wait()
    run(f"{LONG_COUNT} --resume")
    [row] = table("out", "queens_runs")
    assert (row["status"], row["timing"], row["solutions"]) == ("ok", "resumed", "14772512")
    assert sum(map(int, column("out", "tasks", "tasks"))) < int(row["tasks"])
    assert column("out", "summary", "median_s") == [""]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_the_work_and_prints_how_to_resume(start, number):
    Path("my study.toml").write_text("[[sudoku]]\nrestarts = 60_000\nrows = 10\nthreads = 1\n")
    process = start(["sweep", "my study.toml", "--out", "it's out"])
    wait_for_work("it's out")
    process.send_signal(number)
    messages = process.communicate(timeout=60)[1]
    assert process.returncode == 128 + number
    run(shlex.split(messages.split("to resume: ")[1].splitlines()[0])[1:])
    [row] = table("it's out", "sudoku_runs")
    assert (row["status"], row["timing"], row["solved"]) == ("ok", "resumed", "60000")
    assert f"seed {row['seed']}" in messages


@pytest.mark.parametrize("scheduler", ["static", "queue", "steal"])
def test_a_count_carries_on_after_each_time_limit_in_any_setting(scheduler):
    count = f"{TOY} squares --size 600 --pause 1000 --shard 1/2 --out out"
    done = []
    for _ in range(2):
        run(f"{count} --threads 2 --scheduler {scheduler} --time-limit 0.04 --resume")
        [row] = table("out", "squares_runs")
        assert row["status"] == "timeout"
        done.append(int(row["tasks_done"]))
    assert done[0] < done[1]
    run(f"{count} --threads 7 --scheduler queue --grain 3 --resume")
    [row] = table("out", "squares_runs")
    assert (row["status"], row["timing"], row["threads"]) == ("partial", "resumed", "7")
    assert sum(map(int, column("out", "tasks", "tasks"))) == 300

    run(f"{TOY} squares --size 600 --pause 1000 --shard 0/2 --threads 8 --out other")
    run(f"{TOY} merge other out --out merged")
    assert column("merged", "squares_runs", "sum") == [str(sum(k * k for k in range(600)))]
    assert len(table("merged", "squares")) == 600


def edit_manifest(folder, edit):
    path = Path(folder, "manifest.json")
    manifest = json.loads(path.read_text())
    edit(manifest)
    path.write_text(json.dumps(manifest))


def test_a_count_carries_on_where_its_isa_is_lacking():
    def as_if_begun_elsewhere(manifest):
        foreign = "sse4" if "neon" in manifest["machine"]["isas"] else "neon"
        manifest["plan"]["blocks"][0]["isa"] = manifest["environment"]["isas"] = [foreign]

    run("queens --size 16 --isa scalar --threads 1 --time-limit 0.1 --out out")
    edit_manifest("out", as_if_begun_elsewhere)
    run("sweep out/manifest.json --out out --resume --time-limit 100")
    [row] = table("out", "queens_runs")
    assert (row["solutions"], row["timing"]) == ("14772512", "resumed")


def test_a_study_keeps_its_settings_and_its_timeouts():
    study = "queens --size 24 --repeat 2 --time-limit 0.02 --out out"
    run(f"{study} --threads 1")
    before = contents("out")
    assert "threads is 2, not 1" in refusal(f"{study} --threads 2 --resume")
    run(f"{study} --threads 1 --resume")
    assert contents("out") == before


@pytest.mark.parametrize("part", ["commit", "cpu"])
def test_repeats_of_two_platforms_are_never_pooled(start, part):
    study = f"{TOY} squares --pause 1000 --threads 1 --repeat 4 --out out"
    process = start(study)
    wait_until(lambda: Path("out/tasks.csv").exists() and column("out", "summary", "runs"))
    process.kill()
    process.wait()
    edit_manifest("out", lambda manifest: manifest["platforms"][0].update({part: "another"}))
    assert "kept apart" in run(f"{study} --resume").stderr
    assert column("out", "summary", "platform") == ["1", "2"]
    assert sum(map(int, column("out", "summary", "runs"))) == 4
    assert "platforms" in column("out", "warnings", "kind")


@pytest.mark.parametrize("variable", ["NO_LOCKS", "LOCKS_ARE_EXHAUSTED"])
def test_a_file_system_without_locks_gets_one_warning(variable):
    environment = os.environ | {"LD_PRELOAD": str(BUILD / "tests/libno_locks.so"), variable: "1"}
    for command in ("queens --shard 0/1 --out shard", "merge shard --out merged"):
        assert run(command, env=environment).stderr.count("not locked") == 1
    assert column("merged", "queens_runs", "solutions") == ["92"]


def test_a_newer_format_is_refused():
    run("queens --out out")
    edit_manifest("out", lambda manifest: manifest.update(format_version=5))
    assert "format version 5" in refusal("queens --out out --resume")
