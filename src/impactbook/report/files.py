"""The files of data that a book holds beside its pages and exhibits."""

import json
from typing import Any

from impactbook.coding.sheets.disagreements import disagreement_files
from impactbook.compat import explorer as released_explorer
from impactbook.corpus.output import csv_text
from impactbook.report import bibtex, explorer, record
from impactbook.report.citation import Citation
from impactbook.report.escaping import visible_text
from impactbook.report.numbers import Record
from impactbook.report.pages import Chapter
from impactbook.report.workspace import Workspace
from impactbook.study.published import published_table
from impactbook.study.reference.table import reference_files
from impactbook.study.study import Study


def book_files(
    study: Study,
    chapters: dict[str, Chapter],
    numbers: dict[str, Record],
    citation: Citation,
    built: dict[str, Any],
    workspace: Workspace,
) -> dict[str, bytes]:
    files = {
        "numbers.json": (json.dumps(numbers, indent=1, allow_nan=False) + "\n").encode(),
        record.FILE: (json.dumps(built, indent=1) + "\n").encode(),
        "book.bib": f"{bibtex.book_entry(citation)}\n{bibtex.software_entry()}".encode(),
        "measures.csv": csv_text(published_table(study)).encode(),
        "data-dictionary.csv": csv_text(study.dictionary).encode(),
    }
    if study.has("reference"):
        files |= {name: text.encode() for name, text in reference_files()}
    if study.coding.coders:
        files |= disagreement_files(study.coding.coders, study.rows)
    if workspace.explorer_mark.exists():
        return files | {explorer.FILE: explorer.explorer_script(study, _linked(chapters)).encode()}
    return files | {released_explorer.FILE: released_explorer.explorer_script(study).encode()}


def _linked(chapters: dict[str, Chapter]) -> dict[str, Any]:
    return {
        slug: {"title": visible_text(chapter.figures[slug]), "rows": drawn["selected"]}
        for chapter in chapters.values()
        for slug, drawn in chapter.drawn.items()
        if drawn["selected"]
    }
