"""What a notebook writes with: prose, recorded numbers, quotations, figures and tables.

Each is an ordinary notebook output, so it shows in JupyterLab. What only the book needs
travels in the output's metadata.
"""

import base64
import inspect
import os
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import publish_display_data
from matplotlib.figure import Figure

from impactbook.corpus.messages import warn
from impactbook.corpus.output import spreadsheet_bytes
from impactbook.errors import ImpactbookError
from impactbook.estimates.intervals import Estimate
from impactbook.report import captions, exhibits, figures, latex, recording, skipping, tables
from impactbook.report.citation import Citation, Imprint
from impactbook.report.escaping import plain, visible_text
from impactbook.report.numbers import Number
from impactbook.report.recording import Templates
from impactbook.report.values import Behind, Links, values_of
from impactbook.report.workspace import CHAPTER_VARIABLE, METADATA_KEY, Workspace, save
from impactbook.study.study import Study
from impactbook.text import printable


class Page:
    """Text given to a page is Markdown: put a user's text through `plain` first."""

    def __init__(self, study: Study, workspace: Workspace | None) -> None:
        self._study = study
        self._workspace = workspace  # None outside a build

    def record(
        self,
        table: pd.DataFrame,
        key: Templates = None,
        description: Templates = None,
        style: Templates = None,
    ) -> pd.DataFrame:
        """Record each row for numbers.json. The copy returned has a `number` for f-strings.

        Each argument is one text a row, or one for all, in which {column} is the row's cell.
        """
        numbers = recording.numbers_of(table, key, description, style)
        self._keep(numbers)
        printed = pd.Series(numbers, table.index, dtype=object)
        all_shares = "statistic" in table and table["statistic"].eq("share").all()
        return table.assign(number=printed, **{"share": printed} if all_shares else {})

    def number(
        self,
        key: str,
        value: pd.DataFrame | Estimate | float,
        description: str,
        style: str | None = None,
    ) -> Number:
        """Record a plain number or a table's one estimate, and return it for f-strings."""
        if isinstance(value, pd.DataFrame):
            if len(value) != 1:
                raise ImpactbookError(f"'{key}' is one number, but its table has {len(value)} rows")
            literal = description.replace("{", "{{").replace("}", "}}")
            (number,) = recording.numbers_of(value, key, literal, style)
        else:
            number = Number.of(key, value, printable(description), style)
        self._keep([number])
        return number

    def say(self, *parts: str) -> None:
        """Add a paragraph. Empty parts are skipped."""
        if text := _paragraph(parts):
            self._send({"text/markdown": text}, text=text)

    def answer(self, finding: str, *parts: str, abstract: str = "") -> None:
        """Answer the chapter's question. The book prints it first, and on the front page.

        There the finding is a heading, and `abstract` is a sentence for the book's abstract.
        """
        finding, detail = printable(finding), _paragraph(parts)
        text = f"**{finding}** {detail}"
        front = {"finding": finding, "detail": detail, "abstract": _paragraph((abstract,))}
        self._send({"text/markdown": text}, text=text, answer=front)

    def quote(self, statement: pd.Series, text: str | None = None, note: str = "") -> None:
        """Quote a row of `study.statements`, whole or just the given text of it."""
        quotation = exhibits.quotation(
            statement["cleaned_text"] if text is None else text,
            statement["title"].strip() or f"Statement {statement['id']}",
            statement["link"],
            note,
        )
        self._send({"text/markdown": quotation}, text=quotation)

    def skip_unless(self, condition: object, reason: str) -> None:
        """Unless the condition holds, skip the later cells of this section.

        Before the first section, that is the whole chapter. Make it the last line of its cell.
        """
        if not condition:
            self._send({"text/markdown": f"*Skipped: {reason}*"}, skip=reason)
            if not self._workspace:
                skipping.skip_rest_of_section()

    def figure(
        self,
        slug: str,
        plot: Any,
        data: pd.DataFrame | pd.Series,
        *,
        title: str,
        caption: str = "",
        alt: str = "",
        index: tables.Index | None = None,
        columns: str | None = None,
        values: str | None = None,
        corpus: str | None = None,
        behind: Behind = None,
    ) -> None:
        """Show a seaborn `Plot`, an axes or a `Figure`, with the data that it plots.

        The caption's n, intervals and basis are read off `data`. Its CSV file is `data` as it
        is or, given an `index`, laid out as `table` would. A code's or a group's value links to its
        statements. For other rows, `behind` marks the statements: it has a column for each
        `measure`, or is a function of the row.
        """
        data = tables.with_index(data)
        note = captions.note_of(data, corpus or self._corpus)
        links = Links(self._study, slug, behind)
        has_links = corpus is None and self._workspace and self._workspace.explorer_mark.exists()
        listed = values_of(data, index, columns, values, links if has_links else None)
        if index is not None:
            data = tables.laid_out(data, index, tables.headings(data, columns, values))
        exhibit, alt = self._exhibit(slug, title, caption, note), alt or f"{title}. {caption}"
        self._show_figure(exhibit, figures.fitted(plot), data, alt, listed, links.selected)

    def table(
        self,
        slug: str,
        data: pd.DataFrame | pd.Series,
        *,
        title: str,
        caption: str = "",
        index: tables.Index | None = None,
        columns: str | None = None,
        values: str | None = None,
        styles: tables.Styles | None = None,
        n: str = "",
        corpus: str | None = None,
    ) -> None:
        """Show a table. Estimates are laid out as by `pivot`, each with its interval.

        `index` names the columns that tell rows apart, and may map them to headings. The
        estimates' headings are the cells of `columns`, or else `values`. A table of anything
        other than estimates shows as it is, and `n` says what it counts. Without `n`, estimates
        that rest on different numbers of cases each show their own. Estimates that were recorded
        with a column `style` keep it, unless `styles` is given.
        """
        data = tables.with_index(data)
        exhibit = self._exhibit(
            slug, title, caption, captions.note_of(data, corpus or self._corpus, n)
        )
        if tables.is_tidy(data):
            under = tables.headings(data, columns, values)
            index = index or tables.usual_index(data, columns)
            if styles is None and "style" in data and "number" in data:
                cells = values_of(data, index, columns, values, None, sizes=not n)
                return self._show_table(exhibit, tables.laid_out(data, index, under), cells)
            if not isinstance(styles, str):
                styles = tables.usual_styles(data, under) | dict(styles or {})
            data = tables.laid_out(data, index, under)
        self._show_table(exhibit, data, tables.print_cells(data, styles or "1", sizes=not n))

    def download(self, name: str, table: pd.DataFrame, text: str) -> str:
        """Put a table in the book as a CSV file, and return a link to it."""
        if self._workspace:
            save(self._workspace.downloads / name, spreadsheet_bytes(table))
        return f'<a href="../{name}" download>{text}</a>'

    @property
    def _corpus(self) -> str:
        return plain(self._study.corpus_name, 120)

    @cached_property
    def _citation(self) -> Citation:
        if self._workspace:
            return self._workspace.load_citation()
        return Citation.of(self._study, Imprint(), as_shipped=False)

    def _exhibit(self, slug: str, title: str, caption: str, note: str) -> exhibits.Exhibit:
        page = os.environ.get(CHAPTER_VARIABLE, "index")
        return exhibits.Exhibit(slug, title, caption, note, self._citation, page)

    def _show_figure(
        self,
        exhibit: exhibits.Exhibit,
        figure: Figure,
        data: pd.DataFrame,
        alt: str,
        values: tables.Printed,
        selected: Sequence[dict[str, str]] = (),
    ) -> None:
        kept = figures.add_footnote(figure, visible_text(exhibit.note))
        fallback = figures.supply_fonts(figure)
        doubt = fallback.missing and fallback.warning("figures")
        text = exhibits.figure(exhibit, alt, figure.get_figwidth(), values)
        if self._workspace:
            folder = self._workspace.downloads / "figures"
            figures.save_images(folder, exhibit.slug, figure, fallback.is_truetype)
            save(folder / f"{exhibit.slug}.csv", _csv(data))
            drawn = {"note": exhibit.note, "kept": kept, "selected": selected, "warning": doubt}
            self._send({}, text=text, figure=exhibit.slug, title=exhibit.title, drawn=drawn)
        else:
            png = figures.image(figure, "png", dpi=exhibits.SCREEN_DPI)
            self._send({"image/png": base64.b64encode(png).decode()}, text=text)
            self.say(f"**{exhibit.title}.** {exhibit.caption}")
            if doubt:
                warn(doubt)
        plt.close(figure)

    def _show_table(
        self, exhibit: exhibits.Exhibit, data: pd.DataFrame, cells: tables.Printed
    ) -> None:
        if self._workspace:
            folder, slug = self._workspace.downloads / "tables", exhibit.slug
            source = latex.table(cells, exhibit.latex_caption(with_note=True), slug)
            save(folder / f"{slug}.tex", source.encode())
            save(folder / f"{slug}.csv", _csv(data))
        markdown = tables.as_markdown(cells)
        self._send(
            {"text/markdown": f"{exhibit.full_caption}\n\n{markdown}"},
            text=exhibits.table(exhibit, markdown),
            table=exhibit.slug,
            title=exhibit.title,
        )

    def _keep(self, numbers: list[Number]) -> None:
        if self._workspace:
            self._send({}, numbers=[[number.key, number.record()] for number in numbers])

    def _send(self, data: dict[str, str], **for_the_book: object) -> None:
        publish_display_data(data, {METADATA_KEY: for_the_book})


def _csv(table: pd.DataFrame) -> bytes:
    printed = [name for name, cells in table.items() if any(isinstance(c, Number) for c in cells)]
    return spreadsheet_bytes(table.drop(columns=printed).apply(_rounded))


def _rounded(cells: pd.Series) -> pd.Series:
    """The last digits of a float differ between processors. A tiny p-value is not zero."""
    if not pd.api.types.is_float_dtype(cells):
        return cells
    is_p = re.search(r"(^| )p$", str(cells.name))
    return cells.map(lambda p: float(f"{p:.6g}")) if is_p else cells.round(10)


def _paragraph(parts: tuple[str, ...]) -> str:
    text = " ".join(inspect.cleandoc(part) for part in parts if part)
    return re.sub(r" *(?<!\n)\n(?!\n|- ) *| +", " ", text).strip()
