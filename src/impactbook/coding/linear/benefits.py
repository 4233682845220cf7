"""Which sentences claim a benefit. Only a review uses it, so it stands apart from the rest."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from impactbook.coding.stems import BOUNDARY, phrases

CODE = "benefit_sentence"
FILE = "benefits.json"
_SCALE = 100  # weights are stored as whole hundredths


def load(folder: Path) -> dict[str, Any]:
    """`weights` by phrase, and the F1 by sentence on the test split, with its size."""
    return json.loads((folder / FILE).read_bytes())


def claims_benefit(sentences: Sequence[str], weights: dict[str, int]) -> list[bool]:
    return [sum(weights.get(each, 0) for each in set(phrases(text))) > 0 for text in sentences]


def train(labelled: pd.DataFrame, out: Path) -> None:
    """One logistic regression, whose intercept is the weight of a text's start."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import f1_score

    from impactbook.coding.examples import paper_sentences, training_texts

    def sentences_of(papers: pd.DataFrame) -> tuple[list[str], np.ndarray]:
        texts, codes = paper_sentences(papers.dropna(subset=CODE))
        return list(chain.from_iterable(texts)), codes[CODE].to_numpy()

    texts, truth = sentences_of(labelled[labelled["text_sha256"].isin(training_texts())])
    words = CountVectorizer(analyzer=phrases, binary=True, min_df=3)
    fit = LogisticRegression(C=0.2, class_weight="balanced", solver="liblinear", random_state=0)
    fit.fit(words.fit_transform(texts), truth)
    weights = pd.Series(fit.coef_[0], words.get_feature_names_out())
    weights[BOUNDARY] += fit.intercept_[0]
    whole = {
        name: value for name, weight in weights.items() if abs(value := round(weight * _SCALE)) > 2
    }

    texts, truth = sentences_of(labelled[labelled["split"] == "test"])
    score = f1_score(truth, claims_benefit(texts, whole))
    stored = {"test_f1": round(score, 4), "test_sentences": len(texts), "weights": whole}
    (out / FILE).write_bytes(json.dumps(stored, indent=0, separators=(",", ":")).encode() + b"\n")
