"""The columns of `impactbook measure`, and what each means."""

from typing import NamedTuple

import pandas as pd

from impactbook.codebook import CODE_COLUMNS, COLUMN_NAMES, RISK_COLUMNS
from impactbook.measures.hedging import HEDGE_KINDS
from impactbook.measures.readability import FEWEST_WORDS


class Column(NamedTuple):
    dtype: str
    meaning: str


def _count(meaning: str) -> Column:
    return Column("Int64", meaning)


def _score(meaning: str) -> Column:
    return Column("float64", meaning)


HEDGE_COLUMNS = {kind: f"hedges_{kind}" for kind in HEDGE_KINDS}
_HEDGE_EXAMPLES = {
    "modal": "modal verbs, such as may, might and could",
    "verb": "verbs, such as suggest, seem and believe",
    "adverb": "adverbs, such as potentially and perhaps",
    "adjective": "adjectives, such as potential and unlikely",
    "noun": "nouns, such as the possibility that",
    "phrase": "phrases, such as in principle and has the potential to",
}

TEXT_COLUMNS = {
    "words_raw": _count("Tokens between white space in the published text"),
    "words": _count("Words after cleaning; a hyphenated compound is one, a citation or URL none"),
    "sentences": _count("Sentences after cleaning; a heading or list item is one"),
    "syllables": _count("Syllables of the words as read aloud"),
    "flesch_reading_ease": _score("Flesch reading ease; higher is easier"),
    "flesch_kincaid_grade": _score("Flesch–Kincaid grade, in US school years"),
    "gunning_fog": _score("Gunning fog index, in US school years"),
    "smog": _score("SMOG grade, in US school years"),
    "coleman_liau": _score("Coleman–Liau index, in US school years"),
    "ari": _score("Automated readability index, in US school years"),
    "dale_chall": _score("Dale–Chall score; 9 or more is college level"),
    "too_short": _count(f"1 if under {FEWEST_WORDS} words, where readability scores mean little"),
    "not_english": _count(
        "1 if not in English; syllables, scores, hedges and codes are then empty"
    ),
    "hedges": _count("Hedge cues of all kinds"),
    "hedges_per_100_words": _score("Hedge cues per 100 words"),
    "hedged_sentences": _count("Sentences with at least one hedge"),
    **{
        column: _count(f"Hedges that are {_HEDGE_EXAMPLES[kind]}")
        for kind, column in HEDGE_COLUMNS.items()
    },
    "can": _count("Uses of can, cannot and could not, which are not counted as hedges"),
    "boosters": _count("Marks of certainty, such as clearly and undoubtedly"),
    "cleaned_text": Column("str", "The text after cleaning, which the measures read"),
}
_CODE_MEANINGS = {
    **{
        column: f"raises this risk about its own work: {COLUMN_NAMES[column].lower()}"
        for column in RISK_COLUMNS
    },
    "any_risk": "raises any risk about its own work",
    "mitigation": "proposes or reports a way to reduce a risk",
    "denial": "denies that the work has a harm or a societal effect",
    "harmful_application": "says that the work could serve a harmful application",
    "opt_out": "declines to discuss broader impact",
}


def data_dictionary() -> pd.DataFrame:
    """`column` and `meaning` for every column of `impactbook.measure`, in its order."""
    meanings = {
        "id": "The statement's id as given, or its row number from 1",
        "title": "The paper's title as given",
        **{name: column.meaning for name, column in TEXT_COLUMNS.items()},
        **{
            column: f"1 if the classifier finds that the statement {_CODE_MEANINGS[column]}"
            for column in CODE_COLUMNS
        },
        **{f"p_{column}": f"The classifier's probability for {column}" for column in CODE_COLUMNS},
        "statement": "The text as published",
    }
    meanings["cleaned_text"] = meanings.pop("cleaned_text")
    return pd.DataFrame({"column": list(meanings), "meaning": list(meanings.values())})
