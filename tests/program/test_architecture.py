"""The layering that docs/architecture.md describes."""

import re
from pathlib import Path

from harness import ROOT, TOY, answers, column, run

ENGINE = ROOT / "engine"
LAYERS = ["core", "exec", "plan", "stats", "store", "run", "workloads", "cli"]
SOURCES = [path.relative_to(ENGINE) for path in ENGINE.rglob("*") if path.is_file()]
WORKLOADS = [path.parent.name for path in ENGINE.glob("workloads/*/workload.hpp")]


def includes(source):
    return re.findall(r'^#include "(\w+/[^"]+)"', (ENGINE / source).read_text(), re.MULTILINE)


def test_includes_point_down():
    assert {path.name for path in ENGINE.iterdir() if path.is_dir()} == set(LAYERS)
    upward = [
        (str(source), header)
        for source in SOURCES
        for header in includes(source)
        if not header.startswith("hwy/")
        and LAYERS.index(Path(header).parts[0]) > LAYERS.index(source.parts[0])
    ]
    assert upward == []


def test_only_the_list_of_workloads_includes_one():
    users = {
        str(source)
        for source in SOURCES
        if source.parts[0] != "workloads" and any("workloads/" in h for h in includes(source))
    }
    assert users == {"cli/workloads.cpp"}


def test_the_lower_layers_name_no_workload():
    # Two are also everyday words, and so count only as a whole string or a namespace.
    everyday = {"command": '"command"', "search": "search::"}
    names = re.compile("|".join(everyday.get(name, name) for name in WORKLOADS), re.I)
    naming = [
        str(source)
        for source in SOURCES
        if source.parts[0] in LAYERS[: LAYERS.index("workloads")]
        and source.stem != "migration"
        and names.search((ENGINE / source).read_text())
    ]
    assert naming == []


def test_an_axis_is_named_only_where_it_is_declared_offered_and_obeyed():
    naming = {path.stem for path in SOURCES if '"grain"' in (ENGINE / path).read_text()}
    # The others know the axes of released formats, which never change.
    assert naming - {"migration", "json"} == {"setting", "options"}


def test_serial_code_uses_no_threads_clock_or_log():
    serial = {"kernels", "search", "text", "generator", "judges"}
    allowed = re.compile(r"workloads/|hwy/|core/(?!system/)")
    for source in SOURCES:
        if serial & set(source.parts[2:]):
            assert all(allowed.match(header) for header in includes(source)), source


def test_a_workload_that_the_engine_does_not_know_runs_resumes_shards_and_merges():
    Path("it.toml").write_text("threads = 3\n[[squares]]\nsize = [10, 300]\npause = 100\n")
    run(f"{TOY} sweep it.toml --out whole")
    assert column("whole", "squares_runs", "sum") == ["285", "8955050"]

    run(f"{TOY} sweep it.toml --time-limit 0.003 --out resumed")
    assert column("resumed", "squares_runs", "status")[1] == "timeout"
    run(f"{TOY} sweep it.toml --out resumed --resume")
    assert column("resumed", "squares_runs", "sum") == ["285", "8955050"]

    for index in range(3):
        run(f"{TOY} sweep it.toml --shard {index}/3 --out shards/{index}")
    run(f"{TOY} merge shards --out merged")
    assert answers("merged") == answers("whole")
