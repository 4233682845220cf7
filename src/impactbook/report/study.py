"""A corpus with its measures and labels: everything that the chapters read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from impactbook.codebook import COLUMN_NAMES, LABELLED_COLUMNS
from impactbook.corpus.columns import GROUP_PREFIX
from impactbook.corpus.sources import FULL, OWN, SAMPLE
from impactbook.estimates import Estimate, accuracy_table, corrected_values, prevalence
from impactbook.estimates.code_shares import Basis, basis
from impactbook.measures.columns import data_dictionary
from impactbook.report.wording import listing

WEAK_F1 = 0.7
RARE_SUPPORT = 10
DAGGER = "†"

EDITION_NAMES = {SAMPLE: "sample edition", FULL: "full edition", OWN: "own corpus"}
FULL_GROUPS = {
    "subject": "The top level of the paper's primary subject area",
    "affiliation": "Whether the authors are academic only, industry only or mixed",
    "region": "The region of the authors' institutions, after corrections",
}


@dataclass
class HeldOut:
    """The labelled NeurIPS 2020 statements that no model saw. All share one index."""

    statements: pd.DataFrame
    labels: pd.DataFrame
    second_reading: pd.DataFrame
    keywords: pd.DataFrame
    labelled_sentences: pd.DataFrame
    flagged_sentences: pd.DataFrame


@dataclass
class Study:
    """Tables of statements are indexed by input row; tables of sentences have it as `row`."""

    edition: str
    title: str
    rows: pd.DataFrame  # every input row with its measures
    statements: pd.DataFrame  # the rows that are analysed: those with English words
    sentences: pd.DataFrame
    spans: pd.DataFrame
    flagged_sentences: pd.DataFrame  # `sentences` once for each `code` the classifier gives
    labelled_sentences: pd.DataFrame | None  # the same from labels, where there are any
    labels: pd.DataFrame  # missing where a statement is not labelled
    own_labels: bool
    predictions: pd.DataFrame  # never from a model that was trained on the row
    mentions: pd.DataFrame
    groups: pd.DataFrame
    own_abstracts: pd.DataFrame | None
    abstracts_2023: pd.DataFrame | None
    held_out: HeldOut
    hashes: dict[str, str]

    @property
    def is_neurips(self) -> bool:
        return self.edition != OWN

    @property
    def is_full(self) -> bool:
        return self.edition == FULL

    @property
    def has_groups(self) -> bool:
        return len(self.groups.columns) > 0

    @property
    def edition_name(self) -> str:
        return EDITION_NAMES[self.edition]

    @property
    def corpus_name(self) -> str:
        return f"NeurIPS 2020, {self.edition_name}" if self.is_neurips else self.title

    @property
    def dictionary(self) -> pd.DataFrame:
        """The `column` and `meaning` of each column of `rows` that the book publishes."""
        groups = (
            FULL_GROUPS
            if self.is_full
            else {GROUP_PREFIX + name: "A group, as the corpus gives it" for name in self.groups}
        )
        extra = pd.DataFrame(groups.items(), columns=["column", "meaning"])
        return pd.concat([data_dictionary(), extra], ignore_index=True)

    @property
    def scored(self) -> pd.DataFrame:
        """The statements long enough for a readability score to mean much."""
        return self.statements[self.statements["too_short"] == 0]

    @property
    def opted_out(self) -> pd.Series:
        """A reader's verdict where there is one, else the detector's."""
        reviewed = self.statements.get("reviewed_opt_out", self.labels["opt_out"])
        return reviewed.fillna(self.predictions["opt_out"]).astype(int)

    @cached_property
    def weak(self) -> frozenset[str]:
        """Codes that the classifier finds poorly, or that are too rare in the test to tell."""
        columns = list(LABELLED_COLUMNS)
        test = accuracy_table(self.held_out.labels[columns], self.held_out.statements)
        weak = {c for c, row in test.iterrows() if row.support < RARE_SUPPORT or _is_weak(row.f1)}
        if self.own_labels:
            own = accuracy_table(self.labels, self.predictions)
            weak |= {
                c for c, row in own.iterrows() if row.support >= RARE_SUPPORT and _is_weak(row.f1)
            }
        return frozenset(weak)

    def name(self, column: str) -> str:
        """A code's printed name, with a dagger if it is weak or rare."""
        return COLUMN_NAMES[column] + self.mark(column)

    def mark(self, column: str) -> str:
        return DAGGER if column in self.weak else ""

    def prevalence(self, column: str, among: pd.Series | None = None) -> Estimate:
        """The share of statements with a code, optionally among the rows marked true."""
        rows = self.statements.index if among is None else among.index[among.astype(bool)]
        labels = self.labels.loc[rows, column]
        if labels.isna().all() and self.labels[column].notna().any():
            return Estimate(float("nan"), n=0)  # it would be uncorrected among corrected ones
        return prevalence(self.predictions.loc[rows, column], labels)

    def corrected(self, column: str) -> pd.Series:
        """Values to regress in place of a code, so that the classifier's error is carried."""
        values = corrected_values(self.predictions[column], self.labels[column])
        return pd.Series(values, index=self.statements.index)

    def basis(self, columns: Iterable[str]) -> str:
        """Says which case of the prevalence estimator these codes are in."""
        cases: dict[Basis, list[str]] = {}
        for column in (columns := list(columns)):
            cases.setdefault(basis(self.labels[column]), []).append(COLUMN_NAMES[column].lower())
        phrases = {
            Basis.LABELS: f"from {self._whose_labels}",
            Basis.CORRECTED: f"from the classifier, corrected by {self._whose_labels}",
            Basis.UNCORRECTED: "from the classifier (trained on model-labelled data), uncorrected",
        }
        parts = [
            phrases[case] + (f" for {listing(names)}" if len(cases) > 1 else "")
            for case, names in cases.items()
        ]
        return f"Codes are {'; '.join(parts)}.{self.dagger_note(columns)}"

    def joint_codes(self, columns: Iterable[str]) -> tuple[pd.DataFrame, str]:
        """Codes to cross with each other, and their basis: the labelled rows if there are any."""
        labelled = self.labels[columns := list(columns)].dropna()
        if len(labelled):
            note = f"Codes are from {self._whose_labels}; labelled statements only."
            return labelled.astype(int), note + self.dagger_note(columns)
        note = "Codes are from the classifier (trained on model-labelled data), uncorrected."
        return self.predictions[columns].astype(int), note + self.dagger_note(columns)

    def dagger_note(self, columns: Iterable[str]) -> str:
        marked = self.weak.intersection(columns)
        return f" {DAGGER} Weak or rare in validation." if marked else ""

    @property
    def _whose_labels(self) -> str:
        return "the labels supplied" if self.own_labels else "model-labelled data"


def _is_weak(f1: Estimate) -> bool:
    return not f1.value >= WEAK_F1
