import random

import pytest

from eventcore.analysis import Estimate
from eventcore.analysis._intervals import Sums, proportion


def sums(sample):
    return Sums(sum(sample), sum(it * it for it in sample), sum(map(abs, sample)))


def mean(sample):
    return sums(sample).mean(len(sample))


@pytest.mark.parametrize(("hits", "count"), [(81, 263), (0, 20), (1, 29), (7, 7)])
def test_a_proportions_interval_ends_where_the_sample_is_1_96_errors_away(hits, count):
    found = proportion(hits, count)
    assert 0 <= found.low < found.high <= 1
    for end in (found.low, found.high):
        error = (end * (1 - end) / count) ** 0.5
        assert abs(hits / count - end) == pytest.approx(1.96 * error, abs=1e-5)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (30, 2.045)])
def test_a_mean_has_students_interval(count, t):
    found = mean([44, 46] * (count // 2))
    error = (1 / (count - 1)) ** 0.5
    assert (found.value, (found.high - 45) / error) == pytest.approx((45, t), abs=2e-3)
    assert found.low + found.high == pytest.approx(90)


def test_the_interval_of_gains_or_of_losses_stops_at_zero():
    assert Sums(9, 81, 9).mean(4).low == 0
    assert Sums(-9, 81, 9).mean(4).high == 0
    assert Sums(50, 260, 50).mean(10).low == pytest.approx(5 - 2.262 / 3, abs=1e-3)
    assert Sums(3, 45, 9).mean(4).low < 0


def test_huge_sums_lose_no_precision():
    found = mean([10**12 + 4, 10**12 + 6] * 15)
    assert found.high - found.value == pytest.approx(2.045 / 29**0.5, abs=1e-3)


@pytest.mark.parametrize("chance", [0.004, 0.05, 0.5])
def test_the_interval_of_a_rate_holds_the_truth_about_95_times_in_100(chance):
    dice, held = random.Random(1), 0
    for _ in range(400):
        found = sums([sum(dice.random() < chance for _ in range(6)) for _ in range(80)]).rate(80)
        assert found.low >= 0
        held += found.low <= 6 * chance <= found.high
    assert 0.92 <= held / 400 <= 0.99


def test_an_estimate_shows_the_digits_that_its_interval_supports():
    assert str(Estimate(1234.567, 1200.1, 1269.03)) == "1,235 (1,200 to 1,269)"
    assert str(Estimate(0.01234, -0.00001, 0.02469)) == "0.012 (0.000 to 0.025)"
    assert str(Estimate(-0.005, -0.0094, -0.0006)) == "-0.0050 (-0.0094 to -0.0006)"
    assert str(Estimate(0.25, 0.004, 0.496)) == "0.250 (0.004 to 0.496)"
    assert str(mean([3])) == "3.00"
    assert str(mean([3, 3])) == "3"
