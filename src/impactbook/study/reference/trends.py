"""Estimates from the reference table, as tidy tables. docs/reference.md describes them."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from typing import ClassVar

import pandas as pd

from impactbook.coding.schemes import Scheme, load_scheme
from impactbook.corpus import venues as known
from impactbook.errors import ImpactbookError
from impactbook.estimates import intervals, tidy
from impactbook.estimates.dependence import ALLOWANCE, WHERE_KNOWN, Authorship, design_effect
from impactbook.estimates.regression import group_contrasts
from impactbook.measures.families import COLUMNS
from impactbook.measures.readability import FEWEST_WORDS, is_scored
from impactbook.study.published import LABEL_PREFIX
from impactbook.study.reference import finder_errors
from impactbook.study.reference.table import FOUND, NO_STATEMENT, read_reference

STATEMENT = "statement"
_LABELS = "Codes are from model-labelled data."
_MOVER = f"{intervals.EXACT} and MOVER"
_EXACT, _COMBINED = intervals.EXACT + ALLOWANCE, _MOVER + ALLOWANCE
_CORRECTED = "Shares of papers are corrected for statements that the finder missed."

_UNSCORED = f"Readability leaves out statements of under {FEWEST_WORDS} words, or unpunctuated."

Names = str | Iterable[str]


@dataclass(frozen=True, repr=False)
class Trends:
    """`papers` is the table's readable rows, with `has_statement` and three kinds of group:
    `venue_year`, `family` and `series`.

    A series is a year of a venue that was studied whole, or else a family of venues.
    """

    papers: pd.DataFrame
    scheme: Scheme
    authorship: Authorship
    coverage: dict[str, float]  # of each whole series, the share of accepted papers that was read
    lost_rate: float
    lowest_precision: float

    # For captions, which travel without the chapter that explains them.
    name: ClassVar[str] = (
        "Reference corpus (not causal; no NeurIPS 2021 or 2022; ACL-family sets are not random)"
    )

    @property
    def venues(self) -> pd.DataFrame:
        """The fields of data/venues/venues.toml, indexed by `venue_year`."""
        return pd.DataFrame({v.name: asdict(v) for v in known.venues().values()}).T.infer_objects()

    @property
    def statements(self) -> pd.DataFrame:
        return self.papers[self.papers["has_statement"]]

    @property
    def audit(self) -> pd.DataFrame:
        """The papers that were read whole, with what the reading found."""
        return finder_errors.sample_of(self.papers, "audit-labels")

    @property
    def yes_audit(self) -> pd.DataFrame:
        """The papers that were read because they answer Yes and the finder took nothing."""
        return finder_errors.sample_of(self.papers, "checklist-labels")

    def where(self, condition: str | pd.Series) -> "Trends":
        """The same for some of the papers, chosen by a query or by true and false."""
        papers = self.papers
        kept = papers.eval(condition) if isinstance(condition, str) else condition
        return replace(self, papers=papers[kept.reindex(papers.index).fillna(False).astype(bool)])

    def variants(self, estimate: Callable[["Trends"], pd.DataFrame]) -> pd.DataFrame:
        """An estimate as it is, with combined sections taken for none, and from whole files."""
        alone = self.papers["has_statement"] & self.papers["combined"].ne(1).fillna(True)
        each = {
            "All": self,
            "No combined sections": replace(self, papers=self.papers.assign(has_statement=alone)),
            "No missing pages": self.where("missing_pages == 0"),
        }
        tables = [estimate(trends).assign(variant=name) for name, trends in each.items()]
        return pd.concat(tables, ignore_index=True)

    def values(self, name: str) -> pd.Series:
        """A code's label, a measure or another column, for each statement."""
        statements = self.statements
        column = LABEL_PREFIX + name if name in self.scheme.codes else name
        if column not in statements:
            raise ImpactbookError(f"The reference table has no code or column named '{name}'")
        values = statements[column].astype(float).rename(name)
        if name in COLUMNS and COLUMNS[name].needs_length:
            return values.where(is_scored(statements).fillna(False))
        return values

    def paper_shares(self, codes: Names = STATEMENT, by: str = "series") -> pd.DataFrame:
        """The share of all papers that have a statement, or one with each code.

        Beside the corrected share are the share `seen`, its `floor` and `ceiling`, and what the
        ceiling adds for statements `missed`, pages `lost` and appendices published `apart`.
        """
        rows = []
        for code in _each(codes):
            for group, papers in self.papers.groupby(by, observed=True):
                marked = papers["has_statement"].astype(float)
                if code != STATEMENT:
                    marked = self.values(code).reindex(papers.index, fill_value=0)
                names = {"measure": code, "by": by, "group": group, "unit": "paper"}
                rows.append(self._paper_share(papers, marked) | names)
        table = self._described(tidy.table(rows))
        return table.assign(basis=(table["basis"] + " " + _CORRECTED).str.strip())

    def shares(self, codes: Names, by: str = "series") -> pd.DataFrame:
        """The share of statements with each code, or for which a yes-or-no column holds."""
        rows = []
        for name in _each(codes):
            values = self.values(name)
            rows += [
                tidy.row(name, "share", self._share(values[members]), _EXACT) | group
                for group, members in tidy.parts(values.index, self.statements[by])
            ]
        return self._described(tidy.table(rows))

    def means(self, columns: Names, by: str = "series") -> pd.DataFrame:
        return self._summary(tidy.means, columns, by)

    def medians(self, columns: Names, by: str = "series") -> pd.DataFrame:
        return self._summary(tidy.medians, columns, by)

    def contrasts(
        self, outcomes: Names, by: str = "series", controls: Iterable[pd.Series] = ()
    ) -> pd.DataFrame:
        """Among statements, each group less the first, with `p`."""
        group = self.statements[by].astype("category").cat.remove_unused_categories()
        held = [control.reindex(group.index) for control in controls]
        tables = [
            group_contrasts(
                self.values(name),
                group,
                held,
                relative=False,
                against_rest=False,
                authors=self.authorship,
            )
            for name in _each(outcomes)
        ]
        return self._described(pd.concat(tables, ignore_index=True))

    def recall(self) -> pd.DataFrame:
        """The finder's, in each series that it was used on, and in all of those together."""
        audits = dict(list(self.audit.groupby("series", observed=True)))
        strata = {s: (self.papers[self.papers["series"] == s], audits[s]) for s in audits}
        groups = {name: [stratum] for name, stratum in strata.items()}
        return tidy.table(
            tidy.row("recall", "recall", finder_errors.recall(parts), _MOVER)
            | {"group": name, "unit": "paper"}
            for name, parts in (groups | {tidy.ALL: list(strata.values())}).items()
        )

    def _share(self, flags: pd.Series) -> intervals.Estimate:
        flags = flags.dropna()
        if not flags.isin([0, 1]).all():
            raise ImpactbookError(f"'{flags.name}' is not yes or no, so it has no share")
        return intervals.share(flags, design_effect(self.authorship, flags))

    def _paper_share(self, papers: pd.DataFrame, marked: pd.Series) -> dict[str, object]:
        series, *others = papers["series"].unique()
        if others:
            raise ImpactbookError("The finder's errors differ by series, so no group may mix two")
        audit = self.audit.query("series == @series")
        apart = any(v.separate_appendix and v.name == series for v in known.venues().values())
        unseen = finder_errors.unseen(papers, audit, self.lost_rate, apart)
        # Statements that were not seen are taken to be like those that were.
        rate = marked.sum() / max(papers["has_statement"].sum(), 1)
        seen = self._share(marked)
        share = intervals.summed(seen, intervals.scaled(unseen.missed, rate))
        missed, lost, apart_share = (rate * each for each in (unseen.missed.high, *unseen[1:]))
        read = self.coverage[series]
        return tidy.row("", "share", share, _COMBINED) | {
            "seen": seen.value,
            "floor": seen.value * read * (self.lowest_precision if len(audit) else 1),
            "missed": missed,
            "lost": lost,
            "apart": apart_share,
            "ceiling": (seen.value + missed + lost + apart_share) * read + rate * (1 - read),
        }

    def _summary(
        self, summarise: Callable[..., pd.DataFrame], names: Names, by: str
    ) -> pd.DataFrame:
        data = {name: self.values(name) for name in _each(names)}
        return self._described(summarise(data, self.statements[by], authors=self.authorship))

    def _described(self, table: pd.DataFrame) -> pd.DataFrame:
        codes = self.scheme.codes
        names = {STATEMENT: "Has a statement"} | {k: v.name for k, v in (COLUMNS | codes).items()}
        bases = {name: _UNSCORED for name, column in COLUMNS.items() if column.needs_length}
        bases |= dict.fromkeys(codes, _LABELS)
        return table.assign(
            name=table["measure"].replace(names),
            interval=table["interval"] + WHERE_KNOWN,
            basis=[bases.get(measure, "") for measure in table["measure"]],
        )


def open_trends() -> Trends:
    venues = {venue.name: venue for venue in known.venues().values()}
    table = read_reference()
    papers = table[table["status"].isin([FOUND, NO_STATEMENT])]
    venue_year = papers["venue"] + " " + papers["year"].astype(str)
    series = {name: name if venue.whole else venue.family for name, venue in venues.items()}

    def in_order(groups: dict[str, str]) -> pd.Categorical:
        return pd.Categorical(venue_year.map(groups), list(dict.fromkeys(groups.values())))

    authors = papers["id"].map(known.author_keys())
    papers = papers.assign(
        has_statement=papers["status"] == FOUND,
        venue_year=in_order({name: name for name in venues}),
        series=in_order(series),
        family=in_order({name: venue.family for name, venue in venues.items()}),
    )
    read, audit = venue_year.value_counts(), finder_errors.sample_of(papers, "audit-labels")
    return Trends(
        papers,
        load_scheme().only([name.removeprefix(LABEL_PREFIX) for name in table]),
        Authorship([keys.split() for keys in authors.fillna("")], papers.index),
        {series[name]: read[name] / v.accepted if v.whole else 1.0 for name, v in venues.items()},
        finder_errors.lost_rate(audit),
        finder_errors.lowest_precision(audit),
    )


def _each(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
