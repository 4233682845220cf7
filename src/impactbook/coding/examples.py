"""What classifiers learn from: the train split, and statements written for training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from impactbook.coding.labels import TEXT, align, label_file, sentence_labels
from impactbook.coding.later_labels import later_sentences
from impactbook.coding.schemes import load_scheme
from impactbook.errors import ImpactbookError
from impactbook.measures.document import parse
from impactbook.resources import DATA
from impactbook.text import text_hash

EXTRA_FILE = DATA / "labels" / "extra-sentences.csv"
# Only statements have a `harmful_application` label. These categories point to its sentences.
USES = ["risk_surveillance", "risk_misinformation", "risk_military", "risk_misuse"]


class Examples(NamedTuple):
    """The labelled papers come first, then the extra statements. NaN is an unknown label."""

    papers: pd.DataFrame  # `text_sha256` and the labels as given, indexed by paper id
    texts: list[list[str]]  # each statement's sentences
    statements: pd.DataFrame  # a column a code
    sentences: pd.DataFrame  # a column a code, indexed by the statement's position

    def folds(self, count: int) -> np.ndarray:
        """Each statement's fold. It follows from the text, so copies share one."""
        return np.array([int(text_hash(" ".join(text)), 16) % count for text in self.texts])

    def facts(self) -> dict[str, int]:
        """The counts for a model card."""
        sentences = sum(map(len, self.texts[: len(self.papers)]))
        return {
            "training_statements": len(self.papers),
            "training_sentences": sentences,
            "extra_sentences": len(self.sentences) - sentences,
            "reviewed_opt_outs": int(self.papers["reviewed"].sum()),
        }


def training_texts() -> set[str]:
    """The hashes of the train split, less stock texts that the test split has too."""
    labels = pd.concat(map(label_file, ["statement-labels", "later-statement-labels"]))
    hashes = (
        labels.query("reading == 1 and is_statement != 0").groupby("split")["text_sha256"].agg(set)
    )
    return hashes["train"] - hashes["test"]


def training_examples(labelled: pd.DataFrame) -> Examples:
    """`labelled` is from `labelled_statements`. Only its train split is read."""
    papers = labelled[labelled["text_sha256"].isin(training_texts())]
    texts, sentences = paper_sentences(papers)
    extra_texts, extra = extra_statements()
    sentences = pd.concat([sentences, extra.set_axis(extra.index + len(papers))])
    sentences["any_risk"] = sentences[load_scheme().risks].max(axis="columns")
    sentences["harmful_application"] = sentences[USES].max(axis="columns")

    statements = sentences.groupby(level=0).max()
    statements["opt_out"] = statements["opt_out"].where(statements["opt_out"] == 1)
    statements.iloc[: len(papers)] = papers.reindex(columns=statements.columns)
    # An unreviewed statement that raises a risk, or denies nothing, is taken not to opt out.
    engaged = (statements["any_risk"] == 1) | (statements["denial"] == 0)
    statements.loc[statements["opt_out"].isna() & engaged, "opt_out"] = 0
    sentences["opt_out"] = statements["opt_out"].loc[sentences.index].to_numpy()
    return Examples(papers.drop(columns="statement"), texts + extra_texts, statements, sentences)


def paper_sentences(papers: pd.DataFrame) -> tuple[list[list[str]], pd.DataFrame]:
    """Each labelled paper's sentences, and their codes by the paper's position."""
    documents = [parse(text) for text in papers["statement"]]
    sentences = pd.DataFrame(
        [(row, *each.span) for row, text in enumerate(documents) for each in text.sentences],
        columns=["row", "start", "end"],
    )
    keys = papers.reset_index()[TEXT].rename_axis("row").reset_index()
    spans = keys.merge(pd.concat([sentence_labels(), later_sentences()]))
    coded = align(sentences.reset_index(), spans, on="row")
    columns = papers.columns.intersection(load_scheme().columns)
    flags = _flags(coded.groupby("index")["code"].agg(set).reindex(sentences.index), columns)
    flags = flags.where(papers[columns].notna().to_numpy()[sentences["row"]])
    texts = [[sentence.text for sentence in document.sentences] for document in documents]
    return texts, flags.set_axis(sentences["row"].to_numpy())


def extra_statements() -> tuple[list[list[str]], pd.DataFrame]:
    """The sentences of each extra statement, and their codes by the statement's position."""
    table = pd.read_csv(EXTRA_FILE, keep_default_na=False, encoding="utf-8")
    table = table.sort_values("statement", kind="stable")
    given = table["codes"].map(lambda cell: set(cell.split()))
    columns = [*load_scheme().risks, "mitigation", "denial", "opt_out"]
    if unknown := set().union(*given) - {column.removeprefix("risk_") for column in columns}:
        raise ImpactbookError(f"{EXTRA_FILE.name} has an unknown code: {min(unknown)}")
    flags = _flags(given, columns).set_axis(pd.factorize(table["statement"])[0])
    return table.groupby("statement")["sentence"].agg(list).tolist(), flags


def _flags(given: pd.Series, columns: Sequence[str]) -> pd.DataFrame:
    """Each cell of `given` is a set of the codebook's names, or missing for none."""
    sets = [cell if isinstance(cell, set) else set() for cell in given]
    return pd.DataFrame(
        {column: [column.removeprefix("risk_") in codes for codes in sets] for column in columns},
        dtype=float,
    )
