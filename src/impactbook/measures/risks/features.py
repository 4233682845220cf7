"""What the models see of each sentence, and of each mention of a risk topic in it."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse

from impactbook.codebook import CATEGORIES
from impactbook.measures.risks.lexicon import Lexicon, Match
from impactbook.measures.risks.stems import stems

PAIR_REACH = 8  # words between two concepts that count as a pair
NEAR, FAR = 4, 12  # words from a mention
_CATEGORY_OF = {
    concept: number
    for number, category in enumerate(CATEGORIES)
    for concept in (category, f"{category}_weak")
}
_SHARED_NAME = {
    concept: "weak_topic" if concept.endswith("_weak") else "topic" for concept in _CATEGORY_OF
}


class Features(NamedTuple):
    """The sentences of some statements, end to end."""

    lengths: np.ndarray  # sentences in each statement
    words: np.ndarray  # stems in each sentence
    concepts: np.ndarray  # sentence by lexicon concept: 1 where it occurs
    sentences: list[list[str]]  # each sentence's feature names
    mentions: list[list[str]]  # each mention's feature names
    mention_sentence: np.ndarray
    mention_category: np.ndarray


@cache
def lexicon() -> Lexicon:
    return Lexicon("risk-topics.txt", "risk-cues.txt")


def extract(statements: Sequence[Sequence[str]]) -> Features:
    """The features of statements, each given as the texts of its sentences."""
    lengths = np.array([len(statement) for statement in statements], dtype=np.intp)
    column = {concept: number for number, concept in enumerate(lexicon().concepts)}
    word_counts, cells, sentences, mentions, places = [], [], [], [], []
    for row, text in enumerate(chain.from_iterable(statements)):
        words = stems(text)
        matches = lexicon().matches(words)
        word_counts.append(len(words))
        cells += [row * len(column) + column[match.concept] for match in matches]
        sentences.append(_sentence_features(words, matches))
        for category, names in _mention_features(words, matches).items():
            mentions.append(names)
            places.append((row, category))
    concepts = np.zeros((len(sentences), len(column)))
    concepts.flat[cells] = 1
    rows, categories = np.array(places, dtype=np.intp).reshape(-1, 2).T
    return Features(lengths, np.array(word_counts), concepts, sentences, mentions, rows, categories)


def _sentence_features(words: list[str], matches: list[Match]) -> list[str]:
    names = [*words, *map(" ".join, pairwise(["^", *words]))]
    recent: list[tuple[int, str]] = []
    for start, end, concept in matches:
        names.append("#" + concept)
        name = _SHARED_NAME.get(concept, concept)
        recent = [earlier for earlier in recent if start - earlier[0] <= PAIR_REACH]
        names += [f"#{earlier}>{name}" for until, earlier in recent if until <= start]
        recent.append((end, name))
    return names


def _mention_features(words: list[str], matches: list[Match]) -> dict[int, list[str]]:
    """The words and concepts around a topic. They mean the same for all categories."""
    found: dict[int, list[str]] = {}
    for number, (start, end, concept) in enumerate(matches):
        if concept not in _CATEGORY_OF:
            continue
        names = found.setdefault(_CATEGORY_OF[concept], [])
        names += ["#" + concept, "#" + _SHARED_NAME[concept], "=" + " ".join(words[start:end])]
        names += ["<" + word for word in words[max(start - 3, 0) : start]]
        names += [">" + word for word in words[end : end + 2]]
        for other_start, other_end, other in matches[max(number - FAR, 0) : number + FAR]:
            if other_end <= start:
                names.append(("<#" if start - other_end < NEAR else "<<#") + other)
            elif other_start >= end:
                names.append((">#" if other_start - end < NEAR else ">>#") + other)
    return found


def to_matrix(rows: Sequence[list[str]], vocabulary: dict[str, int]) -> sparse.csr_array:
    """A row for each list of names, with 1 in the column of every known name."""
    ends = np.cumsum([0, *map(len, rows)])
    names: Iterable[str] = chain.from_iterable(rows)
    columns = np.fromiter(map(vocabulary.get, names, repeat(-1)), np.int32, count=ends[-1])
    known = columns >= 0
    ends = np.concatenate([[0], np.cumsum(known)])[ends]
    matrix = sparse.csr_array(
        (np.ones(ends[-1]), columns[known], ends), shape=(len(rows), len(vocabulary))
    )
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix
