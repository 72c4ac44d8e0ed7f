"""Figures and tables as terminal text."""

import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest


def printable(text: object) -> str:
    """The text with control characters written out, so that it cannot steer a terminal."""
    if type(words := str(text)) is str and words.isprintable():  # a subclass may claim to be HTML
        return words
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in words)


def dollars(amount: float | None) -> str:
    if amount is None or math.isnan(amount):
        return "unknown"
    return f"${amount:.2g}" if 0.0001 <= amount < 0.1 else f"${amount:,.2f}"


def p_value(p: float, equals: str = "") -> str:
    """Three decimals, and no exponent for a line to break in."""
    return "<0.001" if p < 0.001 else f"{equals}{p:.3f}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[printable(cell) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
