"""Own codes and several coders, from the sheet to the estimate."""

import io
import random
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from made_corpora import statement
from running import assert_one_line_error, run

import impactbook
from impactbook.coding.own_codes import scheme_with
from impactbook.coding.sheets.disagreements import disagreement_files
from impactbook.coding.sheets.marks import sheet_codes
from impactbook.coding.sheets.sheet import draw_sheet
from impactbook.errors import ImpactbookError, ImpactbookWarning
from impactbook.study.published import published_table

pytestmark = pytest.mark.filterwarnings("ignore::impactbook.errors.ImpactbookWarning")

RNG = random.Random(0)
CORPUS = pd.DataFrame(
    {
        "statement": [f"{statement(RNG, risky=at % 3 == 0)} Case {at}." for at in range(275)],
        "year": [2021 + at % 5 for at in range(275)],
    }
)


@pytest.fixture
def codebook(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text(
        "code,name,definition\nfarming,Farming,Speaks of farmers\nLucky-Dip,,By chance\n"
    )
    return path


@pytest.fixture
def sheet(tmp_path, codebook):
    """Sixty statements, coded by their words, or for `lucky_dip` at random."""
    scheme = scheme_with("impact", codebook)
    draw_sheet(impactbook.load(CORPUS), 60, 0, tmp_path / "drawn.csv", scheme)
    table = pd.read_csv(tmp_path / "drawn.csv", dtype=str, keep_default_na=False)
    table[sheet_codes(scheme)] = 0
    for code, word in {"farming": "farmers", "bias": "biases"}.items():
        table[code] = table["statement"].str.contains(word).astype(int)
    return table.assign(lucky_dip=[int(at % 7 < 3) for at in range(60)])


@pytest.fixture
def opened(tmp_path, codebook):
    def study(*sheets, **options):
        paths = [tmp_path / f"coder{at}.csv" for at in range(len(sheets))]
        for table, path in zip(sheets, paths, strict=True):
            table.to_csv(path, index=False)
        return impactbook.open_study(CORPUS, labels=paths, **{"codebook": codebook} | options)

    return study


def flipped(sheet, code, rows):
    return sheet.assign(**{code: sheet[code].mask(sheet.index.isin(rows), 1 - sheet[code])})


def test_a_classifier_narrows_an_own_codes_interval_only_where_it_helps(opened, sheet):
    study = opened(sheet)
    farming, lucky = study.shares(study.own_codes).itertuples()
    alone = study.shares(study.labels[study.own_codes]).eval("high - low")
    assert farming.value == pytest.approx(
        CORPUS["statement"].str.contains("farmers").mean(), abs=0.02
    )
    assert farming.high - farming.low < 0.75 * alone[0]
    assert (lucky.value, lucky.n) == (sheet["lucky_dip"].mean(), 60)
    assert "fitted to them" in farming.basis and "labelled statements only" in lucky.basis


@pytest.mark.parametrize("code", ["any_risk", "farming", "lucky_dip"])
def test_a_raw_difference_is_the_difference_of_the_shares(opened, sheet, code):
    study = opened(flipped(sheet, "bias", range(8)), time="year")
    shares = study.shares(code, by="year").set_index("group")
    assert study.changes(code)["value"].tolist() == pytest.approx(
        shares["value"].diff()[1:].tolist()
    )
    rest = shares.drop("2023")
    gap = study.contrasts(code, "year", reference="All others").set_index("group")["value"]["2023"]
    assert gap == pytest.approx(
        shares["value"]["2023"] - rest["value"] @ rest["n"] / rest["n"].sum()
    )


def test_a_disagreement_counts_as_the_mean_in_whatever_order_the_files_come(opened, sheet):
    second = flipped(sheet, "lucky_dip", [0, 1, 2]).assign(
        bias=flipped(sheet, "bias", [4, 5])["bias"]
    )
    study, reverse = opened(sheet, second), opened(second, sheet)
    assert study.shares("lucky_dip")["value"].item() == pytest.approx(
        sheet["lucky_dip"].mean() - 1.5 / 60
    )
    assert (published_table(study)["label_lucky_dip"] == 0.5).sum() == 3
    assert study.crossed(["bias", "lucky_dip"])[0].equals(reverse.crossed(["bias", "lucky_dip"])[0])
    found = study.agreement().set_index("measure")
    assert found.loc[["lucky_dip", "farming"], "differ"].tolist() == [3, 0]
    assert set(opened(sheet, second, sheet).agreement()["statistic"]) == {"kappa", "alpha"}


def test_a_column_that_one_coder_left_empty_is_not_taken_for_agreement(opened, sheet):
    with pytest.warns(ImpactbookWarning, match="coder1 has no marks for farming, which another"):
        study = opened(sheet, sheet.assign(farming=""))
    assert "farming" not in set(study.agreement()["measure"])


def test_a_stored_sheet_of_disagreements_still_opens(tmp_path):
    corpus = pd.DataFrame({"statement": ["It could be abused.", "It is safe."]})
    for name, mark in {"a": 1, "b": 0}.items():
        (tmp_path / f"{name}.csv").write_text(f"id,misuse,denial\n1,{mark},0\n2,0,{mark}\n")
    stored = Path(__file__).parents[1] / "coding" / "fixtures" / "settled-v1.csv"
    study = impactbook.open_study(corpus, labels=[tmp_path / "a.csv", tmp_path / "b.csv", stored])
    assert study.labels[["risk_misuse", "denial"]].to_numpy().tolist() == [[1, 0], [0, 0.5]]


def test_coders_may_share_only_some_statements(opened, sheet):
    study = opened(sheet[:40], sheet[25:])
    assert study.labels["farming"].count() == 60
    assert set(study.agreement()["n"]) == {15}


def test_a_settled_sheet_overrules_the_coders_and_leaves_their_agreement(opened, sheet, tmp_path):
    clean = sheet.index[sheet["bias"] == 0][:3]
    second = flipped(sheet, "bias", clean)
    before = opened(sheet, second)
    files = disagreement_files(before.coding.coders, before.rows)
    workbook = openpyxl.load_workbook(io.BytesIO(files["disagreements.xlsx"]))
    open_cells = [cell for row in workbook.active for cell in row if cell.value == "?"]
    assert len(open_cells) == 3 and workbook.active["D2"].value == "bias: coder0 0, coder1 1"
    open_cells[0].value, open_cells[1].value = 1, 0
    workbook.save(tmp_path / "settled.xlsx")

    paths = [tmp_path / name for name in ("settled.xlsx", "coder0.csv", "coder1.csv")]
    after = impactbook.open_study(CORPUS, labels=paths, codebook=tmp_path / "codes.csv")
    for code in ("risk_bias", "any_risk"):
        assert after.labels[code].sum() == sheet["bias"].sum() + 1.5
    assert after.agreement().equals(before.agreement())
    with pytest.raises(ImpactbookError, match="only settles"):
        impactbook.open_study(CORPUS, labels=paths[0], codebook=tmp_path / "codes.csv")
    with pytest.raises(ImpactbookError, match="twice"):
        impactbook.open_study(CORPUS, labels=[paths[1], paths[1]], codebook=tmp_path / "codes.csv")


def test_no_column_of_marks_is_dropped_silently(opened, sheet):
    with pytest.warns(
        ImpactbookWarning, match="not read, under 'farming', 'lucky_dip'. .*--codebook"
    ):
        study = opened(sheet.assign(benefit=1, remark="Odd"), codebook=None)
    assert study.shares("benefit")["value"].item() == 1


@pytest.mark.parametrize("cells", ["Helps doctors", ["1", ""] * 30], ids=["notes", "half done"])
def test_a_stored_sheet_with_its_own_use_for_the_heading_benefit_still_opens(opened, sheet, cells):
    with pytest.warns(ImpactbookWarning, match="Did not read 'benefit'.*column benefit"):
        study = opened(sheet.assign(benefit=cells))
    assert study.labels["risk_bias"].count() == 60
    assert "benefit" not in study.own_codes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("code,name\na,A\n", "one column named definition"),
        ("code,name,definition\n", "no code"),
        ("code,name,definition\na,A,\n", "row 2: a has no definition"),
        ("code,name,definition\nbias,B,x\n", "already means the code risk_bias"),
        ("code,name,definition\na,A,x\nA,Other name,y\n", "row 3: 'a' already means"),
        ("code,name,definition\nnotes,N,x\n", "column of the sheet"),
        ("code,name,definition\nhedges,H,x\n", "column or a number of the book"),
        ("code,name,definition\n能源,E,x\n", "Latin letters"),
    ],
)
def test_a_bad_codebook_names_its_fault(tmp_path, text, cause):
    (tmp_path / "codes.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ImpactbookError, match=cause):
        scheme_with("impact", tmp_path / "codes.csv")


def test_the_workbook_has_a_column_and_a_definition_for_an_own_code(tmp_path, codebook):
    assert run("label", "--codebook", codebook, "--out", tmp_path / "a.xlsx").returncode == 0
    labels, definitions = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert "lucky_dip" in [cell.value for cell in labels[1]]
    assert ("farming", "Farming: Speaks of farmers") in list(definitions.values)


def test_a_build_never_replaces_a_sheet_that_it_was_given(tmp_path):
    (tmp_path / ".impactbook-files").write_text("disagreements.csv\n")
    (tmp_path / "disagreements.csv").write_text("settled by hand")
    result = run("build", "--out", tmp_path, "--labels", tmp_path / "disagreements.csv")
    assert_one_line_error(result, "would replace", "Move it")


def test_people_correct_the_model_labels_of_an_edition(tmp_path):
    plain = impactbook.open_study()
    sheet = plain.labels[["any_risk"]].assign(id=plain.statements["id"]).head(50)
    sheet.to_csv(tmp_path / "same.csv", index=False)
    study = impactbook.open_study(labels=tmp_path / "same.csv")
    codes = ["any_risk", "risk_bias", "benefit"]
    assert study.shares(codes)["value"].tolist() == pytest.approx(
        plain.shares(codes)["value"].tolist()
    )
    assert study.agreement(with_model=True)[["measure", "value"]].to_numpy().tolist() == [
        ["any_risk", 1]
    ]
    sheet.assign(any_risk=1).to_csv(tmp_path / "all.csv", index=False)
    assert (
        impactbook.open_study(labels=tmp_path / "all.csv").shares("any_risk")["value"].item() > 0.97
    )


def test_the_encoder_serves_an_own_code(base_model, tmp_path, codebook):
    corpus = CORPUS.head(60).assign(statement=lambda table: table["statement"].str[:160])
    sheet = pd.DataFrame(
        {"id": corpus.index + 1, "farming": corpus["statement"].str.contains("Weather")}
    )
    sheet.head(40).to_csv(tmp_path / "a.csv", index=False)
    study = impactbook.open_study(
        corpus, labels=tmp_path / "a.csv", codebook=codebook, classifier="encoder"
    )
    assert (study.coding.learnt["farming"] == sheet["farming"]).mean() > 0.9
    assert "encoder classifier" in study.comparison.shares(["any_risk"])["basis"][0]
