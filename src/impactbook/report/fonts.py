"""Fonts of this machine for letters that the book's own font lacks, such as Chinese ones."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont
from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FaceFlags, FT2Font

FAMILY = "DejaVu Sans"  # ships with Matplotlib, so it is the same everywhere
FOLDER = Path(get_data_path()) / "fonts" / "ttf"
_MOST_SHOWN = 12


class Font(NamedTuple):
    path: str
    family: str
    letters: frozenset[str]


class Fallback(NamedTuple):
    fonts: list[Font]
    missing: str

    def installed(self) -> list[str]:
        """Their families, once Matplotlib knows them."""
        for font in self.fonts:
            font_manager.fontManager.addfont(font.path)
        return [font.family for font in self.fonts]

    @property
    def is_truetype(self) -> bool:
        """Matplotlib can embed only such fonts in a PDF. Of others it must draw the outlines."""
        return all(_has_truetype_outlines(font.path) for font in self.fonts)

    def warning(self, where: str) -> str:
        return (
            f"No font on this machine has the letters {self.missing[:_MOST_SHOWN]}, so they are "
            f"boxes in {where}. Install one that has them, such as Noto Sans CJK for Chinese"
        )


def fallback_for(text: str) -> Fallback:
    """The fewest fonts that supply the text's other letters, and the letters that none has."""
    lacking = {letter for letter in text if letter.isprintable()} - _own_letters()
    candidates, chosen = list(_installed(lacking)) if lacking else [], []
    while useful := [font for font in candidates if font.letters & lacking]:
        chosen.append(max(useful, key=lambda font: len(font.letters & lacking)))
        lacking -= chosen[-1].letters
    return Fallback(chosen, "".join(sorted(lacking)))


def _has_truetype_outlines(path: str) -> bool:
    with TTFont(path, fontNumber=0, lazy=True) as font:
        return "glyf" in font


@cache
def _own_letters() -> frozenset[str]:
    return frozenset(map(chr, FT2Font(str(FOLDER / "DejaVuSans.ttf")).get_charmap()))


def _installed(letters: set[str]) -> Iterator[Font]:
    """Upright sans-serif fonts first. Matplotlib's own list may be older than a font."""
    found = []
    for path in sorted(font_manager.findSystemFonts()):
        try:
            face = FT2Font(path)
        except (OSError, RuntimeError):
            continue
        has = frozenset(letter for letter in letters if face.get_char_index(ord(letter)))
        is_drawable = (
            FaceFlags.SCALABLE in face.face_flags and FaceFlags.COLOR not in face.face_flags
        )
        if has and is_drawable and "last" not in face.family_name.lower():  # Last Resort is boxes
            font = Font(path, face.family_name, has)
            found.append((face.style_name not in ("Regular", "Book"), "Serif" in font.family, font))
    return (font for *_, font in sorted(found, key=lambda each: each[:2]))
