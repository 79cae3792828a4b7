"""The findings at the top of the page, and the verdict on the answers."""

import json

import pytest

from boardbench.analysis.findings import findings
from boardbench.figures.folders import folder_by_folder
from boardbench.page import opening
from boardbench.workloads import load_study
from synthetic import BUILD, MACHINE, Folder, around


def fastest(folder):
    return findings(load_study([folder.write()]))[0]


@pytest.mark.parametrize(
    ("baseline", "ratios"), [(2, [(1, "", ""), (4, 2, 5)]), (1, [(0.25, 0.2, 0.5), (1, "", "")])]
)
def test_the_winner_and_its_lead_are_those_that_the_engine_stored(latest, baseline, ratios):
    latest.runs(latest.queens(), around(1))
    latest.runs(latest.queens(method="join"), around(1))
    latest.rank(2, "best", ratios[0], baseline)
    latest.rank(1, "slower", ratios[1], baseline)
    found = fastest(latest)
    assert (found.topic, found.headline) == ("Queens: fastest kernel", "join, by 4.00×")
    assert "4.00× as fast as simd (95% interval 2.00× – 5.00×)" in found.detail


@pytest.mark.parametrize(
    ("rounds", "headline", "doubt"),
    [(6, "simd and join tie", "within the noise"), (3, "No winner yet", "needs 6 rounds")],
)
def test_a_difference_inside_the_noise_is_called_that(folder, rounds, headline, doubt):
    folder.runs(folder.queens(), around(1, rounds))
    folder.runs(folder.queens(method="join"), around(1.01, rounds)[::-1])
    found = fastest(folder)
    assert found.headline == headline and doubt in found.detail


def test_one_finding_names_the_best_combination_and_its_ties(newer):
    for depth in (1, 2):
        job = newer.queens(15, split_depth=depth)
        newer.runs(job, around(3 - depth / 2, 10), scheduler="static")
        newer.runs(job, around(4 - 1.5 * depth, 10), scheduler="steal")
        newer.runs(job, around(4.01 - 1.5 * depth, 10)[::-1], scheduler="queue")
    found = fastest(newer)
    assert found.topic == "Queens: best split depth and scheduler"
    assert found.headline == "depth 2, steal and depth 2, queue tie"


def test_a_program_is_called_one_and_wins_nothing_in_three_short_rounds(newer):
    newer.runs(newer.queens(12), around(0.01, 3))
    newer.runs(newer.job("command", 12, "echo", expect="queens"), around(0.001, 3), isa="")
    found = fastest(newer)
    assert (found.topic, found.headline) == ("Queens: fastest program", "No winner yet")
    assert "too short to time" in found.detail


def test_one_seed_names_no_winner(newer):
    for tenure in (1, 2):
        newer.runs(newer.sudoku(method="tabu", tabu_tenure=tenure), around(tenure, 16))
    found = fastest(newer)
    assert found.headline == "No winner yet" and "6 seeds" in found.detail


def test_a_program_that_more_threads_slow_down_is_quoted_at_its_best(newer):
    job = newer.job("command", 8, "mine")
    for threads in (1, 2):
        newer.runs(job, around(threads), threads)
    assert fastest(newer).headline == "1.00 s"


def test_a_study_of_scaling_opens_with_the_engines_diagnosis(latest):
    job = latest.queens(15)
    latest.runs(job, around(1))
    for threads, time, cause in ((2, 0.8, "imbalance"), (8, 0.5, "oversubscribed")):
        stored = {"lost_to": cause, "diagnosis": f"on {threads} threads, some is lost."}
        latest.runs(job, around(time), threads, summary=stored)
    found = min(findings(load_study([latest.write()])), key=lambda each: each.rank)
    assert found.headline == "62% efficient, mainly owing to imbalance"
    assert found.detail.startswith("simd, N=15: on 2 threads, some is lost.")


def test_a_disturbed_study_says_so_in_place_of_its_efficiency(current):
    job = current.queens(15)
    current.runs(job, around(1))
    stored = {"disturbed": 1, "lost_to": "busy", "diagnosis": "measure again."}
    current.runs(job, around(0.9), 2, summary=stored)
    found = min(findings(load_study([current.write()])), key=lambda each: each.rank)
    assert found.headline.startswith("Disturbed") and found.detail.endswith("measure again.")


def test_a_loss_within_the_noise_is_said_to_be_so(latest):
    job = latest.queens(15)
    latest.runs(job, around(1))
    stored = {"work_scaling": 0.9, "work_scaling_low": 0.7, "work_scaling_high": 1.1}
    latest.runs(job, around(0.55), 2, summary=stored | {"speedup_low": 1.4, "speedup_high": 2.2})
    found = min(findings(load_study([latest.write()])), key=lambda each: each.rank)
    assert found.headline == "No loss to diagnose" and "70% – 110%" in found.detail


def test_a_speedup_above_the_cores_is_implausible(folder):
    folder.manifest["machine"] = MACHINE | {"usable_cores": 2, "total_cores": 2}
    job = folder.queens()
    for threads, speedup in ((1, 1), (3, 1.9), (4, 3.5)):
        folder.runs(job, around(1 / speedup), threads)
    (flag,) = opening.verdict(load_study([folder.write()])).flags
    assert flag.startswith("Implausible") and "4 threads" in flag and "3.50×" in flag


def test_warnings_have_a_line_for_each_kind(newer):
    for nth, kind in enumerate(["too_short"] * 140 + ["wrong"] + ["busy"] * 4):
        newer.add("warnings", kind=kind, job="", run="", message=f"message {nth}")
    wrong, short, busy = opening.warnings(load_study([newer.write()]))
    assert wrong == "message 140" and "of 140 " in short and busy.startswith("message 141 (")


def test_each_folder_repeats_from_a_download_of_its_own(tmp_path):
    folders = [Folder(tmp_path / parent / "results") for parent in ("机器", "电脑")]
    folders[1].manifest["inputs"] = {"puzzles/1/set.txt": 7}
    first, second = load_study([folder.write() for folder in folders]).folders
    assert opening.repeat_command(second) == (
        "boardbench sweep results-2-manifest.json --out results/results-2-again"
    )
    assert opening.manifest_name(first) == "results-1-manifest.json"
    assert not opening.repeat_note(first) and "puzzles/1/set.txt" in opening.repeat_note(second)


@pytest.mark.parametrize(
    ("status", "flag"),
    [("wrong", "Wrong answer"), ("failed", "Failed"), ("timeout", "Timed out")],
)
def test_a_job_in_trouble_is_flagged_and_never_a_headline(newer, status, flag):
    newer.runs(newer.queens(8), around(1))
    quick = newer.queens(8, "join")
    newer.runs(quick, around(0.1))
    newer.runs(quick, [0.1], status=status)
    newer.runs(newer.queens(20, "join"), [0.1], status=status)
    study = load_study([newer.write()])
    assert [each.headline for each in findings(study)] == ["Only simd qualifies", "N=8"]
    verdict = opening.verdict(study)
    assert verdict.level != "good" and verdict.flags == [f"{flag}: join, N=8; join, N=20."]


@pytest.mark.parametrize(("checked", "level"), [(1, "good"), (0, "unsure")])
def test_an_answer_is_called_right_only_if_it_was_checked(folder, checked, level):
    folder.runs(folder.queens(), [1], checked=checked)
    assert opening.verdict(load_study([folder.write()])).level == level


def test_a_device_wins_only_against_the_threads_that_it_met(newer):
    job = newer.queens(method="join")
    for threads in (1, 4):
        newer.runs(job, around(8 / threads), threads)
    newer.runs(job, around(1), isa="", device="Example GPU")
    found = fastest(newer)
    assert found.headline == "Example GPU, by 8.00×" and "as cpu on 1 thread" in found.detail


def two_folders(first, second):
    return folder_by_folder(load_study([first.write(), second.write()]))


@pytest.mark.parametrize(
    ("times", "rounds", "headline"),
    [
        ([1.08], 6, "Cannot tell which is faster"),
        ([2], 6, "Slower, by 2.00×"),
        ([0.5, 0.25], 6, "Faster, by up to 4.00×"),
        ([3, 1 / 3], 6, "Mixed: 1 slower, 1 faster"),
        ([3.5, 5.3], 1, "Too few runs to tell"),
        ([1.1], 1, "Too few runs to tell"),
    ],
)
def test_the_headline_of_two_folders_follows_from_the_verdicts(
    folder, newer, times, rounds, headline
):
    for size, time in enumerate(times, 8):
        folder.runs(folder.queens(size), around(1, rounds))
        newer.runs(newer.queens(size), around(time, rounds))
    assert two_folders(folder, newer).findings[0].headline == headline


def test_one_setting_of_many_is_named_drawn_and_judged_as_compare_py_does(
    folder, newer, compare_py
):
    newer.manifest["build"] = BUILD | {"compiler": "Clang 14"}
    for each, isa, time in ((folder, "avx512", 1), (newer, "avx2", 1.75)):
        for size in range(1, 17):
            each.runs(each.queens(size, "bitmask"), around(time**0.1, 8), isa="scalar")
        each.runs(each.queens(9), around(time, 8), isa=isa)
    section = two_folders(folder, newer)
    (found,) = section.findings
    assert found.headline == "Slower in 1 of 17 settings, by 1.75×"
    assert found.detail.startswith("simd, N=9") and "isa (avx512, avx2)" in found.detail
    assert section.plots[0].rows[0][0].startswith("simd, N=9")
    printed = compare_py(folder.path, newer.path, "--across-machines", "--format", "json")[1]
    assert [(row[1], row[2].values[0]) for row in section.table.rows] == [
        (pair["verdict"], pytest.approx(pair["ratio"])) for pair in json.loads(printed)["pairs"]
    ]
    study = load_study([folder.path, newer.path])
    assert opening.differences(study).startswith("The folders differ in compiler")


def test_a_setting_that_times_out_is_slower_by_more_than_a_bound(folder, newer):
    folder.runs(folder.queens(), around(0.03))
    newer.runs(newer.queens(), [0.2] * 6, status="timeout")
    assert two_folders(folder, newer).findings[0].headline == "Slower, by more than 5.91×"


def test_a_wrong_answer_is_the_headline_however_fast_the_rest(folder, newer):
    for size, status in ((8, "ok"), (9, "wrong")):
        folder.runs(folder.queens(size), around(1))
        newer.runs(newer.queens(size), around(0.1), status=status)
    assert two_folders(folder, newer).findings[0].headline == "1 setting gave a wrong answer"


def test_folders_with_nothing_in_common_say_why(folder, newer):
    folder.runs(folder.queens(8), [1])
    newer.runs(newer.queens(9), [1])
    (found,) = two_folders(folder, newer).findings
    assert found.headline == "Nothing pairs" and "size (8; 9)" in found.detail


def test_each_wrong_programs_output_is_shown(current):
    for name, size in (("ann", 8), ("ann", 9), ("bob", 8)):
        job = current.program(name, size)
        current.add("warnings", kind="wrong", job=job["job"], run="", message=f"{name} said {size}")
    first, second = opening.warnings(load_study([current.write()]))
    assert first.startswith("ann said 8 (the first of 2 ") and second == "bob said 8"


@pytest.mark.parametrize(
    ("version", "check", "level"),
    [(4, "checked", "good"), (4, "found", "unsure"), (3, "", "unsure")],
)
def test_text_that_was_only_found_is_not_called_checked(tmp_path, version, check, level):
    folder = Folder(tmp_path / "results", format_version=version)
    folder.runs(folder.program("mine", expect="SAT"), [1], check=check)
    verdict = opening.verdict(load_study([folder.write()]))
    assert verdict.level == level
    assert any("less than a check" in flag for flag in verdict.flags) == (level == "unsure")


def test_one_variants_answer_never_stands_beside_anothers_time(current):
    current.manifest["fingerprints"] = [
        {"job": job, "first_line": "tasks=9 total=sum"} for job in (1, 2)
    ]
    for depth, total, time in ((2, 21600, 2), (3, 1080, 1)):
        job = current.program("mine", 8, "search", {"depth": depth})
        current.results(current.runs(job, around(time)), total=total)
    current.rank(2, "undecided", baseline=2)
    current.rank(1, "undecided", baseline=2, time_s=2)
    largest = findings(load_study([current.write()]))[-1]
    assert "disagree" in largest.detail and "21,600" not in largest.detail


def test_a_program_has_a_size_and_no_board(current):
    current.manifest["fingerprints"] = [{"job": 1, "first_line": "tasks=9 steps=max"}]
    job = current.program("collatz", 100_000, "search")
    current.results(current.runs(job, around(1)), steps=350)
    found = repr(findings(load_study([current.write()])))
    assert "largest problem" in found and "size 100000" in found and "board" not in found
