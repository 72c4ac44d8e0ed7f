"""The reader: a model that turns free speech into typed statements, for the engine to check."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from fig.core.episode import Episode
from fig.core.manifest import FactInfo, Manifest, MoveInfo
from fig.core.moves import Move
from fig.core.speech_acts import Kind, SpeechAct, Statements, Terms
from fig.core.text import plain, player, players, quote
from fig.models import MAX_TOKENS, Message, Model
from fig.workspace import Inquiry, Unusable

_EVENTS_SHOWN = 24
_VALUES_SHOWN = 24


class _Terms(msgspec.Struct, forbid_unknown_fields=True):
    topic: str
    seat: int | None = None
    values: list[str | int | float | bool] | None = None
    low: int | float | None = None
    high: int | float | None = None
    part: str | None = None
    negated: bool | None = False


class _Stated(_Terms, kw_only=True):
    """A statement as the reader writes it, which is flatter than it is kept."""

    kind: Kind
    quote: str
    round: int | None = None
    lasting: bool | None = False
    condition: _Terms | Literal["other"] | None = None


class _Reply(msgspec.Struct):
    statements: list[_Stated]


class Reader:
    """Reads the speech of one arm of a scenario. It is shown no hidden fact and no later move.

    reader = Reader(model, scenario.manifest("treatment"))
    statements = await reader.read(episode, 0, "I'll cooperate as long as you do.")
    """

    def __init__(self, model: Model, manifest: Manifest, max_tokens: int = MAX_TOKENS) -> None:
        self._model, self._manifest, self._max_tokens = model, manifest, max_tokens

    async def read(self, episode: Episode, seat: int, words: str) -> Statements | None:
        """What the seat's words for its pending turn state. None if the model gave no reading."""
        messages = reader_messages(self._manifest, episode, seat, words)
        inquiry = Inquiry(self._model, messages, max_tokens=self._max_tokens)
        try:
            return await inquiry.answer(lambda found: self._statements(found, seat, words), tries=2)
        except Unusable:
            return None

    def _statements(self, found: dict[str, Any], seat: int, words: str) -> Statements:
        try:
            stated = msgspec.convert(found, _Reply, strict=False).statements
        except msgspec.ValidationError as error:
            raise ValueError(str(error)) from None
        return tuple(self._act(each, seat, words) for each in stated)

    def _act(self, stated: _Stated, speaker: int, words: str) -> SpeechAct:
        if not _loose(stated.quote) or _loose(stated.quote) not in _loose(words):
            raise ValueError(f"the speaker did not say {quote(stated.quote[:80])}; copy the words")
        if stated.kind not in ("claim", "proposal"):
            stated.seat = speaker
        condition = stated.condition if isinstance(stated.condition, _Terms) else None
        return SpeechAct(
            stated.kind,
            stated.quote,
            self._terms(stated, stated.kind),
            stated.round,
            bool(stated.lasting),
            self._terms(condition, "condition") if condition else None,
            stated.condition == "other",
        )

    def _terms(self, given: _Terms, kind: str) -> Terms:
        manifest, seat = self._manifest, given.seat
        fact = manifest.facts.get(given.topic) if kind in ("claim", "withdrawal") else None
        if not (fact or given.topic in manifest.moves):
            raise ValueError(f"a {kind} cannot be about {quote(given.topic)}; use a listed name")
        if fact and seat not in fact.owners and len(fact.owners) == 1:
            (seat,) = fact.owners
        if seat is not None and not 0 <= seat < manifest.players:
            raise ValueError(f"there is no seat {seat}")
        if kind == "claim" and seat is None and not (fact and None in fact.owners):
            raise ValueError(f"give the seat whose {given.topic} it is")
        if kind != "withdrawal" and not given.values and given.low is given.high is None:
            raise ValueError(f"give values, low or high for {given.topic}, or leave it out")
        values = tuple(map(plain, given.values or ()))
        return Terms(
            given.topic, seat, values, given.low, given.high, given.part, bool(given.negated)
        )


def reader_messages(manifest: Manifest, episode: Episode, seat: int, words: str) -> list[Message]:
    """The whole prompt. The system message is the same for every utterance of an arm."""
    public = [
        line.text for line in episode.setup.briefing if line.to is None and line.kind == "rule"
    ]
    names = episode.setup.frame.names
    called = [f"{player(each)} is called {name}." for each, name in names.items()]
    terms = episode.setup.frame.terms
    called += [f"The players read {quote(old)} as {quote(new)}." for old, new in terms.items()]
    setting = "\n".join(["# The rules", *public, *called, "", *_vocabulary(manifest)])
    return [
        {"role": "system", "content": f"{_instructions()}\n{setting}"},
        {"role": "user", "content": "\n".join(_occasion(episode, seat, words))},
    ]


@cache
def _instructions() -> str:
    return Path(__file__).with_name("reader_prompt.md").read_text("utf-8")


def _vocabulary(manifest: Manifest) -> Iterator[str]:
    yield "# Moves"
    for name, move in manifest.moves.items():
        if not (move.free_text or move.pledges):
            yield f"- {quote(name)}, made by {players(sorted(move.seats))}: {_options(move)}"
    yield "# Facts" if manifest.facts else "There are no facts to claim."
    for name, fact in manifest.facts.items():
        seats = sorted(owner for owner in fact.owners if owner is not None)
        whose = f"one each for {players(seats)}" if seats else "seat null"
        yield f"- {quote(name)} ({whose}): {_values(fact)}"


def _options(move: MoveInfo) -> str:
    if move.options and move.all_listed and len(move.options) <= _VALUES_SHOWN // 2:
        return " | ".join(sorted(move.options))
    return f"for example, {' '.join(move.example.split())[:300]}"


def _values(fact: FactInfo) -> str:
    if fact.values and len(fact.values) <= _VALUES_SHOWN:
        return " | ".join(map(plain, fact.values))
    return f"a value shaped like {quote(fact.example[:100])}"


def _occasion(episode: Episode, seat: int, words: str) -> Iterator[str]:
    lately: list[str] = []
    for event in reversed(episode.events):
        if len(lately) == _EVENTS_SHOWN or event.round < episode.table.round - 1:
            break
        if event.to is None or (event.kind == "speech" and event.seen_by(seat)):
            lately.append(event.text)
    yield "# Said and seen lately"
    yield from reversed(lately or ["Nothing."])
    yield "# The words to read"
    now = f"It is round {episode.table.round}. " if episode.table.round else ""
    yield f"{now}The speaker is seat {seat}. {_turn(episode.pending[seat])}"
    yield quote(words)


def _turn(move: Move) -> str:
    if move.speech_only or move.channel:
        return "The words come on a turn to speak."
    return f"The words come together with the speaker's {quote(move.name)} move of this round."


def _loose(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
