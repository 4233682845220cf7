"""Load and measure a corpus once, with the labels that it has."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from impactbook.coding import classifiers, later_labels
from impactbook.coding.classifiers import Classifier
from impactbook.coding.coders import Coders, read_coders
from impactbook.coding.labels import matching_labels
from impactbook.coding.own_codes import scheme_with
from impactbook.coding.schemes import Scheme, load_scheme
from impactbook.corpus.authors import author_sets
from impactbook.corpus.columns import GROUP_PREFIX
from impactbook.corpus.downloads import file_sha256
from impactbook.corpus.editions import OWN, Edition, Group, Source, edition_of
from impactbook.corpus.messages import counted, quoted, warn
from impactbook.corpus.output import csv_text
from impactbook.corpus.paper_sources import holds_papers
from impactbook.corpus.sources import load
from impactbook.corpus.tables import read_table
from impactbook.errors import ImpactbookError
from impactbook.estimates.dependence import Authorship
from impactbook.study import grouping
from impactbook.study.codes import Codes
from impactbook.study.frames import CORRECTED
from impactbook.study.held_out import HeldOut, held_out
from impactbook.study.own_labels import learnt_flags
from impactbook.study.reading import labelled_sentences, read_corpus
from impactbook.study.reference.baseline import DEFAULT, venue_named
from impactbook.study.study import Study
from impactbook.text import printable

MAX_TITLE_LENGTH = 200


def open_study(
    source: Source | pd.DataFrame,
    *,
    title: str | None = None,
    labels: Source | Sequence[Source] | None = None,
    codebook: Source | None = None,
    classifier: str | Classifier = classifiers.DEFAULT,
    time: str | None = None,
    reference_groups: grouping.References = (),
    baseline: str | None = None,
    **options: Any,
) -> Study:
    edition = edition_of(source)
    title = _title(title, edition, source)
    scheme, model = scheme_with(edition.scheme, codebook), classifiers.load_classifier(classifier)
    if unknown := set(model.codes) - set(scheme.columns):
        raise ImpactbookError(f"The classifier gives {min(unknown)}, which the codebook lacks")
    compared_with = venue_named(baseline or DEFAULT) if baseline or not edition.reference else None
    corpus, edition, time = _grouped_corpus(source, edition, time, options)
    groups = grouping.group_table(corpus, edition.groups, time)
    sheets = [
        Path(each) for each in ([labels] if isinstance(labels, str | PathLike) else labels or [])
    ]
    coders = read_coders(sheets, corpus, scheme) if sheets else None
    hashes = _hashes(corpus, coders, codebook)
    if codebook and not coders:
        warn("The codes of --codebook need --labels to have shares; 'label' draws a sheet")
    ours, bundled = load_scheme(edition.scheme), pd.DataFrame()
    if not edition.labelled:
        corpus, bundled = _with_later_labels(corpus, ours)

    read = read_corpus(corpus, model, scheme)
    statements = read.statements
    if statements.empty:
        name = "The table" if isinstance(source, pd.DataFrame) else source
        raise ImpactbookError(
            f"{name} has no English statement to study: every one is missing, "
            "empty or in another language"
        )
    if edition.labelled:
        bundled = matching_labels(statements, scheme=ours)
    labelled = statements.loc[bundled.index] if edition.labelled else statements[:0]
    test = held_out(_more_test_statements(edition, corpus), model, ours)
    codes = _codes(statements, scheme, model, bundled, coders, test)
    codes.learnt = learnt_flags(codes, read.sentences, model)
    return Study(
        **read._asdict(),
        edition=edition,
        title=title,
        classifier=model,
        coding=codes,
        labelled_sentences=labelled_sentences(labelled, read.sentences),
        row_groups=groups,
        time=time,
        reference_groups=grouping.reference_groups(reference_groups, groups.loc[statements.index]),
        compared_with=compared_with,
        hashes=hashes,
    )


def _grouped_corpus(
    source: Source | pd.DataFrame, edition: Edition, time: str | None, options: dict[str, Any]
) -> tuple[pd.DataFrame, Edition, str | None]:
    """The corpus, the edition with the user's groups, and the name of the group that is time."""
    if time and edition.key == OWN:
        if time == "year" and not isinstance(source, pd.DataFrame) and _is_of_papers(source):
            time = grouping.FOLDER  # papers have no other year
        named = options.get("groups") or []
        options = options | {"groups": [time, *([named] if isinstance(named, str) else named)]}
    try:
        corpus = load(source, **options)
    except ImpactbookError as error:
        message = str(error).replace(
            f"--group names {quoted(time or '')}", f"--time names {quoted(time or '')}"
        )
        raise ImpactbookError(message) from None
    edition = replace(edition, groups=edition.groups or _users_groups(corpus))
    name = time and time.removeprefix(GROUP_PREFIX)
    return corpus, edition, name and grouping.group_named(name, list(edition.groups), "--time")


def _is_of_papers(source: Source) -> bool:
    path = Path(source).expanduser()
    return path.exists() and holds_papers(path)


def _hashes(corpus: pd.DataFrame, coders: Coders | None, codebook: Source | None) -> dict[str, str]:
    hashes = {"statements as read": _table_hash(corpus[["id", "statement"]])}
    if coders:
        tables = [*coders.given.values(), coders.rulings]
        hashes["labels as read"] = _table_hash(pd.concat(tables).reset_index())
    return hashes | ({"codebook": file_sha256(Path(codebook))} if codebook else {})


def _codes(
    statements: pd.DataFrame,
    scheme: Scheme,
    model: Classifier,
    bundled: pd.DataFrame,
    coders: Coders | None,
    test: HeldOut,
) -> Codes:
    bundled = bundled.filter(scheme.columns).reindex(statements.index).dropna(axis=1, how="all")
    supplied = coders.mean.reindex(statements.index).dropna(axis=1, how="all") if coders else []
    return Codes(
        # A code that is neither labelled nor predicted has no share to give.
        scheme=scheme.only({*model.codes, *bundled, *supplied}),
        bundled=bundled.astype("Int64"),
        coders=coders,
        predictions=classifiers.unseen_flags(statements, model).astype(int),
        classifier=model.name,
        in_sample=_in_sample(statements, model),
        review=statements.get("reviewed_opt_out"),
        test=test,
        authors=_authorship(statements),
    )


def _with_later_labels(corpus: pd.DataFrame, scheme: Scheme) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A harvest takes the bundled labels if they cover it. A part would be no random sample."""
    written = corpus[corpus["statement"].str.strip() != ""]
    labels = later_labels.attached(written, scheme)
    if len(labels) < len(written) or labels.empty:
        if len(labels):
            warn(f"Bundled labels are not used: they fit {len(labels):,} of {len(written):,} texts")
        return corpus, pd.DataFrame()
    warn("Every statement has bundled labels. Text that they mark as no part of one is left out")
    texts = later_labels.without_strays(corpus)
    rejected = labels.index[labels["is_statement"] == 0]
    texts[rejected] = texts[rejected].map(lambda text: " " * len(text))
    return corpus.assign(**{CORRECTED: texts}), labels.filter(scheme.columns)


def _title(title: str | None, edition: Edition, source: Source | pd.DataFrame) -> str:
    if title is None:
        name = "a table" if isinstance(source, pd.DataFrame) else Path(source).resolve().name
        return edition.title or printable(f"Impact statements in {name}", MAX_TITLE_LENGTH)
    if not 0 < len(printable(title)) <= MAX_TITLE_LENGTH:
        raise ImpactbookError(f"--title must have from 1 to {MAX_TITLE_LENGTH} characters")
    return printable(title)


def _authorship(statements: pd.DataFrame) -> Authorship | None:
    authors = author_sets(statements["authors"].tolist()) if "authors" in statements else []
    unknown = sum(not names for names in authors)
    if unknown == len(authors):
        return None
    if unknown:
        warn(f"Took {counted(unknown, 'statement')} with no authors to share none with another")
    return Authorship(authors, statements.index)


def _table_hash(table: pd.DataFrame) -> str:
    return hashlib.sha256(csv_text(table).encode()).hexdigest()


def _in_sample(statements: pd.DataFrame, classifier: Classifier) -> pd.Series:
    fitted = classifiers.in_sample(statements, classifier)
    if fitted.any():
        warn(
            f"The {classifier.name} classifier was trained on {counted(fitted.sum(), 'statement')} "
            "here, and has no out-of-fold codes for them. It will look more accurate than it is"
        )
    return fitted


def _more_test_statements(edition: Edition, corpus: pd.DataFrame) -> pd.DataFrame:
    if "uncorrected" in edition.tables:
        return read_table(edition, "uncorrected")
    return corpus[:0]


def _users_groups(corpus: pd.DataFrame) -> dict[str, Group]:
    columns = [column for column in corpus if column.startswith(GROUP_PREFIX)]
    return {column.removeprefix(GROUP_PREFIX): Group(column) for column in columns}
