"""The one theme, and the kinds of plot that several chapters share.

Series differ in shape and lightness as well as hue, so a figure survives greyscale printing
and colour blindness.
"""

import textwrap
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator

from impactbook.estimates.intervals import Estimate
from impactbook.report.markup import one_line

WIDTH_INCHES = 4.6
DARK, ACCENT, LIGHT, GREY = "#0b4a78", "#c96a00", "#a9c9e2", "#555555"
SERIES = (("o", DARK, DARK), ("s", "white", ACCENT), ("^", "#bbbbbb", GREY))


def use_theme() -> None:
    mpl.rcdefaults()  # a reader's matplotlibrc must not change the book
    sns.set_theme(
        style="ticks",
        palette=[DARK, ACCENT, GREY],
        font="DejaVu Sans",  # ships with Matplotlib, so it is the same everywhere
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
            "grid.color": "#e4e4e4",
            "grid.linewidth": 0.6,
            "legend.frameon": False,
            "pdf.fonttype": 42,
            "svg.fonttype": "path",
            "svg.hashsalt": "impactbook",
            "text.parse_math": False,
        },
    )


def canvas(height: float, rows: int = 1, columns: int = 1, **options: Any) -> tuple[Figure, Any]:
    """A figure of the book's width and its axes."""
    size = (WIDTH_INCHES, height)
    return plt.subplots(rows, columns, figsize=size, layout="constrained", **options)


def label(text: object, width: int = 26) -> str:
    """Any name as a tick label of at most two lines."""
    first, *rest = textwrap.wrap(one_line(text, 3 * width), width) or [""]
    return f"{first}\n{one_line(' '.join(rest), width)}".strip()


def percent(axis: Axis, symbol: str = "%", ticks: int = 6) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{100 * value:z.4g}{symbol}".replace("-", "−"))


def log_scale(ax: Axes) -> None:
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    steps = (1,) if high / low > 300 else (1, 2, 5) if high / low > 5 else range(1, 10)
    ax.xaxis.set_major_locator(LogLocator(subs=tuple(steps)))
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()


def bins(values: pd.Series) -> int:
    return int(np.clip(2 * len(values) ** 0.45, 3, 45))


def bin_counts(values: pd.Series, edges: np.ndarray, centre: Estimate, name: str) -> pd.DataFrame:
    """The data behind a histogram and the summary that is drawn over it."""
    counts, _ = np.histogram(values, edges)
    return pd.DataFrame(
        {"from": edges[:-1], "to": edges[1:], "count": counts, name: [centre] * len(counts)}
    )


def forest(
    ax: Axes,
    table: pd.DataFrame | pd.Series,
    xlabel: str,
    *,
    share: bool = False,
    zero: bool = False,
    ticks: int = 6,
) -> None:
    """A dot and a 95% interval for each estimate: a line a row, a marker shape a column.

    The first level of a two-level index becomes headings. `zero` marks "no difference".
    """
    table = pd.DataFrame(table)
    places = _label_rows(ax, table.index)
    offsets = (np.arange(table.shape[1]) - (table.shape[1] - 1) / 2) * 0.6 / table.shape[1]
    for (_, cells), offset, (marker, fill, edge) in zip(
        table.items(), offsets, SERIES, strict=False
    ):
        known = np.array([isinstance(cell, Estimate) for cell in cells])
        points = pd.DataFrame(list(cells[known]), columns=Estimate._fields)
        y = places[known] + offset
        ax.hlines(y, points["low"], points["high"], color=edge, linewidth=1.2)
        style = {"marker": marker, "color": fill, "edgecolor": edge, "linewidth": 1, "s": 22}
        sns.scatterplot(x=points["value"].to_numpy(), y=y, ax=ax, zorder=3, clip_on=False, **style)
    if zero:
        ax.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    ax.set(xlabel=xlabel, ylabel="", ylim=(places.max() + 0.6, -0.6))
    ax.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    if share:
        ax.set_xlim(0, min(ax.get_xlim()[1], 1))
        percent(ax.xaxis)
    ax.grid(axis="x")
    ax.tick_params(axis="y", length=0)
    if table.shape[1] > 1 and not ax.figure.legends:
        keys = [
            Line2D([], [], marker=m, mfc=fill, color=edge, ms=5, lw=1.2) for m, fill, edge in SERIES
        ]
        names = [str(name) for name in table.columns]
        ax.figure.legend(keys[: len(names)], names, loc="outside upper center", ncols=len(names))


def mark_centre(ax: Axes, estimate: Estimate, name: str) -> None:
    """Draw a summary and its interval over a histogram."""
    ax.axvline(estimate.value, color="black", linewidth=1.1, label=name)
    if not np.isnan(estimate.low):
        ax.axvspan(
            estimate.low, estimate.high, color=ACCENT, alpha=0.75, lw=0, label="95% interval"
        )
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.legend()


def _label_rows(ax: Axes, index: pd.Index) -> np.ndarray:
    names: list[str] = []
    headings: dict[object, int] = {}
    places = []
    for entry in index:
        if index.nlevels > 1 and entry[0] not in headings:
            headings[entry[0]] = len(names)
            names.append(label(entry[0]))
        places.append(len(names))
        names.append(label(entry[-1] if index.nlevels > 1 else entry))
    ax.set_yticks(range(len(names)), names)
    for tick, text in enumerate(ax.get_yticklabels()):
        text.set_linespacing(0.95)
        if tick in headings.values():
            text.set_fontweight("bold")
    return np.array(places, dtype=float)
