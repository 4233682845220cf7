"""Whether a hyphen at the end of a line breaks a word or belongs to a compound."""

import re
import unicodedata
from collections import Counter
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"\b\w+(\ufffe|-( \d+)?\r\n)(\d+ )?\w*")
_INFLECTION = re.compile(r"(s|es|d|ed|ing|ly|ness)$")
_NOUN = re.compile(r".{4,}(tion|ity|ment|ing)")  # whole, though the dictionary may lack it
# Endings and beginnings that the dictionary lists as words or names.
_BOUND_TAIL = re.compile(r"(ing|ly|ers?|ment|ness|less|able|ity|al|ally|ive|ic|ful|ted|ter|tor)s?")
_BOUND_HEAD = re.compile(
    r"(?!on|of|to|ad)..|dis|mis|con|com|pro|per|sub|over|under|inter|hyper|auto"
)


class Spelling:
    """The paper's own spelling elsewhere decides, and failing that the dictionary."""

    def __init__(self, paper: str) -> None:
        self._counts: Counter[str] = Counter()
        unbroken = unicodedata.normalize("NFKC", _BROKEN_WORD.sub(" ", paper))
        for word, count in Counter(WORD.findall(unbroken.lower())).items():
            parts = word.split("-")
            for form in [*parts, *map("-".join, pairwise(parts))]:
                self._counts[form] += count

    def is_one_word(self, before: str, after: str) -> bool:
        """Whether the words either side of the hyphen, compounds or not, meet in one word."""
        head, tail = before.split("-")[-1], after.split("-")[0]
        changes_case = head[-1].isupper() != tail[0].isupper()
        acronyms = head.isupper()
        head, tail = head.lower(), tail.lower()
        closed, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if closed != hyphenated:
            return closed > hyphenated
        if changes_case or len(head) == 1 or f"{head}-{tail}" in _cmudict():
            return False
        if self._is_word(head + tail) or _BOUND_TAIL.fullmatch(tail):
            return True
        if acronyms or "-" in before + after:  # typesetters break a compound at its own hyphens
            return False
        if _BOUND_HEAD.fullmatch(head):
            return True
        whole = self._is_word(head) or _NOUN.fullmatch(head)
        return not (whole and self._is_word(tail))

    def _is_word(self, word: str) -> bool:
        forms = (word, word + "s", _INFLECTION.sub("", word))
        return any(len(form) > 2 and (form in self._counts or form in _cmudict()) for form in forms)


@cache
def _cmudict() -> frozenset[str]:
    file = Path(str(distribution("cmudict").locate_file("cmudict/data/cmudict.dict")))
    return frozenset(re.findall(r"^[a-z-]+", file.read_text(encoding="utf-8"), re.M))
