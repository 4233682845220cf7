import io
import warnings
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from impactbook.coding.codes import CATEGORIES, CODE_COLUMNS
from impactbook.coding.schemes import load_scheme
from impactbook.coding.sheets.marks import sheet_codes
from impactbook.coding.sheets.sheet import draw_sheet, read_labels
from impactbook.errors import ImpactbookError, ImpactbookWarning

pytestmark = pytest.mark.filterwarnings("ignore::impactbook.errors.ImpactbookWarning")

SHEET_CODES = sheet_codes(load_scheme())
FIXTURES = Path(__file__).parent / "fixtures"

# The version 1 fixtures were drawn from this corpus. Neither may change.
STATEMENTS = pd.DataFrame(
    [
        ("007", "Faces", "The model could be used to track people."),
        ("2111.01700", "=Loans", "=Scores may be “biased” against some groups;\nwe urge audits."),
        ("12e345", "Bounds", "Not applicable."),
        ("gap", "No statement", ""),
        ("twin", "Bounds again", "Not applicable."),
        ("twin", "Café energy", "Training uses much energy."),
        ("1234567890123456789", "Speech", "Our work helps people who cannot type."),
    ],
    columns=["id", "title", "statement"],
)
YESES = {
    0: {"risk_surveillance", "any_risk", "harmful_application"},
    1: {"risk_bias", "any_risk", "mitigation"},
    2: {"denial", "opt_out"},
    4: {"denial"},
    5: {"risk_environment", "any_risk"},
    6: set(),
}


def assert_reads_as_coded(path, positions=tuple(YESES), statements=STATEMENTS):
    expected = [[int(column in YESES[at]) for column in CODE_COLUMNS] for at in positions]
    pd.testing.assert_frame_equal(
        read_labels(path, statements),
        pd.DataFrame(expected, index=list(positions), columns=CODE_COLUMNS, dtype="Int64"),
    )


def drawn(path, statements=STATEMENTS, size=6, seed=1):
    draw_sheet(statements, size, seed, path)
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def coded(sheet, yes="1", no="0"):
    for code in SHEET_CODES:
        column = f"risk_{code}" if code in CATEGORIES else code
        sheet[code] = [yes if column in YESES[int(row) - 1] else no for row in sheet["source_row"]]
    return sheet


@pytest.fixture
def blank(tmp_path):
    return drawn(tmp_path / "blank.csv").sort_values("source_row", ignore_index=True)


@pytest.fixture
def sheet(blank):
    return coded(blank.copy())


@pytest.fixture
def saved(tmp_path):
    def save(table, **options):
        if isinstance(table, str):
            table = pd.read_csv(io.StringIO(table), dtype=str, keep_default_na=False)
        table.to_csv(tmp_path / "labels.csv", index=False, **options)
        return tmp_path / "labels.csv"

    return save


@pytest.mark.parametrize("name", ["labels-v1.xlsx", "labels-v1.csv"])
def test_sheets_stored_in_version_1_still_open(name):
    with warnings.catch_warnings(action="error"):
        assert_reads_as_coded(FIXTURES / name)


def test_the_sheet_is_blind_and_leaves_out_empty_statements(tmp_path):
    with pytest.warns(ImpactbookWarning, match="every statement: 6, not the 50"):
        sheet = drawn(tmp_path / "a.csv", STATEMENTS.assign(risk_bias=1, any_risk=1), size=50)
    assert sorted(map(int, sheet["source_row"])) == [1, 2, 3, 5, 6, 7]
    assert (sheet[list(SHEET_CODES)] == "").all(axis=None)
    assert not {"risk_bias", "any_risk"} & set(sheet)


def test_a_seed_fixes_the_sample_and_a_larger_size_extends_it(tmp_path):
    small, large = drawn(tmp_path / "a.csv", size=3), drawn(tmp_path / "b.csv", size=6)
    assert large["source_row"].tolist() == ["1", "5", "7", "6", "3", "2"]
    assert small.equals(large.head(3))


def test_every_statement_is_as_likely_to_be_drawn(tmp_path):
    sheets = (drawn(tmp_path / f"{seed}.csv", size=2, seed=seed) for seed in range(150))
    counts = Counter(row for sheet in sheets for row in sheet["source_row"])
    assert len(counts) == 6
    assert all(35 <= count <= 65 for count in counts.values())


@pytest.mark.parametrize(
    ("name", "size", "rows", "message"),
    [
        ("a.ods", 2, [0], ".xlsx or .csv"),
        ("a.csv", 0, [0], "at least 1"),
        ("a.csv", 2, [3], "empty"),
    ],
)
def test_a_sheet_that_cannot_be_drawn_leaves_no_file(tmp_path, name, size, rows, message):
    with pytest.raises(ImpactbookError, match=message):
        draw_sheet(STATEMENTS.iloc[rows], size, 1, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_existing_sheet_is_never_overwritten(saved, sheet):
    path = saved(sheet)
    with pytest.raises(ImpactbookError, match="exists"):
        draw_sheet(STATEMENTS, 2, 1, path)
    assert_reads_as_coded(path)


def test_the_workbook_keeps_text_as_text_and_defines_every_code(tmp_path):
    draw_sheet(STATEMENTS, 6, 1, tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    labels = workbook["Labels"]
    assert {cell.data_type for row in labels for cell in row if cell.value} == {"s"}
    assert {"007", "2111.01700"} <= {cell.value for cell in labels["A"]}
    assert labels.freeze_panes == "A2"
    assert "D2" in labels.data_validations.dataValidation[0]
    defined = {code for code, meaning in workbook["Codebook"].values if meaning}
    assert set(SHEET_CODES) <= defined
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}


def test_a_statement_too_long_or_odd_for_a_cell_is_still_matched(tmp_path):
    statements = STATEMENTS.head(1).assign(statement="Risk\x02 😀 ahead. " * 3000)
    with pytest.warns(ImpactbookWarning, match="Too long.*007"):
        draw_sheet(statements, 1, 1, tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert len(workbook["Labels"]["C2"].value.encode("utf-16-le")) <= 2 * 32_767
    workbook["Labels"]["D2"] = 1
    workbook.save(tmp_path / "a.xlsx")
    with pytest.warns(ImpactbookWarning) as caught:
        assert read_labels(tmp_path / "a.xlsx", statements)["risk_bias"].tolist() == [1]
    assert not any("edited" in str(warning.message) for warning in caught)


@pytest.mark.parametrize(
    ("yes", "no"), [("x", "0"), ("Yes", "no "), ("TRUE", "FALSE"), ("1.0", "0.0")]
)
def test_marks_as_people_type_them(saved, blank, yes, no):
    assert_reads_as_coded(saved(coded(blank, yes, no)))


def test_a_sheet_sorted_extended_and_saved_by_excel(saved, sheet):
    mangled = {
        "007": "7",
        "2111.01700": "2111,017",
        "12e345": "#NUM!",
        "1234567890123456789": "1,23E+18",
    }
    sheet = sheet.replace({"id": mangled}).assign(coder="A").rename(columns=str.upper)
    assert_reads_as_coded(saved(sheet.iloc[::-1, ::-1], sep=";", encoding="cp1252"))


def test_labels_follow_their_statements_when_the_source_is_reordered(saved, sheet):
    labels = read_labels(saved(sheet), STATEMENTS.iloc[::-1].reset_index(drop=True))
    assert labels.index[labels["opt_out"] == 1].tolist() == [4]
    assert labels.index[labels["denial"] == 1].tolist() == [2, 4]


def test_uncoded_rows_are_left_out(saved, sheet):
    sheet.loc[4:, list(SHEET_CODES)] = ""
    with pytest.warns(ImpactbookWarning, match=r"2 uncoded rows of 6 in labels.csv \(row 6, 7\)"):
        assert_reads_as_coded(saved(sheet), [0, 1, 2, 4])


def test_an_unused_column_is_not_no_and_leaves_any_risk_unknown(saved, sheet):
    with pytest.warns(ImpactbookWarning, match="No labels for privacy, any_risk"):
        labels = read_labels(saved(sheet.assign(privacy="", coded="1")), STATEMENTS)
    assert labels[["risk_privacy", "any_risk"]].isna().all(axis=None)
    assert labels["risk_bias"].tolist() == [0, 1, 0, 0, 0, 0]


def test_blanks_are_no_in_rows_ticked_as_coded(saved, blank, sheet):
    yeses = coded(blank, "x", "").assign(coded="x")
    yeses.iloc[0] = sheet.iloc[0]
    assert_reads_as_coded(saved(yeses))


def test_only_yeses_with_empty_rows_are_not_guessed_at(saved, blank):
    with pytest.raises(ImpactbookError, match=r"only yeses.*row 7.*coded"):
        read_labels(saved(coded(blank, "x", "")), STATEMENTS)


def test_only_yeses_with_a_mark_in_every_row(saved, blank):
    labels = read_labels(saved(coded(blank, "x", "").head(5)), STATEMENTS)
    assert labels["denial"].tolist() == [0, 0, 1, 1, 0]


def test_an_undecided_cell_is_missing(saved, sheet):
    sheet.loc[1, "privacy"] = "?"
    labels = read_labels(saved(sheet), STATEMENTS)
    assert labels.columns[labels.loc[1].isna()].tolist() == ["risk_privacy", "any_risk"]


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("privacy", "", "row 3, column privacy is blank"),
        ("privacy", "maybe", "row 3, column privacy: 'maybe'"),
        ("privacy", "2", "row 3, column privacy: '2'"),
        ("sheet_format", "impactbook-labels-2", "row 3, column sheet_format.*upgrade"),
        ("sheet_format", "other", "row 3, column sheet_format"),
        ("id", "007", "row 3, column text_hash.*'007'"),
        ("statement", "Training uses much energy.", "row 3, column statement.*sorted"),
    ],
)
def test_a_bad_cell_is_named(saved, sheet, column, value, message):
    sheet.loc[1, column] = value
    with pytest.raises(ImpactbookError, match=message):
        read_labels(saved(sheet), STATEMENTS)


def test_a_changed_source_is_refused_but_its_spacing_is_free(saved, sheet):
    spaced = STATEMENTS.assign(statement=STATEMENTS["statement"].str.replace(" ", "  "))
    assert_reads_as_coded(saved(sheet), statements=spaced)
    changed = STATEMENTS.replace("Training uses much energy.", "Training uses little energy.")
    with pytest.raises(
        ImpactbookError, match=r"row 6, column text_hash.*not the one that was coded"
    ):
        read_labels(saved(sheet), changed)
    with pytest.raises(ImpactbookError, match=r"row 7, column id.*no statement"):
        read_labels(saved(sheet), STATEMENTS.head(6))


def test_a_statement_edited_in_the_sheet_is_reported(saved, sheet):
    sheet.loc[0, "statement"] += " Check this one."
    with pytest.warns(ImpactbookWarning, match="row 2 was edited"):
        assert_reads_as_coded(saved(sheet))


def test_a_statement_coded_twice_counts_once_or_is_refused(saved, sheet):
    assert_reads_as_coded(saved(pd.concat([sheet, sheet.head(1)])))
    with pytest.raises(ImpactbookError, match=r"rows 2 and 8.*denial"):
        read_labels(saved(pd.concat([sheet, sheet.head(1).assign(denial="1")])), STATEMENTS)


@pytest.mark.parametrize("name", ["bias", "risk_bias", "Risk Bias", "any_risk"])
def test_a_plain_table_with_ids(saved, name):
    with pytest.warns(ImpactbookWarning, match="random sample"):
        labels = read_labels(saved(f"ID,{name}\n2111.017,1\n7,0\n"), STATEMENTS)
    column = "any_risk" if name == "any_risk" else "risk_bias"
    assert labels[column].to_dict() == {0: 0, 1: 1}
    assert labels.drop(columns=column).isna().all(axis=None)


def test_repeated_ids_in_a_plain_table_are_told_apart_by_text_or_order(saved):
    by_text = saved("id,statement,bias\ntwin,Training uses much energy.,0\n")
    assert read_labels(by_text, STATEMENTS).index.tolist() == [5]
    with pytest.warns(ImpactbookWarning, match="1 empty statement: id 'gap'"):
        labels = read_labels(saved(STATEMENTS[["id"]].assign(bias=[0] * 5 + [1, 0])), STATEMENTS)
    assert labels["risk_bias"].to_dict() == {0: 0, 1: 0, 2: 0, 4: 0, 5: 1, 6: 0}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,bias\nnobody,0\n", "row 2, column id.*'nobody'"),
        ("id,bias\ntwin,0\n", "row 2, column id: 2 statements"),
        ("id,statement,bias\n007,Another text.,0\n", "row 2, column statement"),
        ("id,bias,any_risk\n007,1,0\n", "row 2, column any_risk"),
        ("id,bias,risk_bias\n007,1,0\n", "two columns"),
        ("id,bias\n007,\n", "nothing is coded"),
        ("id,colour\n007,1\n", "no column is named for a code"),
        ("name,bias\n007,1\n", "no id column"),
    ],
)
def test_faults_of_a_plain_table(saved, table, message):
    with pytest.raises(ImpactbookError, match=message):
        read_labels(saved(table), STATEMENTS)
