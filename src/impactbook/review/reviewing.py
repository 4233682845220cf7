"""What a review says of a draft."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from impactbook.coding import predictions
from impactbook.coding.classifiers import FOLDERS, load_classifier
from impactbook.coding.keywords import mentions
from impactbook.coding.linear import benefits
from impactbook.coding.schemes import Scheme, load_scheme
from impactbook.errors import ImpactbookError
from impactbook.measures.document import Document, parse
from impactbook.measures.families import COLUMNS
from impactbook.measures.pipeline import measure_style
from impactbook.measures.readability import is_scored
from impactbook.measures.repetition import wording
from impactbook.review.draft import Draft, read_draft
from impactbook.review.peers import peers_of
from impactbook.study.published import LABEL_PREFIX
from impactbook.study.reference.table import FOUND, read_reference, stock_wordings
from impactbook.text import printable

OFTEN = 0.1  # of a draft's peers
_MEASURES = ("words", "flesch_kincaid_grade", "hedges_per_100_words")


class Standing(NamedTuple):
    name: str
    value: float | None  # None where the text is too short for it
    percentile: int
    median: float


class Quoted(NamedTuple):
    """A sentence, numbered from 1, with the names of what was found in it."""

    number: int
    text: str
    names: list[str]


class Unraised(NamedTuple):
    peers: str
    size: int
    risks: list[tuple[str, str, int]]  # name, definition, and how many of the peers raise it


@dataclass
class Review:
    draft: Draft
    sentences: list[str]
    reference_size: int
    years: tuple[int, int]
    standings: list[Standing]
    found: dict[str, list[Quoted]]  # under Benefits, Risks, Mitigations and Denials
    unanswered: list[Quoted]
    stock: list[Quoted]
    unraised: list[Unraised]
    classifier: str
    tested_on: int
    accuracy: dict[str, float]  # F1
    benefit_accuracy: tuple[int, float] | None  # test sentences and F1, where it is a model apart


def review_of(path: Path, classifier: str) -> Review:
    model, draft = load_classifier(classifier), read_draft(path)
    document = parse(draft.statement)
    measures = measure_style(pd.Series([draft.statement])).iloc[0]
    if not document.sentences or measures["not_english"]:
        raise ImpactbookError(f"{path} has no English statement to review")
    scheme, texts = load_scheme(), [printable(each.text) for each in document.sentences]
    reference = read_reference().loc[lambda papers: papers["status"] == FOUND]
    evidence = model.classify([document]).sentences
    at = {code: sorted(rows["sentence"]) for code, rows in evidence.groupby("code")}
    tested_on, accuracy = _accuracy(model.name, reference, scheme)
    benefit_accuracy = None
    if benefits.CODE not in model.codes:
        stored = benefits.load(FOLDERS["linear"])
        claims = benefits.claims_benefit(texts, stored["weights"])
        at[benefits.CODE] = [number for number, claim in enumerate(claims) if claim]
        benefit_accuracy = stored["test_sentences"], stored["test_f1"]
    risks = {code: at[short] for code in scheme.risks if (short := scheme.codes[code].short) in at}
    unanswered = _unanswered(risks, at.get("mitigation", []), document, scheme)
    return Review(
        draft=draft,
        sentences=texts,
        reference_size=len(reference),
        years=(reference["year"].min(), reference["year"].max()),
        standings=[_standing(name, measures, reference) for name in _MEASURES],
        found={
            "Benefits": _quoted({"": at.get(benefits.CODE, [])}, texts),
            "Risks": _quoted({scheme.codes[code].name: risks[code] for code in risks}, texts),
            "Mitigations": _quoted({"": at.get("mitigation", [])}, texts),
            "Denials": _quoted({"": at.get("denial", [])}, texts),
        },
        unanswered=_quoted({scheme.codes[code].name: risks[code] for code in unanswered}, texts),
        stock=_quoted(_stock(texts), texts),
        unraised=[
            Unraised(description, len(peers), _often_raised(peers, scheme, set(risks)))
            for description, peers in peers_of(draft.title, draft.abstract, reference)
        ],
        classifier=model.name,
        tested_on=tested_on,
        accuracy=accuracy,
        benefit_accuracy=benefit_accuracy,
    )


def _standing(name: str, measures: pd.Series, reference: pd.DataFrame) -> Standing:
    """The percentile counts half of the statements that tie."""
    others, value = reference[name].astype(float), float(measures[name])
    is_unscored = False
    if COLUMNS[name].needs_length:
        others = others[is_scored(reference)]
        is_unscored = not is_scored(measures)
    value_as_stored = round(value, 3)
    below = ((others < value_as_stored).mean() + (others <= value_as_stored).mean()) / 2
    return Standing(
        COLUMNS[name].name, None if is_unscored else value, round(100 * below), others.median()
    )


def _quoted(places: dict[str, list[int]], texts: list[str]) -> list[Quoted]:
    return [
        Quoted(at + 1, texts[at], [name for name, found in places.items() if name and at in found])
        for at in sorted(set().union(*places.values()))
    ]


def _unanswered(
    risks: dict[str, list[int]], mitigations: list[int], document: Document, scheme: Scheme
) -> list[str]:
    """A mitigation answers the risks that it raises or names itself, and those of the sentence that
    last raised any. One that names no topic answers every risk before it."""
    answered: set[str] = set()
    for at in mitigations:
        topics = mentions([parse(document.sentences[at].text)], scheme).iloc[0]
        named = {code for code in scheme.named_risks if topics.get(code)}
        earlier = {
            code: max(p for p in places if p <= at)
            for code, places in risks.items()
            if places[0] <= at
        }
        latest = {code for code, place in earlier.items() if place == max(earlier.values())}
        answered |= named | latest if named else set(earlier)
    return [code for code in risks if code not in answered]


def _stock(texts: list[str]) -> dict[str, list[int]]:
    words = list(map(wording, texts))
    return {
        stock.name: [at for at, text in enumerate(words) if re.search(stock.pattern, text)]
        for stock in stock_wordings().values()
    }


def _often_raised(
    peers: pd.DataFrame, scheme: Scheme, raised: set[str]
) -> list[tuple[str, str, int]]:
    counts = {code: int(peers[LABEL_PREFIX + code].sum()) for code in scheme.named_risks}
    return [
        (scheme.codes[code].name, scheme.codes[code].definition.partition(". ")[0], counts[code])
        for code in sorted(counts, key=counts.__getitem__, reverse=True)
        if counts[code] >= OFTEN * len(peers) and code not in raised
    ]


def _accuracy(name: str, reference: pd.DataFrame, scheme: Scheme) -> tuple[int, dict[str, float]]:
    """From the stored predictions for the test splits, as the book's chapter has it."""
    test = reference[reference["split"] == "test"].set_index("id")
    flags = predictions.stored(FOLDERS[name] / predictions.TEST).loc[test.index]

    def f1(code: str) -> float:
        truth = test[LABEL_PREFIX + code].dropna().astype(int)
        said = flags.loc[truth.index, code]
        return float(2 * (truth * said).sum() / (truth.sum() + said.sum()))

    scores = {
        "any risk": f1("any_risk"),
        "the kind of risk (on average)": sum(map(f1, scheme.named_risks)) / len(scheme.named_risks),
        "mitigation": f1("mitigation"),
        "denial": f1("denial"),
    }
    return len(test), scores | ({"benefit": f1("benefit")} if "benefit" in flags else {})
