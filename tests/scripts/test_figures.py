"""What the figures and their tables show, without writing them."""

import math

import pandas as pd
import pytest

from boardbench.figures.overview import growth_factor
from boardbench.figures.plot import Axis, Mark, Plot
from boardbench.figures.style import Style, label_colour
from boardbench.figures.timeline import busy_spans
from boardbench.page import writing
from boardbench.results.estimate import Estimate
from boardbench.workloads import load_study
from synthetic import (
    MACHINE,
    Folder,
    add_queens_study,
    add_runtimes_study,
    add_sudoku_study,
    around,
)


def sections_of(*folders):
    chapters = writing.draw(load_study([folder.write() for folder in folders]))
    return {section.title: section for each in chapters.values() for section in each}


def column(section, name):
    return [row[section.table.header.index(name)] for row in section.table.rows]


def legend(plot):
    plot.finish()
    return [text.get_text() for each in plot.figure.legends[::-1] for text in each.get_texts()]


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
    assert all(section.table.rows for section in study.values() if section.table)


def test_speedup_by_ranks(study):
    assert column(study["Scaling by ranks: Queens"], "Speed-up over 1 rank") == ["1.00×", "1.67×"]


def test_givens_show_the_hard_middle(study):
    success = study["Success by percentage given: Sudoku"]
    assert column(success, "Share solved") == ["100%", "60%", "100%"]
    section = study["Time by percentage given: Sudoku"]
    assert column(section, "Time for each solved grid") == ["1.00 ms", "833 ms", "100 µs"]
    assert section.findings[0].headline == "45% given" and "Note" not in section.table.header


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
    assert plot.axes.get_ylabel() == "Median time, log scale"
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
    assert section.caption.endswith("Bands are 95% intervals.")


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
    assert [row[:3] for row in plot.rows[:2]] == [("simd, static", 1, 0.5), ("simd, static", 2, 1)]
    assert "Time by scheduler" not in sections


def test_weak_scaling_is_never_drawn_as_a_speedup(latest):
    for threads, share in ((1, 1), (4, 0.8)):
        stored = {"scaling": "weak", "weak_efficiency": share, "speedup": "", "efficiency": ""}
        latest.runs(latest.sudoku(restarts=20 * threads), [1 / share], threads, summary=stored)
    sections = sections_of(latest)
    assert column(sections["Weak scaling"], "Weak efficiency") == ["100%", "80%"]
    assert "Speed-up by threads" not in sections


def test_all_times_lists_the_wrong_and_the_failed(folder):
    for method, status in (("simd", "ok"), ("join", "wrong"), ("classic", "failed")):
        folder.runs(folder.queens(method=method), [1], status=status)
    assert column(sections_of(folder)["All times"], "Note") == ["", "wrong", "failed"]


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
    assert max(section.plots[0].axes.lines[-1].get_xdata()) == 2
    assert column(section, "95% interval")[1] == "1.11× – 1.99×"


def test_schedulers_have_bars_a_verdict_and_one_timeline(newer):
    job = newer.queens()
    for scheduler, time in (("static", 2), ("queue", 1.001), ("steal", 1)):
        times = around(time)[:: -1 if scheduler == "queue" else 1]
        newer.runs(job, times, threads=2, tasks=[3, 1, 1], scheduler=scheduler)
    sections = sections_of(newer)
    assert len(sections["Time by scheduler"].plots[0].axes.patches) == 3
    assert column(sections["Rankings"], "Place") == ["1=", "1=", "3"]
    (plot,) = sections["Timeline of tasks"].plots
    assert [row[0] for row in plot.rows] == [
        name for name in ("queue", "static", "steal") for _ in range(3)
    ]


def test_an_unknown_workload_gets_the_general_figures(newer):
    for size in (100, 200):
        first = newer.job("knights", size, "plain", depth=1)
        rivals = [newer.job("knights", size, "clever", depth=depth) for depth in (1, 2)]
        for job in (first, *rivals):
            stored = {"relative": 0.5, "relative_to": first["job"]}
            for threads in (1, 2):
                newer.runs(job, around(size), threads, tasks=[1, 1], summary=stored, tours=7)
    drawn = {
        "knights-time",
        "speedup-knights",
        "ranking-knights-job-4-2-threads",
        "knights-depth",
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
    assert column(sections["Peak memory"], "Peak memory") == ["3.15 MB"] * 2


def test_a_label_keeps_its_colour_in_every_figure(folder, newer):
    study = load_study([add_queens_study(each).write() for each in (folder, newer)], ["A", "B"])
    colours = {source.label: label_colour(source) for source in study.sources}
    plots = [plot for each in writing.draw(study).values() for s in each for plot in s.plots]
    seen = {
        (series[0], line.get_color())
        for plot in plots
        for series, layer in plot.layers.items()
        for line in plot.axes.lines
        if line.get_gid() == layer and series[0] in colours and line.get_marker() != "_"
    }
    assert seen == set(colours.items()) and len(set(colours.values())) == 2


def test_a_line_over_sizes_crosses_those_that_have_no_vector_code(newer):
    for size, isa in ((6, "scalar"), (9, "avx2")):
        newer.runs(newer.sudoku(size, "exact"), [1], isa=isa)
    assert column(sections_of(newer)["Time by size"], "Grid size") == ["6", "9"]


def test_growth_is_fitted_to_the_largest_sizes_and_says_what_else_changed(newer):
    assert growth_factor([4, 10, 11, 12, 13], [1, 1, 6, 36, 216]) == pytest.approx(6)
    assert math.isnan(growth_factor([10, 11], [1, 6]))
    for size in (8, 9, 10):
        for depth in (2, 3):
            penalty = 1 if (depth == 3) == (size == 10) else 2
            newer.runs(newer.queens(size, split_depth=depth), around(penalty * 5**size / 1e6))
    section = sections_of(newer)["Time by size"]
    assert column(section, "Note") == ["split depth 2", "split depth 2", "split depth 3"]
    assert "simd 5.00× (with its split depth changing)" in section.notes[-1]
    assert legend(section.plots[0]) == ["simd (split depth 2 → 2 → 3)"]


def test_a_method_has_one_colour_of_its_own_in_every_figure(latest):
    seen = {
        (label.split()[0].rstrip(","), line.get_color())
        for section in sections_of(add_runtimes_study(latest)).values()
        for plot in section.plots
        for label, layer in plot.layers.items()
        for line in plot.axes.lines
        if plot.arguments and line.get_gid() == layer
    }
    assert len(seen) == len(dict(seen)) == len({colour for _, colour in seen}) == 5


def test_runtimes_and_kernels_share_their_panels(latest):
    sections = sections_of(add_runtimes_study(latest))
    for title in ("Time by size", "Time by threads", "Speed-up by threads"):
        (plot,) = sections[title].plots
        assert [label.split()[0] for label in plot.layers] == [
            "bitmask",
            "simd",
            "tbb",
            "openmp",
            "cilk",
        ]
    assert "N=14, cutoff 6" in sections["Speed-up by threads"].findings[0].detail


def test_the_page_keeps_the_first_figure_of_each_section_and_says_what_it_left_out(tmp_path):
    folder = add_sudoku_study(add_queens_study(Folder(tmp_path / "results")))
    chapters = writing.draw(load_study([folder.write()]))
    sections = [section for each in chapters.values() for section in each if section.plots]
    before = {section: len(section.plots) for section in sections}
    writing.keep_figures(chapters, 15)
    assert sum(before.values()) > sum(len(section.plots) for section in sections) == 15
    assert all(section.plots for section in sections if section.leading)
    for section, many in before.items():
        assert any("Left out" in note for note in section.notes) == (len(section.plots) < many)


def test_a_doubtful_speed_up_is_marked_wherever_it_stands(current):
    job = current.queens()
    current.runs(job, around(1))
    factors = {"core_share": 0.7, "load_balance": 0.6, "scheduling_efficiency": 1, "cpu_scaling": 1}
    stored = factors | {"disturbed": 1, "lost_to": "busy", "diagnosis": "measure again."}
    current.runs(job, around(1), 2, summary=stored)
    current.runs(job, around(0.2), 3)
    current.runs(job, around(0.5), 8)
    sections = sections_of(current)
    speedup, spent = sections["Speed-up by threads"], sections["Where the time went"]
    notes = ["", "disturbed", "above its threads", "too few cores"]
    assert column(speedup, "Note") == column(sections["All times"], "Note") == notes
    assert [row[5] for row in speedup.plots[0].rows] == notes
    assert all(note in tip.words for note, tip in zip(notes, speedup.plots[0].tips, strict=True))
    assert speedup.findings[0].headline == "5.00× on 3 threads (above its threads)"
    parts = {row[0]: row[2] for row in spent.plots[0].rows if "disturbed" in row[1]}
    assert parts == pytest.approx(
        {"useful work": 50, "waiting for a core": 30, "not told apart": 20}
    )
    assert spent.remarks == ["simd, 2 threads: measure again."]
    assert "Load balance" not in spent.table.header


def test_a_commands_waiting_comes_out_of_its_idle_time(current):
    job = current.program("mine")
    current.runs(job, around(1))
    factors = {"utilisation": 0.72, "core_share": 0.96, "cpu_scaling": 1, "work_scaling": 1}
    current.runs(job, around(1 / 1.44), 2, summary=factors)
    rows = sections_of(current)["Where the time went"].plots[0].rows
    assert {row[0]: row[2] for row in rows} == pytest.approx(
        {"useful work": 72, "waiting for a core": 4, "idle threads": 24}
    )


def test_the_prediction_is_the_engines_and_an_older_folder_has_only_its_ceiling(current, latest):
    for folder in (current, latest):
        job = folder.queens()
        folder.runs(job, around(1), summary={"speedup_ceiling": 6})
        folder.runs(job, around(0.6), 2, summary={"speedup_ceiling": 6})
    for workers, speedup in ((1, 1), (2, 1.9), (1024, 6)):
        current.add("predictions", series=1, platform=1, workers=workers, speedup=speedup)
    new, old = sections_of(current), sections_of(latest)
    assert column(new["Where the time went"], "Predicted") == ["1.90×"]
    for sections, kind in ((new, "predicted"), (old, "ceiling")):
        (plot,) = sections["Predicted speed-up on many cores"].plots
        assert max(row[2] for row in plot.rows if row[5] == kind) == 6


def test_a_timeline_quotes_the_runs_own_longest_task(latest):
    latest.runs(latest.queens(), [4], 2, tasks=[4, 2, 1, 1], longest_task_s=3.5)
    section = sections_of(latest)["Timeline of tasks"]
    assert (column(section, "Longest task"), column(section, "Idle")) == (["3.50 s"], ["0%"])
