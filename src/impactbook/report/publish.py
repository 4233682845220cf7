"""Put a finished book in its folder, replacing an earlier book and nothing else."""

import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from impactbook.errors import ImpactbookError

MANIFEST = ".impactbook-files"
_IN_EVERY_BOOK = ("index.html", "measures.csv", "numbers.json")


def check_destination(out: Path, names: Iterable[str] = _IN_EVERY_BOOK) -> None:
    """Refuse a folder in which the book would replace a file that no build wrote."""
    ours = _listed(out)
    for name in names:
        path = out / name
        blocked = [parent for parent in path.parents if parent.exists() and not parent.is_dir()]
        if blocked:
            raise ImpactbookError(f"{blocked[0]} is a file, not a folder. Choose another --out")
        if path.is_dir() or (path.exists() and name not in ours):
            raise ImpactbookError(
                f"The book would replace {path}, which impactbook did not write. "
                "Move it or choose another --out"
            )


def publish(book: Path, out: Path) -> None:
    """Copy everything first and then only rename, so that a failure can be undone."""
    names = sorted(path.relative_to(book).as_posix() for path in book.rglob("*") if path.is_file())
    check_destination(out, names)
    earlier = sorted(name for name in _listed(out) if (out / name).is_file())
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".impactbook-", dir=out) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        shutil.copytree(book, new, copy_function=shutil.copyfile)
        (new / MANIFEST).write_bytes("".join(f"{name}\n" for name in names).encode())
        leaving = [*earlier, MANIFEST] if (out / MANIFEST).exists() else earlier
        _move_all_or_none(
            [(out / name, old / name) for name in leaving]
            + [(new / name, out / name) for name in (MANIFEST, *names)]
        )
    emptied = {folder for name in earlier for folder in PurePosixPath(name).parents[:-1]}
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):  # it still holds something
            (out / folder).rmdir()


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    started = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            started.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(started):
            if not source.exists():
                target.replace(source)
        raise


def _listed(out: Path) -> set[str]:
    manifest = out / MANIFEST
    names = manifest.read_text(encoding="utf-8").splitlines() if manifest.is_file() else []
    return {name for name in names if out.resolve() in (out / name).resolve().parents}
