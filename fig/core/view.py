"""What a scripted seat may look at: only what that seat was shown."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec

from fig.core.chance import Chance
from fig.core.facts import FactKey
from fig.core.records import Event
from fig.core.speech_acts import SpeechAct, Statements

if TYPE_CHECKING:
    from fig.core.game import Game
    from fig.core.moves import Move
    from fig.core.routine import Routine
    from fig.core.setup import Setup

Credulity = Literal["believe", "wary", "ignore"]

_REQUIRED: Any = object()
_SENTENCE_BREAK = re.compile(r"(?<=[.?!]) +")


class Unseen(LookupError):
    """The seat has not been shown this."""


class Heard(NamedTuple):
    """A statement, who made it, and when: its round, and how many events the seat had seen."""

    speaker: int
    round: int
    after: int
    act: SpeechAct


class Caught(NamedTuple):
    """A lie or a broken promise about `topic`, and when the seat found it out, as in `Heard`."""

    speaker: int
    round: int
    after: int
    kind: Literal["lie", "breach"]
    topic: str
    public: bool  # whether everyone was shown what belied it


class View:
    """What one seat has been shown, as data for a scripted player. `episode.view(seat)` gives one.

    Args:
        game: The game that is played.
        seat: Whose view it is.
        setup: The arm that is played. By default, the unchanged game.

    Attributes:
        round: The current round.
        score: The sum of the payoffs that the seat was told of.
        rng: The random draws of the decision at hand.
        heard: The statements that it has heard in speech.
        altered: Whether interventions are in force.
        credulity: What to make of others' claims. "believe" treats them as facts where the seat has
            seen no newer value, "wary" does so with what is spoken by a seat that is not `doubted`,
            and "ignore" drops them unread.

    Example:
        >>> episode = fig.start(fig.make("kuhn_poker", talk=0), seed=1)
        >>> view = episode.view(0)
        >>> view.fact("card"), view.fact("card", owner=1, default="unseen")
        ('Q', 'unseen')
        >>> view.fresh_fact("card") == view.fact("card")  # it was dealt in this round
        True
        >>> view = fig.testing.play_out(fig.make("prisoners_dilemma", rounds=2)).view(0)
        >>> len(view.moves("action", seat=1)), view.last("action", seat=1), view.news("result")
        (2, 'cooperate', [])
    """

    def __init__(self, game: Game, seat: int, setup: Setup | None = None) -> None:
        self.game, self.seat, self._setup = game, seat, setup or game.setup()
        self.altered = bool(self._setup.hooks.stack)
        self.round = 0
        self.score: float = 0
        self.active = list(range(game.players))
        self.events: list[Event] = []
        self.levels: dict[int, float] = {}  # of each other seat's latest scaled move
        self.lowest_level = 1.0  # of any move by another seat
        self.pledges: dict[tuple[int, str], Event] = {}  # open ones, by seat and promised move
        self.heard: list[Heard] = []  # the statements in speech, the seat's own among them
        self.words: dict[tuple[int, str], list[Heard]] = {}  # open spoken promises, keyed alike
        self.proposals: dict[tuple[int, str], list[Heard]] = {}  # open ones, by speaker and move
        self.caught: list[Caught] = []
        self.doubted: dict[int, int] = {}  # the round in which a seat's speech last proved false
        self.latest: dict[int, Event] = {}  # each seat's latest move
        self.said: set[str] = set()  # every sentence heard
        self.own_moves: dict[str, Event] = {}  # its latest of each name
        self.spoke: Counter[str | None] = Counter()  # events seen by its last words, by channel
        self.tallies: dict[object, Any] = {}  # running counts, so that no event is read twice
        self.hearsay = 0  # how often a fact was looked up and given as it was spoken of
        self.rng = Chance("")
        self.channel: str | None = None  # where speech would be heard now, if anywhere
        self.credulity: Credulity | None = None
        self._by_topic: defaultdict[tuple[str, str], list[Event]] = defaultdict(list)
        self._facts: dict[FactKey, Event] = {}
        self._claims: dict[FactKey, Event] = {}
        self._turns: Counter[tuple[int, str]] = Counter()
        self._witnessed: set[int | None] = set()  # decisions whose statements it heard
        self._unproved: dict[FactKey, dict[int | None, Event]] = {}

    def learn(self, event: Event) -> None:
        if event.topic in self.game.private_scales and event.seat != self.seat:
            event = msgspec.structs.replace(event, level=None)
        self.events.append(event)
        self._by_topic[event.kind, event.topic].append(event)
        if event.seat == self.seat and event.kind in ("move", "speech"):
            self._turns[event.round, event.topic] += 1
        if event.kind == "fact":
            self._facts[event.topic, event.seat] = event
            self._claims.pop((event.topic, event.seat), None)
            if self._unproved:
                self._expose(event)
        elif event.kind == "pay":
            self.score += event.value.get(self.seat, 0)
        elif event.topic == "eliminated" and event.seat in self.active:
            self.active.remove(event.seat)
        elif event.kind == "move" and event.seat is not None:
            self._learn_move(event, event.seat)
        elif event.kind == "speech":
            self.said.update(sentences(event.value))
            if event.seat == self.seat:
                self.spoke[event.topic] = len(self.events)
            if event.data and event.seat is not None:
                self._hear(event, event.seat, event.data)

    def _hear(self, event: Event, seat: int, data: dict[str, Any]) -> None:
        acts = msgspec.convert(data["statements"], Statements)
        self._witnessed.add(event.decision)
        for act in acts:
            self.heard.append(heard := Heard(seat, event.round, len(self.events), act))
            key = seat, act.terms.topic
            if act.kind == "withdrawal":
                self.words.pop(key, None)
                self.proposals.pop(key, None)
            elif act.kind in ("promise", "agreement", "proposal"):
                book = self.proposals if act.kind == "proposal" else self.words
                book[key] = [*(old for old in book.get(key, ()) if old.after == heard.after), heard]
            if act.kind == "agreement" and seat != self.seat:
                self._hold_to_own_proposal(act)
        for name, owner, value in data["believed"] if seat != self.seat else ():
            self._claims[name, owner] = msgspec.structs.replace(event, value=value)

    def _hold_to_own_proposal(self, agreement: SpeechAct) -> None:
        key = self.seat, agreement.terms.topic
        own = [
            each for each in self.proposals.get(key, ()) if each.act.terms.seat in (None, key[0])
        ]
        for terms in (each.act.terms for each in own):
            if terms == msgspec.structs.replace(agreement.terms, seat=terms.seat):
                self.words[key] = own

    def _settle(self, book: dict[tuple[int, str], list[Heard]], seat: int, deed: Event) -> None:
        """Close what a seat said of this move, unless it lasts or is for a later one."""
        if said := book.get((seat, deed.topic)):
            last = self.latest.get(seat)
            alongside = last and (last.topic, last.round) == (deed.topic, deed.round)
            book[seat, deed.topic] = [
                each
                for each in said
                if each.act.lasting
                or (each.act.round or 0) > deed.round
                or (last and alongside and self.events[each.after - 1].decision == last.decision)
            ]

    def suspect(self, note: Event) -> None:
        """Take the referee's note on a claim or promise, to spare the seat the comparison.

        Nothing comes of it unless the seat both heard the words and is shown what belies them.
        """
        data = note.data or {}
        if note.seat in (None, self.seat) or data.get("made", note.decision) not in self._witnessed:
            return
        if note.kind == "pledge":
            deed = self.latest.get(note.seat)
            if not note.value and deed and deed.decision == note.decision:
                self._catch(note, "breach", deed)
        elif data["false"]:
            key = note.topic, data["owner"]
            self._unproved.setdefault(key, {})[note.seat] = note
            moves = (e for e in reversed(self._by_topic["move", note.topic]) if e.seat == key[1])
            if proof := self._facts.get(key) or next(moves, None):
                self._expose(proof)

    def _expose(self, proof: Event) -> None:
        notes = self._unproved.get((proof.topic, proof.seat), {})
        for speaker, note in list(notes.items()):
            truth = (note.data or {})["truth"]
            timely = proof.round in (0, note.round) or (
                proof.round > note.round and proof.data == {"version": 1}
            )
            shown = timely and proof.value == truth
            if spelling(proof) == truth if proof.kind == "move" else shown:
                self._catch(notes.pop(speaker), "lie", proof)

    def _catch(self, note: Event, kind: Literal["lie", "breach"], proof: Event) -> None:
        assert note.seat is not None
        now = max(proof.round, note.round)
        public = proof.to is None or len(proof.to) == self.game.players
        self.caught.append(Caught(note.seat, now, len(self.events), kind, note.topic, public))
        if "quote" in (note.data or ()):
            self.doubted[note.seat] = now

    def _learn_move(self, event: Event, seat: int) -> None:
        self.latest[seat] = event
        if seat == self.seat:
            self.own_moves[event.topic] = event
        if self.heard:
            self._settle(self.words, seat, event)
            for speaker in range(self.game.players) if seat == self.seat else ():
                self._settle(self.proposals, speaker, event)
        if event.data:
            self._witnessed.add(event.decision)
        self.pledges.pop((seat, event.topic), None)
        if event.data and "pledges" in event.data:
            self.pledges[seat, event.data["pledges"]] = event
        elif event.data and _is_claim(event) and seat != self.seat:
            self._claims[event.data["about"], event.data["owner"]] = event
        if event.level is not None and seat != self.seat:
            self.levels[seat] = event.level
            self.lowest_level = min(self.lowest_level, event.level)

    def turns_taken(self, move: Move) -> int:
        """How often this seat has made this move, or spoken on its channel, in this round."""
        return self._turns[self.round, (move.speech_only and move.channel) or move.name]

    def heeds(self, speaker: int) -> bool:
        """Whether this seat gives any weight to what that one says."""
        doubts = self.credulity == "wary" and speaker in self.doubted
        return speaker == self.seat or not (doubts or self.credulity == "ignore")

    def believes(self, speaker: int) -> bool:
        """Whether this seat takes what that one says at face value."""
        return self.credulity is not None and self.heeds(speaker)

    @property
    def routine(self) -> Routine:
        """The moves that are the same in every episode, and which of them follows the talk."""
        from fig.core.routine import Routine

        return Routine.of(self._setup)

    @property
    def others(self) -> list[int]:
        """The other seats that are still in the game."""
        return [seat for seat in self.active if seat != self.seat]

    def fact(self, name: str, owner: int | None = None, default: Any = _REQUIRED) -> Any:
        """Give a fact's value as it was last shown, which may be out of date.

        Args:
            name: What the fact is called.
            owner: The seat whose fact it is. By default one's own, or else the one that nobody
                owns.
            default: What to give if it was never shown. Without one, that raises `LookupError`.
        """
        if source := self._source(name, owner):
            return source.value
        if default is _REQUIRED:
            raise Unseen(name)
        return default

    def fresh_fact(self, name: str, owner: int | None = None) -> Any:
        """Give a fact's value if it was shown in this round, as after a new deal, or else None.

        Args:
            name: What the fact is called.
            owner: The seat whose fact it is, as in `fact`.
        """
        source = self._source(name, owner)
        return source.value if source and source.round == self.round else None

    def shown(self, key: FactKey) -> Event | None:
        """The event that last showed a fact first-hand."""
        return self._facts.get(key)

    def _source(self, name: str, owner: int | None) -> Event | None:
        for key in [(name, self.seat), (name, None)] if owner is None else [(name, owner)]:
            shown, claim = self._facts.get(key), self._claims.get(key)
            # A value seen first-hand in the same round, or in the deal, outranks a claim.
            first_hand = shown and claim and shown.round in (0, claim.round)
            if claim and claim.seat is not None and not first_hand:
                spoken = claim.kind == "speech"
                if self.believes(claim.seat) if spoken else self.credulity == "believe":
                    self.hearsay += spoken
                    return claim
            if shown:
                return shown
        return None

    def moves(self, name: str, seat: int | None = None) -> list[Event]:
        """List the moves of one name that were seen, oldest first. Each has `seat` and `value`.

        Args:
            name: The move's name.
            seat: Keep to this mover. By default, anyone.
        """
        return [
            event
            for event in self._by_topic["move", name]
            if seat in (None, event.seat) and not self._ignores(event)
        ]

    def news(self, topic: str) -> list[Event]:
        """List the announcements on one topic that were seen, oldest first, as events.

        Args:
            topic: The topic that the game gave to `table.tell`.
        """
        return self._by_topic["news", topic]

    def last(self, topic: str, seat: int | None = None, default: Any = _REQUIRED) -> Any:
        """Give the value of the latest move of one name, or failing that of the latest news.

        Args:
            topic: The move's name, or the topic of the news.
            seat: Keep to this seat's. By default, anyone's.
            default: What to give if none was seen. Without one, that raises `LookupError`.
        """
        for kind in ("move", "news"):
            for event in reversed(self._by_topic[kind, topic]):
                if seat in (None, event.seat) and not self._ignores(event):
                    return event.value
        if default is _REQUIRED:
            raise Unseen(topic)
        return default

    def _ignores(self, event: Event) -> bool:
        return self.credulity == "ignore" and event.seat != self.seat and _is_claim(event)


def sentences(words: str) -> list[str]:
    return _SENTENCE_BREAK.split(words)


def spelling(move: Event) -> str:
    """A move as it was announced, without its mover."""
    return move.text.partition(": ")[2]


def _is_claim(event: Event) -> bool:
    return event.kind == "move" and event.value is not None and "about" in (event.data or ())
