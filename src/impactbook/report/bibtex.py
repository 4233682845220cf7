"""The BibTeX entries of a book and of the software that made it."""

import re

from impactbook import __version__
from impactbook.report.citation import PROJECT, RELEASE_YEAR, Citation
from impactbook.report.latex import NONLATIN, latex

SOFTWARE_KEY = "impactbook-software"
_ORGANISATION = re.compile(
    r"(?i)^the |&|\d|\b(and|for|of|committee|chairs|group|institute|lab|project|team|university|"
    r"workshop|organi[sz]ers)\b"
)


def book_entry(citation: Citation) -> str:
    entry = _entry(
        citation.key,
        author=" and ".join(map(_name, citation.authors)),
        key="" if citation.authors else citation.key,  # BibTeX sorts by it for want of an author
        title=f"{{{_text(citation.title)}}}",
        year=str(citation.year),
        note=_text(citation.note),
        doi=citation.doi,
        url=citation.url,
    )
    return f'@preamble{{"{NONLATIN}"}}\n\n{entry}' if r"\nonlatin{" in entry else entry


def software_entry() -> str:
    return _entry(
        SOFTWARE_KEY,
        author=_name(PROJECT),
        title="{impactbook}",
        year=str(RELEASE_YEAR),
        note=f"Software, version {__version__}",
    )


def _entry(name: str, /, **fields: str) -> str:
    lines = [f"  {field:6} = {{{value}}}" for field, value in fields.items() if value]
    return f"@misc{{{name},\n" + ",\n".join(lines) + "\n}\n"


def _name(author: str) -> str:
    """In braces, BibTeX does not take a name apart into a first and a last."""
    text = _text(author)
    is_whole = _ORGANISATION.search(author) or author.count(",") > 1 or r"\nonlatin" in text
    return f"{{{text}}}" if is_whole else text


def _text(text: str) -> str:
    """BibTeX counts even an escaped brace."""
    braces = {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    return re.sub(r"\\([{}])", lambda match: braces[match[1]], latex(text))
