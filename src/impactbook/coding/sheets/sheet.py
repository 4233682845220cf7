"""Draw a sample of statements for people to code, and read their codes back.

Stored sheets must open in every later release. A change to what a column means needs a new
`FORMAT_VERSION`, and the reader must go on taking the earlier ones. docs/labels.md has the format.
"""

import random
import re
from functools import partial
from pathlib import Path

import pandas as pd

from impactbook.coding.schemes import Scheme, load_scheme
from impactbook.coding.sheets.marks import (
    CODED,
    looks_like_marks,
    on_sheet,
    read_marks,
    read_rulings,
    readable,
    sheet_codes,
)
from impactbook.coding.sheets.matching import StatementFinder, sheet_hash, shown_text
from impactbook.corpus.cells import cell_text, is_blank
from impactbook.corpus.columns import USUAL_COLUMNS, name_key
from impactbook.corpus.files import read_table
from impactbook.corpus.formats.grids import MAIN_ROLE
from impactbook.corpus.messages import counted, listed, quoted, reading, warn
from impactbook.corpus.output import csv_text, write_file
from impactbook.errors import ImpactbookError

FORMAT_VERSION = 1
_FORMAT_PREFIX = "impactbook-labels-"
SETTLED_FORMAT = "impactbook-settled-1"
SHEET_NAME = "Labels"
_OWN_COLUMNS = {name_key(name): name for name in (CODED, "source_row", "text_hash", "sheet_format")}


def draw_sheet(
    statements: pd.DataFrame, size: int, seed: int, out: Path, scheme: Scheme | None = None
) -> None:
    """Write a simple random sample of the non-empty statements, with an empty column per code."""
    scheme = scheme or load_scheme()
    suffix = out.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise ImpactbookError(f"The sheet's name must end in .xlsx or .csv, unlike {out}")
    if out.exists():
        raise ImpactbookError(f"{out} exists and may hold labels; choose another name with --out")
    codes = sheet_codes(scheme)
    sheet = blank_sheet(statements, _sample(statements["statement"].tolist(), size, seed), codes)
    if suffix == ".csv":
        write_file(out, csv_text(sheet).encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
    else:
        from impactbook.coding.sheets.workbook import workbook_bytes

        write_file(out, workbook_bytes(sheet, SHEET_NAME, scheme, [*codes, CODED]))


def _sample(texts: list[str], size: int, seed: int) -> list[int]:
    """Positions in random order, so that the top of a half-coded sheet is a random sample too."""
    if size < 1:
        raise ImpactbookError(f"--size must be at least 1, not {size}")
    # Of the generator's methods, only random() is promised to repeat in every Python version.
    generator = random.Random(seed)
    draws = {
        position: generator.random() for position, text in enumerate(texts) if not is_blank(text)
    }
    if not draws:
        raise ImpactbookError("There is nothing to label: every statement is empty")
    if size > len(draws):
        warn(f"The sheet holds every statement: {len(draws):,}, not the {size:,} asked for")
    return sorted(draws, key=draws.__getitem__)[:size]


def blank_sheet(statements: pd.DataFrame, positions: list[int], codes: list[str]) -> pd.DataFrame:
    drawn = statements.iloc[positions]
    texts = drawn["statement"].tolist()
    shown = list(map(shown_text, texts))
    if cut := [
        id_ for id_, text, cell in zip(drawn["id"], texts, shown, strict=True) if text != cell
    ]:
        warn(f"Too long for a spreadsheet's cell, so read the rest in the source: id {listed(cut)}")
    return pd.DataFrame(
        {
            "id": drawn["id"].tolist(),
            "title": drawn["title"].tolist(),
            "statement": shown,
            **dict.fromkeys((*codes, CODED, "notes"), ""),
            "source_row": [position + 1 for position in positions],
            "text_hash": list(map(sheet_hash, texts)),
            "sheet_format": f"{_FORMAT_PREFIX}{FORMAT_VERSION}",
        }
    )


def read_labels(path: Path, statements: pd.DataFrame, scheme: Scheme | None = None) -> pd.DataFrame:
    """The coded rows, indexed by position in `statements`: 0, 1 or NA for each code."""
    return read_sheet(path, statements, scheme or load_scheme())[0]


def read_sheet(path: Path, statements: pd.DataFrame, scheme: Scheme) -> tuple[pd.DataFrame, bool]:
    """The same, and whether the sheet is one of settled disagreements."""
    table = read_table(path, partial(_role_of, scheme=scheme), usual_sheet=SHEET_NAME)
    usual, extended = on_sheet(scheme), readable(scheme, table.columns)
    with reading(path):
        _warn_of_unread_marks(table, extended, path)
        finder = StatementFinder(statements)
        try:
            labels, is_ruling = _labels(table, extended, finder, path.name)
        except ImpactbookError as fault:
            # A stored sheet may use such a heading for notes, and must still open.
            if not (added := [code for code in extended.columns if code not in usual.codes]):
                raise
            labels, is_ruling = _labels(table, usual, finder, path.name)
            warn(f"Did not read {listed(added)} in {path.name}, because {fault}")

    empty = [position for position in labels.index if is_blank(finder.texts[position])]
    if empty:
        ids = listed(finder.ids[position] for position in empty)
        warn(f"Left out the labels of {counted(len(empty), 'empty statement')}: id {ids}")
    labels = labels.drop(index=empty)
    has_hashes = any(_own_name(cell_text(name), usual) == "text_hash" for name in table.columns)
    if not has_hashes and len(labels) < sum(not is_blank(t) for t in finder.texts):
        warn(
            f"{path.name} was not drawn by impactbook label; the corrected shares hold only if "
            "its statements are a random sample"
        )
    return labels, is_ruling


def _labels(
    table: pd.DataFrame, scheme: Scheme, finder: StatementFinder, file: str
) -> tuple[pd.DataFrame, bool]:
    table = _known_columns(table, scheme)
    is_ruling = _is_ruling(table)
    marks = read_rulings(table, scheme) if is_ruling else read_marks(table, scheme, file)
    return _one_row_a_statement(marks, finder.positions(table, marks.index)), is_ruling


def is_reserved(name: str) -> bool:
    """Whether a sheet has, or would read, a column of this name that is no code."""
    role = USUAL_COLUMNS.role_of(name)
    return name_key(name) in (*_OWN_COLUMNS, "notes", "disagreements") or role is not None


def _warn_of_unread_marks(table: pd.DataFrame, scheme: Scheme, path: Path) -> None:
    unread = [
        cell_text(name)
        for name, cells in table.items()
        if not _own_name(cell_text(name), scheme)
        and not is_reserved(cell_text(name))
        and looks_like_marks(cell_text(cell).strip() for cell in cells)
    ]
    if unread:
        warn(
            f"{path.name} has marks that are not read, under {listed(unread, 20)}. "
            "To count a code of your own, define it in a file for --codebook"
        )


def _role_of(name: str, scheme: Scheme) -> str | None:
    return MAIN_ROLE if scheme.column_of(name) else _own_name(name, scheme)


def _own_name(name: str, scheme: Scheme) -> str | None:
    """Our name for a column, or None for one that is the coder's own business."""
    usual = {"id": "id", "text": "statement"}.get(USUAL_COLUMNS.role_of(name) or "")
    return scheme.column_of(name) or _OWN_COLUMNS.get(name_key(name)) or usual


def _known_columns(table: pd.DataFrame, scheme: Scheme) -> pd.DataFrame:
    names = [cell_text(name) for name in table.columns]
    known: dict[str, list[str]] = {}
    for position in sorted(range(len(names)), key=lambda at: name_key(names[at]) != "id"):
        name = _own_name(names[position], scheme)
        if name is None or (name in known and name in ("id", "statement")):
            continue
        if name in known:
            raise ImpactbookError(
                f"two columns hold {name}; delete or rename {quoted(names[position])}"
            )
        known[name] = [cell_text(value).strip() for value in table.iloc[:, position].tolist()]
    if not {"id", "text_hash"} & set(known):
        raise ImpactbookError(f"it has no id column; the columns are {listed(names, 30)}")
    return pd.DataFrame(known, index=table.index, dtype=object)


def _is_ruling(table: pd.DataFrame) -> bool:
    """Also refuses a format that this release does not know."""
    formats = table.get("sheet_format", pd.Series(dtype=str))
    if set(formats.str.lower()) - {""} == {SETTLED_FORMAT}:
        return True
    for row, value in formats.items():
        if value.lower() == SETTLED_FORMAT:
            raise ImpactbookError(
                f"row {row} is from a sheet of disagreements; keep that in a file apart"
            )
        version = re.fullmatch(rf"{_FORMAT_PREFIX}(\d{{1,9}})", value, re.IGNORECASE)
        if value and not version:
            raise ImpactbookError(
                f"row {row}, column sheet_format: {quoted(value)} is not a format"
            )
        if version and int(version[1]) > FORMAT_VERSION:
            raise ImpactbookError(
                f"row {row}, column sheet_format: this is version {version[1]} of the label sheet "
                f"and this release reads up to version {FORMAT_VERSION}; upgrade impactbook"
            )
    return False


def _one_row_a_statement(marks: pd.DataFrame, positions: list[int]) -> pd.DataFrame:
    first_rows: dict[int, int] = {}
    for row, position in zip(marks.index, positions, strict=True):
        first = first_rows.setdefault(position, row)
        if first != row:
            differs = marks.loc[first].fillna(-1) != marks.loc[row].fillna(-1)
            if differs.any():
                raise ImpactbookError(
                    f"rows {first} and {row} code the same statement and differ in "
                    f"{differs.idxmax()}; keep one row for each statement"
                )
    if repeats := len(positions) - len(first_rows):
        warn(f"Left out {counted(repeats, 'row')} that only repeated another's statement and codes")
    return marks.loc[list(first_rows.values())].set_axis(list(first_rows)).sort_index()
