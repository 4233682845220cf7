"""The labels of one or more coders, and the rulings that settle their disagreements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from impactbook.coding.schemes import Scheme
from impactbook.coding.sheets.sheet import read_sheet
from impactbook.corpus.messages import quoted, warn
from impactbook.errors import ImpactbookError
from impactbook.text import printable, text_hash


@dataclass
class Coders:
    """Every table has a row for each statement that anyone coded, and a column a code."""

    given: dict[str, pd.DataFrame]  # by coder, as they marked
    rulings: pd.DataFrame
    scheme: Scheme

    def marks(self, code: str) -> np.ndarray:
        """Statement by coder, before any ruling, since agreement is about coding apart."""
        return np.column_stack([table[code].to_numpy(float) for table in self.given.values()])

    @cached_property
    def settled(self) -> dict[str, pd.DataFrame]:
        """Each coder's marks, with the rulings in their place."""
        return {name: self._with_rulings(table) for name, table in self.given.items()}

    @cached_property
    def mean(self) -> pd.DataFrame:
        return pd.concat(self.settled.values()).groupby(level=0).mean()

    @property
    def disputed(self) -> pd.DataFrame:
        marked = self.mean.drop(columns=self.scheme.of_kind("roll-up"), errors="ignore")
        # A roll-up needs a ruling of its own only where the coders marked it and not its parts.
        for column in set(self.scheme.of_kind("roll-up")) & set(self.mean):
            has_parts = (
                self.mean.reindex(columns=self.scheme.codes[column].any_of).notna().all(axis=1)
            )
            marked[column] = self.mean[column].mask(has_parts)
        return (marked > 0) & (marked < 1)

    @cached_property
    def drawn(self) -> pd.DataFrame:
        """One coder's marks for each statement, for crossing codes, which a mean cannot do.

        The coder is chosen by a hash, so the order in which the files are named does not matter.
        """
        stacked = pd.concat(self.settled.values())
        luck = [text_hash(f"{row} {marks}") for row, *marks in stacked.itertuples()]
        return stacked.iloc[np.argsort(luck, kind="stable")].groupby(level=0).first()

    def _with_rulings(self, table: pd.DataFrame) -> pd.DataFrame:
        ruled = self.rulings.fillna(table)
        for column in set(self.scheme.of_kind("roll-up")) & set(table):
            parts = ruled.reindex(columns=self.scheme.codes[column].any_of)
            ruled[column] = parts.max(axis=1, skipna=False).fillna(ruled[column])
        return ruled


def read_coders(paths: Sequence[Path], statements: pd.DataFrame, scheme: Scheme) -> Coders:
    """One file a coder. A sheet of disagreements among them is told by its format."""
    given: dict[str, pd.DataFrame] = {}
    settled: dict[Path, pd.DataFrame] = {}
    for at, path in enumerate(paths):
        labels, is_ruling = read_sheet(path, statements, scheme)
        if any(path.samefile(earlier) for earlier in paths[:at]):
            raise ImpactbookError(f"--labels names {path} twice; give one file for each coder")
        if is_ruling:
            settled[path] = labels.astype(float)
        else:
            given[_name(path, paths, at)] = labels.astype(float)
    if not given:
        raise ImpactbookError(
            f"{paths[0]} only settles disagreements, which are no random sample. "
            "Give the coders' own sheets too, each with --labels"
        )
    every = pd.concat(given.values()).dropna(axis="columns", how="all")
    rows, columns = every.index.unique().sort_values(), scheme.only(every.columns).columns
    given = {name: table.reindex(index=rows, columns=columns) for name, table in given.items()}
    coders = Coders(given, _rulings(settled, rows, columns, statements["id"]), scheme)
    if len(given) > 1:
        _warn_of_gaps(given)
    return coders


def _warn_of_gaps(given: dict[str, pd.DataFrame]) -> None:
    stacked = pd.concat(given.values()).groupby(level=0)
    if not (stacked.count() > 1).any(axis=None):
        warn("No statement was coded by two coders, so their agreement is unknown")
    for name, table in given.items():
        found_by_others = stacked.max()[table.notna().any(axis="columns")].any()
        if blank := table.columns[found_by_others & table.isna().all()].tolist():
            warn(
                f"{name} has no marks for {', '.join(blank)}, which another coder found. That "
                "counts as not coded, so no disagreement shows; if it means no, put 0 in the column"
            )


def _name(path: Path, paths: Sequence[Path], at: int) -> str:
    is_alone = sum(other.stem == path.stem for other in paths) == 1
    return printable(path.stem, 60) + ("" if is_alone else f" ({at + 1})")


def _rulings(
    settled: dict[Path, pd.DataFrame], rows: pd.Index, columns: list[str], ids: pd.Series
) -> pd.DataFrame:
    rulings = pd.DataFrame(np.nan, rows, columns)
    for path, table in settled.items():
        if len(strays := table.index.difference(rows)):
            raise ImpactbookError(
                f"{path} settles id {quoted(ids.iloc[strays[0]])}, which no coder's sheet has. "
                "Give every sheet that it was made from"
            )
        table = table.reindex_like(rulings)
        if len(clashes := (table - rulings).abs().stack().loc[lambda gaps: gaps > 0]):
            row, code = clashes.index[0]
            raise ImpactbookError(
                f"{path} settles {code} for id {quoted(ids.iloc[row])} otherwise than an earlier "
                "sheet of disagreements does. Mend one of them"
            )
        rulings = rulings.fillna(table)
    return rulings
