"""Numbers in prose: how they print, and their record in numbers.json."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import pandas as pd

from impactbook.errors import ImpactbookError
from impactbook.estimates.intervals import Estimate

Record = dict[str, Any]

_STYLE = re.compile(r"(?P<signed>\+?)(?P<decimals>\d?)(?P<unit>%|pp|)")


def estimate_of(row: Mapping[str, Any]) -> Estimate:
    """The estimate in a row of a tidy table."""
    value, low, high = (_float(row.get(name)) for name in ("value", "low", "high"))
    return Estimate(value, low, high, None if pd.isna(row.get("n")) else int(row["n"]))


def _float(cell: Any) -> float:
    return math.nan if pd.isna(cell) else float(cell)


def printed(estimate: Estimate, style: str) -> str:
    """The value in a style: an optional "+", the decimals, then an optional unit.

    The unit "%" prints a fraction as a percentage and "pp" as percentage points. Without
    decimals, a percentage gets one only where `n` can support it or rounding would hide it.
    The style "auto" suits a median of counts: a decimal only where the value has one. "sig" gives
    three significant digits.
    """
    return "undefined" if math.isnan(estimate.value) else _texts(estimate, style)[0]


def printed_interval(estimate: Estimate, style: str) -> str:
    """Such as "3.1 to 4.5"; empty where there is no interval."""
    if math.isnan(estimate.low) or math.isnan(estimate.high):
        return ""
    return " to ".join(_texts(estimate, style)[1:])


def _texts(estimate: Estimate, style: str) -> list[str]:
    if style == "auto":
        return [f"{value:,.1f}".removesuffix(".0") for value in estimate[:3]]
    if style == "sig":
        return [f"{v:{',.0f' if abs(v) >= 100 else '.3g'}}".replace("-", "−") for v in estimate[:3]]
    parts = _STYLE.fullmatch(style)
    if not parts:
        raise ImpactbookError(f"'{style}' is not a number style such as 0, 2, +1, % or +pp")
    values = [value * (100 if parts["unit"] else 1) for value in estimate[:3]]
    near_an_end = any(0 < abs(value) < 0.5 or 99.5 < abs(value) < 100 for value in values)
    decimals = parts["decimals"] or int((estimate.n or 0) >= 1000 or near_an_end)
    texts = [f"{value:{parts['signed']}z,.{decimals}f}" for value in values]
    unit = "%" if parts["unit"] == "%" else ""
    return [(t if t.strip("+0.") else t.lstrip("+")).replace("-", "−") + unit for t in texts]


@dataclass(frozen=True)
class Number:
    """A recorded number. In an f-string, `{x}` prints it, `{x:ci}` adds its interval and
    `{x:word}` adds that noun, in the plural where it must be. `{x:word ci}` does both, and
    `{x:interval}` prints the interval alone."""

    key: str
    estimate: Estimate
    description: str
    style: str

    @classmethod
    def of(
        cls, key: str, value: Estimate | float, description: str, style: str | None = None
    ) -> "Number":
        if not re.fullmatch("[a-z0-9_]+", key):
            raise ImpactbookError(f"The number key '{key}' must be lower-case letters, digits or _")
        estimate = value if isinstance(value, Estimate) else Estimate(value)
        default = "0" if isinstance(estimate.value, Integral) else "1"
        return cls(key, estimate, description, style or default)

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def low(self) -> float:
        return self.estimate.low

    @property
    def high(self) -> float:
        return self.estimate.high

    @property
    def n(self) -> int | None:
        return self.estimate.n

    @property
    def sign(self) -> int:
        return self.estimate.sign

    @property
    def defined(self) -> bool:
        return not math.isnan(self.value)

    def __str__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        if spec == "interval":
            return self._tagged(printed_interval(self.estimate, self.style))
        text = printed(self.estimate, self.style)
        if self.style.endswith("pp"):
            text += " points"
        if noun := re.sub(r"(^| )ci$", "", spec):
            text += f" {noun}" if text == "1" else f" {noun}s"
        if noun != spec and (interval := printed_interval(self.estimate, self.style)):
            text += f" (95% CI {interval})"
        return self._tagged(text)

    def _tagged(self, text: str) -> str:
        interval = printed_interval(self.estimate, self.style)
        extra = f' data-interval="{interval}"' * bool(interval)
        return f'<data value="{self.key}"{extra}>{text}</data>'

    def record(self) -> Record:
        record = {"value": _stored(self.value), "description": self.description}
        extras = {name: _stored(getattr(self.estimate, name)) for name in ("low", "high", "n")}
        return record | {name: value for name, value in extras.items() if value is not None}


def direction(difference: Number | Estimate, above: str, below: str, unclear: str) -> str:
    """`above` or `below` only if the whole interval is on that side of zero."""
    return {1: above, -1: below, 0: unclear}[difference.sign]


def merged(records: Iterable[tuple[str, Record]]) -> dict[str, Record]:
    """The contents of numbers.json. A key may be recorded twice only with the same value."""
    numbers: dict[str, Record] = {}
    for key, record in records:
        if numbers.setdefault(key, record)["value"] != record["value"]:
            raise ImpactbookError(f"The number '{key}' is recorded with two different values")
    return dict(sorted(numbers.items()))


def _stored(value: float | None) -> float | None:
    if isinstance(value, Integral):
        return int(value)
    if value is None or not math.isfinite(value):
        return None
    # The last digits of a float differ between processors.
    return float(f"{round(value, 12):z.10g}")
