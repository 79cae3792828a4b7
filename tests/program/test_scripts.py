"""The report's package against the engine: it reads what that decided, and agrees with it."""

import json
import shlex
import shutil
from dataclasses import astuple
from pathlib import Path

import pytest

from boardbench.analysis.findings import findings
from boardbench.page import opening
from boardbench.workloads import load, load_study
from harness import answers, run, table


def as_format_2(folder):
    """A copy whose ratios and rankings the package must work out."""
    copy = Path(shutil.copytree(folder, "older"))
    manifest = json.loads((copy / "manifest.json").read_text())
    (copy / "manifest.json").write_text(json.dumps(manifest | {"format_version": 2}))
    (copy / "ranking.csv").unlink()
    return load(copy)


def number(series):
    return series and series.stored["series"]


def close(estimate):
    return pytest.approx(astuple(estimate), rel=1e-4, nan_ok=True)


@pytest.mark.parametrize(
    "study",
    [
        "queens --size 9,10 --kernel simd,bitmask --isa all --scheduler static,steal --repeat 7",
        "queens --size 10 --kernel bitmask,classic --threads 1,2 --repeat 12",
        "queens --size 10 --kernel bitmask,classic --repeat 3",
        "sudoku --strategy climb --max-steps 100000,3000,1 --restarts 30 --seed 1 --repeat 6",
        "sudoku --restarts 30 --seed 1 --scheduler static,steal --repeat 6",
        "command --size 4,5 --expect queens --run 'echo 2' --run 'sh -c \"echo $(({size}*8-30))\"' "
        "--run false --repeat 6",
    ],
)
def test_what_is_worked_out_for_an_older_format_is_what_the_engine_records(study):
    run(f"{study} --out new" + " --threads 1" * ("--threads" not in study), status=None)
    engine, ours = load(Path("new")), as_format_2("new")
    assert sum(len(each.standings) for each in engine.rankings) == len(table("new", "ranking"))
    for theirs, own in zip(engine.rankings, ours.rankings, strict=True):
        for stored, worked_out in zip(theirs.standings, own.standings, strict=True):
            assert number(worked_out.series) == number(stored.series)
            assert worked_out.verdict == stored.verdict
            assert astuple(worked_out.ratio) == close(stored.ratio)
    for stored, worked_out in zip(engine.all_series, ours.all_series, strict=True):
        assert number(worked_out.baseline) == number(stored.baseline)
        assert astuple(worked_out.relative) == close(stored.relative)


def test_a_finding_over_seeds_names_the_rankings_winner():
    run("sudoku --strategy scan,climb --restarts 50 --seed 1..8 --threads 1 --out out")
    winner = table("out", "ranking")[0]
    found = findings(load_study([Path("out")]))[0]
    link = {"best": ", by ", "tied": " and "}[winner["verdict"]]
    assert found.headline.startswith(winner["method"] + link)
    assert "over 8 seeds" in found.detail


def test_a_series_that_was_dropped_is_still_disqualified():
    programs = "--run true --name quick --run 'sleep 9' --name slow"
    run(f"command {programs} --size 1,2 --threads 1 --time-limit 0.2 --drop-slow --out out", None)
    results = load(Path("out"))
    for ranking in results.rankings:
        assert [each.series.job.method for each in ranking.having("disqualified")] == ["slow"]
    assert (len(results.rankings), results.cautions()) == (2, [])


def test_a_study_repeats_from_its_downloaded_manifest_alone():
    run("sudoku --givens 40 --instances 3 --restarts 2 --threads 1 --out authors/first")
    first = load_study([Path("authors/first")]).folders[0]
    expected = answers("authors/first")["sudoku_runs.csv"]
    shutil.rmtree("authors")
    Path(opening.manifest_name(first)).write_text(first.source.manifest.json)
    run(shlex.split(opening.repeat_command(first))[1:])
    assert answers("results/first-again")["sudoku_runs.csv"] == expected
    assert not opening.repeat_note(first)
