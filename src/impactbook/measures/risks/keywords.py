"""The keyword baseline: is a topic mentioned at all?"""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from impactbook.codebook import CATEGORIES, LABELLED_COLUMNS, RISK_COLUMNS
from impactbook.measures.document import Document
from impactbook.measures.risks.lexicon import Lexicon
from impactbook.measures.risks.stems import stems


def mentions(documents: Sequence[Document]) -> pd.DataFrame:
    """A flag per labelled column: does the text hold one of its keywords, in any sense?"""
    keywords = _keywords()
    found = [{match.concept for match in keywords.matches(stems(d.text))} for d in documents]
    flags = pd.DataFrame(
        [[concept in concepts for concept in keywords.concepts] for concepts in found],
        columns=keywords.concepts,
    ).rename(columns=dict(zip(CATEGORIES, RISK_COLUMNS, strict=True)))
    flags["any_risk"] = flags[list(RISK_COLUMNS)].any(axis=1)
    return flags[list(LABELLED_COLUMNS)].astype(int)


@cache
def _keywords() -> Lexicon:
    return Lexicon("risk-keywords.txt")
