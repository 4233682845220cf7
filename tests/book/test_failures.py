"""Builds of a one-chapter copy of the sources, which is quick to run and easy to break."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from running import article, assert_one_line_error, contents, jupyter_book, run

from impactbook.errors import ImpactbookError
from impactbook.report.temporary import temporary_workspace

COUNT = """
from impactbook.notebook import open_chapter
study, page = open_chapter()
page.answer(f"{page.number('words', int(study.statements['words'].sum()), 'Words'):word}.")
"""


def write_chapter(sources, code=COUNT, prose="# Mine"):
    notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)])
    nbformat.write(notebook, sources / "notebooks" / "mine.ipynb")


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "sources"
    assert run("notebooks", folder).returncode == 0
    (folder / "index.md").write_text("# Front\n")
    (folder / "_toc.yml").write_text(
        "{format: jb-book, root: index, parts: [{chapters: [{file: notebooks/mine}]}]}"
    )
    (folder / "one.txt").write_text("This work may help doctors.")
    write_chapter(folder)
    return folder


@pytest.fixture
def earlier_book(tmp_path):
    book = tmp_path / "book"
    book.mkdir()
    (book / "index.html").write_text("The earlier book")
    (book / ".impactbook-files").write_text("index.html\n")
    return book


@pytest.mark.parametrize(
    ("chapter", "cause"),
    [
        ({"code": "1 / 0"}, "cell 2: ZeroDivisionError"),
        ({"code": "import os; os._exit(1)"}, "kernel died"),
        ({"code": "raise OSError(28, 'No space left on device', 'a.csv')"}, "is full"),
        ({"prose": "# Mine\n\n[Lost](nowhere.md)"}, "nowhere"),
    ],
)
def test_a_failure_names_the_notebook_and_keeps_the_earlier_book(
    sources, earlier_book, chapter, cause
):
    before = contents(earlier_book)
    write_chapter(sources, **chapter)
    result = run("build", sources / "one.txt", "--notebooks", sources, "--out", earlier_book)
    assert_one_line_error(result, "mine.ipynb", cause)
    assert contents(earlier_book) == before


def test_a_cell_that_hangs_is_stopped(sources, tmp_path):
    write_chapter(sources, "while True: pass")
    config = sources / "_config.yml"
    config.write_text(config.read_text("utf-8").replace("# timeout: 600", "timeout: 2"), "utf-8")
    result = run("build", sources / "one.txt", "--notebooks", sources, "--out", tmp_path / "book")
    assert_one_line_error(result, "mine.ipynb was stopped in cell 2 after 2 seconds")


def test_a_full_temporary_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(ImpactbookError) as caught, temporary_workspace():
        raise OSError(errno.ENOSPC, "No space left on device")
    assert f"The disk is full at {tmp_path.resolve()}," in str(caught.value)
    assert not list(tmp_path.iterdir())


def stuck_build(sources, out, temporary, stuck_in="kernel"):
    """A build that has reached a C call which never returns and holds the GIL."""
    started = sources / "started"
    hang = f"import ctypes; open({str(started)!r}, 'w').close(); ctypes.PyDLL(None).sleep(600)"
    environment = os.environ | {"TMPDIR": str(temporary)}
    if stuck_in == "typesetting":  # a stand-in that is found before the real package
        (sources / "jupyter_book.py").write_text(hang)
        paths = filter(None, [str(sources), os.environ.get("PYTHONPATH")])
        environment["PYTHONPATH"] = os.pathsep.join(paths)
    else:
        write_chapter(sources, hang)
    code = "from impactbook.cli import main; main()"
    if stuck_in == "plain kernel":
        code = f"from impactbook.report import kernels; kernels.CAN_FORK = False; {code}"
    temporary.mkdir()
    arguments = ["build", sources / "one.txt", "--notebooks", sources, "--out", out]
    process = subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        env=environment,
        stderr=subprocess.PIPE,
        # A background job or nohup, such as this test run may be, inherits ignored signals.
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    )
    while not started.exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.1)
    return process


def assert_all_end(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    for _ in range(600):
        if not any(map(lives, processes)):
            return
        time.sleep(0.1)
    survivors = [(each.cmdline(), each.kill()) for each in processes if lives(each)]
    pytest.fail(f"These outlived the build: {survivors}")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("stop", "stuck_in"), [("SIGINT", "kernel"), ("SIGTERM", "typesetting"), ("SIGHUP", "kernel")]
)
def test_an_interrupted_build_keeps_the_earlier_book_and_leaves_nothing(
    sources, earlier_book, tmp_path, stop, stuck_in
):
    before = contents(earlier_book)
    process = stuck_build(sources, earlier_book, tmp_path / "t", stuck_in)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(getattr(signal, stop))
    _, errors = process.communicate(timeout=120)
    (only_message,) = errors.strip().splitlines()  # of the corpus, which has one statement
    assert process.returncode == 130 and b"impactbook review" in only_message
    assert contents(earlier_book) == before
    assert not list((tmp_path / "t").iterdir())
    assert_all_end(children)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a process in any C call")
@pytest.mark.parametrize("stuck_in", ["kernel", "plain kernel", "typesetting"])
def test_nothing_outlives_a_killed_build(sources, earlier_book, tmp_path, monkeypatch, stuck_in):
    temporary = tmp_path / "t"
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with stuck_build(sources, earlier_book, temporary, stuck_in) as process:
        children = psutil.Process(process.pid).children(recursive=True)
        with temporary_workspace():
            workspaces = len(list(temporary.glob("impactbook-*")))
        process.kill()
    assert children
    assert_all_end(children)
    assert workspaces == 2  # that of a running build is left alone
    with temporary_workspace() as workspace:
        assert list(temporary.glob("impactbook-*")) == [workspace.root]


def test_plain_jupyter_book_builds_afresh_and_fails_on_a_warning(sources):
    book = sources / "_build" / "html"
    assert jupyter_book(sources, IMPACTBOOK_SOURCE="one.txt").returncode == 0
    (sources / "one.txt").write_text("This work may help doctors and nurses.")
    assert jupyter_book(sources, IMPACTBOOK_SOURCE="one.txt").returncode == 0
    assert "7 words" in article(book / "notebooks" / "mine.html").get_text()

    before = contents(book)
    write_chapter(sources, prose="# Mine\n\n[Lost](nowhere.md)")
    failed = jupyter_book(sources, IMPACTBOOK_SOURCE="one.txt")
    assert failed.returncode != 0
    assert b"mine" in failed.stderr
    assert contents(book) == before
