"""From the name of a source to its table of statements."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from impactbook.corpus import corrections, neurips
from impactbook.corpus.columns import Columns, statements_from_frame
from impactbook.errors import ImpactbookError

SAMPLE = "sample"
FULL = "neurips-2020"
OWN = "own"
GROUP_PREFIX = "group:"

Source = str | os.PathLike[str]


def edition_of(source: Source) -> str:
    """`sample`, `neurips-2020` or `own`. A Path is always a path, whatever its name."""
    return source if isinstance(source, str) and source in (SAMPLE, FULL) else OWN


def load(
    source: Source = SAMPLE,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    link_column: str | None = None,
    groups: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    split: str | None = None,
) -> pd.DataFrame:
    """One row a statement: `id`, `title`, `link`, `statement` and what else the source has."""
    groups = (groups,) if isinstance(groups, str) else tuple(dict.fromkeys(groups))
    columns = Columns(text_column, id_column, title_column, link_column, groups)
    reading: dict[str, Any] = {
        name: value
        for name, value in {
            "sheet": sheet,
            "encoding": encoding,
            "delimiter": delimiter,
            "split": split,
        }.items()
        if value is not None
    }
    edition = edition_of(source)
    if edition == OWN:
        return _read_path(source, columns, reading)
    if reading or columns != Columns():
        raise ImpactbookError(
            f"Options that choose columns, groups or a format are for your own files, not '{source}'"
        )
    if edition == SAMPLE:
        return neurips.sample_statements()
    return corrections.corrected(neurips.published_statements())


def _read_path(source: Source, columns: Columns, reading: dict[str, Any]) -> pd.DataFrame:
    path = Path(source).expanduser()
    if not os.fspath(source) or not path.exists():
        raise ImpactbookError(
            f"'{source}' does not exist. A source is '{SAMPLE}', '{FULL}', a file or a folder"
        )
    if not _holds_pdfs(path):
        from impactbook.corpus.files import read_statements

        return read_statements(path, columns, **reading)
    if reading or columns != Columns():
        raise ImpactbookError(
            "PDFs have no columns to choose or group by. Run 'impactbook extract', "
            "add your columns to its table and use that as the source"
        )
    from impactbook.corpus.pdf import extract, find_pdfs

    return statements_from_frame(extract(find_pdfs([path])))


def _holds_pdfs(path: Path) -> bool:
    files = path.rglob("*") if path.is_dir() else [path]
    return any(file.suffix.lower() == ".pdf" for file in files)
