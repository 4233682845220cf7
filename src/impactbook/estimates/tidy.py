"""Estimates as tidy tables: one row an estimate, and one plain value a cell.

Each row also says what it counts and how its interval was made, so a caption can be read off it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from impactbook.errors import ImpactbookError
from impactbook.estimates import agreement, comparisons, intervals
from impactbook.estimates.dependence import Authorship, design_effect, named
from impactbook.estimates.intervals import EXACT, Estimate, linearised

if TYPE_CHECKING:
    from statsmodels.regression.linear_model import RegressionResults

ALL = "All"
ESTIMATE = ["value", "low", "high", "n"]
NOTES = ["unit", "interval", "basis"]
COLUMNS = ["measure", "name", "group", "statistic", *ESTIMATE, *NOTES]

Data: TypeAlias = pd.DataFrame | pd.Series | Mapping[Any, Any]
Authors: TypeAlias = Authorship | None


def row(measure: Hashable, statistic: str, estimate: Estimate, interval: str) -> dict[str, Any]:
    """One estimate as a row for `table`."""
    names = {"measure": measure, "name": measure, "group": ALL, "statistic": statistic}
    return names | estimate._asdict() | {"unit": "statement", "interval": interval, "basis": ""}


def table(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """The rows with the usual columns first, which are there even if there is no row."""
    rows = list(rows)
    names = dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)])
    columns: dict[str, Any] = {name: [row.get(name, np.nan) for row in rows] for name in names}
    for name in ESTIMATE:
        columns[name] = pd.array(columns[name], "Int64" if name == "n" else float)
    return pd.DataFrame(columns)


def columns_of(data: Data) -> dict[Hashable, pd.Series]:
    if isinstance(data, pd.Series):
        return {"value" if data.name is None else data.name: data}
    return {name: pd.Series(values) for name, values in data.items()}


def parts(index: pd.Index, by: pd.Series | None) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    """For each group in order, what names it in a row, and which of the index it holds."""
    if by is None:
        yield {}, np.ones(len(index), dtype=bool)
        return
    groups = pd.Categorical(by if by.index.equals(index) else by.reindex(index))
    for code, group in enumerate(groups.categories):
        if (members := groups.codes == code).any():
            yield {"by": by.name, "group": group}, members
    if (blank := groups.codes < 0).any():
        yield {"by": by.name, "group": comparisons.BLANK}, blank


def shares(data: Data, by: pd.Series | None = None, authors: Authors = None) -> pd.DataFrame:
    """The share of true values in each column. Missing values are left out, here as elsewhere.

    With a study's `authorship` as `authors`, an interval allows for papers that share an author.
    """
    for name, values in columns_of(data).items():
        if not values.dropna().astype(float).between(0, 1).all():  # a half is two coders who differ
            raise ImpactbookError(f"'{name}' is not yes or no, so it has a mean but no share")

    def share(part: pd.Series) -> Estimate:
        return intervals.share(part, design_effect(authors, part))

    return _summaries(data, by, "share", share, named(EXACT, authors))


def means(
    data: Data, by: pd.Series | None = None, floor: float = -np.inf, authors: Authors = None
) -> pd.DataFrame:
    """`floor` is where an interval stops, such as 0 for counts."""

    def mean(part: pd.Series) -> Estimate:
        return intervals.mean(part, floor, design_effect(authors, part))

    return _summaries(data, by, "mean", mean, named("Student's t", authors))


def medians(data: Data, by: pd.Series | None = None, authors: Authors = None) -> pd.DataFrame:
    def median(part: pd.Series) -> Estimate:
        part = part.dropna()
        return intervals.median(part, design_effect(authors, part <= part.median()))

    return _summaries(data, by, "median", median, named("order statistics", authors))


def rates(
    counts: Data, sizes: pd.Series, by: pd.Series | None = None, authors: Authors = None
) -> pd.DataFrame:
    """Total count over total size, such as a share of sentences. Each row is one statement."""

    def rate(part: pd.Series) -> Estimate:
        part = part.dropna().astype(float)
        size = sizes.loc[part.index].astype(float)
        design = design_effect(authors, linearised(part, size)) if size.sum() else 1
        return intervals.rate(part, size, design)

    return _summaries(counts, by, "share", rate, named("clustered by statement", authors))


def differences(
    first: pd.DataFrame, second: pd.DataFrame, paired: bool = False, authors: Authors = None
) -> pd.DataFrame:
    """The means of the first table's columns less the second's. Pairs share an index.

    Unless they are paired, `authors` are the first table's, and the second is taken to be like it.
    """
    if paired:
        found = means(first - second[first.columns], authors=authors)
        interval = named("Student's t, paired", authors)
        return found.assign(statistic="difference", unit="pair", interval=interval)

    def difference(ours: pd.Series, theirs: pd.Series) -> Estimate:
        return intervals.difference(ours, theirs, design_effect(authors, ours))

    found = _against(first, second, "difference", difference, named("Welch", authors))
    return found.assign(unit="text")


def subtracted(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Row by row, one table's estimates less another's, which rest on other cases."""
    rows = []
    for ours, theirs in zip(first.to_dict("records"), second.to_dict("records"), strict=True):
        a, b = (Estimate(*(each[name] for name in ESTIMATE)) for each in (ours, theirs))
        gap = intervals.summed(a, intervals.scaled(b, -1))._replace(n=ours["n"] + theirs["n"])
        rows.append(ours | gap._asdict() | {"statistic": "difference"})
    return table(rows)


def multiplied(estimates: pd.DataFrame, factor: pd.DataFrame) -> pd.DataFrame:
    """Each estimate times the one in `factor`, which rests on other cases, with both errors."""
    by = Estimate(*factor[ESTIMATE].iloc[0])
    rows = []
    for each in estimates.to_dict("records"):
        own = intervals.scaled(Estimate(*(each[name] for name in ESTIMATE)), by.value)
        error = Estimate(0, *(each["value"] * (end - by.value) for end in (by.low, by.high)))
        interval = f"{each['interval']} and MOVER"
        rows.append(each | intervals.summed(own, error)._asdict() | {"interval": interval})
    return table(rows)


def correlations(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Pearson's correlation of each column with its namesake."""
    return _against(first, second, "correlation", intervals.correlation, "Fisher")


def kappas(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    return _against(first, second, "kappa", agreement.kappa, "large-sample")


def accuracy(reference: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """Precision, recall and F1 for each column of the reference, with its `support`."""
    scores = {"precision": agreement.precision, "recall": agreement.recall, "f1": agreement.f1}
    return table(
        row(name, statistic, score(truth, answers[name]), EXACT) | {"support": round(truth.sum())}
        for name, truth in reference.items()
        for statistic, score in scores.items()
    )


def macro_f1(reference: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """The mean F1 of the reference's columns."""
    return table([row("codes", "macro-F1", agreement.macro_f1(reference, answers), "bootstrap")])


def two_class_f1(reference: pd.Series, answers: pd.DataFrame) -> pd.DataFrame:
    """For each column of answers, the mean F1 of the classes yes and no."""
    return _summaries(
        answers, None, "macro-F1", partial(agreement.two_class_f1, reference), "bootstrap"
    )


def coefficient(fit: "RegressionResults", term: str, n: int | None = None) -> pd.DataFrame:
    """One term of a statsmodels fit, with the fit's own interval."""
    estimate = comparisons.coefficient(fit, term, int(fit.nobs) if n is None else n)
    return table([row(term, "difference", estimate, f"regression ({fit.cov_type})")])


def _summaries(
    data: Data,
    by: pd.Series | None,
    statistic: str,
    estimator: Callable[[pd.Series], Estimate],
    interval: str,
) -> pd.DataFrame:
    return table(
        row(name, statistic, estimator(values[members]), interval) | group
        for name, values in columns_of(data).items()
        for group, members in parts(values.index, by)
    )


def _against(
    first: pd.DataFrame,
    second: pd.DataFrame,
    statistic: str,
    estimator: Callable[[pd.Series, pd.Series], Estimate],
    interval: str,
) -> pd.DataFrame:
    return table(
        row(name, statistic, estimator(values, second[name]), interval)
        for name, values in first.items()
    )
