"""Every measure of every text, as tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from impactbook.codebook import CODE_COLUMNS
from impactbook.corpus.messages import counted, listed, warn
from impactbook.errors import ImpactbookError
from impactbook.measures.columns import HEDGE_COLUMNS, TEXT_COLUMNS
from impactbook.measures.document import Document, Span, parse
from impactbook.measures.hedging import HEDGE_KINDS, find_cues
from impactbook.measures.language import is_not_english
from impactbook.measures.readability import FEWEST_WORDS, hard_words, readability
from impactbook.progress import progress

# Chunks never depend on the number of workers, so neither do the results.
CHUNK_CHARACTERS = 500_000
_CHUNKS_WORTH_A_POOL = 8  # a worker takes a second or two to start
_MOST_WORKERS = 4  # by default: each holds its own dictionary and model

_SENTENCE_COLUMNS = {
    **dict.fromkeys(("row", "sentence", "start", "end"), "int64"),
    "text": "str",
    "words": "int64",
    **dict.fromkeys(("hedges", "can"), "Int64"),
}
_SPAN_COLUMNS = {
    "row": "int64",
    "sentence": "Int64",
    "measure": "str",
    "label": "str",
    "start": "int64",
    "end": "int64",
    "cue": "string",
    "probability": "float64",
}


class Measured(NamedTuple):
    """One row a text, a sentence and a piece of evidence. `row` is the text's position from 0."""

    statements: pd.DataFrame
    sentences: pd.DataFrame
    spans: pd.DataFrame


def measure_texts(
    texts: Sequence[str],
    *,
    clean: bool = True,
    risks: bool = True,
    evidence: bool = True,
    word_evidence: bool = True,
    workers: int | None = None,
) -> Measured:
    """Measure texts in order; docs/columns.md describes the tables.

    Without `risks` the classifier's columns are left out, and without `evidence` there are no
    spans. Without `word_evidence` the many spans of hard words are skipped. By default a large
    corpus is shared among the cores and a small one is not.
    """
    if workers is not None and workers < 1:
        raise ImpactbookError(f"The number of workers must be at least 1, not {workers}")
    chunks = list(_chunks(texts))
    measure_chunk = partial(
        _measure_chunk, clean=clean, risks=risks, evidence=evidence, word_evidence=word_evidence
    )
    parts = []
    with progress("Measuring", len(texts)) as advance:
        for part in _mapped(measure_chunk, chunks, workers):
            parts.append(part)
            advance(len(part.statements))
    measured = Measured(
        *(pd.concat(tables, ignore_index=True) for tables in zip(*parts, strict=True))
    )
    foreign = measured.statements.index[measured.statements["not_english"] == 1]
    if len(foreign):
        warn(
            f"Left the scores and codes empty for {counted(len(foreign), 'statement')} "
            f"not in English: row {listed(foreign + 1)}"
        )
    return measured


class _Chunk(NamedTuple):
    first_row: int
    texts: list[str]


def _chunks(texts: Sequence[str]) -> Iterator[_Chunk]:
    chunk, size = _Chunk(0, []), 0
    for row, text in enumerate(texts):
        if size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = _Chunk(row, []), 0
        chunk.texts.append(text)
        size += len(text)
    yield chunk


def _mapped(
    measure_chunk: partial[Measured], chunks: list[_Chunk], workers: int | None
) -> Iterator[Measured]:
    if workers == 1 or len(chunks) < (_CHUNKS_WORTH_A_POOL if workers is None else 2):
        return map(measure_chunk, chunks)
    from joblib import Parallel, cpu_count, delayed

    workers = min(workers or min(cpu_count(), _MOST_WORKERS), len(chunks))
    return Parallel(workers, return_as="generator")(map(delayed(measure_chunk), chunks))


def _measure_chunk(
    chunk: _Chunk, clean: bool, risks: bool, evidence: bool, word_evidence: bool
) -> Measured:
    statements = []
    sentences: list[tuple[Any, ...]] = []
    spans: list[tuple[Any, ...]] = []
    codable = {}
    for row, text in enumerate(chunk.texts, chunk.first_row):
        document = parse(text, clean)
        reading = _Reading(document)
        statements.append(list(map(reading.statement().get, TEXT_COLUMNS)))
        sentences += [(row, *sentence) for sentence in reading.sentences()]
        if evidence:
            spans += [(row, *span) for span in reading.spans()]
        if evidence and word_evidence and reading.english:
            spans += [(row, *span) for span in hard_words(document)]
        if reading.english and document.words:
            codable[row] = document

    rows = pd.RangeIndex(chunk.first_row, chunk.first_row + len(chunk.texts))
    table = _typed(statements, {name: column.dtype for name, column in TEXT_COLUMNS.items()})
    table.index = rows
    if risks:
        codes, risk_spans = _classified(codable, evidence)
        table = table.join(codes)
        spans += risk_spans
    table["cleaned_text"] = table.pop("cleaned_text")
    ordered = _typed(spans, _SPAN_COLUMNS).sort_values(["row", "start", "end", "measure", "label"])
    return Measured(table, _typed(sentences, _SENTENCE_COLUMNS), ordered)


def _classified(
    documents: dict[int, Document], evidence: bool
) -> tuple[pd.DataFrame, list[tuple[Any, ...]]]:
    from impactbook.measures.risks import classify  # loads SciPy, which the rest does without

    rows = list(documents)
    classified = classify(list(documents.values()))
    codes = classified.statements.astype(dict.fromkeys(CODE_COLUMNS, "Int64")).set_axis(rows)
    spans = []
    if evidence:
        found = classified.sentences[["row", "sentence", "code", "probability"]]
        for position, number, code, probability in found.itertuples(index=False):
            sentence = documents[rows[position]].sentences[number]
            span = Span(number, "risk", code, sentence.start, sentence.end, None, probability)
            spans.append((rows[position], *span))
    return codes, spans


def _typed(rows: Sequence[Sequence[Any]], dtypes: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: pd.Series([row[position] for row in rows], dtype=dtype)
            for position, (name, dtype) in enumerate(dtypes.items())
        }
    )


class _Reading:
    """The measures of one document that need no model."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.english = not is_not_english(document)
        self.cues = [find_cues(sentence) if self.english else [] for sentence in document.sentences]
        self.hedges = [sum(cue.kind in HEDGE_KINDS for cue in cues) for cues in self.cues]

    def statement(self) -> dict[str, object]:
        document, words = self.document, len(self.document.words)
        values: dict[str, object] = {
            "words_raw": len(document.published.split()),
            "words": words,
            "sentences": len(document.sentences),
            "too_short": int(words < FEWEST_WORDS),
            "not_english": int(not self.english),
            "cleaned_text": document.text,
        }
        if not self.english:
            return values
        kinds = Counter(cue.kind for cues in self.cues for cue in cues)
        return {
            **values,
            **readability(document),
            "hedges": sum(self.hedges),
            "hedges_per_100_words": 100 * sum(self.hedges) / words if words else None,
            "hedged_sentences": sum(map(bool, self.hedges)),
            **{column: kinds[kind] for kind, column in HEDGE_COLUMNS.items()},
            "can": kinds["can"],
            "boosters": kinds["booster"],
        }

    def sentences(self) -> Iterator[tuple[Any, ...]]:
        for number, sentence in enumerate(self.document.sentences):
            can = sum(cue.kind == "can" for cue in self.cues[number])
            counts = (self.hedges[number], can) if self.english else (None, None)
            yield number, *sentence.span, sentence.text, len(sentence.words), *counts

    def spans(self) -> Iterator[Span]:
        yield from self.document.repairs()
        for number, sentence in enumerate(self.document.sentences):
            yield Span(number, "readability", "sentence", *sentence.span)
            for kind, cue, start, end in self.cues[number]:
                measure = "hedge" if kind in HEDGE_KINDS else kind
                yield Span(number, measure, kind, *sentence.published_span(start, end), cue)
