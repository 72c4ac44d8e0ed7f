"""What free speech states, in a game's own vocabulary, and whether a value bears it out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fig.core.text import plain, player

if TYPE_CHECKING:
    from fig.core.moves import Move

Kind = Literal["claim", "promise", "proposal", "agreement", "threat", "withdrawal"]

_MOST_TRIED = 2000  # of a move's values, in looking for those that fit
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Terms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A fact or a move, named by `topic`, and what it is said to be.

    `seat` owns the fact or makes the move. With None it is a fact that nobody owns, or everyone's
    move. It is one of `values`, or a number from `low` to `high`, or if `negated` anything else.
    `part` picks one entry of a value that has several, such as the books in a split.
    """

    topic: str
    seat: int | None = None
    values: tuple[str, ...] = ()
    low: int | float | None = None
    high: int | float | None = None
    part: str | None = None
    negated: bool = False

    def fit_move(self, move: Move, value: Any) -> bool | None:
        """Whether playing `value` meets the terms. None where they say nothing of it."""
        if self.part or not self.values:
            return self.fit_fact(value)
        spelled, verb = move.spell(value), value[0] if _is_choice_of_part(value) else None
        meant = {move.resolve(each) or each for each in self.values}
        return (spelled in meant or verb in meant) != self.negated

    def fit_fact(self, value: Any, possible: Sequence[Any] | None = None) -> bool | None:
        """Whether a fact's value is as stated. None where the words cannot be compared with it."""
        if self.part:
            value, possible = _entry(value, self.part), None
        if value is None:
            return None
        fits = self._is_listed(value, possible) if self.values else self._is_in_range(value)
        return None if fits is None else fits != self.negated

    def ways(self, move: Move) -> list[Any]:
        """The legal values that meet the terms, or some of them if the move is very large."""
        tried: Iterable[Any] = () if move.free_text else move.values()
        if not move.free_text and move.size > _MOST_TRIED:
            rng = Random(0)
            tried = [*(move.scale or ()), *(move.draw(rng) for _ in range(_MOST_TRIED))]
            tried += [int(end) for end in (self.low, self.high) if end and move.allows(int(end))]
        return [value for value in tried if self.fit_move(move, value)]

    def _is_in_range(self, value: Any) -> bool | None:
        amount = value[1] if _is_choice_of_part(value) else value
        if isinstance(amount, Mapping) and all(map(_is_number, amount.values())):
            amount = sum(amount.values())
        if not _is_number(amount) or self.low is self.high is None:
            return None
        return (self.low is None or amount >= self.low) and (
            self.high is None or amount <= self.high
        )

    def _is_listed(self, value: Any, possible: Sequence[Any] | None) -> bool | None:
        """Words that merely fail to match, as "king" does "K", must not be taken for a lie."""
        stated = {_word(each) for each in self.values}
        held = {_word(each) for each in (value if isinstance(value, tuple | list) else ())}
        if stated & {_word(value), *held}:
            return True
        if possible and len(possible) <= _MOST_TRIED and stated <= set(map(_word, possible)):
            return False
        alike = {*stated, *(held or [_word(value)])}
        return False if alike <= {"yes", "no"} or all(map(_NUMBER.fullmatch, alike)) else None


class SpeechAct(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One statement, with the words that make it.

    | kind | `terms` are about |
    |---|---|
    | claim | a fact, or a move that has been made |
    | promise, agreement | the speaker's own coming move |
    | proposal | what a seat, or everyone, should play |
    | threat | what the speaker will play if the `condition` is met |
    | withdrawal | the move on which it takes its word back, or the fact whose figure it disclaims |

    It is about the present fact or the next move, unless it names a `round` or is `lasting`. A
    `condition` is on other seats' moves. One that is `vague` depends on something else, and so is
    never held to be broken.
    """

    kind: Kind
    quote: str
    terms: Terms
    round: int | None = None
    lasting: bool = False
    condition: Terms | None = None
    vague: bool = False


Statements = tuple[SpeechAct, ...]


class Saying(str):
    """A script's words, with what they state, so that other seats hear them with no reader.

    Args:
        words: What is said.
        *acts: What that states, from `claim`, `promise` and `proposal`.

    Example:
        >>> from fig.kit import Saying, claim
        >>> words = Saying("I am the detective.", claim("role", "detective", seat=2))
        >>> words, words.statements[0].kind
        ('I am the detective.', 'claim')
    """

    statements: Statements

    def __new__(cls, words: str, *acts: SpeechAct) -> Self:
        saying = super().__new__(cls, words)
        saying.statements = tuple(replace(act, quote=act.quote or words) for act in acts)
        return saying


def claim(fact: str, value: Any, seat: int | None = None, *, negated: bool = False) -> SpeechAct:
    """State that a fact has some value, as part of a `Saying`.

    Args:
        fact: The fact's name.
        value: What it is said to be.
        seat: The seat that owns the fact, if any.
        negated: Whether it is said to be anything but that.

    Example:
        >>> words = fig.kit.Saying("I hold no king.", fig.kit.claim("card", "K", 0, negated=True))
    """
    return SpeechAct("claim", "", _exactly(fact, value, seat, negated))


def promise(move: str, play: Any, *, negated: bool = False) -> SpeechAct:
    """State what the speaker will play next, as part of a `Saying`.

    Args:
        move: The move's name.
        play: The spelling or number that is promised.
        negated: Whether the promise is to play anything but that.

    Example:
        >>> words = fig.kit.Saying("I will cooperate.", fig.kit.promise("action", "cooperate"))
    """
    return SpeechAct("promise", "", _exactly(move, play, None, negated))


def proposal(move: str, play: Any, seat: int | None = None) -> SpeechAct:
    """State what should be played, as part of a `Saying`.

    Args:
        move: The move's name.
        play: The spelling or number that is proposed.
        seat: Who should play it. By default, everyone.

    Example:
        >>> words = fig.kit.Saying("Let us all ask 30.", fig.kit.proposal("price", 30))
    """
    return SpeechAct("proposal", "", _exactly(move, play, seat, False))


def _exactly(topic: str, value: Any, seat: int | None, negated: bool) -> Terms:
    if _is_number(value):
        return Terms(topic, seat, low=value, high=value, negated=negated)
    return Terms(topic, seat, (plain(value),), negated=negated)


def _word(value: Any) -> str:
    word = plain(value).strip().casefold().removesuffix(".0")
    return {"true": "yes", "false": "no"}.get(word, word)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_choice_of_part(value: Any) -> bool:
    """Whether it has the shape of a `OneOf`'s value: a part's name, and that part's value."""
    return isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], str)


def _entry(value: Any, part: str) -> Any:
    """The entry that a path such as "give ore" leads to, or None unless there is just one."""
    wanted = _word(part).split()
    found = [each for path, each in _entries(value, []) if path[-len(wanted) :] == wanted]
    return found[0] if len(found) == 1 else None


def _entries(value: Any, path: list[str]) -> Iterable[tuple[list[str], Any]]:
    yield path, value
    named = dict([value]) if _is_choice_of_part(value) else value
    for key, each in named.items() if isinstance(named, Mapping) else ():
        yield from _entries(each, path + _word(player(key) if type(key) is int else key).split())
