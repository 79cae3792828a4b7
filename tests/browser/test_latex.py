"""The tables, as LaTeX with no packages sets them."""

import subprocess
import sys
from pathlib import Path

import pytest

import boardbench
from synthetic import Folder, add_queens_study, add_runtimes_study, add_sudoku_study, around

ROOT = Path(__file__).resolve().parents[2]
NAME = 'a--b "c" <d>|#%&~^'


def typeset(folder, tables, columns="onecolumn"):
    """LaTeX's log, and the text of its pages."""
    inputs = "".join(f"\\input{{{path}}}\\par\n" for path in tables)
    body = f"\\begin{{document}}\n{inputs}\\end{{document}}\n"
    (folder / "paper.tex").write_text(f"\\documentclass[{columns}]{{article}}{body}")
    options = {"cwd": folder, "check": True, "capture_output": True, "encoding": "latin-1"}
    log = subprocess.run(["pdflatex", "-halt-on-error", "paper"], **options).stdout
    return log, subprocess.run(["pdftotext", "-layout", "paper.pdf", "-"], **options).stdout


def test_each_table_of_a_report_fits_the_page_or_breaks_over_pages(tmp_path):
    folder = Folder(tmp_path / "results", format_version=2)
    add_sudoku_study(add_queens_study(folder))
    for size in range(70):
        job = folder.job("command", size, NAME, command="./" + "long/path_" * 12)
        folder.runs(job, around(1), isa="", scheduler="", exit_status=0)
    subprocess.run([sys.executable, ROOT / "scripts/report.py", folder.write()], check=True)
    log, pages = typeset(tmp_path, sorted((folder.path / "plots").glob("*.tex")))
    assert "Overfull" not in log
    assert "size 69" in pages and 'a--b"c"<d>|#%&~^' in pages.replace(" ", "")


def test_the_programs_own_table_keeps_a_name_as_it_was_typed(tmp_path):
    command = [ROOT / "build/boardbench", "command", "--run", "true", "--name", NAME]
    with (tmp_path / "times.tex").open("w") as table:
        subprocess.run([*command, "--format", "latex"], stdout=table, check=True)
    assert NAME.replace(" ", "") in typeset(tmp_path, ["times.tex"])[1].replace(" ", "")


def test_a_table_of_methods_by_sizes_is_one_tabular(tmp_path):
    folder = add_runtimes_study(Folder(tmp_path / "results", format_version=4)).write()
    options = "--x method --y median_s --by size --where threads=2 --best cutoff --out times.tex"
    command = [sys.executable, ROOT / "scripts/plot.py", folder, *options.split()]
    subprocess.run(command, cwd=tmp_path, check=True)
    log, pages = typeset(tmp_path, ["times.tex"])
    assert "Overfull" not in log and pages.count("Method") == 1 and "cutoff 6" in pages


@pytest.mark.parametrize(
    ("threads", "width", "columns", "tabulars"),
    [(2, None, "onecolumn", 1), (2, 3.17, "twocolumn", 1), (4, 3.17, "twocolumn", 2)],
)
def test_a_table_keeps_to_its_width_and_splits_only_if_it_must(
    tmp_path, threads, width, columns, tabulars
):
    folder = Folder(tmp_path / "results", format_version=4)
    for sched in ("static", "guided"):
        job = folder.program("collatz", 100_000, params={"sched": sched})
        for count in range(1, threads + 1):
            folder.runs(job, around(0.0234, 6), count)
    options = {"by": ["sched", "threads"], "width": width, "out": tmp_path / "times.tex"}
    boardbench.plot(boardbench.load(folder.write()), "size", "median_s", **options)
    log, pages = typeset(tmp_path, ["times.tex"], columns)
    assert "Overfull" not in log and pages.count("Size") == tabulars
    assert pages.count("(") == 2 * threads
