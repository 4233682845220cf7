import re

import pypdfium2
import pytest
from running import compiled

from impactbook.report import bibtex, latex
from impactbook.report.citation import Citation
from impactbook.report.panels import panels
from impactbook.report.tables import Printed

ODD = "β ≥ 5% in 会议 {Москва}, Wałęsa & Nguyễn 😀 ★"


def wide(columns, rows):
    header = ["Group", *(f"Measure {at}" for at in range(columns))]
    cells = [[f"Row {at}", *["12.5%\n(10.1% to 15.3%)\nn = 1,898"] * columns] for at in range(rows)]
    return Printed(header, [False, *[True] * columns], cells)


def test_latex_runs_no_command():
    assert latex.latex(r"\input{a} 5% $_") == r"\textbackslash{}input\{a\} 5\% \$\_"


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_any_letter_compiles(engine, tmp_path):
    book = Citation(f"{ODD} }}", "", 2026, "ours", ["李 明", "Ann Øre"], "", "", "", False)
    (tmp_path / "ours.bib").write_text(bibtex.book_entry(book), encoding="utf-8")
    table = Printed([ODD, "n"], [False, True], [[ODD, "1"]])
    standard = " ".join(filter(latex.STANDARD.match, map(chr, range(0x80, 0x3000))))
    parts = [latex.table(table, latex.caption(ODD, "ours"), "odd"), latex.latex(standard)]
    compiled(
        "\n".join([*parts, r"\bibliographystyle{plain}\bibliography{ours}"]), tmp_path, engine, True
    )
    pages = pypdfium2.PdfDocument(tmp_path / "main.pdf")
    assert re.search(r"β\s*≥ 5% in \(U\+4F1A", pages[0].get_textpage().get_text_bounded())


def test_a_large_table_is_cut_into_panels_and_loses_no_cell():
    parts = panels(wide(13, 30), 40, 42)
    assert all(part.ems <= 40.01 and part.lines <= 42 for part in parts)
    assert all(part.table.header[0] == "Group" for part in parts)
    cells = {(row[0], name) for p in parts for row in p.table.rows for name in p.table.header[1:]}
    assert len(cells) == 13 * 30


def test_every_panel_has_all_the_columns_that_name_a_row():
    table = wide(13, 2)
    table.numeric[2] = False
    assert all(part.table.header[:3] == table.header[:3] for part in panels(table, 54))


def test_long_words_in_several_columns_fit_the_page(tmp_path):
    name = "ResponsibleMachineLearningWorkshop2024"
    table = Printed(list("abcde"), [False] * 4 + [True], [[name] * 4 + ["+15\n(−13 to +43)"]])
    (part,) = panels(table, 40)
    assert part.ems <= 40.01
    assert "Overfull" not in compiled(latex.table(table, "", "long"), tmp_path)


def test_a_large_table_fits_the_page_at_full_size(tmp_path):
    source = latex.table(wide(13, 30), latex.caption("Wide.", "x"), "wide")
    assert "resizebox" not in source
    assert not re.findall("Overfull|too large", compiled(source, tmp_path))
