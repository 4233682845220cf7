"""Build the book: measure, run the notebooks, typeset, publish."""

import errno
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from impactbook.children import python_command
from impactbook.corpus.editions import Source
from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.report import search
from impactbook.report.articles import read_articles
from impactbook.report.citation import Imprint
from impactbook.report.disk import tells_of_full_disk
from impactbook.report.escaping import uncoloured
from impactbook.report.kernels import kernels
from impactbook.report.manifest import listed
from impactbook.report.publish import check_destination, publish
from impactbook.report.temporary import temporary_workspace
from impactbook.report.workspace import Workspace
from impactbook.resources import BOOK_SOURCES
from impactbook.text import printable


def build(source: Source, out: Path, sources: Path, imprint: Imprint, **options: Any) -> None:
    """`sources` holds the notebooks and pages; `options` are those of `open_study`."""
    imprint = imprint.checked()
    check_destination(out)
    for path in options.get("labels") or []:
        if any((out / name).resolve() == Path(path).resolve() for name in listed(out)):
            raise ImpactbookError(f"The book would replace {path}. Move it out of {out} first")
    for name in BOOK_SOURCES:
        if not (sources / name).exists():
            raise ImpactbookError(
                f"{sources} has no {name}. 'impactbook notebooks DIR' makes a folder to build from"
            )
    with temporary_workspace() as workspace:
        write_pages(source, sources.resolve(), workspace, imprint, **options)
        _typeset(workspace)
        finish(workspace, out)


def write_pages(
    source: Source, sources: Path, workspace: Workspace, imprint: Imprint, **options: Any
) -> None:
    with kernels(workspace) as supply:
        from impactbook.report.staging import stage  # loads its libraries while the kernels do

        stage(source, sources, workspace, supply, imprint, options)


def finish(workspace: Workspace, out: Path) -> None:
    (workspace.html / ".buildinfo").unlink(missing_ok=True)  # a hash of local paths
    shutil.copytree(workspace.downloads, workspace.html, dirs_exist_ok=True)
    if (workspace.html / search.FILE).exists():  # other builders write no pages
        articles = read_articles(workspace)
        (workspace.html / search.FILE).write_bytes(search.search_index(articles).encode())
        if (citation := workspace.load_citation()).pdf:
            from impactbook.report.pdf.book import write_pdf

            with progress("Writing the PDF", None):
                write_pdf(articles, citation, workspace)
    publish(workspace.html, out)


def _typeset(workspace: Workspace) -> None:
    command = python_command("from jupyter_book.cli.main import main; main()")
    command += ["build", str(workspace.pages), "--path-output", str(workspace.root)]
    with (
        progress("Typesetting", None),
        subprocess.Popen(
            [*command, "-q", "-W", "-n", "--keep-going"],
            env=workspace.environment() | {"TMPDIR": str(workspace.root)},  # for its crash log
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            _, log = process.communicate()
        finally:
            process.kill()
            process.wait()  # or it could write to the workspace while that is being removed
    if process.returncode and tells_of_full_disk(log):
        raise OSError(errno.ENOSPC, "No space left on device")
    if process.returncode:
        raise ImpactbookError(f"Jupyter Book failed: {_first_problem(log, workspace)}")


def _first_problem(log: str, workspace: Workspace) -> str:
    lines = uncoloured(log).strip().splitlines() or ["it gave no reason"]
    line = next((line for line in lines if re.search("WARNING|ERROR|CRITICAL", line)), lines[-1])
    line = line.replace(str(workspace.pages), "").replace("\\", "/").lstrip("/")
    return printable(re.sub(r"^(notebooks/.+?)\.md(:\d*)?", r"\1.ipynb", line), 400)
