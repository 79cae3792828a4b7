"""Whole reports, as a user gets them."""

import csv
import errno
import html
import re
from pathlib import Path

import pytest

from boardbench.page.writing import write_report
from boardbench.results.errors import InputError
from boardbench.workloads import load_study
from synthetic import Folder, around, random_steps


def report(folder):
    """The page's markup, without its styles and scripts."""
    page = write_report(load_study([folder.path]), folder.path).read_text(encoding="utf-8")
    return re.sub(r"<(style|script)\b.*?</\1>", "", page, flags=re.DOTALL)


def words(folder):
    """What the page says, which is never that something is not a number or took no time."""
    shown = html.unescape(re.sub(r"<[^>]*>", " ", report(folder)))
    assert not re.search(r"\b(nan|NaN|inf|None)\b|(?<![\d.])0(\.0+)? [mµn]?s\b", shown)
    return shown


def figures(folder):
    return {path.stem for path in (folder.path / "plots").glob("*.png")}


def test_queens_only_through_a_link_to_the_script(folder, script, tmp_path):
    for size in (8, 9):
        folder.runs(folder.queens(size), around(size))
    link, out = tmp_path / "boardbench-report", tmp_path / "elsewhere"
    link.symlink_to(script("report.py", "--help").args[1])
    done = script(link, folder.write(), "--out", out)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{out / 'report.html'}\n", "")
    assert not (folder.path / "plots").exists()
    assert (out / "plots/queens-time.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "plots/queens-time.pdf").read_bytes().startswith(b"%PDF")
    page = (out / "report.html").read_text(encoding="utf-8")
    assert set(re.findall(r"""(?:src=|href=|url\(|@import )["']?(#|[^"')]*)""", page)) == {
        "#",
        "data:,",
    }
    assert "Example CPU" in page and "GCC 12" in page and "Sudoku" not in page


def test_sudoku_only(folder):
    job = folder.sudoku()
    folder.runs(job, around(0.01))
    folder.restarts(job, random_steps(1000, 20, job["max_steps"]))
    folder.write()
    assert "gives 2,000 solved grids a second" in words(folder)
    drawn = {"grid-rate", "collisions-job-1", "solved-job-1", "race-job-1", "grid-9"}
    assert figures(folder) == drawn | {"tail-job-1"}


def test_one_run(folder):
    folder.runs(folder.queens(), [0.25])
    folder.write()
    shown = words(folder)
    assert "simd at N=8 on 1 thread takes 250 ms." in shown
    assert "–" not in shown
    assert figures(folder) == {"queens-method"}


def test_all_timed_out(folder):
    for job in (folder.queens(20), folder.queens(21), folder.sudoku()):
        for threads in (1, 2):
            folder.runs(job, [1, 1], threads, status="timeout")
    folder.write()
    shown = words(folder)
    assert "12 runs of 3 jobs; 12 timed out" in shown
    assert "Main findings" not in shown and "Timed out: simd, N=20; simd, N=21" in shown


def test_no_restart_solved(folder):
    job = folder.sudoku()
    folder.runs(job, [1], solved=0)
    folder.restarts(job, [job["max_steps"]] * 20)
    folder.write()
    assert "No solved grid: climb, 9×9" in words(folder)
    assert figures(folder) == {"collisions-job-1", "solved-job-1"}


def test_unsolvable_puzzles_are_told_and_do_not_count_as_failures(folder):
    for method, solved in (("climb", 4), ("tabu", 12)):
        job = folder.sudoku(method=method, instance="mixed.txt")
        folder.runs(job, [solved**2], solved=solved, unsolvable=4)
    folder.write()
    shown = words(folder)
    assert shown.count("4 unsolvable") == 2
    assert re.search(r"climb at .* succeeds in 25% of its tries", shown)


def test_torn_and_unfinished(folder):
    folder.manifest["planned_runs"] = 10
    folder.runs(folder.queens(), [1, 2])
    folder.restarts(folder.sudoku(), [10, 20])
    for table in folder.write().glob("[qs]u[ed]*.csv"):
        table.write_bytes(table.read_bytes()[:-5])
    shown = words(folder)
    assert "it has 1 of 10 runs" in shown
    for name in ("queens_runs", "sudoku_restarts", "sudoku_curves"):
        assert f"The last row of {name}.csv is incomplete and was left out" in shown


def test_nothing_has_run_yet(folder):
    folder.write()
    assert "No run has finished yet" in words(folder)


def test_a_merged_count_above_2_to_the_53_is_exact(folder):
    total, distinct = 234_907_967_154_122_528, 29_363_495_934_315_694
    folder.runs(folder.queens(27), [""], timing="merged", solutions=total, distinct=distinct)
    folder.write()
    shown = words(folder)
    assert f"{total:,}" in shown and f"{distinct:,}" in shown


def test_a_wrong_answer_is_announced_and_not_shown(folder):
    job = folder.queens()
    folder.runs(job, [1], solutions=12345)
    folder.runs(job, [1], status="wrong")
    folder.write()
    shown = words(folder)
    assert "1 job gave a wrong answer" in shown and "12,345" not in shown


def test_names_stay_text(folder):
    name = '=1+1,"<b>"$\\nosuch{$ {{7*7}} 数独.txt'
    folder.runs(folder.sudoku(instance=f"'{name}"), [1])
    folder.write()
    page = report(folder)
    assert "<b>" not in page
    assert f"“{name}”" in html.unescape(page)
    assert figures(folder) == {"grid-rate"}


def test_a_name_may_start_with_an_underscore(newer):
    for size in (1, 2):
        newer.runs(newer.job("command", size, "_mine", command="x"), [size], exit_status=0)
    newer.write()
    assert ">_mine</text>" in report(newer)


def test_each_table_is_also_a_file(folder):
    folder.runs(folder.queens(method="=1+1"), [0.25])
    folder.write()
    report(folder)
    [row] = csv.DictReader((folder.path / "plots/all-times.csv").read_text().splitlines())
    assert (row["Series"], row["Median (s)"]) == ("'=1+1", "0.25")
    assert "=1+1 & 250 ms" in (folder.path / "plots/all-times.tex").read_text()


def test_a_full_disk_names_the_file_and_leaves_the_earlier_report(folder, monkeypatch):
    folder.runs(folder.queens(), [1])
    folder.write()
    report(folder)
    before = {path: path.stat().st_mtime_ns for path in folder.path.rglob("*.*")}
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if path.suffix != ".html":
            return write_bytes(path, content)
        write_bytes(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match=r"No space left on device: 'report\.html'"):
        report(folder)
    assert {path: path.stat().st_mtime_ns for path in folder.path.rglob("*.*")} == before


def test_a_new_report_removes_only_the_figures_of_the_old_one(folder):
    folder.runs(folder.queens(), [1])
    folder.write()
    report(folder)
    (folder.path / "plots/mine.png").touch()
    for table in ("queens_runs.csv", "summary.csv"):
        (folder.path / table).unlink()
    report(folder)
    assert figures(folder) == {"mine"}


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [("folder", 2, "does not exist"), ("column", 2, "no column 'size'"), ("output", 1, "plots")],
)
def test_a_failure_is_one_line(folder, script, fault, status, cause):
    folder.queens()
    if fault == "column":
        del folder.tables["jobs"][0]["size"]
    if fault != "folder":
        (folder.write() / "plots").touch()
    done = script("report.py", folder.path)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_a_folder_that_holds_no_results_is_named(folder, script, tmp_path):
    (tmp_path / "photos").mkdir()
    done = script("report.py", folder.write(), tmp_path / "photos")
    assert done.returncode == 2 and "photos is not a results folder" in done.stderr


@pytest.mark.parametrize("labels", [["one"], ["same", "same"], ["a", " "]])
def test_each_folder_needs_one_label_of_its_own(folder, newer, labels):
    with pytest.raises(InputError, match="--label"):
        load_study([folder.write(), newer.write()], labels)


def test_folders_of_one_name_are_labelled_by_their_paths(tmp_path):
    for machine in ("laptop", "server"):
        (tmp_path / machine).mkdir()
    paths = [Folder(tmp_path / machine / "out").write() for machine in ("laptop", "server")]
    assert [source.label for source in load_study(paths).sources] == ["laptop/out", "server/out"]


def test_stored_warnings_and_the_command_to_repeat_are_at_the_top(newer):
    newer.runs(newer.job("command", "", "mine", command="./solver"), [1], exit_status=0)
    newer.add("warnings", kind="busy", job="", run="", message="the machine is busy")
    newer.write()
    top = words(newer).partition("Contents")[0]
    assert "the machine is busy" in top and "Nothing to check against: mine" in top
    assert "boardbench sweep newer-manifest.json --allow-commands --out" in top


def test_a_secret_is_in_nothing_that_the_report_writes(current):
    command = "API_TOKEN=abc123 DB_PASSWORD='ab c123' ./prog --api-key=abc123 max_tokens=5"
    current.manifest["plan"] = {"blocks": [{"run": [command], "param": ["secret=abc123"]}]}
    job = current.program(command, command=command, params={"secret": "abc123"})
    current.runs(job, around(1), exit_status=0)
    current.add("warnings", kind="busy", job=1, run="", message=f"{command} was disturbed")
    current.write()
    assert "API_TOKEN=*** DB_PASSWORD=*** ./prog --api-key=*** max_tokens=5" in words(current)
    written = current.path / "report.html", *current.path.glob("plots/*.[ct]*")
    assert not any("c123" in path.read_text() for path in written)


def test_the_command_under_a_figure_does_not_spell_out_the_home(current, monkeypatch):
    monkeypatch.setenv("HOME", str(current.path.parent))
    current.runs(current.queens(), [1])
    current.write()
    page = report(current)
    assert "plot.py ~/current --x method" in page and str(current.path.parent) not in page


def test_a_set_of_problems_has_no_row_or_figure_for_each(current):
    for number in range(60):
        for name, status in (("quick", "ok"), ("slow", "unsolved" if number % 2 else "ok")):
            job = current.program(name, params={"problem": f"uf-{number}.cnf"})
            current.runs(job, [number + 1], status=status, exit_status=10)
    current.write()
    shown = words(current)
    assert "30 gave up" in shown and "slow, 60 problems" in shown
    assert "Unsolved: slow (30 problems)." in shown
    tables = "".join(path.read_text() for path in current.path.glob("plots/*.csv"))
    assert "slow" in tables and "uf-" not in tables and len(figures(current)) <= 4
