"""`impactbook.report.markup`."""

from impactbook.report.escaping import key_parts, plain, uncoloured, visible_text, web_link
from impactbook.report.latex import latex
from impactbook.text import printable as one_line

__all__ = ["key_parts", "latex", "one_line", "plain", "uncoloured", "visible_text", "web_link"]
