"""A corpus with its measures and codes, and the estimates that follow from them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf

import pandas as pd

from impactbook.coding.classifiers import Classifier
from impactbook.coding.codes import CODE_COLUMNS
from impactbook.coding.schemes import Scheme
from impactbook.corpus.editions import Edition
from impactbook.corpus.tables import READERS, read_table
from impactbook.corpus.venues import Venue
from impactbook.errors import ImpactbookError
from impactbook.estimates import tidy
from impactbook.estimates.comparisons import pooled
from impactbook.estimates.dependence import Authorship, design_effect
from impactbook.estimates.regression import REST, group_contrasts
from impactbook.measures.pipeline import measure_style
from impactbook.measures.readability import is_scored
from impactbook.study import changes, own_labels
from impactbook.study.codes import DAGGER_NOTE, Codes
from impactbook.study.held_out import HeldOut
from impactbook.study.published import published_columns
from impactbook.study.reference.baseline import DEFAULT, Baseline, venue_named
from impactbook.study.variables import By, Finder, Variables
from impactbook.text import text_hash

_FEWEST_SCORED = 100


@dataclass(repr=False, eq=False)
class Study:
    """Tables of statements are indexed by input row; tables of sentences have it as `row`.

    docs/study.md describes the tables and the methods.
    """

    edition: Edition
    title: str
    classifier: Classifier
    rows: pd.DataFrame  # every input row with its measures
    statements: pd.DataFrame  # the rows that are analysed: those with English words
    sentences: pd.DataFrame
    spans: pd.DataFrame
    flagged_sentences: pd.DataFrame  # `sentences` once for each `code` the classifier gives
    labelled_sentences: pd.DataFrame  # the same from labels, where there are any
    mentions: pd.DataFrame
    row_groups: pd.DataFrame  # the groups of every input row
    coding: Codes
    time: str | None = None  # the kind of group that is time
    reference_groups: dict[str, str] = field(default_factory=dict)
    compared_with: Venue | None = None
    hashes: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Study of {len(self.statements):,} statements: {self.corpus_name}>"

    @property
    def scheme(self) -> Scheme:
        """The codes that this study has labels or predictions for."""
        return self.coding.scheme

    @cached_property
    def groups(self) -> pd.DataFrame:
        return self.row_groups.loc[self.statements.index]

    @cached_property
    def compared_groups(self) -> dict[str, pd.Series]:
        """Each kind of group as the book compares it: in order, and with small groups pooled."""
        chosen = self.reference_groups
        return {
            str(name): pooled(group, chosen.get(str(name))) for name, group in self.groups.items()
        }

    @property
    def own_codes(self) -> list[str]:
        """The codes that the user's coders gave, beyond those that every book has."""
        return [code for code in self.coding.supplied if code not in CODE_COLUMNS]

    @cached_property
    def comparison(self) -> Baseline:
        """The reference corpus, measured as this one was."""
        return Baseline(self, self.compared_with or venue_named(DEFAULT))

    @property
    def labels(self) -> pd.DataFrame:
        return self.coding.labels

    @property
    def predictions(self) -> pd.DataFrame:
        return self.coding.predictions

    @property
    def held_out(self) -> HeldOut:
        return self.coding.test

    @property
    def scored(self) -> pd.DataFrame:
        """The statements whose readability scores mean much: long enough, and punctuated."""
        return self.statements[is_scored(self.statements)]

    @cached_property
    def abstracts(self) -> pd.DataFrame:
        """The measures of each paper's own abstract, on the index of `statements`."""
        if not self.has("abstracts"):
            return measure_style(pd.Series([], dtype=str))
        texts = self.table("abstracts").set_index("id")["abstract"]
        return measure_style(self.statements["id"].map(texts).dropna())

    @cached_property
    def baseline(self) -> pd.DataFrame:
        """The measures of other papers' abstracts, as a sample of ordinary research prose."""
        has_any = self.has("baseline")
        return measure_style(
            self.table("baseline")["abstract"] if has_any else pd.Series([], dtype=str)
        )

    @property
    def corpus_name(self) -> str:
        edition = self.edition
        return f"{edition.venue} {edition.year}, {edition.name}" if edition.venue else self.title

    @property
    def authorship(self) -> Authorship | None:
        """Which papers share an author, where the authors are known."""
        return self.coding.authors

    @cached_property
    def in_training(self) -> pd.Series:
        """Whether the classifier was trained on each statement's text."""
        return self.statements["statement"].map(text_hash).isin(self.classifier.training_texts())

    @property
    def in_sample(self) -> pd.Series:
        """Where `predictions` come from a model that was trained on the text."""
        return self.coding.in_sample

    @property
    def prediction_basis(self) -> str:
        """A sentence on where `predictions` come from."""
        return f"Codes are {self.coding.uncorrected}."

    @property
    def dictionary(self) -> pd.DataFrame:
        """The `column` and `meaning` of each column of the book's measures.csv."""
        return pd.DataFrame(published_columns(self).items(), columns=["column", "meaning"])

    def training_accuracy(self) -> pd.DataFrame:
        """Macro-F1 of the classifier's columns on labelled rows that it trained on, and others."""
        named = [code for code in self.scheme.named_risks if code in self.predictions]
        labels = self.labels[named].dropna()
        seen = self.in_training[labels.index]
        parts = {"In training": labels[seen], "Unseen": labels[~seen]}
        return _stacked(
            tidy.macro_f1(part, self.statements.loc[part.index]).assign(group=name)
            for name, part in parts.items()
            if len(part) >= _FEWEST_SCORED and part.any(axis=None)
        )

    def has(self, feature: str) -> bool:
        """Whether the study has something that not every corpus comes with."""
        features = {
            **{name: name in self.edition.tables for name in READERS},
            "authors": self.authorship is not None,
            "comparison": self.compared_with is not None,
            "groups": len(self.groups.columns) > 0,
            "labels": bool(self.labels.notna().any(axis=None)),
            "own_labels": bool(self.coding.supplied),
            "sentence_labels": len(self.labelled_sentences) > 0,
            "opt_out_review": self.coding.review is not None,
            "pdfs": "status" in self.rows,
            "reference": self.edition.reference,
            "template": bool(self.edition.text["template"]),
            "time": len(changes.times(self, self.row_groups)) > 1,
            "venue": bool(self.edition.venue),
        }
        if feature not in features:
            raise ImpactbookError(f"Ask whether a study has one of: {', '.join(sorted(features))}")
        return features[feature]

    def table(self, name: str) -> pd.DataFrame:
        """One of the further tables that the edition names, as its makers published it."""
        return read_table(self.edition, name)

    def name(self, measure: str) -> str:
        """A code's or measure's printed name. A code that is weak or rare has a dagger."""
        return str(self._find.named(measure).name)

    def basis(self, codes: str | Iterable[str]) -> str:
        """A sentence on where the shares of these codes come from."""
        columns = self._find.code_columns(codes)
        return self.coding.basis(columns) + f" {DAGGER_NOTE}" * bool(self.coding.weak & {*columns})

    def flags(self, code: str) -> pd.Series:
        """1 or 0 for each statement: a reader's verdict if there is one, else the classifier's."""
        return self.coding.best_guess(*self._find.code_columns(code))

    def crossed(self, codes: Iterable[str]) -> tuple[pd.DataFrame, str]:
        """Codes from one source, so that they can be crossed, and a sentence that names it."""
        return self.coding.crossed(self._find.code_columns(codes))

    def agreement(self, with_model: bool = False) -> pd.DataFrame:
        """Among the user's coders or, `with_model`, between them and the bundled labels."""
        return (own_labels.with_model if with_model else own_labels.among_coders)(self.coding)

    def paper_shares(self, by: str | None = None) -> pd.DataFrame:
        """The share of papers in which a statement was found, of those that could be read."""
        return changes.paper_shares(self, by)

    def sentence_flags(self) -> pd.DataFrame:
        """`sentences`, with true or false for each code that sentences are labelled with."""
        keys = ["row", "sentence"]
        given = self.labelled_sentences.groupby([*keys, "code"]).size().unstack()
        columns = self.scheme.of_kind("risk", "sentence", "detail")
        flags = (
            given.reindex(
                index=pd.MultiIndex.from_frame(self.sentences[keys]),
                columns=[self.scheme.codes[column].short for column in columns],
            )
            .notna()
            .set_axis(columns, axis="columns")
            .set_axis(self.sentences.index)
        )
        for column in self.scheme.of_kind("roll-up"):
            flags[column] = flags.filter(self.scheme.codes[column].any_of).any(axis="columns")
        return self.sentences.join(flags)

    def shares(
        self, codes: Variables, by: By = None, among: pd.Series | None = None
    ) -> pd.DataFrame:
        """The share of statements with each code, or for which each yes-or-no column holds."""
        group, kept = self._find.group(by), self._find.among(among)
        tables = []
        for variable in self._find.variables(codes):
            if variable.is_code:
                share = partial(self.coding.prevalence, str(variable.measure))
                found = tidy.table(
                    tidy.row("", "share", share(members & kept), self.coding.interval) | names
                    for names, members in tidy.parts(self.statements.index, group)
                )
            else:
                found = tidy.shares(
                    variable.values.where(kept).rename(variable.measure), group, self.authorship
                )
            tables.append(variable.describe(found))
        return _stacked(tables)

    def means(
        self, columns: Variables, by: By = None, among: pd.Series | None = None, floor: float = -inf
    ) -> pd.DataFrame:
        """The mean of each measure. A readability score leaves out texts that are not `scored`.

        An interval stops at `floor`, which for a count that is given by name is 0.
        """
        group, kept = self._find.group(by), self._find.among(among)
        return _stacked(
            each.describe(
                tidy.means(each.values.where(kept), group, max(each.floor, floor), self.authorship)
            )
            for each in self._find.variables(columns)
        )

    def medians(
        self, columns: Variables, by: By = None, among: pd.Series | None = None
    ) -> pd.DataFrame:
        group, kept = self._find.group(by), self._find.among(among)
        return _stacked(
            each.describe(tidy.medians(each.values.where(kept), group, self.authorship))
            for each in self._find.variables(columns)
        )

    def rates(self, counts: pd.DataFrame | pd.Series, sizes: pd.Series) -> pd.DataFrame:
        """Total count over total size, such as a share of sentences, from a row a statement."""
        return tidy.rates(counts, sizes, authors=self.authorship)

    def design_effect(self, values: pd.Series) -> float:
        """How much shared authors raise the variance of these values' mean; 1 if none are known."""
        return design_effect(self.authorship, values)

    def contrasts(
        self,
        outcomes: Variables,
        by: str | pd.Series,
        controls: str | Iterable[str | pd.Series] = (),
        reference: Hashable = None,
        relative: bool = False,
    ) -> pd.DataFrame:
        """Each group less the reference, with `controls` held fixed.

        The reference is by default the one chosen for the study, or else the first group.
        With `reference="All others"`, each group is set against the rest of the corpus.
        With `relative`, a contrast is the change in the geometric mean: 0.18 is 18% more.
        """
        group = self._find.group(by)
        if group is None:
            raise ImpactbookError("A contrast needs groups: name them with by=")
        levels = group.cat.categories.tolist()
        against_rest = reference == REST and REST not in levels
        if reference is None and self.reference_groups.get(str(group.name)) in levels:
            reference = self.reference_groups[str(group.name)]
        if reference is not None and not against_rest:
            if reference not in levels:
                raise ImpactbookError(f"No group is {reference!r}. The groups are {levels}")
            group = group.cat.reorder_categories(sorted(levels, key=lambda g: g != reference))
        controls = [controls] if isinstance(controls, str | pd.Series) else controls
        held = [self._find.control(control) for control in controls]
        tables = []
        for each in self._find.variables(outcomes):
            if relative and (each.values <= 0).any():
                raise ImpactbookError(
                    f"'{each.measure}' must be above zero for a relative contrast"
                )
            values, doubt = each.values, None
            if each.is_code:  # the values whose means `shares` gives for these groups
                parts = self.coding.corrected(str(each.measure), group.cat.codes.to_numpy())
                values, doubt = (
                    pd.Series(part, values.index, name=values.name) for part in parts[:2]
                )
            found = group_contrasts(
                values,
                group,
                held,
                relative=relative,
                against_rest=against_rest,
                authors=self.authorship,
                doubt=doubt,
            )
            tables.append(each.describe(found))
        return _stacked(tables)

    def changes(self, outcomes: Variables, relative: bool = False) -> pd.DataFrame:
        """Each time less the one before. The outcome "statement" is having one, among papers."""
        return _stacked(changes.successive(self, outcomes, relative))

    @cached_property
    def _find(self) -> Finder:
        return Finder(self.statements, self.rows.index, self.groups, self.edition, self.coding)


def _stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(list(tables) or [tidy.table([])], ignore_index=True)
