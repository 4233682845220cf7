"""Small operations on text that every layer needs."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def one_line(text: str) -> str:
    """A text without padding, invisible characters or differences in composition.

    Stored label sheets hold hashes of its results, so those must never change.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def printable(text: object, limit: int | None = None) -> str:
    """One line with no control characters, cut with an ellipsis past `limit` characters."""
    line = one_line(CONTROLS.sub(" ", str(text)))
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def width_of(text: str) -> int:
    """In Latin letters, of which a Chinese one takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def shortened(names: Iterable[object], limit: int) -> list[str]:
    """Each name in about `limit` characters. Those that start alike keep what tells them apart."""
    names = [printable(name) for name in names]
    short: dict[str, str] = {}
    for name in dict.fromkeys(names):
        cut = printable(name, limit)
        rivals = [other for other in names if other != name and printable(other, limit) == cut]
        if rivals and len(name) > limit:
            shared = max(_shared_start(name, other) for other in rivals)
            head = printable(name, limit // 2)
            word = name.rfind(" ", shared - limit // 4, shared) + 1 or shared - limit // 8
            start = min(word, len(name) - 1)
            cut = f"{head} {printable(name[start:], limit - len(head) - 1)}"
        short[name] = f"{cut} ({len(short) + 1})" if cut in short.values() else cut
    return [short[name] for name in names]


def _shared_start(first: str, second: str) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, first, second)))


def text_hash(text: str) -> str:
    """The short hash that ties a label to the exact text that was read."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def listing(items: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c". Items that hold commas themselves are set off by semicolons."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    if any(", " in text for text in texts):
        return f"{'; '.join(texts[:-1])}; {last} {texts[-1]}"
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}"
