"""Turn a notebook that has run into a page of the book."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from nbformat import NotebookNode

from impactbook.report import sections
from impactbook.report.escaping import fenced
from impactbook.report.lineage import Lineage
from impactbook.report.numbers import Record
from impactbook.report.outputs import Outputs, is_picture
from impactbook.report.workspace import METADATA_KEY


@dataclass
class Chapter:
    title: str = ""
    answer: str = ""
    front: dict[str, str] = field(default_factory=dict)  # its finding, detail and abstract
    text: str = ""  # empty if the whole chapter is skipped
    numbers: list[tuple[str, Record]] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)  # titles by slug
    tables: dict[str, str] = field(default_factory=dict)
    drawn: dict[str, dict[str, Any]] = field(default_factory=dict)  # see Page._show_figure
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass
class _Section:
    blocks: list[str] = field(default_factory=list)
    code: list[int] = field(default_factory=list)
    folded: set[int] = field(default_factory=set)
    has_output: bool = False
    has_answer: bool = False
    skipped: bool = False


def chapter_from(name: PurePosixPath, notebook: NotebookNode) -> Chapter:
    """The answer moves to the top. Under it, and under each figure and table, is all the code
    that made it; the rest of a section's code is folded at the section's end."""
    return _Writer(name, notebook).chapter()


class _Writer:
    def __init__(self, name: PurePosixPath, notebook: NotebookNode) -> None:
        self._name, self._cells = name, notebook.cells
        self._outputs = Outputs(f"{name.name}.ipynb")
        self._chapter = Chapter(files=self._outputs.files)
        self._sections = [_Section()]
        self._answer_code: list[int] = []
        self._skipped = {
            later
            for at, cell in enumerate(self._cells)
            if sections.skips(cell)
            for later in sections.skipped_after(self._cells, at)
        }
        self._code = [
            cell.source.strip() if cell.cell_type == "code" and at not in self._skipped else ""
            for at, cell in enumerate(self._cells)
        ]
        self._lineage = Lineage(self._code)

    def chapter(self) -> Chapter:
        chapter = self._chapter
        for at, cell in enumerate(self._cells):
            if at not in self._skipped:
                self._add(at, cell)
        opening, *rest = self._sections
        if opening.skipped and not (opening.has_output or opening.has_answer):
            return chapter
        if chapter.answer:
            answer = f'<div class="answer">\n\n{chapter.answer}\n\n</div>'
            opening.blocks[1:1] = [answer, self._fold(self._answer_code, "Code for this answer")]
            opening.folded.update(self._answer_code)
        blocks = []
        for section in [opening, *filter(self._is_shown, rest)]:
            unfolded = [at for at in section.code if at not in section.folded]
            blocks += [
                *section.blocks,
                self._fold(unfolded, "More code" if section.folded else "Code"),
            ]
        download = f'<a href="{self._name.name}.ipynb" download>Download this notebook</a>'
        blocks.append(f'<p class="exhibit-links">{download}</p>')
        chapter.text = "\n\n".join(filter(None, blocks)) + "\n"
        heading = re.match("# (.+)", chapter.text)
        chapter.title = heading[1] if heading else self._name.name
        return chapter

    def _is_shown(self, section: _Section) -> bool:
        if section.has_output:
            return True
        # The notebooks of release 0.1.0 skip a section by showing nothing in it.
        by_silence = any("silence_skips" in note for c in self._cells for note in sections.notes(c))
        if section.skipped or (by_silence and section.code):
            return False
        is_only_a_heading = "\n" not in "\n".join(section.blocks).strip()
        return not (section.has_answer and is_only_a_heading)

    def _add(self, at: int, cell: NotebookNode) -> None:
        tags = _tags(cell)
        if cell.cell_type == "code":
            self._add_code(at, cell)
        elif "remove-cell" in tags:
            return
        elif cell.cell_type == "raw":
            self._sections[-1].blocks.append(fenced("text", cell.source))
        else:
            cell = NotebookNode(cell, source=self._outputs.with_attachments(cell))
            starts = sections.heading_offsets(cell)
            for start, end in pairwise(sorted({0, *starts, len(cell.source)})):
                self._sections += [_Section()] * (start in starts)
                self._sections[-1].blocks.append(_with_page_links(cell.source[start:end]))

    def _add_code(self, at: int, cell: NotebookNode) -> None:
        section, chapter = self._sections[-1], self._chapter
        section.code.append(at)
        section.skipped |= sections.skips(cell)
        chapter.numbers += [n for note in sections.notes(cell) for n in note.get("numbers", [])]
        if _tags(cell) & {"remove-cell", "remove-output"}:
            return
        for output in cell.outputs:
            ours = output.get("metadata", {}).get(METADATA_KEY)
            text = self._outputs.myst(output) if ours is None else ours.get("text", "")
            ours = ours or {}
            if ours.get("answer"):
                chapter.answer, section.has_answer = _with_page_links(text), True
                chapter.front = {part: _with_page_links(t) for part, t in ours["answer"].items()}
                self._answer_code = self._lineage.cells_behind(at)
                section.folded.update(self._answer_code)
            elif text:
                section.blocks.append(_with_page_links(text) if ours else text)
                section.has_output = True
            if "figure" in ours:
                chapter.figures[ours["figure"]] = ours["title"]
                chapter.drawn[ours["figure"]] = ours["drawn"]
            if "table" in ours:
                chapter.tables[ours["table"]] = ours["title"]
            if "figure" in ours or "table" in ours or is_picture(output):
                behind = self._lineage.cells_behind(at)
                kind = "table" if "table" in ours else "figure"
                section.blocks.append(self._fold(behind, f"Code for this {kind}"))
                section.folded.update(behind)

    def _fold(self, cells: list[int], summary: str) -> str:
        shown = [at for at in cells if not _tags(self._cells[at]) & {"remove-cell", "remove-input"}]
        code = "\n\n".join(filter(None, (self._code[at] for at in shown)))
        return code and fenced(f"{{fold}} {summary}", f"\n{code}")


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _with_page_links(markdown: str) -> str:
    return re.sub(r"(\]\([\w./-]+)\.ipynb\b", r"\1.md", markdown)
