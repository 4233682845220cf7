"""Sums, differences and products of estimates that rest on separate cases."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

from impactbook.estimates import tidy


def share(count, n):
    return tidy.shares(pd.Series(np.arange(n) < count))


def test_a_difference_of_shares_adds_their_errors_in_quadrature():
    gap = tidy.subtracted(share(9, 40), share(2, 70)).iloc[0]
    (low, high), (lowest, highest) = (
        proportion_confint(*c, method="beta") for c in [(9, 40), (2, 70)]
    )
    below, above = (
        np.hypot(9 / 40 - low, highest - 2 / 70),
        np.hypot(high - 9 / 40, 2 / 70 - lowest),
    )
    assert (gap["value"] - gap["low"], gap["high"] - gap["value"]) == pytest.approx((below, above))
    assert (gap["value"], gap["n"]) == (pytest.approx(9 / 40 - 2 / 70), 110)


def test_a_product_carries_the_error_of_both_shares():
    product = tidy.multiplied(share(3000, 10_000), share(5000, 10_000)).iloc[0]
    error = np.sqrt((0.5**2 * 0.3 * 0.7 + 0.3**2 * 0.5 * 0.5) / 10_000)
    assert product["value"] == pytest.approx(0.15)
    assert product["high"] - product["low"] == pytest.approx(2 * 1.96 * error, rel=0.01)
