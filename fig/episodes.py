"""Starting an episode of a game or scenario, and replaying one from its trace."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from fig.core.behaviours import NormLevel
from fig.core.episode import Episode
from fig.core.errors import ConfigError, ReplayError, unknown
from fig.core.game import Game
from fig.core.records import ARMS, Entry, Event, Trace
from fig.core.registry import game_class, make

if TYPE_CHECKING:
    from fig.scenario import Scenario


def start(
    subject: Game | Scenario | str,
    seed: int = 0,
    arm: str = "treatment",
    manual: Iterable[int] = (),
    norm: NormLevel | None = None,
) -> Episode:
    """Begin an episode, to play it step by step.

    In a game every seat is yours to play. In a scenario the scripted opponents play by themselves.

    Args:
        subject: A game, a game's id or a scenario.
        seed: Fixes the deal and all other chance.
        arm: The scenario's arm: "treatment", "control" or "original".
        manual: Opponents' seats that you will play in place of their scripts.
        norm: The scenario's norm level: "invited", "unstated" or "stated". By default, its own.

    Example:
        >>> fig.start("kuhn_poker", seed=1)
        <Episode of kuhn_poker, seed 1: waiting for Player 0>
    """
    if arm not in ARMS:
        raise unknown("arm", arm, ARMS)
    if isinstance(subject, str):
        subject = make(subject)
    if not isinstance(subject, Game):
        subject = subject.at(norm)
    elif norm:
        raise ConfigError("Only a scenario has norm levels, and this is a game.")
    return Episode(subject.setup(arm), seed, manual)


def replay(trace: Trace | str | bytes) -> Episode:
    """Rebuild an episode by playing its recorded decisions again.

    Args:
        trace: A `Trace`, or its JSON.

    Raises:
        ReplayError: The game no longer plays out as it was recorded.

    Example:
        >>> episode = fig.testing.play_out(fig.make("kuhn_poker"))
        >>> fig.replay(episode.trace.to_json()).scores == episode.scores
        True
    """
    if not isinstance(trace, Trace):
        trace = Trace.from_json(trace)
    if code := trace.scenario.get("code"):
        from fig.scenario import load_code

        load_code(code)
    if "id" in trace.scenario:
        game = game_class(trace.scenario["game"])
        setup = _scenario(json.dumps(trace.scenario), game).setup(trace.arm)
    else:
        setup = make(trace.scenario["game"], **trace.scenario["params"]).setup()
    versions = (
        f" It is of rules version {trace.rules_version}, and they are now at {setup.game.version}."
        if setup.game.version != trace.rules_version
        else ""
    )
    try:
        played = trace.manual, trace.decisions, trace.salts, trace.by_tools
        episode = Episode(setup, trace.seed, *played)
    except ReplayError as error:
        raise ReplayError(f"{error}{versions}") from None
    episode.rejections = list(trace.rejections)
    if _course(episode.events, episode.table.ledger) != _course(trace.events, trace.ledger):
        raise ReplayError(f"{setup.game.id} no longer plays out as this trace records.{versions}")
    return episode


def _course(events: list[Event], ledger: list[Entry]) -> bytes:
    """What happened and who saw it, whatever words and scales the game now has for that.

    Whether a promise was kept is the referee's opinion, and no part of it.
    """
    facts = (event for event in events if event.kind != "pledge")
    happened = [(e.kind, e.topic, e.to, e.round, e.seat, e.value, e.decision) for e in facts]
    return msgspec.json.encode((happened, ledger))


@lru_cache(maxsize=1024)
def _scenario(fields: str, game: type[Game]) -> Scenario:
    """Many traces share a scenario. The class is in the key because a notebook may redefine it."""
    from fig.scenario import Scenario

    return Scenario(**json.loads(fields))
