"""Where the data, notebooks and pages that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "bundled"

SOURCES = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1]
DATA = SOURCES / "data"
