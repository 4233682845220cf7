"""From what a Python user passes in to the tables that they get back."""

from collections.abc import Iterable, Mapping

import pandas as pd

from impactbook.corpus.columns import statements_from_frame
from impactbook.corpus.limits import check_statements
from impactbook.errors import ImpactbookError
from impactbook.measures.table import measure_texts


def measure_statements(texts_or_frame: object) -> pd.DataFrame:
    statements = _as_statements(texts_or_frame)
    return with_identity(
        statements, measure_texts(statements["statement"].tolist(), evidence=False).statements
    )


def with_identity(statements: pd.DataFrame, measures: pd.DataFrame) -> pd.DataFrame:
    """The measures between each statement's id and title and its published and cleaned text."""
    statements = statements.reset_index(drop=True)
    return pd.concat(
        [
            statements[["id", "title"]],
            measures.drop(columns="cleaned_text"),
            statements["statement"],
            measures["cleaned_text"],
        ],
        axis="columns",
    )


def quote_evidence(texts_or_frame: object) -> pd.DataFrame:
    statements = _as_statements(texts_or_frame)
    texts = statements["statement"].tolist()
    spans = measure_texts(texts).spans
    spans.insert(0, "id", statements["id"].take(spans["row"]).array)
    places = zip(spans["row"], spans["start"], spans["end"], strict=True)
    spans["text"] = pd.Series([texts[row][start:end] for row, start, end in places], dtype=str)
    return spans


def _as_statements(given: object) -> pd.DataFrame:
    if isinstance(given, pd.DataFrame):
        return statements_from_frame(given)
    if isinstance(given, str):
        given = [given]
    if isinstance(given, bytes | Mapping | set | frozenset) or not isinstance(given, Iterable):
        raise ImpactbookError(
            f"Expected a text, a sequence of texts or a DataFrame, not {type(given).__name__}; "
            "impactbook.load reads a file"
        )
    texts = [_as_text(value, row) for row, value in enumerate(given, start=1)]
    check_statements(texts)
    ids = [str(row) for row in range(1, len(texts) + 1)]
    return pd.DataFrame({"id": ids, "title": [""] * len(texts), "statement": texts}, dtype=str)


def _as_text(value: object, row: int) -> str:
    if isinstance(value, str):
        # Half a surrogate pair cannot be stored or written; "?" keeps the offsets.
        return value.encode("utf-8", "replace").decode("utf-8")
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    raise ImpactbookError(f"The statement in row {row} is not text but {type(value).__name__}")
