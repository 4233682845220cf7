"""A page's glyphs as words with a place and a style. The only user of pdfium's raw interface."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi|cmbx|cmb\d|cmssbx|sf[bs]x|T[BZ]I?$|[-,.]bd?$", re.I
)
_ITALIC = re.compile(r"ital|obli|slant|cmti|cmsl|bxti|sfti|sfbi|T[BZ]?I$|[-,.]it?$", re.I)
_SMALL_CAPS = re.compile(r"caps|csc|sfcc|[-,.]sc$", re.I)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_LINE_END_HYPHENS = {0x02, 0xAD, 0xFFFE}
# TeX's bitmap fonts carry no Unicode, only the codes of the T1 encoding.
_TEX_CODES = dict(zip(b"\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True))
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)

Direction = tuple[int, int]


class Style(NamedTuple):
    font: str
    size: float
    bold: bool
    italic: bool
    small_caps: bool


@dataclass(slots=True)
class Span:
    """A word, or the part of one in a single style. `y` is its baseline, from the page's top."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    spaced: bool  # whether a space comes before it


class Sheet(NamedTuple):
    """A page, turned so that most of its text is upright. Spans are in the order drawn."""

    spans: list[Span]
    width: float
    height: float


class _Glyph(NamedTuple):
    position: int  # in pdfium's list of the page's characters
    character: str
    space: str  # before it: "drawn", "guessed" by pdfium, or ""
    style: Style
    direction: Direction | None
    owner: bytes  # the address of the text object that draws it


def read_sheet(page: pdfium.PdfPage) -> Sheet:
    """Read a page, leaving out text that runs another way: side stamps, watermarks, axes."""
    page.set_rotation(0)
    text = page.get_textpage()
    glyphs = _outside_figures(_glyphs(text), page)
    directions = Counter(glyph.direction for glyph in glyphs if glyph.direction)
    direction = directions.most_common(1)[0][0] if directions else (1, 0)
    dx, dy = direction

    def turn(x: float, y: float) -> tuple[float, float]:
        return x * dx + y * dy, x * dy - y * dx

    corners = page.get_bbox()
    (x0, x1), (y0, y1) = map(sorted, zip(turn(*corners[:2]), turn(*corners[2:]), strict=True))
    placed: list[tuple[Span, str]] = []
    box, origin_x, origin_y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for index, character, space, style, way, _ in glyphs:
        if way != direction:
            continue
        raw.FPDFText_GetCharOrigin(text.raw, index, origin_x, origin_y)
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        left, y = turn(origin_x.value, origin_y.value)
        right = max(turn(box.left, box.top)[0], turn(box.right, box.bottom)[0])
        placed.append((Span(character, left - x0, right - x0, y - y0, style, False), space))
    text.close()
    spans: list[Span] = []
    for glyph, space in _with_accents(placed):
        _add(spans, glyph, space)
    return Sheet(spans, x1 - x0, y1 - y0)


def _with_accents(placed: list[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """Put on its letter each accent that TeX drew apart, which pdfium may list a line later."""
    used = set()
    for at, (accent, _) in enumerate(placed):
        if accent.text not in _ACCENTS:
            continue
        middle = (accent.left + accent.right) / 2
        for letter, _ in placed[max(at - 120, 0) : at + 120]:
            under = (
                letter.left < middle < letter.right
                and abs(letter.y - accent.y) < 0.5 * letter.style.size
            )
            if under and letter.text.isalpha() and letter.text not in _ACCENTS:
                marked = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                letter.text = unicodedata.normalize("NFC", marked)
                used.add(at)
                break
    return [glyph for at, glyph in enumerate(placed) if at not in used]


def _add(spans: list[Span], glyph: Span, space: str) -> None:
    """Extend the last word or begin one. A space that pdfium guessed needs a gap to back it."""
    if not spans:
        spans.append(glyph)
        return
    last = spans[-1]
    size = max(last.style.size, glyph.style.size)
    gap, shift = (glyph.left - last.right) / size, abs(glyph.y - last.y) / size
    least_gap = 0.07 if last.text[-1] == "f" else 0.14  # an f leans into the space after it
    if space and last.style.size == glyph.style.size:
        least_gap = 0.02
    glyph.spaced = space == "drawn" or gap > least_gap or gap < -1.5 or shift > 0.7
    if glyph.spaced or glyph.style != last.style or shift > 0.3:
        spans.append(glyph)
    else:
        last.text += glyph.text
        last.right = max(last.right, glyph.right)


def _outside_figures(glyphs: list[_Glyph], page: pdfium.PdfPage) -> list[_Glyph]:
    """Leave out the text of included graphics, which is nested and in fonts of its own."""
    own = {
        bytes(raw.FPDFPage_GetObject(page.raw, n))
        for n in range(raw.FPDFPage_CountObjects(page.raw))
    }
    fonts = [glyph.style.font for glyph in glyphs if glyph.owner in own]
    if len(fonts) < len(glyphs) / 2:  # the whole page may be nested, as under a stamp
        return glyphs
    text_fonts = set(fonts)
    return [glyph for glyph in glyphs if glyph.style.font in text_fonts]


def _glyphs(text: pdfium.PdfTextPage) -> list[_Glyph]:
    glyphs = []
    looks: dict[bytes, tuple[Style, Direction | None]] = {}
    unnamed_fonts: dict[bytes, str] = {}
    space = ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        if code in _LINE_END_HYPHENS:
            code = ord("-")
        character = _TEX_CODES.get(code) or chr(code if code <= 0x10FFFF else 0)
        if character.isspace():
            if space != "drawn":
                space = "guessed" if raw.FPDFText_IsGenerated(text.raw, index) else "drawn"
        elif owner := raw.FPDFText_GetTextObject(text.raw, index):
            key = bytes(owner)
            if key not in looks:
                looks[key] = _look(text, index, unnamed_fonts)
            glyphs.append(_Glyph(index, character, space, *looks[key], key))
            space = ""
    return glyphs


def _look(
    text: pdfium.PdfTextPage, index: int, unnamed_fonts: dict[bytes, str]
) -> tuple[Style, Direction | None]:
    owner = raw.FPDFText_GetTextObject(text.raw, index)
    buffer, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text.raw, index, buffer, len(buffer), flags)
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    font = buffer.value.decode("latin-1").split("+")[-1] or unnamed_fonts.setdefault(
        bytes(raw.FPDFTextObj_GetFont(owner)), f"#{len(unnamed_fonts)}"
    )
    stretch = math.hypot(matrix.a, matrix.b) or 1.0
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch
    slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.1 * stretch * height
    outlined = raw.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    style = Style(
        font=font,
        size=max(round(abs(raw.FPDFText_GetFontSize(text.raw, index)) * height, 1), 0.1),
        bold=bool(_BOLD.search(font) or flags.value & _BOLD_FLAG or outlined),
        italic=bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG or slanted),
        small_caps=bool(_SMALL_CAPS.search(font)),
    )
    dx, dy = matrix.a / stretch, matrix.b / stretch
    return style, (round(dx), round(dy)) if max(abs(dx), abs(dy)) > 0.99 else None


def is_picture(page: pdfium.PdfPage) -> bool:
    """Whether the page is largely an image or a drawing, as a scan or outlined text is."""
    width, height = page.get_size()
    covered, paths = 0.0, 0
    for item in page.get_objects():
        paths += item.type == raw.FPDF_PAGEOBJ_PATH
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            while item.container:  # a nested image's bounds are not in the page's units
                item = item.container
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
        if covered > 0.2 * width * height or paths > 20:
            return True
    return False
