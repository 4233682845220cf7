"""Length, readability, hedging and risks of broader impact statements.

Importing the package is instant: each function imports what it needs when it is called.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from impactbook import compat

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    import pandas as pd

    from impactbook.coding.classifiers import Classifier
    from impactbook.study.study import Study

    Texts: TypeAlias = str | Iterable[str | None] | pd.DataFrame

__all__ = ["evidence", "load", "measure", "open_study", "reference"]

compat.forward_released_modules()


def load(source: str | os.PathLike[str] = "sample", **options: Any) -> pd.DataFrame:
    """The statements of "sample", "neurips-2020" or a path: `id`, `title`, `link`, `statement`."""
    from impactbook.corpus import sources

    return sources.load(source, **options)


def measure(texts_or_frame: Texts, classifier: str | Classifier = "linear") -> pd.DataFrame:
    """One row of measures a statement, in input order. docs/columns.md describes the columns."""
    from impactbook.study.frames import measure_statements

    return measure_statements(texts_or_frame, classifier)


def evidence(texts_or_frame: Texts, classifier: str | Classifier = "linear") -> pd.DataFrame:
    """One row for each span of a published text that a measure rests on, with its `text`."""
    from impactbook.study.frames import quote_evidence

    return quote_evidence(texts_or_frame, classifier)


def open_study(source: str | os.PathLike[str] | pd.DataFrame = "sample", **options: Any) -> Study:
    """A corpus with its measures and codes, and estimates as tables. See docs/study.md.

    `options` are `title`, `labels`, `codebook`, `classifier`, `time`, `reference_groups`,
    `baseline` and those of `load`.
    """
    from impactbook.study import opening

    return opening.open_study(source, **options)


def reference() -> pd.DataFrame:
    """One row for each paper studied, from 2020 on, with no text. See docs/reference.md."""
    from impactbook.study.reference.table import read_reference

    return read_reference()


def __getattr__(name: str) -> str:
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib.metadata import version

    return version(__name__)
