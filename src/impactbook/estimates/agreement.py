"""How well one set of yes-or-no answers matches a reference set."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from statsmodels.stats.inter_rater import cohens_kappa

from impactbook.estimates.intervals import ALPHA, SEED, Estimate, complete, proportion

RESAMPLES = 1000


def precision(reference: ArrayLike, answers: ArrayLike) -> Estimate:
    truth, said = complete(reference, answers)
    return _part(truth @ said, said.sum())


def recall(reference: ArrayLike, answers: ArrayLike) -> Estimate:
    truth, said = complete(reference, answers)
    return _part(truth @ said, truth.sum())


def f1(reference: ArrayLike, answers: ArrayLike) -> Estimate:
    """F1 with the interval of a share, which unlike a bootstrap stays wide for a rare code.

    Among the cases that either side marks, let J be the share that both mark. F1 = 2J / (1 + J).
    """
    truth, said = complete(reference, answers)
    overlap = _part(truth @ said, truth.sum() + said.sum() - truth @ said)
    value, low, high = (2 * j / (1 + j) for j in (overlap.value, overlap.low, overlap.high))
    return Estimate(value, low, high, len(truth))


def _part(count: float, size: float) -> Estimate:
    """The counts need not be whole, since a reference can be the mean of several coders."""
    return proportion(count / size, size)._replace(n=round(size)) if size else Estimate(np.nan, n=0)


def macro_f1(reference: pd.DataFrame, answers: pd.DataFrame) -> Estimate:
    """The mean F1 of the reference's columns, with a seeded bootstrap over rows."""
    return _percentiles(_macro_f1s(reference, answers), len(reference))


def macro_f1_gain(reference: pd.DataFrame, first: pd.DataFrame, second: pd.DataFrame) -> Estimate:
    """The first's macro-F1 less the second's, both on the same resamples."""
    gains = _macro_f1s(reference, first) - _macro_f1s(reference, second)
    return _percentiles(gains, len(reference))


def pooled_f1(reference: pd.DataFrame, answers: pd.DataFrame) -> Estimate:
    """F1 over all the cells of the reference's columns, with a seeded bootstrap over rows."""
    both, marked = (counts.sum(axis=1) for counts in _resampled_counts(reference, answers))
    return _percentiles((2 * both / marked).filled(np.nan), len(reference))


def _macro_f1s(reference: pd.DataFrame, answers: pd.DataFrame) -> np.ndarray:
    both, marked = _resampled_counts(reference, answers)
    return (2 * both / marked).mean(axis=1).filled(np.nan)


def _resampled_counts(
    reference: pd.DataFrame, answers: pd.DataFrame
) -> tuple[np.ndarray, np.ma.MaskedArray]:
    """Shared marks and all marks of each column: in the sample, then in each resample."""
    truth = reference.to_numpy(dtype=float)
    said = answers[reference.columns].to_numpy(dtype=float)
    n = len(truth)
    draws = np.random.default_rng(SEED).multinomial(n, np.full(n, 1 / n), RESAMPLES)
    weights = np.vstack([np.ones(n), draws])
    return weights @ (truth * said), np.ma.masked_equal(weights @ (truth + said), 0)


def _percentiles(scores: np.ndarray, n: int) -> Estimate:
    low, high = np.nanquantile(scores[1:], [ALPHA / 2, 1 - ALPHA / 2])
    return Estimate(scores[0], low, high, n)


def two_class_f1(reference: ArrayLike, answers: ArrayLike) -> Estimate:
    """Macro-F1 over the classes yes and no, as the RAFT benchmark scores a task."""
    truth, said = (pd.DataFrame({"yes": x, "no": 1 - x}) for x in complete(reference, answers))
    return macro_f1(truth, said)


def kappa(first: ArrayLike, second: ArrayLike) -> Estimate:
    """Cohen's kappa. Perfect agreement has no large-sample interval."""
    a, b = complete(first, second)
    if np.ptp(np.concatenate([a, b])) == 0:
        return Estimate(np.nan, n=len(a))
    if (a == b).all():
        return Estimate(1.0, n=len(a))
    counts = np.bincount((2 * a + b).astype(int), minlength=4).reshape(2, 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        result = cohens_kappa(counts)
    return Estimate(result.kappa, max(result.kappa_low, -1), min(result.kappa_upp, 1), len(a))
