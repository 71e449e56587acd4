import pytest

from thrice.tracking.effect import difference


@pytest.mark.parametrize(
    ("before", "after"), [((48, 80), (56, 70)), ((3, 10), (9, 10)), ((0, 29), (5, 56)), ((10, 30), (0, 25))]
)
def test_the_interval_agrees_with_one_built_on_scipys_wilson_bounds(before, after):
    from scipy.stats import binomtest

    (b_low, b_high), (a_low, a_high) = (binomtest(*each).proportion_ci(method="wilson") for each in (before, after))
    b, a = before[0] / before[1], after[0] / after[1]
    expected = (a - b - abs(complex(a - a_low, b_high - b)), a - b + abs(complex(a_high - a, b - b_low)))
    assert difference(*before, *after) == pytest.approx(expected, abs=1e-4)


def test_the_interval_holds_the_true_difference_about_95_times_in_100():
    from scipy.stats import binom

    covered = sum(
        binom.pmf(before, 60, 0.2) * binom.pmf(after, 40, 0.05)
        for before in range(30)
        for after in range(12)
        if (bounds := difference(before, 60, after, 40))[0] <= -0.15 <= bounds[1]
    )
    assert 0.93 < covered < 0.98
