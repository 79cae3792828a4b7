"""Run-time statistics, on seeded samples from distributions whose answers are known."""

import itertools
import json
import math
import statistics
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from boardbench.analysis import survival
from boardbench.analysis.run_times import cost_with_cutoff, expected_cost
from boardbench.analysis.walkers import predicted_gain
from boardbench.figures.solvers import solvers
from boardbench.workloads import load_study

TRIALS = 100


class Search:
    """Its steps have a distribution, unless it gets stuck."""

    def __init__(self, steps, budget, stuck=0):
        self.steps, self.budget, self.stuck = steps, budget, stuck
        self.grid = np.append(0, np.geomspace(1, budget, 4000))
        self.running = stuck + (1 - stuck) * steps.sf(self.grid)

    def draw(self, random, restarts):
        steps = np.ceil(self.steps.rvs(restarts, random_state=random))
        solved = (random.random(restarts) >= self.stuck) & (steps <= self.budget)
        return np.where(solved, steps, self.budget), solved

    def spent(self, walkers=1):
        heights = self.running**walkers
        return np.append(0, np.cumsum(np.diff(self.grid) * (heights[1:] + heights[:-1]) / 2))


SEARCHES = {
    "exponential": Search(stats.expon(scale=1000), 1e8),
    "censored": Search(stats.expon(scale=1000), 700),
    "lognormal": Search(stats.lognorm(1.5, scale=1000), 1e9),
    "pareto": Search(stats.pareto(0.8, scale=500), 1e6),
    "stuck": Search(stats.gamma(3, scale=500), 2e5, stuck=0.4),
}
CASES = json.loads((Path(__file__).parents[1] / "data/expected-cost.json").read_text())


@pytest.mark.parametrize("name", SEARCHES)
def test_intervals_cover(name):
    search, random = SEARCHES[name], np.random.default_rng(1)
    cost = search.spent()[-1] / (1 - search.running[-1])
    gains = {p: search.spent()[-1] / search.spent(p)[-1] for p in (2, 8, 64)}
    covered = []
    for _ in range(TRIALS):
        steps, solved = search.draw(random, 500)
        races = (predicted_gain([np.sort(steps)], p, search.budget).covers(gains[p]) for p in gains)
        covered.append([expected_cost(steps, solved, search.budget).covers(cost), *races])
    assert np.mean(covered, axis=0).min() >= 0.93


@pytest.mark.parametrize("case", CASES)
def test_the_expected_cost_has_the_digits_of_the_engine(case):
    solved = [True] * len(case["solved"]) + [False] * len(case["unsolved"])
    budget = max(case["unsolved"], default=math.inf)
    found = expected_cost(case["solved"] + case["unsolved"], solved, budget)
    assert (found.value, found.low, found.high) == approx((case["cost"], case["low"], case["high"]))


def test_a_cutoff_is_priced_for_each_problem_and_then_averaged():
    problems = [([10, 30, 100], [True, True, False]), ([5, 100], [True, True])]
    assert cost_with_cutoff(problems, 20) == (50 + 25) / 2
    assert cost_with_cutoff(problems, 7) == math.inf


def test_an_unsolved_restart_adds_its_steps_and_no_success():
    assert expected_cost([10, 30, 100], [True, True, False]).value == 70
    assert expected_cost([10, 100], [True, False], many=[4, 2]).value == 60
    unsolved = expected_cost([100] * 10, [False] * 10)
    assert (unsolved.value, unsolved.low) == (math.inf, approx(1000 / 3.689, rel=1e-3))


@pytest.mark.parametrize("walkers", [2, 3, 5])
def test_a_race_is_predicted_from_every_choice_of_its_walkers(walkers):
    steps = [1, 3, 3, 10, 50, 50]
    races = statistics.mean(map(min, itertools.combinations(steps, walkers)))
    gain = predicted_gain([np.array(steps, float)], walkers, 50)
    assert gain.value == approx(statistics.mean(steps) / races)


def test_the_exponential_has_the_same_median():
    curve = survival.kaplan_meier([10, 20, 900, 900], [1, 1, 0, 0])
    assert curve.memoryless(np.array([20.0, 40])) == approx([0.5, 0.75])


def test_solvers_meet_only_on_the_same_threads_and_a_shard_has_solved_nothing(current):
    for name, problem in itertools.product(("a", "b", "shard"), "xyz"):
        job = current.program(name, params={"problem": problem})
        for threads in (1, 2):
            current.runs(job, [1 / threads], threads, status="partial" if name == "shard" else "ok")
    cactus, scatter = solvers(load_study([current.write()]))
    assert [plot.title for plot in scatter.plots] == [
        "b against a, 3 problems, 2 threads",
        "b against a, 3 problems, 1 thread",
    ]
    assert {row[0] for row in cactus.plots[0].rows} == {"a", "b"}
