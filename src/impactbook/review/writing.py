"""A review in words: as text for a terminal, or as one web page that loads nothing."""

import textwrap
from pathlib import Path
from typing import NamedTuple

import jinja2

from impactbook import __version__
from impactbook.measures.readability import FEWEST_WORDS
from impactbook.review.reviewing import OFTEN, Quoted, Review, Standing, Unraised
from impactbook.text import listing, printable

_WIDTH = 88
_PURPOSE = (
    "These are prompts for thought. They are no score and no verdict, and some will be wrong."
)


class Item(NamedTuple):
    label: str
    text: str
    sentence: int | None = None


class Section(NamedTuple):
    heading: str
    lead: str
    items: list[Item]


def as_text(review: Review) -> str:
    blocks = [_wrapped(_title(review)), _wrapped(_PURPOSE)]
    for heading, lead, items in _sections(review):
        lines = [
            _wrapped(f"{f'[{at}]' if at else '-'} {label + ': ' if label else ''}{text}", "  ")
            for label, text, at in items
        ]
        blocks.append(
            "\n".join([heading, "-" * len(heading), *[_wrapped(lead)] * bool(lead), *lines])
        )
    return "\n\n".join(blocks) + "\n"


def as_html(review: Review) -> str:
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, keep_trailing_newline=True
    )
    return template.render(title=_title(review), purpose=_PURPOSE, sections=_sections(review))


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent * 3, break_on_hyphens=False
    )


def _title(review: Review) -> str:
    return f"Review of {printable(review.draft.title, 200) or printable(review.draft.name)}"


def _sections(review: Review) -> list[Section]:
    return [
        Section(
            "The statement",
            _place(review),
            [Item("", text, at) for at, text in enumerate(review.sentences, 1)],
        ),
        Section(
            "Beside the reference",
            f"Among {review.reference_size:,} statements of NeurIPS and the ACL family, from "
            f"{review.years[0]} to {review.years[1]}. Higher is neither better nor worse.",
            list(map(_standing, review.standings)),
        ),
        *(_of_sentences(heading, found) for heading, found in review.found.items()),
        _of_sentences(
            "Risks with no mitigation",
            review.unanswered,
            "No mitigation was found to follow these or name their topic. Is there one to offer?",
        ),
        _of_sentences(
            "Stock sentences",
            review.stock,
            "These have wording that a conference offered to all authors.",
        ),
        *map(_unraised, review.unraised),
        _accuracy(review),
    ]


def _place(review: Review) -> str:
    draft = review.draft
    heading = f", under the heading “{printable(draft.heading)}”" * bool(draft.heading)
    combined = " That section covers other topics too, and all of it is counted." * draft.combined
    return f"Found in {printable(draft.name)}{heading}. Citations are left out.{combined}"


def _standing(standing: Standing) -> Item:
    name, value, percentile, median = standing
    if value is None:
        return Item(
            name, f"no percentile, since that takes {FEWEST_WORDS} words in whole sentences."
        )
    ours, theirs = (f"{each:,.1f}".removesuffix(".0") for each in (value, median))
    return Item(name, f"{ours}, at percentile {percentile}. The median is {theirs}.")


def _of_sentences(heading: str, found: list[Quoted], lead: str = "") -> Section:
    items = [Item(", ".join(names), text, number) for number, text, names in found]
    return Section(heading, lead if items else "None was found.", items)


def _unraised(unraised: Unraised) -> Section:
    peers = f"Of the {unraised.size:,} reference statements {unraised.peers}"
    lead = (
        f"{peers}, at least {OFTEN:.0%} raise each of these. None was found in the draft. "
        "Do they apply?"
        if unraised.risks
        else f"{peers}, under {OFTEN:.0%} raise any one risk that the draft does not."
    )
    items = [
        Item(f"{name} ({count:,} of them)", f"{definition}.")
        for name, definition, count in unraised.risks
    ]
    return Section("Risks that papers in its area often raise", lead, items)


def _accuracy(review: Review) -> Section:
    scores = listing(f"{score:.2f} for {name}" for name, score in review.accuracy.items())
    sentences = [
        f"The sentences were picked by impactbook {__version__}'s {review.classifier} classifier.",
        f"On {review.tested_on:,} held-out statements its F1, where 1 is perfect, is {scores}.",
        "For a benefit it is {1:.2f}, on {0:,} held-out sentences.".format(*review.benefit_accuracy)
        if review.benefit_accuracy
        else "",
        "It can be right about a statement and still pick the wrong sentence.",
        "Its labels and the reference's are model-labelled, and no person checked them.",
        "A simple rule, whose accuracy is not known, pairs risks with mitigations.",
    ]
    return Section("How accurate this is", " ".join(filter(None, sentences)), [])
