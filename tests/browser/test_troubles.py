"""A history whose latest night has every kind of trouble, read on a laptop and on a phone."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains

from synthetic import Folder, around

REPORT = Path(__file__).resolve().parents[2] / "scripts/report.py"
CURE = "the longest task is 40% of the work; split deeper"
BUSY = {"disturbed": 1, "lost_to": "busy", "diagnosis": "the machine was busy", "core_share": 0.7}
SLOWED = {"lost_to": "contention", "diagnosis": CURE, "work_scaling": 0.6}


def record(path, night):
    folder = Folder(path, format_version=4, started=f"2030-01-{night:02}T03:00:00Z")
    wobble = 1 + night % 2 / 100
    stalls = folder.program("stalls", command="API_TOKEN=abc123 ./stalls")
    status, time = ("timeout", 5) if night >= 13 else ("ok", wobble)
    folder.runs(stalls, around(time), isa="", status=status)
    folder.runs(folder.program("mended"), around(wobble * (1.5 if 13 <= night <= 16 else 1)))
    for kernel, time, summary in (("simd", 0.7, BUSY), ("join", 0.9, SLOWED)):
        job = folder.queens(12, kernel)
        folder.runs(job, around(wobble))
        folder.runs(job, around(wobble * time), threads=2, summary=summary)
    for name, output in (("alice", 91), ("bob", 93)) if night == 20 else ():
        job = folder.program(name)
        folder.runs(job, [1], status="wrong")
        folder.add("warnings", kind="wrong", job=job["job"], run="", message=f"printed {output}")
    return folder.write()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    root = tmp_path_factory.mktemp("nightly")
    nights = [record(root / f"{night:02}", night) for night in range(1, 21)]
    subprocess.run([sys.executable, REPORT, "--history", *nights, "--out", root], check=True)
    return root / "report.html", root / "plots"


@pytest.fixture(params=[1280, 390])
def unfolded(page, request):
    page.open(request.param, 800)
    page.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    width = page.driver.execute_script("return document.documentElement.scrollWidth")
    assert width <= request.param
    return page


def test_a_history_names_each_change_and_the_night_that_its_checks_are_of(unfolded):
    card = unfolded.one(".findings li").text
    assert "Timed out since 13" in card and "mended" in card and card.count("a step of") == 2
    assert "latest recording alone: 20" in unfolded.one("header").text
    figure = '[data-figure="history-stalls-1-thread"]'
    assert "timed out" in unfolded.one(figure).text
    data = unfolded.download(f"{figure} [data-save=csv]", "history-stalls-1-thread.csv")
    rows = [(row["Folder"], row["Date"], row["Note"]) for row in csv.DictReader(io.StringIO(data))]
    assert rows[11:13] == [("12", "2030-01-12", ""), ("13", "2030-01-13", "timed out")]


def test_a_disturbed_speed_up_is_marked_in_its_figure_tip_and_row(unfolded):
    section = "#speed-up-by-threads-queens"
    assert "hollow: disturbed" in unfolded.one(f"{section} figure").text
    point = unfolded.all(f"{section} .controls circle")[1]
    unfolded.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", point)
    ActionChains(unfolded.driver, duration=0).move_to_element(point).perform()
    assert "disturbed" in unfolded.one("#tip").text
    name = unfolded.one(f"{section} [data-aside]")
    script = "const s = getComputedStyle(arguments[0], '::after'); return [s.display, s.content]"
    assert unfolded.driver.execute_script(script, name) == ["block", '"disturbed"']


def test_a_loss_has_one_name_an_explanation_and_its_cure(unfolded):
    shown = unfolded.one("#where-the-time-went").text
    assert CURE in shown and "Slower work: tasks take longer" in shown
    assert "Waiting for a core: " in shown and "contention" not in shown


def test_each_wrong_programs_output_is_shown_and_no_secret(unfolded):
    warnings = unfolded.one("#warnings").text
    assert "printed 91" in warnings and "printed 93" in warnings
    assert "API_TOKEN=*** ./stalls" in unfolded.one("[data-table=commands]").text
    assert "abc123" not in unfolded.driver.page_source
