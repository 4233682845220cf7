import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from impactbook import estimates as est
from impactbook.estimates.comparisons import POOLED


def test_small_groups_are_pooled_after_the_large_ones():
    group = est.pooled(pd.Series(["b"] * 6 + ["a"] * 9 + ["x", "y", "y"]))
    assert group.value_counts(sort=False).to_dict() == {"a": 9, "b": 6, POOLED: 3}


def test_a_lone_small_group_keeps_its_name():
    assert est.pooled(pd.Series(["a"] * 9 + ["x"])).cat.categories.tolist() == ["a", "x"]


def test_contrasts_are_statsmodels_hc3_when_a_small_group_is_noisy():
    rng = np.random.default_rng(0)
    group = np.repeat([0, 1], [200, 20])
    data = pd.DataFrame({"group": group, "y": rng.normal(group, 1 + 4 * group)})
    fit = smf.ols("y ~ C(group)", data).fit(cov_type="HC3", use_t=True)
    estimate, p = est.contrasts(smf.ols("y ~ C(group)", data), "C(group)")[1]
    assert estimate == pytest.approx(est.coefficient(fit, "C(group)[T.1]", 220))
    assert p == pytest.approx(fit.pvalues.iloc[1])


def test_a_small_group_without_a_rare_outcome_is_no_finding():
    data = pd.DataFrame({"group": [0] * 500 + [1] * 10, "y": [1] * 25 + [0] * 485})
    estimate, p = est.contrasts(smf.ols("y ~ C(group)", data), "C(group)")[1]
    assert estimate.sign == 0
    assert p > 0.3


@pytest.mark.filterwarnings("ignore:The design matrix is rank")
def test_a_group_that_a_control_determines_has_no_contrast():
    data = pd.DataFrame({"group": [0, 1] * 10, "same": [0, 1] * 10, "y": range(20)})
    assert est.contrasts(smf.ols("y ~ C(group) + C(same)", data), "C(group)") == {}


def test_holm_counts_only_the_tests_made():
    adjusted = est.holm(pd.Series([0.01, np.nan, 0.04]))
    assert adjusted.tolist() == pytest.approx([0.02, np.nan, 0.04], nan_ok=True)
