"""From the rows of a tidy table to numbers with keys, descriptions and styles."""

import re
from collections.abc import Sequence
from string import Formatter
from typing import Any

import pandas as pd

from impactbook.errors import ImpactbookError
from impactbook.report.escaping import key_parts
from impactbook.report.numbers import Number, estimate_of
from impactbook.study.codes import DAGGER
from impactbook.text import printable

Templates = str | Sequence[str] | None
_STYLES = {
    **dict.fromkeys(["precision", "recall", "f1", "macro-F1", "kappa", "alpha"], "2"),
    "share": "%",
    "median": "auto",
    "difference": "+2",
    "change": "+0%",
    "correlation": "3",
}


def usual_style(statistic: object) -> str:
    return _STYLES.get(str(statistic), "1")


def numbers_of(
    table: pd.DataFrame, key: Templates, description: Templates, style: Templates
) -> list[Number]:
    """Each argument is one text a row, or one for all, in which {column} is the row's cell."""
    grouped = "by" in table
    keys = _filled(key or "{measure}_{statistic}" + "_{group}" * grouped, table, as_keys=True)
    usual = "{name}: {statistic}" + " in {group}" * grouped + ". {basis}"
    descriptions = _filled(description or usual, table)
    styles = _filled(style, table) if style else map(usual_style, table.get("statistic", keys))
    return [
        Number.of(name, estimate_of(row), printable(text.replace(DAGGER, "")), form)
        for row, name, text, form in zip(
            table.to_dict("records"), keys, descriptions, styles, strict=True
        )
    ]


def _filled(
    templates: str | Sequence[str], table: pd.DataFrame, as_keys: bool = False
) -> list[str]:
    each = [templates] * len(table) if isinstance(templates, str) else list(templates)
    if len(each) != len(table):
        raise ImpactbookError(f"The table has {len(table)} rows, so give one text or as many")
    fields = {name for text in each for _, name, _, _ in Formatter().parse(text) if name}
    if missing := fields - set(table.columns):
        raise ImpactbookError(f"The table has no column '{min(missing)}' to name its numbers by")
    cells = {name: _as_keys(table[name]) if as_keys else table[name].tolist() for name in fields}
    return [
        text.format_map({name: column[at] for name, column in cells.items()})
        for at, text in enumerate(each)
    ]


def _as_keys(cells: pd.Series) -> list[Any]:
    parts = key_parts(cells.unique())
    return [cell if re.fullmatch("[a-z0-9_]+", str(cell)) else parts[cell] for cell in cells]
