"""Texts as stems, so that "tracks", "tracked" and "tracking" are one feature."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

import numpy as np
import pandas as pd

BATCH = 500  # statements read at once, which bounds memory
BOUNDARY = "^"  # stands before every text, so that no phrase spans two
_KEPT = f"{ascii_letters},;:{BOUNDARY}".encode()
_LOWER_OR_SPACE = bytes(byte if byte in _KEPT else 32 for byte in range(256)).lower()
_SPELLINGS = re.compile(r"n['’]t\b|['’]s\b|CO ?[2₂]|[ïé]")
_RESPELT = {"n": " not", "C": "carbon", "ï": "i", "é": "e"}  # by first letter
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=e[ds]?$|ing$|ation)|our(?=$|s$|al|ed$|ing$|abl))")
_INFLECTION = re.compile(r"(?:(?<=\w\w[^e])|(?<=^us))(?:ed|ing)$|(?<=\w{4})ly$")
_IRREGULAR = {
    ",": "comma",  # so that a lexicon can name it
    "ca": "can",  # of "can't"
    "wo": "wil",
    "defence": "defens",
    "defences": "defens",
    "led": "lead",
    "lost": "los",
    "made": "mak",
    "misled": "mislead",
    "spied": "spi",
    "stolen": "steal",
    "taken": "tak",
    # The rules would merge these with another word, or part them from their own forms.
    **{word: word for word in ("bias", "hardly", "likely", "news", "nothing", "unlikely")},
    **dict.fromkeys(("note", "notes", "noted", "noting"), "note"),
    **dict.fromkeys(("monopoly", "monopolies"), "monopoly"),
}


class Stems(NamedTuple):
    """The stems of some texts, end to end."""

    names: list[str]
    ids: np.ndarray  # each token's place in `names`
    text: np.ndarray  # which text each token is in


def stem_texts(texts: Sequence[str]) -> Stems:
    """Stem the words, keep the punctuation that ends a clause, and drop numbers."""
    whole = "".join([f" {BOUNDARY} {text.replace(BOUNDARY, ' ')}" for text in texts])
    whole = _SPELLINGS.sub(lambda found: _RESPELT.get(found[0][0], ""), whole)
    whole = whole.encode("ascii", "replace").translate(_LOWER_OR_SPACE).decode()
    for old, new in (("cannot", "can not"), (",", " , "), (";", " ; "), (":", " : ")):
        whole = whole.replace(old, new)
    ids, tokens = pd.factorize(np.array(whole.split(), dtype=object))
    return Stems(list(map(stem, tokens)), ids, np.cumsum(ids == 0) - 1)


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """Only inflections go: "discriminative" and "discriminatory" must stay apart."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _BRITISH.sub(lambda british: "iz" if british[0] == "is" else "or", word)
    if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui":
        word = word[:-1]
    word = _INFLECTION.sub("", _INFLECTION.sub("", word))
    if len(word) > 2:
        word = word.removesuffix("e")
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 2 and word[-1] == "y" else word


def word_stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall("[a-z]+", text.lower())]


def phrases(text: str) -> list[str]:
    """The stems of one text, and each pair of neighbours from its start on."""
    stems = [BOUNDARY, *word_stems(text)]
    return [*stems, *map(" ".join, pairwise(stems))]


def hashes(names: Sequence[str] | np.ndarray) -> np.ndarray:
    """A 64-bit key for each name, the same in every process."""
    return pd.util.hash_array(np.array(names, dtype=object), categorize=False)


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The key of one thing followed by another."""
    return first * np.uint64(0x9E3779B97F4A7C15) + second
