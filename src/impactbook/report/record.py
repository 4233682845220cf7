"""build.json: what a book was built from, so that a rerun can be made and checked."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from impactbook import __version__
from impactbook.corpus.downloads import file_sha256
from impactbook.corpus.editions import OWN, Source
from impactbook.resources import SOURCES

if TYPE_CHECKING:
    from impactbook.study.study import Study

FILE = "build.json"
FORMAT = 1
SHIPPED, EDITED, ADDED = "as shipped", "edited", "added"
_FILE_OPTIONS = ("labels", "codebook")
_SINGULAR = {"groups": "group", "reference_groups": "reference_group"}


def build_record(
    source: Source, study: "Study", sources: Path, notebooks: list[str], options: dict[str, Any]
) -> dict[str, Any]:
    """It names files without their folders, which are the builder's own business."""
    states = {name: _notebook(sources, f"{name}.ipynb") for name in notebooks}
    key = study.edition.key
    arguments = [Path(source).resolve().name if key == OWN else key, *_arguments(options)]
    if any(each["state"] != SHIPPED for each in states.values()):
        arguments += ["--notebooks", "our-study"]
    return {
        "format": FORMAT,
        "version": __version__,
        "edition": key,
        "edition_name": study.edition.name,
        "classifier": study.classifier.name,
        "command": shlex.join(["impactbook", "build", *arguments]),
        "inputs": study.hashes,
        "notebooks": states,
    }


def _notebook(sources: Path, name: str) -> dict[str, str]:
    digest, shipped = file_sha256(sources / name), SOURCES / name
    if not shipped.exists():
        return {"sha256": digest, "state": ADDED}
    return {"sha256": digest, "state": SHIPPED if file_sha256(shipped) == digest else EDITED}


def _arguments(options: dict[str, Any]) -> list[str]:
    arguments = []
    for name, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and (name, value) != ("classifier", "linear"):
                flag = "--" + _SINGULAR.get(name, name).replace("_", "-")
                arguments += [flag, Path(value).name if name in _FILE_OPTIONS else str(value)]
    return arguments
