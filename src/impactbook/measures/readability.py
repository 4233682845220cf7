"""Seven readability formulas, fed with our own counts of sentences, words and syllables."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from impactbook.measures.document import WORD, Document, Span
from impactbook.measures.syllables import compound_parts, count_syllables
from impactbook.measures.vocabulary import WORD_TYPES_CACHED, easy_words

FORMULAS = (
    "flesch_reading_ease",
    "flesch_kincaid_grade",
    "gunning_fog",
    "smog",
    "coleman_liau",
    "ari",
    "dale_chall",
)
# The formulas were fitted to passages of 100 words or more.
FEWEST_WORDS = 100
_POLYSYLLABLE = 3


class WordCounts(NamedTuple):
    """The counts of one word, or their sums over a text."""

    syllables: int = 0
    letters: int = 0
    polysyllabic: int = 0
    unfamiliar: int = 0
    complex: int = 0  # Gunning's: unfamiliar and long, but not a compound of short words


@lru_cache(WORD_TYPES_CACHED)
def word_counts(word: str) -> WordCounts:
    syllables = count_syllables(word)
    hard_parts = [
        part for part in compound_parts(word) if part.lower().replace("’", "'") not in easy_words()
    ]
    unfamiliar = bool(hard_parts) and word.lower() not in easy_words()
    polysyllabic = syllables >= _POLYSYLLABLE
    is_complex = (
        polysyllabic
        and unfamiliar
        and any(part == word or count_syllables(part) >= _POLYSYLLABLE for part in hard_parts)
    )
    letters = sum(map(str.isalnum, word))
    return WordCounts(syllables, letters, int(polysyllabic), int(unfamiliar), int(is_complex))


def readability(document: Document) -> dict[str, float]:
    """`syllables` and the formulas, unrounded. A text with no words has no scores."""
    words, sentences = len(document.words), len(document.sentences)
    if not words:
        return {"syllables": 0}
    total = WordCounts(*map(sum, zip(*map(word_counts, document.words), strict=True)))
    text = document.text
    characters = len(text) - text.count(" ") - text.count("\n")
    sentence_length = words / sentences
    word_length = total.syllables / words
    percent_unfamiliar = 100 * total.unfamiliar / words
    return {
        "syllables": total.syllables,
        "flesch_reading_ease": 206.835 - 1.015 * sentence_length - 84.6 * word_length,
        "flesch_kincaid_grade": 0.39 * sentence_length + 11.8 * word_length - 15.59,
        "gunning_fog": 0.4 * (sentence_length + 100 * total.complex / words),
        "smog": 1.043 * sqrt(30 * total.polysyllabic / sentences) + 3.1291,
        "coleman_liau": 5.88 * total.letters / words - 29.6 / sentence_length - 15.8,
        "ari": 4.71 * characters / words + 0.5 * sentence_length - 21.43,
        "dale_chall": 0.1579 * percent_unfamiliar
        + 0.0496 * sentence_length
        + (3.6365 if percent_unfamiliar > 5 else 0),
    }


def hard_words(document: Document) -> Iterator[Span]:
    """The words that raise the scores: `polysyllabic` ones and `unfamiliar` ones."""
    for number, sentence in enumerate(document.sentences):
        for word in WORD.finditer(sentence.text):
            counts = word_counts(word[0])
            for label in ("polysyllabic", "unfamiliar"):
                if getattr(counts, label):
                    yield Span(number, "readability", label, *sentence.published_span(*word.span()))
