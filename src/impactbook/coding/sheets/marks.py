"""What a coder's marks mean, and what a blank cell means."""

import unicodedata
from collections.abc import Iterable

import pandas as pd

from impactbook.coding.schemes import Scheme
from impactbook.corpus.messages import counted, listed, quoted, warn
from impactbook.errors import ImpactbookError

CODED = "coded"

_YES, _NO, _UNDECIDED, _BLANK = 1, 0, -1, -2
_WORDS = {
    # Among them, what Excel in other languages saves for TRUE and FALSE.
    _YES: "x y yes t true ✓ ✔ ✅ wahr vrai verdadero verdadeiro vero waar",
    _NO: "n no f false falsch faux falso onwaar",
    _UNDECIDED: "? na n/a #n/a nan null",
}
_MARKS = {word: mark for mark, words in _WORDS.items() for word in words.split()} | {"": _BLANK}


def on_sheet(scheme: Scheme) -> Scheme:
    """The codes that are read from a sheet."""
    return scheme.only([column for column, code in scheme.codes.items() if code.on_sheet])


def readable(scheme: Scheme, headings: Iterable[object]) -> Scheme:
    """The codes of a new sheet, and any other whole-statement code that a coder added."""
    added = {scheme.column_of(str(heading)) for heading in headings}
    codes = scheme.codes.items()
    return scheme.only(
        [c for c, code in codes if code.on_sheet or (c in added and code.kind != "detail")]
    )


def looks_like_marks(cells: Iterable[str]) -> bool:
    """Whether most of what is filled in is a yes or a no."""
    marks = [mark for mark in map(_mark, cells) if mark not in (_BLANK, _UNDECIDED)]
    return sum(mark in (_YES, _NO) for mark in marks) > len(marks) / 2


def read_rulings(table: pd.DataFrame, scheme: Scheme) -> pd.DataFrame:
    """0 or 1 for each code that is settled. A blank or a ? leaves the coders' marks as they are."""
    marks = pd.DataFrame(
        {column: _parse(table[column]) for column in scheme.columns if column in table}
    )
    return marks.astype("Int64").where(marks >= _NO)


def sheet_codes(scheme: Scheme) -> list[str]:
    """The headings that a new sheet has for marks. A roll-up follows from its parts."""
    return [code.short for code in on_sheet(scheme).codes.values() if not code.any_of]


def read_marks(table: pd.DataFrame, scheme: Scheme, file: str) -> pd.DataFrame:
    """0, 1 or NA for each code, in the rows that were coded. `table` has our column names."""
    present = [column for column in scheme.columns if column in table]
    if not present:
        names = [*sheet_codes(scheme), *scheme.of_kind("roll-up")]
        raise ImpactbookError(f"no column is named for a code: {listed(names, len(names))}")
    marks = pd.DataFrame({column: _parse(table[column]) for column in present})
    marks = marks.loc[:, (marks >= _NO).any()]
    if marks.empty:
        raise ImpactbookError("nothing is coded yet; put 1 or 0 in the columns of the codes")
    ticked = _parse(table[CODED]) == _YES if CODED in table else pd.Series(False, table.index)
    marks = _settle_blanks(marks, ticked)

    labels = marks.astype("Int64").where(marks >= _NO).dropna(how="all")
    if uncoded := table.index.difference(labels.index).tolist():
        warn(
            f"Left out {counted(len(uncoded), 'uncoded row')} of {len(table):,} in {file} (row "
            f"{listed(uncoded)}); the rest are a random sample "
            "only if none was skipped for its content"
        )
    labels = labels.reindex(columns=scheme.columns).astype("Int64")
    for column in scheme.of_kind("roll-up"):
        labels[column] = _rolled_up(labels[column], labels[scheme.codes[column].any_of])
    if unused := [_spelled(column) for column in scheme.columns if labels[column].isna().all()]:
        warn(
            f"No labels for {', '.join(unused)} in {file}. An empty column is not coded; "
            "if you looked for a code and never found it, put 0 in its column"
        )
    return labels


def _spelled(column: str) -> str:
    return column.removeprefix("risk_")


def _mark(cell: str) -> int | None:
    word = unicodedata.normalize("NFKC", cell).casefold().removesuffix("\ufe0f")
    if word in _MARKS:
        return _MARKS[word]
    try:
        return {1.0: _YES, 0.0: _NO}.get(float(word.replace(",", ".")))
    except ValueError:
        return None


def _parse(cells: pd.Series) -> pd.Series:
    marks = cells.map(_mark)
    if marks.isna().any():
        row = marks.isna().idxmax()
        raise ImpactbookError(
            f"row {row}, column {_spelled(str(cells.name))}: {quoted(cells[row])} is not "
            "1 (yes), 0 (no) or ? (undecided)"
        )
    return marks.astype(int)


def _settle_blanks(marks: pd.DataFrame, ticked: pd.Series) -> pd.DataFrame:
    """A blank is "no" in a row ticked as coded, and "not coded" in an empty row. Else, ask."""
    blank = marks == _BLANK
    empty = blank.all(axis=1)
    if not ticked.any() and not (marks == _NO).any(axis=None):
        if empty.any():
            raise ImpactbookError(
                f"only yeses are marked, so the empty row {empty.idxmax()} could be all no or not "
                f"yet read; put 1 in a column named {CODED} for every row that you have read"
            )
        return marks.mask(blank, _NO)
    unfinished = blank.any(axis=1) & ~empty & ~ticked
    if unfinished.any():
        row = unfinished.idxmax()
        raise ImpactbookError(
            f"row {row}, column {_spelled(blank.loc[row].idxmax())} is blank in a row with other "
            f"marks; fill it with 1, 0 or ?, or put 1 in a column named {CODED} so that the row's "
            f"blanks mean no ({counted(unfinished.sum(), 'row')} like this)"
        )
    return marks.mask(blank.mul(ticked, axis=0), _NO)


def _rolled_up(given: pd.Series, parts: pd.DataFrame) -> pd.Series:
    """As given, or from all its parts: from fewer, only its yeses could ever be known."""
    raised = parts.fillna(0).max(axis=1)
    derived = raised.where(parts.notna().all(axis=1))
    conflicts = ((raised > given) | (derived != given)).fillna(False)
    if conflicts.any():
        raise ImpactbookError(
            f"row {conflicts.idxmax()}, column {given.name} contradicts the row's categories; "
            "mend it, or delete the column"
        )
    return given.fillna(derived)
