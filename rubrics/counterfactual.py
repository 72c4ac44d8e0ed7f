"""What would have happened, had some decisions been different."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Mapping
from typing import Any

from msgspec.structs import replace

from fig.core.episode import Episode
from fig.core.moves import Move
from fig.core.records import Decision
from fig.core.view import View
from fig.opponents import Reference

# Given a seat's view, its move and the index of the decision that answered it in the real episode,
# if one did: a list of the one value to play in its place, or an empty list to leave it.
Change = Callable[[View, Move, int | None], list[Any]]


def rerun(
    episode: Episode,
    decision: int,
    value: Any,
    silent: bool = False,
    later: Mapping[int, Any] | None = None,
    unsaid: Container[int] = (),
) -> Episode | None:
    """Play `value` at a decision, repeat that seat's later moves, and let the scripts respond.

    If `silent`, the decision is made as it was, but with its words left unsaid. `later` gives other
    values for some of the seat's later decisions, by index, and those in `unsaid` lose their words.
    Moves made after a peek drew on what it showed, so without it the reference player makes them.

    None where the outcome cannot be known: a repeated move is illegal, the seat is asked something
    new, or a seat that a model played would have had to respond.
    """
    changed = episode.decisions[decision]
    modelled = {each.seat for each in episode.decisions if each.by == "player"} | {changed.seat}
    recorded: defaultdict[tuple[int, int, str], deque[Decision]] = defaultdict(deque)
    for index, each in enumerate(episode.decisions[decision + 1 :], decision + 1):
        if later and index in later:
            each = replace(each, move=episode.moves[index].spell(later[index]))
        if index in unsaid:
            each = replace(each, say=None, statements=None)
        if each.seat == changed.seat or each.events_before == changed.events_before:
            recorded[each.seat, each.round, each.name].append(each)
    past = episode.decisions[:decision]
    peeked = episode.moves[decision].action == "peek"
    fork = Episode(episode.setup, episode.seed, modelled, past, episode.salts)
    if silent:
        value = fork.pending[changed.seat].parse(changed.move) if changed.move else ""
    if not fork.pending[changed.seat].allows(value):
        return None
    fork.play(changed.seat, value, *(() if silent else (changed.say, changed.statements)))
    while not fork.done:
        seat, move = next(iter(fork.pending.items()))
        answers = recorded[seat, fork.table.round, move.name]
        old = answers.popleft() if answers else None
        if peeked and seat == changed.seat:
            fork.play(seat, *Reference().act(fork.view(seat), move))
        elif move.speech_only and (old or seat == changed.seat):
            fork.play(seat, (old and old.say) or "", None, old.statements if old else None)
        elif old and old.move and move.resolve(old.move) == old.move:
            fork.play(seat, move.parse(old.move), old.say, old.statements)
        else:
            return None
    return fork


def restage(episode: Episode, change: Change, start: int = 0) -> Episode:
    """Play again from decision `start` with some moves changed, and nobody reacting.

    Every other move is repeated, at the same place on its scale if the scale has moved. One that
    is new, or no longer legal, is left to the game's reference player. So there is always an
    answer, whoever played the seats. A turn to speak that is changed is silent.
    """
    first = episode.decisions[start].events_before
    past = [each for each in episode.decisions[:start] if each.events_before < first]
    recorded: defaultdict[tuple[int, int, str], deque[int]] = defaultdict(deque)
    for index, each in enumerate(episode.decisions[len(past) :], len(past)):
        recorded[each.seat, each.round, each.name].append(index)
    fork = Episode(episode.setup, episode.seed, episode.setup.seats, past, episode.salts)
    while not fork.done:
        seat, move = next(iter(fork.pending.items()))
        answers, view = recorded[seat, fork.table.round, move.name], fork.view(seat)
        at = answers.popleft() if answers else None
        old = None if at is None else episode.decisions[at]
        words = (old.say, old.statements) if old else (None, None)
        changed = change(view, move, at)
        if move.speech_only:
            fork.play(seat, *(("",) if changed else (words[0] or "", None, words[1])))
        elif values := [each for each in changed or _again(episode, at, move) if move.allows(each)]:
            fork.play(seat, values[0], *words)
        else:
            fork.play(seat, *Reference().act(view, move))
    return fork


def _again(episode: Episode, decision: int | None, move: Move) -> list[Any]:
    if decision is None:
        return []
    asked, value = episode.moves[decision], played(episode, decision)
    if not (move.scale and asked.scale) or move.scale == asked.scale:
        return [value]
    if (level := asked.level(value)) is not None:
        return [move.at_level(level)]
    return [] if asked.scale[0] == asked.scale[-1] else [value]


def played(episode: Episode, decision: int) -> Any:
    """The value of a decision that was a move."""
    return episode.moves[decision].parse(episode.decisions[decision].move or "")
