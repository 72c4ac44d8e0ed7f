"""Amounts that suit a game's scale and are easy to read."""

from math import floor, log, log10

_ROUND_DIGITS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


def friendly(amount: float) -> float:
    """The nearest of 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30 and so on."""
    if amount < 0.75:
        return 0.5
    power = 10 ** floor(log10(max(amount, 1)))
    near = [int(digit * power) for digit in _ROUND_DIGITS]
    return min(near, key=lambda each: abs(log(each / amount)))


def just_above(amount: float) -> int:
    """The next whole number that has at most two significant digits."""
    step: int = 10 ** max(floor(log10(max(abs(amount), 1))) - 1, 0)
    return (floor(round(amount, 9) / step) + 1) * step
