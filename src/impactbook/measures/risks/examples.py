"""What the classifier learns from: the train split, and statements written for training."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from impactbook.codebook import CATEGORIES, CODE_COLUMNS, SENTENCE_CODES
from impactbook.corpus.labels import sentence_labels, statement_labels, text_hash
from impactbook.errors import ImpactbookError
from impactbook.measures.document import Document, parse
from impactbook.measures.risks.stages import ANY_RISK, CODES, DENIAL, HARMFUL, OPT_OUT, RISKS, Runs
from impactbook.resources import DATA

EXTRA_FILE = DATA / "labels" / "extra-sentences.csv"
# Only statements have a `harmful_application` label. These categories stand in for it.
_USES = [
    CATEGORIES.index(name) for name in ("surveillance", "misinformation", "military", "misuse")
]


class Examples(NamedTuple):
    """The labelled papers come first, then the extra statements. NaN is an unknown label."""

    papers: pd.DataFrame  # `text_sha256` and the code columns, indexed by paper id
    texts: list[list[str]]  # each statement's sentences
    statements: np.ndarray  # statement by code column
    sentences: np.ndarray  # sentence by code column, the statements end to end


def training_examples(published: pd.DataFrame) -> Examples:
    """`published` has `statement` and `reviewed_opt_out`, and is indexed by paper id."""
    papers = statement_labels().query("split == 'train'")
    published = published.loc[papers.index]
    changed = papers.index[published["statement"].map(text_hash) != papers["text_sha256"]]
    if len(changed):
        raise ImpactbookError(f"The labels of paper {changed[0]} belong to a different text")
    papers["opt_out"] = published["reviewed_opt_out"].astype(float)
    papers = papers[["text_sha256", *CODE_COLUMNS]]

    spans = sentence_labels()
    spans_of = dict(list(spans.groupby("paper_id")))
    texts, codes = [], []
    for paper, text in published["statement"].items():
        document = parse(text)
        texts.append([sentence.text for sentence in document.sentences])
        codes.append(sentence_codes(document, spans_of.get(paper, spans[:0])))
    extra_texts, extra_codes = extra_statements()
    texts += extra_texts

    runs = Runs(np.array([len(sentences) for sentences in texts]))
    sentences = np.vstack([*codes, extra_codes])
    sentences[:, ANY_RISK] = sentences[:, :RISKS].max(axis=1)
    sentences[:, HARMFUL] = sentences[:, _USES].max(axis=1)
    statements = runs.highest(sentences)
    statements[statements[:, OPT_OUT] == 0, OPT_OUT] = np.nan
    statements[: len(papers)] = papers[list(CODE_COLUMNS)]
    # An unreviewed statement that raises a risk, or denies nothing, is taken not to opt out.
    engaged = (statements[:, ANY_RISK] == 1) | (statements[:, DENIAL] == 0)
    statements[np.isnan(statements[:, OPT_OUT]) & engaged, OPT_OUT] = 0
    sentences[:, OPT_OUT] = statements[runs.statement, OPT_OUT]
    return Examples(papers, texts, statements, sentences)


def sentence_codes(document: Document, spans: pd.DataFrame) -> np.ndarray:
    """Give each labelled span's code to the sentences that share half of the shorter of the two."""
    starts = np.array([sentence.start for sentence in document.sentences])
    ends = np.array([sentence.end for sentence in document.sentences])
    codes = np.zeros((len(starts), len(CODES)))
    for start, end, code in zip(spans["start"], spans["end"], spans["code"], strict=True):
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        codes[2 * shared >= np.minimum(ends - starts, end - start), CODES.index(code)] = 1
    return codes


def extra_statements() -> tuple[list[list[str]], np.ndarray]:
    """The sentences of each extra statement, and all those sentences by code column."""
    table = pd.read_csv(EXTRA_FILE, keep_default_na=False, encoding="utf-8")
    table = table.sort_values("statement", kind="stable")
    given = [cell.split() for cell in table["codes"]]
    if unknown := {code for codes in given for code in codes} - {*SENTENCE_CODES, "opt_out"}:
        raise ImpactbookError(f"{EXTRA_FILE.name} has an unknown code: {min(unknown)}")
    flags = np.array([[code in codes for code in CODES] for codes in given], dtype=float)
    return table.groupby("statement")["sentence"].agg(list).tolist(), flags
