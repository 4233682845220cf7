"""Turn a notebook that has run into a page of the book."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from nbformat import NotebookNode

from impactbook.report.numbers import Record
from impactbook.report.workspace import METADATA_KEY


@dataclass
class Chapter:
    title: str = ""
    answer: str = ""
    text: str = ""
    numbers: list[tuple[str, Record]] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)


@dataclass
class _Section:
    blocks: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    has_output: bool = False
    has_answer: bool = False


def chapter_from(name: PurePosixPath, notebook: NotebookNode) -> Chapter:
    """The answer moves to the top, and each section's code into one fold at its end.

    A section whose code showed nothing lacks its data in this corpus, and is left out.
    """
    chapter = Chapter()
    opening = _Section()
    sections = [opening]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            if cell.source.startswith("## "):
                sections.append(_Section())
            sections[-1].blocks.append(_with_page_links(cell.source))
        elif cell.cell_type == "code" and cell.source.strip():
            sections[-1].code.append(cell.source)
            for output in cell.outputs:
                _add_output(output, chapter, sections[-1])
    if chapter.answer:
        opening.blocks.insert(1, f'<div class="answer">\n\n{chapter.answer}\n\n</div>')
    blocks = []
    for section in sections:
        if section is opening or section.has_output or not section.code:
            blocks += [*section.blocks, _folded(section.code)]
        elif section.has_answer:
            blocks.append(_folded(section.code, "Code for the answer"))
    download = f'<a href="{name.name}.ipynb" download>Download this notebook</a>'
    blocks.append(f'<p class="exhibit-links">{download}</p>')
    chapter.text = "\n\n".join(block for block in blocks if block) + "\n"
    heading = re.match("# (.+)", chapter.text)
    chapter.title = heading[1] if heading else name.name
    return chapter


def _add_output(output: NotebookNode, chapter: Chapter, section: _Section) -> None:
    ours = output.get("metadata", {}).get(METADATA_KEY, {})
    chapter.numbers += ours.get("numbers", [])
    if "figure" in ours:
        chapter.figures[ours["figure"]] = ours["title"]
    if ours.get("answer"):
        chapter.answer = ours["text"]
        section.has_answer = True
    elif text := _with_page_links(ours.get("text", "")) or _ordinary_output(output):
        section.blocks.append(text)
        section.has_output = True


def _with_page_links(markdown: str) -> str:
    return re.sub(r"(\]\([\w./-]+)\.ipynb\b", r"\1.md", markdown)


def _ordinary_output(output: NotebookNode) -> str:
    """What a reader's own cell prints or displays. Warnings hold local paths, and stay out."""
    data = output.get("data", {})
    if "image/png" in data:
        source = "data:image/png;base64," + "".join(data["image/png"].split())
        return f'<p><img src="{source}" alt="Output of a notebook cell"></p>'
    if "text/markdown" in data:
        return str(data["text/markdown"])
    if "text/html" in data:
        return _fenced("{raw} html", data["text/html"])
    text = output["text"] if output.get("name") == "stdout" else data.get("text/plain", "")
    return _fenced("text", text) if text.strip() else ""


def _folded(code: list[str], summary: str = "Code") -> str:
    if not code:
        return ""
    listing = _fenced("ipython3", "\n\n".join(code))
    return f'<details class="code"><summary>{summary}</summary>\n\n{listing}\n\n</details>'


def _fenced(kind: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{kind}\n{text.rstrip()}\n{fence}"
