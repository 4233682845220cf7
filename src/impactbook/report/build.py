"""Build the book: measure, run the notebooks, typeset, publish."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from impactbook.corpus.sources import Source
from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.report.markup import one_line, uncoloured
from impactbook.report.preparation import prepare_study
from impactbook.report.publish import check_destination, publish
from impactbook.report.staging import check_sources, stage
from impactbook.report.workspace import Workspace


def build(source: Source, out: Path, sources: Path, **options: Any) -> None:
    """`sources` holds the notebooks and pages; `options` are those of `prepare_study`."""
    check_destination(out)
    check_sources(sources)
    study = prepare_study(source, **options)
    with tempfile.TemporaryDirectory(prefix="impactbook-", ignore_cleanup_errors=True) as root:
        workspace = Workspace(Path(root).resolve())
        stage(study, sources.resolve(), workspace)
        _typeset(workspace)
        finish(workspace, out)


def finish(workspace: Workspace, out: Path) -> None:
    (workspace.html / ".buildinfo").unlink(missing_ok=True)  # a hash of local paths
    shutil.copytree(workspace.downloads, workspace.html, dirs_exist_ok=True)
    publish(workspace.html, out)


def _typeset(workspace: Workspace) -> None:
    command = [
        sys.executable,
        "-P",
        "-c",
        "from jupyter_book.cli.main import main; main()",
        "build",
    ]
    command += [str(workspace.pages), "--path-output", str(workspace.root), "-q", "-W", "-n"]
    with progress("Typesetting", None):
        run = subprocess.run(
            [*command, "--keep-going"],
            env=workspace.environment(),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if run.returncode:
        raise ImpactbookError(f"Jupyter Book failed: {_first_problem(run.stderr, workspace)}")


def _first_problem(log: str, workspace: Workspace) -> str:
    lines = uncoloured(log).strip().splitlines() or ["it gave no reason"]
    line = next((line for line in lines if re.search("WARNING|ERROR|CRITICAL", line)), lines[-1])
    line = line.replace(str(workspace.pages), "").replace("\\", "/").lstrip("/")
    return one_line(re.sub(r"^(notebooks/.+?)\.md(:\d*)?", r"\1.ipynb", line), 400)
