"""Moves whose answer has several like parts: a number for each label, or a set of items."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, permutations
from math import comb, perm
from typing import Any, NamedTuple, Unpack

from fig.core.matching import match, words
from fig.core.moves.base import MAX_LISTED, Effect, Mismatch, Move, OnePassMove, Rng, Traits
from fig.core.text import player, series

_NOTHING = (["nothing"], ["none"], ["nobody"])
_SEPARATOR = re.compile(r",|\band\b|\n")


class _Bundle(Move):
    labels: dict[str, Any]  # by spelling

    def _body(self, text: str) -> str:
        """What follows the move's name, which may be left out."""
        return re.sub(rf"(?i)^[\s`*\"']*(?:I )?{re.escape(self.name)}\b:?", "", text)


class Allocation(_Bundle, OnePassMove):
    """A move that gives a number to each of some labels. A label that is left out counts as 0.

    Args:
        name: The move's name, which is also its verb.
        limits: The highest number for each label. Labels that are ints are seats.
        low: The lowest number for any label.
        total: What the numbers must add up to exactly.
        at_most: The most that they may add up to.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Allocation("keep", {"books": 2, "hats": 3}, at_most=4).parse("keep hats=2")
        {'books': 0, 'hats': 2}
    """

    def __init__(
        self,
        name: str,
        limits: Mapping[Any, int],
        *,
        low: int = 0,
        total: int | None = None,
        at_most: int | None = None,
        **traits: Unpack[Traits],
    ) -> None:
        self._take(traits)
        self.name, self.limits, self.low = name, dict(limits), low
        self.total, self.at_most = total, at_most
        self._wording = _wording(name, tuple(limits), low, total)
        self.labels = self._wording.labels
        if self.scale and self.measure is None:
            self.measure = _sum_of_numbers

    def describe(self, order: int) -> str:
        if self.total is not None:
            rule = f"; they must add up to exactly {self.total}"
        else:
            rule = "" if self.at_most is None else f"; they may add up to at most {self.at_most}"
        highs = tuple(self.limits.values())
        if highs.count(highs[0]) == len(highs):
            return self._wording.one_limit % (highs[0], rule)
        return self._wording.each_limit % (*highs, rule)

    def read(self, text: str) -> tuple[str, dict[Any, int]] | None:
        exact = self._wording.pattern.fullmatch(text)
        if exact and not (self.low and None in exact.groups()):
            value = dict(zip(self.limits, map(int, exact.groups("0")), strict=False))
            return (text, value) if self._fits(value) else None
        try:
            value = dict.fromkeys(self.limits, 0) | self._parse_loosely(self._body(text))
        except Mismatch:
            return None
        return (self.spell(value), value) if self._fits(value) else None

    def _parse_loosely(self, body: str) -> dict[Any, int]:
        said = " ".join(word for word in words(body) if word != "and") + " "
        if said.split() in _NOTHING:
            return {}
        if re.fullmatch(rf"(?:-?\d{{1,18}} ){{{len(self.labels)}}}", said):
            return dict(zip(self.limits, map(int, said.split()), strict=True))
        keys = {" ".join(words(label)): key for label, key in self.labels.items()}
        keys = {name.removesuffix("s"): key for name, key in keys.items() if len(name) > 3} | keys
        label = f"(?P<label>{'|'.join(map(re.escape, keys))}) "
        digits = r"(?P<digits>-?\d{1,18}) "
        for pair in (label + digits, f"{digits}(?:to |for )?{label}"):
            found = list(re.finditer(pair, said))
            given = {keys[each["label"]]: int(each["digits"]) for each in found}
            if given and len(given) == len(found) and "".join(each[0] for each in found) == said:
                return given
        raise Mismatch(body)

    def _fits(self, value: dict[Any, int]) -> bool:
        low = self.low
        for key, high in self.limits.items():
            if not low <= value[key] <= high:
                return False
        if self.total is not None:
            return sum(value.values()) == self.total
        return self.at_most is None or sum(value.values()) <= self.at_most

    def spell(self, value: Any) -> str:
        if not value.keys() <= self.limits.keys():
            raise Mismatch(value)
        parts = [
            f"{label}={amount}"
            for label, key in self.labels.items()
            if (amount := value.get(key, 0)) or self.low
        ]
        return f"{self.name} {', '.join(parts) or 'nothing'}"

    def _ways(self) -> tuple[int, list[list[int]]]:
        """How much there is to share above `low`, and the ways to share it."""
        rooms = tuple(high - self.low for high in self.limits.values())
        budget = self.at_most if self.total is None else self.total
        room = sum(rooms) if budget is None else budget - self.low * len(rooms)
        return room, _ways_to_share(rooms, room, self.total is not None)

    def _nth(self, index: int) -> dict[Any, int]:
        room, ways = self._ways()
        value = {}
        for key, later in zip(self.limits, ways[1:], strict=True):
            amount = 0
            while index >= later[room - amount]:
                index -= later[room - amount]
                amount += 1
            value[key] = self.low + amount
            room -= amount
        return value

    def values(self) -> Iterable[dict[Any, int]]:
        return map(self._nth, range(self.size))

    @property
    def legal(self) -> list[str] | None:
        if type(self) is not Allocation or self.size > MAX_LISTED:  # a subclass may spell otherwise
            return super().legal
        limits = tuple(self.limits.items())
        return list(_spellings(self.name, limits, self.low, self.total, self.at_most))

    @property
    def size(self) -> int:
        room, ways = self._ways()
        return ways[0][room]

    def draw(self, rng: Rng) -> dict[Any, int]:
        return self._nth(rng.randrange(self.size))

    def aims(self, value: Any) -> dict[int, Effect]:
        effect = self.effect
        return {seat: effect for seat, amount in value.items() if amount} if effect else {}


@lru_cache(maxsize=64)
def _spellings(
    name: str, limits: tuple[tuple[Any, int], ...], low: int, total: int | None, at_most: int | None
) -> tuple[str, ...]:
    """Games ask for the same allocation turn after turn, and listing it is slow."""
    move = Allocation(name, dict(limits), low=low, total=total, at_most=at_most)
    return tuple(map(move.spell, move.values()))


class _Wording(NamedTuple):
    """What allocations with the same labels share. The descriptions have slots for the upper
    limits and for a rule on the sum; the pattern matches the exact spelling."""

    labels: dict[str, Any]
    one_limit: str
    each_limit: str
    pattern: re.Pattern[str]


@lru_cache(maxsize=1024)
def _wording(name: str, keys: tuple[Any, ...], low: int, total: int | None) -> _Wording:
    labels = _labels(keys)
    parts = [f"{label}=N".replace("%", "%%") for label in labels]
    empty = "" if total else f', so "{name} nothing" is all 0'
    omitted = "" if low else f"; any left out are 0{empty}"
    pairs = (rf"(?:{re.escape(label)}=([1-9][0-9]{{0,17}})(?:, (?=.)|\Z))?" for label in labels)
    return _Wording(
        labels,
        f"{name} {', '.join(parts)} (each N from {low} to %s%s{omitted})",
        f"{name} {', '.join(f'{part} ({low}-%s)' for part in parts)}%s{omitted}",
        re.compile(f"{re.escape(name)} (?=.){''.join(pairs)}"),
    )


def _sum_of_numbers(value: Mapping[Any, int]) -> float:
    return sum(value.values())


def _label(key: int | str) -> str:
    return player(key) if isinstance(key, int) else key


@lru_cache(maxsize=1024)
def _labels(keys: tuple[Any, ...]) -> dict[str, Any]:
    return {_label(key): key for key in keys}


@lru_cache(maxsize=256)
def _ways_to_share(rooms: tuple[int, ...], room: int, exact: bool) -> list[list[int]]:
    """`ways[i][n]`: how many ways the labels from i on can share n."""
    ways = [[1] + [0 if exact else 1] * room]
    for most in reversed(rooms):
        sums = [0, *accumulate(ways[0])]
        ways.insert(0, [sums[n + 1] - sums[max(n - most, 0)] for n in range(room + 1)])
    return ways


class Subset(_Bundle):
    """A move that chooses some distinct items. The value is a tuple.

    Args:
        name: The move's name, which is also its verb.
        items: What can be chosen. Items that are ints are seats.
        size: How many to choose, or a range of counts.
        ranked: Whether their order is part of the answer. If not, the value keeps that of `items`.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Subset("team", [0, 1, 2], size=2).parse("team Player 2, Player 0")
        (0, 2)
    """

    def __init__(
        self,
        name: str,
        items: Sequence[Any],
        size: int | range,
        *,
        ranked: bool = False,
        **traits: Unpack[Traits],
    ) -> None:
        self._take(traits)
        self.name, self.options, self.ranked = name, tuple(items), ranked
        self.labels = _labels(self.options)
        sizes = range(size, size + 1) if isinstance(size, int) else size
        self.sizes = range(sizes.start, min(sizes.stop, len(items) + 1))
        if len(self.labels) < len(items) or not self.sizes:
            raise ValueError(f"{name} needs at least {sizes.start} items, all distinct")

    def describe(self, order: int) -> str:
        least, most = self.sizes[0], self.sizes[-1]
        amount = f"exactly {most}" if least == most else f"{least} to {most}"
        rule = f"{amount} of {series(self.labels)}{', in order' if self.ranked else ''}"
        empty = "" if least else f"; for none, {self.name} nothing"
        return f"{self.name} X, Y, ... (list {rule}, with commas between{empty})"

    def parse(self, text: str) -> tuple[Any, ...]:
        body = self._body(text)
        parts = [part.strip() for part in _SEPARATOR.split(body) if part.strip()]
        if len(parts) == 1 and match(parts[0], tuple(self.labels)) is None:
            parts = [] if words(body) in _NOTHING else body.split()
        elif not parts:
            raise Mismatch(text)
        labels = [match(part, tuple(self.labels)) for part in parts]
        chosen = Counter(self.labels[label] for label in labels if label is not None)
        if len(chosen) < len(parts) or len(chosen) not in self.sizes:
            raise Mismatch(text)
        return tuple(chosen if self.ranked else (item for item in self.options if item in chosen))

    def spell(self, value: Any) -> str:
        items = value if self.ranked else sorted(value, key=self.options.index)
        return f"{self.name} {', '.join(map(_label, items)) or 'nothing'}"

    def values(self) -> Iterable[tuple[Any, ...]]:
        for size in self.sizes:
            yield from (permutations if self.ranked else combinations)(self.options, size)

    def _counts(self) -> list[int]:
        return [(perm if self.ranked else comb)(len(self.options), size) for size in self.sizes]

    @property
    def size(self) -> int:
        return sum(self._counts())

    def draw(self, rng: Rng) -> tuple[Any, ...]:
        index = rng.randrange(self.size)
        size = self.sizes[sum(index >= below for below in accumulate(self._counts()))]
        chosen = rng.sample(self.options, size)
        return tuple(chosen if self.ranked else sorted(chosen, key=self.options.index))

    def aims(self, value: Any) -> dict[int, Effect]:
        return dict.fromkeys(value, self.effect) if self.effect else {}
