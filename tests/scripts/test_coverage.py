"""Seeded simulations: each interval that the scripts work out covers the truth 93% of the time."""

import math

import numpy as np
import pytest

from boardbench.analysis import DRIFT_ALLOWANCE, intervals, seeds, significance

TRIALS = 1000
TRUE_RATIO = 1.3
ALLOWED = 1 + DRIFT_ALLOWANCE / 100


@pytest.fixture
def random():
    return np.random.default_rng(12)


def noise(random, rounds):
    """A few percent on every run, and one in ten up to three times as long."""
    outliers = np.where(random.random(rounds) < 0.1, random.uniform(1.2, 3, rounds), 1)
    return random.lognormal(0, 0.03, rounds) * outliers


def wander(random, rounds):
    """The machine's slowness in each round of a recording."""
    return np.exp(np.cumsum(random.normal(0, 0.02, rounds)))


def coverage(estimate, trials=TRIALS):
    return np.mean([estimate().covers(TRUE_RATIO) for _ in range(trials)])


@pytest.mark.parametrize("rounds", [6, 10, 30])
def test_a_ratio_within_rounds(random, rounds):
    def estimate():
        drift = wander(random, rounds)
        first, second = (drift * noise(random, rounds) for _ in range(2))
        return intervals.median(list(TRUE_RATIO * second / first))

    assert coverage(estimate) >= 0.93


@pytest.mark.parametrize(("old", "new"), [(2, 2), (3, 3), (5, 5), (1, 3), (2, 6)])
def test_several_folders_a_side(random, old, new):
    def medians(folders):
        drifts = random.lognormal(0, 0.08, folders) * np.where(random.random(folders) < 0.1, 1.4, 1)
        return [np.median(drift * wander(random, 7) * noise(random, 7)) for drift in drifts]

    def estimate():
        return significance.ratio_of_recordings(
            medians(old), np.multiply(medians(new), TRUE_RATIO)
        )[0]

    assert coverage(estimate, 600) >= 0.93


def lone_folders(random, rounds):
    """Drift between the two is anywhere within the allowance."""
    drift = ALLOWED ** random.uniform(-1, 1)
    return noise(random, rounds), TRUE_RATIO * drift * noise(random, rounds)


@pytest.mark.parametrize("rounds", [4, 30])
def test_one_folder_a_side(random, rounds):
    def estimate():
        return significance.time_ratio(*lone_folders(random, rounds)).widened(ALLOWED)

    assert coverage(estimate, 300) >= 0.93


@pytest.mark.parametrize("trials", [5, 20, 200])
def test_a_share_at_any_rate(trials):
    """Summed over all outcomes, since intervals for a share fail in narrow dips."""
    rates = np.linspace(0.0005, 0.9995, 2000)

    def chance(successes):
        return (
            float(math.comb(trials, successes))
            * rates**successes
            * (1 - rates) ** (trials - successes)
        )

    found = [intervals.share(successes, trials) for successes in range(trials + 1)]
    covered = sum(
        chance(successes) * ((share.low <= rates) & (rates <= share.high))
        for successes, share in enumerate(found)
    )
    assert covered.min() >= 0.95


@pytest.mark.parametrize("sigma", [0.05, 0.5, 1.5])
@pytest.mark.parametrize(("many", "rate"), [(6, 1), (12, 1), (40, 1), (20, 0.6)])
def test_the_time_for_each_success_over_seeds(random, sigma, many, rate):
    def estimate():
        times = random.lognormal(-(sigma**2) / 2, sigma, many) * TRUE_RATIO * rate
        successes = random.random(many) < rate
        return seeds.cost_over_seeds(times, successes.astype(float))

    assert coverage(estimate) >= 0.93
