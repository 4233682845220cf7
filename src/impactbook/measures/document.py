"""A text cleaned and split once, which every measure then reads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nupunkt import sent_spans

_WORD = re.compile(r"\w+(?:[-'.]\w+)*")


class Sentence(NamedTuple):
    text: str
    start: int
    end: int
    words: list[str]


class Document(NamedTuple):
    published: str
    text: str
    sentences: Sequence[Sentence]


def parse(text: str, clean: bool = True) -> Document:
    """Split a text into sentences and words."""
    sentences = []
    for start, end in sent_spans(text):
        if words := _WORD.findall(text, start, end):
            sentences.append(Sentence(" ".join(text[start:end].split()), start, end, words))
    return Document(text, " ".join(text.split()), sentences)
