"""A figure's files without the note that is drawn in them, for a page whose caption says it."""

import io

import pypdfium2
from lxml import etree

NOTE_ID = "footnote"


def cropped_svg(svg: bytes, kept: float) -> bytes:
    """`kept` is the part of the height, from the top, that stays."""
    root = etree.fromstring(svg, etree.XMLParser(resolve_entities=False, huge_tree=True))
    for line in root.xpath(f"//*[starts-with(@id, '{NOTE_ID}-')]"):
        line.set("display", "none")  # not removed, since it may define letters that others use
    _, _, width, height = map(float, root.get("viewBox").split())
    root.set("viewBox", f"0 0 {width:g} {height * kept:.3f}")
    root.set("height", f"{height * kept:.3f}pt")
    return bytes(etree.tostring(root))


def cropped_pdf(pdf: bytes, kept: float) -> bytes:
    document, buffer = pypdfium2.PdfDocument(pdf), io.BytesIO()
    width, height = document[0].get_size()
    document[0].set_mediabox(0, height * (1 - kept), width, height)
    document.save(buffer)
    document.close()
    return buffer.getvalue()
