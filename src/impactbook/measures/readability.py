"""Seven readability formulas, fed with our own counts of sentences, words and syllables."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

from impactbook.english.word_cache import WordCache
from impactbook.measures.document import WORD, Document, Span
from impactbook.measures.family import Column, Family, Reading, score
from impactbook.measures.hard_words import POLYSYLLABLE, is_complex, is_unfamiliar
from impactbook.measures.run_ons import is_unpunctuated
from impactbook.measures.syllables import count_syllables

if TYPE_CHECKING:
    import pandas as pd
_SCORES = {
    "flesch_reading_ease": score("Flesch reading ease", "Flesch reading ease; higher is easier"),
    "flesch_kincaid_grade": score(
        "Flesch–Kincaid grade", "Flesch–Kincaid grade, in US school years"
    ),
    "gunning_fog": score("Gunning fog", "Gunning fog index, in US school years"),
    "smog": score("SMOG", "SMOG grade, in US school years"),
    "coleman_liau": score("Coleman–Liau", "Coleman–Liau index, in US school years"),
    "ari": score("Automated readability", "Automated readability index, in US school years"),
    "dale_chall": score("Dale–Chall", "Dale–Chall score; 9 or more is college level"),
}
FORMULAS = tuple(_SCORES)
# The formulas were fitted to passages of 100 words or more.
FEWEST_WORDS = 100


class WordCounts(NamedTuple):
    """The counts of one word, or their sums over a text."""

    syllables: int
    letters: int
    polysyllabic: int
    unfamiliar: int
    complex: int  # Gunning's, among words with no capital


_PACKING = Struct(f"<{len(WordCounts._fields)}I")


@WordCache
def packed_counts(word: str) -> int:
    """A word's counts side by side in one integer, so that a single `sum` totals them all."""
    syllables = count_syllables(word)
    polysyllabic = syllables >= POLYSYLLABLE
    letters = len(word) if word.isalnum() else sum(map(str.isalnum, word))
    counted = polysyllabic and word.islower() and is_complex(word, syllables)
    counts = _PACKING.pack(syllables, letters, polysyllabic, is_unfamiliar(word), counted)
    return int.from_bytes(counts, "little")


def _unpacked(packed: int) -> WordCounts:
    return WordCounts(*_PACKING.unpack(packed.to_bytes(_PACKING.size, "little")))


def _complex_openers(document: Document) -> int:
    """A first word's capital makes it a name only if it has one inside a sentence too."""
    openers = [sentence.words[0] for sentence in document.sentences]
    long = Counter(word for word in openers if _is_complex_opener[word])
    names = Counter(filter(long.__contains__, document.words)) - long if long else long
    return sum(count for word, count in long.items() if word not in names)


@WordCache
def _is_complex_opener(word: str) -> bool:
    return word[0].isupper() and word[1:].islower() and is_complex(word, count_syllables(word))


def readability(document: Document) -> dict[str, float]:
    """`syllables` and the formulas, unrounded. A text with no words has no scores."""
    words, sentences = len(document.words), len(document.sentences)
    if not words:
        return {"syllables": 0}
    total = _unpacked(sum(map(packed_counts.__getitem__, document.words)))
    text = document.text
    characters = len(text) - text.count(" ") - text.count("\n")
    complex_words = total.complex + _complex_openers(document)
    sentence_length = words / sentences
    word_length = total.syllables / words
    percent_unfamiliar = 100 * total.unfamiliar / words
    return {
        "syllables": total.syllables,
        "flesch_reading_ease": 206.835 - 1.015 * sentence_length - 84.6 * word_length,
        "flesch_kincaid_grade": 0.39 * sentence_length + 11.8 * word_length - 15.59,
        "gunning_fog": 0.4 * (sentence_length + 100 * complex_words / words),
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
            counts = _unpacked(packed_counts[word[0]])
            for label in ("polysyllabic", "unfamiliar"):
                if getattr(counts, label):
                    yield Span(number, "readability", label, *sentence.published_span(*word.span()))


def _read(document: Document, english: bool) -> Reading:
    values = {
        "too_short": int(len(document.words) < FEWEST_WORDS),
        "unpunctuated": int(english and is_unpunctuated(document)),
    }
    sentences = (
        Span(number, "readability", "sentence", *sentence.span)
        for number, sentence in enumerate(document.sentences)
    )
    if not english:
        return Reading(values, spans=sentences)
    return Reading(values | readability(document), spans=sentences, word_spans=hard_words(document))


FAMILY = Family(
    {
        "syllables": Column("Syllables", "Syllables of the words as read aloud"),
        **_SCORES,
        "too_short": Column(
            "Too short", f"1 if under {FEWEST_WORDS} words, where readability scores mean little"
        ),
        "unpunctuated": Column(
            "Unpunctuated", "1 if sentence ends are missing, so readability scores mean nothing"
        ),
    },
    _read,
)


def is_scored(measures: "pd.DataFrame") -> "pd.Series":
    """Whether each text's readability scores belong in a summary."""
    return (measures["too_short"] == 0) & (measures["unpunctuated"] == 0)
