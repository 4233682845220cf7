"""Public files that are downloaded once, checked by hash and cached."""

import csv
import hashlib
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.resources import DATA

TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 100_000_000


class PublicFile(NamedTuple):
    file: str
    url: str
    sha256: str
    licence: str
    credit: str


def public_files() -> dict[str, PublicFile]:
    with (DATA / "sources.csv").open(encoding="utf-8", newline="") as rows:
        return {row["file"]: PublicFile(**row) for row in csv.DictReader(rows)}


def data_folder() -> Path:
    folder = os.environ.get("IMPACTBOOK_DATA") or platformdirs.user_cache_dir("impactbook")
    return Path(folder).expanduser().resolve()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(name: str) -> Path:
    """The checked local copy of a file in data/sources.csv, downloaded if it is missing."""
    source = public_files()[name]
    path = data_folder() / name
    if not path.exists():
        _download(source, path)
    elif file_sha256(path) != source.sha256:
        raise ImpactbookError(
            f"{path} is altered or cut off: its SHA-256 is not {source.sha256}. "
            f"Delete it to download it again, or replace it with {source.url}"
        )
    return path


def _download(source: PublicFile, path: Path) -> None:
    import requests

    print(f"Downloading {source.file} to {path.parent}", file=sys.stderr)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch) / source.file
            _stream(source, partial)
            if file_sha256(partial) == source.sha256:
                partial.replace(path)
                return
        cause = "what arrived is altered or cut off (its SHA-256 differs from the pinned one)"
    except requests.HTTPError as error:
        cause = f"the server answered {error.response.status_code}"
    except requests.exceptions.ChunkedEncodingError:
        cause = "the transfer was cut off"
    except requests.RequestException as error:
        cause = f"the connection failed ({type(error).__name__})"
    except OSError as error:
        cause = f"the folder cannot be written ({error.strerror}); IMPACTBOOK_DATA names another"
    raise ImpactbookError(
        f"Could not download {source.file}: {cause}. "
        f"Fetch {source.url} by hand and save it as {path}"
    )


def _stream(source: PublicFile, target: Path) -> None:
    import requests

    with requests.get(source.url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0)) or None
        with target.open("wb") as file, progress(source.file, size) as advance:
            for chunk in response.iter_content(65_536):
                advance(file.write(chunk))
                if file.tell() > MAX_DOWNLOAD_BYTES:  # far past any pinned file: the hash will fail
                    return
