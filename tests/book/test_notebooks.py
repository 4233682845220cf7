"""The notebooks on odd corpora, run in this process because a kernel takes seconds to start."""

import ast
import random
import re

import nbformat
import pandas as pd
import pytest
from made_corpora import HARMLESS, RISKY, statement
from made_pdfs import paper
from nbclient import NotebookClient

import impactbook
from impactbook import notebook as toolbox
from impactbook.report import figures, page, sections
from impactbook.report.escaping import visible_text
from impactbook.report.lineage import Lineage
from impactbook.resources import SOURCES

NOTEBOOKS = {
    path.stem: nbformat.read(path, as_version=4)
    for path in sorted((SOURCES / "notebooks").glob("*.ipynb"))
}

pytestmark = pytest.mark.filterwarnings("ignore::impactbook.errors.ImpactbookWarning")


def code_of(notebook):
    return [cell.source if cell.cell_type == "code" else "" for cell in notebook.cells]


@pytest.fixture
def execute(monkeypatch):
    """Run a notebook's cells, or the chosen ones, on a study. Returns what each cell wrote."""
    notes = []
    monkeypatch.setattr(figures, "image", lambda *_, **__: b"")
    monkeypatch.setattr(page, "publish_display_data", lambda _, m: notes.append(m["impactbook"]))

    def written(study, notebook, chosen=None):
        monkeypatch.setattr(toolbox, "open_study", lambda _: study)
        variables, skipped, found = {}, (), {}
        for at, code in enumerate(code_of(notebook)):
            if at not in skipped and (chosen is None or at in chosen):
                notes.clear()
                exec(code, variables)
                found[at] = list(notes)
                if any("skip" in note for note in notes):
                    skipped = sections.skipped_after(notebook.cells, at)
        return found

    return written


@pytest.fixture
def read(execute):
    """Run the named notebooks, or all, on a source. Returns the text that each shows."""

    def texts(source, *names, **options):
        study, shown = impactbook.open_study(source, **options), {}
        for name in names or NOTEBOOKS:
            notes = [note for cell in execute(study, NOTEBOOKS[name]).values() for note in cell]
            text = " ".join(note.get("text") or note["skip"] for note in notes)
            shown[name] = visible_text(re.sub(r"(?s)```\{raw\}.*?```", "", text))
        return shown

    return texts


def table(folder, statements, **groups):
    pd.DataFrame({"statement": statements, **groups}).to_csv(folder / "ours.csv", index=False)
    return folder / "ours.csv"


def assert_reads_well(shown):
    for name, text in shown.items():
        assert text, name
        faults = re.findall(
            r".{0,60}(?:undefined|\bnan\b|<NA>|(?<![\d.])1 (?:statement|word|row)s| \.| ,).{0,30}",
            text,
        )
        assert not faults, name


def test_notebooks_are_stored_without_outputs():
    for notebook in NOTEBOOKS.values():
        assert not any(cell.get("outputs") for cell in notebook.cells)


def test_notebooks_import_only_the_public_names():
    for notebook in NOTEBOOKS.values():
        for node in ast.walk(ast.parse("\n".join(code_of(notebook)))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("impactbook"):
                assert node.module == "impactbook.notebook"
                assert {alias.name for alias in node.names} <= set(toolbox.__all__)


@pytest.mark.parametrize("name", ["hedging", "risks", "amount"])
def test_the_code_behind_a_figure_or_answer_makes_it_alone(execute, name):
    study, notebook = impactbook.open_study(), NOTEBOOKS[name]
    whole = execute(study, notebook)
    lineage = Lineage([code * (at in whole) for at, code in enumerate(code_of(notebook))])
    exhibits = [at for at, notes in whole.items() if re.search("{figure}|'answer'", str(notes))]
    assert len(exhibits) > 2
    for at in exhibits:
        behind = lineage.cells_behind(at)
        assert execute(study, notebook, behind)[at] == whole[at]
    assert exhibits[0] not in lineage.cells_behind(exhibits[1])


def test_a_notebook_runs_alone_in_a_kernel_and_skips_what_it_lacks():
    notebook = nbformat.read(SOURCES / "notebooks" / "corpus.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": str(SOURCES / "notebooks")}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("image/png" in data for data in shown) == 1
    assert "Skipped: this corpus has no list of corrections" in shown[-2]["text/markdown"]
    assert "The book studies" in shown[-1]["text/markdown"]


def test_chapters_of_the_full_edition_run_on_the_sample_and_say_what_they_need(read):
    for text in read("sample", "baseline", "trend", "codes", "coders").values():
        assert text.startswith("this chapter")
    shown = read("sample", "groups", "replication", "unsaid")
    assert ["needs the full edition" in text for text in shown.values()] == [True] * 3


@pytest.mark.parametrize("text", ["None", " ".join(HARMLESS * 2 + RISKY)], ids=["one word", "long"])
def test_one_statement(read, tmp_path, text):
    shown = read(table(tmp_path, [text], venue=["A"]), groups=["venue"])
    assert_reads_well(shown)
    assert "The book studies 1 statement:" in shown["corpus"]
    assert "cannot be compared" in shown["groups"]


def test_three_statements_with_no_risk_and_a_group_of_one(read, tmp_path):
    shown = read(table(tmp_path, HARMLESS[:3], venue=["A", "A", "B"]), groups=["venue"])
    assert_reads_well(shown)
    assert "No statement was found to raise a risk" in shown["risks"]
    assert "No statement has the 100 words" in shown["readability"]


def test_identical_statements_in_groups_that_coincide(read, tmp_path):
    source = table(tmp_path, [RISKY[0]] * 12, venue=["A", "B"] * 6, year=[1, 2] * 6)
    shown = read(source, groups=["venue", "year"])
    assert_reads_well(shown)
    assert "There are 12 duplicates, which share 1 text." in shown["boilerplate"]


@pytest.mark.parametrize(("repeats", "verdict"), [((1, 6), "longer"), ((6, 1), "shorter")])
def test_a_direction_follows_the_data(read, tmp_path, repeats, verdict):
    rng, venues = random.Random(0), [0] * 25 + [1] * 20
    texts = [" ".join([statement(rng, risky=False)] * repeats[venue]) for venue in venues]
    source = table(tmp_path, texts, venue=["AB"[venue] for venue in venues])
    shown = read(source, "groups", groups=["venue"])
    assert f"Statements in “B” are {verdict} than the rest" in shown["groups"]


def test_risks_that_avoid_each_other_are_a_finding(read, tmp_path):
    texts = [" ".join([HARMLESS[0], RISKY[at % 2]]) for at in range(60)] + HARMLESS[:1] * 4
    texts = [f"{text} {'Yes ' * (at // 2 % 8 * 6)}" for at, text in enumerate(texts)]
    shown = read(table(tmp_path, texts), "risks")["risks"]
    assert re.search(r"leaves \d above and [1-9] below.*lowest for (bias|surveillance) with", shown)


def test_a_paper_that_was_not_downloaded_is_not_one_without_a_statement(read, tmp_path):
    source = table(tmp_path, [RISKY[0], "", ""], status=["found", "no statement", "not downloaded"])
    assert "found in 1 of 2 papers. That leaves out 1 paper" in read(source, "corpus")["corpus"]


def test_a_folder_of_pdfs_reports_how_many_had_a_statement(read, tmp_path):
    paper(tmp_path / "with.pdf", " ".join(RISKY))
    paper(tmp_path / "without.pdf", None)
    (tmp_path / "broken.pdf").write_bytes(b"junk")
    assert "A statement was found in 1 of 3 papers." in read(tmp_path, "corpus")["corpus"]


def test_years_are_in_order_and_each_is_tested_against_the_one_before(read, tmp_path):
    rng, years = random.Random(0), [2024] * 30 + [2009] * 10 + [2023] * 20 + [""] * 5
    source = table(tmp_path, [statement(rng, risky=year == 2024) for year in years], year=years)
    shown = read(source, "trend", "groups", time="year")
    assert_reads_well(shown)
    assert re.search(r"2009 to 2023.*2023 to 2024", shown["trend"])
    assert "from “2023” to “2024”, the share with “Any risk” rose" in shown["trend"]
    assert "NeurIPS 2020" in shown["trend"]
    assert "in “(blank)”" not in shown["groups"]


@pytest.mark.parametrize("rounds", [["Round 10", "Round 2"] * 6, [2020, 2021, 2022] * 4])
def test_times_that_are_no_years_or_too_small_to_compare(read, tmp_path, rounds):
    rng = random.Random(0)
    texts = [statement(rng, risky=at % 4 == 0) for at in range(12)]
    assert_reads_well(read(table(tmp_path, texts, when=rounds), "trend", "groups", time="when"))


def test_a_chosen_reference_group_is_what_others_are_set_against(read, tmp_path):
    rng, venues = random.Random(0), ["A"] * 20 + ["B"] * 15 + ["C"] * 10
    source = table(tmp_path, [statement(rng, risky=venue == "A") for venue in venues], venue=venues)
    shown = read(source, "groups", groups=["venue"], reference_groups="C")["groups"]
    assert "Statements in “A” are more likely to raise a risk than those in “C”" in shown


def test_one_named_group_and_a_blank_make_no_finding(read, tmp_path):
    rng, venues = random.Random(0), [""] * 25 + ["A"] * 15
    source = table(tmp_path, [statement(rng, risky=venue == "A") for venue in venues], venue=venues)
    assert "cannot be compared" in read(source, "groups", groups=["venue"])["groups"]


def test_for_papers_the_share_with_a_statement_comes_first(read, tmp_path):
    statuses = ["found", "no statement", "no statement", "no statement", "unreadable"]
    source = table(tmp_path, [RISKY[0], "", "", "", ""], status=statuses)
    shown = read(source, "baseline", baseline="ACL 2023")["baseline"]
    assert re.search(
        r"\*\*A statement was found in 25% of these papers, against \d+% in ACL 2023", shown
    )


def test_one_coder_on_an_edition_keeps_every_chapter_and_checks_the_model(read, tmp_path):
    study = impactbook.open_study()
    sheet = study.labels[["any_risk", "mitigation"]].assign(id=study.statements["id"]).head(50)
    sheet.loc[:2, "any_risk"] = 1 - sheet["any_risk"]
    sheet.to_csv(tmp_path / "mine.csv", index=False)
    chapters = ("coders", "risks", "mitigation", "benefits", "validation", "robustness")
    shown = read("sample", *chapters, labels=tmp_path / "mine.csv")
    assert_reads_well(shown)
    assert "the model's, Cohen's kappa is 0.88" in shown["coders"]
    assert "model-labelled data, corrected by the labels supplied" in shown["risks"]
    assert "Labels were supplied for 50 statements" in shown["validation"]
    assert "report having taken one" in shown["mitigation"]
