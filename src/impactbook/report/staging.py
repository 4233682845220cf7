"""Assemble what Jupyter Book reads: the chapters, the prose pages and the contents."""

import gc
import json
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
import pyarrow
import yaml
from nbformat import NotebookNode

from impactbook.compat.study import is_wanted
from impactbook.corpus.downloads import fetch_all, file_sha256
from impactbook.corpus.editions import Source, edition_of
from impactbook.corpus.messages import counted, warn
from impactbook.errors import ImpactbookError
from impactbook.report import explorer, glossary, record
from impactbook.report.citation import Citation, Imprint
from impactbook.report.cropping import cropped_pdf, cropped_svg
from impactbook.report.files import book_files
from impactbook.report.kernels import Kernels
from impactbook.report.numbers import merged
from impactbook.report.pages import Chapter, chapter_from
from impactbook.report.prose import ProsePages
from impactbook.report.running import kernels_at_once, run_notebooks
from impactbook.report.workspace import Workspace, save
from impactbook.study.grouping import warn_of_pooling
from impactbook.study.opening import open_study
from impactbook.study.study import Study

CELL_SECONDS = 300
_EXPLORER = "book/explorer"
_PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")


def stage(
    source: Source,
    sources: Path,
    workspace: Workspace,
    kernels: Kernels,
    imprint: Imprint,
    options: dict[str, Any],
) -> None:
    """`sources` holds the notebooks and pages; `options` are those of `open_study`."""
    contents, names = _read_contents(sources / "_toc.yml")
    notebooks = {
        name: _read_notebook(sources / f"{name}.ipynb")
        for name in names
        if not (sources / f"{name}.md").exists()
    }
    workspace.save_study(_measured(source, options))
    study = workspace.load_study()  # which takes almost no memory while the kernels need it
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    built = record.build_record(source, study, sources, list(notebooks), options)
    as_shipped = all(each["state"] == record.SHIPPED for each in built["notebooks"].values())
    workspace.save_citation(citation := Citation.of(study, imprint, as_shipped))
    if _EXPLORER in names and _reads_todays_data(sources / f"{_EXPLORER}.md"):
        workspace.explorer_mark.touch()

    wanted = {name: each for name, each in notebooks.items() if is_wanted(each, study)}
    run_notebooks(
        {sources / f"{name}.ipynb": notebook for name, notebook in wanted.items()},
        kernels,
        at_once=kernels_at_once(len(study.rows)),
        seconds=_cell_seconds(sources / "_config.yml", study),
    )
    written = {name: chapter_from(PurePosixPath(name), each) for name, each in wanted.items()}
    chapters = {name: chapter for name, chapter in written.items() if chapter.text}
    left_out = notebooks.keys() - chapters.keys()
    _copy_files(sources, chapters, workspace)
    _place_figures(chapters, workspace)
    prose = ProsePages(study, chapters, sources, contents, citation, built)
    pages = {
        name: chapters[name].text if name in chapters else prose.render(f"{name}.md")
        for name in names
        if name not in left_out
    }
    for name, text in pages.items():
        save(workspace.pages / f"{name}.md", text.encode())

    for part in contents["parts"]:
        part["chapters"] = [entry for entry in part["chapters"] if entry["file"] not in left_out]
    contents["parts"] = [part for part in contents["parts"] if part["chapters"]]
    save(workspace.pages / "_toc.yml", yaml.safe_dump(contents).encode())
    links = glossary.linked_names(study, pages.get(glossary.PAGE, ""))
    save(workspace.code_links, json.dumps(links).encode())

    numbers = merged(
        [*(n for chapter in chapters.values() for n in chapter.numbers), *prose.numbers]
    )
    for name, content in book_files(study, chapters, numbers, citation, built, workspace).items():
        save(workspace.downloads / name, content)


def _measured(source: Source, options: dict[str, Any]) -> Study:
    # First, so that a file which only the last chapter reads cannot fail the build late.
    downloads = {path.name: file_sha256(path) for path in fetch_all(edition_of(source).downloads)}
    study = open_study(source, **options)
    study.hashes = downloads | study.hashes
    _advise(study)
    return study


def _advise(study: Study) -> None:
    """What the builder should know, but would have to find in the book."""
    if not study.has("venue"):
        warn_of_pooling(study.groups, study.compared_groups)
    if len(study.statements) == 1:
        warn("A book of one statement says little. For one draft, run: impactbook review FILE")
    if study.coding.coders and (disputed := int(study.coding.coders.disputed.sum(axis=None))):
        warn(
            f"The coders differ on {counted(disputed, 'mark')}, which count as their mean. To "
            "settle them, fill in a copy of the book's disagreements.xlsx, and add it to --labels"
        )


def _reads_todays_data(page: Path) -> bool:
    return page.exists() and Path(explorer.FILE).name.encode() in page.read_bytes()


def _place_figures(chapters: dict[str, Chapter], workspace: Workspace) -> None:
    """A page shows each figure without the note that its caption gives."""
    drawn = {slug: each for chapter in chapters.values() for slug, each in chapter.drawn.items()}
    for suffix, crop in {"svg": cropped_svg, "pdf": cropped_pdf}.items():
        for path in workspace.downloads.glob(f"figures/*.{suffix}"):
            kept = drawn[path.stem]["kept"] if path.stem in drawn else 1
            save(workspace.pages / "figures" / path.name, crop(path.read_bytes(), kept))
    for warning in sorted({each["warning"] for each in drawn.values()} - {""}):
        warn(warning)


def _copy_files(sources: Path, chapters: dict[str, Chapter], workspace: Workspace) -> None:
    """What the pages refer to: settings, styles, pictures, and the notebooks to download."""
    for name in [*(f"{name}.ipynb" for name in chapters), "book/references.bib"]:
        save(workspace.downloads / name, (sources / name).read_bytes())
    files = {name: file for chapter in chapters.values() for name, file in chapter.files.items()}
    for name, content in files.items():
        save(workspace.pages / name, content)
    own = [path for path in (sources / "book").rglob("*") if path.suffix != ".md"]
    own += [p for p in (sources / "notebooks").rglob("*") if p.suffix.lower() in _PICTURES]
    for path in filter(Path.is_file, [sources / "_config.yml", *own]):
        save(workspace.pages / path.relative_to(sources), path.read_bytes())


def _cell_seconds(config: Path, study: Study) -> int | None:
    """Jupyter Book's own setting, in which -1 is no limit. The default grows with the corpus."""
    try:
        given = (yaml.safe_load(config.read_bytes()).get("execute") or {}).get("timeout")
        seconds = CELL_SECONDS + len(study.rows) // 30 if given is None else int(given)
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise ImpactbookError(f"{config} must be YAML, with execute.timeout in seconds") from None
    return seconds if seconds > 0 else None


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
