"""Train the classifier, and predict every training statement by a model that never saw it."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from impactbook.coding import predictions
from impactbook.coding.codes import CODE_COLUMNS
from impactbook.coding.examples import Examples, training_examples
from impactbook.coding.flagging import Predicted, statement_table
from impactbook.coding.labelled import labelled_statements
from impactbook.coding.linear import benefits
from impactbook.coding.linear.fitting import Fitter
from impactbook.coding.linear.model import Model, Stack
from impactbook.coding.linear.stages import WordScores
from impactbook.coding.linear.storage import save
from impactbook.progress import progress

FOLDS = 5


def train(out: Path, harvest: Path | None = None) -> pd.DataFrame:
    """Write a model to a folder, and return its cross-validated scores on the train split."""
    labelled = labelled_statements(harvest)
    examples = training_examples(labelled)
    out.mkdir(parents=True, exist_ok=True)  # fail now, not after minutes of fitting
    model, crossed = fit(examples)
    save(model, out)
    benefits.train(labelled, out)

    unseen = predictions.predict(labelled.drop(crossed.index), model.classify)
    is_test = labelled["split"] == "test"
    predictions.store(unseen[is_test[unseen.index]], labelled, out / predictions.TEST)
    listed = (~is_test | labelled["reviewed"])[unseen.index]
    predictions.store(pd.concat([crossed, unseen[listed]]), labelled, out / predictions.OUT_OF_FOLD)
    return predictions.scores(labelled, crossed)


@threadpool_limits.wrap(limits=1)  # sums in one order, so that every run gives the same weights
def fit(examples: Examples, folds: int = FOLDS) -> tuple[Model, pd.DataFrame]:
    """The model of all examples, and nested out-of-fold predictions for the papers."""
    fitter = Fitter(examples)
    features, fold = fitter.features, examples.folds(folds)
    # Testing on one fold while stacking on another needs a word stage that saw neither.
    left_out = [pair for size in (1, 2) for pair in combinations(range(folds), size)]
    scores: dict[frozenset[int], WordScores] = {}

    def stack_without(*held: int) -> tuple[Stack, Predicted]:
        words = WordScores(*map(np.copy, scores[frozenset([0])]))
        for number in range(folds):
            rows = fold[fitter.runs.statement] == number
            for table, source in zip(words, scores[frozenset([number, *held])], strict=True):
                table[rows] = source[rows]
        stack = fitter.stack(~np.isin(fold, held), words)
        return stack, stack.predict(features, words)

    chances, flags = np.zeros(fitter.statements.shape), np.zeros(fitter.statements.shape)
    with progress("Training", len(left_out) + folds + 1) as advance:
        for held in left_out:
            stage = fitter.words(~np.isin(fold, held))
            scores[frozenset(held)] = stage.scores(features, fitter.designs)
            advance(1)
        for number in range(folds):
            _, predicted = stack_without(number)
            rows = fold == number
            chances[rows], flags[rows] = predicted.statements[rows], predicted.flags[rows]
            advance(1)
        words, (stack, _) = fitter.words(fold >= 0), stack_without()

    facts = examples.facts() | {
        "features": sum(int(layer.weights.any(axis=1).sum()) for layer in words),
        "folds": folds,
    }
    table = statement_table(chances, flags, CODE_COLUMNS)[: len(examples.papers)]
    return Model(fitter.vocabularies, words, stack, facts), table.set_axis(examples.papers.index)
