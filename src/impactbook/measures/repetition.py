"""How much of a statement's wording another statement shares."""

import re

import numpy as np
import pandas as pd
from scipy import sparse

_ROWS_AT_ONCE = 200


def wording(text: str) -> str:
    """The words alone, without case or punctuation."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def closest_overlap(wordings: pd.Series) -> pd.Series:
    """Each text's highest Jaccard overlap of three-word sequences with any other text."""
    distinct = wordings.unique().tolist()
    triples = _triples(distinct)
    sizes = np.diff(triples.indptr)
    by_triple = triples.T.tocsr()
    best = np.zeros(len(distinct))
    for start in range(0, len(distinct), _ROWS_AT_ONCE):
        shared = (triples[start : start + _ROWS_AT_ONCE] @ by_triple).tocoo()
        rows = shared.row + start
        overlap = shared.data / (sizes[rows] + sizes[shared.col] - shared.data)
        np.maximum.at(best, rows, np.where(rows == shared.col, 0, overlap))
    overlaps = wordings.map(dict(zip(distinct, best, strict=True))).astype(float)
    return overlaps.mask(wordings.duplicated(keep=False), 1.0)


def _triples(texts: list[str]) -> sparse.csr_array:
    ids: dict[tuple[str, ...], int] = {}
    columns: list[int] = []
    ends = [0]
    for words in map(str.split, texts):
        found = zip(words, words[1:], words[2:], strict=False)
        columns += sorted({ids.setdefault(triple, len(ids)) for triple in found})
        ends.append(len(columns))
    return sparse.csr_array((np.ones(len(columns)), columns, ends), (len(texts), len(ids) + 1))
