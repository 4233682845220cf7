"""Where the data, notebooks and pages that ship with the package are."""

import shutil
from pathlib import Path

from impactbook.errors import ImpactbookError

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "bundled"

SOURCES = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1]
DATA = SOURCES / "data"
BOOK_SOURCES = ("_config.yml", "_toc.yml", "index.md", "book", "notebooks")


def copy_book_sources(out: Path) -> None:
    """Copy the notebooks and pages to a folder where a reader can edit them."""
    for name in BOOK_SOURCES:
        if (out / name).exists():
            raise ImpactbookError(f"{out / name} exists already. Name a new folder")
    for name in BOOK_SOURCES:
        for path in filter(Path.is_file, [SOURCES / name, *(SOURCES / name).rglob("*")]):
            copy = out / path.relative_to(SOURCES)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)  # without the permissions of a read-only install
