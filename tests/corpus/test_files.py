"""One table, saved in many ways, gives one result; a file that cannot be read says why."""

import csv
import gzip
import io
import json
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from impactbook.corpus import limits
from impactbook.corpus.columns import Columns
from impactbook.corpus.files import read_statements
from impactbook.errors import ImpactbookError, ImpactbookWarning
from impactbook.resources import DATA

pytestmark = pytest.mark.filterwarnings("ignore::impactbook.errors.ImpactbookWarning")

IDS = ["007", "2111.01700", "c", "d"]
TEXTS = [
    "It could be misused, e.g. to track people; we urge care.",
    '"Fair" scores may hurt Zoë’s group — “badly”.\nWe audit them.',
    "N/A",
    "None",
]
TABLE = pd.DataFrame({"id": IDS, "title": ["Café", "A, B", "C", "D"], "statement": TEXTS})
ROWS = [list(TABLE), *TABLE.to_numpy().tolist()]
RECORDS = TABLE.to_dict("records")


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def as_xlsx(edit=lambda sheet: None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(sheet)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def as_zip(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def as_ods(rows, repeats=1):
    def cell(text):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def read_from(folder, name, content, **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_statements(folder / name, **options).to_dict("list")


@pytest.fixture
def read(tmp_path):
    return lambda name, content, **options: read_from(tmp_path, name, content, **options)


ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
SAME_TABLE = {
    **{f"{encoding}.csv": as_csv().encode(encoding) for encoding in ENCODINGS},
    "semicolons.csv": as_csv(delimiter=";"),
    "pipes.dat": as_csv(delimiter="|"),
    "commas.TSV": as_csv(quoting=csv.QUOTE_ALL),
    "unicode-text.txt": as_csv(delimiter="\t").replace("\n", "\r\n").encode("utf-16"),
    "cr.csv": as_csv().replace("\n", "\r"),
    "hint.csv": "sep=;\n" + as_csv(delimiter=";"),
    "title.csv": "Impact statements\n\n" + as_csv(delimiter=";"),
    "metadata.csv": "Title,Our corpus,\nExported,today,\n" + as_csv(),
    "gaps.csv": as_csv([[], [" ID ", "Title\xa0", "STATEMENT"], ["", "", ""], *ROWS[1:], [" "]]),
    "trailing.csv": as_csv([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "joined.csv": as_csv(ROWS[:3]) + "\ufeff" + as_csv([ROWS[0], *ROWS[3:]]),
    "backslashes.csv": as_csv(quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    "index.csv": TABLE.to_csv(),
    "fenced.csv": f"```csv\n{as_csv()}```\n",
    "plain.xlsx": as_xlsx(Data=ROWS),
    "offset.xlsx": as_xlsx(
        Notes=[["Read me"]], Data=[["Statements"], [], *([None, *r] for r in ROWS)]
    ),
    "plain.ods": as_ods(ROWS),
    "workbook.csv": as_xlsx(Data=ROWS),
    "text.xlsx": as_csv(),
    "plain.parquet": TABLE.to_parquet(),
    "indexed.parquet": TABLE.set_index("id").to_parquet(),
    **{
        f"{o}.json": TABLE.to_json(orient=o)
        for o in ("records", "columns", "index", "split", "table")
    },
    **{f"keyed-{o}.json": TABLE.set_index("id").to_json(orient=o) for o in ("columns", "index")},
    "lists.json": json.dumps(TABLE.to_dict("list")),
    "rows.json": json.dumps(ROWS),
    "wrapped.json": json.dumps({"title": "Corpus", "tags": ["a"], "result": {"papers": RECORDS}}),
    "nested.json": json.dumps(
        [
            {"id": i, "content": {"title": {"value": t}, "statement": {"value": s}}}
            for i, t, s in ROWS[1:]
        ]
    ),
    "lines.jsonl": "\r\n\r\n".join(json.dumps(row | {"score": float("nan")}) for row in RECORDS),
    "lines.json": TABLE.to_json(orient="records", lines=True).encode("utf-16"),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_the_same_table_however_it_was_saved(read, name):
    assert read(name, SAME_TABLE[name]) == TABLE.assign(link="").to_dict("list")


SAME_TEXTS = {
    "one-column.csv": as_csv([["text"], *zip(TEXTS)]),
    "semicolon-excel.csv": as_csv([["text"], *zip(TEXTS)], delimiter=";"),
    "other-name.csv": as_csv([["Answer"], *zip(TEXTS)]),
    "titled.csv": as_csv([["Statements"], [], ["text"], *zip(TEXTS), ["  "]]),
    "no-header.csv": as_csv(zip(TEXTS)),
    "no-header.xlsx": as_xlsx(Data=zip(TEXTS)),
    "strings.json": json.dumps(TEXTS),
    "strings.jsonl": "\n".join(map(json.dumps, TEXTS)),
    "wrapped.json": json.dumps({"id": "corpus", "statements": TEXTS}),
    "counted.json": TABLE[["statement"]].to_json(orient="index"),
    "paragraphs.txt": "Our papers\r\n\r\n" + " \r\n\r\n".join(TEXTS),
}


@pytest.mark.parametrize("name", SAME_TEXTS)
def test_statements_alone_are_numbered(read, name):
    table = read(name, SAME_TEXTS[name])
    assert (table["id"], table["statement"]) == (["1", "2", "3", "4"], TEXTS)


def test_json_from_id_to_text_and_a_single_record(read):
    table = read("a.json", json.dumps(dict(zip(IDS, TEXTS, strict=True))))
    assert (table["id"], table["statement"]) == (IDS, TEXTS)
    record = {"id": "p", "statement": ["One.", "Two."], "authors": ["A"]}
    assert read("a.json", json.dumps(record))["statement"] == ["One.\nTwo."]


@pytest.mark.parametrize(
    "content",
    [
        as_xlsx(Data=[["id", "text"], [1, "A."], [2.0, "B."], [2111.017, "C."]]),
        pd.DataFrame({"id": [1, 2, 2111.017], "text": list("ABC")}).to_parquet(),
        '[{"id": 1, "text": "A"}, {"id": 2.0, "text": "B"}, {"id": 2111.017, "text": "C"}]',
    ],
    ids=["xlsx", "parquet", "json"],
)
def test_numbers_as_ids(read, content):
    assert read("table", content)["id"] == ["1", "2", "2111.017"]


def test_a_workbook_is_read_as_it_looks(read):
    def style(sheet):
        sheet["A2"].number_format = "000"
        sheet.merge_cells("B2:B3")

    content = as_xlsx(style, Data=[["id", "venue", "text"], [7, "ICML", "A."], [8, None, "B."]])
    table = read("a.xlsx", content, columns=Columns(groups=("venue",)))
    assert (table["id"], table["group:venue"]) == (["007", "8"], ["ICML", "ICML"])


def test_quotation_marks_in_a_tsv_without_quoting(read):
    assert read("a.tsv", 'id\ttext\n1\t"Fair" is vague.\n')["statement"] == ['"Fair" is vague.']


def test_an_empty_statement_in_a_single_column_is_kept(read):
    assert read("a.csv", 'text\nA.\n""\n\nB.\n')["statement"] == ["A.", "", "B."]


def test_a_cell_longer_than_the_csv_modules_default_limit(read):
    assert read("a.csv", "id,text\n1," + "a" * 200_000)["statement"] == ["a" * 200_000]


@pytest.mark.parametrize(
    ("name", "content", "option", "texts"),
    [
        ("a.xlsx", as_xlsx(A=[["text"], ["A."]], B=[["text"], ["B."]]), {"sheet": "b"}, ["B."]),
        (
            "a.csv",
            "text\nЭто очень опасно.".encode("cp1251"),
            {"encoding": "cp1251"},
            ["Это очень опасно."],
        ),
    ],
    ids=["sheet", "encoding"],
)
def test_the_option_in_the_message_settles_the_doubt(read, name, content, option, texts):
    with pytest.raises(ImpactbookError, match=f"--{next(iter(option))}"):
        read(name, content)
    assert read(name, content, **option)["statement"] == texts


def test_columns_and_a_delimiter_named_by_the_user(read):
    options = {"columns": Columns(text="answer", id="ref"), "delimiter": "~"}
    table = read("a.txt", "Survey\nRef~Answer\n01~Yes, it is.\n", **options)
    assert (table["id"], table["statement"]) == (["01"], ["Yes, it is."])


WARNINGS = {
    "cp1252.csv": (SAME_TABLE["cp1252.csv"], "read as cp1252; --encoding"),
    "title.csv": (SAME_TABLE["title.csv"], "above the header: 'Impact statements'"),
    "joined.csv": (SAME_TABLE["joined.csv"], "repeated: row 4"),
    "sheets.xlsx": (SAME_TABLE["offset.xlsx"], "sheet 'Data' and not 'Notes'"),
    "no-header.csv": (SAME_TEXTS["no-header.csv"], "no header"),
    "short.csv": ("id,text,year\n1,A.,2020\n2,B\n", "1 short row as empty: row 3"),
    "spilled.csv": ("id,text,\n1,Yes, it is.\n", "Row 2 has cells to the right"),
    "shifted.csv": ("title,text,note\nA,B.,\nC, D,E.,\n", "Row 3 has more delimiters"),
    "paragraphs.txt": ("One.\n\nTwo.", "2 statements, one a paragraph; --split"),
    "headings.txt": ("One.\n\nPaper two\n\nTwo.", "look like headings: 'Paper two'"),
}


@pytest.mark.parametrize("name", WARNINGS)
def test_what_was_skipped_or_guessed_is_reported(read, name):
    content, message = WARNINGS[name]
    with pytest.warns(ImpactbookWarning, match=message):
        read(name, content)


def shared_text_used_often():
    cells = '<row><c t="s"><v>0</v></c></row>' * 1000
    return as_zip(
        {
            "xl/workbook.xml": "",
            "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>",
            "xl/worksheets/sheet1.xml": f"<sheetData>{cells}</sheetData>",
        }
    )


REFUSED = {
    "empty.csv": ("\n", "it is empty"),
    "empty.txt": ("", "it is empty"),
    "empty.json": ("[]", "it is empty"),
    "header.csv": ("id,text\n", "no statements"),
    "no-header.csv": (as_csv(ROWS[1:]), "no header"),
    "ragged.csv": ("id,text\n1,A.\n2,Yes, it is.\n", "row 3 has 3 cells.*--delimiter"),
    "unclosed.csv": ('id,text\n1,A.\n2,"B.\n3,C.\n', "quote in row 3 is not closed"),
    "unclosed.tsv": ('id\ttext\n1\t"B.\n2\t"C."\n', "quote in row 2 is not closed"),
    "twice.csv": ("text,text\nA.,B.\n", "different names"),
    "mixed.csv": ("text\nZoë’s\n".encode() + b"caf\xe9\n", "line 3 is cut off or in another"),
    "gbk.csv": ("text\n“Fair” isn’t “safe”.".encode("gbk"), "encoding is unclear"),
    "surrogate.json": ('[{"\\ud800": 1, "a": 2}]', "--text-column"),
    "junk.csv": (bytes(range(256)) * 4, "not text"),
    "zeros.txt": (bytes(100), "not text"),
    "packed.csv": (gzip.compress(b"text\nA."), "compressed"),
    "paper.txt": (b"%PDF-1.7", "PDF"),
    "page.xls": ("<!DOCTYPE html><html>", "HTML"),
    "letter.docx": (as_zip({"word/document.xml": ""}), "archive or a document"),
    "cut.xlsx": (as_xlsx(Data=ROWS)[:2000], "damaged or cut off"),
    "cut.xls": (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or cut off"),
    "cut.parquet": (TABLE.to_parquet()[:-20], "damaged or cut-off"),
    "cut.jsonl": ('{"text": "A."}\n{"text": "B', "line 2, column 10 is not valid JSON"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "keys.json": ('{"a": "A.", "a": "B."}', "two values for the key 'a'"),
    "splits.json": (json.dumps({"train": RECORDS, "test": RECORDS}), "several tables"),
    "uneven.json": ('{"id": [1], "text": ["A.", "B."]}', "'id' is not as long as 'text'"),
    "sparse.xlsx": (as_xlsx(lambda sheet: sheet.cell(1_000_000, 16_000, 1), Data=ROWS), "limits"),
    "shared.xlsx": (shared_text_used_often(), "unpacks to more"),
    "repeated.ods": (as_ods(ROWS, repeats=10**9), "limits"),
    "wide.csv": ("text" + ",a" * 20_000 + "\nA.\n", "16,384 columns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_gets_one_clear_line(read, name):
    content, message = REFUSED[name]
    with pytest.raises(ImpactbookError, match=message) as caught:
        read(name, content)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("option", ["encoding", "delimiter", "split", "sheet"])
def test_a_wrong_value_of_an_option(read, option):
    content = SAME_TABLE["plain.xlsx"] if option == "sheet" else as_csv()
    with pytest.raises(ImpactbookError, match=f"--{option}.*'other'"):
        read("a.csv", content, **{option: "other"})


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("MAX_FILE_BYTES", "index.csv"),
        ("MAX_EXPANDED_BYTES", "plain.xlsx"),
        ("MAX_EXPANDED_BYTES", "plain.parquet"),
        ("MAX_TABLE_CELLS", "index.csv"),
        ("MAX_TABLE_CELLS", "records.json"),
        ("MAX_TABLE_CELLS", "plain.parquet"),
    ],
)
def test_limits_hold_in_each_format(read, monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(ImpactbookError, match="limit"):
        read(name, SAME_TABLE[name])


@given(
    st.sampled_from(sorted(SAME_TABLE)), st.floats(0, 1), st.integers(0, 20), st.binary(max_size=3)
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, name, at, cut, junk):
    content = SAME_TABLE[name]
    data = content.encode() if isinstance(content, str) else content
    start = int(at * len(data))
    try:
        table = read_from(
            tmp_path_factory.getbasetemp(), name, data[:start] + junk + data[start + cut :]
        )
    except ImpactbookError as error:
        assert "\n" not in str(error)
    else:
        assert list(table) == ["id", "title", "link", "statement"]


LONG = "This sentence has five words. " * 7 + "End."


@pytest.mark.parametrize(
    ("text", "split", "expected"),
    [
        ("One statement,\nwrapped.", None, ["One statement,\nwrapped."]),
        (
            "We use\ntext, images, audio\nand more.",
            None,
            ["We use\ntext, images, audio\nand more."],
        ),
        ("6 Broader Impact\n\nOne.\n\nTwo.", None, ["One.\n\nTwo."]),
        ("N/A\n\nTwo.", None, ["N/A", "Two."]),
        (f"{LONG}\n{LONG}\n", None, [LONG, LONG]),
        ("One.\n\nTwo.\n", "none", ["One.\n\nTwo."]),
        ("One.\nTwo.\n\nThree.", "lines", ["One.", "Two.", "Three."]),
        (f"{LONG}\n{LONG}", "paragraphs", [f"{LONG}\n{LONG}"]),
    ],
)
def test_how_a_text_file_is_divided(read, text, split, expected):
    table = read("paper.txt", text, split=split)
    assert table["statement"] == expected
    assert table["id"][0] == ("paper" if len(expected) == 1 else "1")


def test_the_bundled_abstracts_are_a_title_and_19_paragraphs():
    with pytest.warns(ImpactbookWarning, match="title: 'NeurIPS 2023 Papers'"):
        assert len(read_statements(DATA / "sample" / "neurips-2023-abstracts.txt")) == 19


def test_a_folder_has_one_statement_a_file_in_natural_order(tmp_path):
    files = {"p10.txt": b"C.", "P2.TXT": "B.\r\n\r\nZoë.\r\n".encode("utf-16"), "007.md": b""}
    for name, content in {**files, "README.md": b"Hi.", "a.csv": b"", ".hidden.txt": b""}.items():
        (tmp_path / name).write_bytes(content)
    with pytest.warns(ImpactbookWarning, match=r"Skipped 2 items.*'a.csv', 'README.md'"):
        table = read_statements(tmp_path)
    assert table["id"].tolist() == ["007", "P2", "p10"]
    assert table["statement"].tolist() == ["", "B.\n\nZoë.", "C."]


def test_a_folder_without_texts_and_a_missing_file(tmp_path):
    (tmp_path / "a.csv").touch()
    with pytest.raises(ImpactbookError, match=r"no \.txt.*'a.csv'"):
        read_statements(tmp_path)
    with pytest.raises(ImpactbookError, match=r"Cannot read .*b\.csv"):
        read_statements(tmp_path / "b.csv")
