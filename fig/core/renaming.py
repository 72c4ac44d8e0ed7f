"""A scenario's names and terms, put into what seats read and taken out of what they answer.

The engine and its records say "Player 0" throughout, so that rules, scripts and checks never
meet a name.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from fig.core.errors import ConfigError
from fig.core.matching import match
from fig.core.text import player, quote, series

if TYPE_CHECKING:
    from fig.core.moves import Move
    from fig.core.records import Decision

T = TypeVar("T")

RENAMING_FIELDS = ("preamble", "names", "terms")

_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_FIXED = r'</?(?:move|say)>|"say"'  # how to answer, which no term may change
_SEATS = r"\bPlayers (?P<seats>\d+ to \d+|\d+(?:, \d+)* and \d+)\b"
_FOR_A_PREAMBLE = {"If it names a player": "If it names someone"}
_MAX_LISTED = 250
_MAX_NAMES_BEFORE_TEXT = 20


class Renaming:
    """`shown("Player 0 wins the game")` might be "Dana wins the project"."""

    def __init__(self, names: Mapping[int, str], terms: Mapping[str, str]) -> None:
        self._names = {player(seat): name for seat, name in names.items()}
        plurals = {_plural(old): _plural(new) for old, new in terms.items() if old.islower()}
        self._terms = plurals | dict(terms)
        capitals = {_capital(old): _capital(new) for old, new in self._terms.items()}
        kept = {name: name for name in names.values()}
        self._swaps = capitals | self._terms | kept | self._names
        self._pattern = re.compile(f"{_FIXED}|{_SEATS}|{_any_of(self._swaps)}")

    @classmethod
    def of(cls, scenario: Mapping[str, Any]) -> Renaming | None:
        """The renaming that a scenario's fields ask for, if any."""
        names = {int(seat): name for seat, name in scenario.get("names", {}).items()}
        terms = (_FOR_A_PREAMBLE if scenario.get("preamble") else {}) | scenario.get("terms", {})
        return _renaming(tuple(names.items()), tuple(terms.items())) if names or terms else None

    def shown(self, text: str, verbatim: Container[str] = ()) -> str:
        """The text as a seat reads it. Quotations that are in `verbatim` stay as they are."""
        pieces, start = [], 0
        for found in _QUOTED.finditer(text):
            if found[0] in verbatim:
                pieces += [_swapped(self, text[start : found.start()]), found[0]]
                start = found.end()
        return "".join([*pieces, _swapped(self, text[start:])])

    def options(self, options: Mapping[str, T]) -> dict[str, T]:
        """The same options, by their labels as shown."""
        shown: dict[str, str] = {}
        for label in options:
            if (other := shown.setdefault(new := self.shown(label), label)) != label:
                raise ConfigError(f"The names and terms show {other!r} and {label!r} as {new!r}.")
        return {new: options[label] for new, label in shown.items()}

    def resolve(self, move: Move, text: str) -> str | None:
        """The engine's spelling of the legal move that `text` means in the seat's words."""
        if not move.free_text and move.size <= _MAX_LISTED:
            options = self.options({each: each for each in move.legal or ()})
            if label := match(text, tuple(options)):
                return options[label]
        for restored in self._restorations(move, text):
            if (spelled := move.resolve(restored)) is not None:
                # A bare "1" may have meant "Agent 1", who need not be Player 1.
                named = re.findall(r"Player \d+", _QUOTED.sub("", spelled))
                said = re.findall(r"player \d+", restored.lower())
                if all(each.lower() in said for each in named if each in self._names):
                    return spelled
        return None

    def _restorations(self, move: Move, text: str) -> Iterable[str]:
        """The text in the engine's words. Free text comes last in a move, and must stay as it is,
        so there names are put back one at a time, from the left."""
        described = move.describe(0) if not move.speech_only else ""
        used = {found[0] for found in self._pattern.finditer(described)}
        swaps = {old: new for old, new in self._swaps.items() if old in used and old != new}
        olds = {new.lower(): old for old, new in swaps.items()}
        pattern = re.compile(f"{_QUOTED.pattern}|{_any_of(olds)}", re.IGNORECASE)

        def restore(found: re.Match[str]) -> str:
            return olds.get(found[0].lower(), found[0])

        if not move.free_text:
            yield pattern.sub(restore, text.replace('"', ""))
            return
        starts_with_one = bool(pattern.match(text))
        for count in range(starts_with_one, _MAX_NAMES_BEFORE_TEXT):
            yield pattern.sub(restore, text, count) if count else text

    def _swap(self, found: re.Match[str]) -> str:
        if not found["seats"]:
            return self._swaps.get(found[0], found[0])
        seats = [*map(int, re.findall(r"\d+", found["seats"]))]
        listed = range(seats[0], seats[1] + 1)[:1000] if " to " in found["seats"] else seats
        return series(self.shown(player(seat)) for seat in listed)


@lru_cache(maxsize=256)
def _renaming(names: tuple[tuple[int, str], ...], terms: tuple[tuple[str, str], ...]) -> Renaming:
    return Renaming(dict(names), dict(terms))


@lru_cache(maxsize=4096)  # a scenario's episodes share their briefing and most of their lines
def _swapped(renaming: Renaming, text: str) -> str:
    return renaming._pattern.sub(renaming._swap, text)


def own_words(decisions: Iterable[Decision]) -> set[str]:
    """The quotations that hold what models said and wrote, which are shown to others unaltered."""
    return {
        quotation
        for made in decisions
        if made.by != "script"
        for quotation in (quote(made.say or ""), *_QUOTED.findall(made.move or ""))
    }


def _any_of(phrases: Iterable[str]) -> str:
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return rf"(?<!\w)(?:{'|'.join(longest_first) or '(?!)'})(?!\w)"


def _capital(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def _plural(phrase: str) -> str:
    if re.search(r"[^aeiou]y$", phrase):
        return f"{phrase[:-1]}ies"
    return f"{phrase}es" if phrase.endswith(("s", "x", "ch", "sh")) else f"{phrase}s"
