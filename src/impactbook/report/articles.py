"""The typeset pages, read back for the search index and the PDF."""

from dataclasses import dataclass
from pathlib import Path

import yaml
from lxml import html
from lxml.html import HtmlElement

from impactbook.report.workspace import Workspace

_WEB_ONLY = " | ".join(
    [
        *(f".//{tag}" for tag in ("script", "style", "noscript", "form", "button")),
        *(
            f".//*[contains(concat(' ', @class, ' '), ' {name} ')]"
            for name in ("headerlink", "exhibit-links", "toctree-wrapper", "web-only")
        ),
        ".//details[@class='code' or @class='cite']",
    ]
)


@dataclass
class Article:
    """A page's own content, without its folded code or its controls."""

    name: str
    part: str
    body: HtmlElement

    @property
    def title(self) -> str:
        heading = self.body.find(".//h1")
        return self.name if heading is None else text_of(heading)


def read_articles(workspace: Workspace) -> list[Article]:
    """In the order of the contents, from the front page on."""
    contents = yaml.safe_load((workspace.pages / "_toc.yml").read_bytes())
    names = [(contents["root"], "")] + [
        (entry["file"], part.get("caption") or "")
        for part in contents["parts"]
        for entry in part["chapters"]
    ]
    return [Article(name, part, _body(workspace.html / f"{name}.html")) for name, part in names]


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def _body(path: Path) -> HtmlElement:
    body = html.fromstring(path.read_text(encoding="utf-8")).find(".//article")
    for element in body.xpath(_WEB_ONLY):
        element.drop_tree()
    return body
