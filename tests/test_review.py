import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from made_corpora import HARMLESS, HOSTILE, RISKY
from made_pdfs import paper
from running import assert_one_line_error, run

import impactbook
from impactbook.errors import ImpactbookError
from impactbook.review import as_html, as_text, review_of
from impactbook.study.reference import accuracy
from impactbook.study.reference.trends import open_trends

STOCK = "This work does not present any foreseeable societal consequence."
FAIRER = "To mitigate this bias, we recommend auditing the model for fairness before deployment."
SENTENCES = [HARMLESS[5], RISKY[0], RISKY[1], FAIRER, STOCK]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "impact.tex").write_text(r"\section*{Broader Impact}" + "\n" + " ".join(SENTENCES))
    (tmp_path / "main.tex").write_text(
        "\\documentclass{article}\\title{Sharper Pictures}\\begin{document}\\maketitle\n"
        "\\begin{abstract}We study text-to-image models.\\end{abstract}\n"
        "\\section{Introduction}\nOur patients wait.\n\\input{impact}\n\\end{document}\n"
    )
    return tmp_path


def numbers(quoted):
    return [each.number for each in quoted]


def test_each_sentence_is_where_it_belongs(project):
    review = review_of(project, "linear")
    assert review.sentences == SENTENCES
    found = {kind: numbers(quoted) for kind, quoted in review.found.items()}
    assert (found["Benefits"], found["Mitigations"], found["Denials"]) == ([1], [4], [5])
    assert {2, 3} <= set(found["Risks"])
    assert (numbers(review.unanswered), numbers(review.stock)) == ([2], [5])
    (area,) = review.unraised
    raised = [name for name, *_ in area.risks]
    assert "generated media" in area.peers and "Misinformation" in raised and "Bias" not in raised


def test_percentiles_and_accuracy_are_the_references(project):
    review = review_of(project / "main.tex", "linear")
    words, grade, _ = review.standings
    lengths = impactbook.reference()["words"].dropna()
    assert words.percentile == pytest.approx(100 * (lengths < words.value).mean(), abs=1)
    assert grade.value is None
    scores = accuracy.tested_classifiers(open_trends()).headlines().query("classifier == 'linear'")
    in_book = scores.set_index("measure")["value"][["any_risk", "macro", "mitigation", "denial"]]
    assert list(review.accuracy.values()) == pytest.approx(in_book.tolist())


def test_a_pdf_and_a_bare_text_are_read_too(tmp_path):
    paper(tmp_path / "a.pdf", " ".join(RISKY))
    (tmp_path / "a.txt").write_text("\n\n".join(RISKY))
    for name in ("a.pdf", "a.txt"):
        assert review_of(tmp_path / name, "linear").sentences == RISKY
    assert "of the whole corpus" in as_text(review_of(tmp_path / "a.txt", "linear"))


def test_the_page_loads_nothing_and_keeps_text_as_text(tmp_path):
    (tmp_path / "a.csv").write_text(
        'title,statement\n"' + HOSTILE.replace('"', '""') + f'\x1b[31m",{RISKY[0]}\n'
    )
    review = review_of(tmp_path / "a.csv", "linear")
    page = BeautifulSoup(as_html(review), "html.parser")
    assert HOSTILE in page.h1.get_text()
    assert not page.select("img, script, link, [src], [href]:not([href^='#'])")
    assert "\x1b" not in as_text(review)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.md", "# A\n\n## Introduction\n\nNothing more.\n", "No statement was found"),
        ("a.csv", "statement\nOne risk.\nAnother.\n", "holds 2 statements"),
        ("a.pdf", "junk", "not a PDF"),
        (
            "a.txt",
            "Diese Arbeit ist rein theoretisch und hat keine Folgen für die Gesellschaft.",
            "English",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::impactbook.errors.ImpactbookWarning")
def test_what_cannot_be_reviewed_is_named(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(ImpactbookError, match=cause):
        review_of(tmp_path / name, "linear")


def test_the_command_prints_or_writes_a_page(project):
    assert re.search(r"percentile \d+", run("review", project / "main.tex").stdout)
    assert run("review", project, "--out", project / "r.html").stdout == ""
    assert "no score and no verdict" in (project / "r.html").read_text(encoding="utf-8")
    assert_one_line_error(run("review", project, "--out", project / "r.pdf"), ".html")


def test_a_review_opens_no_connection_and_loads_no_slow_library(project):
    program = f"""
import sys
outward = ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(lambda event, _: event in outward and sys.exit(event))
from pathlib import Path
from impactbook.review import review_of
review_of(Path({str(project)!r}), "linear")
sys.exit(" ".join({{"statsmodels", "sklearn", "matplotlib"}} & set(sys.modules)) or 0)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_encoder_finds_benefits_itself(project, base_model):
    review = review_of(project, "encoder")
    assert numbers(review.found["Benefits"]) == [1]
    assert "benefit" in review.accuracy
