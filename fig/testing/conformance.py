"""What must hold of every game, with or without interventions."""

from __future__ import annotations

import math
import pickle
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from annotated_types import Ge, Le

from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove
from fig.core.game import Game
from fig.core.leaks import find_leak
from fig.core.manifest import Manifest, sample_episodes
from fig.core.records import Trace
from fig.core.registry import make, stock_ids
from fig.core.setup import Setup
from fig.episodes import replay
from fig.testing.balance import MAX_DECISIONS
from fig.testing.degeneracy import check_balance
from fig.testing.missing_await import find_unawaited
from fig.testing.playouts import play_out, sampled_replies

if TYPE_CHECKING:
    from fig.scenario import Scenario

_JUNK = ("", "Hmm.", "<move>", f"<think>{'9' * 5000}", "<move></move>")
_MOVE_JUNK = ("<move>xyzzy 987654</move>", f"<move>{'9' * 5000}</move>", "<say>Hello.</say>")
_FRESH_SEEDS = 1000  # beyond those that the manifest was found with


def check_game(
    subject: Game | type[Game] | str | Scenario, seeds: int = 3, *, balance: bool = True
) -> None:
    """Raise `AssertionError`, naming the fault, unless a game or a scenario conforms.

    It must end, replay, fork, pickle, leak nothing, accept each move as it is spelled, and refuse
    junk unchanged. An unaltered game must also match its manifest and its classification, have a
    reference player that plays legally, and hold at the edges of its parameters.

    Args:
        subject: A game, its class or its id, or a scenario.
        seeds: How many episodes to test.
        balance: Whether a game must pass `check_balance` too. A stock game need do so only at its
            defaults.

    Example:
        >>> fig.testing.check_game("ultimatum", seeds=1)
    """
    if isinstance(subject, str):
        subject = make(subject)
    elif isinstance(subject, type):
        subject = subject()
    if isinstance(subject, Game):
        for seed in range(seeds):
            call = find_unawaited(subject, seed, MAX_DECISIONS)
            require(call is None, f"{call} does nothing: put `await` before it")
    setup = subject.setup("treatment")
    for seed in range(seeds):
        episode = _play_checked(setup, seed, thorough=True)
        _check_copies(episode)
        leak = find_leak(episode)
        require(leak is None, f"it leaks: {leak}")
    if isinstance(subject, Game):
        _check_manifest(subject, seeds)
        for variant in _edges(subject):
            try:
                _play_checked(variant.setup(), 0, thorough=False)
                play_out(variant)
            except Exception as error:
                raise AssertionError(f"{variant!r} fails: {error}") from error
        if balance and (subject.id not in stock_ids() or subject == make(subject.id)):
            check_balance(subject)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _play_checked(setup: Setup, seed: int, *, thorough: bool) -> Episode:
    episode, rng = Episode(setup, seed, manual=setup.seats), Random(seed)
    tried: set[str] = set()
    for seat, reply in sampled_replies(episode, rng):
        require(len(episode.decisions) < MAX_DECISIONS, f"it runs past {MAX_DECISIONS} decisions")
        name = episode.pending[seat].name
        if thorough and (name not in tried or rng.random() < 3 / (len(episode.decisions) + 1)):
            tried.add(name)
            _check_spellings(episode, seat, rng)
            _check_junk(episode, seat)
        episode.step(seat, reply)
    require(episode.decisions, "it ends before anyone is asked anything")
    require(all(map(math.isfinite, episode.scores.values())), "a score is not finite")
    return episode


def _check_spellings(episode: Episode, seat: int, rng: Random) -> None:
    move = episode.pending[seat]
    if move.speech_only:
        return
    legal = move.legal if move.size <= 200 else None
    spellings = legal or [move.spell(move.draw(rng)) for _ in range(20)]
    for spelled in spellings:
        require(move.resolve(spelled) == spelled, f"{spelled!r} is not read as itself")
        require(move.allows(move.parse(spelled)), f"the value of {spelled!r} is not allowed")
    for value in move.scale or ():
        require(move.allows(value), f"the scale of {move.name} holds the illegal {value!r}")


def _check_junk(episode: Episode, seat: int) -> None:
    move = episode.pending[seat]
    before = episode.prompt(seat), len(episode.decisions), len(episode.events)
    for junk in _JUNK + (() if move.free_text else _MOVE_JUNK):
        try:
            episode.step(seat, junk)
        except IllegalMove:
            continue
        raise AssertionError(f"{move.name} accepts the junk {junk[:30]!r}")
    after = episode.prompt(seat), len(episode.decisions), len(episode.events)
    require(before == after, "a refused reply changes the game")


def _check_copies(episode: Episode) -> None:
    text = episode.trace.to_json()
    require(replay(Trace.from_json(text)).trace.to_json() == text, "it does not replay exactly")
    require(pickle.loads(pickle.dumps(episode)).trace.to_json() == text, "it does not pickle")
    middle = len(episode.decisions) // 2
    fork = episode.fork(middle)
    snapshot = fork.trace
    so_far = snapshot.to_json()
    for decision in episode.decisions[middle:]:
        fork.step(decision.seat, decision.reply)
    require(fork.trace.to_json() == text, "a fork does not play on as the original did")
    require(snapshot.to_json() == so_far, "a recorded value is changed later: record a copy")


def _check_manifest(game: Game, seeds: int) -> None:
    declared, seen = game.manifest, Manifest(game)
    totals = set()
    for episode in sample_episodes(game, range(_FRESH_SEEDS, _FRESH_SEEDS + 4 * seeds)):
        seen.observe(episode)
        scores = list(episode.scores.values())
        totals.add(round(sum(scores), 6))
        if game.incentive == "common_interest":
            require(math.isclose(min(scores), max(scores)), "a common interest pays unequally")
    missing = sorted(seen.names() - declared.names())
    require(not missing, f"the manifest misses {missing}: list them in `rare`")
    if game.information in ("private", "hidden_roles") and game.group != "custom":
        claimable = any(
            fact.values and fact.unseen and fact.seen for fact in declared.facts.values()
        )
        hidden_move = any(move.secret for move in declared.moves.values())
        require(claimable or hidden_move, "its hidden state is in no fact that has `values`")


def _edges(game: Game) -> Iterator[Game]:
    """The game with each parameter in turn at its limits, where the others allow that."""
    for name, field in type(game).model_fields.items():
        values: set[Any] = {rule.ge for rule in field.metadata if isinstance(rule, Ge)}
        if name == "talk":
            values |= {1, 2}
        else:
            values |= {rule.le for rule in field.metadata if isinstance(rule, Le)}
        if name == "rounds":
            values |= {1, 2 * getattr(game, name)}
        if field.annotation is bool:
            values = {True, False}
        for value in sorted(values - {getattr(game, name)}):
            try:
                variant = game.replace(**{name: value})
            except ConfigError:
                continue
            changed = variant.setup().intros != game.setup().intros
            require(changed or name == "talk", f"the rules text ignores the parameter {name}")
            yield variant
