"""Run-time statistics, on seeded samples from distributions whose answers are known."""

import itertools
import math
import statistics

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from boardbench.analysis import survival
from boardbench.analysis.cutoff import advise
from boardbench.analysis.run_times import Attempts, expected_steps
from boardbench.analysis.walkers import predicted_gain

TRIALS = 100


class Search:
    """Its steps have a distribution, unless it gets stuck."""

    def __init__(self, steps, budget, stuck=0):
        self.steps, self.budget, self.stuck = steps, budget, stuck
        self.grid = np.append(0, np.geomspace(1, budget, 4000))
        self.running = stuck + (1 - stuck) * steps.sf(self.grid)

    def draw(self, random, restarts, scales=(1,)):
        puzzle, number = np.divmod(np.arange(restarts * len(scales)), restarts)
        steps = np.ceil(self.steps.rvs(len(puzzle), random_state=random) * np.take(scales, puzzle))
        solved = (random.random(len(steps)) >= self.stuck) & (steps <= self.budget)
        return Attempts(puzzle, number, np.where(solved, steps, self.budget), solved)

    def spent(self, walkers=1):
        heights = self.running**walkers
        return np.append(0, np.cumsum(np.diff(self.grid) * (heights[1:] + heights[:-1]) / 2))

    def cost(self, cutoff):
        return np.interp(cutoff, self.grid, self.spent()) / np.interp(
            cutoff, self.grid, 1 - self.running
        )


MEMORYLESS = {
    "exponential": Search(stats.expon(scale=1000), 1e8),
    "censored": Search(stats.expon(scale=1000), 700),
}
HEAVY = {
    "lognormal": Search(stats.lognorm(1.5, scale=1000), 1e9),
    "pareto": Search(stats.pareto(0.8, scale=500), 1e6),
    "stuck": Search(stats.gamma(3, scale=500), 2e5, stuck=0.4),
}


@pytest.mark.parametrize("name", MEMORYLESS | HEAVY)
def test_intervals_cover_and_the_cutoff_is_nearly_the_best(name):
    search, random = (MEMORYLESS | HEAVY)[name], np.random.default_rng(1)
    without, least = search.cost(search.budget), search.cost(search.grid[search.running < 1]).min()
    covered, costs, advised = [], [], 0
    for _ in range(TRIALS):
        attempts = search.draw(random, 500)
        advice = advise(attempts, search.budget)
        cost = search.cost(advice.cutoff) if advice.helps else without
        steps = [np.sort(attempts.steps)]
        gains = {p: search.spent()[-1] / search.spent(p)[-1] for p in (2, 8, 64)}
        covered.append(
            [
                advice.without.covers(without),
                advice.steps.covers(cost),
                advice.gain.covers(without / cost),
                *(predicted_gain(steps, p, search.budget).covers(gains[p]) for p in gains),
            ]
        )
        costs.append(cost)
        advised += advice.helps
    assert np.mean(covered, axis=0).min() >= 0.93
    assert np.quantile(costs, 0.95) <= 1.1 * least
    assert advised == (TRIALS if name in HEAVY else 0)


def test_advice_does_not_flatter_itself():
    search, random = HEAVY["lognormal"], np.random.default_rng(2)
    advice = [advise(search.draw(random, 60), search.budget) for _ in range(TRIALS)]
    true = statistics.mean(search.cost(each.cutoff) for each in advice)
    assert statistics.mean(each.curve[each.cutoff] for each in advice) < 0.95 * true
    assert statistics.mean(each.steps.value for each in advice) > 0.98 * true


def test_a_puzzle_with_one_success_does_not_spoil_the_advice():
    attempts = HEAVY["stuck"].draw(np.random.default_rng(4), 10, (1,) * 20)
    attempts.steps[:10], attempts.solved[:10] = [1500] + [2e5] * 9, [True] + [False] * 9
    advice = advise(attempts, 2e5)
    assert advice.helps and advice.steps.value < 1.5 * advice.curve[advice.cutoff]


def test_a_mix_of_easy_and_hard_puzzles_is_no_reason_to_restart():
    attempts = MEMORYLESS["exponential"].draw(np.random.default_rng(3), 400, (1, 10, 100))
    assert advise(attempts, math.inf).is_useless
    as_one = Attempts(0 * attempts.puzzle, attempts.number, attempts.steps, attempts.solved)
    assert advise(as_one, math.inf).helps


def test_an_unsolved_restart_adds_its_steps_and_no_success():
    assert expected_steps([10, 30, 100], [True, True, False]).value == 70
    assert expected_steps([10, 100], [True, False], many=[4, 2]).value == 60
    unsolved = expected_steps([100] * 10, [False] * 10)
    assert (unsolved.value, unsolved.low) == (math.inf, approx(1000 / 3.689, rel=1e-3))


@pytest.mark.parametrize("walkers", [2, 3, 5])
def test_a_race_is_predicted_from_every_choice_of_its_walkers(walkers):
    steps = [1, 3, 3, 10, 50, 50]
    races = statistics.mean(map(min, itertools.combinations(steps, walkers)))
    gain = predicted_gain([np.array(steps, float)], walkers, 50)
    assert gain.value == approx(statistics.mean(steps) / races)


def test_a_target_is_reached_by_the_best_score_so_far():
    curves = [([0, 5, 9, 20], [10, 4, 8, 6]), ([0, 7], [12, 0])]
    steps, reached = survival.steps_to_reach(curves, np.array([10.0, 6, 0]))
    assert steps.tolist() == [[0, 7], [5, 7], [20, 7]]
    assert reached.tolist() == [[True, True], [True, True], [False, True]]


def test_the_exponential_has_the_same_median():
    curve = survival.kaplan_meier([10, 20, 900, 900], [1, 1, 0, 0])
    assert curve.memoryless(np.array([20.0, 40])) == approx([0.5, 0.75])
