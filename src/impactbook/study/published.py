"""The table of measures that a book publishes, and what each of its columns means."""

from typing import TYPE_CHECKING

import pandas as pd

from impactbook.coding.classifiers import DEFAULT
from impactbook.coding.schemes import Code
from impactbook.measures.families import COLUMNS

if TYPE_CHECKING:
    from impactbook.study.study import Study

LABEL_PREFIX = "label_"
MODEL_PREFIX = "model_label_"
IN_TRAINING = "in_training"
AUTHORS = "authors"


def published_columns(study: "Study") -> dict[str, str]:
    """Each column's meaning. A label stands beside the classifier's column for the same code."""
    codes, classified = study.scheme.codes, list(study.classifier.codes)
    meanings = measured_columns(codes, [])
    texts = {name: meanings.pop(name) for name in ("statement", "cleaned_text")}
    by_classifier = measured_columns(codes, classified, study.classifier.name)
    for column in dict.fromkeys([*classified, *codes]):
        if column in classified:
            meanings[column] = f"{by_classifier[column]}; in-sample where {IN_TRAINING} is 1"
        if study.coding.verdicts(column).notna().any():
            meanings[LABEL_PREFIX + column] = (
                f"1 if the statement {summary_of(codes[column])}. {study.coding.reader(column)}"
                + ". A fraction is the mean of coders who differ" * study.coding.is_disputed(column)
            )
        if column in study.coding.supplied and column in study.coding.bundled:
            meanings[MODEL_PREFIX + column] = "The model's label, which those supplied correct"
    meanings |= {f"p_{column}": by_classifier[f"p_{column}"] for column in classified}
    meanings[IN_TRAINING] = _in_training(study)
    groups = {group.column: group.meaning for group in study.edition.groups.values()}
    authors = {AUTHORS: "The paper's authors as given"} if study.has("authors") else {}
    return meanings | texts | groups | authors


def published_table(study: "Study") -> pd.DataFrame:
    labels = {LABEL_PREFIX + code: study.coding.verdicts(code) for code in study.scheme.codes}
    labels |= {MODEL_PREFIX + code: marks for code, marks in study.coding.bundled.items()}
    added = (
        pd.DataFrame(labels | {IN_TRAINING: study.in_training}).astype("Float64").convert_dtypes()
    )
    return study.rows.join(added)[list(published_columns(study))]


def measured_columns(
    codes: dict[str, Code], classified: list[str], classifier: str = DEFAULT
) -> dict[str, str]:
    """The meaning of every column of `impactbook.measure`, in its order."""
    return {
        "id": "The statement's id as given, or its row number from 1",
        "title": "The paper's title as given",
        "link": "The paper's address as given",
        **{name: column.meaning for name, column in COLUMNS.items()},
        **{
            column: f"1 if the {classifier} classifier finds that the statement "
            + summary_of(codes[column])
            for column in classified
        },
        **{f"p_{column}": f"The classifier's probability for {column}" for column in classified},
        "statement": "The text as published",
        "cleaned_text": "The text after cleaning, which the measures read",
    }


def _in_training(study: "Study") -> str:
    meaning = (
        "1 if the classifier was trained on this text. Its columns are then in-sample, and agree "
        "with the labels far better than on new text"
    )
    scores = study.training_accuracy().set_index("group")["value"]
    if len(scores) < 2:
        return meaning
    return f"{meaning}: macro-F1 is {scores.iloc[0]:.2f} here, against {scores.iloc[1]:.2f} at 0"


def summary_of(code: Code) -> str:
    if code.kind == "detail":
        return f"has a sentence that {code.definition}"
    usual = "raises this risk about its own work" if code.kind == "risk" else "has this code"
    return code.summary or f"{usual}: {code.name.lower()}"
