"""Classify documents with the adapter that ships with the package."""

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from impactbook.coding import predictions
from impactbook.coding.classifiers import FOLDERS, Classified
from impactbook.coding.encoder.base import base_folder, require_extra
from impactbook.coding.encoder.codes import CARD_FILE, CODES
from impactbook.coding.examples import training_texts
from impactbook.measures.document import Document
from impactbook.progress import progress

if TYPE_CHECKING:
    from impactbook.coding.encoder.model import Model

FOLDER = FOLDERS["encoder"]
_STATEMENTS_A_STEP = 25


class EncoderClassifier:
    name = "encoder"
    codes = CODES
    threaded = True
    libraries = ("onnxruntime", "tokenizers")
    training_texts = staticmethod(training_texts)

    def __init__(self) -> None:
        require_extra("encoder")
        base_folder()  # so that a missing model stops the work before it starts

    def classify(self, documents: Sequence[Document]) -> Classified:
        return _model().classify(documents)

    def embed(self, texts: Sequence[Sequence[str]]) -> np.ndarray:
        """A vector a sentence from the base model alone, which leans to none of our codes."""
        from impactbook.coding.encoder.graph import WIDTH
        from impactbook.coding.encoder.scoring import Scorer

        no_head = {"head.weight": np.eye(WIDTH), "head.bias": np.zeros(WIDTH)}
        scorer, parts = Scorer(base_folder(), no_head, quantised=True), []
        with progress("Encoding for your codes", len(texts)) as advance:
            for first in range(0, len(texts), _STATEMENTS_A_STEP):
                step = texts[first : first + _STATEMENTS_A_STEP]
                parts.append(scorer(step, averaged=True).astype(np.float32))
                advance(len(step))
        return np.vstack(parts)

    def out_of_fold(self) -> pd.DataFrame:
        """Only for the part of the train split that was held out: folds would take hours each."""
        return predictions.stored(FOLDER / predictions.OUT_OF_FOLD)

    def facts(self) -> dict[str, Any]:
        """What the model was trained on, its base and its thresholds."""
        card = json.loads((FOLDER / CARD_FILE).read_bytes())
        thresholds = {code: each["threshold"] for code, each in card["calibration"].items()}
        return {**card["facts"], "thresholds": thresholds}


@cache
def _model() -> "Model":
    from impactbook.coding.encoder.model import Model  # its libraries are in the extra

    return Model.load(FOLDER)
