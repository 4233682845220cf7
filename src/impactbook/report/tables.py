"""Lay a tidy table out for reading, and print it as Markdown.

In a laid-out table, an estimate X has the columns `X`, `X low`, `X high` and `X n`.
"""

import html
import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from types import MappingProxyType
from typing import NamedTuple

import pandas as pd

from impactbook.errors import ImpactbookError
from impactbook.estimates import tidy
from impactbook.estimates.intervals import Estimate
from impactbook.report.escaping import plain
from impactbook.report.numbers import estimate_of, printed, printed_interval
from impactbook.report.recording import usual_style
from impactbook.text import printable

Index = str | Sequence[str] | Mapping[str, str]
Styles = str | Mapping[str, str]
_PARTS = ("low", "high", "n")
_LONGEST_CELL = 400


class Printed(NamedTuple):
    """An estimate's cell has a line each for its value, its interval and its n."""

    header: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    links: Mapping[tuple[int, int], str] = MappingProxyType({})  # by row and column

    def columns(self, chosen: list[int]) -> "Printed":
        def part(cells: list) -> list:
            return [cells[at] for at in chosen]

        return Printed(part(self.header), part(self.numeric), list(map(part, self.rows)))


def is_tidy(table: pd.DataFrame) -> bool:
    return {"value", "low", "high"} <= set(table.columns)


def with_index(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """A named index becomes the first columns."""
    return pd.DataFrame(table).reset_index(drop=not any(table.index.names))


def headings(table: pd.DataFrame, columns: str | None, values: str | None) -> pd.Series:
    """The heading under which each row's estimate will stand."""
    if columns:
        return table[columns].astype(str)
    given = pd.Series(values or table.get("statistic", "Value"), table.index)
    return given if values else given.map(lambda name: name[:1].upper() + name[1:])


def index_names(index: Index) -> dict[str, str]:
    index = [index] if isinstance(index, str) else index
    return dict(index) if isinstance(index, Mapping) else {name: name for name in index}


def laid_out(table: pd.DataFrame, index: Index, under: pd.Series) -> pd.DataFrame:
    """As `pivot`, but in the table's own order. `index` may map its columns to headings."""
    names = index_names(index)
    rows: dict[tuple, dict] = {}
    for row, heading in zip(table.to_dict("records"), under, strict=True):
        labels = {names[column]: row[column] for column in names}
        cells = rows.setdefault(tuple(map(str, labels.values())), labels)
        if heading in cells:
            raise ImpactbookError(
                f"Two estimates would share a cell under '{heading}'; "
                "name what tells them apart in index= or columns="
            )
        cells |= {heading: row["value"], **{f"{heading} {part}": row.get(part) for part in _PARTS}}
    order = [name for h in under.unique() for name in (h, *(f"{h} {part}" for part in _PARTS))]
    wide = pd.DataFrame(rows.values(), columns=[*names.values(), *order])
    return wide.astype({f"{heading} n": "Int64" for heading in under.unique()})


def usual_index(table: pd.DataFrame, columns: str | None) -> dict[str, str]:
    """Whatever names a tidy table's rows, less what is the same in all of them."""
    skipped = {*tidy.ESTIMATE, *tidy.NOTES, "measure", "statistic", "number", "share", columns}
    naming = [column for column in table if column not in skipped]
    varying = [column for column in naming if table[column].nunique() > 1] or naming[:1]
    return {column: str(column).capitalize() for column in varying}


def usual_styles(table: pd.DataFrame, under: pd.Series) -> dict[str, str]:
    statistics = table.get("statistic", pd.Series("", table.index))
    return {heading: usual_style(each) for heading, each in zip(under, statistics, strict=True)}


def print_cells(table: pd.DataFrame, styles: Styles, sizes: bool = False) -> Printed:
    """With `sizes`, an estimate shows its n, unless the table has only one or its row gives it."""
    estimates = [name for name in table if all(f"{name} {part}" in table for part in _PARTS)]
    shown = table.drop(columns=[f"{name} {part}" for name in estimates for part in _PARTS])
    counts = table[[f"{name} n" for name in estimates]]
    sizes = sizes and counts.melt()["value"].nunique() > 1
    given = table.get("n", pd.Series(-1, table.index))
    columns = []
    for name, cells in shown.items():
        if name in estimates:
            parts = table[[name, *(f"{name} {part}" for part in _PARTS)]]
            cells = map(estimate_of, parts.set_axis(tidy.ESTIMATE, axis=1).to_dict("records"))
        style = styles if isinstance(styles, str) else styles.get(name, "1")
        columns.append([_cell(cell, style, sizes, n) for cell, n in zip(cells, given, strict=True)])
    return Printed(
        [str(name) for name in shown.columns],
        [all(isinstance(cell, Real) for cell in shown[name].dropna()) for name in shown],
        [list(row) for row in zip(*columns, strict=True)],
    )


def estimate_cell(estimate: Estimate, style: str, with_size: bool, unit: bool = False) -> str:
    """With `unit`, percentage points are named, for want of a caption that does so."""
    if math.isnan(estimate.value):
        return "–"
    interval = printed_interval(estimate, style)
    lines = [
        printed(estimate, style) + " points" * (unit and style.endswith("pp")),
        interval and f"({interval})",
        f"n = {estimate.n:,}" if with_size and estimate.n is not None else "",
    ]
    return "\n".join(filter(None, lines))


def _cell(cell: object, style: str, sizes: bool, row_size: int) -> str:
    if isinstance(cell, Estimate):
        return estimate_cell(cell, style, sizes and cell.n != row_size)
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return "–"
    if isinstance(cell, Real):
        return printed(Estimate(float(cell)), "0" if isinstance(cell, Integral) else style)
    return printable(cell, _LONGEST_CELL)


def as_markdown(table: Printed) -> str:
    def cell(row: int, column: int) -> str:
        text = table.rows[row][column]
        if not table.numeric[column]:
            return plain(text)
        value, *notes = text.split("\n")
        if link := table.links.get((row, column)):
            value = f'<a href="{html.escape(link)}">{value}</a>'
        return " ".join([value, *(f"<small>{note}</small>" for note in notes)])

    columns = range(len(table.header))
    rows = [
        map(plain, table.header),
        ("---:" if numeric else "---" for numeric in table.numeric),
        *([cell(row, column) for column in columns] for row in range(len(table.rows))),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
