"""Whatever is done to a folder's files, no stored time is lost or measured again."""

import csv
import io
import random
import shutil
from pathlib import Path

import pytest

from harness import FIXTURES, answers, column, contents, refusal, run, table

STUDY = """seed = 3
threads = 1
[[queens]]
size = [6, 8]
audit = 50
[[sudoku]]
puzzles = "puzzles.txt"
givens = 40
instances = 2
restarts = 2
"""


def saved_by_a_spreadsheet(data, chance):
    def as_shown(field):
        try:
            return f"{float(field):.6G}"
        except ValueError:
            return field

    text = io.StringIO()
    rows = csv.reader(data.decode().splitlines())
    csv.writer(text, delimiter=chance.choice(",;")).writerows(map(as_shown, row) for row in rows)
    return text.getvalue().encode()


CONCLUSIONS = ("summary", "ranking", "warnings", "predictions", "cutoffs")  # Always written anew.
HARMLESS = {
    "crlf": lambda data, _: data.replace(b"\n", b"\r\n"),
    "bom": lambda data, _: b"\xef\xbb\xbf" + data,
    "no last newline": lambda data, _: data[:-1],
}
DAMAGE = HARMLESS | {
    "removed": None,
    "cut": lambda data, chance: data[: chance.randrange(len(data) - 1)],
    "extended": lambda data, _: data + b"my own note,1\n",
    "spreadsheet": saved_by_a_spreadsheet,
}


def record(arguments):
    Path("puzzles.txt").write_text(f"1{'.' * 80}\n.2{'.' * 79}\n")
    Path("study.toml").write_text(STUDY)
    run(f"sweep study.toml {arguments}")


def damaged_copies(original, how):
    """Makes `out` a copy with one file damaged, for each file in turn, and yields that file."""
    chance = random.Random(how)
    for name in sorted(path.relative_to(original) for path in contents(original)):
        shutil.rmtree("out", ignore_errors=True)
        path = Path(shutil.copytree(original, "out"), name)
        if how == "removed":
            path.unlink()
        else:
            path.write_bytes(DAMAGE[how](path.read_bytes(), chance))
        yield path


def times(folder):
    return [column(folder, f"{name}_runs", "wall_s") for name in ("queens", "sudoku")]


def check_resume(arguments, path, how, clean):
    before = contents("out")
    done = run(f"{arguments} --out out --resume", status=None)
    if done.returncode == 2:
        assert how not in HARMLESS and contents("out") == before, done.stderr
        assert path.suffix != ".csv" and path.name in done.stderr
        return
    assert done.returncode == 0, done.stderr
    assert times("out") == times(clean), path
    if not (path.name == "sudoku_races.csv" and how not in HARMLESS):
        assert answers("out") == answers(clean), path

    aside = contents("out/set-aside")
    assert all(str(place) in done.stderr for place in aside)
    if how in HARMLESS:
        assert not aside and table("out", "tasks") == table(clean, "tasks"), path
    if how == "extended" and path.stem not in CONCLUSIONS:
        assert any(b"my own note" in data for data in contents("out").values()), path


@pytest.mark.parametrize("how", DAMAGE)
def test_resume_after_damage_to_each_file(how):
    record("--repeat 2 --out clean")
    for path in damaged_copies("clean", how):
        check_resume("sweep study.toml --repeat 2", path, how, "clean")


@pytest.mark.parametrize("how", DAMAGE)
def test_resume_after_damage_to_each_table_of_format_1(how):
    original = FIXTURES / "format-1/finished"
    config = f"sweep {original}/manifest.json"
    run(f"{config} --out {shutil.copytree(original, 'clean')} --resume")
    for path in damaged_copies(original, how):
        # The winner of a race is also in its own table, but not in a journal of that version.
        if path.suffix == ".csv" and (path.stem != "sudoku_runs" or how in HARMLESS):
            check_resume(config, path, how, "clean")


@pytest.mark.parametrize("how", DAMAGE)
def test_merge_after_damage_to_each_file(how):
    for index in range(2):
        record(f"--shard {index}/2 --out shard-{index}")
    run("merge shard-0 shard-1 --out clean")
    for path in damaged_copies("shard-1", how):
        before = contents("out")
        shutil.rmtree("merged", ignore_errors=True)
        done = run("merge shard-0 out --out merged", status=None)
        assert contents("out") == before
        if done.returncode == 0:
            assert answers("merged") == answers("clean"), path
            continue
        assert done.returncode == 2 and how not in HARMLESS, done.stderr
        assert not path.stem.endswith(("runs", "tasks")) and not Path("merged").exists()
        if path.suffix == ".csv":  # The advice works.
            run("sweep out/manifest.json --out out --resume")
            run("merge shard-0 out --out merged")
            assert answers("merged") == answers("clean"), path


def test_runs_that_the_journal_lost_are_measured_again_only_on_request():
    study = "queens --repeat 5 --threads 1 --out out"
    run(study)
    stored = column("out", "queens_runs", "wall_s")
    journal = Path("out/journal.log")
    journal.write_text(journal.read_text().replace('"runs":{"3"', '"ruin":{"3"'))
    assert "move queens_runs.csv" in refusal(f"{study} --resume")

    Path("out/queens_runs.csv").rename("kept.csv")
    run(f"{study} --resume")
    now = column("out", "queens_runs", "wall_s")
    assert now[:2] + now[3:] == stored[:2] + stored[3:]
