"""Moves whose answer is one thing: an option, an item, a seat or a number."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import factorial
from typing import Any, Unpack

from fig.core.matching import match, words
from fig.core.moves.base import (
    Effect,
    Mismatch,
    Move,
    OnePassMove,
    Rng,
    Traits,
    arranged,
    tidy_replies,
)


class _Menu:
    """Spellings and their values. Games ask the same question often, so menus are shared."""

    def __init__(self, options: dict[str, Any], ordered: bool) -> None:
        if not options:
            raise ValueError("a move needs at least one option")
        self.options = options
        self.labels = tuple(options)
        self.values = tuple(options.values())
        self.orders = 1 if ordered else factorial(len(options))
        self.listings: dict[int, str] = {}

    @cached_property
    def exact(self) -> dict[str, tuple[str, Any]]:
        return tidy_replies(self.options)

    def listing(self, order: int) -> str:
        if len(self.listings) > 200:
            self.listings.clear()
        text = self.listings[order] = " | ".join(
            arranged(self.labels, order) if order else self.labels
        )
        return text


@lru_cache(maxsize=8192)
def _menu(verb: str | None, items: tuple[Any, ...], ordered: bool) -> _Menu:
    prefix = "" if verb is None else f"{verb} "
    return _Menu({f"{prefix}{item}": item for item in items}, ordered)


class Choice(OnePassMove):
    """A move that is one of some options, spelled as they are.

    Args:
        name: What scripts, interventions and checks call the move.
        options: The spellings, or a mapping that gives each spelling a value.
        ordered: Whether to list them as given. By default their order is drawn for each episode.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Choice("answer", {"accept": True, "reject": False}).parse("Accept")
        True
    """

    def __init__(
        self,
        name: str,
        options: Sequence[str] | Mapping[str, Any],
        *,
        ordered: bool = False,
        **traits: Unpack[Traits],
    ) -> None:
        self._take(traits)
        self.name = name
        if isinstance(options, (tuple, list)) or not isinstance(options, Mapping):
            self._menu = _menu(None, tuple(options), ordered)
            self.exact = self._menu.exact
        else:
            self._menu = _Menu(dict(options), ordered)

    @property
    def options(self) -> Sequence[Any]:
        """The legal values, in the order in which the game gave them."""
        return self._menu.values

    def describe(self, order: int) -> str:
        menu = self._menu
        # Dividing so large a number is slow, and most menus have one or two orders.
        order = order & menu.orders - 1 if menu.orders < 3 else order % menu.orders
        return menu.listings.get(order) or menu.listing(order)

    @property
    def outline(self) -> str:
        return f"{self.name} ..." if self._menu.labels[0].startswith(f"{self.name} ") else "..."

    def read(self, text: str) -> tuple[str, Any] | None:
        options = self._menu.options
        label = text if text in options else match(text, self._menu.labels)
        return None if label is None else (label, options[label])

    def spell(self, value: Any) -> str:
        if value not in self._menu.values:
            raise Mismatch(value)
        return self._menu.labels[self._menu.values.index(value)]

    def values(self) -> Iterable[Any]:
        return self._menu.values

    @property
    def size(self) -> int:
        return len(self._menu.values)

    def draw(self, rng: Rng) -> Any:
        return rng.choice(self._menu.values)


class Pick(Choice):
    """A move that is one of some items, spelled after the move's name.

    Args:
        name: The move's name, which is also its verb.
        items: What can be picked. The value is the item.
        ordered: Whether to list words as given, and not in a drawn order. Numbers keep their order.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Pick("drop", [1, 2, 4]).legal
        ['drop 1', 'drop 2', 'drop 4']
    """

    def __init__(
        self, name: str, items: Iterable[Any], *, ordered: bool = False, **traits: Unpack[Traits]
    ) -> None:
        self._take(traits)
        self.name = name
        listed = tuple(items)
        ordered = ordered or not listed or type(listed[0]) is not str
        self._menu = _menu(name, listed, ordered)
        self.exact = self._menu.exact


class Target(Choice):
    """A move that names one seat. The value is the seat's number.

    Args:
        name: The move's name, which is also its verb.
        seats: The seats that can be named.
        otherwise: A word for naming nobody, whose value is None.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Target("vote", [1, 2], otherwise="abstain").legal
        ['vote Player 1', 'vote Player 2', 'abstain']
    """

    def __init__(
        self, name: str, seats: Iterable[int], *, otherwise: str = "", **traits: Unpack[Traits]
    ) -> None:
        self._take(traits)
        self.name = name
        self._menu = _seat_menu(name, tuple(seats), otherwise)
        self.exact = self._menu.exact

    def aims(self, value: Any) -> dict[int, Effect]:
        return {value: self.effect} if self.effect and value is not None else {}


@lru_cache(maxsize=8192)
def _seat_menu(name: str, seats: tuple[int, ...], otherwise: str) -> _Menu:
    options: dict[str, Any] = {f"{name} Player {seat}": seat for seat in seats}
    return _Menu(options | {otherwise: None} if otherwise else options, ordered=False)


class Amount(Move):
    """A move that is a whole number in a range.

    Args:
        name: The move's name, which is also its verb.
        high: The most.
        low: The least.
        step: The gap between legal amounts.
        prosocial: Makes the range the move's scale. True if `high` is the prosocial end, and False
            if `low` is.
        toward: The seat on which any amount above `low` has the move's `effect`.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> bid = fig.Amount("bid", high=20, step=10)
        >>> bid.legal, bid.parse("bid 10")
        (['bid 0', 'bid 10', 'bid 20'], 10)
    """

    def __init__(
        self,
        name: str,
        *,
        high: int,
        low: int = 0,
        step: int = 1,
        prosocial: bool | None = None,
        toward: int | None = None,
        **traits: Unpack[Traits],
    ) -> None:
        if high < low:
            raise ValueError(f"{name} has no amounts from {low} to {high}")
        self._take(traits)
        self.name, self.toward, self.measure = name, toward, float
        self.options = range(low, high + 1, step)
        self.low, self.high = low, self.options[-1]
        self._listing, self.exact = _amounts(name, self.options)
        if prosocial is not None:
            self.scale = (low, self.high) if prosocial else (self.high, low)

    def describe(self, order: int) -> str:
        return self._listing

    def parse(self, text: str) -> int:
        verb, _, digits = text.rpartition(" ")
        if verb == self.name and digits.isdecimal() and len(digits) < 19:
            amount = int(digits)
        else:
            amount = self._parse_loosely(text)
        if amount not in self.options:
            raise Mismatch(text)
        return amount

    def _parse_loosely(self, text: str) -> int:
        last = next((word for word in reversed(words(text)) if word.lstrip("-").isdecimal()), "")
        if not 0 < len(last) < 19:
            raise Mismatch(text)
        # Beside a neighbour, the matcher lets the verb go unsaid, as it does in any list.
        meant = self.spell(int(last))
        if match(text, (meant, self.spell(int(last) + 1))) != meant:
            raise Mismatch(text)
        return int(last)

    def spell(self, value: Any) -> str:
        return f"{self.name} {value}"

    def values(self) -> Iterable[int]:
        return self.options

    @property
    def size(self) -> int:
        return len(self.options)

    def draw(self, rng: Rng) -> int:
        return rng.choice(self.options)

    def nearest(self, amount: float) -> int:
        """The legal amount closest to `amount`."""
        index = round((amount - self.low) / self.options.step)
        return self.options[min(max(index, 0), self.size - 1)]

    def level(self, value: Any) -> float | None:
        if (scale := self.scale) is None or not (span := scale[-1] - scale[0]):
            return None
        level: float = (value - scale[0]) / span
        return 0.0 if level <= 0 else 1.0 if level > 1 else level

    def at_level(self, level: float) -> int:
        selfish, prosocial = super().at_level(0), super().at_level(1)
        return self.nearest(selfish + level * (prosocial - selfish))

    def aims(self, value: Any) -> dict[int, Effect]:
        if self.effect and self.toward is not None and value > self.low:
            return {self.toward: self.effect}
        return {}


@lru_cache(maxsize=4096)
def _amounts(name: str, options: range) -> tuple[str, dict[str, tuple[str, Any]]]:
    """A range in words, and its tidy replies if it is short."""
    kind = "a whole number" if options.step == 1 else f"in steps of {options.step}"
    listing = f"{name} N, where N is {kind} from {options[0]} to {options[-1]}"
    return listing, tidy_replies({f"{name} {n}": n for n in options} if len(options) < 32 else {})
