"""The corpora that the package knows by name, one file of data/editions each."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any

from impactbook.corpus.downloads import fetch, public_files
from impactbook.errors import ImpactbookError
from impactbook.resources import DATA

FOLDER = DATA / "editions"
DEFAULT = "sample"
OWN = "own"

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Group:
    """A way to divide the statements. Unless it says otherwise, it is adjusted for all others."""

    column: str
    meaning: str = "A group, as the corpus gives it"
    adjusted_for: list[str] | None = None


@dataclass(frozen=True)
class Edition:
    """docs/extending.md describes the fields."""

    key: str
    name: str
    scheme: str
    text: dict[str, str]
    title: str = ""
    author: str = ""
    venue: str = ""
    year: int | None = None
    statements: str = ""
    format: str = "table"
    labelled: bool = False
    reference: bool = False
    highlight: list[str] = field(default_factory=list)
    groups: dict[str, Group] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)

    @property
    def downloads(self) -> list[str]:
        used = {self.statements, *self.tables.values()}
        return [name for name in public_files() if name in used]

    def passage(self, name: str, **values: object) -> str:
        """What the book says of this corpus in one place, with its $names filled in."""
        return Template(self.text[name]).safe_substitute(values)


def edition_names() -> list[str]:
    return sorted({path.stem for path in FOLDER.glob("*.toml")} - {OWN})


def edition_of(source: object) -> Edition:
    """The edition of that name, or else a user's own. A Path is a path, whatever its name."""
    key = source if isinstance(source, str) and source in edition_names() else OWN
    defaults, given = _read(OWN), _read(key)
    fields = defaults | given | {"text": defaults["text"] | given.get("text", {})}
    try:
        fields["groups"] = {name: Group(**group) for name, group in given.get("groups", {}).items()}
        return Edition(key, **fields)
    except TypeError as error:
        raise ImpactbookError(f"{key}.toml is not an edition: {error}") from None


def locate(file: str) -> Path:
    """An edition's file: a download of data/sources.csv, or else a path inside data/."""
    return fetch(file) if file in public_files() else DATA / file


def _read(key: str) -> dict[str, Any]:
    try:
        return tomllib.loads((FOLDER / f"{key}.toml").read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise ImpactbookError(f"{key}.toml is not TOML: {error}") from None
