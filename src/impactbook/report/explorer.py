"""The data behind the explorer page."""

import re
from collections import defaultdict
from typing import Any

import pandas as pd
from pylatexenc.latex2text import LatexNodes2Text

from impactbook.report.escaping import script, web_link
from impactbook.study.study import Study

FILE = "book/statements.js"
_TEX_ACCENT = re.compile(r"""\{\\['"`^~][a-zA-Z]\}|\\['"`^~](\{[a-zA-Z]\}|[a-zA-Z])""")
_ALWAYS_MARKED = ("mitigation", "denial", "opt_out")

_Marks = dict[int, list[list]]


def explorer_script(study: Study, figures: dict[str, Any]) -> str:
    """`figures` has the sets of statements that rows of figures link to."""
    classified = study.statements[list(study.classifier.codes)]
    sources = {"labels" if study.has("labels") else "classifier": _as_reported(study)}
    if study.has("labels"):
        sources["classifier"] = _source(classified, _marks(study, study.flagged_sentences), study)
    hedges: _Marks = defaultdict(list)
    for row, *place in _rows(study.spans[study.spans["measure"] == "hedge"], "start", "end"):
        hedges[row].append(place)
    shown = study.statements[["id", "title", "link", "words", "statement"]]
    statements = [
        {
            "id": id_,
            "title": _TEX_ACCENT.sub(lambda match: _decoded(match[0]), title),
            "link": web_link(link),
            "words": int(words),
            "groups": groups,
            "text": text,
            "hedges": hedges[row],
        }
        for (row, id_, title, link, words, text), groups in zip(
            shown.itertuples(), study.groups.to_numpy().tolist(), strict=True
        )
    ]
    scheme = study.scheme
    codes = {
        column: {
            "name": study.name(column),
            "detail": code.kind == "detail",
            "marked": column in (*scheme.risks, *_ALWAYS_MARKED),
        }
        for column, code in scheme.codes.items()
    }
    data = {"codes": codes, "groups": list(study.groups.columns), "figures": figures}
    return script("explorerData", data | {"statements": statements, "sources": sources})


def _as_reported(study: Study) -> dict[str, Any]:
    """Labels where they exist. The classifier's evidence stands in where sentences have none."""
    flags = pd.DataFrame({code: study.flags(code) for code in study.scheme.codes})
    labelled, flagged = study.labelled_sentences, study.flagged_sentences
    evidence = labelled if len(labelled) else flagged
    # An opt-out has no sentence label, and is made by a denial.
    declines = pd.concat(
        [evidence[evidence["code"] == "denial"], flagged[flagged["code"] == "opt_out"]]
    )
    evidence = pd.concat([evidence, declines.assign(code="opt_out")])
    return _source(flags, _marks(study, evidence), study, with_labels=True)


def _source(
    flags: pd.DataFrame, marks: _Marks, study: Study, with_labels: bool = False
) -> dict[str, Any]:
    """For each code a letter a statement: 1, 0, or ? where nobody looked."""
    letters = {
        code: "".join(column.astype("Int64").astype("string").fillna("?"))
        for code, column in flags.items()
    }
    read = study.labels.notna().any(axis="columns") & with_labels
    return {
        "flags": letters,
        "labelled": "".join(map(str, read.astype(int))),
        "marks": [
            [mark for mark in marks[row] if mark[2] in letters and letters[mark[2]][at] == "1"]
            for at, row in enumerate(flags.index)
        ],
    }


def _marks(study: Study, sentences: pd.DataFrame) -> _Marks:
    columns = {code.short: column for column, code in study.scheme.codes.items()}
    known = sentences[sentences["code"].isin(list(columns))]
    marks: _Marks = defaultdict(list)
    for row, start, end, code in dict.fromkeys(_rows(known, "start", "end", "code")):
        marks[row].append([start, end, columns[code]])
    return marks


def _rows(table: pd.DataFrame, *columns: str) -> list[tuple]:
    return list(zip(*(table[column].tolist() for column in ("row", *columns)), strict=True))


def _decoded(accent: str) -> str:
    return str(LatexNodes2Text().latex_to_text(accent))
