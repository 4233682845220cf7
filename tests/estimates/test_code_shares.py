import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_samples import one_run
from statsmodels.stats.proportion import proportion_confint

from impactbook.estimates import corrected_values, prevalence, tidy
from impactbook.estimates.code_shares import Basis, basis, corrected


def simulate(rng, true_share, total, labelled, recall=0.7, precision=0.6):
    truth = rng.random(total) < true_share
    false_alarms = true_share * recall * (1 / precision - 1) / (1 - true_share)
    predicted = rng.random(total) < np.where(truth, recall, false_alarms)
    return predicted, np.where(np.arange(total) < labelled, truth, np.nan)


def test_with_every_row_labelled_the_classifier_is_ignored():
    labels = [1] * 6 + [0] * 14
    estimate = prevalence([1] * 20, labels)
    assert basis(labels) is Basis.LABELS
    assert estimate[:3] == pytest.approx((0.3, *proportion_confint(6, 20, method="beta")))


def test_with_no_labels_the_classifier_stands_uncorrected():
    assert basis([None] * 4) is Basis.UNCORRECTED
    assert prevalence([1, 0, 0, 0], [None] * 4).value == 0.25


def test_some_labels_remove_the_bias_and_the_classifier_narrows_the_interval():
    predicted, labels = simulate(np.random.default_rng(1), 0.2, 20_000, 4000, 0.95, 0.7)
    corrected = prevalence(predicted, labels)
    labels_alone = prevalence(predicted[:4000], labels[:4000])
    assert basis(labels) is Basis.CORRECTED
    assert predicted.mean() > 0.25
    assert corrected.low < 0.2 < corrected.high
    assert corrected.high - corrected.low < 0.85 * (labels_alone.high - labels_alone.low)


@pytest.mark.parametrize("true_share", [0.01, 0.05, 0.4])
@pytest.mark.parametrize(("total", "labelled"), [(1898, 1592), (1000, 100), (300, 30), (150, 150)])
@pytest.mark.parametrize("accuracy", [(0.7, 0.6), (0.95, 0.95)])
def test_intervals_cover(true_share, total, labelled, accuracy):
    rng = np.random.default_rng(2020)
    estimates = [
        prevalence(*simulate(rng, true_share, total, labelled, *accuracy)) for _ in range(300)
    ]
    # Two standard errors of the simulation below 95%.
    assert np.mean([e.low <= true_share <= e.high for e in estimates]) >= 0.925


def test_corrected_values_recover_a_difference_that_the_classifier_hides():
    rng = np.random.default_rng(3)
    second = rng.random(40_000) < 0.5
    truth = rng.random(40_000) < np.where(second, 0.5, 0.3)
    predicted = truth & (rng.random(40_000) < np.where(second, 0.6, 1))
    values = corrected_values(predicted, np.where(rng.random(40_000) < 0.3, truth, np.nan))
    assert abs(predicted[second].mean() - predicted[~second].mean()) < 0.02
    assert values[second].mean() - values[~second].mean() == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("label", [0, 1])
def test_one_label_gives_a_wide_interval(label):
    estimate = prevalence([1, 0, 0, 1], [label, None, None, None])
    assert estimate.high - estimate.low > 0.9


def test_one_relabelled_flag_does_not_wipe_out_the_others():
    flags = np.arange(55) < 8
    labels = np.where((np.arange(55) >= 7) & (np.arange(55) < 19), 0, np.nan)
    found = prevalence(flags, labels)
    assert found.low < 0.03 < found.value < 8 / 55 < found.high


@given(
    st.lists(
        st.tuples(st.booleans(), st.sampled_from([0, 0.5, 1, np.nan]), st.integers(0, 2)),
        min_size=1,
    )
)
def test_a_groups_share_never_contradicts_its_labels(rows):
    flags, labels, groups = map(np.array, zip(*rows, strict=True))
    found = corrected(flags, labels, groups)
    for group in set(groups):
        own = labels[groups == group]
        share = found.share(groups == group)
        assert (
            np.nan_to_num(own, nan=0).mean() - 1e-9
            <= share.value
            <= np.nan_to_num(own, nan=1).mean() + 1e-9
        )
        assert share.low <= share.value <= share.high
        assert share.value == pytest.approx(found.values[groups == group].mean())


@pytest.mark.parametrize("case", ["Rising code", "Rare code", "Classifier fails in one group"])
def test_groups_with_few_labels_are_covered_and_steadier_than_their_labels(case):
    rng = np.random.default_rng(2020)
    runs = pd.DataFrame(one_run(rng, case, 60) for _ in range(150)).astype(float).mean()
    assert runs[["all", "group", "difference"]].min() >= 0.92
    assert runs["error"] < runs["error of labels alone"]


def test_a_count_has_one_interval():
    assert tidy.shares(pd.Series([0]))["high"].item() == prevalence([0], [0]).high == 0.975
