"""The one theme, and small helpers for axes and histograms. Notebooks have them as `plots`.

Series should differ in shape as well as hue, so that a figure survives greyscale printing and
colour blindness.
"""

import textwrap
import warnings
from collections.abc import Iterable

import matplotlib as mpl
import numpy as np
import pandas as pd
import seaborn as sns
import seaborn.objects as so
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from impactbook.report import fonts
from impactbook.text import printable, shortened, width_of

WIDTH_INCHES, HEIGHT_INCHES = 4.6, 2.5
DARK, ACCENT, LIGHT, GREY = "#0b4a78", "#c96a00", "#a9c9e2", "#555555"


def use_theme(names: str = "") -> None:
    """`names` are those of the study's groups, whose letters may need other fonts."""
    mpl.rcdefaults()  # a reader's matplotlibrc must not change the book
    sns.set_theme(
        style="ticks",
        palette=[DARK, ACCENT, GREY, "#2e9e6b", "#b5478f", "#56a0d3"],
        font=[fonts.FAMILY, *fonts.fallback_for(names).installed()],
        rc={
            **dict.fromkeys(["font.size", "axes.labelsize", "axes.titlesize"], 9),
            **dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "legend.fontsize"], 8.5),
            **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.7),
            **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 3),
            "axes.spines.top": False,
            "axes.spines.right": False,
            **dict.fromkeys(
                ["figure.constrained_layout.w_pad", "figure.constrained_layout.h_pad"], 0.06
            ),
            "figure.figsize": (WIDTH_INCHES, HEIGHT_INCHES),
            "grid.color": "#e4e4e4",
            "grid.linewidth": 0.6,
            "legend.frameon": False,
            "legend.title_fontsize": 8.5,
            "lines.linewidth": 1.2,
            "pdf.fonttype": 42,
            "svg.fonttype": "path",
            "svg.hashsalt": "impactbook",
            "text.parse_math": False,
        },
    )
    warnings.filterwarnings("ignore", "Glyph .* missing from font")  # a page says so once
    so.Plot.config.theme.update(mpl.rcParams)


def label(text: object, width: int = 26) -> str:
    """Any name as a tick label of two or three lines."""
    return labels([text], width)[0]


def labels(names: Iterable[object], width: int = 26) -> list[str]:
    """The same for the names along one axis, which stay different however they are cut."""
    names = [printable(name) for name in names]
    found: dict[str, str] = {}
    for letters in (1, 2):  # a Chinese letter is as wide as two
        alike = [name for name in names if (width_of(name) > 1.5 * len(name)) == (letters == 2)]
        cut = shortened(alike, (2 * width + 4) // letters)
        found |= {
            name: textwrap.fill(c, width // letters) for name, c in zip(alike, cut, strict=True)
        }
    return [found[name] for name in names]


def round_ticks(ticks: int = 6) -> MaxNLocator:
    return MaxNLocator(ticks, steps=[1, 2, 5, 10])


def per_cent(symbol: str = "%") -> FuncFormatter:
    return FuncFormatter(lambda value, _: f"{100 * value:z.4g}{symbol}".replace("-", "−"))


def percent_scale(symbol: str = "%") -> so.Continuous:
    """For `so.Plot.scale`: shows a fraction as a percentage."""
    return so.Continuous().label(like=per_cent(symbol).func)


def log_scale(ax: Axes) -> None:
    """Make the x axis logarithmic, with plain numbers at its ticks."""
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    steps = (1,) if high / low > 300 else (1, 2, 5) if high / low > 5 else range(1, 10)
    ax.xaxis.set_major_locator(LogLocator(subs=tuple(steps)))
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()


def bins(values: pd.Series) -> int:
    return int(np.clip(2 * len(values) ** 0.45, 3, 45))


def bin_counts(values: pd.Series, edges: np.ndarray, centre: pd.DataFrame) -> pd.DataFrame:
    """The data behind a histogram, beside the one estimate that is drawn over it."""
    counts = {"from": edges[:-1], "to": edges[1:], "count": np.histogram(values, edges)[0]}
    return pd.DataFrame(counts).merge(centre, how="cross")


def mark_centre(ax: Axes, centre: pd.DataFrame, name: str) -> None:
    """Draw a table's one estimate, and its interval, over a histogram."""
    value, low, high = centre[["value", "low", "high"]].iloc[0]
    ax.axvline(value, color="black", linewidth=1.1, label=name)
    if not np.isnan(low):
        ax.axvspan(low, high, color=ACCENT, alpha=0.75, lw=0, label="95% interval")
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.legend()
