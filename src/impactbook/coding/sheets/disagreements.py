"""The sheet on which coders settle what they marked differently. docs/labels.md has the format."""

import pandas as pd

from impactbook.coding.coders import Coders
from impactbook.coding.sheets.marks import CODED
from impactbook.coding.sheets.sheet import SETTLED_FORMAT, SHEET_NAME, blank_sheet
from impactbook.coding.sheets.workbook import workbook_bytes
from impactbook.corpus.output import csv_text

NAME = "disagreements"
_INSTRUCTIONS = """
# How to settle

Save a copy of this file outside the book's folder, since the next build replaces it.

Each ? is a code on which the coders differ, and the column `disagreements` says how. Talk it over,
and put 1 or 0 in its place. A ? that you leave goes on counting as the coders' mean. The other
marks are those on which they agree; a change to one overrules them all.

Build again with every coder's sheet as before, and with this one as one more --labels. Agreement is
still measured on the coders' own sheets.
"""


def disagreement_files(coders: Coders, statements: pd.DataFrame) -> dict[str, bytes]:
    """The same sheet as a workbook and as CSV, or nothing if the coders agree throughout."""
    disputed = coders.disputed
    rows = disputed.index[disputed.any(axis="columns")].tolist()
    if not rows:
        return {}
    codes = coders.scheme.only(
        [c for c in disputed if not coders.scheme.codes[c].any_of or disputed[c].any()]
    )
    marks = coders.mean.loc[rows, codes.columns].map(lambda mean: {0: "0", 1: "1"}.get(mean, "?"))
    marks = marks.mask(coders.mean.loc[rows, codes.columns].isna(), "")
    names = [code.short for code in codes.codes.values()]
    sheet = blank_sheet(statements, rows, names).drop(columns=CODED)
    sheet[names] = marks.to_numpy()
    sheet["sheet_format"] = SETTLED_FORMAT
    sheet.insert(3, NAME, [_described(coders, row, disputed.loc[row]) for row in rows])
    return {
        f"{NAME}.xlsx": workbook_bytes(sheet, SHEET_NAME, coders.scheme, names, _INSTRUCTIONS),
        f"{NAME}.csv": csv_text(sheet).encode("utf-8-sig"),
    }


def _described(coders: Coders, row: int, disputed: pd.Series) -> str:
    def marks(code: str) -> str:
        given = {name: table.at[row, code] for name, table in coders.given.items()}
        return ", ".join(f"{name} {mark:.0f}" for name, mark in given.items() if pd.notna(mark))

    codes = disputed.index[disputed]
    return "\n".join(f"{coders.scheme.codes[code].short}: {marks(code)}" for code in codes)
