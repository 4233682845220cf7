"""Each code's definition and accuracy, and the links that lead there from its name or dagger."""

import re
from typing import TYPE_CHECKING, Any

from docutils import nodes
from sphinx.application import Sphinx

if TYPE_CHECKING:
    from impactbook.study.study import Study

PAGE = "book/codebook"
DAGGERS = "daggers"
_DAGGER = "†"
_UNLINKED = (nodes.reference, nodes.title, nodes.literal, nodes.FixedTextElement, nodes.block_quote)


def anchor(column: str) -> str:
    return "code-" + column.replace("_", "-")


def linked_names(study: "Study", page: str) -> dict[str, str]:
    """Each code's name in lower case, with its place on the codebook's page, if that has one."""
    groups = {str(name).lower() for _, column in study.groups.items() for name in column.unique()}
    places = {code.name.lower(): anchor(column) for column, code in study.scheme.codes.items()}
    found = {name: at for name, at in places.items() if f'id="{at}"' in page and name not in groups}
    return found | {"": DAGGERS} if found else {}


def link_codes(places: dict[str, str], app: Sphinx, document: nodes.document, page: str) -> None:
    """A name is a link where it fills a cell, has a dagger, or has its number in brackets."""
    if not places or app.builder.format != "html" or page == PAGE:
        return
    name = "|".join(map(re.escape, sorted(filter(None, places), key=len, reverse=True)))
    in_prose = re.compile(rf"(?i)(\b(?:{name})(?:{_DAGGER}|(?= \($))|{_DAGGER})")
    address = app.builder.get_relative_uri(page, PAGE)

    def link(text: str) -> nodes.Node:
        place = places[text.lower().removesuffix(_DAGGER)]
        return nodes.reference(
            text, text, refuri=f"{address}#{place}", internal=True, classes=["code-name"]
        )

    for text in list(document.findall(nodes.Text)):
        if any(isinstance(parent, _UNLINKED) for parent in _ancestors(text)):
            continue
        fills_cell = isinstance(text.parent.parent, nodes.entry) and len(text.parent) == 1
        is_name = fills_cell and text.strip() and text.lower() in places
        parts = ["", str(text), ""] if is_name else in_prose.split(text)
        if len(parts) > 1:
            pieces = [link(part) if at % 2 else nodes.Text(part) for at, part in enumerate(parts)]
            text.parent.replace(text, pieces)


def _ancestors(node: Any) -> list[nodes.Node]:
    return [] if node.parent is None else [node.parent, *_ancestors(node.parent)]
