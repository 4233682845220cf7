"""Lexicons of phrases, grouped into concepts, and where they match in a sentence."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from impactbook.measures.risks.stems import stems
from impactbook.resources import DATA

TECHNICAL = "technical"
_CHOICE = re.compile(r"\(([^()]*)\)")


class Match(NamedTuple):
    start: int
    end: int
    concept: str


class _Node(NamedTuple):
    concepts: list[str]
    following: dict[str, "_Node"]


class Lexicon:
    """The phrases of some files in data/lexicons, as a trie over stems."""

    def __init__(self, *names: str) -> None:
        self._root = _Node([], {})
        concepts = {}
        for name in names:
            for concept, phrase in _entries(name):
                concepts[concept] = None
                self._add(concept, phrase)
        self.concepts = tuple(concepts)

    def _add(self, concept: str, phrase: str) -> None:
        node = self._root
        for stem in stems(phrase):
            node = node.following.setdefault(stem, _Node([], {}))
        if concept not in node.concepts:
            node.concepts.append(concept)

    def matches(self, words: list[str]) -> list[Match]:
        """Every phrase among these stems, in order, except those inside a technical phrase."""
        found = []
        hidden_until = 0
        count = len(words)
        for start, node in enumerate(map(self._root.following.get, words)):
            if node is None or start < hidden_until:
                continue
            first, end = len(found), start + 1
            while node is not None:
                for concept in node.concepts:
                    if concept == TECHNICAL:
                        del found[first:]
                        hidden_until = end
                    found.append(Match(start, end, concept))
                node = node.following.get(words[end]) if end < count else None
                end += 1
        return found


def _entries(name: str) -> Iterator[tuple[str, str]]:
    concept = ""
    for line in (DATA / "lexicons" / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            concept = line.strip("[]").replace(" ", "_")
        elif line and not line.startswith("#"):
            for entry in line.split(","):
                choices = (part.split("|") for part in _CHOICE.split(entry))
                yield from ((concept, " ".join(parts)) for parts in product(*choices))
