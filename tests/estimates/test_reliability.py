import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from small_samples import agreement_covered

from impactbook.estimates.reliability import alpha, kappa


def test_two_coders_have_cohens_kappa_on_what_both_read():
    marks = (np.random.default_rng(0).random((40, 2)) < 0.4).astype(float)
    found = kappa(np.vstack([marks, [[1, np.nan]]]))
    assert (found.value, found.n) == (pytest.approx(cohen_kappa_score(*marks.T)), 40)


def test_alpha_with_a_missing_mark():
    marks = np.array([[1, 1, 1], [0, 0, np.nan], [1, 0, 0], [0, 0, 0], [1, np.nan, np.nan]])
    # Of 11 marks that can be paired, 4 are yes. Chance gives 4 * 7 / 10 mismatches, and we see 1.
    assert alpha(marks).value == pytest.approx(1 - 1 / 2.8)


@pytest.mark.parametrize("statistic", [kappa, alpha])
def test_perfect_agreement_has_an_interval_and_no_variation_has_no_score(statistic):
    found = statistic(np.repeat([[0.0, 0.0], [1.0, 1.0]], [18, 2], axis=0))
    assert found.low < 0.7 and found.value == found.high == 1
    assert np.isnan(statistic(np.zeros((9, 2))).value)


@pytest.mark.parametrize("coders", [2, 3])
def test_intervals_cover(coders):
    rng = np.random.default_rng(2020)
    assert np.nanmean([agreement_covered(rng, 0.2, coders, 60) for _ in range(200)]) >= 0.92
