"""What `impactbook.estimates` offered beyond what the study needs."""

import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import rankdata
from statsmodels.stats.proportion import proportion_confint

from impactbook.estimates import intervals
from impactbook.estimates.intervals import Estimate


def rate(counts: ArrayLike, sizes: ArrayLike, per: int = 1) -> Estimate:
    value, low, high, n = intervals.rate(counts, sizes)
    return Estimate(per * value, per * low, per * high, n)


def correlation(first: ArrayLike, second: ArrayLike, ranks: bool = False) -> Estimate:
    if not ranks:
        return intervals.correlation(first, second)
    a, b = intervals.complete(first, second)
    found = intervals.correlation(rankdata(a), rankdata(b))
    if pd.isna(r := found.value):
        return found
    # Ranks vary more than the values they stand for.
    return intervals.fisher_interval(r, len(a), variance=(1 + r**2 / 2) / (len(a) - 3))


def share(flags: ArrayLike, design: float = 1) -> Estimate:
    """With Wilson's interval, which the released notebooks name in their captions."""
    value, _, _, n = intervals.share(flags)
    if not n:
        return Estimate(value, n=0)
    size = max(n / design, 1)
    low, high = proportion_confint(value * size, size, intervals.ALPHA, method="wilson")
    return Estimate(value, min(low, value), max(high, value), n)


def f1(reference: ArrayLike, answers: ArrayLike) -> Estimate:
    truth, said = intervals.complete(reference, answers)
    overlap = share((truth * said)[truth + said > 0])
    value, low, high = (2 * j / (1 + j) for j in (overlap.value, overlap.low, overlap.high))
    return Estimate(value, low, high, len(truth))


def _among_marked(marks: ArrayLike, others: ArrayLike) -> Estimate:
    marked, other = intervals.complete(marks, others)
    return share(other[marked == 1])


def accuracy_table(reference: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "support": int(truth.sum()),
            "precision": _among_marked(answers[column], truth),
            "recall": _among_marked(truth, answers[column]),
            "f1": f1(truth, answers[column]),
        }
        for column, truth in reference.items()
    ).set_axis(reference.columns)
