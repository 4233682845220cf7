"""Differences between groups: pooling, regression contrasts and multiple comparisons."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from impactbook.estimates.dependence import Authorship
from impactbook.estimates.intervals import ALPHA, Estimate

if TYPE_CHECKING:
    from statsmodels.regression.linear_model import OLS, RegressionResults

POOLED = "Small groups, pooled"
BLANK = "(blank)"
MAX_LEVELS = 12
MAX_TIED = 50  # as many as a figure can hold
MIN_COMPARED = 5


def smallest_group(statements: int) -> int:
    """The size below which a group is pooled: a fiftieth of the corpus, from 5 to 30."""
    return int(np.clip(statements // 50, MIN_COMPARED, 30))


def is_named(level: object) -> bool:
    """A pool, or the statements with no group, is no group: nothing is claimed of it."""
    return level != BLANK and not str(level).startswith(POOLED)


def by_size(group: pd.Series) -> pd.Series:
    """The group as categories from largest to smallest, alphabetical among equals, and blanks
    last. One that has an order of its own, as years do, keeps it."""
    if _is_ordered(group):
        return group.cat.remove_unused_categories()
    sizes = group.astype(object).value_counts().sort_index()
    order = sizes.sort_values(ascending=False, kind="stable").index
    order = sorted(order, key=lambda level: not is_named(level))
    return pd.Series(pd.Categorical(group.astype(object), order), group.index, name=group.name)


def pooled(group: pd.Series, keep: object = None) -> pd.Series:
    """As `by_size`, with the small groups pooled. The first is the reference of a regression.

    Groups of one size are all kept or all pooled. A lone small group is kept, as is `keep`.
    """
    ordered = by_size(group)
    sizes = ordered.value_counts(sort=False).drop(BLANK, errors="ignore")
    large = sizes[sizes >= smallest_group(len(group))]
    if len(large) > MAX_LEVELS:
        cut = large.iloc[MAX_LEVELS - 1]
        large = large[large >= cut] if (large >= cut).sum() <= MAX_TIED else large[large > cut]
    kept = [level for level in sizes.index if level in large.index or level == keep]
    if _is_ordered(group) or len(sizes) - len(kept) <= 1:
        return ordered
    name = POOLED
    while name in kept:
        name += " again"
    levels = [*kept, name, *[BLANK] * (BLANK in ordered.cat.categories)]
    return group.astype(object).where(group.isin(levels), name).astype(pd.CategoricalDtype(levels))


def worth_testing(found: pd.DataFrame, group: pd.Series) -> pd.DataFrame:
    """The contrasts between named groups. Two groups against the rest make one comparison."""
    found = found.loc[
        [is_named(a) and is_named(b) for a, b in found[["group", "reference"]].values]
    ]
    if len(levels := group.cat.categories) != 2:
        return found
    return found[(found["group"] == levels[1]) | found["reference"].isin(levels)]


def _is_ordered(group: pd.Series) -> bool:
    return isinstance(group.dtype, pd.CategoricalDtype) and bool(group.dtype.ordered)


def contrasts(
    model: "OLS", term: str, authors: Authorship | None = None, doubt: np.ndarray | None = None
) -> dict[int, tuple[Estimate, float]]:
    """Each level's difference from the reference, with its p-value, by the level's code.

    `term` is a categorical term over integer codes, such as "C(group)". The standard error is
    the larger of HC3 and the classical one: HC3 alone is far too small for a group in which a
    yes-or-no outcome never varies. It grows further if papers that share `authors` are alike.
    `doubt` is each row's variance beyond what its residual shows. A level that the other terms
    determine is left out.
    """
    design, outcome = model.exog, model.endog
    if np.ptp(outcome) == 0 or len(outcome) <= np.linalg.matrix_rank(design) + 1:
        return {}
    inverse = np.linalg.pinv(design)
    identified = np.isclose(np.diag(inverse @ design), 1)
    fit = model.fit()
    # A row that a control fits exactly has no residual and says nothing about the contrasts.
    unexplained = np.maximum(1 - (design * inverse.T).sum(axis=1), 1e-6)
    residuals = pd.Series(np.asarray(fit.resid) / unexplained, model.data.row_labels)
    errors = np.maximum(np.sqrt(inverse**2 @ residuals.to_numpy() ** 2), fit.bse)
    if doubt is not None:
        errors = np.sqrt(errors**2 + inverse**2 @ doubt)
    critical = stats.t.isf(ALPHA / 2, fit.df_resid)
    found = {}
    for name, value, error, usable, weights in zip(
        model.exog_names, fit.params, errors, identified, inverse, strict=True
    ):
        if name.startswith(f"{term}[T.") and usable and error > 1e-9:
            error *= np.sqrt(authors.of_sum(residuals, weights)) if authors else 1
            margin = critical * error
            found[int(name[len(term) + 3 : -1])] = (
                Estimate(value, value - margin, value + margin, len(outcome)),
                2 * stats.t.sf(abs(value) / error, fit.df_resid),
            )
    return found


def holm(p_values: pd.Series) -> pd.Series:
    """Holm's adjustment, which bounds the chance of any false finding in the family."""
    tested = p_values.dropna()
    adjusted = multipletests(tested, method="holm")[1] if len(tested) else []
    return pd.Series(adjusted, index=tested.index, dtype=float).reindex(p_values.index)


def percent_change(log_difference: Estimate) -> Estimate:
    """A difference of natural logarithms as a relative change: 0.18 is 18% more."""
    value, low, high, n = log_difference
    return Estimate(np.expm1(value), np.expm1(low), np.expm1(high), n)


def coefficient(fit: "RegressionResults", term: str, n: int) -> Estimate:
    """One term of a fitted statsmodels regression, with the fit's own interval."""
    low, high = fit.conf_int(ALPHA).loc[term]
    return Estimate(fit.params[term], low, high, n)
