"""The data that the explorer page of releases 0.1.0 and 0.2.0 reads."""

import json
from collections import defaultdict
from itertools import pairwise

from impactbook.report.escaping import web_link
from impactbook.study.study import Study

FILE = "book/explorer-data.js"

_Mark = tuple[str, int, int]


def explorer_script(study: Study) -> str:
    codes = {column: study.name(column) for column in study.classifier.codes}
    risks = {study.scheme.codes[column].short: study.name(column) for column in study.scheme.risks}
    spans = study.spans
    marked = spans[(spans["measure"] == "hedge") | spans["label"].isin(list(risks))]
    marks: dict[int, list[_Mark]] = defaultdict(list)
    for row, measure, label, start, end in marked[
        ["row", "measure", "label", "start", "end"]
    ].itertuples(index=False):
        marks[row].append(("hedge" if measure == "hedge" else label, start, end))

    flags, groups = study.statements[list(codes)].to_numpy(int), study.groups.to_numpy()
    shown = study.statements[["id", "title", "link", "words", "statement"]]
    statements = [
        {
            "id": id_,
            "title": title,
            "link": web_link(link),
            "words": int(words),
            "codes": [column for column, flag in zip(codes, flags[at], strict=True) if flag],
            "groups": groups[at].tolist(),
            "runs": _runs(text, marks[row], risks),
        }
        for at, (row, id_, title, link, words, text) in enumerate(shown.itertuples())
    ]
    data = {"codes": codes, "groups": list(study.groups.columns), "statements": statements}
    return f"window.explorerData = {json.dumps(data, separators=(',', ':'))};\n"


def _runs(text: str, marks: list[_Mark], risks: dict[str, str]) -> list[list]:
    """The text cut at every edge of a mark, as [text, is a hedge, names of its risks].

    Cut here because JavaScript counts characters differently.
    """
    opening, closing = defaultdict(list), defaultdict(list)
    for mark, start, end in marks:
        opening[start].append(mark)
        closing[end].append(mark)
    active: list[str] = []
    runs = []
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        active += opening[start]
        for mark in closing[start]:
            active.remove(mark)
        names = ", ".join(name for code, name in risks.items() if code in active)
        runs.append([text[start:end], int("hedge" in active), names])
    return runs
