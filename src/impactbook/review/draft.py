"""The one statement in a paper, a paper's project, or a file that holds only that."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from impactbook.corpus.files import TEXT_SUFFIXES, read_statements
from impactbook.corpus.messages import counted, listed, warn
from impactbook.corpus.paper_sources import holds_papers, unheaded_statement
from impactbook.corpus.papers.finding import Found, find_papers
from impactbook.corpus.papers.formats import MARKED_UP, read_paper
from impactbook.corpus.papers.reading import Reading, unreadable
from impactbook.errors import ImpactbookError


class Draft(NamedTuple):
    name: str
    statement: str
    title: str = ""
    heading: str = ""
    abstract: str = ""
    combined: bool = False


def read_draft(path: Path) -> Draft:
    if not path.exists():
        raise ImpactbookError(f"{path} does not exist")
    return _of_paper(path) if holds_papers(path) else _of_statement(path)


def _of_statement(path: Path) -> Draft:
    is_prose = path.is_file() and path.suffix.lower() in TEXT_SUFFIXES
    table = read_statements(path, split="none" if is_prose else None)
    if len(table) > 1:
        raise ImpactbookError(
            f"{path} holds {counted(len(table), 'statement')}, and a review is of one. "
            "For several, use measure or build"
        )
    return Draft(path.name, table["statement"][0], table["title"][0])


def _of_paper(path: Path) -> Draft:
    with tempfile.TemporaryDirectory(prefix="impactbook-") as scratch:
        papers = find_papers([path], Path(scratch))
        if len(papers) > 1:
            raise ImpactbookError(
                f"{path} holds {len(papers):,} papers, and a review is of one. Name it: "
                + listed(str(paper.place) for paper in papers)
            )
        found = _read(papers[0])
    if found.status == "unreadable":
        raise ImpactbookError(f"Cannot read {path}: {found.cause}")
    if found.status == "no text layer":
        raise ImpactbookError(f"{path} has no text layer. Give its source, or run OCR on it first")
    if found.missing_pages:
        warn(f"{path.name} was read only in part: {found.cause}")
    if not (statement := found.statement or unheaded_statement(path)):
        raise ImpactbookError(
            f"No statement was found in {path}. It needs a heading such as Broader Impact, Impact "
            "Statement or Ethics Statement; or save its text alone as a .txt file and review that"
        )
    abstract = found.abstract if found.statement else ""
    return Draft(
        path.resolve().name, statement, found.title, found.heading, abstract, found.combined
    )


def _read(paper: Found) -> Reading:
    if paper.cause:
        return unreadable(paper.cause)
    if paper.file.suffix.lower() in MARKED_UP:
        return read_paper(paper.file)
    from impactbook.corpus.papers.batch import read_files  # a bad PDF can crash its reader

    return read_files([paper.file], workers=1)[paper.file]
