"""What the report says of a user's search."""

from synthetic import around
from test_figures import column, sections_of


def add_search(folder, first_line, measurements):
    """`measurements` has the time and the results for each number of threads."""
    job = folder.job("search", 10, "mine", command="./mine")
    folder.manifest["fingerprints"] = [{"job": job["job"], "first_line": first_line}]
    for threads, (time, results) in measurements.items():
        for run in folder.runs(job, around(time), threads, summary={"nodes": results["nodes"]}):
            for name, value in results.items():
                folder.add("results", run=run["run"], name=name, value=value)


def test_results_keep_their_order_and_every_digit(latest):
    results = {"nodes": 5, "low": "", "total": -(2**63)}
    add_search(latest, "tasks=9 total=sum low=min nodes=sum", {1: (2, results), 2: (1.1, results)})
    sections = sections_of(latest)
    values = column(sections["Results of searches"], "Value")
    assert values == ["-9,223,372,036,854,775,808", "none", "5"]
    assert "Nodes by threads" not in sections


def test_fewer_nodes_explain_a_speed_up_above_the_thread_count(latest):
    runs = {1: (6, {"best": 55, "nodes": 900}), 2: (1.2, {"best": 55, "nodes": 300})}
    add_search(latest, "tasks=9 best=min,shared nodes=sum", runs)
    sections = sections_of(latest)
    assert column(sections["Results of searches"], "Range") == ["", "300 to 900"]
    assert column(sections["Nodes by threads"], "Nodes") == ["900", "300"]
    assert "1.67× for each node" in sections["Nodes by threads"].findings[0].detail
    assert "sooner" in sections["Nodes by threads"].findings[0].detail
    assert "Note" not in sections["Speed-up by threads"].table.header


def test_the_start_up_stands_beside_the_results(current):
    job = current.program("mine", workload="search")
    current.manifest["fingerprints"] = [{"job": 1, "first_line": "tasks=9 total=sum"}]
    current.results(current.runs(job, around(0.002), startup_s=0.08), total=7)
    sections = sections_of(current)
    for title in ("Results of searches", "All times"):
        assert column(sections[title], "Start-up") == ["80.0 ms"]
