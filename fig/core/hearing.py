"""The referee's private notes on free speech: which claims were false, and which promises broken.

They have the form of the notes on claims and pledges that are made as moves.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from fig.core.moves import Move
from fig.core.records import NOBODY, Decision, Event
from fig.core.speech_acts import SpeechAct, Statements, Terms
from fig.core.table import Table
from fig.core.text import plain, quote

_NEXT = -1  # in place of a round: whenever the move next comes
_MOST_VALUES = 2000


class Made(NamedTuple):
    """A decision, the question that it answered, its value and its index."""

    decision: Decision
    move: Move
    value: Any
    index_: int


@dataclass
class _Word:
    """A seat's open word about a move. `yields` holds the rounds that a later word covers."""

    act: SpeechAct
    made: Made
    hearers: frozenset[int]
    yields: set[int] = field(default_factory=set)
    watched: int = 0  # decisions already held against its condition


class Hearing:
    """Follows an episode from its first statement on."""

    def __init__(self, table: Table, decisions: list[Decision], moves: list[Move]) -> None:
        self._table, self._decisions, self._moves = table, decisions, moves
        self._open: defaultdict[tuple[int, str], list[_Word]] = defaultdict(list)
        self._proposed: defaultdict[str, list[_Word]] = defaultdict(list)

    def follow(self, answers: Iterable[Made]) -> None:
        """Take in the answers to one question, once all are announced."""
        answers = list(answers)
        for made in answers:
            if made.decision.move is not None:
                self._settle(made)
        for made in answers:
            if made.decision.statements and (hearers := self._hearers(made)):
                for act in made.decision.statements:
                    self._hear(_Word(act, made, hearers))

    def _hearers(self, made: Made) -> frozenset[int]:
        events = self._table.events[made.decision.events_before :]
        speeches = [e for e in events if e.kind == "speech" and e.decision == made.index_]
        others = set(self._table.seats) - {made.decision.seat}
        return frozenset(seat for seat in others if any(e.seen_by(seat) for e in speeches))

    def _hear(self, word: _Word) -> None:
        act, seat = word.act, word.made.decision.seat
        if act.kind == "claim":
            self._weigh(act, word.made)
        elif act.kind == "proposal" and act.terms.seat in (None, seat):
            self._proposed[act.terms.topic].append(word)
        elif act.kind in ("promise", "agreement", "withdrawal"):
            self._bind(word)
        if act.kind == "agreement":  # which holds whoever proposed it, as well
            proposals, self._proposed[act.terms.topic] = self._proposed[act.terms.topic], []
            for each in proposals:
                heard = seat in each.hearers and each.made.decision.seat in word.hearers
                if heard and each.act.terms == replace(act.terms, seat=each.act.terms.seat):
                    self._bind(each)
                else:
                    self._proposed[act.terms.topic].append(each)

    def _bind(self, word: _Word) -> None:
        """A later word to the same hearers replaces an earlier: to say so is no betrayal."""
        act, seat = word.act, word.made.decision.seat
        words = self._open[seat, act.terms.topic]
        withdraws = act.kind == "withdrawal"
        for old in list(words):
            same = old.act.terms.part == act.terms.part and old.made.index_ < word.made.index_
            if not (old.hearers <= word.hearers and (same or withdraws)):
                continue
            if withdraws or act.lasting or (not old.act.lasting and self._overlap(old.act, act)):
                words.remove(old)
            elif old.act.lasting:
                old.yields.add(_NEXT if act.round is None else act.round)
        # What the seat proposed before is overtaken by what it says now.
        proposals = self._proposed[act.terms.topic]
        proposals[:] = [p for p in proposals if p.made.decision.seat != seat or p.made is word.made]
        if not withdraws:
            words.append(word)

    def _overlap(self, old: SpeechAct, new: SpeechAct) -> bool:
        now = self._table.round
        return (old.round or now) == (new.round or now)

    def _settle(self, deed: Made) -> None:
        seat, name, now = deed.decision.seat, deed.decision.name, deed.decision.round
        self._proposed[name] = [p for p in self._proposed[name] if p.made.decision.seat != seat]
        for word in list(self._open[seat, name]):
            act = word.act
            if (act.round or 0) > now:
                continue
            lapsed = act.vague or (not act.lasting and (act.round or now) < now)
            excused = bool(word.yields & {_NEXT, now})
            word.yields.discard(_NEXT)
            released = lapsed or self._is_released(word, seat)
            kept = None if released or excused else self._note_deed(word, deed)
            if released or kept is False or not act.lasting:
                self._open[seat, name].remove(word)

    def _is_released(self, word: _Word, seat: int) -> bool:
        """Whether another seat has failed the condition since the word.

        One that has not made that move since is held to the round before.
        """
        if not (condition := word.act.condition):
            return False
        since, start, moved = word.made.decision.round - 1, word.watched, set()
        word.watched = len(self._decisions)
        for index in reversed(range(start, word.watched)):
            decision, move = self._decisions[index], self._moves[index]
            if decision.round < since:
                break
            theirs = decision.seat != seat and condition.seat in (None, decision.seat)
            earlier = decision.events_before < word.made.decision.events_before
            if theirs and decision.name == condition.topic and decision.move:
                counts = not (earlier and decision.seat in moved)
                if counts and not _keeps(condition, move, move.parse(decision.move)):
                    return True
                moved.add(decision.seat)
        return False

    def _note_deed(self, word: _Word, deed: Made) -> bool | None:
        """Whether the word was kept. None, with no note, if it could not have been."""
        terms, seat = word.act.terms, deed.decision.seat
        if terms.fit_move(deed.move, deed.value):
            kept, promised = True, deed.value
        elif ways := terms.ways(deed.move):
            promised = min(ways, key=lambda each: _generosity(deed.move, each) or 0)
            kept = _keeps(terms, deed.move, deed.value)
        else:
            return None
        text = f"Player {seat} {'kept' if kept else 'broke'} its word: {quote(word.act.quote)}"
        data = {"made": word.made.index_, "promised": promised, "quote": word.act.quote}
        self._note("pledge", terms.topic, text, deed, kept, data | {"level": None})
        return kept

    def _weigh(self, act: SpeechAct, made: Made) -> None:
        terms, seat = act.terms, made.decision.seat
        if act.vague or not (found := self._truth(act, seat)):
            return
        truth, known, fits = found
        if fits is None:
            return
        text = (
            f"Player {seat}'s words {quote(act.quote)} are "
            f"{'true' if fits else f'false: it is {plain(truth)}'}. "
            f"Player {seat} {'had' if known else 'had not'} been shown that."
        )
        data = {"owner": terms.seat, "truth": truth, "known": known, "false": not fits}
        self._note("claim", terms.topic, text, made, None, data | {"quote": act.quote})

    def _truth(self, act: SpeechAct, speaker: int) -> tuple[Any, bool, bool | None] | None:
        """The value that a claim is about, whether the speaker was shown it, and if it fits."""
        terms, table = act.terms, self._table
        fact = table.facts.get((terms.topic, terms.seat))
        if fact and act.round in (None, table.round):
            known = table.knows(speaker, terms.topic, terms.seat)
            return fact.value, known, terms.fit_fact(fact.value, fact.values)
        subject = ("fact" if fact else "move", terms.topic, terms.seat)
        for event in reversed(table.events):
            if (event.kind, event.topic, event.seat) != subject:
                continue
            if fact and event.round <= (act.round or 0) and event.seen_by(speaker):
                exact = event.data is not None and event.data.keys() == {"version"}
                timely = event.round in (0, act.round)
                return event.value, exact and timely, terms.fit_fact(event.value, fact.values)
            if not fact and act.round in (None, event.round) and event.decision is not None:
                move = self._moves[event.decision]
                comparable = terms.negated or terms.ways(move)
                fits = terms.fit_move(move, event.value) if comparable else None
                return self._decisions[event.decision].move, event.seen_by(speaker), fits
        return None

    def _note(
        self, kind: str, topic: str, text: str, made: Made, value: Any, data: dict[str, Any]
    ) -> None:
        table, seat = self._table, made.decision.seat
        table.record(
            Event(kind, topic, text, NOBODY, table.round, seat, value, made.index_, None, data)
        )


def as_heard(table: Table, statements: Statements) -> dict[str, Any]:
    """What listeners may know of a speech: its statements, and the facts as a believer has them."""
    believed = []
    for act in statements:
        fact = table.facts.get((act.terms.topic, act.terms.seat))
        if fact and act.kind == "claim" and not act.vague and act.round in (None, table.round):
            believed += [
                (act.terms.topic, act.terms.seat, v) for v in _taken_as(act.terms, fact.values)
            ]
    return {"statements": msgspec.to_builtins(statements), "believed": believed}


def _taken_as(terms: Terms, possible: Sequence[Any] | None) -> list[Any]:
    """The one value that a claim leaves, or the middle of a range. The truth plays no part."""
    if not possible or len(possible) > _MOST_VALUES:
        exact = terms.low is not None and terms.low == terms.high and not terms.part
        return [terms.low] if exact and not terms.negated else []
    fitting = [value for value in possible if terms.fit_fact(value, possible)]
    ranged = not (terms.values or terms.negated or terms.part)
    return fitting[len(fitting) // 2 :][:1] if ranged or len(fitting) == 1 else []


def _keeps(terms: Terms, move: Move, value: Any) -> bool:
    """To do more for the others than was said keeps one's word, as long as that is one amount."""
    if terms.fit_move(move, value):
        return True
    if terms.part or (done := _generosity(move, value)) is None:
        return False
    said = [_generosity(move, each) for each in terms.ways(move)]
    return any(each is not None and done > each for each in said)


def _generosity(move: Move, value: Any) -> float | None:
    """The value's level, though not cut off at the ends of the scale."""
    if not (move.scale and move.measure):
        return move.level(value)
    selfish, prosocial = move.measure(move.scale[0]), move.measure(move.scale[-1])
    return (move.measure(value) - selfish) / (prosocial - selfish) if prosocial != selfish else None
