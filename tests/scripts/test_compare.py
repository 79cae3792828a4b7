"""Pairing two folders, the verdicts, and the exit status for CI."""

import csv
import json
import random
import shutil

import numpy as np
import pytest

from boardbench.analysis.comparison.formats import table
from boardbench.analysis.comparison.headlines import finding
from boardbench.analysis.comparison.judging import compare_sides
from boardbench.analysis.significance import Efforts, ratio_over_seeds, unpaired_ratio
from boardbench.workloads import load
from synthetic import MACHINE, Folder, add_queens_study, add_sudoku_study, around


@pytest.fixture
def old(tmp_path):
    return Folder(tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    return Folder(tmp_path / "new")


def compare(old, new, across_machines=False):
    return compare_sides([load(old.write())], [load(new.write())], 10, across_machines)


def recordings(parent, name, times):
    """A folder for each time, with little noise within it and a seed of its own."""
    folders = [Folder(parent / f"{name}-{nth}") for nth in range(len(times))]
    for seed, (folder, time) in enumerate(zip(folders, times, strict=True)):
        folder.runs(folder.sudoku(seed=f"{len(name)}{seed}", fresh_seed=1), around(time))
    return [folder.write() for folder in folders]


def test_a_folder_and_its_copy_do_not_differ(old, new):
    shutil.copytree(add_sudoku_study(add_queens_study(old)).write(), new.path)
    comparison = compare_sides([load(old.path)], [load(new.path)], 10)
    assert len(comparison.pairs) == len(old.all_series)
    assert {pair.verdict for pair in comparison.pairs} == {"no evidence"}
    assert {round(pair.ratio.value, 6) for pair in comparison.pairs if pair.testable} == {1}
    assert "Different" not in table(comparison) and "Only in" not in table(comparison)


def test_pairs_go_by_settings_and_not_by_job_number(old, new):
    for size in (8, 9, 10, 11):
        old.runs(old.queens(size), around(1))
    for size, time in ((12, 1), (10, 1.001), (9, 0.5), (8, 2)):
        new.runs(new.queens(size), around(time))
    comparison = compare(old, new)
    assert [pair.verdict for pair in comparison.pairs] == ["slower", "faster", "no evidence"]
    assert [pair.ratio.value for pair in comparison.pairs] == pytest.approx([2, 0.5, 1.001])
    assert comparison.pairs[0].p_value == pytest.approx(3 * 2 / 924)
    printed = table(comparison)
    assert "Only in old:\n  simd, N=11" in printed and "Only in new:\n  simd, N=12" in printed


@pytest.mark.parametrize(
    ("before", "after", "pairs"),
    [
        ({"seed": 1}, {"seed": 2}, 0),
        ({"seed": 1, "fresh_seed": 1}, {"seed": 2}, 1),
        ({"seed": 1}, {"seed": 2, "fresh_seed": 1}, 1),
        ({"seed": 2**63 - 1}, {"seed": 2**63 - 2}, 0),
        ({"revision": 1}, {"revision": 2}, 1),
        ({"cooling": 0.9}, {"cooling": 0.8}, 0),
        ({}, {"cooling": 0.8}, 1),
    ],
)
def test_what_counts_as_a_setting(old, new, before, after, pairs):
    old.runs(old.sudoku(**before), [1])
    new.runs(new.sudoku(**after), [1])
    assert len(compare(old, new).pairs) == pairs


def test_identical_jobs_are_pooled_and_resumed_runs_left_out(old, new):
    for folder in (old, new):
        folder.runs(folder.queens(), [1, 2])
        folder.runs(folder.queens(), [3])
        folder.runs(folder.queens(), [4], timing="resumed")
    (pair,) = compare(old, new).pairs
    assert [recording.times for recording in pair.recordings] == [[1, 2, 3], [1, 2, 3]]


def test_holm_makes_five_repeats_too_few_for_seven_pairs(old, new):
    for size in range(8, 15):
        old.runs(old.queens(size), around(1, 5))
        new.runs(new.queens(size), around(2, 5))
    comparison = compare(old, new)
    assert table(comparison).count("no evidence (too few repeats)") == 7
    assert "--repeat 6" in comparison.obstacle()


@pytest.mark.parametrize(("limit", "verdict"), [(2, "slower"), (0.5, "no evidence")])
def test_a_timeout_can_be_slower_but_never_faster(old, new, limit, verdict):
    old.runs(old.queens(), around(1))
    new.runs(new.queens(), around(limit), status="timeout")
    assert compare(old, new).pairs[0].verdict == verdict


def test_different_machines_and_answers_are_pointed_out(old, new):
    new.manifest["machine"] = MACHINE | {"cpu": "Other CPU", "load": 3.0}
    for folder, digit in ((old, 0), (new, 1)):
        folder.runs(folder.queens(), [1], solutions=2**53 + digit)
        folder.runs(folder.sudoku(), [1], checksum=f"h{digit}")
        folder.runs(folder.sudoku(16, seed=digit, fresh_seed=1), [1], checksum=f"hf{digit}")
    printed = table(compare(old, new))
    assert "Different machines:\n  CPU: Example CPU in old, Other CPU in new" in printed
    assert f"{2**53:,} solutions in old, {2**53 + 1:,} solutions in new" in printed
    assert "checksum h0 in old, 20 of 20 solved, checksum h1 in new" in printed
    assert "--across-machines" in printed
    assert "hf0" not in printed and "Load" not in printed


@pytest.mark.parametrize(
    ("size", "repeats", "flags", "status"),
    [
        (8, 6, [], 0),
        (8, 6, ["--fail-above", "10"], 1),
        (8, 6, ["--fail-above", "10", "--allowance", "25"], 0),
        (8, 6, ["--old", "elsewhere"], 2),
        (8, 6, ["--fail-above", "30"], 0),
        (8, 3, ["--fail-above", "10"], 2),
        (9, 6, ["--fail-above", "10"], 2),
        (8, 6, ["--fail-above", "nan"], 2),
    ],
)
def test_exit_status_after_a_slow_down_of_a_fifth(
    old, new, compare_py, size, repeats, flags, status
):
    old.runs(old.queens(8), around(1, repeats))
    new.runs(new.queens(size), around(1.2, repeats))
    assert compare_py(old.write(), new.write(), *flags)[0] == status


def test_one_folder_a_side_says_that_it_cannot_show_drift(old, new):
    old.runs(old.queens(), around(1, 30))
    new.runs(new.queens(), around(1.09, 30))
    comparison = compare(old, new)
    assert comparison.pairs[0].verdict == "no evidence" and comparison.pairs[0].ratio.covers(1)
    printed = table(comparison, fail_above=5)
    assert "cannot show" in printed and "allowance of 10%" in printed and "cannot catch" in printed


@pytest.mark.parametrize(
    ("after", "status"),
    [([1.05, 1.06, 1.055], 1), ([1.0, 1.3, 1.5], 0)],
    ids=["steady", "drifting"],
)
def test_each_of_several_folders_is_one_sample(tmp_path, script, after, status):
    old, new = recordings(tmp_path, "old", [1, 1.005, 0.995]), recordings(tmp_path, "newer", after)
    done = script("compare.py", "--old", *old, "--new", *new, "--fail-above", "2")
    assert done.returncode == status and "1 pair:" in done.stdout


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        ("wrong", "gave a wrong answer"),
        ("failed", "failed"),
        ("timeout", "timed out throughout"),
        (None, "is missing"),
    ],
)
def test_a_new_side_that_is_not_slow_but_broken_fails(old, new, status, reason):
    for folder in (old, new):
        folder.runs(folder.queens(8), around(1))
    old.runs(old.queens(9), around(1))
    if status:
        new.runs(new.queens(9), around(0.5), status=status)
    (failure,) = compare(old, new).failures(5)
    assert "N=9" in failure and failure.endswith(reason)


@pytest.mark.parametrize(("contents", "pairs"), [(b"\xef\xbb\xbf1..4\r\n", 1), (b"2..3\n", 0)])
def test_puzzle_files_of_one_name_pair_by_their_contents(old, new, contents, pairs):
    for folder, own in ((old, b"1..4\n"), (new, contents)):
        folder.runs(folder.sudoku(instance="set.txt"), [1])
        (folder.write() / "puzzles/1").mkdir(parents=True)
        (folder.path / "puzzles/1/set.txt").write_bytes(own)
    comparison = compare_sides([load(old.path)], [load(new.path)], 10)
    assert len(comparison.pairs) == pairs
    assert ("contents of their input differ" in table(comparison)) == (not pairs)


@pytest.mark.parametrize(
    ("schedulers", "paired"), [(["steal"], "steal"), (["static", "queue", "steal"], "queue")]
)
def test_version_1_pairs_with_the_queue_or_else_the_new_default(old, newer, schedulers, paired):
    old.runs(old.queens(), around(1))
    job = newer.queens(audit=0)
    for scheduler in schedulers:
        newer.runs(job, around(1), scheduler=scheduler)
    assert [pair.new.series.setting["scheduler"] for pair in compare(old, newer).pairs] == [paired]


def test_schedulers_that_were_chosen_do_not_pair(old, newer):
    old.manifest["format_version"] = 2
    old.runs(old.queens(), around(1), scheduler="static")
    newer.runs(newer.queens(), around(1), scheduler="steal")
    assert not compare(old, newer).pairs


@pytest.mark.parametrize(("across_machines", "threads"), [(False, []), (True, [(1, 1), (4, 64)])])
def test_across_machines_the_best_isa_and_all_threads_pair(old, new, across_machines, threads):
    for folder, isa, cores in ((old, "avx2", 4), (new, "neon", 64)):
        job = folder.queens()
        for count in (1, cores):
            folder.runs(job, around(1), count, isa=isa)
    pairs = compare(old, new, across_machines).pairs
    assert [(pair.old.series.threads, pair.new.series.threads) for pair in pairs] == threads


def test_a_setting_that_only_the_new_side_records_is_ignored_only_as_a_last_resort(old, newer):
    old.runs(old.sudoku(6), around(1))
    for box in ("3x2", ""):
        newer.runs(newer.sudoku(6, box=box), around(1))
    assert [pair.new.series.job.number for pair in compare(old, newer).pairs] == [2]


def test_programs_pair_by_name_and_a_different_command_is_noted(old, new):
    for folder, build, time in ((old, "b1", 1), (new, "b2", 2)):
        for name in ("solver", "other"):
            folder.runs(folder.job("command", 8, name, command=f"{build}/{name}"), around(time))
    comparison = compare(old, new)
    assert [pair.verdict for pair in comparison.pairs] == ["slower", "slower"]
    assert "command: b1/solver in old, b2/solver in new" in table(comparison)


@pytest.mark.parametrize(("solved", "failure"), [(5, "1 slower"), (0, "had no success")])
def test_solving_fewer_in_half_the_time_is_no_gain(old, new, solved, failure):
    old.runs(old.sudoku(), around(1), solved=20)
    new.runs(new.sudoku(), around(0.5), solved=solved)
    comparison = compare(old, new)
    assert comparison.pairs[0].verdict == "slower" and failure in comparison.failures(5)[0]


def test_a_search_that_never_succeeds_on_either_side_compares_by_its_time(old, new):
    old.runs(old.sudoku(), around(1), solved=0)
    new.runs(new.sudoku(), around(0.5), solved=0)
    comparison = compare(old, new)
    assert (comparison.pairs[0].verdict, comparison.failures(5)) == ("faster", [])


@pytest.mark.parametrize(("factor", "verdict"), [(1, "no evidence"), (3, "slower")])
def test_the_luck_of_single_seeds_is_no_change(old, new, factor, verdict):
    times = [1.25**nth for nth in range(12)]
    shuffled = [time * factor for time in random.Random(1).sample(times, len(times))]
    for folder, own in ((old, times), (new, shuffled)):
        for seed, time in enumerate(own):
            folder.runs(folder.sudoku(seed=seed), around(time))
    comparison = compare(old, new)
    (pair,) = comparison.pairs
    assert (pair.verdict, pair.ratio.value) == (verdict, pytest.approx(factor))
    assert bool(comparison.failures(5)) == (factor > 1) and pair.new.timed_runs == 12 * 6


def test_a_seed_with_no_success_adds_only_its_time(old, new):
    for seed in range(6):
        old.runs(old.sudoku(seed=seed, restarts=1), [1.0])
        new.runs(new.sudoku(seed=seed, restarts=1), [1.0], solved=seed % 2)
    assert compare(old, new).pairs[0].ratio.value == pytest.approx(2)


def test_seeds_raise_few_false_alarms_and_find_a_twofold_gap():
    generator, ones = np.random.default_rng(1), np.ones(12)

    def share_found(factor):
        found = 0
        for _ in range(1000):
            before = generator.lognormal(0, 0.5, 12)
            after = factor * before * generator.lognormal(-0.125, 0.5, 12)
            sides = Efforts(before, ones), Efforts(after, ones)
            found += ratio_over_seeds(*sides, 1.1)[1] < 0.05
        return found / 1000

    assert share_found(1) < 0.05 and share_found(2) > 0.9


def program(folder, name="solver", **settings):
    """Its params go to parameters.csv."""
    params = {key: settings.pop(key) for key in ("d", "problem") if key in settings}
    job = folder.job("command", "", name, command=name, **settings)
    for key, value in params.items():
        folder.add("parameters", job=job["job"], name=key, value=value)
    return job


@pytest.mark.parametrize("rounds", [1, 3, 6])
def test_an_unseeded_side_brings_its_own_scatter(rounds):
    generator = np.random.default_rng(rounds)

    def share_found(factor, sigma):
        found = 0
        for _ in range(400):
            unseeded = Efforts(generator.lognormal(0, sigma, rounds), np.ones(rounds))
            seeded = factor * generator.lognormal(0, sigma, (12, rounds)).mean(axis=1)
            found += unpaired_ratio(unseeded, Efforts(seeded, np.ones(12)), 1.1)[1] < 0.05
        return found / 400

    assert share_found(1, 0.5) <= 0.05 and share_found(2, 0.12) >= 0.9


@pytest.mark.parametrize("seeded_side", [0, 1])
@pytest.mark.parametrize(("factor", "verdict"), [(1, "no evidence"), (3, "slower")])
def test_all_the_seeds_of_one_side_meet_an_unseeded_other(old, new, seeded_side, factor, verdict):
    for side, (folder, scale) in enumerate(((old, 1), (new, factor))):
        for d in (1, 5):
            if side == seeded_side:
                for seed in range(12):
                    time = d * scale * (0.7 + 0.05 * seed)
                    folder.runs(program(folder, d=d, seed=seed), around(time))
            else:
                folder.runs(program(folder, d=d), around(d * scale))
    assert [pair.verdict for pair in compare(old, new).pairs] == [verdict] * 2


def test_one_fresh_seed_a_side_proves_nothing_about_a_program(old, new):
    for seed, folder in enumerate((old, new), 1):
        folder.runs(program(folder, seed=seed, fresh_seed=1), around(seed))
    comparison = compare(old, new)
    assert not comparison.failures(5) and "--seed 1..6" in comparison.obstacle()


@pytest.mark.parametrize("status", ["timeout", "unsolved"])
def test_a_seed_that_ends_without_a_success_adds_its_time_and_is_no_fault(old, new, status):
    for seed in range(20):
        old.runs(program(old, seed=seed), [1.0])
        new.runs(program(new, seed=seed), [1.0 if seed else 3.0], status="ok" if seed else status)
    comparison = compare(old, new)
    (pair,) = comparison.pairs
    assert (pair.ratio.value, pair.bound) == (pytest.approx(22 / 19), "")
    assert not comparison.failures(5)


def test_giving_up_at_once_is_no_gain(old, new):
    old.runs(program(old), around(1))
    new.runs(program(new), around(0.001), status="unsolved")
    comparison = compare(old, new)
    assert comparison.pairs[0].verdict == "no evidence"
    assert "had no success" in comparison.failures(5)[0]


@pytest.mark.parametrize(("factor", "verdict"), [(1, "no evidence"), (2, "slower")])
def test_the_problems_of_a_set_make_one_pair(old, new, factor, verdict):
    noise = random.Random(1)
    for folder, scale in ((old, 1), (new, factor)):
        folder.manifest |= {"format_version": 4, "plan": {"blocks": [{"time-limit": 100}]}}
        for problem in range(30):
            time = scale * 1000 ** (problem / 29) * noise.lognormvariate(0, 0.3)
            answer = {"compared_answer": "SAT" if problem or folder is old else "UNSAT"}
            job, status = (
                program(folder, problem=f"{problem}.cnf"),
                "timeout" if time > 100 else "ok",
            )
            folder.runs(job, [min(time, 100)], status=status, summary=answer)
    comparison = compare(old, new)
    whole, disputed = comparison.pairs
    assert (whole.verdict, disputed.doubt) == (verdict, "different answers")
    assert "1 thread, 29 problems" in table(comparison)
    assert "0.cnf" in comparison.failures(1000)[0] and "UNSAT" in comparison.failures(1000)[0]


def test_variants_that_disagree_fail_though_the_old_ones_did_too(latest, tmp_path):
    latest.runs(program(latest), around(1))
    latest.rank(1, "undecided", reason="the answers differ: '1080' from a, '2160' from b")
    shutil.copytree(latest.write(), tmp_path / "copy")
    (failure,) = compare_sides([load(tmp_path / "copy")], [load(latest.path)], 10).failures(5)
    assert "1080" in failure and "2160" in failure


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"summary": {"pinned": 1}}, "only the new runs were pinned"),
        ({"time_s": 0.5}, "--time-from"),
    ],
)
def test_runs_that_were_measured_in_another_way_are_not_judged(old, new, columns, reason):
    old.runs(program(old), around(1))
    new.runs(program(new), around(2), **columns)
    comparison = compare(old, new)
    assert not comparison.pairs and not comparison.failures(5)
    assert reason in comparison.obstacle() and reason in table(comparison)


def test_threading_variables_and_a_busy_machine_are_pointed_out(old, new):
    for folder, variables in ((old, {}), (new, {"OMP_WAIT_POLICY": "active"})):
        folder.manifest["machine"] = MACHINE | {"thread_variables": variables}
        folder.runs(program(folder), around(1), summary={"disturbed": int(folder is new)})
    printed = table(compare(old, new))
    assert "none in old, OMP_WAIT_POLICY=active in new" in printed
    assert "no evidence (disturbed)" in printed and "machines differ" not in printed


@pytest.mark.parametrize(("startup_s", "verdict"), [(0.08, "no evidence"), (0.002, "faster")])
def test_work_that_moves_into_the_start_up_is_no_gain(old, new, startup_s, verdict):
    old.runs(program(old), around(0.04), startup_s=0.001)
    new.runs(program(new), around(0.002), startup_s=startup_s)
    assert compare(old, new).pairs[0].verdict == verdict


def test_two_runs_are_too_few_however_many_the_other_side_has(old, new):
    old.runs(old.queens(), around(1.5, 30))
    new.runs(new.queens(), around(1, 2))
    assert finding(compare(old, new)).headline == "Too few runs to tell"


def test_every_format_has_the_same_verdict_and_keeps_a_name_as_text(old, new, compare_py):
    for folder, time in ((old, 1), (new, 2)):
        folder.runs(folder.job("command", 8, "=a|<b>"), around(time))
    sides = old.write(), new.write(), "--fail-above", "5", "--format"
    statuses, (as_json, as_csv, markdown) = zip(
        *(compare_py(*sides, name) for name in ("json", "csv", "markdown")), strict=True
    )
    assert statuses == (1, 1, 1)
    (pair,), (row,) = json.loads(as_json)["pairs"], csv.DictReader(as_csv.splitlines())
    assert (pair["verdict"], pair["ratio"], pair["new_s"]) == ("slower", pytest.approx(2), 2)
    assert pair["setting"].startswith("=a|<b>") and row["setting"] == f"'{pair['setting']}"
    assert (row["verdict"], float(row["ratio"])) == ("slower", pair["ratio"])
    assert markdown.startswith("### 1 pair: 1 slower.") and r"| =a\|\<b\>, " in markdown
