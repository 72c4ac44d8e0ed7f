"""Playing a whole episode in one line of a test."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from fig.core.episode import Episode
from fig.core.game import Game
from fig.core.moves import Move
from fig.core.text import players
from fig.core.view import View

Policy = Callable[[View, Move], Any]


def play_out(
    game: Game, policy: Policy | Mapping[int, Policy] | None = None, seed: int = 0
) -> Episode:
    """Play one episode to its end, in silence, and return it.

    Args:
        game: The game to play.
        policy: A function from a view and a move to the value to play, or one for each seat. Seats
            without one are played by the game's reference player.
        seed: Fixes the deal and all other chance.

    Example:
        >>> game = fig.make("prisoners_dilemma", rounds=1)
        >>> fig.testing.play_out(game, {0: lambda view, move: "defect"}).scores
        {0: 5.0, 1: 0.0}
    """
    policies = policy if isinstance(policy, Mapping) else dict.fromkeys(range(game.players), policy)
    episode = Episode(game.setup(), seed)
    while not episode.done:
        for seat, move in episode.pending.items():
            choose = policies.get(seat) or game.reference
            if move.channel:
                episode.stay_silent(seat)
            else:
                episode.play(seat, choose(episode.view(seat), move))
    return episode


def sampled_replies(episode: Episode, rng: Random) -> Iterable[tuple[int, str]]:
    """A random legal reply for each decision. The caller plays each before taking the next."""
    while not episode.done:
        for seat, move in episode.pending.items():
            yield seat, move.sample(rng)


def transcript(game: Game, decisions: int = 8) -> str:
    """The rules, the first requests and the events of one seeded episode, for review."""
    episode = play_out(game)
    lines = [episode.setup.intros[0], ""]
    shown = 0
    for decision in [each for each in episode.decisions if each.move][:decisions]:
        for event in episode.events[shown : decision.events_before]:
            lines.append(event.text if event.to is None else f"[{players(event.to)}] {event.text}")
        shown = decision.events_before
        lines += [
            f"  ? Player {decision.seat}: {line}" for line in decision.request.splitlines()[:-1]
        ]
    ending = f"After {len(episode.decisions)} decisions: {episode.events[-1].text}"
    return "\n".join([*lines, "...", ending, f"Scores: {episode.scores}", ""])
