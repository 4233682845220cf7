"""Summaries of one or two samples, each with a 95% interval. Missing values are left out.

A `design` effect is the factor by which dependence between cases raises an estimate's variance.
"""

from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

ALPHA = 0.05
SEED = 2020
EXACT = "Clopper–Pearson"

Values = TypeVar("Values", np.ndarray, pd.Series)


class Estimate(NamedTuple):
    """A value, its 95% interval and the number of cases. What is undefined is NaN."""

    value: float
    low: float = np.nan
    high: float = np.nan
    n: int | None = None

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies above or below zero, else 0."""
        return int(self.low > 0) - int(self.high < 0)


def as_floats(values: ArrayLike) -> np.ndarray:
    if isinstance(values, np.ndarray) and values.dtype == float:
        return values
    return pd.Series(values).astype("Float64").to_numpy(dtype=float, na_value=np.nan)


def complete(*samples: ArrayLike) -> np.ndarray:
    """The samples as rows of floats, without the cases that any of them lacks."""
    rows = np.array([as_floats(sample) for sample in samples])
    return rows[:, ~np.isnan(rows).any(axis=0)]


def mean(values: ArrayLike, floor: float = -np.inf, design: float = 1) -> Estimate:
    """The mean with Student's t interval, which stops at `floor`."""
    (sample,) = complete(values)
    if not len(sample):
        return Estimate(np.nan, n=0)
    if np.ptp(sample) == 0:  # no spread was seen, which is not the same as certainty
        return Estimate(sample[0], n=len(sample))
    found = widened(Estimate(sample.mean(), *DescrStatsW(sample).tconfint_mean(ALPHA)), design)
    return found._replace(low=max(found.low, floor), n=len(sample))


def widened(estimate: Estimate, design: float) -> Estimate:
    value, low, high, n = estimate
    factor = np.sqrt(design)
    return Estimate(value, value - factor * (value - low), value + factor * (high - value), n)


def summed(first: Estimate, *others: Estimate) -> Estimate:
    """The sum of independent estimates, by recovering each one's variance from its interval
    (MOVER), which keeps the skew of a rare share. `n` is the first's."""
    parts = np.array([each[:3] for each in (first, *others)], dtype=float)
    value = parts[:, 0].sum()
    below, above = np.sqrt(((parts[:, 1:] - parts[:, :1]) ** 2).sum(axis=0))
    return Estimate(value, value - below, value + above, first.n)


def scaled(estimate: Estimate, factor: float) -> Estimate:
    low, high = sorted([estimate.low * factor, estimate.high * factor])
    return Estimate(estimate.value * factor, low, high, estimate.n)


def median(values: ArrayLike, design: float = 1) -> Estimate:
    """The median with the distribution-free interval between two order statistics."""
    sample = np.sort(complete(values)[0])
    n = len(sample)
    if not n:
        return Estimate(np.nan, n=0)
    rank = stats.binom.ppf(ALPHA / 2, n, 0.5)
    rank = max(round(n / 2 - (n / 2 - rank) * np.sqrt(design)), 0)
    low, high = (sample[rank - 1], sample[n - rank]) if rank else (np.nan, np.nan)
    return Estimate(float(np.median(sample)), low, high, n)


def share(flags: ArrayLike, design: float = 1) -> Estimate:
    """The share of true values."""
    (sample,) = complete(flags)
    if not len(sample):
        return Estimate(np.nan, n=0)
    return proportion(sample.mean(), len(sample) / design)._replace(n=len(sample))


def proportion(value: float, size: float) -> Estimate:
    """Every share has Clopper and Pearson's interval, so that one count never has two."""
    size = max(size, 1)
    low, high = proportion_confint(value * size, size, ALPHA, method="beta")
    return Estimate(value, min(low, value), max(high, value))


def rate(counts: ArrayLike, sizes: ArrayLike, design: float = 1) -> Estimate:
    """Total count over total size. Each pair is one statement: the interval is clustered by it."""
    count, size = complete(counts, sizes)
    if not size.sum():
        return Estimate(np.nan, n=0)
    found = mean(linearised(count, size), floor=0, design=design)
    high = np.minimum(found.high, 1) if (count <= size).all() else found.high
    return Estimate(count.sum() / size.sum(), found.low, high, len(size))


def linearised(counts: Values, sizes: Values) -> Values:
    """A value a case, whose mean is total count over total size and varies as that ratio does."""
    ratio = counts.sum() / sizes.sum()
    return np.round(ratio + (counts - ratio * sizes) / sizes.mean(), 12)


def difference(first: ArrayLike, second: ArrayLike, design: float = 1) -> Estimate:
    """The first sample's mean less the second's, with Welch's interval."""
    (a,), (b,) = complete(first), complete(second)
    n = len(a) + len(b)
    if not (len(a) and len(b)):
        return Estimate(np.nan, n=n)
    if min(len(a), len(b)) < 2 or np.ptp(a) + np.ptp(b) == 0:
        return Estimate(a.mean() - b.mean(), n=n)
    low, high = CompareMeans.from_data(a, b).tconfint_diff(ALPHA, usevar="unequal")
    return widened(Estimate(a.mean() - b.mean(), low, high, n), design)


def correlation(first: ArrayLike, second: ArrayLike) -> Estimate:
    """Pearson's correlation, with Fisher's interval."""
    a, b = complete(first, second)
    n = len(a)
    if n < 5 or np.ptp(a) == 0 or np.ptp(b) == 0:
        return Estimate(np.nan, n=n)
    r = float(stats.pearsonr(a, b).statistic)
    return fisher_interval(r, n, variance=1 / (n - 3))


def fisher_interval(r: float, n: int, variance: float) -> Estimate:
    margin = stats.norm.isf(ALPHA / 2) * np.sqrt(variance)
    z = np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12))
    return Estimate(r, np.tanh(z - margin), np.tanh(z + margin), n)
