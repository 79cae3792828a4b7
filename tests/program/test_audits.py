"""`audit`: recounting a sample of a count that has finished."""

import shutil
import signal
from pathlib import Path

import pytest

from harness import (
    FIXTURES,
    column,
    contents,
    edit_runs,
    printed_rows,
    refusal,
    run,
    table,
    wait_until,
)

COUNT = "queens --size 11 --kernel bitmask --distinct --threads 1"


def audited(folder):
    return sorted(map(int, column(folder, "queens_audit", "task")))


def times(folder):
    return [table(folder, name) for name in ("queens_runs", "tasks", "summary")]


def test_a_later_audit_takes_the_usual_sample_and_changes_no_time():
    run(f"{COUNT} --audit 20 --out during")
    run(f"{COUNT} --out after")
    before = times("after")
    done = run("audit after --percent 20")
    assert audited("after") == audited("during")
    assert f"{len(audited('after'))} without hashes" in done.stdout
    assert "this audit only tests the method" in done.stderr
    assert times("after") == before

    finished = contents("after")
    run("audit after --percent 20")
    run(f"{COUNT} --out after --resume")
    assert contents("after") == finished


def test_a_larger_audit_adds_only_the_tasks_that_are_left():
    run(f"{COUNT} --audit 5 --seed 3 --out out")
    run(f"{COUNT} --audit 40 --seed 3 --out whole")
    run(f"{COUNT} --audit 40 --seed 3 --out out --resume")
    assert audited("out") == audited("whole")
    run("audit out --percent 1")
    assert audited("out") == audited("whole")
    assert "hashes" not in run("audit out --percent 100").stdout
    assert audited("out") == list(range(int(column("out", "queens_runs", "tasks")[0])))

    rows = table("out", "queens_audit")
    Path("out/queens_audit.csv").unlink()
    run("audit out --percent 100")
    assert table("out", "queens_audit") == rows


def test_only_a_full_audit_catches_a_miscount_that_left_no_hash():
    run(f"{COUNT} --out out")

    def miscount(record):
        record["tally"][0] += 1

    edit_runs("out", miscount)
    run("audit out --percent 90")
    assert "the timed run miscounted" in run("audit out --percent 100", status=1).stderr
    assert column("out", "queens_runs", "status") == ["wrong"]


def test_an_audit_is_stopped_and_continued(start):
    run("queens --size 15 --kernel join --out out")
    before = times("out")
    process = start("audit out --percent 100 --threads 1")
    rows = Path("out/queens_audit.csv")
    wait_until(lambda: rows.exists() and rows.read_text().count("\n") > 1)
    process.send_signal(signal.SIGINT)
    assert "audit out --percent 100 --threads 1\n" in process.communicate()[1]
    [tasks] = map(int, column("out", "queens_runs", "tasks"))
    assert 0 < len(audited("out")) < tasks
    assert [row["state"] for row in printed_rows("status out")] == ["interrupted"]
    run("audit out --percent 100")
    assert audited("out") == list(range(tasks))
    assert times("out") == before


@pytest.mark.parametrize("version", ["format-1", "format-2"])
def test_earlier_formats_are_audited_finished_or_merged(version):
    old = FIXTURES / version
    shutil.copytree(old / "finished", "finished")
    run(f"merge {old / 'shard-0'} {old / 'shard-1'} --out merged")
    for folder, total in (("finished", 14200), ("merged", 92)):
        walls = column(folder, "queens_runs", "wall_s")
        run(f"audit {folder} --percent 100")
        assert sum(map(int, column(folder, "queens_audit", "recounted"))) == total
        assert column(folder, "queens_runs", "wall_s") == walls
        assert not Path(folder, "set-aside").exists()


@pytest.mark.parametrize(
    ("made_by", "percent", "cause"),
    [
        ("queens --size 20 --time-limit 0.001 --out out", 1, "out is unfinished"),
        ("queens --shard 0/2 --out out", 1, "merge the shards"),
        ("queens --shard 0/2 --out out/0", 1, "merge them first"),
        ("sudoku --restarts 1 --out out", 1, "no count that can be audited"),
        ("queens --out out", 0, "must be above 0"),
    ],
)
def test_what_cannot_be_audited_is_named_and_left_alone(made_by, percent, cause):
    run(made_by)
    before = contents("out")
    assert cause in refusal(f"audit out --percent {percent}")
    assert contents("out") == before
