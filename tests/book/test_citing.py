"""What a citing author takes away: entries, files for LaTeX and Excel, the PDF, and the check."""

import json
import re
import shlex
import shutil
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pybtex.database
import pypdfium2
import pytest
from made_corpora import HOSTILE
from running import article, build, compiled, numbers, pages, run

import impactbook


def entries(book):
    return pybtex.database.parse_file(book / "book.bib").entries


def pdf_pages(book):
    texts = (
        page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(book / "book.pdf")
    )
    return [" ".join(text.split()) for text in texts]


def test_an_own_book_is_its_authors_and_cites_the_software_apart(own_book, sample_book):
    book, software = entries(own_book).values()
    assert len(book.persons["author"]) == 2
    assert (book.fields["doi"], book.fields["url"]) == ("10.1234/a_b", "https://example.org/ours")
    assert book.fields["note"] == f"Version 2, made with impactbook {impactbook.__version__}"
    assert "impactbook project" in str(software.persons["author"][0])
    assert rf"\cite{{{book.key}}}" in (own_book / "tables" / "groups-summary.tex").read_text(
        "utf-8"
    )
    assert "impactbook project" in str(entries(sample_book)["impactbook"].persons["author"][0])


def test_every_exhibit_is_in_downloads_and_in_the_pdf(book):
    slugs = {path.stem for folder in ("figures", "tables") for path in (book / folder).iterdir()}
    listed = article(book / "book" / "downloads.html").select("#figures code, #tables code")
    assert {each.get_text() for each in listed} == slugs
    text = re.sub(r"[\s\ufffe\x02-]", "", "".join(pdf_pages(book)))
    assert not [s for s in slugs if not re.search(rf"(Figure|Table){s.replace('-', '')}\.", text)]
    references = article(book / "book" / "references.html").select(".citation p")
    assert len(references) > 3
    assert all(re.sub(r"[\s-]", "", each.get_text())[:40] in text for each in references)


def test_the_first_page_of_the_pdf_stands_alone(book):
    first, second, *_ = pdf_pages(book)
    front = article(book / "index.html")
    assert " ".join(front.h1.get_text().split()).removesuffix("#")[:20] in first
    assert front.select_one("data[value=any_risk_share]").get_text() in first
    assert all(part in first for part in ("Abstract.", "Limits", "Cite as:"))
    assert second.startswith("Contents")


def test_a_users_text_is_text_in_the_pdf(own_book):
    assert HOSTILE.replace(" ", "") in pdf_pages(own_book)[0].replace(" ", "")


def test_a_page_does_not_repeat_the_note_that_a_downloaded_figure_has(sample_book):
    def height(path):
        return float(re.search(r'<svg[^>]* height="([\d.]+)pt', path.read_text("utf-8"))[1])

    name = "risk-prevalence"
    shown, saved = (
        height(sample_book / folder / f"{name}.svg") for folder in ("_images", "figures")
    )
    assert 0.7 * saved < shown < saved - 10
    drawn = pypdfium2.PdfDocument(sample_book / "figures" / f"{name}.pdf")[0].get_textpage()
    assert "n = 150 statements" in drawn.get_text_bounded()


def test_excel_can_tell_that_an_exhibits_csv_is_utf8(book):
    files = [path.read_bytes() for path in book.glob("*/*.csv")]
    assert sum("†".encode() in content for content in files) > 3
    assert all(content.isascii() or content.startswith(b"\xef\xbb\xbf") for content in files)


def test_a_values_link_selects_the_statements_that_the_value_counts(full_book):
    script = (full_book / "book" / "statements.js").read_text("utf-8")
    data, checked = json.loads(script.partition("=")[2].strip().removesuffix(";")), 0
    for page in pages(full_book):
        for figure in article(page).select("figure:has(img)"):
            if not re.search(r"n = 1,898 statements\.", figure.p.get_text()):
                continue
            for link in figure.select("details.values td.text-right a"):
                asked = {k: v[0] for k, v in parse_qs(urlsplit(link["href"]).query).items()}
                if (
                    "group1" in asked
                    or not link.get_text().endswith("%")
                    or figure["id"].startswith("groups")
                ):
                    continue
                if "risk" in asked:
                    count = data["sources"]["labels"]["flags"][asked["risk"]].count("1")
                else:
                    row = data["figures"][asked["figure"]]["rows"][int(asked["row"]) - 1]
                    count = int(row["members"], 16).bit_count()
                if figure["id"] != "benefit-words":  # a share of words
                    assert link.get_text() == f"{count / 1898:.1%}", figure["id"]
                    checked += 1
    assert checked > 60


def test_the_latex_of_a_book_compiles(book, tmp_path):
    snippets = [
        fold.select("pre")[1].get_text()
        for page in pages(book)
        for fold in article(page).select("details.cite")
    ]
    for path in [*book.glob("tables/*.tex"), *book.glob("figures/*.pdf"), book / "book.bib"]:
        shutil.copy(path, tmp_path)
    body = "\n\\clearpage\n".join(snippets) + "\n\\bibliographystyle{plain}\\bibliography{book}"
    log = compiled(body, tmp_path, bibtex=True)
    assert not re.findall(r"Citation .* undefined|Overfull \\hbox \(\d\d+\.", log)


def test_provenances_check_works_as_written(sample_book, tmp_path):
    recipe = article(sample_book / "book" / "provenance.html").select_one("#check-a-rerun pre")
    rebuild, check = (shlex.split(line) for line in recipe.get_text().strip().splitlines())
    assert rebuild == ["impactbook", "build", "sample", "--out", "rerun"]
    (tmp_path / "rerun").symlink_to(sample_book)
    (tmp_path / "published").mkdir()
    for name in ("numbers.json", "build.json"):
        shutil.copy(sample_book / name, tmp_path / "published")
    assert "numbers match" in run(*check[1:], cwd=tmp_path).stdout


@pytest.mark.parametrize("with_record", [True, False])
def test_verify_names_another_edition(sample_book, full_book, tmp_path, with_record):
    alone = shutil.copy(full_book / "numbers.json", tmp_path)
    result = run("verify", full_book if with_record else alone, sample_book)
    (line,) = result.stdout.splitlines()
    assert result.returncode == 1
    assert "different editions" in line
    assert ("impactbook build neurips-2020" if with_record else "1,898 statements") in line


def test_verify_names_another_version(sample_book, tmp_path):
    found, built = numbers(sample_book), json.loads((sample_book / "build.json").read_bytes())
    found["words_median"]["value"] += 1
    (tmp_path / "numbers.json").write_text(json.dumps(found))
    (tmp_path / "build.json").write_text(json.dumps(built | {"version": "9.9"}))
    said = run("verify", tmp_path, sample_book).stdout
    assert f"1 of {len(found)} numbers differ" in said
    assert f"impactbook version 9.9, and yours {impactbook.__version__}" in said


def test_the_references_have_one_style(full_book):
    references = article(full_book / "book" / "references.html").select(".citation p")
    people = [each for each in references if "Program Chairs" not in each.get_text()]
    assert all(re.match(r"[A-Z]\.\s", each.get_text()) and each.a for each in people)
    assert "level_1" not in pd.read_csv(full_book / "figures" / "abstracts-paired.csv")


def test_an_added_notebook_is_listed_and_the_project_no_longer_signs(tmp_path):
    sources = tmp_path / "our-study"
    assert run("notebooks", sources).returncode == 0
    shutil.copy(sources / "notebooks" / "readability.ipynb", sources / "notebooks" / "ours.ipynb")
    chapters = "[{file: notebooks/ours}, {file: book/provenance}]"
    contents = f"{{format: jb-book, root: index, parts: [{{chapters: {chapters}}}]}}"
    (sources / "_toc.yml").write_text(contents)
    (sources / "index.md").write_text("# Front\n")
    page = sources / "book" / "provenance.md"
    page.write_text(page.read_text("utf-8").partition("## Classifier")[0], "utf-8")
    book = build(tmp_path / "book", "--notebooks", sources)
    listed = article(book / "book" / "provenance.html")
    assert "notebooks/ours.ipynb added" in " ".join(listed.get_text().split())
    assert "author" not in next(iter(entries(book).values())).persons
