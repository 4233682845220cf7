"""Load and measure a corpus once, with the labels and baselines that its edition has."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from impactbook.codebook import CODE_COLUMNS
from impactbook.corpus import corrections, neurips
from impactbook.corpus.columns import GROUP_PREFIX
from impactbook.corpus.downloads import fetch, file_sha256, public_files
from impactbook.corpus.label_sheet import read_labels
from impactbook.corpus.labels import matching_labels, sentence_labels, text_hash
from impactbook.corpus.output import csv_text
from impactbook.corpus.sources import FULL, OWN, SAMPLE, Source, edition_of, load
from impactbook.errors import ImpactbookError
from impactbook.measures import risks
from impactbook.measures.document import parse
from impactbook.measures.frames import analysed_texts, measure_corpus
from impactbook.measures.table import Measured, measure_texts
from impactbook.report.markup import one_line
from impactbook.report.study import FULL_GROUPS, HeldOut, Study

NEURIPS_TITLE = "Broader impact statements at NeurIPS 2020"
MAX_TITLE_LENGTH = 200
BLANK_GROUP = "(blank)"


def prepare_study(
    source: Source, *, title: str | None = None, labels: Source | None = None, **options: Any
) -> Study:
    edition = edition_of(source)
    title = _title(title, source)
    hashes = {name: file_sha256(fetch(name)) for name in public_files()} if edition == FULL else {}
    corpus = load(source, **options)
    supplied = None if labels is None else read_labels(Path(labels), corpus)
    measured = measure_corpus(corpus, word_evidence=False)
    extra = corpus.drop(columns=measured.statements.columns, errors="ignore")
    rows = measured.statements.join(extra)
    statements = rows[(rows["words"].fillna(0) > 0) & (rows["not_english"] != 1)]
    if statements.empty:
        raise ImpactbookError(
            f"{source} has no English statement to study: every one is missing, "
            "empty or in another language"
        )
    hashes["statements as read"] = _table_hash(corpus[["id", "statement"]])
    if supplied is not None:
        hashes["labels as read"] = _table_hash(supplied.reset_index())
    bundled = supplied is None and edition != OWN
    codes = matching_labels(statements) if bundled else supplied
    codes = pd.DataFrame() if codes is None else codes
    sentences = measured.sentences[measured.sentences["row"].isin(statements.index)]
    return Study(
        edition=edition,
        title=title,
        rows=rows,
        statements=statements,
        sentences=sentences,
        spans=measured.spans[measured.spans["row"].isin(statements.index)],
        flagged_sentences=_flagged_sentences(measured),
        labelled_sentences=_labelled_sentences(statements.loc[codes.index], sentences)
        if bundled
        else None,
        labels=codes.reindex(index=statements.index, columns=CODE_COLUMNS).astype("Int64"),
        own_labels=supplied is not None,
        predictions=_predictions(statements),
        mentions=_mentions(statements),
        groups=_groups(edition, statements),
        own_abstracts=_own_abstracts(statements) if edition == FULL else None,
        abstracts_2023=_abstracts_2023(edition),
        held_out=_held_out(edition),
        hashes=hashes,
    )


def _title(title: str | None, source: Source) -> str:
    if title is None:
        own = f"Impact statements in {Path(source).resolve().name}"
        return one_line(own, MAX_TITLE_LENGTH) if edition_of(source) == OWN else NEURIPS_TITLE
    if not 0 < len(one_line(title)) <= MAX_TITLE_LENGTH:
        raise ImpactbookError(f"--title must have from 1 to {MAX_TITLE_LENGTH} characters")
    return one_line(title)


def _table_hash(table: pd.DataFrame) -> str:
    return hashlib.sha256(csv_text(table).encode()).hexdigest()


def _predictions(statements: pd.DataFrame) -> pd.DataFrame:
    """The classifier's flags, with out-of-fold ones for any text that it was trained on."""
    columns = list(CODE_COLUMNS)
    unseen = risks.out_of_fold().drop_duplicates("text_sha256").set_index("text_sha256")
    stored = unseen.reindex(statements["statement"].map(text_hash)).set_axis(statements.index)
    return stored[columns].fillna(statements[columns].astype(float)).astype(int)


def _mentions(statements: pd.DataFrame) -> pd.DataFrame:
    documents = [parse(text) for text in analysed_texts(statements)]
    return risks.mentions(documents).set_axis(statements.index)


def _flagged_sentences(measured: Measured) -> pd.DataFrame:
    spans = measured.spans.query("measure == 'risk'").rename(columns={"label": "code"})
    return spans[["row", "sentence", "code", "probability"]].merge(measured.sentences)


def _labelled_sentences(labelled: pd.DataFrame, sentences: pd.DataFrame) -> pd.DataFrame:
    """A sentence takes a label's code if the two share half of the shorter one's text."""
    papers = labelled["id"].rename("paper_id").rename_axis("row").reset_index()
    pairs = sentences.merge(papers.merge(sentence_labels()), on="row", suffixes=("", "_label"))
    shared = pairs[["end", "end_label"]].min(axis=1) - pairs[["start", "start_label"]].max(axis=1)
    shorter = (pairs["end"] - pairs["start"]).clip(upper=pairs["end_label"] - pairs["start_label"])
    coded = pairs.loc[2 * shared >= shorter, [*sentences.columns, "code"]]
    return coded.drop_duplicates(["row", "sentence", "code"])


def _groups(edition: str, statements: pd.DataFrame) -> pd.DataFrame:
    if edition == FULL:
        return statements[list(FULL_GROUPS)].rename(columns=str.capitalize)
    names = [name for name in statements if name.startswith(GROUP_PREFIX)]
    groups = statements[names].map(lambda cell: one_line(cell) or BLANK_GROUP)
    return groups.rename(columns=lambda name: name.removeprefix(GROUP_PREFIX))


def _measure_abstracts(texts: Sequence[str]) -> pd.DataFrame:
    return measure_texts(texts, risks=False, evidence=False).statements.assign(statement=texts)


def _own_abstracts(statements: pd.DataFrame) -> pd.DataFrame:
    measured = _measure_abstracts(neurips.abstracts_2020().loc[statements["id"]].tolist())
    cut_off = statements["id"].isin(corrections.papers_with_cut_off_abstracts())
    return measured.set_axis(statements.index).assign(cut_off=cut_off)


def _abstracts_2023(edition: str) -> pd.DataFrame | None:
    if edition == OWN:
        return None
    read = neurips.sample_abstracts if edition == SAMPLE else neurips.abstracts_2023
    return _measure_abstracts(read())


def _held_out(edition: str) -> HeldOut:
    """The bundled statements and, in the full edition, the rest of the test split."""
    corpus = neurips.sample_statements()
    if edition == FULL:
        others = neurips.published_statements()
        others = others[others["id"].isin(neurips.raft_statements()["id"])]
        corpus = pd.concat([corpus, others], join="inner", ignore_index=True)
    measured = measure_corpus(corpus, word_evidence=False)
    labels = matching_labels(corpus).query("split == 'test'")
    statements = measured.statements.assign(link=corpus["link"]).loc[labels.index]
    return HeldOut(
        statements=statements,
        labels=labels,
        second_reading=matching_labels(statements, reading=2),
        keywords=_mentions(statements),
        labelled_sentences=_labelled_sentences(statements, measured.sentences),
        flagged_sentences=_flagged_sentences(measured),
    )
