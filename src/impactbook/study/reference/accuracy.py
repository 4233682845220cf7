"""How the bundled classifiers score on the test splits, from their stored predictions."""

from dataclasses import dataclass

import pandas as pd

from impactbook.coding import predictions
from impactbook.coding.classifiers import FOLDERS
from impactbook.coding.encoder.codes import PARENTS
from impactbook.coding.labels import TEXT, statement_labels
from impactbook.coding.schemes import Scheme, load_scheme
from impactbook.estimates import agreement, tidy
from impactbook.estimates.intervals import EXACT
from impactbook.study.published import LABEL_PREFIX
from impactbook.study.reference.trends import Trends

HEADLINE_CODES = ("any_risk", "mitigation", "denial")
_BASIS = "The reference is model-labelled."


@dataclass(frozen=True)
class Tested:
    """Every table has a row for each statement of the test splits."""

    papers: pd.DataFrame
    labels: pd.DataFrame  # missing where a code was not looked for
    flags: dict[str, pd.DataFrame]  # by classifier
    scheme: Scheme

    def headlines(self, by: pd.Series | None = None) -> pd.DataFrame:
        """F1 of each `classifier`: over the named categories, and for the headline codes."""
        named, rows = self.scheme.named_risks, []
        for names, members in tidy.parts(self.papers.index, by):
            labels = self.labels[members]
            for classifier, every in self.flags.items():
                flags = every[members]
                scores = [
                    ("macro", "Category mean", agreement.macro_f1(labels[named], flags)),
                    ("pooled", "Categories pooled", agreement.pooled_f1(labels[named], flags)),
                    *(
                        (c, self.scheme.codes[c].name, agreement.f1(labels[c], flags[c]))
                        for c in HEADLINE_CODES
                    ),
                ]
                rows += [
                    tidy.row(measure, "f1", score, EXACT if measure in labels else "bootstrap")
                    | names
                    | {"name": name, "classifier": classifier, "basis": _BASIS}
                    for measure, name, score in scores
                ]
        return tidy.table(rows)

    def by_code(self) -> pd.DataFrame:
        """Precision, recall and F1 of each `classifier`, for every code that it gives."""
        table = pd.concat(
            tidy.accuracy(self.labels.filter(flags.columns), flags).assign(classifier=classifier)
            for classifier, flags in self.flags.items()
        )
        names = {
            column: f"Mitigation: {code.name.lower()}"
            if PARENTS.get(column) == "mitigation"
            else code.name
            for column, code in self.scheme.codes.items()
        }
        return table.assign(name=table["measure"].map(names), basis=_BASIS).reset_index(drop=True)

    def gain(self, of: str, over: str) -> pd.DataFrame:
        """One classifier's mean F1 over the named categories less another's, paired."""
        labels = self.labels[self.scheme.named_risks]
        gain = agreement.macro_f1_gain(labels, self.flags[of], self.flags[over])
        return tidy.table([tidy.row("macro", "difference", gain, "bootstrap")])


def tested_classifiers(trends: Trends) -> Tested:
    papers, scheme = trends.statements.query("split == 'test'"), load_scheme()
    keys = pd.MultiIndex.from_frame(papers[["id", "text_sha256"]], names=TEXT)

    def of_papers(table: pd.DataFrame) -> pd.DataFrame:
        return table.set_index("text_sha256", append=True).reindex(keys).set_axis(papers.index)

    labels = papers.filter(like=LABEL_PREFIX).rename(columns=lambda c: c.removeprefix(LABEL_PREFIX))
    details = of_papers(statement_labels()).filter(scheme.of_kind("detail"))
    flags = {
        # A statement with no stored prediction fails here, and is not counted as a miss.
        name: of_papers(predictions.stored(folder / predictions.TEST))
        .filter(scheme.columns)
        .astype(int)
        for name, folder in FOLDERS.items()
    }
    return Tested(papers, labels.join(details).astype(float), flags, scheme)
