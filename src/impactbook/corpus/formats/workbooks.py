"""Excel and OpenDocument workbooks."""

import io
import zipfile

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from impactbook.corpus import limits
from impactbook.corpus.cells import cell_text
from impactbook.corpus.formats.grids import RoleOf, Row, filled, find_header, roles, table_from_rows
from impactbook.corpus.messages import listed, quoted, warn
from impactbook.errors import ImpactbookError


def read_workbook(data: bytes, role_of: RoleOf, sheet: str | None) -> pd.DataFrame:
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                limits.check_expanded_size(sum(part.file_size for part in archive.infolist()))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: _rows(workbook, name) for name in _sheet_names(workbook, sheet)}
    except PasswordError:
        raise ImpactbookError("it is protected by a password; save a copy without one") from None
    except (CalamineError, zipfile.BadZipFile):
        raise ImpactbookError("it is not a workbook, or it is damaged or cut off") from None
    return table_from_rows(_choose(sheets, role_of), role_of)


def _sheet_names(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets]
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return [name]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return [names[int(wanted) - 1]]
    raise ImpactbookError(f"--sheet names {quoted(wanted)}, but the sheets are {listed(names, 20)}")


def _rows(workbook: CalamineWorkbook, name: str) -> list[Row]:
    cells = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = (list(map(cell_text, row)) for row in cells)
    return [row if filled(row) else [] for row in rows]


def _choose(sheets: dict[str, list[Row]], role_of: RoleOf) -> list[Row]:
    """The only sheet with anything in it, or the only one with the column that is sought."""
    headers = {
        name: rows[at]
        for name, rows in sheets.items()
        if (at := find_header(rows, role_of)) is not None
    }
    if len(headers) < 2:
        return sheets[next(iter(headers))] if headers else []
    fitting = [name for name, header in headers.items() if "text" in roles(header, role_of)]
    if len(fitting) != 1:
        raise ImpactbookError(
            f"it has several sheets: {listed(fitting or headers, 20)}; choose one with --sheet"
        )
    others = [name for name in headers if name not in fitting]
    warn(f"Read the sheet {quoted(fitting[0])} and not {listed(others)}; --sheet chooses another")
    return sheets[fitting[0]]
