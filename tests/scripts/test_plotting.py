"""boardbench.load, boardbench.plot and plot.py, and the report's use of them."""

import csv
import itertools
import math
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.colors import rgb_to_hsv, to_rgb

import boardbench
from boardbench.page import opening, writing
from boardbench.workloads import load_study
from synthetic import KERNELS, RUNTIMES, Folder, add_runtimes_study, around, runtime_s

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = sorted(path.parent for path in ROOT.glob("tests/fixtures/*/*/manifest.json"))


@pytest.fixture(scope="module")
def runtimes(tmp_path_factory):
    return add_runtimes_study(
        Folder(tmp_path_factory.mktemp("a") / "study", format_version=4)
    ).write()


@pytest.fixture
def table(plot_py, tmp_path):
    """The rows of the CSV that plot.py writes for some options."""

    def write(folder, options):
        plot_py(folder, *shlex.split(options), "--out", tmp_path / "table.csv")
        return read(tmp_path / "table.csv")

    return write


def read(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_folder_of_any_format_loads_whole(path):
    results = boardbench.load(path)
    stored = {int(row["run"]): row for each in path.glob("*_runs.csv") for row in read(each)}
    assert sorted(results.runs["run"]) == sorted(stored)
    ranked = read(path / "ranking.csv") if (path / "ranking.csv").exists() else []
    assert list(results.rankings["verdict"]) == [row["verdict"] for row in ranked]
    for run in results.runs.to_dict("records"):
        row = stored[run["run"]]
        assert (run["threads"], run["status"]) == (int(row["threads"]), row["status"])
        assert run["wall_s"] == pytest.approx(float(row["wall_s"] or "nan"), nan_ok=True)
    medians = [float(row["median_s"]) for row in read(path / "summary.csv") if row["median_s"]]
    assert sorted(results.series.get("median_s").dropna()) == pytest.approx(sorted(medians))


def test_large_counts_and_seeds_stay_exact_beside_empty_cells(current):
    total, seed = 234_907_967_154_122_529, 2**64 - 1
    current.runs(current.queens(27), [""], timing="merged", solutions=total)
    current.runs(current.sudoku(seed=seed), [1])
    current.results(current.runs(current.program("mine"), [1, 2]), paths=10**30 + 1)
    results = boardbench.load(current.write())
    for frame in (results.runs, results.series):
        for column, value in (("solutions", total), ("seed", seed), ("paths", 10**30 + 1)):
            assert {int(cell) for cell in frame[column].dropna()} == {value}


def test_a_name_of_the_users_never_hides_another_column(current):
    job = current.program("mine", params={"tasks": "01", "folder": "a"})
    current.results(current.runs(job, [2], time_s=0.5), speedup=7)
    (row,) = boardbench.load([current.write()], labels=["A"]).runs.to_dict("records")
    names = "tasks", "tasks parameter", "folder", "folder parameter", "speedup metric", "time_s"
    assert [row[name] for name in names] == [1, "01", "A", "a", 7, 0.5]


def test_time_by_cutoff_has_a_line_for_each_program(runtimes, table):
    rows = table(runtimes, "--x cutoff --y median_s --by method --where size=13 --where threads=2")
    assert [list(row) for row in rows] == [["cutoff", *RUNTIMES]] * 4
    for row, name in itertools.product(rows, RUNTIMES):
        assert float(row[name]) == pytest.approx(runtime_s(name, 13, 2, int(row["cutoff"])))


def test_against_a_serial_baseline_at_the_best_cutoff(runtimes, table):
    baseline = "--against method=bitmask --against threads=1"
    options = f"--x threads --y speedup --by method --panels size --best cutoff {baseline}"
    rows = table(runtimes, f"{options} --where method=cilk,simd --where size=13..20")
    assert [row["size"] for row in rows] == ["size 13"] * 2 + ["size 14"] * 2
    for row, name in itertools.product(rows, ("cilk", "simd")):
        size, threads = int(row["size"].split()[1]), int(row["threads"])
        by_hand = runtime_s("bitmask", size, 1) / runtime_s(name, size, threads)
        assert float(row[name]) == pytest.approx(by_hand)
        assert f"cilk: cutoff {size - 8}" in row["notes"]


def test_a_filter_keeps_the_rivals_that_lack_its_setting(runtimes, table):
    rows = table(runtimes, "--x method --y median_s --by size --where cutoff=4 --where threads=1")
    assert [row["method"] for row in rows] == [*KERNELS, *RUNTIMES]


def test_seeds_are_pooled_and_a_timeout_is_no_time(current, table):
    for noise, seed in itertools.product((0.5, 0.6), range(1, 8)):
        job = current.program("walk", params={"noise": noise}, seed=seed)
        status = "timeout" if (noise, seed) == (0.6, 7) else "ok"
        current.results(current.runs(job, [seed**2], status=status), flips=-seed)
    folder = current.write()
    assert [list(row.values()) for row in table(folder, "--x noise --y median_s")] == [
        ["0.5", "16", ""],
        ["0.6", "", "timed out"],
    ]
    assert float(table(folder, "--x noise --y time_s")[0]["time_s"]) == 20
    shares = [float(row["share_solved"]) for row in table(folder, "--x noise --y share_solved")]
    assert shares == pytest.approx([1, 6 / 7])
    assert table(folder, "--x noise --y flips --where seed=1..3")[0]["flips"] == "-2"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "--x size --y median_s --by method --where threads=1",
            r"^cutoff \(3, 4, 5 and 6\) varies",
        ),
        ("--x cutoff --y median_s --by method", r"^size .*; threads .* vary"),
        ("--x cutof --y median_s", "no column 'cutof'. The nearest: cutoff"),
        ("--x size --y time", "The nearest: median_s"),
        ("--x size --y median_s --where method=tb", "no series has method=tb. The nearest: tbb"),
        ("--x size --y median_s --where threads=7", "There are: 1 and 2"),
        ("--x size --y median_s --against method=serial", "no series has method=serial"),
        ("--x size --y steals --against method=simd", "give --y speedup"),
        ("--x size --y method", "holds words"),
        ("--x size --y median_s --by method --rename tb=TBB", "The nearest: tbb"),
        ("--x size --y median_s --width nan", "--width"),
        ("--x method --y par2_s", "plots/rankings.tex"),
        ("--x cutoff --y solutions", "has cutoff and a solutions"),
    ],
)
def test_a_request_that_cannot_be_met_names_the_cause(runtimes, table, options, message):
    with pytest.raises(boardbench.InputError, match=message):
        table(runtimes, options)


def test_a_line_never_mixes_a_setting_that_changes_along_it(current, table):
    for size, threads in ((8, 1), (9, 2)):
        current.runs(current.queens(size), [1], threads)
    with pytest.raises(boardbench.InputError, match=r"threads \(1 and 2\) varies"):
        table(current.write(), "--x size --y median_s")


def test_a_table_of_the_folder_is_never_overwritten(runtimes, plot_py):
    with pytest.raises(boardbench.InputError, match="would replace"):
        plot_py(runtimes, "--x", "size", "--y", "median_s", "--out", runtimes / "summary.csv")


def test_a_papers_figure_is_as_wide_as_asked_and_all_of_it_is_grey(runtimes, tmp_path):
    options = {"by": "method", "where": {"size": 14}, "best": "cutoff", "rename": {"tbb": "oneTBB"}}
    figure = boardbench.plot(
        boardbench.load(runtimes), "threads", "speedup", **options, width=3.3, grey=True
    )
    assert all(len(set(to_rgb(line.get_color()))) == 1 for line in figure.axes[0].lines[:-1])
    assert "oneTBB (cutoff 6)" in [words.get_text() for words in figure.legends[-1].get_texts()]
    drawn = figure.get_tightbbox(figure.canvas.get_renderer())
    assert (
        drawn.x0 >= 0 and drawn.y0 >= 0 and drawn.x1 <= 3.3 and drawn.y1 <= figure.get_figheight()
    )
    figure.savefig(tmp_path / "figure.pdf")
    pdf = (tmp_path / "figure.pdf").read_bytes()
    assert re.search(rb"MediaBox \[ 0 0 237\.6 ", pdf) and b"/Type3" not in pdf


def test_a_column_that_the_user_adds_can_be_drawn_as_bars(runtimes):
    results = boardbench.load(runtimes)
    kernels = results.series.query("workload == 'queens' and size == 12 and threads == 1")
    results.series = kernels.assign(ms=kernels["median_s"] * 1000).reset_index(drop=True)
    (axes,) = boardbench.plot(results, x="method", y="ms").axes
    assert [bar.get_height() for bar in axes.patches] == pytest.approx([10, 2.5])
    assert [label.get_text() for label in axes.get_xticklabels()] == list(KERNELS)


def add_ragged_study(folder, generator):
    """Methods that vary different settings, with some series missing, timed out or wrong."""

    def some(*values):
        return sorted(generator.sample(values, generator.randint(1, len(values))))

    for method in some("simd", "join", "a, b", "mine"):
        grid = some(8, 9, 10), some(1, 2, 3), some(1, 2), some("static", "steal"), some(1, 2, 8)
        for size, depth, seed, scheduler, threads in itertools.product(*grid):
            if generator.random() < 0.2:
                continue
            job = (
                folder.queens(size, method, depth)
                if method in ("simd", "join")
                else folder.program(method, size, params={"d": depth}, seed=seed, expect="queens")
            )
            status = generator.choices(("ok", "timeout", "wrong"), (20, 1, 1))[0]
            for count in {1, threads}:
                times = around(generator.uniform(0.1, 2), 2)
                folder.runs(job, times, count, scheduler=scheduler, status=status)
    return folder


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_the_command_under_each_figure_gets_the_same_numbers(
    seed, runtimes, current, plot_py, tmp_path
):
    path = add_ragged_study(current, random.Random(seed)).write() if seed else runtimes
    study = load_study([path])
    sections = [section for own in writing.draw(study).values() for section in own]
    plots = [plot for section in sections for plot in section.plots]
    assert seed or len(plots) <= 15
    asked = [plot for plot in plots if plot.arguments]
    assert asked and not any("no figure" in note for each in sections for note in each.notes)
    for plot in asked:
        command = opening.plot_command(study, Path("plot.py"), plot.name, plot.arguments)
        plot_py(*shlex.split(command)[1:], "--out", tmp_path / "again.csv")
        rows = list(csv.reader((tmp_path / "again.csv").read_text().splitlines()))
        first = 2 if "--panels" in plot.arguments else 1
        last = len(rows[0]) - (rows[0][-1] == "notes")
        cells = [float(cell) for row in rows[1:] for cell in row[first:last] if cell]
        drawn = [row[2] for row in plot.rows if "timed out" not in row[5] and math.isfinite(row[2])]
        assert sorted(cells) == pytest.approx(sorted(drawn)), command


def test_pip_installs_the_package_and_its_three_commands(tmp_path, runtimes):
    source, target = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    subprocess.run(
        ["cp", "-r", "pyproject.toml", "README.md", "scripts", source], cwd=ROOT, check=True
    )
    options = "--quiet", "--no-build-isolation", "--no-deps", "--no-index", "--target", target
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)

    def run(name, *arguments):
        command = [target / f"bin/boardbench-{name}", *arguments]
        environment = {"PYTHONPATH": str(target), "HOME": str(Path.home())}
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True)

    assert "--against" in run("plot", "--help").stdout
    assert "--fail-above" in run("compare", "--help").stdout
    run("report", runtimes, "--figures", "1", "--out", tmp_path / "out")
    assert "<code>boardbench-plot " in (tmp_path / "out/report.html").read_text()
    version = re.search(r"VERSION ([\d.]+) LANG", (ROOT / "CMakeLists.txt").read_text())[1]
    assert (target / f"boardbench-{version}.dist-info").is_dir()


def add_large_sizes(folder, threads=(1, 2)):
    for size, sched in itertools.product((25_000, 50_000, 100_000), ("static", "guided")):
        job = folder.program("collatz", size, params={"sched": sched})
        for count in threads:
            folder.runs(job, around(size / 3e6, 6), count)
    return folder.write()


@pytest.mark.parametrize("threads", [(1, 2), (1, 2, 3, 4)])
def test_no_tick_label_runs_into_another(current, threads):
    results = boardbench.load(add_large_sizes(current, threads))
    figure = boardbench.plot(results, "size", "median_s", by="sched", panels="threads")
    labels = [label for axes in figure.axes for label in axes.get_xticklabels()]
    boxes = [label.get_window_extent(figure.canvas.get_renderer()) for label in labels]
    assert len(boxes) >= 2 * len(threads)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_the_lines_of_a_lone_method_differ_in_hue(current):
    results = boardbench.load(add_large_sizes(current, [1]))
    (axes,) = boardbench.plot(results, "size", "median_s", by="sched").axes
    first, second = {rgb_to_hsv(to_rgb(line.get_color()))[0] for line in axes.lines}
    assert 0.15 < abs(first - second) < 0.85


def test_a_table_never_ignores_an_option_in_silence(current, plot_py, tmp_path):
    request = add_large_sizes(current, [1]), "--x", "size", "--y", "median_s", "--by", "sched"
    warned = plot_py(*request, "--log", "y", "--width", "3", "--out", tmp_path / "a.md")
    assert "ignores --log, --width" in warned
    too_long = "--rename", f"static={'x' * 40}", "--width", "2", "--out", tmp_path / "a.tex"
    with pytest.raises(boardbench.InputError, match="not even one column"):
        plot_py(*request, *too_long)


def test_the_rankings_have_the_problems_solved_and_par2(current):
    current.runs(current.program("mine"), [1])
    path = current.write()
    (path / "ranking.csv").write_text(
        "question,ranks,threads,series,method,place,baseline,ratio,ratio_low,ratio_high,verdict,"
        "reason,problems,solved,par2_s\nproblems,1,1,1,'-O3,1,1,1,,,best,,8,6,0.25\n"
    )
    (row,) = boardbench.load(path, labels=["A"]).rankings.to_dict("records")
    assert [row[name] for name in ("folder", "method", "solved", "par2_s")] == ["A", "-O3", 6, 0.25]
