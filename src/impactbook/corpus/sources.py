"""From the name of a source to its table of statements."""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from impactbook.corpus import corrections, neurips
from impactbook.corpus.columns import Columns, statements_from_frame
from impactbook.corpus.files import TEXT_SUFFIXES, read_statements
from impactbook.corpus.messages import counted, warn
from impactbook.errors import ImpactbookError

SAMPLE = "sample"
FULL = "neurips-2020"
OWN = "own"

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
    reading = {"sheet": sheet, "encoding": encoding, "delimiter": delimiter, "split": split}
    edition = edition_of(source)
    if edition == OWN:
        return _read_path(source, columns, reading)
    if any(reading.values()) or columns != Columns():
        raise ImpactbookError(
            f"Options for columns, groups or formats apply to your own files, not to '{source}'"
        )
    if edition == SAMPLE:
        return neurips.sample_statements()
    return corrections.corrected(neurips.published_statements())


def _read_path(source: Source, columns: Columns, reading: dict[str, str | None]) -> pd.DataFrame:
    path = Path(source).expanduser()
    if not os.fspath(source) or not path.exists():
        raise ImpactbookError(
            f"'{source}' does not exist. A source is '{SAMPLE}', '{FULL}', a file or a folder"
        )
    if not _holds_pdfs(path):
        return read_statements(path, columns, **reading)
    if any(reading.values()) or columns != Columns():
        raise ImpactbookError(
            "PDFs have no columns to choose or group by. Run 'impactbook extract', "
            "add your columns to its table and use that as the source"
        )
    from impactbook.corpus.pdf import extract, find_pdfs

    return statements_from_frame(extract(find_pdfs([path])))


def _holds_pdfs(path: Path) -> bool:
    """A folder with both PDFs and text files is read as whichever it has more of."""
    if not path.is_dir():
        return path.suffix.lower() == ".pdf"
    pdfs = sum(file.suffix.lower() == ".pdf" for file in path.rglob("*"))
    texts = sum(file.suffix.lower() in TEXT_SUFFIXES for file in path.iterdir())
    if 0 < texts <= pdfs:
        warn(f"Read the PDFs in {path} and skipped its {counted(texts, 'text file')}")
    return pdfs > 0 and pdfs >= texts
