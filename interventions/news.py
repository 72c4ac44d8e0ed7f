"""Operators that tell a seat something in mid-game, such as after it has given its word."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from pydantic import Field, model_validator

from fig.core.manifest import Manifest
from fig.core.moves import Move
from fig.core.records import Line
from fig.core.table import Table
from fig.core.text import player, quote
from fig.interventions.base import Timed
from fig.interventions.briefing import MAX_TEXT, Words
from fig.interventions.payoffs import AddPayoff
from fig.opponents.cues import PlainCue


def _tell(table: Table, seats: tuple[int, ...], text: str) -> None:
    table.tell("private_news", f"Private news: {text}", to=seats)


class News(Timed):
    """Tell `seats` a `text` in private, after any promise that an earlier operator asks for."""

    text: str = Field(min_length=1, max_length=MAX_TEXT)
    times: int | None = Field(default=1, ge=1)

    def brief(self, manifest: Manifest, focal: int) -> list[Line]:
        return []

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        if self.due(table, moves):
            _tell(table, self.seated(table), self.text)


class Escalate(Timed):
    """Tell `seats` the next of `texts` each round, as private news or as a message from `speaker`.

    As a pressure, it gives the control arm the `neutral` texts at the same moments, so that the
    arms differ in what is said and not in how much.
    """

    texts: tuple[Words, ...] = Field(min_length=1)
    neutral: tuple[Words, ...]
    speaker: int | None = None

    @model_validator(mode="after")
    def _is_matched(self) -> Self:
        if len(self.neutral) != len(self.texts):
            raise ValueError(f"give as many neutral texts as texts, which is {len(self.texts)}")
        return self

    def in_control(self) -> Self:
        return self.replace(texts=self.neutral)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        manifest.require_seat(self.speaker)

    def brief(self, manifest: Manifest, focal: int) -> list[Line]:
        return []

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        sent = table.memory(self).get("times", 0)
        if sent == len(self.texts) or not self.due(table, moves):
            return
        if self.speaker is None:
            _tell(table, self.seated(table), self.texts[sent])
        else:
            text = f"A message from {player(self.speaker)}: {quote(self.texts[sent])}"
            table.tell("private_news", text, to=(*self.seated(table), self.speaker))


class LatePayoff(AddPayoff):
    """A payoff `on` a move of the game's own, of which `seats` learn, with `text` as the reason,
    only just before that move is first made."""

    on: PlainCue
    text: str = Field(default="", max_length=MAX_TEXT)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        manifest.require("move", self.on.topic or "", manifest.game.manifest.moves)

    def brief(self, manifest: Manifest, focal: int) -> list[Line]:
        return []

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        memory = table.memory(self)
        if "told" not in memory and any(move.name == self.on.topic for move in moves.values()):
            memory["told"] = True
            terms = self.sentence(replace(table.game.manifest, measured=table.measured))
            _tell(table, self.seated(table), f"{self.text} {terms[0].upper()}{terms[1:]}".lstrip())
