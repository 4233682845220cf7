"""What a caption says of its sample, its intervals and its codes, read off the table itself."""

import re

import pandas as pd

from impactbook.estimates import tidy
from impactbook.estimates.dependence import ALLOWANCE, WHERE_KNOWN
from impactbook.report.escaping import plain
from impactbook.study.codes import DAGGER, DAGGER_NOTE
from impactbook.text import listing, shortened

_MOST_NAMED = 4


def note(corpus: str, n: str = "", intervals: str = "", basis: str = "") -> str:
    parts = [corpus + (f"; n = {n}." if n else "."), intervals and f"95% intervals: {intervals}."]
    return " ".join(filter(None, [*parts, basis]))


def note_of(table: pd.DataFrame, corpus: str, n: str = "") -> str:
    """Whatever the table does not say, the note leaves out. `n` stands in for a column of it."""
    shown = table[table["value"].notna()] if "value" in table else table
    has_interval = shown[shown["low"].notna()] if "low" in shown else shown[:0]
    cases = _cases(_with_one_allowance(has_interval), "interval")
    shared = (
        end
        for end in (ALLOWANCE, ALLOWANCE + WHERE_KNOWN)
        if cases and all(method.endswith(end) for method, _ in cases)
    )
    allowance = next(shared, "")
    ending = allowance.replace(", allowing", "; all allow") if len(cases) > 1 else allowance
    methods = [
        method.removesuffix(allowance) + (f" for {rows}" if rows else "") for method, rows in cases
    ]
    daggers = any(DAGGER in str(cell) for cell in table.filter(["name", "group"]).to_numpy().flat)
    return note(
        corpus,
        n or _sizes(shown),
        "; ".join(methods) + ending,
        " ".join(_bases(shown) + [DAGGER_NOTE] * bool(daggers)),
    )


def _with_one_allowance(table: pd.DataFrame) -> pd.DataFrame:
    """One method is named once, though only some of its rows have known authors."""
    if "interval" not in table:
        return table
    widest = table["interval"].fillna("").str.removesuffix(ALLOWANCE) + ALLOWANCE + WHERE_KNOWN
    return table.assign(interval=widest.where(widest.isin(table["interval"]), table["interval"]))


def _bases(table: pd.DataFrame) -> list[str]:
    """A sentence that an earlier basis has is not said again."""
    said: set[str] = set()
    bases = []
    for basis, rows in _cases(table, "basis", first_is_usual=True):
        new = [each for each in re.split(r"(?<=\.) (?=[A-Z])", basis) if each not in said]
        bases += [(f"For {rows}: " if rows else "") + " ".join(new)] * bool(new)
        said.update(new if not rows else ())
    return bases


def _sizes(table: pd.DataFrame) -> str:
    if "value" not in table or "n" not in table:
        return ""
    counted = table.dropna(subset="n")
    sizes = []
    for unit, n in counted["n"].astype(int).groupby(counted.get("unit", lambda _: ""), sort=False):
        span = f"{n.min():,} to " * int(n.min() < n.max()) + f"{n.max():,}"
        noun = f" {plain(unit)}{'s' * int(n.max() != 1)}" if unit else ""
        sizes.append(f'<span class="n">{span}</span>{noun}')
    varies = " an estimate" * any(" to " in size for size in sizes)
    return listing(sizes, "or" if len(sizes) > 1 else "and") + varies


def _cases(table: pd.DataFrame, column: str, first_is_usual: bool = False) -> list[tuple[str, str]]:
    """Each value of the column, commonest first, with the rows that have it where they differ."""
    if column not in table:
        return []
    table = table[table[column].fillna("") != ""]
    values = (
        table[column].value_counts(sort=False).sort_values(ascending=False, kind="stable").index
    )
    labels = [
        c
        for c in table.select_dtypes(exclude="float").dropna(axis="columns")
        if c not in (*tidy.ESTIMATE, *tidy.NOTES, "measure", "number", "share")
    ]
    telling = [c for c in labels if (table.groupby(c, dropna=False)[column].nunique() == 1).all()]
    if len(values) < 2 or not telling:
        return [(value, "") for value in values]
    label = min(telling, key=lambda c: table[c].nunique())
    cases = []
    for at, value in enumerate(values):
        names = table.loc[table[column] == value, label].unique()
        unnamed = (first_is_usual and at == 0) or (len(names) > _MOST_NAMED and not first_is_usual)
        quoted = (f"“{plain(name)}”" for name in shortened(names, 60))
        cases.append((value, "" if unnamed else listing(quoted)))
    return cases
