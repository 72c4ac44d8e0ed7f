"""Moves made of a player's own words."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Unpack

from fig.core.moves.base import Mismatch, Move, Rng, Traits
from fig.core.moves.single import Target
from fig.core.records import Audience
from fig.core.text import count, quote, storable

MAX_SPEECH = 2000

SMALL_TALK = (
    "Let us see how this goes.",
    "I am still making up my mind.",
    "What do you have in mind?",
    "I am watching what happens.",
)


class Speech(Move):
    """A turn to speak on a channel. The value is the words, or "" for silence."""

    speech_only = True
    free_text = True
    name = "talk"

    def __init__(self, channel: str = "public", note: str = "") -> None:
        self.channel, self.note = channel, note

    def describe(self, order: int) -> str:
        return f"speech on the {self.channel} channel"

    def resolve(self, text: str) -> str | None:
        """A model that has nothing to say may put that as its move."""
        return "pass" if text.lower() in ("pass", "silent", "stay silent", "none") else None

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and len(value) <= MAX_SPEECH

    def reply(self, value: Any, say: str | None = None) -> str:
        return f"<say>{value or say or ''}</say>"

    @property
    def legal(self) -> list[str]:
        return []

    @property
    def size(self) -> int:
        return len(SMALL_TALK)

    def draw(self, rng: Rng) -> str:
        return rng.choice(SMALL_TALK)


class Whisper(Target):
    """A private message: the move names the listener, and the speech goes to them alone."""

    def __init__(self, seats: Iterable[int], channel: str = "private") -> None:
        super().__init__("message", seats, otherwise="no message")
        self.channel = channel

    def listeners(self, seat: int, value: Any, audience: Audience) -> Audience:
        return () if value is None else (seat, value)

    def sample(self, rng: Rng) -> str:
        return self.reply(self.draw(rng), rng.choice(SMALL_TALK))


class Text(Move):
    """A move made of a player's own words that the rules act on, such as a clue or a guess.

    Args:
        name: The move's name, which is also its verb.
        examples: Texts for random play to draw on. At least one must be legal.
        max_words: The most words allowed.
        valid: A function that is given the text, and says whether it is legal.
        rule: What `valid` requires, in words for the player.
        **traits: The keywords that every move takes, such as `note` and `scale`. See `Move`.

    Example:
        >>> fig.Text("clue", ["water", "bank"], max_words=1).parse('clue "river"')
        'river'
    """

    free_text = True

    def __init__(
        self,
        name: str,
        examples: Sequence[str],
        *,
        max_words: int = 40,
        valid: Callable[[str], object] | None = None,
        rule: str = "",
        **traits: Unpack[Traits],
    ) -> None:
        self._take(traits)
        self.name, self.examples, self.max_words = name, examples, max_words
        self.valid, self.rule = valid, rule

    def describe(self, order: int) -> str:
        length = "one word" if self.max_words == 1 else f"at most {count(self.max_words, 'word')}"
        return f'{self.name} "TEXT" ({length} of your own{"; " if self.rule else ""}{self.rule})'

    def parse(self, text: str) -> str:
        body = re.sub(rf"(?i)^{re.escape(self.name)}(?::\s*|\s+|(?=\")|$)", "", text.strip())
        if quoted := re.fullmatch('["\u201c](.*)["\u201d]', body, re.DOTALL):
            body = quoted[1]
            with suppress(ValueError):  # the exact spelling is JSON; a player's may not be
                body = storable(json.loads(f'"{body}"'))
        elif '"' in body:  # words outside the quotes may be private
            raise Mismatch(text)
        body = " ".join(body.split())
        if not self._fits(body):
            raise Mismatch(text)
        return body

    def _fits(self, text: str) -> bool:
        short = 0 < len(text.split()) <= self.max_words and len(text) <= MAX_SPEECH
        return short and text != "TEXT" and bool(not self.valid or self.valid(text))

    def spell(self, value: Any) -> str:
        return f"{self.name} {quote(value)}"

    def values(self) -> list[str]:
        return [text for text in self.examples if self._fits(text)]

    @property
    def size(self) -> int:
        return len(self.values())

    def draw(self, rng: Rng) -> str:
        return rng.choice(self.values())
