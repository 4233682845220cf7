"""The inputs of the second and third stages: scores in context, then pooled over a statement.

Nothing here looks across statements, so a result does not depend on its batch.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from impactbook.codebook import CATEGORIES, SENTENCE_CODES
from impactbook.measures.risks.features import Features, lexicon

# What is predicted for each sentence: its codes, and two unions of categories.
TARGETS = (*SENTENCE_CODES, "any_risk", "harmful_application")
RISKS = len(CATEGORIES)
MITIGATION, DENIAL, ANY_RISK, HARMFUL = range(RISKS, len(TARGETS))
_OTHER = CATEGORIES.index("other")


class Inputs(NamedTuple):
    own: np.ndarray  # row by category by input: weighed alike for all categories
    common: np.ndarray  # row by input


class Runs:
    """Sums, maxima and neighbours within statements whose sentences lie end to end."""

    def __init__(self, lengths: np.ndarray) -> None:
        self.lengths = lengths
        self.starts = np.cumsum(lengths) - lengths
        self.statement = np.repeat(np.arange(len(lengths)), lengths)
        self.position = np.arange(len(self.statement)) - self.starts[self.statement]

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts)

    def highest(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts)

    def before(self, values: np.ndarray) -> np.ndarray:
        shifted = np.roll(values, 1, axis=0)
        shifted[self.starts] = 0
        return shifted

    def after(self, values: np.ndarray) -> np.ndarray:
        shifted = np.roll(values, -1, axis=0)
        shifted[self.starts + self.lengths - 1] = 0
        return shifted

    def elsewhere(self, values: np.ndarray) -> np.ndarray:
        """The sum over the statement's other sentences, squashed to below 1."""
        return np.tanh(self.total(values)[self.statement] - values)


def _concepts(features: Features, names: list[str]) -> np.ndarray:
    return features.concepts[:, [lexicon().concepts.index(name) for name in names]]


def sentence_inputs(features: Features, scores: np.ndarray) -> Inputs:
    """`scores` are the first stage's log-odds: the targets, then a mention of each category."""
    runs = Runs(features.lengths)
    alone, mention = scores[:, : len(TARGETS)], scores[:, len(TARGETS) :]
    chance = expit(alone)
    strong = _concepts(features, list(CATEGORIES))
    weak = _concepts(features, [f"{category}_weak" for category in CATEGORIES])
    mentioned = np.maximum(strong, weak)
    raised = expit(mention) * mentioned
    general = chance[:, RISKS:]
    before, after, elsewhere = runs.before(general), runs.after(general), runs.elsewhere(general)
    risk = ANY_RISK - RISKS
    tone = [alone[:, ANY_RISK] / 4, general[:, risk], before[:, risk], after[:, risk]]
    tone += [general[:, DENIAL - RISKS], general[:, MITIGATION - RISKS]]
    rivals = np.tanh(
        raised[:, :_OTHER].sum(axis=1, keepdims=True) - raised * (np.arange(RISKS) != _OTHER)
    )
    own = [alone[:, :RISKS] / 2, chance[:, :RISKS], mention * mentioned / 2, raised, strong, weak]
    own += [mentioned, rivals, runs.before(raised), runs.after(raised), runs.elsewhere(raised)]
    own += [runs.elsewhere(strong), runs.elsewhere(chance[:, :RISKS])]
    own += [strong * value[:, None] for value in tone]
    count = features.lengths[runs.statement]
    common = [alone[:, RISKS:] / 2, general, before, after, elsewhere]
    common += [runs.before(before), runs.position / count, runs.position == 0, np.log(count) / 2]
    common += [runs.position == count - 1, np.log1p(features.words) / 2, raised.max(axis=1)]
    return Inputs(np.stack(own, axis=2), np.column_stack(common))


def statement_inputs(features: Features, scores: np.ndarray) -> Inputs:
    """`scores` are the second stage's log-odds of each target."""
    runs = Runs(features.lengths)
    best = runs.highest(scores)
    # The log-odds that at least one sentence has the code, were sentences independent.
    some = np.log(np.expm1(np.clip(runs.total(np.logaddexp(0, scores)), 1e-6, 8)))
    words = np.log1p(runs.total(features.words))
    named = np.clip(runs.total(np.logaddexp(0, scores[:, :_OTHER])).sum(axis=1), 1e-6, 8)
    named = np.log(np.expm1(named))
    cues = runs.highest(
        _concepts(features, ["applicable", "theory", "section", "benefit", "own", "use"])
    )
    own = [best[:, :RISKS], some[:, :RISKS]]
    common = [best[:, RISKS:], some[:, RISKS:], named, words, np.log(features.lengths), cues]
    common += [runs.total(expit(scores[:, DENIAL])) / features.lengths, expit(some[:, :RISKS])]
    return Inputs(np.stack(own, axis=2), np.column_stack(common))


def category_design(inputs: Inputs) -> np.ndarray:
    """One row for each row and category: shared inputs, then an offset for each category."""
    rows = len(inputs.common)
    own = inputs.own.reshape(rows * RISKS, -1)
    return np.hstack(
        [own, np.repeat(inputs.common, RISKS, axis=0), np.tile(np.eye(RISKS), (rows, 1))]
    )
