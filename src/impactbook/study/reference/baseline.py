"""The reference corpus, measured as a user's own corpus was, so that the two can be compared."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from impactbook.coding import predictions
from impactbook.coding.classifiers import FOLDERS
from impactbook.corpus.columns import name_key
from impactbook.corpus.venues import Venue, venues
from impactbook.errors import ImpactbookError
from impactbook.estimates import tidy
from impactbook.estimates.dependence import WHERE_KNOWN
from impactbook.study.reference.trends import Trends, open_trends
from impactbook.text import text_hash

if TYPE_CHECKING:
    from impactbook.study.study import Study

DEFAULT = "neurips-2024"
OF_PAPERS = {
    "name": "Has a statement",
    "unit": "paper",
    "basis": "Statements are as the finder saw them, uncorrected.",
}
_REVIEWED = " Only the reference's opt-outs of 2020 are from a review by people."
_BY = "venue_year"
_FLAG = "flag_"


def venue_named(name: str) -> Venue:
    for key, venue in venues().items():
        if name_key(name) == name_key(key):
            return venue
    raise ImpactbookError(
        f"--baseline {name!r} is not in the reference. It has {', '.join(venues())}"
    )


@dataclass(repr=False)
class Baseline:
    """Each table has a `group` for every venue-year: the `chosen` one, and those of NeurIPS."""

    study: "Study"
    chosen: Venue

    @cached_property
    def years(self) -> dict[str, int]:
        wanted = [v for v in venues().values() if v.venue == "NeurIPS" or v == self.chosen]
        return {venue.name: venue.year for venue in wanted}

    @property
    def overlap(self) -> int:
        """How many of the study's statements are in the chosen venue-year."""
        theirs = self._trends.where(f"{_BY} == {self.chosen.name!r}").statements["text_sha256"]
        return int(self.study.statements["statement"].map(text_hash).isin(theirs).sum())

    def paper_shares(self) -> pd.DataFrame:
        """As the finder saw them: a user's papers have no correction for its errors either."""
        papers = self._trends.papers
        taken = (papers["has_statement"] | (papers["rejected"] == 1)).rename("statement")
        found = tidy.shares(taken, papers[_BY], self._trends.authorship)
        return found.assign(interval=found["interval"] + WHERE_KNOWN, **OF_PAPERS)

    def shares(self, codes: Iterable[str]) -> pd.DataFrame:
        """Labels where the study has labels, and otherwise the study's classifier on unseen text.

        A code that the reference lacks is left out.
        """
        tables, trends, coding = [], self._trends, self.study.coding
        for code in codes:
            if coding.verdicts(code).notna().any() and code in trends.scheme.codes:
                found = trends.shares(code, _BY).assign(basis="The reference is model-labelled.")
                if trends.scheme.codes[code].kind == "verdict":
                    found["basis"] += _REVIEWED
            elif coding.verdicts(code).isna().all() and _FLAG + code in trends.papers:
                basis = (
                    f"The reference has the {coding.classifier} classifier's codes, out of fold."
                )
                found = trends.shares(_FLAG + code, _BY).assign(basis=basis)
            else:
                continue
            tables.append(found.assign(measure=code, name=self.study.name(code)))
        return pd.concat(tables or [tidy.table([])], ignore_index=True)

    def means(self, columns: str | Iterable[str]) -> pd.DataFrame:
        found, ours = self._trends.means(columns, _BY), self.study.means(columns)
        return found.assign(basis=found["measure"].map(ours.set_index("measure")["basis"]))

    def medians(self, columns: str | Iterable[str]) -> pd.DataFrame:
        return self._trends.medians(columns, _BY)

    @cached_property
    def _trends(self) -> Trends:
        trends = open_trends()
        trends = trends.where(trends.papers[_BY].isin(list(self.years)))
        flags = self._unseen_flags(trends.papers).add_prefix(_FLAG)
        return replace(trends, papers=trends.papers.join(flags))

    def _unseen_flags(self, papers: pd.DataFrame) -> pd.DataFrame:
        """The table has the linear classifier's. The encoder's cover a random part of it."""
        classifier = self.study.classifier
        if classifier.name == "linear":
            return papers[list(classifier.codes)]
        if classifier.name not in FOLDERS:
            return papers[[]]
        stored = pd.concat(
            [
                classifier.out_of_fold(),
                predictions.stored(FOLDERS[classifier.name] / predictions.TEST),
            ]
        )
        by_text = stored.drop_duplicates("text_sha256").set_index("text_sha256")[
            list(classifier.codes)
        ]
        return by_text.reindex(papers["text_sha256"]).set_axis(papers.index)
