"""Folders of every format version open, whole. tests/fixtures/README.md says what each holds."""

import json
import random
import shutil
import subprocess
import sys
import time
import zlib
from pathlib import Path

import pytest

from harness import FIXTURES, ROOT, answers, column, contents, printed_rows, run, table

VERSIONS = sorted(path.name for path in FIXTURES.glob("format-*"))
# Format 4 works the ceiling out from the typical time of each task.
REVISED_CONCLUSIONS = {"speedup_ceiling"}


def resume(folder):
    # One search is a shell, whose contents differ from machine to machine.
    return f"sweep {folder}/manifest.json --out {folder} --resume --allow-commands --same-search"


def assert_holds_all_of(folder, original):
    """Every old column is in its place, with every old value."""
    for path in Path(original).glob("*.csv"):
        old, new = table(original, path.stem), table(folder, path.stem)
        assert len(old) == len(new), path
        for was, now in zip(old, new, strict=True):
            assert list(now)[: len(was)] == list(was), path
            # Version 2 also compared answers to different questions.
            is_corrected = now.get("relative_to") == now.get("job") != was.get("relative_to")
            kept = [key for key in was if not (is_corrected and key.startswith("relative"))]
            kept = [key for key in kept if key not in REVISED_CONCLUSIONS]
            assert [now[key] for key in kept] == [was[key] for key in kept], path
    assert not Path(folder, "set-aside").exists()
    assert json.loads(Path(folder, "manifest.json").read_text())["format_version"] == 4


@pytest.mark.parametrize("version", VERSIONS)
def test_a_finished_folder_resumes_whole_and_plots(version):
    shutil.copytree(FIXTURES / version / "finished", "out")
    run(resume("out"))
    assert_holds_all_of("out", FIXTURES / version / "finished")
    migrated = contents("out")
    run(resume("out"))
    assert contents("out") == migrated

    subprocess.run([sys.executable, ROOT / "scripts/report.py", "out"], check=True)
    assert "14,200" in Path("out/report.html").read_text()


@pytest.mark.parametrize("version", VERSIONS)
def test_an_interrupted_folder_carries_on(version):
    [state] = printed_rows(f"status {FIXTURES / version / 'interrupted'}")
    assert 0 < int(state["tasks_done"]) < int(state["tasks"])
    shutil.copytree(FIXTURES / version / "interrupted", "out")
    run(resume("out"))
    assert column("out", "queens_runs", "solutions") == ["92", "2279184"]
    assert column("out", "queens_runs", "timing") == ["measured", "resumed"]


@pytest.mark.parametrize("version", VERSIONS)
def test_shards_merge_with_each_other_and_with_new_ones(version):
    first = FIXTURES / version / "shard-0"
    run(f"merge {first} {FIXTURES / version / 'shard-1'} --out old")
    run(f"sweep {first}/manifest.json --shard 1/2 --out new")
    run(f"merge new {first} --out mixed")
    assert column("old", "queens_runs", "solutions") == ["92"]
    assert answers("mixed") == answers("old")


def test_format_1_keeps_the_checkpoint_before_a_timeout_and_loses_days_of_others():
    shutil.copytree(FIXTURES / "format-1/interrupted", "out")
    commit, checkpoint = Path("out/journal.log").read_text().splitlines(keepends=True)
    record = json.loads(commit[9:]) | {"after": 1, "tables": {}}
    record["commit"]["run"] |= {"status": "timeout", "tasks": 97, "tasks_done": 50}
    text = json.dumps(record)
    timeout = f"{zlib.crc32(text.encode()):08x} {text}\n"
    Path("out/journal.log").write_text(commit + checkpoint * 5000 + timeout)
    run(resume("out"))
    assert column("out", "queens_runs", "timing") == ["measured", "resumed"]
    assert column("out", "queens_runs", "solutions") == ["92", "2279184"]
    assert Path("out/journal.log").stat().st_size < 5000


def test_kills_during_a_migration_lose_and_double_nothing(start):
    original = FIXTURES / "format-1/finished"
    shutil.copytree(original, "timed")
    began = time.monotonic()
    run(resume("timed"))
    duration = time.monotonic() - began

    moments = random.Random(1)
    for attempt in range(30):
        folder = shutil.copytree(original, f"out-{attempt}")
        for _ in range(3):
            process = start(f"{resume(folder)} --quiet")
            time.sleep(moments.uniform(0.2, 1) * duration)
            process.kill()
            process.communicate()
        run(resume(folder))
        assert_holds_all_of(folder, original)
