"""A sentence as stems, so that "tracks", "tracked" and "tracking" are one feature."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"[^\W\d_]+|[,;:?]")
_CONTRACTIONS = (("’", "'"), ("won't", "will not"), ("can't", "can not"), ("cannot", "can not"))
_REWRITES = (*_CONTRACTIONS, ("n't", " not"), ("'s ", " "), ("₂", "2"), ("co2", "carbon"))
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=e[ds]?$|ing$|ation)|our(?=$|s$|al|ed$|ing$|abl))")
_INFLECTION = re.compile(r"(?:(?<=\w\w[^eu])|(?<=\w\wu)|(?<=^us))(?:ed|ing|ly)$")
_IRREGULAR = {
    "bias": "bias",
    "defence": "defens",
    "defences": "defens",
    "news": "news",
    "does": "do",
    "hardly": "hardly",
    "likely": "likely",
    "unlikely": "unlikely",
    "evening": "evening",
    "willing": "willing",
    "apply": "appli",
    "imply": "impli",
    "comply": "compli",
    "supply": "suppli",
    "anomaly": "anomali",
    "monopoly": "monopoli",
    "note": "note",
    "notes": "note",
    "noted": "note",
    "noting": "note",
    "none": "none",
    "trust": "trust",
    "spied": "spi",
    "spying": "spi",
    "lost": "los",
    "led": "lead",
    "stolen": "steal",
    "misled": "mislead",
    "made": "mak",
    "taken": "tak",
}


def stems(text: str) -> list[str]:
    """The stems of a text's words, and the punctuation that ends a clause. Numbers are dropped."""
    text = text.lower()
    for old, new in _REWRITES:
        text = text.replace(old, new)
    return list(map(_stem, _TOKEN.findall(text)))


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    # Only inflections go: "discriminative" and "discriminatory" must stay apart.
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
