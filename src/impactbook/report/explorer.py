"""The data behind the explorer page."""

import json
from itertools import pairwise

import pandas as pd

from impactbook.codebook import CATEGORIES, CODE_COLUMNS, COLUMN_NAMES, RISK_NAMES
from impactbook.report.markup import web_link
from impactbook.report.study import Study


def explorer_script(study: Study) -> str:
    """A script rather than JSON, because a page opened from disk cannot fetch a file."""
    spans = study.spans
    marked = spans[(spans["measure"] == "hedge") | spans["label"].isin(CATEGORIES)]
    by_row = dict(list(marked.groupby("row")))
    groups = study.groups.to_dict("index") if study.has_groups else {}
    statements = [
        {
            "id": statement["id"],
            "title": statement["title"],
            "link": web_link(statement["link"]),
            "words": int(statement["words"]),
            "codes": [column for column in CODE_COLUMNS if statement[column] == 1],
            "groups": list(groups.get(row, {}).values()),
            "runs": _runs(statement["statement"], by_row.get(row, marked[:0]), study),
        }
        for row, statement in study.statements.to_dict("index").items()
    ]
    data = {
        "codes": {column: study.name(column) for column in COLUMN_NAMES},
        "groups": list(study.groups.columns),
        "statements": statements,
    }
    return f"window.explorerData = {json.dumps(data, separators=(',', ':'))};\n"


def _runs(text: str, spans: pd.DataFrame, study: Study) -> list[list]:
    """The text cut at every edge of a span, as [text, is a hedge, names of its risks].

    Cut here because JavaScript counts characters differently.
    """
    opening: dict[int, list[str]] = {}
    closing: dict[int, list[str]] = {}
    for label, measure, start, end in zip(
        *(spans[name].tolist() for name in ("label", "measure", "start", "end")), strict=True
    ):
        mark = "hedge" if measure == "hedge" else label
        opening.setdefault(start, []).append(mark)
        closing.setdefault(end, []).append(mark)
    marks: list[str] = []
    runs = []
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        marks += opening.get(start, [])
        for mark in closing.get(start, []):
            marks.remove(mark)
        risks = ", ".join(study.name(f"risk_{code}") for code in RISK_NAMES if code in marks)
        runs.append([text[start:end], int("hedge" in marks), risks])
    return runs
