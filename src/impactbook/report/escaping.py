"""Keep text as text in HTML, MyST and LaTeX."""

import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar
from urllib.parse import urlsplit

from impactbook.text import CONTROLS, printable

Name = TypeVar("Name", bound=Hashable)

# A numeric entity is text to both an HTML and a Markdown parser.
_MARKUP = re.compile(r"[!\"#$%&*:<>@\[\\\]^_`{|}~]|^[-+=]|(?<=\d)[.)](?= |$)")


def uncoloured(log: str) -> str:
    """A child process's output without its terminal colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", log)


def plain(text: object, limit: int | None = None) -> str:
    """Text that shows literally wherever it stands in a page."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", printable(text, limit))


def visible_text(fragment: str) -> str:
    """What a reader sees of a fragment of our own HTML."""
    return printable(html.unescape(re.sub("<[^>]*>", "", fragment)))


def fenced(kind: str, text: str) -> str:
    """A block of code or a directive, with a fence longer than any inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{kind}\n{text.rstrip()}\n{fence}"


def script(variable: str, data: object) -> str:
    """Data as a script rather than JSON, because a page opened from disk cannot fetch a file."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.{variable} = {text};\n"


def web_link(link: str) -> str:
    """The link if it is an http or https address, else nothing."""
    link = link.strip()
    try:
        parts = urlsplit(link)
    except ValueError:
        return ""
    usable = parts.scheme in ("http", "https") and parts.netloc and not CONTROLS.search(link)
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
