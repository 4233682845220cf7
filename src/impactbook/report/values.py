"""The values that a figure draws, as a table to read, each with a link to its statements."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from impactbook.estimates import tidy
from impactbook.report import tables
from impactbook.report.numbers import Number, estimate_of
from impactbook.report.recording import usual_style
from impactbook.report.tables import Printed
from impactbook.study.study import Study

MOST_ROWS = 100
_BINS = ["bin", "from", "to", "count"]

Row: TypeAlias = Mapping[Hashable, Any]
Behind: TypeAlias = pd.DataFrame | Mapping[Any, pd.Series] | Callable[[Any], pd.Series] | None


@dataclass
class Links:
    """A code or a group is a filter of the explorer. Any other set of statements is `selected`."""

    study: Study
    slug: str
    behind: Behind
    selected: list[dict[str, str]] = field(default_factory=list)

    def to(self, row: Row, name: str) -> str:
        query = self._filters(row) or self._selection(row, name)
        return f"../book/explorer.html?{urlencode(query)}" if query else ""

    def _filters(self, row: Row) -> dict[str, str]:
        study, query = self.study, {}
        size, by, code = len(study.statements), row.get("by"), row.get("measure")
        if isinstance(by, str):
            members = study.groups[by] == row.get("group") if by in study.groups else pd.Series()
            if not members.any():
                return {}
            query, size = {f"group{list(study.groups).index(by) + 1}": row["group"]}, members.sum()
        if code not in study.scheme.codes:
            return query if code in study.statements else {}
        is_of_all = (
            row.get("statistic") != "share" or row["n"] == size or code not in study.predictions
        )
        is_as_reported = row.get("basis") == study.coding.basis([code])
        return {"risk": code} | query if is_of_all and is_as_reported else {}

    def _selection(self, row: Row, name: str) -> dict[str, str]:
        if callable(self.behind):
            members = self.behind(pd.Series(row))
        elif self.behind is not None and row.get("measure") in self.behind:
            members = self.behind[row["measure"]]
        else:
            return {}
        marks = members.reindex(self.study.statements.index).isin([1]).to_numpy()
        self.selected.append({"name": name, "members": np.packbits(marks).tobytes().hex()})
        return {"figure": self.slug, "row": str(len(self.selected))}


def values_of(
    data: pd.DataFrame,
    index: tables.Index | None,
    columns: str | None,
    values: str | None,
    links: Links | None,
    sizes: bool = True,
) -> Printed:
    if not tables.is_tidy(data):
        return tables.print_cells(data.head(MOST_ROWS + 1), "sig")
    if set(_BINS[1:]) <= set(data.columns):  # a histogram's bins are for the CSV file
        data, index = (
            data.drop(columns=_BINS, errors="ignore").drop_duplicates(),
            {"name": "Measure"},
        )
    under = tables.headings(data, columns, values)
    names = tables.index_names(index or _naming_columns(data, under))
    labels = tables.print_cells(data[list(names)].set_axis(names.values(), axis=1), "sig")
    headings = list(under.unique())
    sizes = sizes and data.get("n", pd.Series()).nunique() > 1
    largest = (
        data["value"]
        .abs()
        .groupby(data.get("measure", under).astype(str).to_numpy())
        .transform("max")
    )
    rows: dict[tuple[str, ...], list[str]] = {}
    addresses = {}
    records = data.assign(is_small=largest.to_numpy() < 3).to_dict("records")
    for row, label, heading in zip(records, labels.rows, under, strict=True):
        cells = rows.setdefault(tuple(label), [*label, *["–"] * len(headings)])
        at, style = len(label) + headings.index(heading), _style(row)
        cells[at] = tables.estimate_cell(estimate_of(row), style, sizes, unit=True)
        if links and pd.notna(row["value"]):
            texts = [
                text for text, numeric in zip(label, labels.numeric, strict=True) if not numeric
            ]
            name = ", ".join(texts + [heading] * (len(headings) > 1))
            addresses[list(rows).index(tuple(label)), at] = links.to(row, name)
    numeric = [*labels.numeric, *[True] * len(headings)]
    return Printed([*labels.header, *headings], numeric, list(rows.values()), addresses)


def _naming_columns(data: pd.DataFrame, under: pd.Series) -> dict[str, str]:
    """The fewest columns that tell the rows apart, taken in the table's order."""
    chosen: dict[str, str] = {}
    for column, heading in tables.usual_index(data, None).items():
        is_name = column in tidy.COLUMNS or not pd.api.types.is_float_dtype(data[column])
        if is_name and (not chosen or data[list(chosen)].assign(under=under).duplicated().any()):
            chosen[column] = heading
    return chosen


def _style(row: Row) -> str:
    """That of the prose, where the row was recorded."""
    if isinstance(row.get("number"), Number):
        return str(row["number"].style)
    style = usual_style(row.get("statistic"))
    return "2" if style == "1" and row["is_small"] else style
