"""Write tables and files: safe to open in a spreadsheet, and whole or not at all."""

import re
import secrets
import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from impactbook.corpus.cells import encodable, guard_formula
from impactbook.errors import ImpactbookError

_STREAM = re.compile(r"/dev/(std(out|err)|fd/\d+)|/proc/self/fd/\d+")


def csv_text(frame: pd.DataFrame) -> str:
    """The frame as CSV with LF line endings, no index, and nothing a spreadsheet would run."""
    columns = [[_field(name), *_fields(values)] for name, values in frame.items()]
    return "".join((",".join(row) or '""') + "\n" for row in zip(*columns, strict=True))


def spreadsheet_bytes(frame: pd.DataFrame) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with the byte-order mark."""
    text = csv_text(frame)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _fields(values: pd.Series) -> list[str]:
    """Columns of numbers are most of the cells, and need none of the checks on text."""
    if values.dtype == "float64":
        return [str(value) if value == value else "" for value in values.tolist()]
    if pd.api.types.is_integer_dtype(values):
        codes, distinct = pd.factorize(values)
        return np.array([*map(str, distinct.tolist()), ""], dtype=object)[codes].tolist()
    return list(map(_field, values.tolist()))


def _field(value: object) -> str:
    if isinstance(value, int | float):
        return "" if value != value else str(value)
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    # Many CSV readers end a cell at a NUL.
    text = guard_formula(encodable(str(value)).replace("\0", "\ufffd"))
    # Unquoted, NA is a missing value to R and to our own reader.
    if text == "NA" or any(special in text for special in ',"\n\r;\t'):
        return '"' + text.replace('"', '""') + '"'
    return text


def write_file(path: Path, content: bytes) -> None:
    """Write the whole file or leave what was there, making the folders above it."""
    try:
        if path.is_dir():
            raise ImpactbookError(f"Cannot write {path}: it is a folder; name a file")
        if _STREAM.fullmatch(path.as_posix()) or (path.exists() and not path.is_file()):
            with path.open("ab") as stream:  # a device or pipe cannot be replaced
                stream.write(content)
        else:
            _replace(path.resolve(), content)
    except BrokenPipeError:
        raise
    except (FileExistsError, NotADirectoryError):
        raise ImpactbookError(f"Cannot write {path}: part of its folder's path is a file") from None
    except OSError as error:
        raise ImpactbookError(f"Cannot write {path}: {error.strerror or error}") from None


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not from tempfile, whose files only their owner can read.
    partial = path.with_name(f".impactbook-{secrets.token_hex(8)}.tmp")
    try:
        partial.write_bytes(content)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
