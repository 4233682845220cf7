"""The keyword baseline: is a topic mentioned at all?"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from impactbook.codebook import CATEGORIES, LABELLED_COLUMNS, RISK_COLUMNS
from impactbook.measures.document import Document
from impactbook.measures.risks.lexicon import Lexicon
from impactbook.measures.risks.stems import BATCH, stem_texts


def mentions(documents: Sequence[Document]) -> pd.DataFrame:
    """A flag per labelled column: does the text hold one of its keywords, in any sense?"""
    keywords = _keywords()
    found = np.zeros((len(documents), len(keywords.concepts)))
    for first in range(0, len(documents), BATCH):
        stems = stem_texts([document.text for document in documents[first : first + BATCH]])
        found[first : first + BATCH] = keywords.presence(stems, keywords.matches(stems))
    flags = pd.DataFrame(found, columns=keywords.concepts)
    flags = flags.rename(columns=dict(zip(CATEGORIES, RISK_COLUMNS, strict=True)))
    flags["any_risk"] = flags[list(RISK_COLUMNS)].any(axis=1)
    return flags[list(LABELLED_COLUMNS)].astype(int)


@cache
def _keywords() -> Lexicon:
    return Lexicon("risk-keywords.txt")
