"""Compare the numbers of a rerun with those of a published book."""

import json
import math
from pathlib import Path
from typing import Any

from impactbook.errors import ImpactbookError

FIELDS = ("value", "low", "high", "n")
RELATIVE_TOLERANCE = 1e-8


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
