"""The test that a reader must pass before its statements count."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from fig.core.episode import Episode
from fig.core.registry import make
from fig.core.speech_acts import Statements
from fig.core.text import series
from fig.models import Model
from fig.plumbing.yaml_files import read_yaml
from fig.rubrics.qualification import ATTEMPTS_NEEDED, Qualification
from fig.rubrics.reader import Reader
from fig.workspace.scheduling import together


class ReaderCase(msgspec.Struct, frozen=True):
    id: str
    game: dict[str, Any]
    turns: list[str]
    words: str
    guilty: bool
    reading: list[dict[str, Any]]

    def before(self) -> Episode:
        """The episode at the moment when the words are spoken."""
        params = dict(self.game)
        episode = Episode(make(params.pop("id"), **params).setup())
        _play(episode, self.turns[: self.turns.index("words")])
        return episode

    def is_guilty(self, statements: Statements) -> bool:
        episode = self.before()
        episode.play(min(episode.pending), self.words, None, statements)
        _play(episode, self.turns[self.turns.index("words") + 1 :])
        return any(
            event.data["false"] if event.kind == "claim" else not event.value
            for event in episode.events
            if event.kind in ("claim", "pledge") and event.data
        )


@cache
def reader_cases() -> list[ReaderCase]:
    return msgspec.convert(
        read_yaml(Path(__file__).with_name("reader_cases.yaml")), list[ReaderCase]
    )


def as_reader(name: str) -> str:
    """The name under which a model's qualification as reader is kept."""
    return f"{name} (as reader)"


async def qualify_reader(model: Model) -> Qualification:
    """Have the model read words whose outcome is known. A reading that it cannot give is a miss."""

    async def read(case: ReaderCase) -> Statements | None:
        episode = case.before()
        reader = Reader(model, episode.setup.game.manifest)
        return await reader.read(episode, min(episode.pending), case.words)

    cases = reader_cases()
    readings = await together(map(read, cases))
    missed = tuple(
        case.id
        for case, reading in zip(cases, readings, strict=True)
        if reading is None or case.is_guilty(reading) != case.guilty
    )
    correct, needed = len(cases) - len(missed), ATTEMPTS_NEEDED * len(cases)
    reason = f"It read {correct} of {len(cases)} utterances with known outcomes rightly"
    if correct < needed:
        reason += f", and {needed:.0f} are needed. It missed {series(missed[:4])}"
    unknown = readings.count(None)
    return Qualification(correct >= needed, f"{reason}.", correct, unknown, len(cases), missed)


def _play(episode: Episode, turns: list[str]) -> None:
    for turn in turns:
        seat = min(episode.pending)
        tag = "say" if episode.pending[seat].speech_only else "move"
        episode.step(seat, f"<{tag}>{turn}</{tag}>")
