"""How common a code is, from predicted flags and labels for all, some or none of the rows.

The labelled rows must be a random part of all rows, and no prediction may come from a model that
was trained on its row. A label may be a mean of several coders' marks.
"""

from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from impactbook.estimates.intervals import Estimate, as_floats, proportion

BORROWED = 2  # how many labels the other groups' rate counts for


class Basis(Enum):
    LABELS = "labels"
    CORRECTED = "classifier corrected by labels"
    UNCORRECTED = "classifier, uncorrected"


class Corrected(NamedTuple):
    """A value a row, whose mean in a group is the group's share, so that regression agrees with it.

    The values' spread carries the error of prediction. A few labels can show too little of that,
    and `doubt` is the variance to add to each row's.
    """

    values: np.ndarray
    doubt: np.ndarray
    labelled: np.ndarray

    def share(self, members: np.ndarray | slice = slice(None), design: float = 1) -> Estimate:
        """The interval is Clopper and Pearson's, for the sample size that has the same variance.

        A normal interval fails for rare codes. A `design` effect divides that size.
        """
        values, doubt, labelled = (part[members] for part in self)
        if not (total := len(values)):
            return Estimate(np.nan, n=0)
        value, size = float(np.clip(values.mean(), 0, 1)), float(total)
        if not labelled.all():
            value = round(value, 12)  # or a share of nothing could be a hair above zero
            variance = (values.var() + doubt.mean()) / total
            size = float(np.clip(value * (1 - value) / variance, labelled.sum(), total))
        return proportion(value, size / design)._replace(n=total)


def basis(labels: ArrayLike) -> Basis:
    """Which case `prevalence` is in, given labels that are missing for unlabelled rows."""
    missing = np.isnan(as_floats(labels))
    if missing.all():
        return Basis.UNCORRECTED
    return Basis.CORRECTED if missing.any() else Basis.LABELS


def corrected(
    predicted: ArrayLike, labels: ArrayLike, groups: ArrayLike | None = None
) -> Corrected:
    """Prediction-powered inference for a flag, which is to stratify by it.

    A labelled row counts as labelled. An unlabelled one counts as the rate of the code among the
    labelled rows of its group that have the same flag. To steady that rate, the other groups' rate
    is added as `BORROWED` labels, and the flag itself is one label among theirs.
    """
    f, y = as_floats(predicted), as_floats(labels)
    labelled = ~np.isnan(y)
    if labelled.all() or not labelled.any():
        return Corrected(y if labelled.any() else f, np.zeros(len(f)), np.ones(len(f), dtype=bool))
    group = np.zeros(len(f)) if groups is None else np.asarray(groups)
    values, doubt = np.zeros((2, len(f)))
    for alike in (f >= 0.5, f < 0.5):
        for each in np.unique(group[alike]):
            cell = alike & (group == each)
            others = np.append(y[alike & labelled & ~cell], f[cell].mean())
            values[cell], doubt[cell] = _cell(y[cell], others.mean(), min(len(others), BORROWED))
    return Corrected(values, doubt, labelled)


def _cell(labels: np.ndarray, prior: float, weight: int) -> tuple[np.ndarray, float]:
    seen = labels[~np.isnan(labels)]
    total, n, yeses = len(labels), len(seen), seen.sum()
    unseen = total - n
    share = (yeses + unseen * (yeses + weight * prior) / (n + weight)) / total
    errors = np.nan_to_num(labels - seen.mean()) * total / n if n else np.zeros(total)
    # Half a yes and half a no: labels that all agree do not prove that the rest would.
    rate = (yeses + weight * prior + 0.5) / (n + weight + 1)
    variance = rate * (1 - rate) * (1 + unseen / (n + weight))
    return share + errors, max(variance - (errors**2).mean(), 0)


def prevalence(predicted: ArrayLike, labels: ArrayLike, design: float = 1) -> Estimate:
    return corrected(predicted, labels).share(design=design)


def corrected_values(predicted: ArrayLike, labels: ArrayLike) -> np.ndarray:
    return corrected(predicted, labels).values
