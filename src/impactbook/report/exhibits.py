"""Figures and tables as files to download, and as HTML with a caption and a citation."""

import io
import math
import re
import textwrap
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.text import Text

from impactbook import __version__
from impactbook.corpus.output import csv_text
from impactbook.errors import ImpactbookError
from impactbook.estimates.intervals import Estimate
from impactbook.report.markup import latex, plain, visible_text
from impactbook.report.numbers import printed, printed_interval
from impactbook.report.plots import GREY
from impactbook.report.templates import TEMPLATES
from impactbook.report.workspace import save

PNG_DPI = 300
_UNDATED: dict[str, dict] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}

Styles = str | dict[str, str]


@dataclass(frozen=True)
class Exhibit:
    """`title` and `caption` are HTML, in which a user's text has been through `plain`."""

    slug: str
    title: str
    caption: str
    book: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z0-9-]+", self.slug):
            raise ImpactbookError(f"The slug '{self.slug}' must be lower-case letters, digits or -")

    @property
    def latex_caption(self) -> str:
        caption = latex(visible_text(f"{self.title}. {self.caption}"))
        return rf"\caption{{{caption} From \cite{{impactbook}}.}}"


def add_footnote(figure: Figure, note: str) -> None:
    """Write the corpus and method into the image, which will travel without its caption."""
    lines = textwrap.wrap(note, 88)
    width, height = figure.get_size_inches()
    strip = 0.115 * len(lines) + 0.06
    figure.set_size_inches(width, height + strip)
    if engine := figure.get_layout_engine():
        bottom = strip / (height + strip)
        engine.set(rect=(0, bottom, 1, 1 - bottom))  # type: ignore[call-arg]
    figure.text(0.01, 0.03 / (height + strip), "\n".join(lines), size=6.8, color=GREY, va="bottom")


def image(figure: Figure, suffix: str, dpi: int = PNG_DPI) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=suffix, dpi=dpi, metadata=_UNDATED[suffix])
    figure.set_layout_engine("none")  # laid out once: quicker, and every format is the same
    return buffer.getvalue()


def save_figure(folder: Path, exhibit: Exhibit, figure: Figure, data: pd.DataFrame) -> None:
    for text in figure.findobj(Text):
        text.set_fontfeatures(["-liga"])  # a ligature makes a PDF embed the font a second time
    for suffix in ("png", "svg", "pdf"):
        save(folder / "figures" / f"{exhibit.slug}.{suffix}", image(figure, suffix))
    save(folder / "figures" / f"{exhibit.slug}.csv", csv_text(flat(data)).encode())


def save_table(folder: Path, exhibit: Exhibit, table: pd.DataFrame, styles: Styles) -> None:
    header, *rows = (" & ".join(map(latex, row)) + r" \\" for row in _cells(table, styles))
    columns = "".join("r" if numeric else "l" for numeric in _numeric_columns(table))
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}",
        r"\begin{table}\centering",
        exhibit.latex_caption,
        rf"\label{{tab:{exhibit.slug}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{columns}}}",
        *[r"\toprule", header, r"\midrule", *rows, r"\bottomrule"],
        r"\end{tabular}}\end{table}",
    ]
    save(folder / "tables" / f"{exhibit.slug}.tex", "\n".join([*lines, ""]).encode())
    save(folder / "tables" / f"{exhibit.slug}.csv", csv_text(flat(table)).encode())


def figure_html(exhibit: Exhibit, alt: str, figure: Figure) -> str:
    snippet = [
        r"\begin{figure}",
        r"  \centering",
        rf"  \includegraphics[width=\linewidth]{{{exhibit.slug}.pdf}}",
        f"  {exhibit.latex_caption}",
        rf"  \label{{fig:{exhibit.slug}}}",
        r"\end{figure}",
    ]
    width, height = (round(inches * 130) for inches in figure.get_size_inches())
    return TEMPLATES.get_template("figure.html").render(
        exhibit=exhibit,
        alt=plain(visible_text(alt)),
        width=width,
        height=height,
        version=__version__,
        latex="&#10;".join(plain(line) for line in snippet),
    )


def table_html(exhibit: Exhibit, table: pd.DataFrame, styles: Styles) -> str:
    header, *rows = _cells(table, styles)
    return TEMPLATES.get_template("table.html").render(
        exhibit=exhibit, header=header, rows=rows, numeric=_numeric_columns(table)
    )


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """The table for a CSV file: its index as columns, and each estimate as four."""
    columns = {}
    for name, cells in _with_index(table).items():
        if not any(isinstance(cell, Estimate) for cell in cells):
            columns[name] = cells
            continue
        estimates = [cell if isinstance(cell, Estimate) else Estimate(cell) for cell in cells]
        parts = pd.DataFrame(estimates).astype({"n": "Int64"})
        for field, values in parts.items():
            columns[name if field == "value" else f"{name} {field}"] = values
    return pd.DataFrame(columns).round(10)


def _with_index(table: pd.DataFrame) -> pd.DataFrame:
    return table.reset_index(drop=not any(table.index.names))


def _numeric_columns(table: pd.DataFrame) -> list[bool]:
    cells = _with_index(table)
    return [not any(isinstance(cell, str) for cell in cells[name]) for name in cells]


def _cells(table: pd.DataFrame, styles: Styles) -> list[list[str]]:
    table = _with_index(table)
    columns = [
        [
            _cell(cell, styles if isinstance(styles, str) else styles.get(name, "1"))
            for cell in cells
        ]
        for name, cells in table.items()
    ]
    return [[str(name) for name in table.columns], *map(list, zip(*columns, strict=True))]


def _cell(cell: object, style: str) -> str:
    if isinstance(cell, Estimate) and not math.isnan(cell.value):
        interval = printed_interval(cell, style)
        return printed(cell, style) + (f" ({interval})" if interval else "")
    if isinstance(cell, Estimate) or pd.isna(cell):
        return "–"
    if isinstance(cell, Real):
        return printed(Estimate(float(cell)), "0" if isinstance(cell, Integral) else style)
    return str(cell)
