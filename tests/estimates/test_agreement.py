import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from impactbook import estimates as est

RNG = np.random.default_rng(0)
TRUTH = pd.DataFrame(RNG.random((200, 3)) < 0.3, columns=list("abc")).astype(int)
SAID = TRUTH.where(RNG.random((200, 3)) < 0.85, 1 - TRUTH)


def test_scores_match_scikit_learn():
    table = est.accuracy_table(TRUTH, SAID)
    *scores, support = metrics.precision_recall_fscore_support(TRUTH, SAID)
    for column, expected in zip(["precision", "recall", "f1"], scores, strict=True):
        assert [estimate.value for estimate in table[column]] == pytest.approx(expected)
    assert table["support"].tolist() == support.tolist()
    assert est.macro_f1(TRUTH, SAID).value == pytest.approx(scores[2].mean())
    assert est.two_class_f1(TRUTH.a, SAID.a).value == pytest.approx(
        metrics.f1_score(TRUTH.a, SAID.a, average="macro")
    )
    assert est.kappa(TRUTH.a, SAID.a).value == pytest.approx(
        metrics.cohen_kappa_score(TRUTH.a, SAID.a)
    )


def test_a_perfect_score_on_two_cases_has_a_wide_interval():
    answers = [1, 1] + [0] * 100
    estimate = est.f1(answers, answers)
    assert estimate.value == 1
    assert estimate.low < 0.6


def test_the_bootstrap_is_seeded():
    assert est.macro_f1(TRUTH, SAID) == est.macro_f1(TRUTH, SAID)
