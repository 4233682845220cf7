"""The statements of the reference corpus that are about work like a draft's."""

import math
from collections import Counter
from typing import NamedTuple

import pandas as pd

from impactbook.coding import areas
from impactbook.coding.stems import word_stems
from impactbook.text import printable

NEAREST = 100
_FEWEST_PEERS = 30
_COMMONEST = 0.08  # of titles; a commoner word, such as "learning", says nothing of an area
_TITLE_WEIGHT = 3


class Peers(NamedTuple):
    description: str
    statements: pd.DataFrame


def peers_of(title: str, abstract: str, statements: pd.DataFrame) -> list[Peers]:
    """Each area with a rule that fits. Failing that, similar titles, or else the whole corpus."""
    text = printable(f"{title}. {abstract}")
    found = []
    for key, area in areas.load().items():
        if match := area.search(text):
            read = areas.by_reading(statements["id"])[key]
            by_title = statements["title"].map(area.search).notna()
            members = read.reindex(statements.index).fillna(by_title).astype(bool)
            why = f"{area.name.lower()}, which the draft suggests with “{match[0]}”"
            found.append(Peers(f"on {why}", statements[members]))
    if found:
        return found
    nearest = similarity(title, abstract, statements["title"]).nlargest(NEAREST)
    if (nearest > 0).sum() >= _FEWEST_PEERS:
        return [
            Peers(
                "whose titles are nearest to the draft", statements.loc[nearest.index[nearest > 0]]
            )
        ]
    return [Peers("of the whole corpus, since the draft's area is not known", statements)]


def similarity(title: str, abstract: str, titles: pd.Series) -> pd.Series:
    """The cosine of each title with the draft, by TF-IDF, short of the draft's own length."""
    stems = [set(word_stems(each)) for each in titles]
    uses = Counter(stem for each in stems for stem in each)
    rarity = {
        s: math.log(len(stems) / n) for s, n in uses.items() if 1 < n < _COMMONEST * len(stems)
    }
    asked = Counter(word_stems(title) * _TITLE_WEIGHT + word_stems(abstract))

    def cosine(words: list[str]) -> float:
        shared = sum(math.log1p(asked[word]) * rarity[word] ** 2 for word in words)
        return shared and shared / math.hypot(*map(rarity.__getitem__, words))

    return pd.Series(
        [cosine(sorted(each & rarity.keys())) for each in stems], titles.index, dtype=float
    )
