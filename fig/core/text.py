"""How seats, numbers and players' own words are written in a prompt."""

import re
from collections.abc import Iterable
from functools import lru_cache
from json.encoder import encode_basestring

# Line breaks, terminal controls and direction overrides that JSON leaves as they are.
_INVISIBLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

VERBATIM = (int, str)  # types that `plain` leaves as they are
MAX_PLAYERS = 100
PLAYERS = tuple(f"Player {seat}" for seat in range(MAX_PLAYERS))  # for lines written every turn


def player(seat: int) -> str:
    return f"Player {seat}"


def series(items: Iterable[object], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'; 'none' for no items."""
    *first, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final


def players(seats: Iterable[int]) -> str:
    """Name some seats as a prompt does.

    Args:
        seats: Their numbers. With none, it gives "nobody".

    Example:
        >>> fig.kit.players([0, 2])
        'Player 0 and Player 2'
    """
    return series([player(seat) for seat in seats] or ["nobody"])


def number(amount: float) -> str:
    """A number with no more decimals than it needs, and at most four."""
    whole = int(amount)
    return str(whole) if whole == amount else f"{amount:.4f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    return f"{number(100 * chance)}%"


def count(amount: float, noun: str) -> str:
    """Write a number with its noun, in the singular or the plural.

    Args:
        amount: The number.
        noun: The singular, whose plural adds an s.

    Example:
        >>> fig.kit.count(1, "round"), fig.kit.count(3, "round")
        ('1 round', '3 rounds')
    """
    return f"{number(amount)} {noun}{'' if amount == 1 else 's'}"


def plain(value: object) -> str:
    """A fact's value as a player would read it."""
    if isinstance(value, (tuple, list)):
        return ", ".join([f"{x}" if type(x) in VERBATIM else plain(x) for x in value]) or "none"
    if isinstance(value, dict):
        parts = [f"{key} {x if type(x) in VERBATIM else plain(x)}" for key, x in value.items()]
        return ", ".join(parts) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return number(value) if isinstance(value, float) else str(value)


def fact_label(name: str, owner: int | None) -> str:
    noun = name.replace("_", " ")
    return f"the {noun}" if owner is None else f"Player {owner}'s {noun}"


@lru_cache(maxsize=4096)
def fact_heading(name: str, owner: int | None) -> str:
    label = fact_label(name, owner)
    return label[0].upper() + label[1:]


def storable(text: str) -> str:
    """The text without lone surrogates, which no file, database or provider takes."""
    return text.encode(errors="replace").decode()


def quote(words: str) -> str:
    """A player's words on one line, in quotes that they cannot close."""
    quoted = encode_basestring(words)
    if quoted.isascii() and "\x7f" not in quoted:
        return quoted
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
