"""Which papers have a statement, and how an outcome changes from each time to the next."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import pandas as pd

from impactbook.errors import ImpactbookError
from impactbook.estimates import tidy
from impactbook.estimates.comparisons import is_named
from impactbook.estimates.regression import group_contrasts
from impactbook.study.grouping import group_named
from impactbook.study.reference.baseline import OF_PAPERS
from impactbook.study.variables import Variables

if TYPE_CHECKING:
    from impactbook.study.study import Study


def paper_shares(study: "Study", by: str | None) -> pd.DataFrame:
    group = study.row_groups[group_named(by, list(study.groups), "by=")] if by else None
    return tidy.shares(_has_statement(study), group).assign(**OF_PAPERS)


def times(study: "Study", groups: pd.DataFrame) -> list[str]:
    seen = groups[study.time].cat.remove_unused_categories().cat.categories if study.time else []
    return list(filter(is_named, seen))


def successive(study: "Study", outcomes: Variables, relative: bool) -> Iterator[pd.DataFrame]:
    if study.time is None:
        raise ImpactbookError("Changes need a study that was opened with time=")
    if isinstance(outcomes, str) and outcomes == "statement":
        for pair in pairwise(times(study, study.row_groups)):
            group = study.row_groups[study.time].cat.set_categories(pair).dropna()
            found = _has_statement(study)[group.index]
            yield group_contrasts(
                found, group, [], relative=False, against_rest=False, authors=None
            ).assign(**OF_PAPERS)
        return
    for before, after in pairwise(times(study, study.groups)):
        found = study.contrasts(outcomes, study.time, reference=before, relative=relative)
        yield found[found["group"] == after]


def _has_statement(study: "Study") -> pd.Series:
    """Missing for a paper that could not be read."""
    if not study.has("pdfs"):
        raise ImpactbookError("This study is of statements, so it has no share of papers")
    return study.rows["status"].map({"found": 1.0, "no statement": 0.0}).rename("statement")
