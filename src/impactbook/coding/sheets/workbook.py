"""The label sheet as a workbook that is comfortable to code in."""

import datetime
import io
import math
import re
import zipfile
from collections.abc import Iterator

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from impactbook.coding.schemes import Scheme
from impactbook.coding.sheets.marks import CODED, sheet_codes
from impactbook.coding.sheets.matching import shown_text

_INSTRUCTIONS = f"""
# How to code

Work from the top, and skip no statement because it is hard or dull. The rows are in random order,
so you can stop at any row and still have a random sample.

Put 1 under a code when any sentence of the statement takes it. Then either put 0 under the other
codes, or put 1 under `{CODED}`, which makes the row's blank cells mean 0. Put ? where you cannot
decide.

A column with no 0 or 1 in it counts as not coded. If you looked for a code and never found it, put
0 in its column.

You can sort whole rows, add columns and save as CSV. Leave the grey columns as they are. A long
statement can overflow its cell: open the cell to read the end.
"""
_TEXT_WIDTHS = {"id": 10, "title": 22, "statement": 95, "disagreements": 34, "notes": 30}
_CODEBOOK_WIDTH = 110
_LINE_POINTS = 15
_TALLEST_ROW_POINTS = 409
_FIXED_DATE = datetime.datetime(2000, 1, 1)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def workbook_bytes(
    sheet: pd.DataFrame,
    sheet_name: str,
    scheme: Scheme,
    marks: list[str],
    instructions: str = _INSTRUCTIONS,
) -> bytes:
    workbook = Workbook()
    workbook.active.title = sheet_name
    _fill_labels(workbook.active, sheet, marks)
    _fill_codebook(workbook.create_sheet("Codebook"), scheme, instructions)
    return _without_dates(workbook)


def _fill_labels(worksheet: Worksheet, sheet: pd.DataFrame, mark_columns: list[str]) -> None:
    marks = DataValidation(type="list", formula1='"1,0,?"', allow_blank=True, showErrorMessage=True)
    marks.error = "Put 1 for yes, 0 for no or ? for undecided."
    worksheet.add_data_validation(marks)
    line = Side(style="thin", color="BBBBBB")
    border, grey = Border(left=line, bottom=line), Font(color="888888")
    for column, (name, values) in enumerate(sheet.items(), start=1):
        letter, is_mark = get_column_letter(column), name in mark_columns
        worksheet.column_dimensions[letter].width = 4 if is_mark else _TEXT_WIDTHS.get(name, 20)
        header = worksheet.cell(1, column, name)
        header.font, header.fill = Font(bold=True), PatternFill("solid", fgColor="DDE6F0")
        if is_mark:
            header.alignment = Alignment(text_rotation=90, horizontal="center")
            marks.add(f"{letter}2:{letter}{len(sheet) + 1}")
        for row, value in enumerate(values, start=2):
            cell = worksheet.cell(row, column)
            cell.alignment, cell.border = _WRAPPED, border
            if value == "?" and is_mark:
                cell.fill = PatternFill("solid", fgColor="FFE699")
            if value != "":
                cell.value = _cell_value(name, str(value))
                cell.data_type, cell.quotePrefix = "s", True  # never a formula or a number
            if not is_mark and name not in _TEXT_WIDTHS:
                cell.font = grey
    worksheet.row_dimensions[1].height = 8 * _LINE_POINTS
    for row, text in enumerate(sheet["statement"], start=2):
        height = _height(text, _TEXT_WIDTHS["statement"])
        worksheet.row_dimensions[row].height = max(height, 4 * _LINE_POINTS)
    worksheet.freeze_panes = "A2"


def _cell_value(column: str, text: str) -> str:
    return _NOT_IN_XML.sub(" ", text if column == "statement" else shown_text(text))


def _height(text: str, width: int) -> int:
    lines = sum(max(math.ceil(len(line) / width), 1) for line in text.split("\n"))
    return min(lines * _LINE_POINTS + 6, _TALLEST_ROW_POINTS)


def _fill_codebook(worksheet: Worksheet, scheme: Scheme, instructions: str) -> None:
    verdicts = [
        f"| {column} | {scheme.codes[column].definition}. This code is not in the codebook below |"
        for column in scheme.of_kind("verdict")
    ]
    own = [code for code in scheme.codes.values() if code.kind == "own"]
    entries = [
        *_entries("\n\n".join([instructions, *verdicts]), sheet_codes(scheme)),
        *[("Your own codes", "")] * bool(own),
        *((code.short, shown_text(f"{code.name}: {code.definition}")) for code in own),
        *_entries(scheme.codebook(), sheet_codes(scheme)),
    ]
    worksheet.column_dimensions["A"].width = 24
    worksheet.column_dimensions["B"].width = _CODEBOOK_WIDTH
    for row, (name, text) in enumerate(entries, start=1):
        worksheet.cell(row, 1, name or None).font = Font(bold=True, size=11 if text else 13)
        if text:
            worksheet.cell(row, 1).alignment = _WRAPPED
            cell = worksheet.cell(row, 2, text)
            cell.alignment, cell.data_type = _WRAPPED, "s"  # never a formula
        worksheet.row_dimensions[row].height = _height(text or "\n", _CODEBOOK_WIDTH)


def _entries(markdown: str, codes: list[str]) -> Iterator[tuple[str, str]]:
    """Markdown as (heading, ""), (code, definition) and ("", paragraph)."""
    for block in re.split(r"\n\n|\n(?=[|-] )", markdown):
        text = " ".join(re.sub(r"[`*]", "", block).split())
        if text.startswith("#"):
            yield text.lstrip("# "), ""
        elif text.startswith("|"):
            code, meaning = (cell.strip() for cell in text.split("|")[1:3])
            if code in codes:
                yield code, meaning
        elif text:
            yield "", re.sub("^- ", "• ", text)


def _without_dates(workbook: Workbook) -> bytes:
    """The saved workbook, the same to the byte whenever it is drawn."""
    workbook.properties.creator = "impactbook"
    workbook.properties.created = workbook.properties.modified = _FIXED_DATE
    stamped, plain = io.BytesIO(), io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(plain, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()
