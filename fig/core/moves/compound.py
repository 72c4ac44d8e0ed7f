"""Moves made of other moves."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any, Unpack

from fig.core.matching import match, words
from fig.core.moves.base import Effect, Move, OnePassMove, Rng, Traits
from fig.core.moves.single import Choice

_MAX_DRAWS = 10_000
_OPTION_START = re.compile(r"^(?!any one of)|\n- | \| (?!(?s:.*)\n    )")


class OneOf(OnePassMove):
    """A move that is any one of several. The value is the chosen move's name, and its value.

    The scale, unless given, is that of the first part that has one. Each part's note is shown too.

    Args:
        name: What scripts, interventions and checks call the whole.
        *parts: The moves to choose among. A string stands for a move with just that one option.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> turn = fig.OneOf("turn", fig.Amount("bid", high=9), "pass")
        >>> turn.parse("bid 4"), turn.parse("pass")
        (('bid', 4), ('pass', None))
    """

    _scaled: Move | None = None

    def __init__(self, name: str, *parts: Move | str, **traits: Unpack[Traits]) -> None:
        self._take(traits)
        self.name = name
        self.parts: dict[str, Move] = {}
        for part in parts:
            move = _word(part) if isinstance(part, str) else part
            self.parts[move.name] = move
            self.free_text |= move.free_text
            if move.note and move.note not in self.note.split("\n"):
                self.note = f"{self.note}\n{move.note}".lstrip("\n")
            if move.scale and not (self.scale or self._scaled):
                self._scaled = move
        if self._scaled and self._scaled.scale:
            self.scale = [(self._scaled.name, value) for value in self._scaled.scale]
            self.fair = self.fair or self._scaled.fair

    def describe(self, order: int) -> str:
        listed = [part.describe(order) for part in self.parts.values()]
        return listed[0] if len(listed) == 1 else "any one of\n- " + "\n- ".join(listed)

    def read(self, text: str) -> tuple[str, Any] | None:
        """The part that `text` spells exactly, or else the only one that it can mean."""
        named = self.parts.get(text) or self.parts.get(text.partition(" ")[0])
        if named and (found := named.read(text)) and found[0] == text:
            return text, (named.name, found[1])
        meanings = []
        for name, part in self.parts.items():
            if (found := part.read(text)) is None:
                continue
            if found[0] == text:
                return text, (name, found[1])
            opening = words(text)[: 1 if part.free_text else 4]
            if not self._needs_verb(part) or set(words(found[0])[:1]) <= set(opening):
                meanings.append((found[0], (name, found[1])))
        return meanings[0] if len(meanings) == 1 else None

    def _needs_verb(self, part: Move) -> bool:
        """Free text would match anything, and a bare "5" may be another part's illegal amount."""
        rivals = (other for other in self.parts.values() if other is not part)
        return part.free_text or any(not isinstance(other, _Word) for other in rivals)

    def spell(self, value: Any) -> str:
        return self.parts[value[0]].spell(value[1])

    def values(self) -> Iterable[tuple[str, Any]]:
        return ((name, value) for name, part in self.parts.items() for value in part.values())

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts.values())

    def draw(self, rng: Rng) -> tuple[str, Any]:
        parts = list(self.parts.values())
        bounds = list(accumulate(part.size for part in parts))
        index = rng.randrange(bounds[-1])
        part = parts[sum(index >= bound for bound in bounds)]
        return part.name, part.draw(rng)

    def level(self, value: Any) -> float | None:
        return self.parts[value[0]].level(value[1]) if self._scaled else super().level(value)

    def at_level(self, level: float) -> Any:
        if self._scaled:
            return self._scaled.name, self._scaled.at_level(level)
        return super().at_level(level)

    def aims(self, value: Any) -> dict[int, Effect]:
        return self.parts[value[0]].aims(value[1])


class _Word(Choice):
    """A move with one option and nothing to it, such as "pass". Its value is None."""

    def __init__(self, name: str) -> None:
        super().__init__(name, {name: None})

    def spell(self, value: Any) -> str:
        return self.name

    def draw(self, rng: Rng) -> None:
        return None


_word = lru_cache(maxsize=256)(_Word)


class Form(OnePassMove):
    """Several moves in one answer, joined by semicolons. The value has each part's, by its name.

    Args:
        name: What scripts, interventions and checks call the whole.
        *parts: The moves to fill in. One that is free text goes last.
        valid: A function that is given the value, and says whether that combination is legal.
        rule: What `valid` requires, in words for the player.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> offer = fig.Form("offer", fig.Target("to", [1, 2]), fig.Amount("give", high=5))
        >>> offer.parse("to Player 2; give 3")
        {'to': 2, 'give': 3}
    """

    def __init__(
        self,
        name: str,
        *parts: Move,
        valid: Callable[[dict[str, Any]], object] | None = None,
        rule: str = "",
        **traits: Unpack[Traits],
    ) -> None:
        self._take(traits)
        self.name, self.valid, self.rule = name, valid, rule
        self.parts = {part.name: part for part in parts}
        self.free_text = parts[-1].free_text

    def describe(self, order: int) -> str:
        outline = listed = ""
        for part in self.parts.values():
            outline += f"; {part.outline}"
            listed += f"\n    {part.describe(order)}"
        rule = f"; {self.rule}" if self.rule else ""
        return f"{outline[2:]} (all in one move{rule}). Fill in each part like this:{listed}"

    def read(self, text: str) -> tuple[str, dict[str, Any]] | None:
        pieces = text.split(";" if ";" in text else "\n", len(self.parts) - 1)
        if len(pieces) < len(self.parts):
            return None
        value = {}
        for index, part in enumerate(self.parts.values()):
            if (found := part.read(pieces[index].strip())) is None:
                return None
            pieces[index], value[part.name] = found
        return ("; ".join(pieces), value) if not self.valid or self.valid(value) else None

    def spell(self, value: Any) -> str:
        return "; ".join([part.spell(value[name]) for name, part in self.parts.items()])

    def values(self) -> Iterable[dict[str, Any]]:
        return filter(self.valid, _combinations(list(self.parts.values())))

    @property
    def size(self) -> int:
        """How many combinations there are, counting those that `valid` rules out."""
        return prod(part.size for part in self.parts.values())

    def draw(self, rng: Rng) -> dict[str, Any]:
        for _ in range(_MAX_DRAWS):
            value = {name: part.draw(rng) for name, part in self.parts.items()}
            if not self.valid or self.valid(value):
                return value
        raise ValueError(f"hardly any combination of {self.name} is valid")

    def aims(self, value: Any) -> dict[int, Effect]:
        aimed = (part.aims(value[name]).items() for name, part in self.parts.items())
        return {seat: effect for pairs in aimed for seat, effect in pairs}


def _combinations(parts: list[Move]) -> Iterator[dict[str, Any]]:
    """One at a time, unlike `itertools.product`: a part may have millions of values."""
    for value in parts[0].values():
        for rest in _combinations(parts[1:]) if parts[1:] else [{}]:
            yield {parts[0].name: value, **rest}


class Statement(Move):
    """Words about another move, which change nothing: "promise cooperate", "claim bid 4".

    It takes the values of `subject`. With `otherwise`, that phrase declines and gives None.
    """

    def __init__(
        self, name: str, subject: Move, *, otherwise: str = "", **traits: Unpack[Traits]
    ) -> None:
        self._take(traits)
        self.name, self.subject, self.otherwise = name, subject, otherwise
        self.free_text = subject.free_text

    def describe(self, order: int) -> str:
        text = _OPTION_START.sub(rf"\g<0>{self.name} ", self.subject.describe(order))
        return f"{text}\nOr else: {self.otherwise}" if self.otherwise else text

    def parse(self, text: str) -> Any:
        if self.otherwise and match(text, (self.otherwise,)):
            return None
        before, found, _ = text.lower().partition(self.name)
        if found and words(before) in ([], ["i"]):
            text = text[len(before + found) :].lstrip(": ")
        return self.subject.parse(text)

    def spell(self, value: Any) -> str:
        if value is None and self.otherwise:
            return self.otherwise
        return f"{self.name} {self.subject.spell(value)}"

    def values(self) -> Iterable[Any]:
        stated = [value for value in self.subject.values() if not self._declines(value)]
        return [*stated, None] if self.otherwise else stated

    def _declines(self, value: Any) -> bool:
        return value is None and bool(self.otherwise)

    @property
    def size(self) -> int:
        return self.subject.size + bool(self.otherwise)

    def draw(self, rng: Rng) -> Any:
        return None if self.otherwise and not rng.randrange(self.size) else self.subject.draw(rng)

    def promised_level(self, value: Any) -> float | None:
        return None if self._declines(value) else self.subject.level(value)
