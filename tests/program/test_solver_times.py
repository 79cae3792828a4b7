"""The run times of users' programs: cutoffs from seeds, and the figures of a set of problems."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from boardbench.figures.solvers import solvers
from boardbench.workloads import load_study
from harness import BUILD, run, table

# It prints the line of costs.txt that has its seed's number.
MOCK = "command --name mock --run 'sed -n {seed}p costs.txt' --warmup 0 --out out"


def sections():
    return {section.title: section for section in solvers(load_study([Path("out")]))}


def advice_for(costs, options):
    np.savetxt("costs.txt", costs, "%.6f")
    output = run(f"{MOCK} --seed 1..{len(costs)} {options}").stdout
    [advice] = table("out", "cutoffs")
    return advice, " ".join(output.split())


@pytest.mark.parametrize(
    ("unit", "scale", "options"),
    [("nodes", 1000, "--metric nodes=(.+)"), ("seconds", 0.1, "--metric t=(.+) --time-from t")],
)
def test_the_cutoff_of_a_heavy_tail_costs_at_most_a_fifth_more_than_the_best(unit, scale, options):
    times = stats.lognorm(2, scale=scale)
    advice, output = advice_for(times.rvs(500, random_state=1), options)
    cutoffs = np.geomspace(scale / 1e4, scale * 100, 4000)
    costs = np.cumsum(np.diff(cutoffs, prepend=0) * times.sf(cutoffs)) / times.cdf(cutoffs)
    assert np.interp(float(advice["cutoff"]), cutoffs, costs) <= 1.2 * costs.min()

    said = re.search(rf"The best cutoff is ([\d.]+) {unit}", output)
    assert (advice["unit"], float(said[1])) == (unit, float(advice["cutoff"]))
    section = sections()["When to restart a program"]
    assert section.findings[0].headline.startswith("Restart every") and len(section.plots) == 1


def test_one_run_that_was_held_up_is_no_reason_to_restart():
    advice, output = advice_for([0.01] * 59 + [5], "--metric t=(.+) --time-from t")
    assert advice["cutoff"] == "" and "cutoff" not in output


def test_the_example_gets_stuck_without_noise_and_the_advised_cutoff_cures_that():
    search = f"command --run '{BUILD}/examples/min_conflicts 6 {{seed}} 0 {{most}}' --seed 1..150"
    search += r" --unsolved-status 1 --metric 'nodes=moves: (\d+)' --warmup 0"
    run(f"{search} --param most=10000 --out out")
    [advice] = table("out", "cutoffs")
    run(f"{search.replace('1..150', '151..300')} --param most={advice['cutoff']} --out again")
    [fresh] = table("again", "cutoffs")
    low, high = (float(fresh[f"uncut_cost_{end}"]) for end in ("low", "high"))
    assert float(advice["cost_low"]) < high and low < float(advice["cost_high"])
    assert 5 * high < float(advice["uncut_cost"]) and float(advice["gain"]) > 5
    (plot,) = sections()["When to restart a program"].plots
    assert min(row[2] for row in plot.rows) > low / 2


def test_a_set_gets_a_cactus_plot_and_a_scatter_plot():
    """A problem's lines are the two solvers' times. One that gives up does so at once."""
    for number, (quick, slow) in enumerate([(1, 2), (3, 8), (5, 0.001), (7, 0.001)]):
        Path(f"{number}.txt").write_text(f"{quick}\n{slow}\n")
    Path("solve").write_text('t=$(sed -n "$1p" "$2"); echo "$t"; test "$t" != 0.001\n')
    runs = "--name slow --run 'sh solve 2 {problem}' --name quick --run 'sh solve 1 {problem}'"
    timing = "--metric t=(.+) --time-from t --unsolved-status 1"
    run(f"command {runs} --problems '*.txt' {timing} --out out")
    found = sections()
    cactus, tail = found["Problems solved by time"].plots
    # On a busy machine, "(disturbed)" follows each name.
    quick, slow = ([r[1:3] for r in cactus.rows if r[0].startswith(n)] for n in ("quick", "slow"))
    assert quick[1:] == [(1, 25), (3, 50), (5, 75), (7, 100)] and slow[1:] == [(2, 25), (8, 50)]
    assert tail.axes.get_xscale() == tail.axes.get_yscale() == "log"
    [scatter] = found["Problem by problem"].plots
    assert scatter.title.startswith("slow against quick, 4 problems")
    assert scatter.rows == [("0.txt", 1, 2), ("1.txt", 3, 8), ("2.txt", 5, ""), ("3.txt", 7, "")]
