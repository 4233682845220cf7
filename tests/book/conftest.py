import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pandas as pd
import pytest
from filelock import FileLock
from made_corpora import HOSTILE, hostile_corpus
from playwright.sync_api import Error, sync_playwright
from running import build, run, serving

from impactbook.coding.schemes import load_scheme
from impactbook.coding.sheets.marks import sheet_codes


@pytest.fixture(scope="session")
def books_root(tmp_path_factory, request):
    root = tmp_path_factory.getbasetemp()
    return root.parent if hasattr(request.config, "workerinput") else root


@pytest.fixture(scope="session")
def shared(books_root):
    """Make a book once for the whole run, however many processes the tests are spread over."""

    def book(name, make):
        out = books_root / name / "book"
        out.parent.mkdir(exist_ok=True)
        with FileLock(books_root / f"{name}.lock"):
            return out if (out / "index.html").exists() else make(out)

    return book


@pytest.fixture(scope="session")
def sample_book(shared):
    def make(out):
        return build(out, "--pdf", IMPACTBOOK_DATA=str(out.parent / "nothing"), PYTHONHASHSEED="1")

    return shared("sample", make)


@pytest.fixture(scope="session")
def full_book(shared, downloads):
    return shared("full", lambda out: build(out, "neurips-2020", "--pdf"))


@pytest.fixture(scope="session")
def own_book(shared):
    return shared("own", make_own_book)


def make_own_book(out):
    """A user's corpus with groups, years, two coders and a new code, and markup throughout."""
    folder = out.parent
    table, codebook, corpus = folder / "papers.csv", folder / "codes.csv", hostile_corpus()
    corpus.to_csv(table, index=False)
    own = {"code": ["farming"], "name": [f"Farms {HOSTILE}"], "definition": [f"={HOSTILE}"]}
    pd.DataFrame(own).to_csv(codebook, index=False)
    sheets = [folder / "first.csv", folder / "second.csv"]
    drawn = run("label", table, "--size", 30, "--codebook", codebook, "--out", sheets[0])
    assert drawn.returncode == 0
    labels = pd.read_csv(sheets[0], dtype=str, keep_default_na=False)
    labels[list(sheet_codes(load_scheme()))] = 0
    for code, word in {"surveillance": "surveillance", "bias": "biases", "farming": "farm"}.items():
        labels[code] = labels["statement"].str.contains(word).astype(int)
    labels.to_csv(sheets[0], index=False)
    labels.loc[:1, "bias"] = 1 - labels["bias"]
    labels.to_csv(sheets[1], index=False)
    options = ["--group", corpus.columns[4], "--time", "year", "--codebook", codebook]
    options += ["--labels", sheets[0], "--labels", sheets[1], "--reference-group", "=1+1"]
    imprint = ["--title", f"Ours {HOSTILE}", "--author", HOSTILE, "--author", "Our β Lab", "--pdf"]
    imprint += ["--url", "https://example.org/ours", "--doi", "10.1234/a_b", "--book-version", "2"]
    return build(out, table, *options, *imprint)


@pytest.fixture(params=["sample_book", "full_book", "own_book"])
def book(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error:
            if os.environ.get("IMPACTBOOK_REQUIRE_BROWSER"):
                raise
            pytest.skip("needs Chromium on the PATH, or `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def width():
    return 360


@pytest.fixture
def tab(browser, width):
    """In dark mode. An error, a failed request or an outside one fails the test."""
    context = browser.new_context(
        viewport={"width": width, "height": 740}, color_scheme="dark", has_touch=width < 500
    )
    page, problems = context.new_page(), []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    context.route(
        lambda url: url.startswith("http") and urlsplit(url).hostname != "127.0.0.1", refuse
    )
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    page.set_default_timeout(15_000)
    yield page
    context.close()
    assert problems == []


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def served(books_root):
    """A book's address under a sub-path of a loopback server."""
    handler = partial(Quiet, directory=books_root)
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as server:
        root = f"http://127.0.0.1:{server.server_port}"
        yield lambda book: f"{root}/{book.relative_to(books_root).as_posix()}/"


@pytest.fixture
def visit(tab, served, where):
    """Open a page of a book, from disk or from a sub-path."""
    return lambda book, page: tab.goto(
        (served(book) if where == "web" else f"{book.as_uri()}/") + page
    )
