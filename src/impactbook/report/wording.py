"""Phrases that follow the data, so that no claim is fixed in a chapter's text."""

from collections.abc import Iterable

from impactbook.estimates.intervals import Estimate
from impactbook.report.numbers import Number

FORMULA_NAMES = {
    "flesch_reading_ease": "Flesch reading ease",
    "flesch_kincaid_grade": "Flesch–Kincaid grade",
    "gunning_fog": "Gunning fog",
    "smog": "SMOG",
    "coleman_liau": "Coleman–Liau",
    "ari": "Automated readability",
    "dale_chall": "Dale–Chall",
}


def direction(difference: Number | Estimate, above: str, below: str, unclear: str) -> str:
    """`above` or `below` only if the whole interval is on that side of zero."""
    return {1: above, -1: below, 0: unclear}[difference.sign]


def listing(items: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c". Items that hold commas themselves are set off by semicolons."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    if any(", " in text for text in texts):
        return f"{'; '.join(texts[:-1])}; {last} {texts[-1]}"
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}"


def when(condition: object, text: str, otherwise: str = "") -> str:
    return text if condition else otherwise
