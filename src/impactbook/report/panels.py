"""Cut a table that paper has no room for into panels, each with the columns that name its rows."""

import math
from typing import NamedTuple

from impactbook.report.tables import Printed
from impactbook.text import width_of

EMS_A_LETTER, _GUTTER = 0.52, 0.8
_MOST_SQUEEZED = 0.4
_LONGEST_WORD = 20  # a longer one, such as a hash, must break or overflow


class Panel(NamedTuple):
    table: Printed
    widths: list[float]  # in ems
    lines: int

    @property
    def ems(self) -> float:
        return sum(self.widths) + _GUTTER * len(self.widths)


def panels(table: Printed, ems: float, lines: float = math.inf) -> list[Panel]:
    """Panels of at most this width and, unless one row is taller, this many lines."""
    table, count = _in_few_lines(table, ems), len(table.header)
    naming = 1 + max((at for at in range(count) if not table.numeric[at]), default=0)
    least = [_least_width(table, at) for at in range(count)]
    named = sum(max(least[at], min(_natural_width(table, at), 7)) for at in range(naming))
    room = ems - named - _GUTTER * naming
    return [
        panel
        for others in _evenly([width + _GUTTER for width in least[naming:]], room)
        for panel in _by_rows(
            table.columns([*range(naming), *(naming + at for at in others)]), ems, lines
        )
    ]


def _in_few_lines(table: Printed, ems: float) -> Printed:
    """An estimate takes one line, or two, where the table then still needs no other break."""
    for kept in (0, 1):
        rows = [[_joined(cell, kept) for cell in row] for row in table.rows]
        joined, columns = table._replace(rows=rows), range(len(table.header))
        widths = (max(_least_width(joined, at), _natural_width(joined, at)) for at in columns)
        if sum(width + _GUTTER for width in widths) <= ems:
            return joined
    return table


def _joined(cell: str, breaks: int) -> str:
    *kept, rest = cell.split("\n", breaks)
    return "\n".join([*kept, rest.replace("\n", " ")])


def _evenly(widths: list[float], room: float) -> list[range]:
    """The fewest runs that fit, of about equal length."""
    for parts in range(1, len(widths) + 1):
        size = math.ceil(len(widths) / parts)
        runs = [range(at, min(at + size, len(widths))) for at in range(0, len(widths), size)]
        if size == 1 or all(sum(widths[at] for at in run) <= room for run in runs):
            return runs
    return [range(0)]


def _by_rows(table: Printed, ems: float, most_lines: float) -> list[Panel]:
    widths = _widths(table, ems)

    def height(cells: list[str]) -> int:
        return max(
            sum(max(1, math.ceil(_ems(line) / width - 0.01)) for line in cell.split("\n"))
            for cell, width in zip(cells, widths, strict=True)
        )

    empty = height(table.header) + 2
    found = [Panel(table._replace(rows=[]), widths, empty)]
    for row in table.rows:
        if found[-1].table.rows and found[-1].lines + height(row) > most_lines:
            found.append(Panel(table._replace(rows=[]), widths, empty))
        found[-1].table.rows.append(row)
        found[-1] = found[-1]._replace(lines=found[-1].lines + height(row))
    return found


def _widths(table: Printed, ems: float) -> list[float]:
    """Each column gets what it must have, and a part of the rest by how much more it could use.

    If that is too much, the columns of text give way, and their longest words must break.
    """
    columns = range(len(table.header))
    least = [_least_width(table, at) for at in columns]
    texts = [at for at in columns if not table.numeric[at]]
    if texts and (excess := sum(least) + _GUTTER * len(least) - ems) > 0:
        kept = max(1 - excess / sum(least[at] for at in texts), _MOST_SQUEEZED)
        return [width * kept if at in texts else width for at, width in enumerate(least)]
    wanted = [min(max(_natural_width(table, at) - least[at], 0), ems) for at in columns]
    spare = max(ems - sum(least) - _GUTTER * len(least), 0)
    part = min(spare / sum(wanted), 1) if any(wanted) else 0
    return [width + part * more for width, more in zip(least, wanted, strict=True)]


def _least_width(table: Printed, at: int) -> float:
    """A number's line is never broken; other text breaks between words."""
    cells = [row[at] for row in table.rows]
    words = " ".join([table.header[at], *([] if table.numeric[at] else cells)]).split()
    lines = "\n".join(cells).split("\n") if table.numeric[at] else []
    longest = max((_ems(word[:_LONGEST_WORD]) * 1.1 for word in words), default=1)
    return max([longest, *(_ems(line) * 0.92 for line in lines)])


def _natural_width(table: Printed, at: int) -> float:
    cells = [row[at] for row in table.rows] + [table.header[at]] * (not table.numeric[at])
    return max(map(_ems, "\n".join(cells).split("\n"))) * (0.92 if table.numeric[at] else 1)


def _ems(text: str) -> float:
    return EMS_A_LETTER * width_of(text)
