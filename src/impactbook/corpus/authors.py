"""From a column of author lists, however they are written, to names that can be compared."""

import re
from collections.abc import Sequence

from impactbook.corpus.columns import name_key
from impactbook.text import unaccented

_BETWEEN_AUTHORS = re.compile(r"[;|&\n]|\band\b")
_INITIALS = re.compile(r"(?:\w\.[ -]?)+|[A-Z]|[JS]r\.?")
_ET_AL = re.compile(r"\bet\.? al\b\.?")
_NAME_FIELD = re.compile(r"""['"](?:full_?)?name['"]: ?(['"])(.*?)\1[,}]""")  # in a JSON record
_NOBODY = {"", "anonymous", "anonymousauthor", "anonymousauthors", "na", "others", "unknown"}


def author_sets(cells: Sequence[str]) -> list[frozenset[str]]:
    """Names match whatever their case, accents and punctuation. "Lee, Ann" is Ann Lee."""
    lists = [
        [_comma_parts(piece) for piece in _BETWEEN_AUTHORS.split(_names_only(cell))]
        for cell in cells
    ]
    inverted = _is_surname_first(lists)
    names = (
        (name for parts in pieces for name in ([" ".join(parts[::-1])] if inverted else parts))
        for pieces in lists
    )
    return [frozenset(map(_key, each)) - _NOBODY for each in names]


def _names_only(cell: str) -> str:
    return "\n".join(name for _, name in _NAME_FIELD.findall(cell)) or _ET_AL.sub("", cell)


def _comma_parts(piece: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, piece.split(","))):
        if parts and _INITIALS.fullmatch(part):  # "Lee, A., Wu, B."
            parts[-1] = f"{parts[-1]} {part}" if part[1:2] == "r" else f"{part} {parts[-1]}"
        else:
            parts.append(part)
    return parts


def _is_surname_first(lists: list[list[list[str]]]) -> bool:
    """Judged for the whole column, since "Lee, Ann" alone could be two people."""
    pieces = [parts for each in lists for parts in each]
    pairs = [parts for parts in pieces if len(parts) == 2]
    single_surnames = sum(" " not in surname for surname, _ in pairs)
    return (
        any(len(each) > 1 for each in lists)
        and all(len(parts) <= 2 for parts in pieces)
        and 2 * single_surnames > len(pairs)
    )


def _key(name: str) -> str:
    return name_key(unaccented(name))
