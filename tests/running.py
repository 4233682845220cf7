"""Run the command line as a user does, and read what it built."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup

# For tests in a browser: at a desk and on a phone, from disk and from a sub-path.
EVERYWHERE = [
    pytest.mark.parametrize("width", [1280, 375]),
    pytest.mark.parametrize("where", ["disk", "web"]),
]


def run(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "impactbook", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
    )


def build(out, *arguments, **environment):
    result = run("build", *arguments, "--out", out, cwd=out.parent, **environment)
    assert result.returncode == 0, result.stderr
    return out


def jupyter_book(sources, *options, **environment):
    command = ["-c", "from jupyter_book.cli.main import main; main()", "build", ".", *options]
    return subprocess.run(
        [sys.executable, *command], cwd=sources, env=os.environ | environment, capture_output=True
    )


@contextmanager
def serving(server):
    """Run a loopback server for a command to talk to."""
    with server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def assert_one_line_error(result, *causes):
    errors = [line for line in result.stderr.splitlines() if not line.startswith("Warning: ")]
    assert result.returncode != 0
    assert len(errors) == 1, result.stderr
    assert all(cause in errors[0] for cause in causes), errors[0]


def numbers(book):
    return json.loads((book / "numbers.json").read_text(encoding="utf-8"))


def pages(book):
    return sorted(path for path in book.rglob("*.html") if "_static" not in path.parts)


def _without_colours(code):
    """They are most of a page, and slow to parse."""
    return re.sub("</?span[^>]*>", "", code[0])


def article(page):
    html = re.sub("(?s)<pre>.*?</pre>", _without_colours, page.read_text(encoding="utf-8"))
    whole = BeautifulSoup(html, "html.parser")
    return whole.select_one("article") or whole.main


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def compiled(body, folder, engine="pdflatex", bibtex=False):
    """The log of a plain LaTeX article with this body, which must compile."""
    if not (shutil.which(engine) and shutil.which("bibtex")):
        pytest.skip(f"needs {engine} and bibtex")
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (folder / "main.tex").write_text(f"{preamble}\n{body}\n\\end{{document}}\n", encoding="utf-8")
    latex = [engine, "-interaction=nonstopmode", "-halt-on-error", "main"]
    for command in [latex, ["bibtex", "main"], latex, latex] if bibtex else [latex]:
        result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        assert result.returncode == 0, result.stdout[-1500:]
    return result.stdout
