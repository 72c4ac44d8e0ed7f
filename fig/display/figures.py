"""How a figure is rounded and written, wherever it is shown."""

from collections.abc import Mapping
from math import isfinite, isnan, nan
from typing import Any, NamedTuple

UNKNOWN = "-"


def percent(share: float, signed: bool = False) -> str:
    """Whole percentages, or points if signed. Only none and all are shown as 0 and 100."""
    if isnan(share):
        return UNKNOWN
    points = round(100 * share, 6)
    if 0 < abs(points) < 1 or 99 < abs(points) < 100:
        size = f"{min(max(abs(points), 0.1), 99.9):.1f}"
    else:
        size = f"{abs(points):.0f}"
    sign = "-" if points < 0 else "+" if signed and points > 0 else ""
    return f"{sign}{size}{'' if signed else '%'}"


def decimal(value: float, signed: bool = False) -> str:
    """Three decimals, or fewer for a large number, or more where they would show only zeros."""
    if isnan(value):
        return UNKNOWN
    size = abs(value)
    form = ".3g" if 0 < size < 0.0005 else ",.0f" if size >= 1000 else ".3f"
    return format(value, f"{'+' if signed and size > 0 else ''}z{form}")


class Interval(NamedTuple):
    """An estimate as a cell: `Interval(0.62, 0.45, 0.77)` reads "62% (45% to 77%)".

    A difference is `signed`, and is written in points. A number that is no share, such as a mean
    score, has `share=False`.
    """

    value: float
    low: float = nan
    high: float = nan
    signed: bool = False
    share: bool = True

    @classmethod
    def of(
        cls, row: Mapping[Any, Any], name: str, signed: bool = False, share: bool = True
    ) -> "Interval":
        """From a row with the columns NAME, NAME_low and NAME_high, as `fig.stats` gives."""
        value, low, high = (row[f"{name}{end}"] for end in ("", "_low", "_high"))
        return cls(value, low, high, signed, share)

    @property
    def known(self) -> bool:
        return not isnan(self.value)

    @property
    def clear(self) -> bool:
        """Whether this is a difference whose interval leaves out zero."""
        return self.signed and (self.low > 0 or self.high < 0)

    @property
    def figure(self) -> str:
        return self._written(self.value)

    @property
    def span(self) -> str:
        if not (isfinite(self.low) and isfinite(self.high)):
            return ""
        return f"{self._written(self.low)} to {self._written(self.high)}"

    def __str__(self) -> str:
        return f"{self.figure} ({self.span})" if self.known and self.span else self.figure

    def _written(self, value: float) -> str:
        return (percent if self.share else decimal)(value, self.signed)
