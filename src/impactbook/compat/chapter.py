"""`impactbook.report.chapter`: a page that takes tables with estimates in their cells."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from impactbook import notebook
from impactbook.compat.estimates import share
from impactbook.compat.study import ReleasedStudy
from impactbook.corpus.editions import Source
from impactbook.estimates.intervals import Estimate
from impactbook.report import captions, tables
from impactbook.report import page as current
from impactbook.report.numbers import Number
from impactbook.report.values import values_of


def open_chapter(source: Source | None = None, **options: Any) -> tuple[ReleasedStudy, "Page"]:
    study, page = notebook.open_chapter(source or None, **options)
    if page._workspace:
        page._send({}, silence_skips=True)
    return ReleasedStudy(study), Page(study, page._workspace)


class Page(current.Page):
    def share(self, key: str, flags: pd.Series, description: str) -> Number:
        return self.number(key, share(flags), description, "%")

    def count(self, key: str, flags: pd.Series, description: str) -> Number:
        return self.number(key, int(flags.sum()), description)

    def figure(  # type: ignore[override]
        self,
        slug: str,
        figure: Figure,
        data: pd.DataFrame | pd.Series,
        *,
        title: str,
        caption: str,
        alt: str,
        n: str,
        intervals: str,
        basis: str = "",
        corpus: str | None = None,
    ) -> None:
        note = captions.note(corpus or self._corpus, n, intervals, basis)
        exhibit, flat = self._exhibit(slug, title, caption, note), _flat(data)
        self._show_figure(exhibit, figure, flat, alt, values_of(flat, None, None, None, None))

    def table(  # type: ignore[override]
        self,
        slug: str,
        table: pd.DataFrame,
        *,
        title: str,
        caption: str,
        n: str,
        intervals: str = "",
        basis: str = "",
        corpus: str | None = None,
        styles: tables.Styles = "1",
    ) -> None:
        note = captions.note(corpus or self._corpus, n, intervals, basis)
        exhibit, flat = self._exhibit(slug, title, caption, note), _flat(table)
        self._show_table(exhibit, flat, tables.print_cells(flat, styles))


def _flat(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """The table with its index as columns, and each estimate as four."""
    columns = {}
    for name, cells in tables.with_index(table).items():
        if not any(isinstance(cell, Estimate) for cell in cells):
            columns[name] = cells
            continue
        estimates = [cell if isinstance(cell, Estimate) else Estimate(cell) for cell in cells]
        parts = pd.DataFrame(estimates).astype({"n": "Int64"})
        for field, values in parts.items():
            columns[name if field == "value" else f"{name} {field}"] = values
    return pd.DataFrame(columns)
