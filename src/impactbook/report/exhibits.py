"""Figures, tables and quotations as MyST, which every Sphinx builder can set."""

import json
import re
from dataclasses import dataclass
from urllib.parse import quote

from impactbook.errors import ImpactbookError
from impactbook.report import latex, tables
from impactbook.report.citation import Citation
from impactbook.report.escaping import fenced, plain, visible_text, web_link
from impactbook.report.templates import TEMPLATES
from impactbook.report.values import MOST_ROWS
from impactbook.text import printable

SCREEN_DPI = 130
_LONGEST_QUOTATION = 600


@dataclass(frozen=True)
class Exhibit:
    """The texts are Markdown, in which a user's text has been through `plain`.

    `note` gives the corpus and the method, and `page` is where the book shows the exhibit.
    """

    slug: str
    title: str
    caption: str
    note: str
    book: Citation
    page: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z0-9-]+", self.slug):
            raise ImpactbookError(f"The slug '{self.slug}' must be lower-case letters, digits or -")

    @property
    def full_caption(self) -> str:
        return printable(f"**{self.title}.** {self.caption} {self.note}")

    def latex_caption(self, with_note: bool) -> str:
        text = f"{self.title}. {self.caption} {self.note * with_note}"
        return latex.caption(visible_text(text), self.book.key)


def figure(exhibit: Exhibit, alt: str, inches: float, values: tables.Printed) -> str:
    # The file that LaTeX includes has the note drawn in it.
    snippet = latex.figure(exhibit.slug, exhibit.latex_caption(with_note=False))
    options = [
        f':name: "{exhibit.slug}"',
        ":figclass: exhibit",
        ":class: no-scaled-link",
        f":width: {round(inches * SCREEN_DPI)}px",
        f":alt: {json.dumps(visible_text(alt), ensure_ascii=False)}",
    ]
    files = {suffix.upper(): suffix for suffix in ("svg", "pdf", "png", "csv")}
    parts = ["\n".join(options), exhibit.full_caption, _controls(exhibit, "figure", files, snippet)]
    if values.header:
        summary = "Values" + ", with links to their statements" * any(values.links.values())
        more = "\n\nThe CSV file has every row." * (len(values.rows) > MOST_ROWS)
        values = values._replace(rows=values.rows[:MOST_ROWS])
        parts.append(fenced(f"{{values}} {summary}", _scrolling(tables.as_markdown(values)) + more))
    return fenced(f"{{figure}} /figures/{exhibit.slug}.*", "\n\n".join(parts))


def table(exhibit: Exhibit, markdown: str) -> str:
    snippet = rf"\input{{{exhibit.slug}.tex}}  % then Table~\ref{{tab:{exhibit.slug}}}"
    controls = _controls(exhibit, "table", {"CSV": "csv", "LaTeX": "tex"}, snippet)
    parts = [exhibit.full_caption, _scrolling(markdown), controls]
    return fenced(f"{{exhibit}} {exhibit.slug}", "\n\n".join(parts))


def _scrolling(markdown: str) -> str:
    return fenced("{container} exhibit-table", markdown)


def _controls(exhibit: Exhibit, kind: str, files: dict[str, str], snippet: str) -> str:
    html = TEMPLATES.get_template("controls.html").render(
        exhibit=exhibit,
        kind=kind,
        files=files,
        book=plain(exhibit.book.text(f"{exhibit.page}.html#{exhibit.slug}")),
        latex="&#10;".join(map(plain, snippet.split("\n"))),
    )
    return fenced("{raw} html", html)


def quotation(text: str, title: str, link: str, note: str) -> str:
    source = f"<cite>{plain(title, 160)}</cite>"
    if link := web_link(link):
        source = f"[{plain(title, 160)}](<{quote(link, safe='%/:?#@!$&*+,;=~')}>)"
    if note and len(printable(text)) > _LONGEST_QUOTATION:
        note += " (its opening)"
    return f"> {plain(text, _LONGEST_QUOTATION)}\n>\n> {f'**{note}** · ' * bool(note)}{source}"
