"""Wording shared by the errors and warnings about a user's files."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from impactbook.errors import ImpactbookError, ImpactbookWarning


def warn(message: str) -> None:
    warnings.warn(message, ImpactbookWarning, stacklevel=2)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file in any error raised inside, whose message then starts in mid-sentence."""
    try:
        yield
    except ImpactbookError as error:
        raise ImpactbookError(f"Cannot read {path}: {error}") from None
    except OSError as error:
        raise ImpactbookError(f"Cannot read {path}: {error.strerror or error}") from None


def quoted(text: str) -> str:
    """A user's value, short and on one line, for a message."""
    return repr(text if len(text) <= 50 else text[:49] + "…")


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items and a count of the rest, for a message."""
    names = [quoted(item) if isinstance(item, str) else str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
