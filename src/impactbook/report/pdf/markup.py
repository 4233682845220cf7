"""A page's HTML as Typst markup. Text only ever appears inside a string, so none is run."""

import posixpath
import re
from collections.abc import Callable, Collection
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from impactbook.report.articles import text_of
from impactbook.report.citation import Citation
from impactbook.report.escaping import web_link
from impactbook.report.exhibits import SCREEN_DPI
from impactbook.report.panels import panels
from impactbook.report.tables import Printed

_TABLE_EMS = 54  # the text's width in template.typ, at the tables' size
_INLINE = {"strong": "strong", "b": "strong", "em": "emph", "i": "emph", "cite": "emph"}
_WRAPPED = _INLINE | {"sub": "sub", "sup": "super", "blockquote": "quotation", "small": "aside"}
_BLOCKS = ("p", "div", "section", "figcaption", "details", "summary", "dd", "aside")
_POINTS_A_PIXEL = 0.88 * 72 / SCREEN_DPI  # a little under full size, so that two fit on a page
_EARLIER_HEADING = " | ".join(f"preceding-sibling::h{level}" for level in range(1, 7))


def string(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", r"\n") + '"'


def target(name: str) -> str:
    return f"#metadata(none)#label({string(name)});"


class Markup:
    """`anchors` are the places that the PDF has, as `page` or `page#id`."""

    def __init__(self, page: str, folder: Path, anchors: Collection[str], book: Citation) -> None:
        self._page, self._folder, self._anchors, self._book = page, folder, anchors, book
        self.values: list[str] = []  # the figures' values, for the appendix
        self._writers: dict[str, Callable[[HtmlElement], str]] = {
            **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], self._heading),
            **dict.fromkeys(["ul", "ol"], self._list),
            "a": self._link,
            "br": lambda _: "#linebreak();",
            "code": lambda element: f"#raw({string(text_of(element))});",
            "dt": lambda element: f"#term[{self.inside(element)}];",
            "figure": self._figure,
            "img": self._image,
            "pre": lambda e: f"#raw({string(e.text_content().rstrip())}, block: true);",
            "table": self._table,
        }

    def inside(self, element: HtmlElement) -> str:
        is_inline = element.tag not in ("section", "article", "figure", "dl") and not any(
            child.tag in (*_BLOCKS, "figure", "table", "ul") for child in element
        )

        def text(run: str | None) -> str:
            run = re.sub(r"[ \t\r\n]+", " ", run or "")
            return f"#{string(run)};" if run.strip() or (run and is_inline) else ""

        return text(element.text) + "".join(self.of(child) + text(child.tail) for child in element)

    def of(self, element: HtmlElement) -> str:
        if not isinstance(element.tag, str):  # a comment
            return ""
        tag, classes = element.tag, element.classes
        place = f"{self._page}#{element.get('id')}"
        mark = target(place) if place in self._anchors and tag not in ("section", "figure") else ""
        if "label" in classes and "citation" in element.getparent().classes:
            return ""
        if tag in self._writers:
            return mark + self._writers[tag](element)
        content = mark + self.inside(element)
        if tag in _WRAPPED:
            return f"#{_WRAPPED[tag]}[{content}];"
        for name, function in {
            "answer": "answer",
            "admonition": "answer",
            "citation": "entry",
        }.items():
            if name in classes:
                return f"#{function}[{content}];"
        if tag == "div" and "exhibit" in classes:
            return f"#exhibit[{content}];"
        return f"#parbreak();{content}#parbreak();" if tag in _BLOCKS else content

    def _heading(self, element: HtmlElement) -> str:
        place = f"{self._page}#{element.getparent().get('id')}"
        marks = [self._page] * (element.tag == "h1") + [place]
        is_first = element.xpath("parent::section") and not element.xpath(_EARLIER_HEADING)
        targets = "".join(target(name) for name in marks if name in self._anchors and is_first)
        return f"#heading(level: {element.tag[1]})[{self.inside(element)}];{targets}"

    def _list(self, element: HtmlElement) -> str:
        items = "".join(f"[{self.inside(item)}]," for item in element.findall("li"))
        return f"#{'list' if element.tag == 'ul' else 'enum'}({items});"

    def _link(self, element: HtmlElement) -> str:
        content, address = self.inside(element), element.get("href", "")
        if not content or ("code-name" in element.classes and "†" not in content):
            return content
        if web_link(address):
            return f"#link({string(address)})[{content}];"
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            return content
        file = self._resolved(parts.path) if parts.path else f"{self._page}.html"
        place = file.removesuffix(".html") + (f"#{parts.fragment}" if parts.fragment else "")
        if place in self._anchors:
            return f"#link(label({string(place)}))[{content}];"
        on_web = self._book.address(file + (f"?{parts.query}" if parts.query else ""))
        return f"#link({string(on_web)})[{content}];" if on_web else content

    def _resolved(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self._page), unquote(path)))

    def _image(self, element: HtmlElement) -> str:
        file, alt = self._resolved(element.get("src", "")), element.get("alt", "")
        if file.startswith(("..", "/")) or len(file) > 255 or not (self._folder / file).is_file():
            return f"#emph({string(f'[A picture that is on the web page only. {alt}]')});"
        pixels = re.search(r"width: (\d+)px", element.get("style", ""))
        width = f"{int(pixels[1]) * _POINTS_A_PIXEL:.0f}pt" if pixels else "auto"
        return f"#picture({string(f'/{file}')}, {width}, {string(alt)});"

    def _figure(self, element: HtmlElement) -> str:
        slug, caption = element.get("id"), element.find("figcaption")
        if caption is None or slug is None:
            return self.inside(element)
        place, picture = f"{self._page}#{slug}", element.find("img")
        for fold in caption.findall(".//details[@class='values']"):
            title = f"#strong({string(text_of(caption.find('.//strong')))});"
            name = f'#link(label({string(place)}))[#slug("Figure", {string(slug)});];'
            rest = "".join(self.of(child) for child in fold if child.tag != "summary")
            self.values.append(f"#heading-of-table[{name}{title}];{rest}")
            fold.drop_tree()
        words = caption.find(".//span[@class='caption-text']")
        text = self.inside(caption if words is None else words)
        if picture is not None:
            text = f'#slug("Figure", {string(slug)});{text}'
            return f"#exhibit[{target(place)}{self._image(picture)}#parbreak();{text}];"
        rest = "".join(self.of(child) for child in element if child is not caption)
        return f'#heading-of-table[{target(place)}#slug("Table", {string(slug)});{text}];{rest}'

    def _table(self, element: HtmlElement) -> str:
        rows = [row.xpath("th | td") for row in element.xpath("tr | */tr")]
        if not (count := max(map(len, rows), default=0)):
            return ""
        header, *texts = [[*map(_lines, row), *[""] * (count - len(row))] for row in rows]
        numeric = ["text-right" in cell.classes for cell in rows[0]]
        numeric += [False] * (count - len(numeric))
        written = {
            _lines(cell): self.inside(cell[0] if len(cell) == 1 and cell[0].tag == "p" else cell)
            for row in rows
            for cell in row
        } | {"": ""}
        blocks = []
        for table, widths, _ in panels(Printed(header, numeric, texts), _TABLE_EMS):
            sizes = "".join(f"{width + 0.8:.1f}em," for width in widths)
            sides = "".join("right," if each else "left," for each in table.numeric)
            cells = [written[text] for text in table.header] + [
                _estimate(text) if is_number else written.get(text, f"#{string(text)};")
                for row in table.rows
                for text, is_number in zip(row, table.numeric, strict=True)
            ]
            blocks.append(f"#ruled(({sizes}), ({sides}), {''.join(f'[{c}],' for c in cells)});")
        return "".join(blocks)


def _estimate(cell: str) -> str:
    """Without its link, which suits no paper."""
    value, *notes = re.split(r"(?=\s\(|\sn = )", cell, maxsplit=1)
    return f"#{string(value)};" + "".join(f"#aside({string(note)});" for note in notes)


def _lines(cell: HtmlElement) -> str:
    """An estimate's value, then its interval and n, each on a line."""
    notes = [text_of(each) for each in cell.iter("small")]
    return "\n".join([text_of(cell).removesuffix(" ".join(notes)).strip(), *notes])
