"""Each group's difference from a reference group, with other things held fixed."""

import warnings
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import OLS

from impactbook.estimates import tidy
from impactbook.estimates.comparisons import MIN_COMPARED, contrasts, percent_change
from impactbook.estimates.dependence import Authorship, named
from impactbook.estimates.intervals import Estimate

INTERVAL = "robust (HC3, or classical if wider)"

REST = "All others"


def group_contrasts(
    outcome: pd.Series,
    group: pd.Series,
    controls: Sequence[pd.Series],
    *,
    relative: bool,
    against_rest: bool,
    authors: Authorship | None,
    doubt: pd.Series | None = None,
) -> pd.DataFrame:
    """A row for each category of `group` against the rest, or else against the first.

    A group that is too small, or that the controls determine, has a row with no value.
    """
    known = pd.concat([outcome, *controls], axis="columns").notna().all(axis="columns")
    values = (np.log(outcome) if relative else outcome)[known]
    held = [_terms(control[known], f"x{number}") for number, control in enumerate(controls)]
    codes, levels = group.cat.codes[known], group.cat.categories
    fit = partial(
        _fitted, values, held, authors, None if doubt is None else doubt[known].to_numpy()
    )
    if against_rest:
        found = {code: fit((codes == code).astype(int)).get(1) for code in range(len(levels))}
    else:
        fitted = fit(codes)
        found = {code: fitted.get(code) for code in range(1, len(levels))}

    rows, reference = [], REST if against_rest else levels[0]
    for code, result in found.items():
        estimate, p = result or (Estimate(np.nan, n=len(values)), np.nan)
        estimate = percent_change(estimate) if relative else estimate
        statistic = "change" if relative else "difference"
        rows.append(
            tidy.row(outcome.name, statistic, estimate, named(INTERVAL, authors))
            | {"by": group.name, "group": levels[code], "reference": reference, "p": p}
        )
    return tidy.table(rows).reindex(columns=[*tidy.COLUMNS, "by", "reference", "p"])


def _fitted(
    outcome: pd.Series,
    held: list[pd.DataFrame],
    authors: Authorship | None,
    doubt: np.ndarray | None,
    codes: pd.Series,
) -> dict[int, tuple[Estimate, float]]:
    sizes = codes.value_counts()
    if sizes.get(0, 0) < MIN_COMPARED or len(sizes) < 2:
        return {}
    if doubt is None or not doubt.any():
        doubt = _doubt_if_separated(outcome, codes)
    design = pd.concat([_indicators(codes, "group"), *held], axis="columns").assign(intercept=1.0)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The design matrix is rank")
        found = contrasts(OLS(outcome, design), "group", authors, doubt)
    return {code: result for code, result in found.items() if sizes[code] >= MIN_COMPARED}


def _doubt_if_separated(outcome: pd.Series, codes: pd.Series) -> np.ndarray | None:
    """Groups that are each all yes or all no leave no residual, yet are not certain.

    Each then gets the variance that one more yes and one more no would give it.
    """
    if not outcome.isin([0, 1]).all() or (outcome.groupby(codes).nunique() > 1).any():
        return None
    rate = 1 / (codes.map(codes.value_counts()).to_numpy() + 2)
    return np.asarray(rate * (1 - rate))


def _terms(control: pd.Series, name: str) -> pd.DataFrame:
    if isinstance(control.dtype, pd.CategoricalDtype):
        return _indicators(control.cat.codes, name)
    return control.astype(float).to_frame(name)


def _indicators(codes: pd.Series, name: str) -> pd.DataFrame:
    """A column for each code but the lowest, named as a formula would name it."""
    columns = {f"{name}[T.{code}]": codes.to_numpy() == code for code in np.unique(codes)[1:]}
    return pd.DataFrame(columns, codes.index, dtype=float)
