"""Histories: steps and creep are found, and drift is not taken for them."""

import json

import numpy as np
import pytest
from scipy.stats import binom

from boardbench.analysis import changes
from boardbench.analysis.comparison.judging import compare_with_history
from boardbench.figures.history import history
from boardbench.results.study import Study
from boardbench.workloads import load_history
from synthetic import MACHINE, Folder, around

NIGHTS = np.arange(30)
# As measured for docs/internals/estimators.md: the scatter of the logarithms, how much of it
# lingers to the next recording, and the correlation of two settings.
SCATTER, LINGERING, SHARED = 0.06, 0.4, 0.7


def drift(random, settings=1):
    """A row for each night."""
    common, own = random.normal(size=(len(NIGHTS), 1)), random.normal(size=(len(NIGHTS), settings))
    logs = SCATTER * (SHARED**0.5 * common + (1 - SHARED) ** 0.5 * own)
    for night in NIGHTS[1:]:
        logs[night] = LINGERING * logs[night - 1] + (1 - LINGERING**2) ** 0.5 * logs[night]
    return np.exp(logs)


def found_slower(times):
    course = changes.follow(times)
    return course.p_value < 0.05 and course.ratio.value > 1.05


@pytest.mark.parametrize(("settings", "trials"), [(1, 400), (4, 150)])
def test_drift_alone_raises_an_alarm_at_most_once_in_twenty(settings, trials):
    def alarm(times):
        tests = changes.independent_tests(times)
        return any(changes.follow(column, tests).changes for column in times.T)

    random = np.random.default_rng(30)
    alarms = sum(alarm(drift(random, settings)) for _ in range(trials))
    assert alarms <= binom.ppf(0.95, trials, 0.05)


@pytest.mark.parametrize(
    "change",
    [
        lambda random: np.where(random.integers(3, 30) <= NIGHTS, 1.2, 1),
        lambda random: 1.04 ** np.maximum(0, NIGHTS - random.integers(0, 22)),
    ],
    ids=["step", "creep"],
)
def test_a_step_of_a_fifth_or_a_creep_of_4_percent_is_found_nine_times_in_ten(change):
    random = np.random.default_rng(30)
    assert np.mean([found_slower(drift(random)[:, 0] * change(random)) for _ in range(200)]) >= 0.9


@pytest.mark.parametrize(
    ("levels", "found", "ratio"),
    [
        ([1] * 20, [], 1),
        ([1] * 5 + [3] + [1] * 13 + [1.2], [("step", 19)], 1.2),
        ([1] * 7 + [1.3] * 7 + [1] * 6, [("step", 7), ("step", 14)], 1),
        ([2] * 10 + [1] * 9 + [1.3], [("step", 10), ("step", 19)], 1.3),
        ([2] * 10 + [1] * 10, [("step", 10)], 0.5),
        ([1, 1, 1.4] * 7, [], 1.4),
    ],
    ids=["level", "one odd night", "fixed", "gain partly lost", "gain", "often odd"],
)
def test_the_present_is_held_against_the_fastest_level(levels, found, ratio):
    course = changes.follow(np.random.default_rng(1).lognormal(0, 0.01, len(levels)) * levels)
    assert [(change.kind, change.night) for change in course.changes] == found
    assert course.ratio.value == pytest.approx(ratio, rel=0.03 if found else 0.15)


def nights(parent, times, statuses=(), cpus=()):
    """Their names do not sort as their dates do. The second setting never changes."""
    paths = []
    for day, time in enumerate(times, 1):
        facts = {"started": f"2030-01-{day:02}T03:00:00Z", "commit": f"c{day}"}
        folder = Folder(parent / f"night-{day}", format_version=2, **facts)
        if cpus:
            folder.manifest["machine"] = MACHINE | {"cpu": cpus[day - 1]}
        job = folder.job("command", 8, "solver", command=f"builds/{day}/solver")
        folder.runs(job, around(time), status=statuses[day - 1] if statuses else "ok")
        folder.runs(folder.queens(), around(1 + day % 3 / 100))
        if day == 1:
            folder.runs(folder.queens(method="retired"), around(1))
        paths.append(folder.write())
    return paths


CREEP = [1.04**day * (1 + day % 2 / 100) for day in range(10)]


@pytest.mark.parametrize("side", ["--history", "--old"])
def test_ten_nights_each_4_percent_slower_fail(tmp_path, compare_py, side):
    *old, new = nights(tmp_path, CREEP)[side == "--old" :]
    status, printed = compare_py(side, *old, "--new", new, "--fail-above", "5")
    assert status == 1 and "1 no evidence, 1 slower" in printed and "a trend of +4." in printed


def test_a_night_that_failed_and_a_retired_setting_do_not_fail_later_nights(tmp_path, compare_py):
    paths = nights(
        tmp_path, [1, 1.01, 1, 0.99, 1, 1.02, 1, 1.01], ["ok", "ok", "failed"] + ["ok"] * 5
    )
    status, printed = compare_py("--history", *paths, "--new", paths[-1], "--fail-above", "5")
    assert status == 0 and "2 pairs: 2 no evidence" in printed and "failed at night-3" in printed


def test_the_report_orders_by_date_and_marks_what_compare_finds(tmp_path):
    *earlier, latest = load_history(sorted(nights(tmp_path, [1, 1.01] * 3 + [1.5, 1.51] * 2)))
    section, times = history(Study([latest], "nightly", earlier))
    slower = compare_with_history([*earlier, latest], 10).pairs[-1]
    (finding,) = section.findings
    assert finding.headline == f"Slower in 1 of 2 settings, by {slower.ratio.value:.2f}×"
    assert "at night-7 (2030-01-07)" in finding.detail
    assert [row[2] for row in section.plots[0].rows][5:7] == pytest.approx([1.01, 1.5])
    assert section.plots[0].rows[6][3:5] == ("night-7", "2030-01-07")
    commits = [list(times.table.rows[row][1:4]) for row in (9, 19)]
    assert sorted(commits) == [["night-10", "2030-01-10", ""], ["night-10", "2030-01-10", "c10"]]


def section_of(paths):
    *earlier, latest = load_history(paths)
    return history(Study([latest], "nightly", earlier))[0]


@pytest.mark.parametrize(("status", "trouble"), [("timeout", "timed out"), ("failed", "failed")])
def test_nights_without_a_time_are_crosses_and_no_step(tmp_path, compare_py, status, trouble):
    paths = nights(tmp_path, [1, 1.01] * 6 + [5] * 8, ["ok"] * 12 + [status] * 8)
    code, printed = compare_py("--history", *paths, "--new", paths[-1], "--fail-above", "5")
    assert code == 1 and f"{trouble} since night-13" in printed and "a step" not in printed
    section = section_of(paths)
    assert section.findings[0].headline.startswith(f"{trouble.capitalize()} since night-13")
    plot = section.plots[0]
    assert [row[-1] for row in plot.rows] == [""] * 12 + [trouble] * 8
    assert sum(line.get_marker() == "x" for line in plot.axes.lines) == 8


@pytest.mark.parametrize(
    ("times", "cpus", "flags", "status"),
    [
        ([1, 1.01, 0.99] * 3 + [2], "aaaaaaaaab", [], 2),
        ([1, 1.01, 0.99] * 3 + [2], "aaaaaaaaab", ["--across-machines"], 1),
        ([1, 2, 1.01, 2.02, 1, 2, 1.01, 2.02], "abababab", [], 0),
        ([1, 2, 1.01, 2.02, 1, 2, 1.01, 2.02, 1.25], "ababababa", [], 1),
    ],
)
def test_a_night_is_held_against_its_own_kind_of_machine(
    tmp_path, compare_py, times, cpus, flags, status
):
    paths = nights(tmp_path, times, cpus=cpus)
    code, printed = compare_py("--history", *paths, "--new", paths[-1], "--fail-above", "5", *flags)
    assert code == status and ("another kind of machine" in printed) == (not flags)


def test_old_is_the_level_that_the_ratio_uses(tmp_path, compare_py):
    paths = nights(tmp_path, [10, 10.02] * 3 + [1, 1.002] * 3 + [1.2])
    printed = compare_py("--history", *paths, "--new", paths[-1], "--format", "json")[1]
    pair = next(pair for pair in json.loads(printed)["pairs"] if "solver" in pair["setting"])
    assert pair["old_s"] == pytest.approx(1, rel=0.01)
    assert pair["old_s"] * pair["ratio"] == pytest.approx(pair["new_s"], rel=0.01)


@pytest.mark.parametrize(("order", "steps"), [("start", 3), ("given", 1)])
def test_old_commits_that_were_recorded_late_can_be_put_in_order(
    tmp_path, compare_py, order, steps
):
    paths = nights(tmp_path, [2, 2.01] * 2 + [1, 1.005] * 2 + [2, 2.01] * 2 + [1, 1.005] * 2)
    by_commit = paths[8:12] + paths[:8] + paths[12:]
    printed = compare_py("--history", *by_commit, "--new", paths[-1], "--order", order)[1]
    assert printed.count("a step of") == steps


def test_the_card_names_a_slow_down_that_was_mended_with_both_its_steps(tmp_path):
    (finding,) = section_of(nights(tmp_path, [1, 1.01] * 6 + [1.5] * 4 + [1, 1.01] * 2)).findings
    assert finding.detail.startswith("solver") and finding.detail.count("a step of") == 2
    assert "night-13" in finding.detail and "night-17" in finding.detail


def tonight(parent, times, status="ok"):
    """Five runs were planned of the setting that never changes in `nights`."""
    facts = {"started": "2030-02-01T03:00:00Z", "planned_runs": 5}
    folder = Folder(parent / "tonight", format_version=2, **facts)
    job = folder.queens()
    if times:
        folder.runs(job, times, status=status)
    return folder.write()


@pytest.mark.parametrize(
    ("earlier", "times", "status", "cause"),
    [
        (2, [], "ok", "is unfinished: it has 0 of 5 runs"),
        (0, [1, 1.01], "ok", "is unfinished: it has 2 of 5 runs"),
        (0, [9] * 5, "timeout", "has no run that ended with a measured time"),
    ],
)
def test_a_broken_recording_fails_and_says_why(tmp_path, script, earlier, times, status, cause):
    old, new = nights(tmp_path, [1] * earlier), tonight(tmp_path, times, status)
    done = script("compare.py", "--history", *old, new, "--new", new, "--fail-above", "5")
    assert done.returncode == 1 and cause in done.stderr


@pytest.mark.parametrize(("status", "code"), [("ok", 0), ("wrong", 1), ("failed", 1)])
def test_the_first_night_with_runs_passes_unless_it_has_a_fault(tmp_path, compare_py, status, code):
    (first,) = nights(tmp_path, [1], [status])
    for paths in ([first], [tonight(tmp_path, []), first]):
        found, printed = compare_py("--history", *paths, "--new", first, "--fail-above", "5")
        assert found == code and "the first night" in printed


def test_the_first_night_has_a_report(tmp_path, script):
    (first,) = nights(tmp_path, [1])
    assert script("report.py", "--history", first, "--figures", "0").returncode == 0
    assert "solver" in (first / "report.html").read_text()


def test_the_warnings_of_earlier_nights_are_summed_up(tmp_path, compare_py):
    paths = nights(tmp_path, [1, 1.01] * 4)
    for path in paths[1:3]:
        (path / "warnings.csv").write_text("kind,job,run,message\nbusy,,,the load is 3\n")
    printed = compare_py("--history", *paths, "--new", paths[-1])[1]
    assert "In 2 of the 6 earlier folders, warnings.csv has busy: night-2 and night-3." in printed
