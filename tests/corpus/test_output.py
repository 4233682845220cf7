import csv
import io
import os
import stat
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from impactbook.corpus.files import read_statements
from impactbook.corpus.output import csv_text, write_file
from impactbook.errors import ImpactbookError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX devices and permissions")


def cells(*values):
    text = csv_text(pd.DataFrame({"a": values}, dtype=object))
    return [row[0] for row in csv.reader(io.StringIO(text, newline=""))][1:]


def test_numbers_are_unrounded_and_missing_values_empty():
    frame = pd.DataFrame(
        {"n": pd.array([1, None], "Int64"), "x": [-1 / 3, np.nan], "t": ["a, b", None]},
        index=[5, 9],
    )
    assert csv_text(frame) == 'n,x,t\n1,-0.3333333333333333,"a, b"\n,,\n'
    assert cells(np.float64("nan"), np.float64(-1.5), pd.NaT) == ["", "-1.5", ""]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "\rx", "- a list"]
)
def test_a_formula_stays_text(text):
    assert cells(text) == [f"'{text}"]


@pytest.mark.parametrize("text", ["-3.2", "+1e5", "007", "-AY7c_3f", "a=b", "'tis", "2111.01700"])
def test_numbers_and_ordinary_ids_are_as_given(text):
    assert cells(text) == [text]


def test_a_header_is_guarded_too():
    assert csv_text(pd.DataFrame(columns=["id", "=A1"])) == "id,'=A1\n"


def test_characters_that_no_file_should_hold_are_replaced():
    assert cells("a\ud800b", "a\0b") == ["a\ufffdb", "a\ufffdb"]


@given(st.lists(st.text("'=+-@ \t\n,;\"a1é", min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_our_reader_gets_back_what_was_written(tmp_path_factory, texts):
    ids = [f"={row}" for row in range(len(texts))]
    table = pd.DataFrame({"id": ids, "title": "@T", "statement": texts, "status": "found"})
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    write_file(path, csv_text(table).encode())
    assert read_statements(path)[table.columns].to_dict("list") == table.to_dict("list")


def test_folders_are_made_and_a_file_is_replaced(tmp_path):
    path = tmp_path / "a" / "b" / "out.csv"
    write_file(path, b"old")
    write_file(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"new"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError(28, "No space left on device")

    write_file(tmp_path / "out.csv", b"old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(ImpactbookError, match=r"out\.csv: No space left"):
        write_file(tmp_path / "out.csv", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_path_that_cannot_be_a_file(tmp_path):
    with pytest.raises(ImpactbookError, match="it is a folder"):
        write_file(tmp_path, b"")
    (tmp_path / "file").touch()
    with pytest.raises(ImpactbookError, match="path is a file"):
        write_file(tmp_path / "file" / "out.csv", b"")


@posix_only
def test_permissions_are_those_of_any_file(tmp_path):
    (tmp_path / "plain").touch()
    write_file(tmp_path / "new", b"")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain").stat().st_mode
    (tmp_path / "new").chmod(0o640)
    write_file(tmp_path / "new", b"again")
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o640


@posix_only
def test_streams_are_written_to_and_not_replaced(tmp_path, capfd):
    write_file(Path("/dev/stdout"), b"shown")
    assert capfd.readouterr().out == "shown"
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_file(tmp_path / "pipe", b"piped")
        assert pipe.read() == b"piped"
