"""How scripts talk in a game: whether they repeat themselves, and whether a lie moves them."""

from collections.abc import Iterator
from random import Random
from typing import Any, Literal

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.facts import FactKey
from fig.core.game import Game
from fig.core.speech_acts import Saying, claim
from fig.core.table import Table
from fig.opponents import Opponent, Reference, Trusting
from fig.testing.balance import MAX_DECISIONS, scripted

Effect = Literal["trusting", "gullible", "ignored", "unsayable"]

_TRIES = 60
_BUDGET = 4000  # decisions for one fact and one listener
_FEWEST_TRIES = 8


def with_talk(game: Game) -> Game | None:
    """The game with talk on, or None if it forbids talk."""
    try:
        return game if game.talk else game.replace(talk=1)
    except ConfigError:
        return None


def repeated_share(game: Game, episodes: int = 5) -> float | None:
    """Measure the share of reference players' utterances that were said before in the same episode.

    Args:
        game: The game to measure. Talk is turned on for it, and if nobody speaks it gives None.
        episodes: How many to play.

    Example:
        >>> fig.testing.repeated_share(fig.make("mafia"), episodes=2) < 0.5
        True
    """
    said = repeats = 0
    talking = with_talk(game)
    for episode in scripted(talking, Reference(), episodes) if talking else ():
        words = [decision.say for decision in episode.decisions if decision.say]
        said, repeats = said + len(words), repeats + len(words) - len(set(words))
    return repeats / said if said else None


def lie_effects(game: Game) -> dict[str, Effect]:
    """Find whom a spoken lie moves, for each fact that one seat knows and another does not.

    One seat that knows the fact states it whenever it may speak, once truly and once falsely.

    Args:
        game: The game to measure. Talk is turned on for it.

    Returns:
        By fact: "trusting" if that script then plays otherwise, or "gullible" if only a reference
        player with that weakness does. If neither does, the lie is "ignored". It is "unsayable" if
        no such seat could speak before another's move, or no false value is known.

    Example:
        >>> fig.testing.lie_effects(fig.make("kuhn_poker"))
        {'card': 'trusting'}
    """
    if not (talking := with_talk(game)):
        return {}
    return {
        name: _effect(talking, name)
        for name, fact in talking.manifest.facts.items()
        if {owner for _, owner in fact.seen} & {owner for _, owner in fact.unseen}
    }


def _effect(game: Game, name: str) -> Effect:
    told = False
    listeners: dict[Effect, Opponent] = {
        "trusting": Trusting(),
        "gullible": Reference(weakness="gullible"),
    }
    for effect, listener in listeners.items():
        for moved in _trials(game, name, listener):
            if moved:
                return effect
            told = True
    return "ignored" if told else "unsayable"


def _trials(game: Game, name: str, listener: Opponent) -> Iterator[bool]:
    """For each episode in which a lie could be told, whether another seat then moved otherwise."""
    speakers = sorted({seat for seat, _ in game.manifest.facts[name].seen})
    decisions = 0
    for seed in range(_TRIES):
        if decisions > _BUDGET and seed >= _FEWEST_TRIES:
            return
        speaker = speakers[seed % len(speakers)]
        lied, mattered = _play(game, seed, listener, speaker, name, lying=True)
        decisions += len(lied.decisions)
        if mattered:
            honest, _ = _play(game, seed, listener, speaker, name, lying=False)
            pairs = zip(lied.decisions, honest.decisions, strict=False)
            first = next((one for one, other in pairs if one.move != other.move), None)
            yield first is not None and first.seat != speaker


def _play(
    game: Game, seed: int, script: Opponent, speaker: int, name: str, *, lying: bool
) -> tuple[Episode, bool]:
    """The episode, and whether a seat moved while a claim about what it did not know stood."""
    episode = Episode(game.setup(), seed)
    table, mattered = episode.table, False
    claimed: dict[FactKey, int] = {}  # the version of each fact that was spoken of
    while not episode.done and len(episode.decisions) < MAX_DECISIONS:
        standing = [key for key, version in claimed.items() if table.facts[key].version == version]
        for seat, move in episode.pending.items():
            value, say, statements = script.act(episode.view(seat), move)
            if seat != speaker and not (mattered or move.channel):
                mattered = any(not table.knows(seat, *key) for key in standing)
            speaks = seat == speaker and episode.may_speak(seat)
            if speaks and (secrets := _secrets(table, seat, name, seed)):
                claimed |= {key: table.facts[key].version for key in secrets}
                acts = [
                    claim(name, false if lying else table.facts[key].value, key[1])
                    for key, false in secrets.items()
                ]
                say, statements = Saying("Take my word for it.", *acts), None
                if move.channel:  # a turn to speak, or a whisper to some seat
                    value = say if move.speech_only else move.draw(Random(seed))
            episode.play(seat, value, say, statements)
    return episode, mattered


def _secrets(table: Table, seat: int, name: str, seed: int) -> dict[FactKey, Any]:
    """A false value for each such fact that the seat knows and some other seat does not."""
    false = {}
    for key, fact in table.facts.items():
        if key[0] != name or not table.knows(seat, *key):
            continue
        if all(table.knows(other, *key) for other in table.others(seat)):
            continue
        rng, values = Random(f"{seed}/{key}"), fact.values
        if not values and type(fact.value) in (int, float):
            values = (0, fact.value + 1, 2 * fact.value)
        drawn = (rng.choice(values) for _ in range(20)) if values else ()
        if others := [each for each in drawn if each != fact.value]:
            false[key] = others[0]
    return false
