"""Measure a table of statements, honouring any corrections to their text."""

import pandas as pd

from impactbook.measures.frames import with_identity
from impactbook.measures.table import Measured, measure_texts


def analysed_texts(statements: pd.DataFrame) -> list[str]:
    return statements.get("corrected_statement", statements["statement"]).tolist()


def measure_corpus(statements: pd.DataFrame, evidence: bool = True) -> Measured:
    measured = measure_texts(analysed_texts(statements), evidence=evidence)
    table = with_identity(statements, measured.statements)
    table["words_raw"] = pd.array([len(text.split()) for text in table["statement"]], dtype="Int64")
    return measured._replace(statements=table)
