"""The statistics against published values, hand calculations and brute force."""

import json
import math
import random
import statistics
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ttest_ind

from boardbench.analysis import intervals, significance, survival
from boardbench.figures.grid import box_shape
from boardbench.results import text


def test_kaplan_meier_on_the_remission_times_of_freireich():
    relapsed = [6, 6, 6, 7, 10, 13, 16, 22, 23]
    censored = [6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35]
    curve = survival.kaplan_meier(relapsed + censored, [1] * 9 + [0] * 12)
    published = [1, 0.857, 0.807, 0.753, 0.690, 0.627, 0.538, 0.448, 0.448]
    assert 1 - curve.solved_by([5, 6, 7, 10, 13, 16, 22, 23, 35]) == approx(published, abs=5e-4)
    assert curve.cost_to_solve(0.5) == 23
    assert math.isnan(curve.cost_to_solve(0.9))


@pytest.mark.parametrize(("count", "rank"), [(5, 0), (6, 1), (8, 1), (9, 2), (20, 6), (100, 40)])
def test_the_interval_of_a_median_against_the_table_of_the_sign_test(count, rank):
    found = intervals.median(range(1, count + 1))
    ends = (rank, count + 1 - rank) if rank else (math.nan, math.nan)
    assert (found.low, found.high) == approx(ends, nan_ok=True)


@pytest.mark.parametrize(
    ("successes", "trials", "low", "high"),
    [(81, 263, 0.2527, 0.3676), (0, 20, 0, 0.1684), (29, 29, 0.8806, 1)],
)
def test_clopper_pearson_intervals(successes, trials, low, high):
    rate = intervals.share(successes, trials)
    assert (rate.low, rate.high) == approx((low, high), abs=1e-4)


def test_a_solved_curve_stays_at_zero_and_an_unsolved_one_ends():
    curves = [([0, 2], [10, 0]), ([0, 4], [20, 0]), ([0, 3, 8], [30, 6, 6])]
    lowest, median = survival.score_quantiles(curves, np.array([0, 2, 3, 8, 9.0]), [0, 0.5])
    assert list(lowest[:4]) == [10, 0, 0, 0]
    assert list(median[:4]) == [20, 20, 6, 0]
    assert math.isnan(median[4])


def test_p_values_count_the_orders_at_least_as_extreme():
    assert significance.p_value([1, 2, 3, 4], [5, 6, 7, 8]) == approx(2 / 70)
    assert significance.p_value([1, 2, 3, 5], [4, 6, 7, 8]) == approx(4 / 70)
    assert significance.p_value([1, 1, 1], [2, 2, 2]) == approx(2 / 20)
    assert significance.p_value([1, 1], [1, 1]) == 1
    assert [significance.repeats_needed(tests) for tests in (1, 6, 7, 23, 24)] == [4, 5, 6, 6, 7]


def test_holm():
    assert significance.holm([0.01, 0.04, 0.03, 0.005, 0.9]) == approx(
        [0.04, 0.09, 0.09, 0.025, 0.9]
    )


@pytest.mark.parametrize(("repeats", "critical_u"), [(4, 0), (5, 2), (6, 5), (10, 23), (20, 127)])
def test_time_ratio_against_all_ratios_and_the_table_of_critical_values(repeats, critical_u):
    generator = random.Random(repeats)
    old, new = ([generator.uniform(1, top) for _ in range(repeats)] for top in (2, 4))
    ratios = sorted(after / before for before in old for after in new)
    found = significance.time_ratio(old, new)
    assert found.value == approx(math.exp(statistics.median(map(math.log, ratios))))
    assert (found.low, found.high) == approx((ratios[critical_u], ratios[-1 - critical_u]))


def test_recordings_against_scipys_welch_test():
    old, new = [1.0, 1.1, 0.95], [1.3, 1.2, 1.6, 1.4]
    ratio, p_value = significance.ratio_of_recordings(old, new)
    assert p_value == approx(ttest_ind(np.log(old), np.log(new), equal_var=False).pvalue)
    assert ratio.value == approx(statistics.geometric_mean(new) / statistics.geometric_mean(old))


RATIOS = json.loads((Path(__file__).parents[1] / "data/ratios.json").read_text())


@pytest.mark.parametrize("case", RATIOS, ids=lambda case: case["name"])
def test_the_jackknife_gives_the_digits_that_the_engine_does(case):
    old, new = (
        significance.Efforts(np.array(case[side]["seconds"]), np.array(case[side]["successes"]))
        for side in ("old", "new")
    )
    test = (
        significance.ratio_over_seeds if case.get("paired", True) else significance.unpaired_ratio
    )
    ratio, p_value = test(old, new)
    assert [ratio.value, ratio.low, ratio.high] == approx(case["ratio"], rel=1e-8)
    assert (p_value < 0.05) == (not ratio.covers(1))


def test_three_repeats_give_no_interval():
    assert math.isnan(significance.time_ratio([1, 2, 3], [2, 4, 6]).low)


def test_numbers_as_text():
    times = [0, math.nan, 4.2e-7, 0.0009999, 0.25, 90, 7200]
    shown = ["", "", "420 ns", "1.00 ms", "250 ms", "1.50 min", "2.00 h"]
    assert list(map(text.seconds, times)) == shown
    assert list(map(text.percent, [1, 0.9999, 0.5, 1e-5])) == ["100%", ">99.9%", "50%", "<0.1%"]


def test_box_shapes():
    assert list(map(box_shape, [4, 6, 12, 18, 100])) == [(2, 2), (2, 3), (3, 4), (3, 6), (10, 10)]
