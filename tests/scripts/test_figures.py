"""What the figures and their tables show, without writing them."""

import pandas as pd
import pytest

from boardbench.figures.panels import LINES, MAX_PANELS
from boardbench.figures.plot import Axis, Mark, Plot
from boardbench.figures.style import Style, label_colour
from boardbench.figures.timeline import busy_spans
from boardbench.page import writing
from boardbench.results.estimate import Estimate
from boardbench.workloads import load_study
from synthetic import MACHINE, Folder, add_queens_study, add_sudoku_study, around


def sections_of(*folders):
    chapters = writing.draw(load_study([folder.write() for folder in folders]))
    return {section.title: section for each in chapters.values() for section in each}


def column(section, name):
    return [row[section.table.header.index(name)] for row in section.table.rows]


def legend(plot):
    plot.finish()
    return [text.get_text() for each in plot.figure.legends for text in each.get_texts()]


def names(sections):
    return [plot.name for section in sections.values() for plot in section.plots]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("study") / "results")
    return sections_of(add_sudoku_study(add_queens_study(folder)))


def test_the_tasks_of_an_audit_stand_beside_the_count(folder):
    folder.runs(folder.queens(8), around(1))
    for task in range(3):
        folder.add("queens_audit", job=1, size=8, task=task, counted=4, recounted=4)
    section = sections_of(folder)["Solutions by board size"]
    assert column(section, "Tasks that an audit confirmed") == ["3"]


def test_every_logarithmic_axis_shows_two_ticks_or_more(study):
    for plot in (plot for section in study.values() for plot in section.plots):
        low, high = plot.axes.get_ylim()
        shown = [tick for tick in plot.axes.get_yticks() if low <= tick <= high]
        assert len(shown) > 1 or plot.axes.get_yscale() != "log", plot.name


def test_a_line_that_others_cover_is_drawn_wider():
    plot = Plot("lines", "Lines", Axis("x"), Axis("y"))
    for label, level in (("under", 1), ("between", 1), ("apart", 2), ("over", 1)):
        plot.series(label, Style("black"), [Mark(x, Estimate(level * x)) for x in (1, 2, 3)])
    plot.finish()
    under, between, apart, over = (line.get_linewidth() for line in plot.axes.lines)
    assert under > between > over == apart


def test_one_wild_interval_does_not_flatten_the_speed_ups(folder):
    job = folder.queens(10)
    folder.runs(job, around(1))
    folder.runs(job, around(0.6), 2, summary={"speedup_low": 1.5, "speedup_high": 11})
    (plot,) = sections_of(folder)["Speed-up by threads"].plots
    assert 2 < plot.axes.get_ylim()[1] <= 3


def test_every_figure_has_a_labelled_axis_and_its_data(study):
    plots = [plot for section in study.values() for plot in section.plots]
    assert all(plot.axes.get_xlabel() for plot in plots if plot.axes.axison)
    assert all(plot.rows and {*map(len, plot.rows)} == {len(plot.header)} for plot in plots)
    assert all(section.table.rows for section in study.values())


def test_the_figures_of_version_1_0_keep_their_names(study):
    released = """
        queens-time-1 queens-isa-10-1x1 split-depth-job-4 queens-solutions queens-first-row-8
        speedup-queens efficiency-queens ranks-time-queens ranks-speedup-queens timeline-job-4
        timeline-job-5 prediction-job-4 grid-rate-job-6 givens-success-9
        givens-time-9 collisions-job-6 collisions-job-10 solved-job-6 solved-job-10
        race-job-8 grid-9
    """
    assert set(released.split()) <= set(names(study))


def test_growth_factor_is_in_the_legend(study):
    assert legend(study["Time by size"].plots[0]) == ["bitmask (5.00× per size)"]


def test_a_method_keeps_its_colour(study):
    line = study["Time by size"].plots[0].axes.lines[0]
    bar = study["Time by instruction set"].plots[0].axes.patches[0]
    assert line.get_color() == "#009E73"
    assert bar.get_facecolor() == pytest.approx((0, 0x72 / 255, 0xB2 / 255, 1))


def test_amdahl_fit_leaves_out_oversubscribed_and_timed_out_points(study):
    keys = legend(study["Speed-up by threads"].plots[0])
    assert {"simd, depth 2 (10% serial)", "more threads than cores", "timed out"} <= set(keys)


def test_idle_time_and_prediction_follow_the_longest_task(study):
    assert column(study["Timeline of tasks"], "Idle") == ["50%", "0%"]
    assert column(study["Predicted speed-up on many cores"], "1,024 cores") == ["2.00×", "64.0×"]


def test_speedup_by_ranks(study):
    assert column(study["Scaling by ranks"], "Speed-up") == ["1.00×", "1.67×"]


def test_givens_show_the_hard_middle(study):
    section = study["Success and time by percentage given"]
    assert column(section, "Solved") == ["100%", "60%", "100%"]
    assert column(section, "Mean time") == ["1.00 ms", "500 ms", "100 µs"]
    assert section.findings[0].headline == "45% given"


def test_alternate_boxes_of_a_rectangular_grid_are_shaded(folder):
    folder.restarts(folder.sudoku(6), [10])
    boxes = sections_of(folder)["A finished grid"].plots[0].axes.patches
    assert [box.get_bbox().bounds for box in boxes] == [(0, 0, 3, 2), (3, 2, 3, 2), (0, 4, 3, 2)]


def test_jobs_with_identical_settings_are_told_apart(folder):
    for job in (folder.queens(), folder.queens()):
        folder.runs(job, [2])
        folder.runs(job, [1], threads=2)
    keys = legend(sections_of(folder)["Speed-up by threads"].plots[0])
    assert keys[:2] == ["simd, job 1", "simd, job 2"]


def test_many_lines_become_small_panels_on_shared_axes(folder):
    for size in range(8, 14):
        for method in ("bitmask", "simd", "join"):
            job = folder.queens(size, method)
            for threads in (1, 2, 4):
                folder.runs(job, around(size / threads ** (size / 14)), threads)
    section = sections_of(folder)["Speed-up by threads"]
    assert [plot.title for plot in section.plots] == [
        f"Speed-up: Queens, N={n}" for n in range(8, 14)
    ]
    assert all(plot.small and len(plot.layers) == 3 for plot in section.plots)
    assert len({plot.axes.get_ylim() for plot in section.plots}) == 1
    assert not section.notes and "Whiskers are" in section.caption


def test_too_many_panels_keep_the_best_the_worst_and_the_quoted(folder):
    speedups = {17: 0.5, 23: 1.99}
    for size in range(8, 40):
        for method in ("bitmask", "simd", "join"):
            job, time = folder.queens(size, method), 100 if size == 11 else 1
            folder.runs(job, [time])
            folder.runs(job, [time / speedups.get(size, 1.5)], threads=2)
    section = sections_of(folder)["Speed-up by threads"]
    titles = " ".join(plot.title for plot in section.plots)
    assert len(section.plots) == MAX_PANELS and "N=11" in section.findings[0].detail
    assert all(f"N={size}" in titles for size in (11, 17, 23))
    assert "27 of 96 lines" in section.notes[0] and len(section.table.rows) == 192


def test_a_fit_needs_three_sizes_and_a_timeout_is_no_time(folder):
    folder.runs(folder.queens(8), [0.1])
    folder.runs(folder.queens(9), [0.2])
    folder.runs(folder.queens(10), [0.4], status="timeout")
    section = sections_of(folder)["Time by size"]
    (plot,) = section.plots
    assert legend(plot)[0] == "simd" and not section.notes
    assert (
        "Stopped at the limit of 400 ms" in plot.tips[-1].words
        and "Median" not in plot.tips[-1].words
    )
    assert plot.axes.get_ylabel() == "Median wall time\nlog scale"
    assert "200 ms" in [label.get_text() for label in plot.axes.get_yticklabels()]


def test_tuning_has_a_band_over_its_seeds(newer):
    for seed in range(1, 7):
        for tenure in (0, 1, 2, 4):
            job = newer.sudoku(method="tabu", seed=seed, tabu_tenure=tenure)
            newer.runs(job, [seed * (tenure + 1)], solved=10 * (seed > 1))
    section = sections_of(newer)["Time by tabu tenure"]
    (plot,) = section.plots
    assert [row[2] for row in plot.rows] == pytest.approx([21 / 50 * n for n in (1, 2, 3, 5)])
    assert all(row[3] < row[2] < row[4] for row in plot.rows)
    assert section.caption.endswith("Bands are 95% intervals over the seeds.")


def test_the_time_spent_adds_up_and_balance_is_drawn_by_depth(latest):
    factors = {"scheduling_efficiency": 0.9, "work_scaling": 0.8}
    for depth, balance in ((1, 0.5), (2, 1)):
        job = latest.queens(split_depth=depth)
        for scheduler in ("static", "steal"):
            common = {"tasks": [1] * 4 * depth, "scheduler": scheduler}
            latest.runs(job, [1], **common)
            stored = factors | {"load_balance": balance}
            latest.runs(job, [1 / (2 * balance * 0.72)], 2, summary=stored, **common)
    sections = sections_of(latest)
    parts = {row[0]: row[2] for row in sections["Where the time went"].plots[0].rows[:4]}
    assert parts == pytest.approx(
        {"useful work": 36, "imbalance": 50, "overhead": 5, "slower work": 9}
    )
    (plot,) = sections["Load balance by split depth"].plots
    assert [row[:3] for row in plot.rows[:2]] == [("simd, static", 1, 50), ("simd, static", 2, 100)]
    assert "Time by scheduler" not in sections


def test_weak_scaling_is_never_drawn_as_a_speedup(latest):
    for threads, share in ((1, 1), (4, 0.8)):
        stored = {"scaling": "weak", "weak_efficiency": share, "speedup": "", "efficiency": ""}
        latest.runs(latest.sudoku(restarts=20 * threads), [1 / share], threads, summary=stored)
    sections = sections_of(latest)
    assert column(sections["Weak scaling"], "Weak efficiency") == ["100%", "80%"]
    assert "Speed-up by threads" not in sections


@pytest.mark.parametrize(
    ("scheduler", "by_hand"),
    [("queue", [32 / 16.5, 32 / 8.5, 32 / 8]), ("static", [32 / 20, 32 / 14, 32 / 8])],
)
def test_the_prediction_stands_beside_the_measured_speedup(newer, scheduler, by_hand):
    job = newer.queens()
    newer.runs(job, around(32), tasks=[8, 4] + [1] * 2 + [1.5] * 12, scheduler=scheduler)
    for threads in (2, 4, 16):
        newer.runs(job, around(16), threads, scheduler=scheduler)
    section = sections_of(newer)["Speed-up by threads"]
    assert [cell.values[0] for cell in column(section, "Predicted")[1:]] == pytest.approx(
        by_hand, rel=0.03
    )
    assert column(section, "Its error")[3] == "+100.0%"


def test_a_metric_has_a_figure_along_its_parameter(latest):
    for depth in (1, 2):
        job = latest.job("command", "", "mine", command="./mine")
        latest.add("parameters", job=job["job"], name="depth", value=depth)
        for run in latest.runs(job, around(1), isa="", scheduler=""):
            latest.add("results", run=run["run"], name="cuts", value=-depth * run["repeat"])
    section = sections_of(latest)["Metrics"]
    assert [row[1:5] for row in section.plots[0].rows] == [(1, -3.5, -6, -1), (2, -7, -12, -2)]


def test_all_times_lists_the_wrong_and_the_failed(folder):
    for method, status in (("simd", "ok"), ("join", "wrong"), ("classic", "failed")):
        folder.runs(folder.queens(method=method), [1], status=status)
    assert column(sections_of(folder)["All times"], "Status") == ["", "wrong", "failed"]


def test_one_interrupted_task_in_every_run_does_not_cap_the_prediction(folder):
    job = folder.queens()
    for noisy in range(3):
        lengths = [15 if task == noisy else 1 for task in range(420)]
        folder.runs(job, [sum(lengths)], tasks=lengths)
    assert column(sections_of(folder)["Predicted speed-up on many cores"], "1,024 cores") == [
        "420×"
    ]


def test_a_timeline_closes_only_the_gaps_too_short_to_draw():
    tasks = pd.DataFrame({"lane": [0, 1, 0, 0], "start": [0, 0, 1.001, 3], "end": [1, 4, 2, 4]})
    assert busy_spans(tasks, 0.01).values.tolist() == [[0, 0, 2], [0, 3, 4], [1, 0, 4]]


def test_the_ideal_line_stops_at_the_physical_cores(newer):
    newer.manifest["machine"] = MACHINE | {"cores": 2}
    job = newer.queens()
    for threads in (1, 2, 4):
        stored = {"speedup": 1.7, "speedup_low": 1.11, "speedup_high": 1.99}
        newer.runs(job, around(1 / threads), threads, summary=stored)
    section = sections_of(newer)["Speed-up by threads"]
    assert list(section.plots[0].axes.lines[-1].get_xdata()) == [1, 2]
    assert column(section, "95% interval")[1] == "1.11× – 1.99×"


def test_schedulers_have_bars_a_verdict_and_one_timeline(newer):
    job = newer.queens()
    for scheduler, time in (("static", 2), ("queue", 1.001), ("steal", 1)):
        times = around(time)[:: -1 if scheduler == "queue" else 1]
        newer.runs(job, times, threads=2, tasks=[3, 1, 1], scheduler=scheduler)
    sections = sections_of(newer)
    section = sections["Time by scheduler"]
    verdicts = dict(zip(column(section, "Scheduler"), column(section, "Verdict"), strict=True))
    assert verdicts == {"static": "slower", "queue": "tied", "steal": "tied"}
    assert column(sections["Rankings"], "Place") == ["1=", "1=", "3"]
    (plot,) = sections["Timeline of tasks"].plots
    assert [row[0] for row in plot.rows] == [name for name in verdicts for _ in range(3)]


def test_an_unknown_workload_gets_the_general_figures(newer):
    for size in (100, 200):
        first = newer.job("knights", size, "plain", depth=1)
        rivals = [newer.job("knights", size, "clever", depth=depth) for depth in (1, 2)]
        for job in (first, *rivals):
            stored = {"relative": 0.5, "relative_to": first["job"]}
            for threads in (1, 2):
                newer.runs(job, around(size), threads, tasks=[1, 1], summary=stored, tours=7)
    drawn = {
        "knights-time-1",
        "speedup-knights",
        "ranking-knights-job-4-2-threads",
        "depth-job-5",
        "timeline-job-4",
    }
    assert drawn <= set(names(sections_of(newer)))


def test_a_program_that_counts_queens_is_drawn_beside_the_kernels(newer):
    for size in (8, 9):
        newer.runs(newer.queens(size), around(1))
        mine = newer.job("command", size, "mine", command="./mine {size}", expect="queens")
        newer.runs(mine, around(3), isa="", scheduler="", exit_status=0, peak_memory_bytes=3 << 20)
    sections = sections_of(newer)
    assert [key.split()[0] for key in legend(sections["Time by size"].plots[0])] == ["simd", "mine"]
    assert column(sections["Commands and their memory"], "Peak memory") == ["3.00 MiB"] * 2


def test_a_label_keeps_its_colour_in_every_figure(folder, newer):
    study = load_study([add_queens_study(each).write() for each in (folder, newer)], ["A", "B"])
    colours = {source.label: label_colour(source) for source in study.sources}
    plots = [plot for each in writing.draw(study).values() for s in each for plot in s.plots]
    seen = {
        (series[0], line.get_color())
        for plot in plots
        for series, layer in plot.layers.items()
        for line in plot.axes.lines
        if line.get_gid() == layer and series[0] in colours
    }
    assert seen == set(colours.items()) and len(set(colours.values())) == 2


def test_no_line_is_thinned_away_and_none_shares_a_colour(folder):
    for method in "abcdef":
        for size in (8, 9):
            job = folder.queens(size, method)
            for isa in ("avx2", "scalar"):
                folder.runs(job, [1], isa=isa)
    plots = sections_of(folder)["Time by size"].plots
    assert sum(len(plot.layers) for plot in plots) == 12
    for plot in plots:
        assert len({line.get_color() for line in plot.axes.lines}) == len(plot.layers) <= LINES


def test_a_line_over_sizes_crosses_those_that_have_no_vector_code(newer):
    for size, isa in ((6, "scalar"), (9, "avx2")):
        newer.runs(newer.sudoku(size, "exact"), [1], isa=isa)
    assert column(sections_of(newer)["Time by size"], "Size") == ["6", "9"]
