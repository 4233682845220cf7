"""Whether a text is in another language, for which the English measures would mean nothing.

It takes positive evidence, so that a short or highly technical English text passes.
"""

import unicodedata
from functools import lru_cache

from impactbook.measures.document import Document
from impactbook.measures.vocabulary import WORD_TYPES_CACHED, is_known, word_class

_PLAINLY_ENGLISH = 0.2  # share of function words; English prose has about 0.3
_FOREIGN_FUNCTION_WORDS = 0.12
_FEWEST_UNKNOWN_WORDS = 4


def is_not_english(document: Document) -> bool:
    words = document.words
    english = sum(map(word_class("english_function_word").__contains__, words))
    if english >= _PLAINLY_ENGLISH * len(words):
        return False
    letters = [word for word in words if any(map(str.isalpha, word))]
    if 2 * sum(map(_foreign_letters, letters)) > sum(map(len, letters)):
        return True

    # Capitals mark names and acronyms, which belong to no language.
    openers = [sentence.words[0] for sentence in document.sentences]
    ordinary = [word for word in letters if word.islower()]
    ordinary += [word.lower() for word in openers if word.istitle()]
    if document.text.isupper():
        ordinary = [word.lower() for word in letters]
    ordinary = [word for word in ordinary if word.replace("'", "").isalpha()]
    english = sum(word in word_class("english_function_word") for word in ordinary)
    foreign = [word for word in ordinary if word in word_class("foreign_function_word")]
    unknown = [word for word in ordinary if not is_known(word)]
    if len(foreign) > english and len(foreign) >= _FOREIGN_FUNCTION_WORDS * len(ordinary):
        return len(set(foreign)) > 1 or 2 * len(unknown) >= len(ordinary)
    return (
        len(unknown) >= _FEWEST_UNKNOWN_WORDS
        and len(unknown) > 0.6 * len(ordinary)
        and english < len(ordinary) / 10
        and (len(unknown) >= 2 * _FEWEST_UNKNOWN_WORDS or not "".join(unknown).isascii())
    )


@lru_cache(WORD_TYPES_CACHED)
def _foreign_letters(word: str) -> int:
    """Letters outside the Latin script. A lone Greek letter is a symbol."""
    if word.isascii():
        return 0
    scripts = [
        unicodedata.name(letter, "").partition(" ")[0] for letter in word if letter.isalpha()
    ]
    if scripts.count("GREEK") == 1:
        return 0
    return len(scripts) - scripts.count("LATIN")
