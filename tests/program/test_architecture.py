"""The layering that docs/architecture.md describes."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

from harness import ROOT, TOY, answers, column, run

ENGINE = ROOT / "engine"
LAYERS = ["core", "exec", "plan", "store", "analysis", "run", "workloads", "cli"]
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


def all_includes(source):
    """Every header that a file includes, directly or through the engine's own headers."""
    found, left = set(), [source]
    while left:
        text = (ENGINE / left.pop()).read_text()
        new = set(re.findall(r'^#include [<"](.+)[>"]', text, re.MULTILINE)) - found
        found |= new
        left += [header for header in new if (ENGINE / header).is_file()]
    return found


def test_the_analysis_includes_nothing_that_opens_a_file_or_reads_a_clock():
    impure = re.compile(
        r"(core/system|exec|store|sys)/|(chrono|ctime|cstdio|filesystem|fstream|thread)$|\w+\.h$"
    )
    assert any(map(impure.match, all_includes("run/sweep.cpp")))
    for source in ENGINE.glob("analysis/*pp"):
        assert list(filter(impure.match, all_includes(source))) == [], source


def test_no_workloads_include_each_other():
    uses = defaultdict(set)
    for source in SOURCES:
        if source.parts[0] == "workloads":
            others = {Path(h).parts[1] for h in includes(source) if h.startswith("workloads/")}
            uses[source.parts[1]] |= others - {source.parts[1]}
    assert "programs" in uses["command"]
    graphlib.TopologicalSorter(uses).prepare()  # It raises an error at a circle.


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
    words = [everyday.get(name, name.removesuffix("s")) for name in WORKLOADS]
    # So do a workload's methods, and options that only it has.
    names = re.compile("|".join([*words, r"\b(simd|tabu|anneal)\b", "--(restarts|count)\\b"]), re.I)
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
    # The others know the axes of released formats, which never change, or leave axes out of help.
    assert naming - {"migration", "json", "workload"} == {"setting", "options"}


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
