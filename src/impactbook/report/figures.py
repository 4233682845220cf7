"""Fit a plot to the page, and save it as files that will travel without their caption."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import seaborn.objects as so
from fontTools import subset
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryConverter
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.offsetbox import DrawingArea
from matplotlib.text import Text

from impactbook.corpus.messages import warn
from impactbook.errors import ImpactbookError
from impactbook.report import fonts
from impactbook.report.cropping import NOTE_ID
from impactbook.report.drawing import GREY, HEIGHT_INCHES, WIDTH_INCHES, labels
from impactbook.report.workspace import save
from impactbook.text import width_of

PNG_DPI = 300
SUFFIXES = ("png", "svg", "pdf")
_UNDATED: dict[str, dict] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_GRID = 2**16  # steps across a figure
_LEGEND_CHARACTERS = 64  # that fit in one row


def fitted(plot: Any) -> Figure:
    """The figure of a seaborn `Plot`, an axes or a grid, with room for its labels and legend."""
    if isinstance(plot, so.Plot):
        plot.layout(engine="constrained").plot(pyplot=True)
        plot = plt.gcf()
    figure = getattr(plot, "figure", None)
    if not isinstance(figure, Figure):
        raise ImpactbookError(f"A figure takes a plot, axes or Figure, not {type(plot).__name__}")
    named = [ax for ax in figure.axes if _has_named_rows(ax)]
    for ax in named:
        _tidy_rows(ax)
    series = _move_legends_to_top(figure)
    if named and tuple(figure.get_size_inches()) == (WIDTH_INCHES, HEIGHT_INCHES):
        figure.set_figheight(_height(figure, named, series))
    return figure


def _has_named_rows(ax: Axes) -> bool:
    return ax.get_visible() and isinstance(ax.yaxis.get_converter(), StrCategoryConverter)


def _tidy_rows(ax: Axes) -> None:
    ticks = list(ax.get_yticks())
    ax.set_yticks(ticks, labels(ax.yaxis.get_major_formatter().format_ticks(ticks)))
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x")
    for text in ax.get_yticklabels():
        text.set_linespacing(0.95)
    low, high = sorted(ax.get_xlim())
    for dots in ax.findobj(PathCollection):
        if all(low <= x <= high for x in np.asarray(dots.get_offsets())[:, 0]):
            dots.set_clip_on(False)  # a dot at zero would be cut in half


def _move_legends_to_top(figure: Figure) -> int:
    """seaborn puts a legend past the figure's edge. Returns the number of its entries."""
    if not isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
        return 0
    entries: dict[str, Any] = {}
    for legend in list(figure.legends):
        keys = [tuple(box.get_children()) for box in legend.findobj(DrawingArea)]
        texts = [text.get_text() for text in legend.findobj(Text) if text.get_visible()]
        if len(keys) != len(legend.get_texts()) or len(texts) > len(keys) + 1:
            continue  # several variables in one box
        entries |= {
            text.get_text(): key for text, key in zip(legend.get_texts(), keys, strict=True)
        }
        figure.legends.remove(legend)
    if entries:
        names = labels(entries)
        across = max(1, _LEGEND_CHARACTERS // (min(max(map(len, names)), 26) + 6))
        figure.legend(
            entries.values(), names, loc="outside upper center", ncols=across, scatteryoffsets=[0.5]
        )
    return len(entries)


def _height(figure: Figure, named: list[Axes], series: int) -> float:
    breaks = max(text.get_text().count("\n") for ax in named for text in ax.get_yticklabels())
    row = max(0.2, 0.16 + 0.13 * breaks, 0.13 * series)
    rows_of_panels = {round(ax.get_position().y0, 3): len(ax.get_yticks()) for ax in named}
    return 0.3 + 0.3 * bool(figure.legends) + sum(0.5 + row * n for n in rows_of_panels.values())


def add_footnote(figure: Figure, note: str) -> float:
    """Write the corpus and method under the plot. Returns the plot's part of the new height."""
    width, height = figure.get_size_inches()
    lines = textwrap.wrap(
        note, int(88 * width / WIDTH_INCHES) - min(width_of(note) - len(note), 44)
    )
    strip = 0.115 * len(lines) + 0.06
    figure.set_size_inches(width, height + strip)
    bottom = strip / (height + strip)
    if isinstance(engine := figure.get_layout_engine(), ConstrainedLayoutEngine):
        engine.set(rect=(0, bottom, 1, 1 - bottom))
    else:
        right = figure.subplotpars.right if figure.legends else 1  # a grid's legend stands there
        figure.set_layout_engine("tight", rect=(0, bottom, right, 1))
    for above, line in enumerate(reversed(lines)):  # a text of several lines ignores "-liga"
        place = (0.055 + 0.115 * above) / (height + strip)
        figure.text(0.01, place, line, size=6.8, color=GREY, gid=f"{NOTE_ID}-{above}")
    return float(1 - bottom)


def supply_fonts(figure: Figure) -> fonts.Fallback:
    """Give every text the fonts of this machine that its letters need."""
    for ax in figure.axes:  # which writes the names into the labels
        ax.get_xticklabels()
        ax.get_yticklabels()
    texts = figure.findobj(Text)
    fallback = fonts.fallback_for("".join(text.get_text() for text in texts))
    if families := fallback.installed():
        for text in texts:
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
    return fallback


def image(figure: Figure, suffix: str, dpi: int = PNG_DPI) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        _fix_layout(figure, dpi)
        figure.savefig(buffer, format=suffix, dpi=dpi, metadata=_UNDATED[suffix])
    for each in caught:
        if "missing from font" not in str(each.message):  # `supply_fonts` reports those once
            warn(str(each.message))
    return buffer.getvalue()


def _fix_layout(figure: Figure, dpi: int) -> None:
    """Lay a figure out once: that is quicker, and every format is the same."""
    if figure.get_layout_engine() is None:
        return
    figure.set_dpi(dpi)
    figure.draw_without_rendering()
    with plt.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)  # "none" would still draw twice
    # The solver's last digits vary with memory addresses, and vector files would show them.
    # A binary grid, since round decimal positions would sit on the edges of a decimal one.
    for ax in figure.axes:
        bounds = np.array(ax.get_position(original=True).bounds)
        ax.set_position(tuple(np.rint(bounds * _GRID) / _GRID))


def save_images(folder: Path, slug: str, figure: Figure, embed_fonts: bool = True) -> None:
    for text in figure.findobj(Text):
        text.set_fontfeatures(["-liga"])  # a ligature makes a PDF embed the font a second time
    with _without_layout_tables(), plt.rc_context({} if embed_fonts else {"pdf.fonttype": 3}):
        for suffix in SUFFIXES:
            save(folder / f"{slug}.{suffix}", image(figure, suffix))


@contextmanager
def _without_layout_tables() -> Iterator[None]:
    """A PDF's letters are already placed, and cutting these tables down is most of its cost.

    Matplotlib has no setting for them. If fontTools renames its list, we only lose the time.
    """
    dropped = getattr(subset.Options, "_drop_tables_default", [])
    usual = len(dropped)
    dropped += ["GDEF", "GPOS", "GSUB", "MATH"]
    try:
        yield
    finally:
        del dropped[usual:]
