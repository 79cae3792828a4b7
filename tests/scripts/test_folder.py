"""Reading a results folder: growing, torn, damaged or from another release."""

import json
import tracemalloc

import pytest

from boardbench.results import naming, tables
from boardbench.results.errors import InputError
from boardbench.results.estimate import Estimate
from boardbench.workloads import load, load_study
from boardbench.workloads.sudoku.restarts import read_curves, read_restarts
from synthetic import around


def cut(path, count):
    path.write_bytes(path.read_bytes()[:-count])


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture
def path(folder):
    folder.runs(folder.queens(8), around(1))
    folder.runs(folder.queens(9), around(2))
    return folder.write()


def test_a_torn_run_is_left_out_with_the_median_that_counts_it(path):
    cut(path / "queens_runs.csv", 20)
    results = load(path)
    assert len(results.runs) == 11
    assert [series.time.known for series in results.all_series] == [True, False]
    assert "last row of queens_runs.csv is incomplete" in results.cautions()[0]


def test_a_summary_that_lags_is_pointed_out(path):
    (path / "summary.csv").unlink()
    assert "summary.csv is behind" in load(path).cautions()[0]


def test_a_timeout_that_the_summary_lacks_still_removes_the_median(path):
    with (path / "queens_runs.csv").open("a") as file:
        file.write("13,2,avx2,1,1,7,timeout,measured,1,0,5,5,,,\n")
    assert [series.time.known for series in load(path).all_series] == [True, False]


@pytest.mark.parametrize("kept", [0, 10, None])
def test_a_table_without_rows_has_none(path, kept):
    runs = path / "queens_runs.csv"
    runs.write_text(runs.read_text().splitlines(keepends=True)[0][:kept])
    assert load(path).runs == []


def test_unknown_columns_are_ignored_and_an_unknown_status_is_not_ok(folder):
    folder.runs(folder.queens(), [1], status="paused", voltage="high")
    study = load_study([folder.write()])
    assert (len(study.runs), study.answers, study.timed_series) == (1, {}, [])


def test_blocks_end_between_rows_and_never_inside_quotes(folder, monkeypatch):
    names = ['a\n"b",\nc', "NA", "'=1+1", "007", "torn\nname"]
    for name in names:
        folder.sudoku(instance=name)
    cut(folder.write() / "jobs.csv", 3)
    for size in (7, 50, 1000):
        monkeypatch.setattr(tables, "BLOCK_BYTES", size)
        results = load(folder.path)
        found = [job.settings["instance"] for job in results.jobs.values()]
        assert found == ['a\\n"b",\\nc', "NA", "=1+1", "007"]
        assert results.source.tables.torn == {"jobs.csv"}


def test_curves_span_blocks_and_one_being_written_is_left_out(folder, monkeypatch):
    folder.restarts(folder.sudoku(max_steps=500), [100, 500, 300])
    cut(folder.write() / "sudoku_curves.csv", 2)
    monkeypatch.setattr(tables, "BLOCK_BYTES", 30)
    results = load(folder.path)
    (curves,) = read_curves(list(results.jobs.values())).values()
    assert [list(curve["step"]) for curve in curves] == [[0, 10, 100], [0, 50, 500]]


def test_oversubscription_counts_threads_on_a_host_and_workers_on_all(folder):
    job = folder.queens()
    for ranks, threads in ((1, 4), (1, 5), (2, 2), (2, 3)):
        folder.runs(job, [1], threads, ranks)
    assert [series.oversubscribed for series in load(folder.write()).all_series] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("queens_runs.csv", "wall_s", "time", "queens_runs.csv has no column 'wall_s'"),
        ("queens_runs.csv", "\n1,1,", "\none,1,", "queens_runs.csv is damaged"),
        ("queens_runs.csv", "\n1,1,", "\n1,3,", "has job 3"),
        ("queens_runs.csv", ",92,", ",many,", "damaged job or run"),
        ("manifest.json", "{", "[", "not valid JSON"),
        ("manifest.json", '"format_version": 1', '"format_version": 9', "format version 9"),
    ],
)
def test_bad_input_names_its_cause(path, name, old, new, cause):
    replace(path / name, old, new)
    with pytest.raises(InputError, match=cause):
        load(path)


@pytest.mark.parametrize("name", ["jobs.csv", "queens_runs.csv"])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_text(path.read_text().replace(",", ";")), "with semicolons"),
        (lambda path: path.write_text(path.read_text(), "utf-16"), "in UTF-16"),
    ],
)
def test_a_lost_or_resaved_table_is_named_with_its_remedy(path, name, damage, cause):
    damage(path / name)
    with pytest.raises(InputError, match=f"{name}.* {cause}.* --resume"):
        load(path)


def test_a_lost_ranking_is_pointed_out(latest):
    latest.runs(latest.queens(), [1], summary={"question": "queens 8"})
    assert load(latest.write()).cautions()[0].startswith("ranking.csv is missing")


def test_windows_line_ends_and_a_bom_change_nothing(path):
    for table in path.glob("*.csv"):
        table.write_text(table.read_text(), "utf-8-sig", newline="\r\n")
    assert [series.time.value for series in load(path).all_series] == pytest.approx([1, 2])


def test_a_manifest_needs_only_its_version(path):
    (path / "manifest.json").write_text(json.dumps({"format_version": 1}))
    assert load(path).source.manifest.machine == {}


def test_a_merged_run_may_lack_its_threads_and_isa(folder):
    folder.runs(folder.queens(), [""], threads="", isa="", timing="merged")
    study = load_study([folder.write()])
    assert [run.counts["solutions"] for run in study.answers.values()] == [92]


def test_version_1_has_the_queue_and_its_ratios_are_taken_within_rounds(folder):
    drift = [1, 5, 2, 8, 3, 4]
    first, second = folder.queens(), folder.queens(method="join")
    folder.runs(first, [2 * slow for slow in drift])
    folder.runs(first, [time * slow for time, slow in zip(around(1), drift, strict=True)], 2)
    folder.runs(second, [slow / 2 for slow in drift])
    serial, parallel, rival = load(folder.write()).all_series
    assert serial.setting["scheduler"] == "queue"
    assert (parallel.speedup.low, parallel.speedup.high) == pytest.approx((2 / 1.025, 2 / 0.975))
    assert (rival.baseline, rival.relative.low, rival.relative.high) == (serial, 0.25, 0.25)


def test_an_axis_is_whatever_the_manifest_lists(newer):
    newer.manifest["axes"] = ["isa", "ranks", "threads", "voltage"]
    job = newer.queens()
    for voltage in (12, 5):
        newer.runs(job, [voltage], voltage=voltage)
    all_series = load(newer.write()).all_series
    assert naming.names(all_series) == ["simd, voltage 5", "simd, voltage 12"]
    assert [series.time.value for series in all_series] == [5, 12]


def test_what_the_engine_worked_out_is_read_and_not_worked_out_again(latest):
    for block in (8, 16):
        job = latest.job("command", 8, "mine")
        latest.add("parameters", job=job["job"], name="block", value=block)
        stored = {"relative": 8 / block, "relative_series": 1, "load_balance": 0.9}
        latest.runs(job, [1], summary=stored | {"load_balance_low": 0.8, "load_balance_high": 1})
    latest.add("results", run=2, name="best", value=-(2**62))
    latest.rank(2, "best", baseline=2)
    latest.rank(1, "slower", (2, 1.5, 3), baseline=2)
    results = load(latest.write())
    first, second = results.all_series
    assert naming.names(results.all_series) == ["mine, block 8", "mine, block 16"]
    assert (second.baseline, second.relative.value) == (first, 0.5)
    assert second.figure("load_balance") == Estimate(0.9, 0.8, 1)
    assert [run.results for run in results.runs] == [{}, {"best": str(-(2**62))}]
    (slower,) = results.rankings[0].having("slower")
    assert (slower.series, slower.baseline, slower.ratio) == (first, second, Estimate(2, 1.5, 3))


def test_a_suspended_run_and_another_platform_are_not_pooled(newer):
    job = newer.queens()
    newer.runs(job, [1, 1])
    newer.runs(job, [50], timing="suspended")
    newer.runs(job, [3], platform=2)
    assert [series.time.value for series in load(newer.write()).all_series] == [1, 3]


def test_a_recording_pass_that_disagreed_makes_its_job_wrong(folder, newer):
    folder.runs(folder.sudoku(), [1])
    record = {"commit": {"pass": {"finished": True, "job": 1, "revision": 1, "wrong": True}}}
    journal = f"00000000 {json.dumps(record, separators=(',', ':'))}\n"
    (folder.write() / "journal.log").write_text(journal)
    newer.runs(newer.sudoku(), [1], summary={"status": "wrong"})
    study = load_study([folder.path, newer.write()])
    assert (len(study.wrong_jobs), study.answers, study.timed_series) == (2, {}, [])


def test_restarts_take_no_more_memory_as_they_grow(folder, monkeypatch):
    monkeypatch.setattr(tables, "BLOCK_BYTES", 1 << 18)
    folder.sudoku()
    path, peaks = folder.write() / "sudoku_restarts.csv", []
    for count in (60_000, 240_000):
        rows = (f"1,0,{restart},1,{restart % 1000},1234\n" for restart in range(count))
        path.write_text("job,puzzle,restart,solved,steps,grid\n" + "".join(rows))
        study = load_study([folder.path])
        tracemalloc.start()
        (restarts,) = read_restarts(study).values()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert (restarts.solved, restarts.attempts.survival.cost_to_solve(0.5)) == (count, 499)
    assert peaks[1] < 1.3 * peaks[0]
