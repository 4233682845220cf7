"""Refuse a small workbook that would become a huge table, before any memory is set aside for it."""

import re
import zipfile
from xml.etree import ElementTree

from impactbook.corpus import limits
from impactbook.errors import ImpactbookError

_PREFIX = rb"(?:\w{1,20}:)?"
# Cells with content; one that only has a style closes its own tag.
_CELL = re.compile(
    rb"<%bc\s[^<>]{0,200}?\br=[\"']([A-Z]{1,3})(\d{1,9})[^<>]{0,200}(?<!/)>" % _PREFIX
)
_SHARED_USE = re.compile(rb"\bt=[\"']s[\"'][^<>]{0,200}>\s{0,99}<%bv>(\d{1,9})" % _PREFIX)
_SHARED_START = re.compile(rb"<%bsi[\s/>]" % _PREFIX)
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def check_archive(archive: zipfile.ZipFile) -> None:
    limits.check_expanded_size(sum(part.file_size for part in archive.infolist()))
    names = archive.namelist()
    if "content.xml" in names:
        _check_ods(archive)
    elif any(name.lower().endswith("workbook.xml") for name in names):
        _check_xlsx(archive)
    else:
        raise ImpactbookError(
            "it is an archive or a document, not an .xlsx or .ods workbook; "
            "unpack it, or save it as a table or plain text"
        )


def _check_xlsx(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full rectangle, and a shared text is copied into each cell using it."""
    lengths: list[int] = []
    size = 0
    for name in sorted(archive.namelist(), key=lambda name: "sharedstrings" not in name.lower()):
        part = archive.read(name)  # which also fails on a part that is larger than it claims
        if "sharedstrings" in name.lower():
            lengths += map(len, _SHARED_START.split(part)[1:])
        elif b"sheetData" in part:
            cells = _CELL.findall(part)
            rows = max((int(row) for _, row in cells), default=0)
            columns = max(map(_column_number, {letters for letters, _ in cells}), default=0)
            limits.check_table_size(rows, columns)
            uses = map(int, _SHARED_USE.findall(part))
            size += sum(lengths[use] for use in uses if use < len(lengths))
            limits.check_expanded_size(size)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _check_ods(archive: zipfile.ZipFile) -> None:
    """A row, a cell or a space can ask to be repeated any number of times."""
    rows = width = size = 0
    with archive.open("content.xml") as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == f"{_ODS_TABLE}table":
                rows = width = 0
            elif element.tag == f"{_ODS_TABLE}table-row":
                repeats = int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
                rows += repeats
                columns, characters = _ods_row_size(element)
                if columns:
                    width, size = max(width, columns), size + repeats * characters
                    limits.check_table_size(rows, width)
                    limits.check_expanded_size(size)
                element.clear()


def _ods_row_size(row: ElementTree.Element) -> tuple[int, int]:
    column = last_filled = characters = 0
    for cell in row:
        repeats = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        column += repeats
        if len(cell) or any(name.endswith("value-type") for name in cell.attrib):
            spaces = sum(int(space.get(f"{_ODS_TEXT}c", 1)) for space in cell.iter(f"{_ODS_TEXT}s"))
            last_filled = column
            characters += repeats * (spaces + sum(map(len, cell.itertext())))
    return last_filled, characters
