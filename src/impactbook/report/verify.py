"""Compare the numbers of a rerun with those of a published book."""

import json
import math
from pathlib import Path
from typing import Any

from impactbook.errors import ImpactbookError
from impactbook.report import record

FIELDS = ("value", "low", "high", "n")
RELATIVE_TOLERANCE = 1e-8
_RECORDED = {"version", "edition", "edition_name", "classifier", "command", "inputs", "notebooks"}


def read_numbers(path: Path) -> dict[str, dict[str, Any]]:
    """A numbers.json, given itself or the folder of its book."""
    file = path / "numbers.json" if path.is_dir() else path
    try:
        numbers = json.loads(file.read_bytes())
    except FileNotFoundError:
        raise ImpactbookError(f"{file} does not exist; 'impactbook build' writes one") from None
    except ValueError as error:
        raise ImpactbookError(f"{file} is not JSON: {error}") from None
    entries = list(numbers.values()) if isinstance(numbers, dict) else []
    if not entries or not all(isinstance(entry, dict) and "value" in entry for entry in entries):
        raise ImpactbookError(f"{file} is not a numbers.json: each key must have a 'value'")
    return numbers


def read_record(path: Path) -> dict[str, Any]:
    """The build.json beside a numbers.json. Books before 0.3.0 have none."""
    file = path / record.FILE if path.is_dir() else path.with_name(record.FILE)
    if not file.is_file() or not (path.is_dir() or path.name == "numbers.json"):
        return {}
    try:
        built = json.loads(file.read_bytes())
    except ValueError as error:
        raise ImpactbookError(f"{file} is not JSON: {error}") from None
    return built if isinstance(built, dict) and built.keys() >= _RECORDED else {}


def compare(published: Path, yours: Path) -> tuple[list[str], bool]:
    """What to tell the user, and whether the numbers match."""
    theirs, ours = read_numbers(published), read_numbers(yours)
    records = read_record(published), read_record(yours)
    lines, total = differences(theirs, ours), len(theirs.keys() | ours.keys())
    if lines and (mismatch := _other_corpus(theirs, ours, *records)):
        return [mismatch], False
    summary = f"{len(lines)} of {total} numbers differ." if lines else f"All {total} numbers match."
    return [*lines, *(_other_methods(*records) if lines else []), summary], not lines


def _other_corpus(theirs: dict, ours: dict, published: dict, yours: dict) -> str:
    """Between two corpora nearly every number differs, and a list of them would hide why."""
    sizes = [numbers.get("statements", {}).get("value") for numbers in (theirs, ours)]
    if published and yours and published["edition"] != yours["edition"]:
        return (
            f"These are different editions: the published book is the {published['edition_name']}"
            f", and yours the {yours['edition_name']}. Rebuild with: {published['command']}"
        )
    if all(isinstance(size, int) for size in sizes) and sizes[0] != sizes[1]:
        recipe = published.get("command") or "the command on its Provenance page"
        return (
            f"These are different editions or corpora: the published book has {sizes[0]:,} "
            f"statements, and yours {sizes[1]:,}. Rebuild with: {recipe}"
        )
    return ""


def _other_methods(published: dict, yours: dict) -> list[str]:
    if not (published and yours):
        return [f"Without both books' {record.FILE}, their versions cannot be compared."]
    lines = [
        f"The published book has {what} {published[field]}, and yours {yours[field]}."
        for field, what in {"version": "impactbook version", "classifier": "the classifier"}.items()
        if published[field] != yours[field]
    ]
    if published["command"] != yours["command"]:
        lines.append(f"The published book was built with: {published['command']}")
    for part in ("inputs", "notebooks")[: 1 + (published["version"] == yours["version"])]:
        ours, theirs = yours[part], published[part]
        if names := sorted(n for n in ours.keys() | theirs.keys() if ours.get(n) != theirs.get(n)):
            lines.append(f"These {part} differ: {', '.join(names)}.")
    return lines


def differences(published: dict[str, dict], rerun: dict[str, dict]) -> list[str]:
    """One line for each key that differs, or that only one side has."""
    lines = []
    for key in sorted(published.keys() | rerun.keys()):
        if key not in rerun or key not in published:
            lines.append(f"{key}: only in {'the published book' if key in published else 'yours'}")
            continue
        changed = [
            f"{field} published {published[key].get(field)}, yours {rerun[key].get(field)}"
            for field in FIELDS
            if not _equal(published[key].get(field), rerun[key].get(field))
        ]
        if changed:
            lines.append(f"{key}: {'; '.join(changed)}")
    return lines


def _equal(first: object, second: object) -> bool:
    if isinstance(first, int | float) and isinstance(second, int | float):
        return math.isclose(first, second, rel_tol=RELATIVE_TOLERANCE, abs_tol=1e-11)
    return first == second
