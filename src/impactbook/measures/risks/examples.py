"""The labelled statements that the classifier learns from: the train split and nothing else."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from impactbook.codebook import CODE_COLUMNS, SENTENCE_CODES
from impactbook.corpus.labels import sentence_labels, statement_labels, text_hash
from impactbook.errors import ImpactbookError
from impactbook.measures.document import Document, parse
from impactbook.resources import DATA


class Examples(NamedTuple):
    statements: pd.DataFrame  # text_sha256 and the code columns; opt_out is NaN if unreviewed
    texts: list[list[str]]  # each statement's sentences
    codes: np.ndarray  # sentence by sentence code, the statements end to end


def train_split(published: pd.DataFrame) -> Examples:
    """The train split of the published statements, which are indexed by paper id."""
    labels = statement_labels().query("split == 'train'")
    published = published.loc[labels.index]
    changed = labels.index[published["statement"].map(text_hash) != labels["text_sha256"]]
    if len(changed):
        raise ImpactbookError(f"The labels of paper {changed[0]} belong to a different text")
    labels["opt_out"] = published["reviewed_opt_out"].astype(float)
    spans = sentence_labels()
    spans_of = dict(list(spans.groupby("paper_id")))
    documents = [parse(text) for text in published["statement"]]
    codes = [
        sentence_codes(document, spans_of.get(paper, spans[:0]))
        for paper, document in zip(labels.index, documents, strict=True)
    ]
    texts = [[sentence.text for sentence in document.sentences] for document in documents]
    return Examples(labels[["text_sha256", *CODE_COLUMNS]], texts, np.vstack(codes))


def sentence_codes(document: Document, spans: pd.DataFrame) -> np.ndarray:
    """Give each labelled span's code to the sentences that share half of the shorter of the two."""
    starts = np.array([sentence.start for sentence in document.sentences])
    ends = np.array([sentence.end for sentence in document.sentences])
    codes = np.zeros((len(starts), len(SENTENCE_CODES)), dtype=bool)
    for start, end, code in zip(spans["start"], spans["end"], spans["code"], strict=True):
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        codes[2 * shared >= np.minimum(ends - starts, end - start), SENTENCE_CODES.index(code)] = 1
    return codes


def extra_sentences() -> tuple[list[str], np.ndarray]:
    """Sentences written for training, and their codes."""
    table = pd.read_csv(
        DATA / "labels" / "extra-sentences.csv", keep_default_na=False, encoding="utf-8"
    )
    given = [cell.split() for cell in table["codes"]]
    if unknown := {code for codes in given for code in codes} - set(SENTENCE_CODES):
        raise ImpactbookError(f"extra-sentences.csv has an unknown code: {min(unknown)}")
    flags = [[code in codes for code in SENTENCE_CODES] for codes in given]
    return table["sentence"].tolist(), np.array(flags)
