"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pandas as pd

from impactbook.corpus import limits
from impactbook.corpus.cells import encodable, unguard_formula
from impactbook.corpus.formats.grids import (
    HEADER_SEARCH_ROWS,
    MAIN_ROLE,
    RoleOf,
    Row,
    filled,
    find_header,
    roles,
    table_from_rows,
)
from impactbook.corpus.messages import quoted
from impactbook.errors import ImpactbookError

_DELIMITERS = ",;\t|"
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
_ONE_COLUMN = "\uffff"  # a non-character, so that no line is split
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_SAMPLE = 200_000


def read_delimited(text: str, role_of: RoleOf, delimiter: str | None) -> pd.DataFrame:
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], delimiter or hint[1]
    delimiter = _checked(delimiter) if delimiter else _find_delimiter(text, role_of)
    lines, delimiters = text.count("\n") + 1, text.count(delimiter)
    if lines + delimiters > limits.MAX_TABLE_CELLS:  # before each becomes an object
        limits.check_table_size(lines, 2 + delimiters // lines)
    rows = _parse(encodable(text), delimiter, role_of)
    return table_from_rows([list(map(unguard_formula, row)) for row in rows], role_of)


def starts_with_header(text: str, role_of: RoleOf) -> bool:
    """Whether a .txt file is a table, as Excel's "Unicode Text" is."""
    header = _header(text, _find_delimiter(text, role_of), role_of)
    known = roles(header, role_of)
    # A line of prose such as "text, images and" names a column too.
    is_prose = len(known) == 1 and any(name.startswith(" ") for name in header)
    return filled(header) > 1 and MAIN_ROLE in known and not is_prose


def _checked(delimiter: str) -> str:
    delimiter = _DELIMITER_NAMES.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ImpactbookError(f"--delimiter takes one character or 'tab', not {quoted(delimiter)}")
    return delimiter


def _reader(text: str, delimiter: str, **dialect: Any) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))
    # Not io.StringIO(text), which holds four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode("utf-8")), encoding="utf-8", newline="\n")
    return csv.reader(lines, delimiter=delimiter, **dialect)


def _header(text: str, delimiter: str, role_of: RoleOf) -> Row:
    sample = _reader(encodable(text[:_SAMPLE].lstrip("\n")), delimiter)
    rows = list(islice(sample, 10 * HEADER_SEARCH_ROWS))
    at = find_header(rows, role_of)
    return [] if at is None else rows[at]


def _find_delimiter(text: str, role_of: RoleOf) -> str:
    """The one that makes the best header. Counting them would be misled by commas in prose."""

    def rank(delimiter: str) -> tuple[int, int]:
        header = _header(text, delimiter, role_of)
        known = len(roles(header, role_of))
        if not known and delimiter == "," and any(name.startswith(" ") for name in header):
            return 0, int(not header[-1].endswith(".")) * len(header)  # a sentence, not names
        return known, len(header)

    return max(_ONE_COLUMN + _DELIMITERS, key=rank)


def _parse(text: str, delimiter: str, role_of: RoleOf) -> list[Row]:
    """By the CSV standard or, if that fails, by a looser habit under which every row fits."""
    header = _header(text, delimiter, role_of)
    padded = any(name.startswith(" ") for name in header[1:])
    rows: list[Row] = []
    try:
        rows.extend(_reader(text, delimiter, strict=True, skipinitialspace=padded))
        return rows
    except csv.Error:
        pass
    for loose_rows in _loose_readings(text, delimiter):
        with suppress(csv.Error):
            loose = list(loose_rows)
            body = loose[find_header(loose, role_of) or 0 :]
            if all(len(row) == len(header) for row in body if filled(row)):
                return loose
    raise ImpactbookError(
        f"a quote in row {len(rows) + 1} is not closed, or the file is cut off there; "
        'inside a quoted cell, write a quote twice ("")'
    )


def _loose_readings(text: str, delimiter: str) -> Iterator[Iterator[Row]]:
    end = re.escape(delimiter)
    unpadded = re.sub(f'" +(?=[{end}\n]|$)', '"', text)
    yield _reader(unpadded, delimiter, strict=True, skipinitialspace=True)
    yield _reader(text.replace('\\"', '""'), delimiter, strict=True)
    # Tab-separated files are often written with no quoting, so a quotation mark is only text.
    if delimiter in ("\t", _ONE_COLUMN) and all(
        line.count('"') % 2 == 0 for line in text.split("\n")
    ):
        yield _reader(text, delimiter, quoting=csv.QUOTE_NONE)
