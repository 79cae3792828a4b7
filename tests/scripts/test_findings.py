"""The findings at the top of the page, and the verdict on the answers."""

import pytest

from boardbench_report.analysis.findings import findings
from boardbench_report.figures.folders import folder_by_folder
from boardbench_report.page import opening
from boardbench_report.workloads import load_study
from synthetic import BUILD, around


def fastest(folder):
    return findings(load_study([folder.write()]))[0]


def test_the_lead_of_the_fastest_method_is_the_one_that_the_engine_stored(newer):
    newer.manifest["format_version"] = 3
    newer.runs(newer.queens(), around(4), summary={"series": 1})
    stored = {"relative": 0.25, "relative_low": 0.2, "relative_high": 0.5, "relative_series": 1}
    newer.runs(newer.queens(method="join"), around(1), summary=stored)
    found = fastest(newer)
    assert found.headline == "join, by 4.00×"
    assert "4.00× as fast as simd (95% interval 2.00× – 5.00×)" in found.detail


@pytest.mark.parametrize(
    ("rounds", "headline", "doubt"),
    [(6, "simd and join tie", "within the noise"), (3, "simd", "too few rounds")],
)
def test_a_difference_inside_the_noise_is_called_that(folder, rounds, headline, doubt):
    folder.runs(folder.queens(), around(1, rounds))
    folder.runs(folder.queens(method="join"), around(1.01, rounds)[::-1])
    found = fastest(folder)
    assert found.headline == headline and doubt in found.detail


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
    assert not any("join" in each.detail or "N=20" in each.headline for each in findings(study))
    verdict = opening.verdict(study)
    assert verdict.level != "good" and verdict.flags == [f"{flag}: join, N=8; join, N=20."]


@pytest.mark.parametrize(("checked", "level"), [(1, "good"), (0, "unsure")])
def test_an_answer_is_called_right_only_if_it_was_checked(folder, checked, level):
    folder.runs(folder.queens(), [1], checked=checked)
    assert opening.verdict(load_study([folder.write()])).level == level


def test_a_device_meets_the_processor_on_all_its_threads(newer):
    job = newer.queens(method="join")
    for threads in (1, 4):
        newer.runs(job, around(8 / threads), threads)
    newer.runs(job, around(1), isa="", device="Example GPU")
    assert fastest(newer).headline == "join on Example GPU, by 2.00×"


@pytest.mark.parametrize(
    ("time", "headline"), [(1.08, "No clear difference"), (2, "2.00× the time")]
)
def test_folders_differ_only_past_the_allowance_for_drift(folder, newer, time, headline):
    newer.manifest["build"] = BUILD | {"compiler": "Clang 14"}
    folder.runs(folder.queens(), around(1))
    newer.runs(newer.queens(), around(time))
    study = load_study([folder.write(), newer.write()])
    assert folder_by_folder(study).findings[0].headline == headline
    assert opening.differences(study) == "The folders differ in compiler and schedulers used."
