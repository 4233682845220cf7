"""Text, figures and tables for a user's own LaTeX document, whatever its engine."""

import re
from itertools import groupby

from pylatexenc.latexencode import unicode_to_latex

from impactbook.report.panels import EMS_A_LETTER, Panel, panels
from impactbook.report.tables import Printed
from impactbook.text import printable, unaccented

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # after a line break, LaTeX reads [ and * as options
    "]": "{]}",
    "*": "{*}",
    "−": "$-$",
    "†": r"\dag{}",
    "–": "--",
    "“": "``",
    "”": "''",
    "★": r"$\star$",
}
# Those of pylatexenc's commands that need no package.
STANDARD = re.compile(
    "[¡-ª¬-º¼-ÏÑ-Ýß-ïñ-ýÿ-ăĆ-ďĒ-ėĚ-ĭİ-ňŌ-űŴ-žΆΈ-ΊΌΎΏΑ-ΡΣ-ώ"
    "‐‒-‖‘’†-•…‰′″⁰⁴-₎€™←-↙⇐-⇕∀∂∃∆-∉∏∑∗∘√∝∞∧-∫∼≃≅≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⋅]"
)
NONLATIN = r"\providecommand{\nonlatin}[2]{#2}"
_NONLATIN_HELP = r"% If your fonts have these letters, put \newcommand{\nonlatin}[2]{#1} first"

# At \footnotesize, in the standard article class.
_TEXT_EMS, _COLUMN_EMS, _LINES_A_PAGE = 40, 27, 42


def latex(text: object) -> str:
    r"""What standard LaTeX cannot set becomes \nonlatin{the text}{a stand-in}."""
    parts = []
    for is_known, letters in groupby(printable(text), _is_known):
        run = "".join(letters)
        parts.append(_known(run) if is_known else rf"\nonlatin{{{run}}}{{{_stand_in(run)}}}")
    return "".join(parts)


def _is_known(character: str) -> bool:
    return character.isascii() or character in _SPECIAL or bool(STANDARD.match(character))


def _known(text: str) -> str:
    return "".join(
        _SPECIAL.get(each) or (each if each.isascii() else f"{{{unicode_to_latex(each)}}}")
        for each in text
    )


def _stand_in(text: str) -> str:
    bare = unaccented(text)
    if bare.isascii():
        return _known(bare)
    return "(" + " ".join(f"U+{ord(character):04X}" for character in text) + ")"


def caption(text: str, key: str) -> str:
    return rf"\caption{{{latex(text)} From \cite{{{key}}}.}}"


def figure(slug: str, caption: str) -> str:
    return _document_part(
        r"\begin{figure}",
        r"  \centering",
        rf"  \includegraphics[width=\linewidth]{{{slug}.pdf}}",
        f"  {caption}",
        rf"  \label{{fig:{slug}}}",
        r"\end{figure}",
    )


def table(printed: Printed, caption: str, slug: str) -> str:
    """A table that is too wide or too long goes on in further panels, and keeps its size."""
    parts = panels(printed, _TEXT_EMS, _LINES_A_PAGE)
    kind = "table*" if max(part.ems for part in parts) > _COLUMN_EMS else "table"
    lines = [r"% Needs \usepackage{booktabs}"]
    for at, page in enumerate(_pages(parts)):
        heading = [r"\addtocounter{table}{-1}\caption[]{Continued.}"]
        lines += [
            rf"\begin{{{kind}}}[tp]\centering",
            *(heading if at else [caption, rf"\label{{tab:{slug}}}"]),
            r"\footnotesize\setlength{\tabcolsep}{0.4em}",
            "\n\\par\\medskip\n".join(map(_tabular, page)),
            rf"\end{{{kind}}}",
        ]
    return _document_part(*lines, "")


def _pages(parts: list[Panel]) -> list[list[Panel]]:
    pages: list[list[Panel]] = []
    for part in parts:
        if not pages or sum(each.lines for each in pages[-1]) + part.lines > _LINES_A_PAGE:
            pages.append([])
        pages[-1].append(part)
    return pages


def _tabular(panel: Panel) -> str:
    table = panel.table

    def row(cells: list[str], anchor: str) -> str:
        columns = zip(cells, panel.widths, table.numeric, strict=True)
        return " & ".join(_box(*each, anchor) for each in columns) + r" \\"

    return "\n".join(
        [
            rf"\begin{{tabular}}{{{''.join('r' if each else 'l' for each in table.numeric)}}}",
            *[r"\toprule", row(table.header, "b"), r"\midrule"],
            *(row(cells, "t") for cells in table.rows),
            *[r"\bottomrule", r"\end{tabular}"],
        ]
    )


def _box(cell: str, ems: float, numeric: bool, anchor: str) -> str:
    text = r"\\".join(
        latex(line) if numeric else " ".join(_breakable(word, ems) for word in line.split())
        for line in cell.split("\n")
    )
    if "\n" not in cell and len(cell) * 0.6 < ems and r"\nonlatin" not in text:
        return text
    side = r"\raggedleft" if numeric else r"\raggedright"
    return rf"\parbox[{anchor}]{{{ems:.1f}em}}{{{side}\strut {text}\strut}}"


def _breakable(word: str, ems: float) -> str:
    """A word that is wider than its column may break after any letter."""
    return (
        r"\allowbreak{}".join(map(latex, word)) if len(word) * EMS_A_LETTER > ems else latex(word)
    )


def _document_part(*lines: str) -> str:
    text = "\n".join(lines)
    return f"{_NONLATIN_HELP}\n{NONLATIN}\n{text}" if r"\nonlatin{" in text else text
