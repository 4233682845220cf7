"""The bundled model-labelled codes, and the texts they belong to."""

import hashlib

import pandas as pd

from impactbook.codebook import CATEGORIES, LABELLED_COLUMNS, RISK_COLUMNS, SENTENCE_CODES
from impactbook.resources import DATA


def text_hash(text: str) -> str:
    """The short hash that ties a label to the exact text that was read."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def sentence_labels(reading: int = 1) -> pd.DataFrame:
    """`paper_id`, `start`, `end` and `code`; offsets are into the published text."""
    labels = pd.read_csv(DATA / "labels" / "sentence-labels.csv", dtype={"paper_id": str})
    return labels[labels["reading"] == reading].drop(columns="reading").reset_index(drop=True)


def statement_labels(reading: int = 1) -> pd.DataFrame:
    """`split`, `text_sha256`, `benefit` and a flag per labelled column, indexed by paper id."""
    labels = pd.read_csv(
        DATA / "labels" / "statement-labels.csv", dtype={"paper_id": str, "text_sha256": str}
    )
    labels = labels[labels["reading"] == reading].set_index("paper_id")
    sentences = sentence_labels(reading)
    for code in SENTENCE_CODES:
        papers = sentences.loc[sentences["code"] == code, "paper_id"]
        column = f"risk_{code}" if code in CATEGORIES else code
        labels[column] = labels.index.isin(papers).astype(int)
    labels["any_risk"] = labels[list(RISK_COLUMNS)].max(axis=1)
    return labels[["split", "text_sha256", *LABELLED_COLUMNS, "benefit"]]


def matching_labels(statements: pd.DataFrame, reading: int = 1) -> pd.DataFrame:
    """The labels of those rows whose `id` and exact `statement` were read, on the rows' index."""
    labels = statement_labels(reading).reindex(statements["id"]).set_axis(statements.index)
    matches = labels["text_sha256"] == statements["statement"].map(text_hash)
    return labels[matches].astype(dict.fromkeys([*LABELLED_COLUMNS, "benefit"], int))
