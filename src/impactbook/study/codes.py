"""What is known of each statement's codes, from labels and a classifier, and on what basis."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from impactbook.coding.coders import Coders
from impactbook.coding.schemes import Scheme
from impactbook.estimates import agreement, code_shares, intervals
from impactbook.estimates.code_shares import Corrected
from impactbook.estimates.dependence import Authorship, design_effect, named
from impactbook.estimates.intervals import Estimate
from impactbook.study.held_out import HeldOut
from impactbook.text import listing

WEAK_F1 = 0.7
RARE_SUPPORT = 10
DAGGER = "†"
DAGGER_NOTE = f"{DAGGER} Weak or rare in validation."
OPT_OUT = "opt_out"
MODEL_LABELS = "model-labelled data"
_REVIEW_BASIS = "Opt-outs are those that the review by Ashurst et al. found."


@dataclass
class Codes:
    """Every table has a row a statement, and is missing where a statement is not labelled.

    A code rests on the first of these that has it: the review, the coders, the bundled labels,
    the classifier. Where the coders read only a part, the next one predicts the rest.
    """

    scheme: Scheme
    bundled: pd.DataFrame  # the project's model labels, for the codes that have them
    coders: Coders | None
    predictions: pd.DataFrame  # from a model that never saw the row, unless `in_sample`
    classifier: str
    in_sample: pd.Series
    review: pd.Series | None  # people's verdicts on opting out, for statements that they chose
    test: HeldOut
    authors: Authorship | None
    learnt: dict[str, pd.Series] = field(default_factory=dict)  # flags fitted to the coders' labels

    @cached_property
    def supplied(self) -> list[str]:
        """The codes that the user's coders gave to any statement that is studied."""
        if self.coders is None:
            return []
        given = self.coders.mean.reindex(self.predictions.index)
        return given.dropna(axis="columns", how="all").columns.tolist()

    @cached_property
    def labels(self) -> pd.DataFrame:
        """The coders' if there are any, as their mean where they differ; else the bundled ones."""
        given = self.coders.mean if self.coders else self.bundled
        labels = given.reindex(index=self.predictions.index, columns=self.scheme.columns)
        return labels.astype("Float64").convert_dtypes()

    @cached_property
    def weak(self) -> frozenset[str]:
        tested = self.test.labels[self.test.codes]
        return frozenset(
            {column for column, code in self.scheme.codes.items() if code.weak}
            | {
                c
                for c in tested
                if _is_rare(tested[c]) or _is_weak(tested[c], self.test.statements[c])
            }
            | {
                c
                for c in self.supplied
                if c in self.predictions
                and not _is_rare(self.labels[c])
                and _is_weak(self.labels[c], self.predictions[c])
            }
        )

    def name(self, column: str) -> str:
        return self.scheme.codes[column].name + DAGGER * (column in self.weak)

    def verdicts(self, column: str) -> pd.Series:
        """What readers found, missing where none looked. The review covers every statement: its
        makers read those that might opt out, and counted the rest as not doing so."""
        if column == OPT_OUT and self.review is not None:
            return self.review.fillna(0).rename(column)
        return self.bundled[column] if self._is_bundled(column) else self.labels[column]

    def is_disputed(self, column: str) -> bool:
        return bool((self.verdicts(column) % 1 > 0).any())

    def predictor(self, column: str) -> pd.Series | None:
        if column in self.bundled and not self.bundled[column].hasnans:
            return self.bundled[column]
        return self.predictions.get(column, self.learnt.get(column))

    def reader(self, column: str) -> str:
        if self._is_reviewed(column):
            return "From the review by Ashurst et al.; 0 where they did not review it"
        return f"From {self._whose(column)}; empty where it is not labelled"

    def best_guess(self, column: str) -> pd.Series:
        """A reader's verdict where there is one, else a prediction, unless it is a learnt one."""
        read, predicted = self._whole_verdicts(column), self.predictor(column)
        return read if predicted is None or column in self.learnt else read.fillna(predicted)

    def corrected(self, column: str, groups: np.ndarray | None = None) -> Corrected:
        """Values to average or regress in place of a code. With no predictor, some are missing."""
        read, predicted = self.verdicts(column), self.predictor(column)
        if predicted is None:
            return Corrected(
                intervals.as_floats(read), np.zeros(len(read)), read.notna().to_numpy()
            )
        return code_shares.corrected(predicted, read, groups)

    def values(self, column: str) -> pd.Series:
        return pd.Series(self.corrected(column).values, self.predictions.index, name=column)

    @property
    def interval(self) -> str:
        return named(intervals.EXACT, self.authors)

    def prevalence(self, column: str, members: np.ndarray) -> Estimate:
        """The share of the marked statements that have a code."""
        found = self.corrected(column, members)
        members = members & ~np.isnan(found.values)
        values = pd.Series(found.values, self.predictions.index)[members]
        return found.share(members, design_effect(self.authors, values))

    def basis(self, columns: Iterable[str]) -> str:
        """Says where the shares of these codes come from."""
        columns = list(columns)
        cases: dict[str, list[str]] = {}
        for column in columns:
            if not self._is_reviewed(column):
                cases.setdefault(self.source(column), []).append(self.scheme.codes[column].name)
        sources = [
            source + (f" for {listing(names).lower()}" if len(cases) > 1 else "")
            for source, names in cases.items()
        ]
        sentences = [f"Codes are {'; '.join(sources)}."] * bool(sources)
        return " ".join(sentences + [_REVIEW_BASIS] * any(map(self._is_reviewed, columns)))

    def source(self, column: str) -> str:
        read, whose = self.verdicts(column), self._whose(column)
        if not read.hasnans:
            return f"from {whose}"
        if self.predictor(column) is None:
            return f"from {whose}, for labelled statements only"
        if read.isna().all():
            return self.uncorrected
        if column in self.learnt:
            return f"from {whose}, extended by a classifier that was fitted to them"
        predictor = MODEL_LABELS if column in self.bundled else self._which_classifier
        return f"from {predictor}, corrected by {whose}"

    def crossed(self, columns: list[str]) -> tuple[pd.DataFrame, str]:
        """Codes to cross with each other, and their basis. Labels and predictions never mix."""
        if self._is_read_in_part and all(
            c in self.bundled or self._is_reviewed(c) for c in columns
        ):
            whole = {
                c: self.verdicts(c) if self._is_reviewed(c) else self.bundled[c] for c in columns
            }
            basis = f"Codes are from {MODEL_LABELS}, not corrected by the labels supplied."
            return pd.DataFrame(whole).dropna().astype(int), basis
        labelled = pd.DataFrame({c: self._whole_verdicts(c) for c in columns}).dropna().astype(int)
        drawn = " Where coders differ, one of them counts." * any(map(self.is_disputed, columns))
        if len(labelled) == len(self.predictions):
            return labelled, self.basis(columns) + drawn
        if len(labelled) or not set(columns) <= set(self.predictions):
            whose = listing(sorted(set(map(self._whose, columns))))
            return labelled, f"Codes are from {whose}; labelled statements only.{drawn}"
        return self.predictions[columns], f"Codes are {self.uncorrected}."

    @property
    def uncorrected(self) -> str:
        return f"from {self._which_classifier} (trained on {MODEL_LABELS}), uncorrected"

    def _whole_verdicts(self, column: str) -> pd.Series:
        if self.coders and column in self.supplied and not self._is_reviewed(column):
            return self.coders.drawn[column].reindex(self.predictions.index).astype("Int64")
        return self.verdicts(column)

    @property
    def _is_read_in_part(self) -> bool:
        return any(
            self.labels[column].hasnans for column in self.supplied if column in self.bundled
        )

    def _is_bundled(self, column: str) -> bool:
        return column in self.bundled and column not in self.supplied

    def _is_reviewed(self, column: str) -> bool:
        return column == OPT_OUT and self.review is not None

    @property
    def _which_classifier(self) -> str:
        fitted = int(self.in_sample.sum())
        return f"the {self.classifier} classifier" + f", in-sample for {fitted:,}" * bool(fitted)

    def _whose(self, column: str) -> str:
        return "the labels supplied" if column in self.supplied else MODEL_LABELS


def _is_rare(labels: pd.Series) -> bool:
    return bool(labels.sum() < RARE_SUPPORT)


def _is_weak(labels: pd.Series, flags: pd.Series) -> bool:
    return not agreement.f1(labels, flags).value >= WEAK_F1
