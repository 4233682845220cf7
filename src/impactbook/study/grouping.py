"""A user's groups: which one is time, in what order, and which group others are set against."""

import calendar
import re
from collections.abc import Mapping, Sequence

import pandas as pd

from impactbook.corpus.columns import name_key
from impactbook.corpus.editions import Group
from impactbook.corpus.messages import counted, listed, quoted, warn
from impactbook.errors import ImpactbookError
from impactbook.estimates import comparisons
from impactbook.estimates.comparisons import BLANK
from impactbook.text import printable

MOST_TIMES = 40
FOLDER = "folder"  # the column of a table of papers
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MONTHS = {
    name.lower(): at
    for names in (calendar.month_name, calendar.month_abbr)
    for at, name in enumerate(names)
    if name
}
_IN_A_YEAR = _MONTHS | {"winter": 1, "spring": 4, "summer": 7, "autumn": 10, "fall": 10}

References = str | Sequence[str] | Mapping[str, str]


def group_table(rows: pd.DataFrame, groups: dict[str, Group], time: str | None) -> pd.DataFrame:
    """A column for each kind of group. That of `time` is an ordered category."""
    table = pd.DataFrame(
        {
            name: rows[group.column].map(lambda cell: printable(cell) or BLANK)
            for name, group in groups.items()
        },
        index=rows.index,
    )
    if time == FOLDER:
        table[time] = _folders_of_times(table[time])
    if time:
        levels = _in_time_order(sorted(set(table[time]) - {BLANK}), time)
        if blanks := int((table[time] == BLANK).sum()):
            warn(f"Trends leave out {counted(blanks, 'row')} with no {quoted(time)}")
        table[time] = pd.Categorical(table[time], levels + [BLANK] * bool(blanks), ordered=True)
    return table


def group_named(name: str, groups: Sequence[str], flag: str) -> str:
    alike = [each for each in groups if name_key(each) == name_key(name)]
    if name not in groups and len(alike) != 1:
        known = listed(groups) or "none"
        raise ImpactbookError(f"{flag} names {quoted(name)}, but the kinds of group are {known}")
    return name if name in groups else alike[0]


def year_of(level: object) -> int | None:
    years = _YEAR.findall(str(level))
    return int(years[0]) if len(years) == 1 else None


def _folders_of_times(folders: pd.Series) -> pd.Series:
    """Of each path, the folder that names a year or else the outermost one that not all share.

    Those below it hold a track, or one paper's project.
    """
    paths = {name: name.split("/") for name in folders.unique()}
    filed = [parts for name, parts in paths.items() if name != BLANK]
    depth = next(
        (at for at, names in enumerate(zip(*filed, strict=False)) if len(set(names)) > 1), 0
    )

    def time_of(parts: list[str]) -> str:
        return parts[0] if parts == [BLANK] else next(filter(year_of, parts[depth:]), parts[depth])

    return folders.map({name: time_of(parts) for name, parts in paths.items()})


def _in_time_order(levels: list[str], column: str) -> list[str]:
    if len(levels) > MOST_TIMES:
        raise ImpactbookError(
            f"--time {quoted(column)} has {len(levels):,} values, and a trend can have "
            f"{MOST_TIMES}. Add a column of years or quarters"
        )
    if len(levels) < 2:
        warn(f"--time {quoted(column)} has under two values, so the book has no trend")
    numbers = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce")
    if numbers.notna().all():
        return [levels[at] for at in numbers.argsort(kind="stable")]
    ordered = sorted(levels, key=_time_key)
    if not all(re.fullmatch(r"\d{4}([-/ ]?[QH]?\d\d?){0,2}", level) for level in levels):
        warn(f"Took the order of {quoted(column)} to be {listed(ordered, MOST_TIMES)}")
    return ordered


def _time_key(level: str) -> tuple:
    """By year, then by month or season, then with numbers as numbers."""
    months = [
        _IN_A_YEAR[word] for word in re.findall("[a-z]+", level.lower()) if word in _IN_A_YEAR
    ]
    parts = re.split(r"(\d+)", level.lower())
    return year_of(level) or 0, months[:1], [int(p) if at % 2 else p for at, p in enumerate(parts)]


def reference_groups(given: References, groups: pd.DataFrame) -> dict[str, str]:
    """From COLUMN=GROUP, or a group's name alone, to the group chosen of each kind."""
    if isinstance(given, Mapping):
        given = [f"{column}={level}" for column, level in given.items()]
    chosen: dict[str, str] = {}
    for text in map(printable, [given] if isinstance(given, str) else given):
        column, level = _reference(text, groups)
        if level == BLANK:
            raise ImpactbookError(f"--reference-group cannot be {BLANK}, which is no group")
        if (size := int((groups[column] == level).sum())) < comparisons.MIN_COMPARED:
            raise ImpactbookError(
                f"--reference-group {quoted(level)} has {counted(size, 'statement')}, "
                f"and a comparison needs {comparisons.MIN_COMPARED}"
            )
        if chosen.setdefault(column, level) != level:
            raise ImpactbookError(f"--reference-group names two groups of {quoted(column)}")
    return chosen


def _reference(text: str, groups: pd.DataFrame) -> tuple[str, str]:
    every = [(str(column), level) for column in groups for level in groups[column].unique()]
    for fold in (str, str.casefold):
        found = [
            (c, level) for c, level in every if fold(text) in (fold(level), fold(f"{c}={level}"))
        ]
        if len(found) == 1:
            return found[0]
        if found:
            options = listed(f"{column}={level}" for column, level in found)
            raise ImpactbookError(f"--reference-group {quoted(text)} could be any of {options}")
    options = listed((f"{column}={level}" for column, level in every), 12)
    raise ImpactbookError(
        f"--reference-group {quoted(text)} is no group. "
        + (f"There are {options}" if every else "Name a column with --group first")
    )


def warn_of_pooling(groups: pd.DataFrame, compared: dict[str, pd.Series]) -> None:
    for name, group in compared.items():
        if len(merged := sorted(set(groups[name]) - set(group.cat.categories))):
            warn(
                f"The book pools {len(merged):,} of the {groups[name].nunique():,} "
                f"groups of {quoted(name)}, as too small or too many: {listed(merged)}"
            )
