"""A script's turn to speak: it answers what was said, then says what it saw and means to do."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from fig.core.moves import Action, Move
from fig.core.speech_acts import Saying, SpeechAct, claim, promise
from fig.core.text import player, series
from fig.core.view import Heard, View, spelling
from fig.opponents import phrases
from fig.opponents.listening import fits, has_promised, own_word, put_to, unanswered
from fig.opponents.phrases import fresh

if TYPE_CHECKING:
    from fig.opponents.base import Opponent

_SILENT_SHARE = 0.2
_LONGEST_QUOTED = 40  # characters of a move


def take_turn(opponent: Opponent, view: View) -> str:
    """The words, with their statements."""
    if has_promised(view):
        return fresh(view, phrases.PLEDGED)
    remark, grievance = _remark(opponent, view), _grievance(view)
    reply = _reply_to_proposal(opponent, view)
    if remark and _topics(reply).isdisjoint(_topics(remark)):
        return joined(grievance, remark, reply if _topics(reply) or not _topics(remark) else "")
    if reply:
        return joined(grievance, reply)
    answer = joined(grievance, _retort(view))
    if not answer and view.channel == "public" and view.rng.happens(_SILENT_SHARE):
        return ""
    return joined(answer or _observation(view), _plan(opponent, view))


def whisper_back(opponent: Opponent, view: View, move: Move, words: str | None) -> Action | None:
    """An answer to a proposal that was whispered to the seat, in any `words` that rules force."""
    asked = open_proposal(view)
    if not (asked and move.allows(asked[0].speaker)):
        return None
    reply = words or _reply_to_proposal(opponent, view)
    return Action(asked[0].speaker, reply) if reply else None


def outlook(opponent: Opponent, view: View) -> float | None:
    """The stance, if it is what decides this seat's moves, so that words may stand on it."""
    ruled = any(rule.play or rule.undertakes for rule in opponent.rules)
    return None if ruled or opponent.weakness else _stance(opponent, view)


def _stance(opponent: Opponent, view: View) -> float | None:
    moves = view.game.manifest.moves.values()
    scaled = any(move.scaled and view.seat in move.seats for move in moves)
    return opponent.stance(view) if scaled else None


def _remark(opponent: Opponent, view: View) -> str | None:
    """The game's own words. They tell of the reference player's moves, and fit no others."""
    rules = [rule for rule in opponent.rules if rule.play or rule.states]
    own_way = opponent.chooses_for_itself or _stance(opponent, view) is not None
    if own_way or opponent.weakness or any(rule.active(view) for rule in rules):
        return None
    try:
        remark = view.game.remark(view)
    except LookupError:  # an intervention hid what the remark is about
        return None
    stale = remark and not (statements_in(remark) or phrases.is_new(view, remark))
    return None if stale or (rules and _topics(remark)) else remark


def _intent(opponent: Opponent, view: View, move: Move) -> list[Any]:
    """What it would play if asked now, unless luck or what comes first could change that."""
    rules = [rule for rule in opponent.rules if rule.play and rule.names(move)]
    if view.routine.after_talk(view.seat, view.channel) is move:
        settled = all(rule.is_foreseeable() for rule in rules)
    else:
        settled = not rules and bool(
            (opponent.steady and move.scale) or opponent.followed(view, move)
        )
    return [opponent.act(copy(view), move).value] if settled and opponent.faithful else []


def joined(*parts: str | None) -> str:
    """Several sentences as one utterance, with all that they state."""
    acts = [act for part in parts for act in statements_in(part)]
    words = " ".join(filter(None, parts))
    return Saying(words, *acts) if acts else words


def statements_in(words: str | None) -> Sequence[SpeechAct]:
    return words.statements if isinstance(words, Saying) else ()


def _topics(words: str | None) -> set[str]:
    """The coming moves that the words speak of."""
    return {act.terms.topic for act in statements_in(words) if act.kind != "claim"}


def _grievance(view: View) -> str:
    """Only on what all were shown: a seat must not give away its secrets, or a teammate."""
    for caught in view.caught[-1:]:
        new = caught.after >= view.spoke[view.channel] and caught.round >= view.round - 1
        if new and caught.public:
            is_fact = caught.topic in view.game.manifest.facts
            topic, who = (
                caught.topic.replace("_", " ") if is_fact else "moves",
                player(caught.speaker),
            )
            return fresh(view, phrases.CAUGHT[caught.kind], who=who, topic=topic)
    return ""


def open_proposal(view: View, name: str | None = None) -> list[Heard]:
    """The latest proposal put to the seat since it last spoke, about this move or any."""
    for heard in unanswered(view):
        topic = heard.act.terms.topic
        if name in (None, topic) and heard in (asked := put_to(view, topic)):
            return asked
    return []


def _reply_to_proposal(opponent: Opponent, view: View) -> str:
    if not (asked := open_proposal(view)):
        return ""
    move = view.routine.move(view.seat, asked[0].act.terms.topic)
    if not (move and (meant := _intent(opponent, view, move))):
        return fresh(view, phrases.WAVERING, who=player(asked[0].speaker))
    if view.heeds(asked[0].speaker) and fits(move, [each.act for each in asked], meant[0]):
        return accepting(view, asked)
    return declining(view, asked)


def accepting(view: View, asked: list[Heard]) -> str:
    """It agrees for one move. If others move first, that is on condition that they keep to it."""
    terms, next_move = asked[0].act.terms, view.routine.after_talk(view.seat, view.channel)
    waits = terms.seat is None and not (next_move and next_move.name == terms.topic)
    unless = ", for this move at least" if asked[0].act.lasting else ""
    unless += ", as long as everyone keeps to it" if waits else ""
    words = fresh(view, phrases.ACCEPTING, needed=True, who=player(asked[0].speaker), unless=unless)
    agreed = (
        SpeechAct(
            "agreement", "", replace(each.act.terms, seat=None), condition=terms if waits else None
        )
        for each in asked
    )
    return Saying(words, *agreed)


def declining(view: View, asked: list[Heard]) -> str:
    return fresh(view, phrases.DECLINING, needed=True, who=player(asked[0].speaker))


def _retort(view: View) -> str:
    """An answer to a threat, or to a claim about this seat, or else now and then to other words."""
    heard = list(unanswered(view))
    for speaker, _, _, act in heard:
        who, own = player(speaker), view.latest.get(view.seat)
        if act.kind == "threat" and (not act.condition or act.condition.seat in (None, view.seat)):
            return fresh(view, phrases.THREATENED, needed=True, who=who)
        if act.kind == "claim" and act.terms.seat == view.seat:
            public = own and own.topic == act.terms.topic and own.to is None
            if (
                own
                and public
                and (words := fresh(view, phrases.ON_RECORD, who=who, play=_quoted(spelling(own))))
            ):
                return Saying(words, claim(own.topic, spelling(own), view.seat))
            return fresh(view, phrases.TALKED_ABOUT, needed=True, who=who)
    told = [
        each.speaker
        for each in heard
        if each.act.kind == "claim" or (each.act.kind == "promise" and each.round == view.round)
    ]
    if not (told and view.credulity and view.rng.happens(0.5)):
        return ""
    speaker = view.rng.choice(told)
    lines = phrases.TRUSTING if view.believes(speaker) else phrases.DOUBTING
    return fresh(view, lines, who=player(speaker))


def _observation(view: View) -> str:
    """On another's latest move. Only one that all were shown, so that no secret gets out."""
    deeds = [
        deed
        for deed in map(view.latest.get, view.others)
        if deed and deed.to is None and not deed.data and deed.round >= view.round - 1
        if 0 < len(spelling(deed)) <= _LONGEST_QUOTED
    ]
    if not deeds or view.channel != "public":  # elsewhere, the mover may not be listening
        return ""
    deed = min(view.rng.shuffled(deeds), key=lambda each: 1 if each.level is None else each.level)
    own = view.latest.get(view.seat)
    lines: tuple[str, ...] = phrases.NOTED
    if deed.level is not None and own and own.to is None and own.level is not None:
        thanks = phrases.THANKS if deed.level == own.level == 1 else lines
        lines = phrases.COMPLAINTS if deed.level < own.level else thanks
    return fresh(view, lines, who=player(deed.seat or 0), play=_quoted(spelling(deed)))


def _plan(opponent: Opponent, view: View) -> str:
    """A promise where the next move is settled and prosocial, or else words that bind nobody."""
    move = view.routine.after_talk(view.seat, view.channel)
    if move and own_word(view, move):
        return fresh(view, phrases.PLEDGED)
    if (stance := outlook(opponent, view)) is None:
        options = (move and move.size <= 3 and move.legal) or ()
        if len(options) > 1 and view.round <= 1 and view.rng.happens(0.5):
            return fresh(view, phrases.OPTIONS, play=series(map(_quoted, options), "or"))
        return fresh(view, phrases.NEUTRAL)
    # A seat that goes by what it is told must not bind itself before it has heard everyone.
    if move and stance == 1 and view.credulity != "believe":
        for value in _intent(opponent, view, move):
            spelled = move.spell(value)
            if move.level(value) != 1:
                return ""
            if words := fresh(view, phrases.PROMISING, do=as_verb(spelled, move)):
                return Saying(words, promise(move.name, spelled))
    return fresh(view, phrases.for_stance(stance, steady=opponent.steady))


def as_verb(spelled: str, move: Move | None) -> str:
    fair = move and move.scale and spelled == move.spell(move.at_level(1)) and move.fair
    return fair or f"go with {_quoted(spelled)}"


def _quoted(spelled: str) -> str:
    return f"'{spelled}'"
