"""Whether a path that a user gives as a source holds papers, and their statements if so."""

from pathlib import Path

import pandas as pd

from impactbook.corpus.files import TEXT_SUFFIXES
from impactbook.corpus.messages import counted, reading, warn
from impactbook.corpus.papers.archives import is_archive
from impactbook.corpus.papers.finding import NOT_PAPERS, files_under
from impactbook.corpus.papers.formats import MARKED_UP, is_whole_paper, opening_of, read_marked

_LONGEST_UNHEADED = 2000  # words


def holds_papers(path: Path) -> bool:
    """A folder with both papers and files of statements is read as whichever it has more of."""
    if not path.is_dir():
        return is_archive(path) or is_whole_paper(path)
    papers = [file for file in files_under(path)[0] if is_archive(file) or is_whole_paper(file)]
    texts = [
        file
        for file in path.iterdir()
        if file.suffix.lower() in TEXT_SUFFIXES and file.stem.lower() not in NOT_PAPERS
    ]
    if any(_includes_files(paper) for paper in papers if paper.parent == path):
        texts = [file for file in texts if file.suffix.lower() != ".tex"]  # they are its parts
    texts = sorted(set(texts) - set(papers))
    if not papers or len(papers) < len(texts):
        return False
    if skipped := [file for file in texts if file.suffix.lower() not in MARKED_UP]:
        warn(f"Read the papers in {path} and skipped its {counted(len(skipped), 'text file')}")
    return True


def _includes_files(paper: Path) -> bool:
    commands = ("\\input", "\\include{", "\\subfile")
    return paper.suffix.lower() == ".tex" and any(map(opening_of(paper).__contains__, commands))


def paper_table(path: Path) -> pd.DataFrame:
    """As `extract` gives it, except that one short file with no heading at all is a statement."""
    from impactbook.corpus.papers.batch import extract

    table = extract([path])
    if table["status"][0] == "no statement" and (text := unheaded_statement(path)):
        return table.assign(statement=text, status="found")
    return table


def unheaded_statement(path: Path) -> str:
    """All of one short marked-up file that has no heading, or else nothing."""
    if not (path.is_file() and path.suffix.lower() in MARKED_UP):
        return ""
    with reading(path):
        marked = read_marked(path)
    text = "\n\n".join(filter(None, (block.text for block in marked.blocks)))
    has_parts = marked.title or any(
        b.level is not None or b.lead == b.text != "" for b in marked.blocks
    )
    if has_parts or not 0 < len(text.split()) <= _LONGEST_UNHEADED:
        return ""
    warn(f"{path.name} has no heading, so all of it was read as one statement")
    return text
