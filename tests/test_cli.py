import io
import json
import subprocess
import sys

import pandas as pd
import pytest
from made_pdfs import paper
from running import assert_one_line_error, run

STATEMENT = "Governments could abuse this naïve method for mass surveillance."


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(f"ID;Text;Venue\n007;{STATEMENT};A\n008;;B\n", encoding="utf-16")
    return path


def printed_table(result):
    assert result.returncode == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), dtype=str, keep_default_na=False)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "impactbook", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "build" in result.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "matplotlib", "sphinx"}


def test_measure_writes_utf8_to_standard_output_and_warns_once(table):
    result = run("measure", table, "--group", "venue", PYTHONIOENCODING="ascii")
    rows = printed_table(result)
    assert rows[["id", "statement", "risk_surveillance", "group:Venue"]].values.tolist() == [
        ["007", STATEMENT, "1", "A"],
        ["008", "", "", "B"],
    ]
    assert result.stderr.count("Warning") == 1


def test_measure_gives_its_evidence(table):
    spans = printed_table(run("measure", table, "--evidence"))
    assert spans.query("measure == 'hedge'")["text"].tolist() == ["could"]


def test_extracted_statements_can_be_measured(tmp_path):
    paper(tmp_path / "01.pdf", STATEMENT)
    (tmp_path / "02.pdf").write_bytes(b"junk")
    assert run("extract", tmp_path, "--out", tmp_path / "out.csv").returncode == 0
    assert (
        (tmp_path / "out.csv").read_text(encoding="utf-8").startswith("id,title,statement,status,")
    )
    rows = printed_table(run("measure", tmp_path / "out.csv"))
    assert rows[["id", "words"]].values.tolist() == [["01", "9"], ["02", "0"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["measure", "neurips-2021"], "does not exist"),
        (["measure", "--nonsense"], "--nonsense"),
        (["measure", "ours.csv", "--text-column", "Abstract"], "Abstract"),
        (["measure", "ours.csv", "--out", "ours.csv"], "also the input"),
        (["build", "ours.csv", "--out", "ours.csv"], "not a folder"),
        (["build", "ours.csv", "--group", "Year"], "Year"),
        (["build", "ours.csv", "--labels", "lost.xlsx"], "lost.xlsx"),
        (["build", "--notebooks", "."], "_config.yml"),
        (["extract", "."], "PDF"),
        (["verify", "ours.csv"], "not JSON"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(table, arguments, cause):
    before = table.read_bytes()
    assert_one_line_error(run(*arguments, cwd=table.parent), cause)
    assert (list(table.parent.iterdir()), table.read_bytes()) == ([table], before)


def test_an_altered_download_stops_the_full_edition(tmp_path):
    (tmp_path / "neurips-2020-statements.csv").write_text("altered")
    result = run("build", "neurips-2020", cwd=tmp_path, IMPACTBOOK_DATA=str(tmp_path))
    assert_one_line_error(result, "altered or cut off", "neurips-2020-statements.csv")
    assert not (tmp_path / "_build").exists()


def test_verify_names_the_numbers_that_differ(tmp_path):
    published = {"same": {"value": 0.3}, "moved": {"value": 2, "low": 1}, "gone": {"value": 1}}
    yours = {"same": {"value": 0.1 + 0.2}, "moved": {"value": 2, "low": 1.5}}
    for name, numbers in [("published", published), ("yours", yours)]:
        (tmp_path / name).write_text(json.dumps(numbers))
    result = run("verify", "published", "yours", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "gone: only in the published book",
        "moved: low published 1, yours 1.5",
        "Without both books' build.json, their versions cannot be compared.",
        "2 of 3 numbers differ.",
    ]
