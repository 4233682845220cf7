"""How well several coders agree on one yes-or-no code, beyond chance.

A table has a row a statement and a column a coder, and NaN where a coder gave no mark. Intervals
come from a Bayesian bootstrap with half a statement added for each way in which marks can fall,
so that they exist for a rare code and for perfect agreement.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from impactbook.estimates.intervals import ALPHA, SEED, Estimate

DRAWS = 4000

Statistic = Callable[[np.ndarray, np.ndarray], np.ndarray]


def kappa(marks: np.ndarray) -> Estimate:
    """Cohen's kappa, or its mean over the pairs of coders who share statements (Light's)."""
    return _estimate(marks, _mean_kappa)


def alpha(marks: np.ndarray) -> Estimate:
    """Krippendorff's alpha, which allows any number of coders and missing marks."""
    return _estimate(marks, _alpha)


def _estimate(marks: np.ndarray, statistic: Statistic) -> Estimate:
    marks = marks[(~np.isnan(marks)).sum(axis=1) > 1]
    if not len(marks) or np.nanmin(marks) == np.nanmax(marks):  # then chance explains everything
        return Estimate(np.nan, n=len(marks))
    patterns, counts = np.unique(np.nan_to_num(marks, nan=-1), axis=0, return_counts=True)
    added, halves = _added(patterns >= 0, counts)
    patterns = np.where(patterns < 0, np.nan, patterns)
    draws = np.random.default_rng(SEED).gamma(
        [*counts, *halves], size=(DRAWS, len(counts) + len(halves))
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        (value,) = statistic(patterns, counts[None].astype(float))
        low, high = np.nanquantile(
            statistic(np.vstack([patterns, added]), draws), [ALPHA / 2, 1 - ALPHA / 2]
        )
    return Estimate(float(value), min(low, value), max(high, value), len(marks))


def _added(present: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All no, all yes, one yes and one no, among the coders who most often share a statement."""
    teams, team = np.unique(present, axis=0, return_inverse=True)
    usual = teams[np.bincount(team.ravel(), counts).argmax()]
    alone = np.eye(len(usual))[usual]
    rows = np.vstack([np.zeros(len(usual)), np.ones(len(usual)), alone, 1 - alone])
    return np.where(usual, rows, np.nan), np.array([0.5, 0.5, *[0.5 / len(alone)] * 2 * len(alone)])


def _mean_kappa(patterns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    kappas = []
    for first, second in combinations(patterns.T, 2):
        both = ~np.isnan(first + second)
        shares = weights[:, both] / weights[:, both].sum(axis=1, keepdims=True)
        a, b = shares @ first[both], shares @ second[both]
        kappas.append(1 - shares @ (first != second)[both] / (a * (1 - b) + b * (1 - a)))
    return np.ma.masked_invalid(kappas).mean(axis=0).filled(np.nan)


def _alpha(patterns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    yes, no = (patterns == 1).sum(axis=1), (patterns == 0).sum(axis=1)
    all_yes, all_no = weights @ yes, weights @ no
    return 1 - (all_yes + all_no - 1) * (weights @ (yes * no / (yes + no - 1))) / (all_yes * all_no)
