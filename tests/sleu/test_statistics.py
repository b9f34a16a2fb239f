import numpy as np
import pytest

from seqsg2sl_core import InputError
from seqsg2sl_core.sleu import bootstrap_interval, paired_test


def test_the_interval_agrees_with_the_normal_approximation_in_any_order():
    values = np.random.default_rng(1).exponential(size=800).round(1)
    reach = 1.96 * values.std() / len(values) ** 0.5
    interval = bootstrap_interval(values)
    assert interval == pytest.approx((values.mean() - reach, values.mean() + reach), abs=reach / 8)
    assert interval == bootstrap_interval(values[::-1].tolist())
    assert bootstrap_interval([0.1] * 3) == (0.1, 0.1)


def test_the_p_value_agrees_with_an_exact_count():
    # Of the 32 ways to swap five scenes, only none and all give a difference this large.
    test = paired_test([0.3, 0.5, 0.2, 0.9, 0.4], [0.2, 0.3, 0.1, 0.5, 0.3])
    assert test.difference == pytest.approx(0.18)
    assert test.p_value == pytest.approx(2 / 32, abs=0.015)
    assert paired_test([0.1, 0.7], [0.1, 0.7]) == (0, (0, 0), 1)


def test_pairing_finds_a_gain_far_smaller_than_the_spread():
    random = np.random.default_rng(2)
    scores = random.random(300)
    test = paired_test(scores, scores + random.normal(0.01, 0.02, 300))
    assert test.interval[0] < test.difference < test.interval[1] < 0
    assert 0 < test.p_value < 0.001


@pytest.mark.parametrize("scores", [([], []), ([1], [1, 2]), ([1, float("nan")], [1, 2])])
def test_bad_scores_are_refused(scores):
    with pytest.raises(InputError):
        paired_test(*scores)
