"""Assemble what Jupyter Book reads: the chapters, the prose pages and the contents."""

import json
from pathlib import Path, PurePosixPath

import nbformat
import yaml
from nbformat import NotebookNode

from impactbook.corpus.output import csv_text
from impactbook.errors import ImpactbookError
from impactbook.report.explorer import explorer_script
from impactbook.report.kernels import run_notebooks
from impactbook.report.numbers import merged
from impactbook.report.pages import Chapter, chapter_from
from impactbook.report.prose import ProsePages
from impactbook.report.study import Study
from impactbook.report.workspace import METADATA_KEY, Workspace, save
from impactbook.resources import BOOK_SOURCES


def check_sources(sources: Path) -> None:
    for name in BOOK_SOURCES:
        if not (sources / name).exists():
            raise ImpactbookError(
                f"{sources} has no {name}. 'impactbook notebooks DIR' makes a folder to build from"
            )


def stage(study: Study, sources: Path, workspace: Workspace) -> None:
    contents, names = _read_contents(sources / "_toc.yml")
    notebooks = {
        name: _read_notebook(sources / f"{name}.ipynb")
        for name in names
        if not (sources / f"{name}.md").exists()
    }
    left_out = {name for name, notebook in notebooks.items() if not _applies(notebook, study)}
    chapters = _run_chapters(
        {name: notebook for name, notebook in notebooks.items() if name not in left_out},
        study,
        sources,
        workspace,
    )
    prose = ProsePages(study, chapters, sources)
    for name in names:
        if name not in left_out:
            text = chapters[name].text if name in chapters else prose.render(f"{name}.md")
            save(workspace.pages / f"{name}.md", text.encode())

    for part in contents["parts"]:
        part["chapters"] = [entry for entry in part["chapters"] if entry["file"] not in left_out]
    contents["parts"] = [part for part in contents["parts"] if part["chapters"]]
    save(workspace.pages / "_toc.yml", yaml.safe_dump(contents).encode())
    save(workspace.title_file, study.title.encode())
    for path in [sources / "_config.yml", *(sources / "book").rglob("*")]:
        if path.is_file() and path.suffix != ".md":
            save(workspace.pages / path.relative_to(sources), path.read_bytes())

    numbers = merged(
        [*(n for chapter in chapters.values() for n in chapter.numbers), *prose.numbers]
    )
    downloads = {
        "numbers.json": json.dumps(numbers, indent=1, allow_nan=False) + "\n",
        "measures.csv": csv_text(study.rows[study.dictionary["column"]]),
        "data-dictionary.csv": csv_text(study.dictionary),
        "book/explorer-data.js": explorer_script(study),
        "book/references.bib": (sources / "book" / "references.bib").read_text(encoding="utf-8"),
    }
    for name, text in downloads.items():
        save(workspace.downloads / name, text.encode())


def _run_chapters(
    notebooks: dict[str, NotebookNode], study: Study, sources: Path, workspace: Workspace
) -> dict[str, Chapter]:
    paths = {name: sources / f"{name}.ipynb" for name in notebooks}
    workspace.save_study(study)
    run_notebooks({paths[name]: notebook for name, notebook in notebooks.items()}, workspace)
    for name, path in paths.items():
        save(workspace.downloads / f"{name}.ipynb", path.read_bytes())
    return {name: chapter_from(PurePosixPath(name), notebooks[name]) for name in notebooks}


def _read_contents(path: Path) -> tuple[dict, list[str]]:
    try:
        contents = yaml.safe_load(path.read_text(encoding="utf-8"))
        files = [entry["file"] for part in contents["parts"] for entry in part["chapters"]]
        return contents, [contents["root"], *files]
    except (yaml.YAMLError, KeyError, TypeError):
        raise ImpactbookError(
            f"{path} must be YAML with a root and parts, each with chapters that name a file"
        ) from None


def _read_notebook(path: Path) -> NotebookNode:
    if not path.exists():
        raise ImpactbookError(
            f"_toc.yml names {path.stem}, but there is no {path} or .md beside it"
        )
    try:
        return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise ImpactbookError(f"{path} is not a valid notebook") from None


def _applies(notebook: NotebookNode, study: Study) -> bool:
    """A notebook's metadata may name a property that the study must have, such as `is_full`."""
    needs = notebook.metadata.get(METADATA_KEY, {}).get("needs")
    return needs is None or bool(getattr(study, needs))
