"""A classifier for a user's own code, fitted to the few labels that there are.

It only has to sort statements into likely and unlikely, so that an estimate can be stratified.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from impactbook.coding.runs import Runs
from impactbook.coding.stems import phrases, word_stems
from impactbook.text import text_hash

FOLDS = 10
FEWEST_CASES = 5  # with the code, and without it
_BEST_WORDS, _BEST_HINTS = 20, 2

Embed = Callable[[Sequence[Sequence[str]]], np.ndarray]


def can_learn(labels: pd.Series) -> bool:
    seen = labels.dropna()
    return len(seen) < len(labels) and min(seen.sum(), len(seen) - seen.sum()) >= FEWEST_CASES


class Learner:
    """`texts` has each statement's sentences, and `hints` the bundled classifier's flags."""

    def __init__(
        self,
        texts: Sequence[Sequence[str]],
        hints: np.ndarray,
        definitions: dict[str, str],
        embed: Embed | None = None,
    ) -> None:
        self._whole = [" ".join(text) for text in texts]
        self._hints = sparse.csr_matrix(hints)
        self._folds = np.array([int(text_hash(text), 16) % FOLDS for text in self._whole])
        stems = [set(word_stems(text)) for text in self._whole]
        lengths = np.log([len(text.split()) for text in self._whole])
        self._general = {
            code: np.column_stack([_standard(lengths), _standard(_overlap(stems, definition))])
            for code, definition in definitions.items()
        }
        if embed:
            self._add_vectors(texts, definitions, embed)

    def _add_vectors(
        self, texts: Sequence[Sequence[str]], definitions: dict[str, str], embed: Embed
    ) -> None:
        """Each statement's vector, and how near its nearest sentence is to the definition."""
        vectors, runs = embed([*texts, *([each] for each in definitions.values())]), Runs.of(texts)
        vectors = vectors - vectors.mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
        sentences, defined = np.split(vectors, [len(vectors) - len(definitions)])
        statements = 2 * runs.total(sentences) / np.sqrt(runs.lengths)[:, None]
        for code, vector in zip(definitions, defined, strict=True):
            nearest = _standard(runs.highest(sentences @ vector))
            self._general[code] = np.column_stack([self._general[code], nearest, statements])

    @threadpool_limits.wrap(limits=1)
    def flags(self, code: str, labels: pd.Series) -> pd.Series:
        """Cross-fitted: each statement, labelled or not, gets a model that never saw its fold."""
        truth = labels.astype(float).to_numpy()
        seen, words = ~np.isnan(truth), CountVectorizer(analyzer=phrases, binary=True)
        counts = words.fit(text for text, is_seen in zip(self._whole, seen, strict=True) if is_seen)
        present = counts.transform(self._whole).tocsr()
        flags = np.zeros(len(truth), dtype=int)
        for fold in np.unique(self._folds):
            train, test = seen & (self._folds != fold), self._folds == fold
            marks = truth[train] >= 0.5
            if len(set(marks)) == 2:
                features = np.hstack(
                    [
                        _telling(present, train, marks, _BEST_WORDS),
                        _telling(self._hints, train, marks, _BEST_HINTS),
                        self._general[code],
                    ]
                )
                model = LogisticRegression(C=0.3, class_weight="balanced", max_iter=1000)
                flags[test] = model.fit(features[train], marks).predict(features[test])
        return pd.Series(flags, labels.index, name=code)


def _telling(
    present: sparse.csr_matrix, train: np.ndarray, marks: np.ndarray, count: int
) -> np.ndarray:
    """The columns that go most with the code, scaled up where one almost is the code."""
    shares = np.asarray(present[train].mean(axis=0)).ravel()
    # The constant makes a rare column need more evidence.
    spread = np.sqrt((shares * (1 - shares) + 0.005) * marks.var())
    correlations = (marks - marks.mean()) @ present[train] / len(marks) / spread
    best = np.argsort(-correlations.round(9), kind="stable")[:count]
    return present[:, best].toarray() * (1 + 10 * correlations[best].clip(min=0) ** 4)


def _overlap(stems: list[set[str]], definition: str) -> np.ndarray:
    """How many of the definition's words each statement has, weighted by their rarity."""
    words = sorted(set(word_stems(definition)))
    has = np.array([[word in each for word in words] for each in stems])
    return np.sqrt(has @ (1 + np.log((1 + len(stems)) / (1 + has.sum(axis=0)))) ** 2)


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(values.std(), 1e-9)
