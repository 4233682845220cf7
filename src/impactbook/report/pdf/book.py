"""Assemble the PDF: a summary that stands alone, the contents, every page, the figures' values."""

import re
from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import cast

import typst
from lxml.html import HtmlElement

from impactbook.corpus.messages import warn
from impactbook.errors import ImpactbookError
from impactbook.report import fonts
from impactbook.report.articles import Article, text_of
from impactbook.report.citation import Citation
from impactbook.report.pdf.markup import Markup, string
from impactbook.report.workspace import Workspace

FILE = "book.pdf"
_TEMPLATE = Path(__file__).with_name("template.typ")
_INTERACTIVE = ("book/explorer",)


def write_pdf(articles: list[Article], book: Citation, workspace: Workspace) -> None:
    articles = [each for each in articles if each.name not in _INTERACTIVE]
    source = _source(articles, book, workspace.html)
    fallback = fonts.fallback_for(source)
    if fallback.missing:
        warn(fallback.warning(FILE))
    families = ["Libertinus Serif", fonts.FAMILY, *(font.family for font in fallback.fonts)]
    setup = f"#let fonts = ({', '.join(map(string, families))})\n"
    try:
        content = typst.Compiler(
            (setup + _TEMPLATE.read_text(encoding="utf-8") + source).encode(),
            root=workspace.html,
            font_paths=typst.Fonts(
                include_system_fonts=False,  # so that the file is the same on every machine
                font_paths=[fonts.FOLDER, *(Path(font.path).parent for font in fallback.fonts)],
            ),
        ).compile()
    except typst.TypstError as error:
        raise ImpactbookError(f"Typst could not set {FILE}: {error.message}") from None
    (workspace.html / FILE).write_bytes(cast(bytes, content))


def _source(articles: list[Article], book: Citation, folder: Path) -> str:
    anchors = _anchors(articles)
    authors = "".join(f"{string(name)}," for name in book.authors)
    lines = [
        f"#show: book.with({string(book.title)}, ({authors}))",
        _summary(articles, book, Markup(articles[0].name, folder, (), book)),
        "#contents()",
    ]
    front = articles[0].body.find(".//h1")
    if front is not None:  # the first page has the title
        front.clear(keep_tail=True)
        front.text = "Overview"
    values = []
    for article in articles:
        markup = Markup(article.name, folder, anchors, book)
        lines.append(f"#part({string(article.part)});{markup.inside(article.body)}")
        values += markup.values
    if values:
        lines += ['#part("Appendix");#heading(level: 1)[The values in the figures]', *values]
    return "\n".join(lines)


def _anchors(articles: list[Article]) -> set[str]:
    """Only what is sure to be marked once, since Typst refuses a link to anything else."""
    places: Counter[str] = Counter()
    for article in articles:
        places.update(article.name for _ in article.body.xpath(".//section/h1"))
        for element in article.body.xpath(".//*[@id][not(ancestor::table or ancestor::pre)]"):
            if _is_marked(element):
                places[f"{article.name}#{element.get('id')}"] += 1
    return {place for place, count in places.items() if count == 1}


def _is_marked(element: HtmlElement) -> bool:
    if element.tag == "section":
        return bool(element.xpath("h1 | h2 | h3 | h4 | h5 | h6"))
    return element.tag in ("div", "span", "p") or element.find("figcaption") is not None


def _summary(articles: list[Article], book: Citation, markup: Markup) -> str:
    """The front page's abstract, figures and findings, and the opening of each of the limits."""
    front = deepcopy(articles[0].body)
    abstract = front.xpath("(.//div[@class='answer'])[1]")
    figures = front.xpath(".//div[contains(@class, 'exhibit')][.//img]")
    findings = front.xpath(
        ".//section[not(section)][not(@id='how-to-read-it')]/*[self::h2 or self::h3]"
    )
    parts: dict[str, list[HtmlElement]] = {}
    for finding in findings:
        above = finding.getparent().getparent().find("h2")
        parts.setdefault("Findings" if above is None else text_of(above), []).append(finding)
    limits = [each.body for each in articles if each.name == "book/limits"]
    lists = {name: [text_of(each) + "." for each in found] for name, found in parts.items()} | {
        "Limits": [_opening(each) for body in limits for each in body.xpath(".//p[strong]")]
    }
    arguments = {
        "title": string(book.title),
        "byline": string(". ".join(filter(None, [book.byline, str(book.year), book.note])) + "."),
        "abstract": f"[{''.join(map(markup.inside, abstract))}]",
        "figures": "(" + "".join(f"[{markup.inside(each)}]," for each in figures) + ")",
        "lists": "("
        + "".join(
            f"({string(name)}, ({''.join(f'{string(item)},' for item in items)})),"
            for name, items in lists.items()
            if items
        )
        + ")",
        "citation": string(book.text()),
    }
    return f"#summary({', '.join(f'{name}: {value}' for name, value in arguments.items())})"


def _opening(paragraph: HtmlElement) -> str:
    """Its first two sentences."""
    return " ".join(re.split(r"(?<=\w\w\.) ", text_of(paragraph))[:2])
