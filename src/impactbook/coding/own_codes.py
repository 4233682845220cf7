"""A user's own codebook: a table of `code`, `name` and `definition`."""

import re
from dataclasses import replace
from pathlib import Path

from impactbook.coding.schemes import Code, Scheme, load_scheme
from impactbook.coding.sheets.sheet import is_reserved
from impactbook.corpus.cells import cell_text
from impactbook.corpus.columns import name_key
from impactbook.corpus.editions import Source
from impactbook.corpus.files import read_table
from impactbook.corpus.formats.grids import MAIN_ROLE
from impactbook.corpus.messages import listed, quoted, reading
from impactbook.errors import ImpactbookError
from impactbook.measures.families import COLUMNS
from impactbook.text import printable, unaccented

_FIELDS = {"code": "code", "name": "name", "label": "name"} | dict.fromkeys(
    ["definition", "description"], "definition"
)
# Columns of a study's tables, and words that the book's own number keys start with.
_TAKEN = re.compile(
    r"(p|label|model_label|group|kept)_.*|link|status|authors|subject|affiliation|region|"
    r"cleaned(_text)?|in_training|(near_)?duplicate|template|no_hedge"
)


def scheme_with(name: str, codebook: Source | None) -> Scheme:
    """The named scheme, with the codes of the user's file if there is one."""
    scheme = load_scheme(name)
    return _extended(scheme, Path(codebook)) if codebook else scheme


def _extended(scheme: Scheme, path: Path) -> Scheme:
    """A code that we define but keep off the sheet, such as
    `benefit`, goes on it with the user's definition."""
    table = read_table(path, _role_of)
    with reading(path):
        table = table.map(lambda cell: printable(cell_text(cell)))
        fields = [_FIELDS.get(name_key(cell_text(name))) for name in table.columns]
        for needed in ("code", "definition"):
            if fields.count(needed) != 1:
                raise ImpactbookError(
                    f"a codebook needs one column named {needed}, but its columns are "
                    f"{listed(map(cell_text, table.columns), 10)}; they are code, name, definition"
                )
        rows = table.set_axis(fields, axis="columns").loc[:, [f is not None for f in fields]]
        rows = rows.loc[(rows != "").any(axis="columns"), ~rows.columns.duplicated()]
        if rows.empty:
            raise ImpactbookError("it has a header but no code")
        for row, given in rows.to_dict("index").items():
            try:
                code = _code(given, scheme)
            except ImpactbookError as error:
                raise ImpactbookError(f"row {row}: {error}") from None
            scheme = replace(scheme, codes=scheme.codes | {code.column: code})
    return scheme


def _role_of(name: str) -> str | None:
    field = _FIELDS.get(name_key(name))
    return MAIN_ROLE if field == "definition" else field


def _code(given: dict, scheme: Scheme) -> Code:
    column = re.sub(r"[ .-]+", "_", unaccented(given["code"]).lower())
    if not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", column) or len(column) > 60:
        raise ImpactbookError(
            f"the code {quoted(given['code'])} must be up to 60 Latin letters, digits or _, from a "
            "letter on. Its name can be anything"
        )
    if not given["definition"]:
        raise ImpactbookError(f"{column} has no definition, which coders need")
    name = given.get("name") or column.replace("_", " ").capitalize()
    code = Code(column, name, "own", given["definition"])
    ours = scheme.codes.get(column)
    if ours and not ours.on_sheet and ours.kind != "detail":
        scheme = scheme.only(set(scheme.columns) - {column})
    for spelling in (column, code.short, name):
        if other := scheme.column_of(spelling):
            raise ImpactbookError(f"{quoted(spelling)} already means the code {other}; rename it")
        if is_reserved(spelling):
            raise ImpactbookError(f"{quoted(spelling)} names a column of the sheet; rename it")
    if column in COLUMNS or _TAKEN.fullmatch(column):
        raise ImpactbookError(f"{quoted(column)} names a column or a number of the book; rename it")
    return code
