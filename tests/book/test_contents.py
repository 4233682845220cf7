import io
import re

import pandas as pd
import pytest
from made_corpora import HOSTILE
from PIL import Image
from running import article, build, contents, numbers, pages, run

from impactbook.resources import SOURCES

# Digits that are part of a name or a unit rather than a result.
NAMES = re.compile(r"\b20\d\d\b|\b95%|\bF1\b|GPT-3|\bHC3\b|SHA-256|UTF-8|100 words|CC BY 4.0")


def values(book):
    return {key: record["value"] for key, record in numbers(book).items()}


def test_every_number_in_the_prose_is_recorded(book):
    recorded = numbers(book)
    for page in pages(book):
        body = article(page)
        for number in body.select("data"):
            assert recorded[number["value"]]["value"] is not None, number
            assert recorded[number["value"]]["description"]
        for other in body.select(
            "data, table, blockquote, details, code, pre, .citation, .n, .exhibit-links"
        ):
            other.extract()
        text = " ".join(body.get_text().split()).replace(HOSTILE, "").replace("=1+1", "")
        text = re.sub("“[^”]*”", "", text)  # the names of groups and papers
        assert not re.findall(r".{0,30}\d.{0,30}", NAMES.sub("", text)), page.name
        assert not re.findall(r"\bnan\b|np\.\w+\(|<NA>|\*\*", text), page.name


def test_every_figure_can_be_cited(book):
    slugs = []
    for page in pages(book):
        for figure in article(page).select("figure:has(img)"):
            slugs.append(slug := figure["id"])
            assert len(figure.img["alt"]) > 20
            caption, data = figure.p.get_text(), pd.read_csv(book / "figures" / f"{slug}.csv")
            assert re.search(r"n = \d", caption)
            has_intervals = data.filter(regex="low$").notna().any(axis=None)
            assert ("95% intervals: " in caption) == has_intervals, slug
            assert rf"\label{{fig:{slug}}}" in figure.details.get_text()
            files = book / "figures"
            with Image.open(files / f"{slug}.png") as image:
                assert round(image.info["dpi"][0]) == 300
            assert b"/FontFile2" in (files / f"{slug}.pdf").read_bytes()
            assert b"<text" not in (files / f"{slug}.svg").read_bytes()
            assert len(data)
    assert sorted(slugs) == sorted(path.stem for path in (book / "figures").glob("*.svg"))
    assert len(slugs) >= 15


def test_each_chapter_answers_first_and_says_what_it_cannot_show(book):
    for page in (book / "notebooks").glob("*.html"):
        body = article(page)
        assert body.select_one("h1 + p + .answer strong"), page.name
        assert body.select_one("#what-this-cannot-show"), page.name
        assert body.select("details.code:not([open]) pre"), page.name


def test_the_dictionary_describes_every_column(book):
    columns = pd.read_csv(book / "measures.csv").columns
    assert list(columns) == pd.read_csv(book / "data-dictionary.csv")["column"].tolist()


@pytest.mark.parametrize(
    ("name", "source"), [("sample_book", "sample"), ("full_book", "neurips-2020")]
)
def test_the_book_has_the_measures_of_the_command_line(name, source, request):
    in_book = pd.read_csv(request.getfixturevalue(name) / "measures.csv")
    printed = pd.read_csv(io.StringIO(run("measure", source).stdout))
    pd.testing.assert_frame_equal(in_book[printed.columns], printed)


def test_the_sample_leaves_out_what_it_has_no_data_for(sample_book):
    found, measures = values(sample_book), pd.read_csv(sample_book / "measures.csv")
    assert found["statements"] == found["labelled_statements"] == 150
    assert found["words_raw_mean"] == pytest.approx(measures["words_raw"].mean())
    assert not {"groups", "replication", "unsaid"} & {page.stem for page in pages(sample_book)}
    assert not article(sample_book / "notebooks/corpus.html").select("#corrections-to-the-data-set")
    assert "neurips-2020" in article(sample_book / "index.html").get_text()
    answers = pd.read_csv(sample_book / "raft-predictions.csv")
    assert (list(answers), answers["ID"].tolist()) == (["ID", "Label"], list(range(50, 200)))


def test_the_full_edition_replicates_the_published_figures(full_book):
    found = values(full_book)
    assert (found["statements"], round(found["words_raw_mean"], 1)) == (1898, 168.9)
    assert found["replication_figures_matched"] == found["replication_figures"] == 24
    assert round(found["benefit_substring_share"], 4) == 0.2318


def test_the_headlines_can_be_recomputed_from_measures_csv_alone(full_book):
    table, found = pd.read_csv(full_book / "measures.csv"), values(full_book)
    risky = table.query("label_any_risk == 1")
    recomputed = {
        "any_risk_share": table["label_any_risk"].mean(),
        "risk_reliability_share": table["label_risk_reliability"].mean(),
        "benefit_without_risk_share": table.eval("label_benefit > label_any_risk").mean(),
        "mitigation_done_given_risk_share": risky["label_mitigation_done"].mean(),
        "opt_out_share": table["label_opt_out"].mean(),
        "words_median": table["words"].median(),
        "flesch_kincaid_grade_mean": table.query("too_short == 0")["flesch_kincaid_grade"].mean(),
    }
    assert {key: found[key] for key in recomputed} == pytest.approx(recomputed)
    meanings = pd.read_csv(full_book / "data-dictionary.csv", index_col="column")["meaning"]
    assert f"{found['classifier_macro_f1_in_training']:.2f}" in meanings["in_training"]


def test_the_later_years_can_be_recomputed_from_reference_csv_alone(sample_book):
    table, found = pd.read_csv(sample_book / "reference.csv"), values(sample_book)
    assert list(table) == pd.read_csv(sample_book / "reference-dictionary.csv")["column"].tolist()
    latest = table.query("venue == 'NeurIPS' and year == 2024")
    recomputed = {
        "reference_papers": (table["status"] != "unreadable").sum(),
        "among_statements_any_risk_share_neurips_2024": latest["label_any_risk"].mean(),
        "among_statements_words_median_neurips_2024": latest["words"].median(),
        "checklist_yes_share": (latest["checklist"].dropna() == "yes").mean(),
        "among_statements_conduct_share_acl_family": table.query("venue != 'NeurIPS'")[
            "label_conduct"
        ].mean(),
    }
    assert {key: found[key] for key in recomputed} == pytest.approx(recomputed)
    drawn = pd.read_csv(sample_book / "figures" / "trend-statements.csv", index_col="group")
    assert drawn.loc["NeurIPS 2024", ["seen", "value"]].tolist() == pytest.approx(
        [(latest["status"] == "found").mean(), found["statement_share_neurips_2024"]]
    )
    behind_a_yes = pd.read_csv(sample_book / "figures" / "checklist-behind-yes.csv")
    assert behind_a_yes["Share"].sum() == pytest.approx(1)


def test_both_editions_have_the_same_later_years(sample_book, full_book):
    figures = sorted(path.name for path in sample_book.glob("figures/trend*.csv"))
    assert len(figures) >= 5
    for name in figures:
        assert (sample_book / "figures" / name).read_bytes() == (
            (full_book / "figures" / name).read_bytes()
        )
    found = values(full_book)
    assert found["statement_template_share_neurips_2020"] == found["template_share"]


def test_a_sentence_and_its_figure_speak_of_the_same_statements(full_book):
    found = numbers(full_book)
    hedged = pd.read_csv(full_book / "figures" / "hedging-risk-sentences.csv")
    for gap, at in {"risk_hedging_gap": 0, "risk_hedging_gap_to_benefits": 2}.items():
        assert found[gap]["value"] == pytest.approx(hedged["Hedge"][at] - hedged["Hedge"][at + 1])
        assert found[gap]["n"] == hedged["Hedge n"][at] == hedged["Hedge n"][at + 1]
    paired = [
        found[f"paired_{name}_difference"] for name in ("grade", "sentence_length", "word_length")
    ]
    assert len({each["n"] for each in paired}) == 1
    grade, sentence, word = (each["value"] for each in paired)
    assert grade == pytest.approx(0.39 * sentence + 11.8 * word)
    repeated = pd.read_csv(full_book / "tables" / "repeated-sentences.csv")
    assert repeated["Statements"][0] == found["template_statements"]["value"]
    pairs = pd.read_csv(full_book / "figures" / "risk-pairs.csv")
    assert pairs["Bonferroni p"].min() > 0
    assert (pairs["Odds ratio low"] > 1).sum() == found["risk_pairs_above"]["value"]
    starred = found["risk_pairs_linked"]["value"] + found["risk_pairs_avoided"]["value"]
    assert (full_book / "figures" / "risk-pairs.svg").read_text("utf-8").count("★") == starred


def test_the_front_page_opens_as_a_paper_does(book):
    body = article(book / "index.html")
    abstract = body.select_one("h1 + .answer").get_text()
    assert len(re.findall(r"\.(?:\s|$)", abstract.replace("Abstract.", ""))) in (5, 6)
    figures = [image["src"].rpartition("/")[2] for image in body.select("img")]
    since = (book / "reference.csv").exists()
    assert figures == ["trend-statements.svg"] * since + ["risk-prevalence.svg"]
    assert re.search(r"\d%", (body.h3 if since else body.h2).get_text())
    assert not re.search("F1|RAFT|BioScope", body.get_text())


def test_the_readme_has_the_full_editions_findings(full_book):
    readme = (SOURCES / "README.md").read_text(encoding="utf-8")
    printed = {
        number["value"]: number.get_text().split()[0]
        for page in pages(full_book)
        for number in article(page).select("data")
        if " to " not in number.get_text().partition("(")[0]
    }
    quoted = re.findall(r"\*\*([^*]+)\*\*<!--(\w+)-->", readme)
    assert len(quoted) >= 10
    assert quoted == [(printed[key], key) for _, key in quoted]
    shown, fresh = (
        [
            float(x)
            for x in re.findall(r"\d+\.\d+", (folder / "trend-statements.svg").read_text("utf-8"))
        ]
        for folder in (SOURCES / "docs", full_book / "figures")
    )
    assert shown == pytest.approx(fresh, abs=0.01)


def test_an_own_book_speaks_of_its_own_corpus(own_book):
    found = values(own_book)
    assert (found["statements"], found["rows_empty"], found["rows_not_english"]) == (60, 1, 1)
    assert len(pd.read_csv(own_book / "measures.csv")) == 62
    for page in (own_book / "notebooks").glob("*.html"):
        body = article(page)
        for code in body.select("details.code"):
            code.extract()
        tests_instruments = page.stem in ("validation", "classifiers", "baseline", "trend")
        assert ("NeurIPS" in body.get_text()) == tests_instruments, page.name


def test_own_labels_correct_the_shares(own_book):
    found = numbers(own_book)
    assert "corrected by the labels supplied" in found["risk_bias_share"]["description"]
    # The classifier finds deepfakes, which the made-up labels never mark.
    assert pd.read_csv(own_book / "measures.csv")["risk_misinformation"].mean() > 0.2
    assert found["risk_misinformation_share"]["value"] < 0.02
    assert found["own_labels_f1_risk_surveillance"]["value"] > 0.9


def test_a_users_text_stays_text(own_book):
    assert HOSTILE in article(own_book / "index.html").h1.get_text()
    for page in pages(own_book):
        assert "<img src=x" not in page.read_text(encoding="utf-8"), page.name
        assert not article(page).select("[href^='javascript']"), page.name
    assert "<img src=x" not in (own_book / "searchindex.js").read_text(encoding="utf-8")
    for table in own_book.glob("tables/*.tex"):
        assert r"\input" not in table.read_text(encoding="utf-8")
    for table in own_book.rglob("*.csv"):
        cells = pd.read_csv(table, dtype=str, header=None, keep_default_na=False).stack()
        assert not cells.str.startswith("=").any(), table.name


def test_builds_are_identical_and_hold_no_local_path(sample_book, tmp_path):
    (tmp_path / "kernels" / "python3").mkdir(parents=True)
    (tmp_path / "kernels" / "python3" / "kernel.json").write_text('{"argv": ["no-such-python"]}')
    (tmp_path / "matplotlibrc").write_text("font.size: 30\nsavefig.bbox: tight\n")
    elsewhere = build(
        tmp_path / "é book",
        "--pdf",
        PYTHONHASHSEED="2",
        LOKY_MAX_CPU_COUNT="1",
        TZ="Asia/Tokyo",
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
        JUPYTER_PATH=str(tmp_path),
        MATPLOTLIBRC=str(tmp_path),
    )
    first, second = contents(sample_book), contents(elsewhere)
    assert [
        name for name in first.keys() | second.keys() if first.get(name) != second.get(name)
    ] == []
    for local in (SOURCES, tmp_path.parent):
        assert [name for name, content in first.items() if bytes(local) in content] == []
    assert run("verify", sample_book / "numbers.json", elsewhere).returncode == 0
