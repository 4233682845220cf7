"""Syllables of a word as it is read aloud: by dictionary where possible, by spelling otherwise."""

import re
import unicodedata
from functools import cache

from impactbook.english.vocabulary import (
    LONGEST_WORD,
    dictionary_syllables,
    easy_words,
    known_syllables,
    lexicon_rows,
)
from impactbook.text import unaccented

_COMPOUND_JOINT = re.compile(r"[-–_]")
_PIECE = re.compile(
    r"(?P<number>\d+(?:[,.]\d+)*(?:%|(?:st|nd|rd|th|'?s)(?![a-z]))?)"
    r"|(?P<capitals>[A-Z]+)(?:(?P<plural>'?s)(?![a-z])|(?![a-z]))"
    r"|(?P<letters>[A-Z]?[a-z]+(?:'[a-z]+)?)"
    r"|(?P<other>[^\W_]|&)"
)
_ONSET = r"(?:s?[cp][lr]|[bfg][lr]|s?tr|dr|[cpstw]h|s[cklmnptw]|s?qu|tw|[^aeiou])"
_CODA = r"(?:[lmnr]?[bcdfgkmnpstx]|[cps]t|[cst]h|ck|s[kp]|ft|r?l|ll|[rwz])"
_PRONOUNCEABLE = re.compile(
    rf"{_ONSET}?[aeiouy]{{1,2}}(?:[^aeiou]{{1,3}}[aeiouy]{{1,2}})*{_CODA}?s?"
)
_SHORT_PRONOUNCEABLE = re.compile(r"[^aeiou][aeiou][^aeiouhjqv]")
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_E = re.compile(
    r"[aeiouy][^aeiouy]+(?:(?<![^aeiouylr]l)(?<![^aeiouyr]r)e(?:$|(?<![td]e)d$|(?<![cgsxz]e)(?<![cs]he)s$)"
    r"|e(?:ly|ments?|ful|less|ness)$)|[aeiouyn][gq]ues?$|ically$"
)
_SOUNDED_APART = re.compile(
    r"(?<![cgt])ia|iat|(?<![cgstxn])io|io$|io[^nu]|iu|(?<![gq])u[ao]|(?<!g)eo(?!u)|[aeiou][^aeiou]+ea$|reac(?!h)|creat(?!u)|coor"
    r"|[aeiouy]ing|[aeiou]y[aiou]|[^aeiou]y[aeio]|(?<![ct])ien[tc]|ie(?:r|st|ty)$|isms?$|^mc"
)
_SHORTEST_HALF = 4
_SOUNDED_E = re.compile(r"(?:(?P<hiatus>(?<=[aio])[éë])|[éë]|è(?=d))e?(?=(?:['’]?s|d)?$)")
_HIATUS = re.compile(r"(?<=[aeo])(?=[ëï])|(?<=o)(?=ö)|(?<=é)(?=[aio])")
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans("’øØłŁđĐıæÆœŒß", "'oOlLdDieEeEs")


def compound_parts(word: str) -> list[str]:
    return [word] if word.isalpha() else [part for part in _COMPOUND_JOINT.split(word) if part]


def count_syllables(word: str) -> int:
    """At least 1. Acronyms are spelt or pronounced, and compounds summed."""
    if word.isalpha() and word.isascii():
        return _part_syllables(word)
    return max(1, sum(map(_accented_syllables, compound_parts(word))))


def spelling_syllables(word: str) -> int:
    """A guess from the groups of vowels in a lower-case word."""
    groups = len(_VOWELS.findall(word))
    return max(1, groups - len(_SILENT_E.findall(word[-8:])) + len(_SOUNDED_APART.findall(word)))


def _accented_syllables(part: str) -> int:
    """An accent can sound a vowel that the bare spelling hides: "résumés" is not "resumes"."""
    if part.isascii():
        return _part_syllables(part)
    bare, lower = _without_accents(part), unicodedata.normalize("NFC", part.lower())
    count = _part_syllables(bare)
    if not (_listed(bare) or known_syllables(bare.lower())):
        lower = _HIATUS.sub("h", lower)
    elif not _SOUNDED_E.search(lower):
        return count
    respelt = _SOUNDED_E.sub(lambda e: "ho" if e["hiatus"] else "o", lower)
    if respelt == part.lower():
        return count
    return max(count, spelling_syllables(_without_accents(respelt)))


def _without_accents(word: str) -> str:
    if word.isascii():
        return word
    return unaccented(word.translate(_PLAIN_LETTERS))


def _part_syllables(part: str) -> int:
    if count := _listed(part):
        return count
    # Mixed case can hide an acronym ("LEDs", "IoT"), but the dictionary has "YouTube".
    looks_like_word = part[1:].islower() or (len(part) > 4 and not part[:-1].isupper())
    if looks_like_word and (count := dictionary_syllables(part.lower())):
        return count
    return sum(map(_piece_syllables, _PIECE.finditer(part)))


def _piece_syllables(piece: re.Match[str]) -> int:
    if piece["number"]:
        return 1  # read aloud, a few long figures would outweigh the prose around them
    if capitals := piece["capitals"]:
        hissed = piece["plural"] is not None and capitals[-1] in "HSX"
        return _acronym_syllables(capitals) + hissed
    if letters := piece["letters"]:
        return _listed(letters) or _word_syllables(letters.lower())
    return _symbol_syllables(piece["other"])


def _acronym_syllables(capitals: str) -> int:
    if count := _listed(capitals):
        return count
    word = capitals.lower()
    if word in easy_words() or len(word) > 3:
        if count := known_syllables(word, affixes=2 if len(word) > 6 else 0):
            return count
        if len(word) > LONGEST_WORD or _PRONOUNCEABLE.fullmatch(word):
            return spelling_syllables(word)
    return 1 if _SHORT_PRONOUNCEABLE.fullmatch(word) else _spelt_out(word)


def _word_syllables(word: str) -> int:
    if count := known_syllables(word, affixes=3):
        return count
    if not _VOWELS.search(word):
        return _spelt_out(word)
    return _closed_compound_syllables(word) or spelling_syllables(word)


def _closed_compound_syllables(word: str) -> int | None:
    """For "timestep" or "codebase", whose inner silent e would mislead the spelling rule."""
    for joint in range(_SHORTEST_HALF, min(len(word), LONGEST_WORD) - 2):
        first, second = word[:joint], word[joint:]
        if first in easy_words() or len(second) >= _SHORTEST_HALF:
            counts = dictionary_syllables(first), dictionary_syllables(second.removesuffix("s"))
            if counts[0] and counts[1] and second[0] not in "aeiouy":
                return counts[0] + (known_syllables(second) or counts[1])
    return None


def _spelt_out(letters: str) -> int:
    return len(letters) + 2 * letters.count("w")


def _symbol_syllables(symbol: str) -> int:
    name = unicodedata.name(symbol, "")
    if name.startswith("GREEK"):
        return _word_syllables(name.split()[-1].lower())
    return 1


def _listed(word: str) -> int | None:
    """A capital in the list must match; an entry in small letters matches any case."""
    exceptions = _exceptions()
    return exceptions.get(word) or exceptions.get(word.lower())


@cache
def _exceptions() -> dict[str, int]:
    return {row["word"]: int(row["syllables"]) for row in lexicon_rows("syllables.csv")}
