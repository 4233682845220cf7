"""What a notebook writes with: prose, recorded numbers, quotations, figures and tables.

Each is an ordinary notebook output, so it shows in JupyterLab. What only the book needs
travels in the output's metadata.
"""

import base64
import inspect
import os
import re
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import publish_display_data
from matplotlib.figure import Figure

from impactbook.corpus.output import csv_text
from impactbook.corpus.sources import SAMPLE, Source
from impactbook.estimates.intervals import Estimate, share
from impactbook.report import exhibits, plots
from impactbook.report.markup import one_line, plain, visible_text, web_link
from impactbook.report.numbers import Number
from impactbook.report.study import Study
from impactbook.report.templates import TEMPLATES
from impactbook.report.workspace import METADATA_KEY, SOURCE_VARIABLE, Workspace, save


def open_chapter(source: Source | None = None, **options: Any) -> tuple[Study, "Page"]:
    """The measured corpus and a page to write on.

    In a build, the corpus is the build's. Otherwise it is `source`, then IMPACTBOOK_SOURCE,
    then the sample; `options` are `title`, `labels` and those of `impactbook.load`.
    """
    plots.use_theme()
    if workspace := Workspace.of_running_build():
        study = workspace.load_study()
        return study, Page(study, workspace.downloads)
    from impactbook.report.preparation import prepare_study

    study = prepare_study(source or os.environ.get(SOURCE_VARIABLE) or SAMPLE, **options)
    return study, Page(study, None)


class Page:
    """Text given to a page is Markdown or HTML: put a user's text through `plain` first."""

    def __init__(self, study: Study, downloads: Path | None) -> None:
        self._study = study
        self._downloads = downloads
        self._unsent: list[Number] = []

    def number(
        self, key: str, value: Estimate | float, description: str, style: str | None = None
    ) -> Number:
        """Record a number for numbers.json, and return it for use in an f-string."""
        self._unsent.append(Number.of(key, value, one_line(description), style))
        return self._unsent[-1]

    def share(self, key: str, flags: pd.Series, description: str) -> Number:
        return self.number(key, share(flags), description, "%")

    def count(self, key: str, flags: pd.Series, description: str) -> Number:
        return self.number(key, int(flags.sum()), description)

    def say(self, *parts: str) -> None:
        """Add a paragraph. Empty parts are skipped."""
        if text := _paragraph(parts):
            self._send({"text/markdown": text}, text)

    def answer(self, finding: str, *parts: str) -> None:
        """Answer the chapter's question. The book prints it first, and on the front page."""
        text = f"**{one_line(finding)}** {_paragraph(parts)}"
        self._send({"text/markdown": text}, text, answer=True)

    def quote(self, statement: pd.Series, text: str | None = None, note: str = "") -> None:
        """Quote a row of `study.statements`, whole or just the given text of it."""
        html = TEMPLATES.get_template("quote.html").render(
            text=statement["cleaned_text"] if text is None else text,
            title=statement["title"].strip() or f"Statement {statement['id']}",
            link=web_link(statement["link"]),
            note=note,
        )
        self._send({"text/html": html}, html)

    def figure(
        self,
        slug: str,
        figure: Figure,
        data: pd.DataFrame | pd.Series,
        *,
        title: str,
        caption: str,
        alt: str,
        n: str,
        intervals: str,
        basis: str = "",
        corpus: str | None = None,
    ) -> None:
        """Show a figure. `data` is what it plots, `n` what it counts, `basis` whose codes."""
        note = self._note(corpus, n, intervals, basis)
        exhibit = self._exhibit(slug, title, caption, note)
        exhibits.add_footnote(figure, visible_text(note))
        page_html = exhibits.figure_html(exhibit, alt, figure)
        if self._downloads:
            exhibits.save_figure(self._downloads, exhibit, figure, pd.DataFrame(data))
            self._send({"text/plain": slug}, page_html, figure=slug, title=title)
        else:
            png = base64.b64encode(exhibits.image(figure, "png", dpi=130)).decode()
            self._send({"image/png": png}, page_html)
            self.say(f"**{title}.** {exhibit.caption}")
        plt.close(figure)

    def table(
        self,
        slug: str,
        table: pd.DataFrame,
        *,
        title: str,
        caption: str,
        n: str,
        intervals: str = "",
        basis: str = "",
        corpus: str | None = None,
        styles: exhibits.Styles = "1",
    ) -> None:
        """Show a table, whose cells may be estimates. A named index becomes its first columns."""
        exhibit = self._exhibit(slug, title, caption, self._note(corpus, n, intervals, basis))
        if self._downloads:
            exhibits.save_table(self._downloads, exhibit, table, styles)
        html = exhibits.table_html(exhibit, table, styles)
        self._send({"text/html": html}, html)

    def download(self, name: str, table: pd.DataFrame, text: str) -> str:
        """Put a table in the book as a CSV file, and return a link to it."""
        if self._downloads:
            save(self._downloads / name, csv_text(table).encode())
        return f'<a href="../{name}" download>{text}</a>'

    def _exhibit(self, slug: str, title: str, caption: str, note: str) -> exhibits.Exhibit:
        book = f"{plain(self._study.title)} ({self._study.edition_name})"
        return exhibits.Exhibit(slug, title, one_line(f"{caption} {note}"), book)

    def _note(self, corpus: str | None, n: str, intervals: str, basis: str) -> str:
        corpus = corpus or plain(self._study.corpus_name, 120)
        intervals = intervals and f"95% intervals: {intervals}."
        return one_line(f"{corpus}; n = {n}. {intervals} {basis}")

    def _send(self, data: dict[str, str], page_text: str, **extras: object) -> None:
        numbers = [[number.key, number.record()] for number in self._unsent]
        self._unsent.clear()
        publish_display_data(
            data, {METADATA_KEY: {"text": page_text, "numbers": numbers, **extras}}
        )


def _paragraph(parts: tuple[str, ...]) -> str:
    text = " ".join(inspect.cleandoc(part) for part in parts if part)
    return re.sub(r" *(?<!\n)\n(?!\n|- ) *| +", " ", text).strip()
