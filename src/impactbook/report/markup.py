"""Keep text as text in HTML, MyST and LaTeX."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar
from urllib.parse import urlsplit

Name = TypeVar("Name", bound=Hashable)

# A numeric entity is text to both an HTML and a Markdown parser.
_MARKUP = re.compile(r"[!\"#$%&*:<>@\[\\\]^_`{|}~]|^[-+=]|(?<=\d)[.)](?= |$)")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after a line break, LaTeX reads [ and * as options
        "]": "{]}",
        "*": "{*}",
        "−": "$-$",
        "†": r"\dag{}",
        "–": "--",
        "“": "``",
        "”": "''",
    }
)


def one_line(text: object, limit: int | None = None) -> str:
    """Printable text on one line, cut with an ellipsis past `limit` characters."""
    line = " ".join(_CONTROLS.sub(" ", str(text)).split())
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def uncoloured(log: str) -> str:
    """A child process's output without its terminal colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", log)


def plain(text: object, limit: int | None = None) -> str:
    """Text that shows literally wherever it stands in a page."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", one_line(text, limit))


def visible_text(fragment: str) -> str:
    """What a reader sees of a fragment of our own HTML."""
    return one_line(html.unescape(re.sub("<[^>]*>", "", fragment)))


def latex(text: object) -> str:
    return one_line(text).translate(_LATEX)


def web_link(link: str) -> str:
    """The link if it is an http or https address, else nothing."""
    link = link.strip()
    try:
        parts = urlsplit(link)
    except ValueError:
        return ""
    usable = parts.scheme in ("http", "https") and parts.netloc and not _CONTROLS.search(link)
    return link if usable else ""


def key_parts(names: Iterable[Name]) -> dict[Name, str]:
    """A part of a number key for each name. A hash tells apart those that would be alike."""
    readable = {name: "_".join(re.findall("[a-z0-9]+", str(name).lower()))[:80] for name in names}
    uses = Counter(readable.values())
    return {
        name: part
        if part and uses[part] == 1
        else f"{part}_{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
        for name, part in readable.items()
    }
