"""JSON and JSON Lines, in the shapes that scripts, pandas and web services write."""

import json
import re
from typing import Any

import pandas as pd

from impactbook.corpus import limits
from impactbook.corpus.cells import cell_text
from impactbook.corpus.formats.grids import MAIN_ROLE, RoleOf, roles, table_from_rows
from impactbook.corpus.messages import listed, quoted, warn
from impactbook.errors import ImpactbookError

Record = dict[str, Any]

_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1e,]*")


def read_json(text: str, role_of: RoleOf) -> pd.DataFrame:
    try:
        values = _parse(text)
        records = _records(values[0] if len(values) == 1 else values, role_of)
        flat = [_flatten(record) for record in records]
    except RecursionError:
        raise ImpactbookError("its JSON is nested too deeply") from None
    names = list(dict.fromkeys(name for record in flat for name in record))
    if not names:
        raise ImpactbookError("it is empty")
    limits.check_table_size(len(flat), len(names))
    cells = [[record.get(name) for name in names] for record in flat]
    return pd.DataFrame(
        cells, index=range(1, len(flat) + 1), columns=list(map(cell_text, names)), dtype=object
    )


def _parse(text: str) -> list[Any]:
    """Each top-level value: one for JSON, several for JSON Lines."""
    decoder = json.JSONDecoder(
        strict=False,
        object_pairs_hook=_without_repeats,
        parse_constant=lambda name: None,
        parse_int=str,
        parse_float=lambda number: number.removesuffix(".0"),  # an id of 2111.01700 keeps its zeros
    )
    values, position = [], 0
    while (position := _skip(text, position)) < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise ImpactbookError(
                f"line {error.lineno}, column {error.colno} is not valid JSON "
                f"({error.msg.removesuffix(' at').removesuffix(' starting')})"
            ) from None
        values.append(value)
    return values


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    record: Record = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise ImpactbookError(f"one JSON object has two values for the key {quoted(key)}")
    return record


def _records(value: Any, role_of: RoleOf) -> list[Record]:
    if isinstance(value, dict):
        return _object_records(value, role_of)
    items = value if isinstance(value, list) else [value]
    kinds = {type(item) for item in items if item is not None}
    if kinds == {dict}:
        return [item or {} for item in items]
    if kinds == {list}:
        rows = [list(map(cell_text, item or [])) for item in items]
        return table_from_rows(rows, role_of).to_dict("records")
    if kinds & {dict, list}:
        raise ImpactbookError("its JSON mixes records with other values")
    return [{"statement": item} for item in items]


def _object_records(value: Record, role_of: RoleOf) -> list[Record]:
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _records([value["columns"], *value["data"]], role_of)  # pandas' "split"
    items = list(value.values())
    if all(isinstance(item, dict) for item in items) and any(_has_text(i, role_of) for i in items):
        return _keyed_records(value, role_of)

    tables = [key for key, item in value.items() if _holds_records(item, role_of)]
    if tables and _has_text(value, role_of):
        warn(f"Read the JSON object as one statement, and not those under {listed(tables)}")
        return [value]
    if len(tables) > 1:
        raise ImpactbookError(f"it holds several tables ({listed(tables)}); save one on its own")
    if tables:
        return _records(value[tables[0]], role_of)
    if MAIN_ROLE in roles(list(value), role_of):
        return _column_records(value, role_of)
    if not any(isinstance(item, dict | list) for item in items):
        if roles(list(value), role_of):
            return [value]
        warn("Read each key of the JSON object as an id, and its value as the statement")
        return [{"id": key, "statement": item} for key, item in value.items()]
    nested = [item for item in items if isinstance(item, dict | list)]
    if len(nested) == 1 and not roles(list(value), role_of):
        return _records(nested[0], role_of)
    raise ImpactbookError(
        "no key has a usual name for the statements; name one with --text-column "
        f"(the outer keys are {listed(value, 10)})"
    )


def _has_text(record: Record, role_of: RoleOf) -> bool:
    return any(isinstance(item, str) and role_of(key) == MAIN_ROLE for key, item in record.items())


def _holds_records(value: Any, role_of: RoleOf) -> bool:
    """Whether this is a collection of records with statements, or wraps one."""
    if isinstance(value, list):
        flat = (_flatten(item) for item in value if isinstance(item, dict))
        return any(MAIN_ROLE in roles(list(record), role_of) for record in flat)
    return isinstance(value, dict) and any(
        (isinstance(item, dict) and _has_text(item, role_of)) or _holds_records(item, role_of)
        for item in value.values()
    )


def _keyed_records(records: dict[str, Record], role_of: RoleOf) -> list[Record]:
    """The keys are ids, unless the records have their own or the keys only count from 0."""
    names = list({name: None for record in records.values() for name in record})
    if "id" in roles(names, role_of) or list(records) == list(map(str, range(len(records)))):
        return list(records.values())
    return [{"id": key, **record} for key, record in records.items()]


def _column_records(value: Record, role_of: RoleOf) -> list[Record]:
    """An object with a key for the statements: a key per column, or else a single record."""
    name = next(key for key in value if role_of(key) == MAIN_ROLE)
    texts = value[name]
    if isinstance(texts, dict) and not _has_text(_flatten(texts), role_of):  # "columns"
        records: dict[str, Record] = {}
        for key, column in value.items():
            for label, item in column.items() if isinstance(column, dict) else ():
                records.setdefault(label, {})[key] = item
        return _keyed_records(records, role_of)
    has_one_id = any(role_of(key) == "id" and isinstance(item, str) for key, item in value.items())
    if not isinstance(texts, list) or (has_one_id and not name.lower().endswith("s")):
        return [value]
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    if uneven := [key for key, item in lists.items() if len(item) != len(texts)]:
        raise ImpactbookError(f"the list {quoted(uneven[0])} is not as long as {quoted(name)}")
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _flatten(record: Record) -> Record:
    """Nested keys become columns: under their own name if it is free, or else as outer.inner."""
    flat: Record = {}
    for key, value in record.items():
        if not isinstance(value, dict):
            flat[key] = value
        elif list(value) == ["value"]:  # as OpenReview wraps each field
            flat[key] = value["value"]
        else:
            for inner, item in _flatten(value).items():
                flat[f"{key}.{inner}" if inner in record or inner in flat else inner] = item
    return flat
