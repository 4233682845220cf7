"""What reading one paper gives."""

import re
from typing import NamedTuple

from impactbook.corpus.limits import MAX_STATEMENT_CHARACTERS
from impactbook.corpus.papers.checklist import broader_impacts
from impactbook.corpus.papers.sections import Section
from impactbook.errors import ImpactbookError

_REFERENCES = re.compile(r"(?im)^[\d. ]*(?:r ?eferences|bibliography)[ .:\d]*\r?$")
_ABSTRACT = re.compile(r"(?im)^\W*a ?bstract\b")
_AFTER_ABSTRACT = re.compile(
    r"(?im)^[\dIVX. ]*(?:i ?ntroduction|(?:broader )?impacts?\b.{0,20})\r?$"
)
_LONGEST_ABSTRACT = 2000  # characters


class Reading(NamedTuple):
    """`cause` says why the paper is unreadable, or which of its parts are missing."""

    title: str
    statement: str
    status: str
    cause: str = ""
    heading: str = ""
    combined: bool = False
    missing_pages: bool = False
    checklist: str = ""
    checklist_justification: str = ""
    in_appendix: bool = False
    abstract: str = ""  # or the opening words, where no heading marks one


def unreadable(cause: str) -> Reading:
    return Reading("", "", "unreadable", cause)


def over_limit(count: int, things: str, limit: int) -> ImpactbookError:
    return ImpactbookError(f"it has {count:,} {things}, over the limit of {limit:,}")


def reading_of(title: str, section: Section | None, whole_text: str, missing: str = "") -> Reading:
    """`missing` says what could not be read, if anything."""
    answer, justification = broader_impacts(whole_text)
    found = Reading(
        title, "", "no statement", missing, "", False, bool(missing), answer, justification
    )
    found = found._replace(abstract=_abstract(whole_text))
    if section is None:
        return found
    if len(section.text) > MAX_STATEMENT_CHARACTERS:
        raise over_limit(len(section.text), "characters in its statement", MAX_STATEMENT_CHARACTERS)
    return found._replace(
        statement=section.text,
        status="found",
        heading=section.heading.title.rstrip(" .:—–-"),
        combined=section.combined,
        in_appendix=_is_in_appendix(section, whole_text),
    )


def _abstract(whole_text: str) -> str:
    heading = _ABSTRACT.search(whole_text, 0, 3 * _LONGEST_ABSTRACT)
    start = heading.end() if heading else 0
    return _AFTER_ABSTRACT.split(whole_text[start : start + _LONGEST_ABSTRACT], 1)[0].strip()


def _is_in_appendix(section: Section, whole_text: str) -> bool:
    """Whether it stands after the references or, where they have no heading, under a letter."""
    references = _REFERENCES.search(whole_text)
    opening = r"[\W\d_]*".join(re.findall(r"[^\W\d_]+", section.text)[:5])
    start = re.search(opening, whole_text) if references else None
    if references and start:
        # A checklist may quote the statement, so its first place counts.
        return start.start() > references.start()
    return bool(re.fullmatch(r"(?![IVX])[A-Z]\d*", "".join(section.heading.label[:1])))
