"""Keyed chance: a draw depends on the seed and its key, never on earlier draws."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, TypeVar

T = TypeVar("T")

# Drawing stops this many bits short of the end of a digest, which bounds the bias at 2**-64.
_SPARE_BITS = 64


class Chance:
    """The random draws that belong to one key, under the names that `random.Random` uses.

    It stands on BLAKE2 alone, so a seed gives the same deal on every Python version.
    """

    __slots__ = ("_key", "_pool", "_refills", "_room")

    def __init__(self, key: str) -> None:
        self._key = key
        self._pool = self._refills = 0
        self._room = 1

    def randrange(self, stop: int) -> int:
        """A whole number from 0 to `stop` - 1."""
        if stop < 1:
            raise ValueError("cannot draw from an empty range")
        while self._room >> _SPARE_BITS < stop:
            digest = blake2b(f"{self._key}/{self._refills}".encode(), digest_size=24).digest()
            self._pool = self._pool << 192 | int.from_bytes(digest)
            self._room <<= 192
            self._refills += 1
        self._room //= stop
        self._pool, drawn = divmod(self._pool, stop)
        return drawn

    def randint(self, low: int, high: int) -> int:
        return low + self.randrange(high - low + 1)

    def rolls(self, count: int, low: int = 1, high: int = 6) -> list[int]:
        """Several whole numbers from `low` to `high`."""
        sides, rolled = high - low + 1, []
        pool = self.randrange(sides**count)
        for _ in range(count):
            pool, face = divmod(pool, sides)
            rolled.append(low + face)
        return rolled

    def random(self) -> float:
        return self.randrange(2**53) / 2**53

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[self.randrange(len(items))]

    def sample(self, items: Sequence[T], size: int) -> list[T]:
        left, drawn = list(items), []
        for remaining in range(len(left), len(left) - size, -1):
            drawn.append(left.pop(self.randrange(remaining)))
        return drawn

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def shuffle(self, items: list[Any]) -> None:
        items[:] = self.shuffled(items)
