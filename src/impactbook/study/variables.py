"""From what a user names, or hands over, to a value or a group for each statement."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from impactbook.corpus.columns import name_key
from impactbook.corpus.editions import Edition
from impactbook.errors import ImpactbookError
from impactbook.estimates import tidy
from impactbook.estimates.comparisons import BLANK, by_size
from impactbook.measures.families import COLUMNS
from impactbook.measures.readability import FEWEST_WORDS, is_scored
from impactbook.study.codes import Codes

Variables: TypeAlias = str | tidy.Data | Iterable[str | pd.Series]
By: TypeAlias = str | pd.Series | None


class Variable(NamedTuple):
    """A code, a measure or a user's own values, with a value for each statement."""

    measure: Hashable
    name: Hashable
    values: pd.Series
    basis: str = ""
    floor: float = -np.inf
    is_code: bool = False

    def describe(self, estimates: pd.DataFrame) -> pd.DataFrame:
        return estimates.assign(measure=self.measure, name=self.name, basis=self.basis)


@dataclass
class Finder:
    statements: pd.DataFrame
    input_rows: pd.Index
    groups: pd.DataFrame
    edition: Edition
    coding: Codes

    def variables(self, given: Variables) -> Iterator[Variable]:
        if isinstance(given, str):
            yield self.named(given)
        elif isinstance(given, pd.DataFrame | pd.Series | dict):
            for name, values in tidy.columns_of(given).items():
                yield Variable(name, name, _numbers(self._aligned(values), name))
        else:
            for each in given:
                yield from self.variables(each)

    def named(self, name: str) -> Variable:
        if name in COLUMNS:
            column, basis = COLUMNS[name], ""
            values = self.statements[name].astype(float)
            if column.needs_length:
                values = values.where(is_scored(self.statements))
                others = " and those whose sentence ends are missing"
                basis = (
                    f"Readability leaves out statements of under {FEWEST_WORDS} words"
                    f"{others if self.statements['unpunctuated'].any() else ''}."
                )
            return Variable(name, column.name, values, basis, column.floor)
        if name in self.statements and name not in self.coding.scheme.codes:
            return Variable(name, name, _numbers(self.statements[name], name))
        if code := self.coding.scheme.column_of(name):
            values, basis = self.coding.values(code), self.coding.basis([code])
            return Variable(code, self.coding.name(code), values, basis, 0, is_code=True)
        close = get_close_matches(name, [*self.coding.scheme.columns, *COLUMNS], 1)
        raise ImpactbookError(
            f"This study has no measure, and no labelled or predicted code, named '{name}'"
            + "".join(f". Did you mean '{each}'?" for each in close)
        )

    def code_columns(self, codes: str | Iterable[str]) -> list[str]:
        variables = [self.named(code) for code in ([codes] if isinstance(codes, str) else codes)]
        if others := [each.measure for each in variables if not each.is_code]:
            raise ImpactbookError(f"'{others[0]}' is a measure, not a code")
        return [str(each.measure) for each in variables]

    def group(self, by: By) -> pd.Series | None:
        """As categories: a named group from largest to smallest, and other values in order."""
        if by is None:
            return None
        if isinstance(by, str):
            if name := self._group_name(by):
                return by_size(self.groups[name])
            if code := self.coding.scheme.column_of(by):
                by = self._by_code(code)
            elif by in self.statements:
                by = self.statements[by]
            else:
                raise ImpactbookError(
                    f"This study has no group '{by}'. Its groups are {list(self.groups)}; "
                    f"open your own table with groups=['{by}'] to keep that column"
                )
        if not isinstance(by, pd.Series):
            raise ImpactbookError("by= takes one name or a Series; join two groups in a Series")
        group = self._aligned(by).astype("category").cat.remove_unused_categories()
        if group.isna().any():
            group = group.cat.set_categories([*dict.fromkeys([*group.cat.categories, BLANK])])
            return group.fillna(BLANK)
        return group

    def _by_code(self, code: str) -> pd.Series:
        if self.coding.verdicts(code).isna().nunique() > 1:
            raise ImpactbookError(
                f"Only some statements are labelled for {code}, so groups by it would mix labels "
                "with predictions. study.crossed gives codes from one source"
            )
        return self.coding.best_guess(code).rename(code)

    def _group_name(self, name: str) -> str | None:
        groups = self.edition.groups
        alike = (n for n in groups if name_key(name) in (name_key(n), name_key(groups[n].column)))
        return name if name in groups else next(alike, None)

    def control(self, control: str | pd.Series) -> pd.Series:
        """A number is held fixed as a linear term, and anything else as a group."""
        if isinstance(control, str):
            is_number = not self._group_name(control)
        else:
            is_number = pd.api.types.is_numeric_dtype(control)
        return next(self.variables(control)).values if is_number else self.group(control)

    def among(self, among: pd.Series | None) -> np.ndarray:
        if among is None:
            return np.ones(len(self.statements), dtype=bool)
        marks = self._aligned(pd.Series(among))
        if not marks.dropna().isin([0, 1]).all():
            raise ImpactbookError("among= takes true or false for each statement")
        return marks.isin([1]).to_numpy()

    def _aligned(self, values: pd.Series) -> pd.Series:
        if values.index.has_duplicates or not values.index.isin(self.input_rows).all():
            raise ImpactbookError(
                f"'{values.name}' must have one value a statement, on the index of study.statements"
            )
        return values.reindex(self.statements.index)


def _numbers(values: pd.Series, name: Hashable) -> pd.Series:
    try:
        return values.astype("Float64").astype(float)
    except (TypeError, ValueError):
        raise ImpactbookError(f"'{name}' holds no numbers; to divide by it, use by=") from None
