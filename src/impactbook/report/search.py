"""The index that static/searchtools.js ranks: one entry for each section, figure and table."""

from collections.abc import Iterator
from typing import Any

from lxml.html import HtmlElement

from impactbook.report.articles import Article, text_of
from impactbook.report.escaping import script

FILE = "searchindex.js"  # the name that the theme loads
# A reader who searches wants a finding before a list of columns or hashes.
_WEIGHTS = {"Findings": 1.0, "Data": 0.7}
_OTHER_WEIGHT, _LIST_WEIGHT = 0.6, 0.25
_LISTS = ("book/downloads", "book/provenance", "book/instructions")
_BLOCKS = {"p", "td", "th", "li", "dt", "dd", "div", "small", "figcaption"}


def search_index(articles: list[Article]) -> str:
    return script("searchEntries", [entry for each in articles for entry in _entries(each)])


def _entries(article: Article) -> Iterator[dict[str, Any]]:
    weight = _WEIGHTS.get(article.part.partition(" ")[0], _OTHER_WEIGHT)
    for unit in filter(_is_unit, article.body.iter()):
        is_section = unit.tag == "section"
        named = unit.xpath("h1 | h2 | h3 | h4 | h5 | h6" if is_section else "figcaption//strong")
        heading = named[0] if named else None
        title = "" if heading is None else text_of(heading).removesuffix(".")
        kind = "" if is_section else "Table" if unit.find("img") is None else "Figure"
        yield {
            "page": f"{article.name}.html",
            "id": unit.get("id"),
            "chapter": article.title,
            "title": f"{kind}: {title}" if kind else title,
            "text": " ".join("".join(_own_text(unit, heading)).split()),
            "weight": _LIST_WEIGHT if article.name in _LISTS else weight,
        }


def _is_unit(element: HtmlElement) -> bool:
    return element.tag in ("section", "figure") and bool(element.get("id"))


def _own_text(element: HtmlElement, heading: HtmlElement | None) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        is_text = isinstance(child.tag, str) and child.tag != "summary"
        if is_text and child is not heading and not _is_unit(child):
            yield from _own_text(child, heading)
        yield " " * (child.tag in _BLOCKS) + " · " * (child.tag == "tr") + (child.tail or "")
