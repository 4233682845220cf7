"""The fitted classifier: three stages of weights, thresholds, and their plain-text files."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from impactbook.codebook import CODE_COLUMNS
from impactbook.measures.risks.features import Features, to_matrix
from impactbook.measures.risks.stages import (
    RISKS,
    TARGETS,
    Inputs,
    sentence_inputs,
    statement_inputs,
)

WEIGHT_SCALE = 100  # word weights are stored as whole hundredths


class Designs(NamedTuple):
    """The first stage's sparse inputs. Column 0 of each is the intercept."""

    sentences: sparse.csr_array
    mentions: sparse.csr_array


class WordStage(NamedTuple):
    sentences: np.ndarray  # sentence feature by target, and last for its use beside a mention
    mentions: np.ndarray

    def scores(self, features: Features, designs: Designs) -> np.ndarray:
        alone = designs.sentences @ self.sentences
        rows = features.mention_sentence
        mentions = np.zeros((len(alone), RISKS))
        mentions[rows, features.mention_category] = (
            designs.mentions @ self.mentions + alone[rows, -1]
        )
        return np.hstack([alone[:, :-1], mentions])


class DenseStage(NamedTuple):
    own: np.ndarray  # weights of a category's own inputs
    common: np.ndarray  # common input by output
    intercepts: np.ndarray

    def scores(self, inputs: Inputs) -> np.ndarray:
        scores = inputs.common @ self.common + self.intercepts
        scores[:, :RISKS] += inputs.own @ self.own
        return scores


class Stack(NamedTuple):
    """Everything after the word stage."""

    context: DenseStage
    statement: DenseStage
    thresholds: np.ndarray

    def probabilities(
        self, features: Features, scores: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Sentence by target, and statement by code column."""
        in_context = self.context.scores(sentence_inputs(features, scores))
        statements = expit(self.statement.scores(statement_inputs(features, in_context)))
        return expit(in_context).round(4), statements.round(4)

    def flags(self, probabilities: np.ndarray) -> np.ndarray:
        """Threshold each code, then make `any_risk` the union of the categories."""
        flags = probabilities >= self.thresholds
        any_risk = flags[:, CODE_COLUMNS.index("any_risk")]
        likeliest = (probabilities / self.thresholds)[:, :RISKS].argmax(axis=1)
        flags[np.arange(len(flags)), likeliest] = True
        flags[:, :RISKS] &= any_risk[:, None]
        flags[:, CODE_COLUMNS.index("harmful_application")] &= any_risk
        return flags


class Model(NamedTuple):
    sentence_vocabulary: dict[str, int]
    mention_vocabulary: dict[str, int]
    words: WordStage
    stack: Stack
    facts: dict[str, Any]

    def probabilities(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        inputs = designs(features, self.sentence_vocabulary, self.mention_vocabulary)
        return self.stack.probabilities(features, self.words.scores(features, inputs))


def designs(
    features: Features, sentence_vocabulary: dict[str, int], mention_vocabulary: dict[str, int]
) -> Designs:
    damping = sparse.diags_array((4.0 * features.words + 10) ** -0.25)
    sentences = damping @ to_matrix(features.sentences, sentence_vocabulary)
    mentions = to_matrix(features.mentions, mention_vocabulary)
    return Designs(
        *(sparse.hstack([np.ones((m.shape[0], 1)), m], format="csr") for m in (sentences, mentions))
    )


def statement_table(probabilities: np.ndarray, flags: np.ndarray) -> pd.DataFrame:
    chances = pd.DataFrame(probabilities, columns=CODE_COLUMNS).add_prefix("p_")
    return pd.DataFrame(flags.astype(int), columns=CODE_COLUMNS).join(chances)


def save(model: Model, folder: Path) -> None:
    for name, vocabulary, weights, columns in (
        ("sentence", model.sentence_vocabulary, model.words.sentences, [*TARGETS, "mention"]),
        ("mention", model.mention_vocabulary, model.words.mentions, ["weight"]),
    ):
        whole = np.rint(weights * WEIGHT_SCALE).astype(int)
        table = pd.DataFrame(whole, index=["(intercept)", *vocabulary], columns=columns)
        table.to_csv(
            folder / f"{name}-weights.csv",
            index_label="feature",
            lineterminator="\n",
            encoding="utf-8",
        )
    stored = {
        "facts": model.facts,
        "thresholds": dict(zip(CODE_COLUMNS, model.stack.thresholds.tolist(), strict=True)),
        "context": [part.tolist() for part in model.stack.context],
        "statement": [part.tolist() for part in model.stack.statement],
    }
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in stored.items())
    (folder / "stages.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")


def load(folder: Path) -> Model:
    sentence_vocabulary, sentences = _read_weights(folder / "sentence-weights.csv")
    mention_vocabulary, mentions = _read_weights(folder / "mention-weights.csv")
    stored = json.loads((folder / "stages.json").read_text(encoding="utf-8"))
    stack = Stack(
        DenseStage(*map(np.array, stored["context"])),
        DenseStage(*map(np.array, stored["statement"])),
        np.array([stored["thresholds"][column] for column in CODE_COLUMNS]),
    )
    words = WordStage(sentences, mentions[:, 0])
    return Model(sentence_vocabulary, mention_vocabulary, words, stack, stored["facts"])


def _read_weights(path: Path) -> tuple[dict[str, int], np.ndarray]:
    table = pd.read_csv(path, index_col=0, na_filter=False, encoding="utf-8")
    vocabulary = {name: number for number, name in enumerate(table.index[1:].tolist())}
    return vocabulary, np.ascontiguousarray(table.to_numpy() / WEIGHT_SCALE)
