"""What the words of a heading say about its section."""

import re
import unicodedata
from enum import IntEnum
from functools import cache

import yaml

from impactbook.resources import DATA


class Kind(IntEnum):
    """The kinds of heading that open a statement, the surest first."""

    IMPACT = 1
    IMPACT_AND_MORE = 2
    ETHICS = 3
    ETHICS_AND_MORE = 4
    VAGUE = 5


def squeeze(text: str) -> str:
    """Keep only the letters, in lower case, so that spacing and punctuation cannot matter."""
    return re.sub(r"[^a-z]+", "", unicodedata.normalize("NFKD", text).lower())


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    lists = yaml.safe_load((DATA / "lexicons" / "pdf-headings.yaml").read_text(encoding="utf-8"))
    sources: dict[str, str] = {}
    for name, entries in lists.items():
        sources[name] = "(?:" + "|".join(entries).replace(" ", "").format_map(sources) + ")"
    return {name: re.compile(source) for name, source in sources.items()}


def names(group: str, title: str) -> bool:
    """Whether the whole title is one of that group in the lexicon."""
    return bool(_patterns()[group].fullmatch(squeeze(title)))


def mentions(group: str, text: str) -> bool:
    return bool(_patterns()[group].search(squeeze(text)))


def kind_of(title: str) -> Kind | None:
    """The kind of statement that a heading opens, if any."""
    if len(title) > 150:
        return None
    parts = [part for part in re.split(r"(?i)\band\b|[,&/:;(—–]| - ", title) if squeeze(part)]
    more = any(not names("on_topic", part) for part in parts)
    if any(names("impact", part) for part in [title, *parts]):
        return Kind.IMPACT_AND_MORE if more else Kind.IMPACT
    if more and not all(names("on_topic", part) or names("usual", part) for part in parts):
        return None  # "Law and ethics of robots" is a paper's subject
    if any(names("ethics", part) for part in [title, *parts]):
        return Kind.ETHICS_AND_MORE if more else Kind.ETHICS
    return Kind.VAGUE if any(names("vague", part) for part in parts) else None
