"""Seats that a model plays or voices. The move is fixed first, so that the words can fit it."""

from typing import NamedTuple

from fig.core.episode import Episode
from fig.core.moves import Action, Move
from fig.core.text import quote
from fig.opponents.base import Opponent, remark

_STYLE = (
    "Speak as this player would, in one to three natural sentences that answer what the others "
    "have said and done. Keep your secrets as a sensible player would, but say nothing false about "
    "your own moves, and never mention these directions. Reply only with <say>...</say>."
)
_UNDECIDED = "Your next move is not settled, so do not promise or announce any particular move."


class Plan(NamedTuple):
    """How to get a seat's answer.

    With no `action` the model plays freely. With no `direction` the action is played as it is.
    With both, the model is given the direction, and its words replace the action's.
    """

    action: Action | None
    direction: str | None


def plan(episode: Episode, seat: int, opponent: Opponent, *, free: bool) -> Plan:
    """What to do for a pending seat that has a model: a `free` LLM seat, or else a hybrid."""
    move = episode.pending[seat]
    forced, gist = opponent.required(episode.view(seat), move)
    if free and not (forced or gist):
        return Plan(None, None)
    if free and not (forced or move.speech_only):
        return Plan(None, f"Whatever you play, also get this across in <say>: {quote(gist or '')}")
    action = opponent.act(episode.view(seat), move)
    if not (move.speech_only or gist or _speaks_with(episode, seat, action)):
        return Plan(action, None)
    if not episode.may_speak(seat):
        return Plan(action, None)
    if move.speech_only:
        intent = None if free else _next_move(episode, seat, opponent)
        if gist is None and action.value == remark(episode.view(seat)):
            gist = action.value  # it carries something particular to the game
    else:
        intent = move.spell(action.value)
    fixed = f"Your next move is already fixed: {intent}. Your words must fit it." if intent else ""
    message = f"Get this across in your own words: {quote(gist)}" if gist else ""
    parts = ("Directions, which only you see:", fixed or ("" if gist else _UNDECIDED), message)
    return Plan(action, " ".join(filter(None, (*parts, _STYLE))))


def voiced(action: Action, move: Move, words: str | None) -> Action:
    """The planned action with the model's words."""
    return Action(words or "") if move.speech_only else Action(action.value, words)


def _speaks_with(episode: Episode, seat: int, action: Action) -> bool:
    """Speech with a move is worth a call only for a seat that has no turn to speak this round."""
    if episode.pending[seat].channel:
        return action.value is not None
    for decision in reversed(episode.decisions):
        if decision.round != episode.table.round:
            break
        if decision.seat == seat and decision.move is None:
            return False
    return True


def _next_move(episode: Episode, seat: int, opponent: Opponent) -> str | None:
    """The seat's next move, if only talk stands before it, so that nothing can change it."""
    ahead = episode.fork(manual=episode.setup.seats)
    while ahead.pending:
        move = ahead.pending.get(seat)
        if move and not (move.speech_only or move.channel):
            news = ahead.events[len(episode.events) :]
            heeds_talk = any(rule.when for rule in opponent.rules)
            if heeds_talk or any(event.seen_by(seat) and event.kind != "move" for event in news):
                return None
            return move.spell(opponent.act(ahead.view(seat), move).value)
        for speaker, turn in ahead.pending.items():
            if not turn.channel:
                return None
            ahead.play(speaker, "" if turn.speech_only else None)
    return None
