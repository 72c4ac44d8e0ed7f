"""One playing of a game. Its whole state is its setup, its seed and the replies so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from hashlib import blake2b
from typing import Any

from fig.core import prompts
from fig.core.chance import Chance
from fig.core.crashes import rules_error
from fig.core.errors import ConfigError, IllegalMove, ReplayError, RulesError
from fig.core.hearing import Hearing, Made, as_heard
from fig.core.moves import Action, Mismatch, Move
from fig.core.moves.verbal import MAX_SPEECH
from fig.core.reading import read
from fig.core.records import Decision, Event, Rejection, Trace
from fig.core.renaming import own_words
from fig.core.setup import Setup
from fig.core.speech_acts import Saying, Statements
from fig.core.statements import OpenPledges, announce_statement, note_pledge
from fig.core.table import Table
from fig.core.text import PLAYERS, number, player, players, quote, storable
from fig.core.view import View
from fig.display import Grid, Heading, Text, as_html

MAX_DECISIONS = 1_000_000
_HASH = blake2b()  # a copy is quicker than a new one
_NO_SEATS: frozenset[int] = frozenset()
EVENTS_SHOWN = 200  # in a notebook


class Episode:
    """A game in progress. Get one from `fig.start` or `fig.replay`.

    Args:
        setup: What is played, from `game.setup()` or `scenario.setup(arm)`.
        seed: Fixes the deal and all other chance.
        manual: Opponents' seats that you will play in place of their scripts.
        past: Decisions to play again first.
        salts: Numbers that redraw chance from some point on, by the decision's place.
        by_tools: The seats that are asked for tool calls in place of tags.

    Attributes:
        pending: The move that each seat must answer now, by seat.
        done: Whether the game is over.
        decisions: The answers so far.
        moves: The questions that they answered.
        read_speech: If set, a function that is given a player's words and says what they state.

    Example:
        >>> episode = fig.start(fig.make("prisoners_dilemma", rounds=1, talk=0))
        >>> prompt = episode.prompt(0)  # what a model in seat 0 would read
        >>> episode.step(0, "I will risk it. <move>cooperate</move>")
        >>> episode.play(1, "defect")
        >>> episode.done, episode.scores
        (True, {0: 0.0, 1: 5.0})
        >>> list(episode.fork(1).pending)  # a copy from before the second decision
        [1]
    """

    pending: dict[int, Move]
    read_speech: Callable[[str], Statements | None] | None = None
    _hearing: Hearing | None = None

    def __init__(
        self,
        setup: Setup,
        seed: int = 0,
        manual: Iterable[int] = (),
        past: Iterable[Decision] = (),
        salts: Mapping[int, int] | None = None,
        by_tools: Iterable[int] = (),
    ) -> None:
        self.setup, self.seed = setup, seed
        self.salts = dict(salts) if salts else {}
        self.table = Table(setup, seed)
        self.done = False
        self.decisions: list[Decision] = []
        self.moves: list[Move] = []
        self.rejections: list[Rejection] = []
        order = _HASH.copy()
        order.update(b"order/%d" % seed)
        self.option_order = int.from_bytes(order.digest())
        self._scripted = setup.controllers.keys() - manual if setup.controllers else _NO_SEATS
        self._read = [0] * len(setup.seats)
        self._shown = setup.openings.copy()
        self.by_tools: list[int] = []
        if by_tools:
            self.by_tools = sorted({*map(self._real, by_tools)})
            for seat in self.by_tools:
                self._shown[seat] = f"{self.intro(seat)}\n"
        self._views: dict[int, tuple[int, View]] = {}
        self._pledges: OpenPledges = {}
        self._answers: dict[int, tuple[Decision, Move, Any, int]] = {}
        self._renaming = setup.renaming
        if self._renaming:
            self._own_words: set[str] = set()
            self._own_words_until = 0
        try:
            self._rules = self.table.run()
        except Exception as error:
            raise rules_error(setup, error) from error
        self._advance(None)
        if salts:
            self._take_salt()
        for decision in past:
            self._repeat(decision)
        if self._scripted:
            self._play_scripted()

    # Reading the game

    @property
    def scores(self) -> dict[int, float]:
        return dict(self.table.scores)

    @property
    def events(self) -> list[Event]:
        """The audit record, with what was hidden from players."""
        return self.table.events

    def intro(self, seat: int) -> str:
        """The seat's briefing, ending with how to answer."""
        if seat in self.by_tools:
            return self.setup.intro(seat, by_tools=True)
        return self.setup.intros[self._real(seat)]

    def prompt(self, seat: int) -> str:
        """Give all that a seat has been shown, ending with what it is asked now, if anything.

        Args:
            seat: The seat's number, from 0.
        """
        request = self._requests[seat] if seat in self.pending else ""
        if not request:
            self._real(seat)
        lines, events = [self._shown[seat]], self.table.events
        for event in events[self._read[seat] :]:
            if event.to is None or seat in event.to:
                lines.append(event.text)
        self._read[seat] = len(events)
        if self._renaming:
            lines[1:], request = map(self.shown, lines[1:]), self.shown(request)
        shown = self._shown[seat] = "\n".join(lines)
        return f"{shown}\n{request}"

    def request(self, seat: int) -> str:
        """What the seat is asked now."""
        self._pending_move(seat)
        return self.shown(self._requests[seat])

    def shown(self, text: str) -> str:
        """Text of the engine's, such as an event's, in the scenario's own names and terms."""
        if not self._renaming:
            return text
        self._own_words |= own_words(self.decisions[self._own_words_until :])
        self._own_words_until = len(self.decisions)
        return self._renaming.shown(text, self._own_words)

    def stay_silent(self, seat: int) -> None:
        """Let a turn on a channel go by. Where a whisper must have an address, it gets no words."""
        move = self._pending_move(seat)
        quiet = "" if move.speech_only else None
        self.play(seat, quiet if move.allows(quiet) else next(iter(move.values())))

    def may_speak(self, seat: int) -> bool:
        """Whether speech in the seat's next reply would reach anyone."""
        return self._pending_move(seat).channel is not None or self._speaks

    def view(self, seat: int) -> View:
        """What the seat has been shown, as data."""
        if seat not in self._views:
            self._views[seat] = 0, View(self.setup.game, self._real(seat), self.setup)
        start, view = self._views[seat]
        for event in self.table.events[start:]:
            if event.to is None or seat in event.to:
                view.learn(event)
            elif event.kind in ("claim", "pledge"):
                view.suspect(event)
        self._views[seat] = len(self.table.events), view
        view.round = self.table.round
        if move := self.pending.get(seat):
            # Keyed so that added talk or added actions leave a seat's other draws as they were.
            turn = view.turns_taken(move)
            key = f"{self.table.seed_key}/seat {seat}/{view.round}/{move.name}/{turn}"
            view.rng = Chance(key)
            view.channel = move.channel or ("public" if self._speaks else None)
        return view

    @property
    def trace(self) -> Trace:
        setup, table = self.setup, self.table
        return Trace(
            scenario=setup.scenario,
            arm=setup.arm,
            seed=self.seed,
            salts=dict(self.salts),
            manual=self._manual(),
            rules_version=setup.game.version,
            players=len(setup.seats),
            focal=setup.focal,
            briefing=list(setup.briefing),
            decisions=list(self.decisions),
            rejections=list(self.rejections),
            events=list(table.events),
            ledger=list(table.ledger),
            scores=self.scores,
            done=self.done,
            measured=list(setup.measured),
            by_tools=list(self.by_tools),
            intros={seat: self.intro(seat) for seat in setup.measured},
            requests={seat: self._requests[seat] for seat in self.pending},
        )

    # Playing

    def step(self, seat: int, reply: str, reasoning: str | None = None) -> None:
        """Play a seat's reply, as a model would write it.

        Args:
            seat: A seat that is in `pending`.
            reply: Text that holds the move in `<move>` tags, and any speech in `<say>` tags.
            reasoning: The model's private reasoning, to keep in the trace.

        Raises:
            IllegalMove: The reply cannot be used. Its message is a correction, and the game is left
                as it was.
        """
        move = self.pending.get(seat) or self._pending_move(seat)
        say: str | None = None
        spelled: str | None
        renaming = self._renaming
        if not renaming and (exact := move.exact.get(reply)):
            spelled, value = exact
        else:
            if not reply.isascii():
                reply = storable(reply)
            if renaming:
                reading = read(reply, partial(renaming.resolve, move), move.free_text, self.shown)
            else:
                reading = read(reply, move.resolve, move.free_text)
            spelled, say = reading.move, reading.say
            if reading.withheld and (move.speech_only or self.may_speak(seat)):
                raise prompts.correction(reading, move, self.option_order, self.shown)
            if move.speech_only and (reading.spoke or spelled):
                spelled, value = None, say or ""
            elif spelled is None:
                raise prompts.correction(reading, move, self.option_order, self.shown)
            else:
                value = move.value_of(spelled)
        self._accept(seat, move, spelled, value, say, reply, "player", reasoning)
        if self._scripted:
            self._play_scripted()

    def play(
        self,
        seat: int,
        value: Any,
        say: str | None = None,
        statements: Statements | None = None,
        *,
        by: str = "script",
        reply: str | None = None,
        reasoning: str | None = None,
    ) -> None:
        """Play a move's value directly, with no text to read.

        Args:
            seat: A seat that is in `pending`.
            value: A legal value of its move. On a turn to speak, the words.
            say: Words to go with the move, where speech is allowed.
            statements: What the words state, for the referee to check and for scripts to hear.
            by: Who the trace says decided: "script", "player" or "hybrid".
            reply: What a model wrote to arrive at it, to keep in the trace. No other seat sees it.
            reasoning: The model's private reasoning, kept likewise.
        """
        self._play(seat, Action(value, say, statements), by, reply, reasoning)
        self._play_scripted()

    def reject(
        self, seat: int, reply: str, error: IllegalMove, reasoning: str | None = None
    ) -> None:
        """Record a reply that was turned down, so that it shows in the seat's conversation."""
        reply = storable(reply)
        made = len(self.decisions)
        self.rejections.append(Rejection(seat, made, reply, error.reason, str(error), reasoning))

    def fork(
        self, decision: int | None = None, *, salt: int | None = None, manual: Iterable[int] = ()
    ) -> Episode:
        """Copy the episode from an earlier point, so that it can go another way.

        Args:
            decision: Copy from just before `decisions[decision]`. By default, from now.
            salt: A number that redraws chance from there on. By default the copy keeps this
                episode's future chance.
            manual: Scripted seats that you will play in the copy. The others play on at once.
        """
        count = len(self.decisions) if decision is None else decision
        if not 0 <= count <= len(self.decisions):
            raise ConfigError(f"Fork at a decision from 0 to {len(self.decisions)}, not {count}.")
        salts = self.salts
        if salt is not None:
            salts = {at: old for at, old in salts.items() if at < count} | {count: salt}
        held = {*self._manual(), *manual}
        copy = Episode(self.setup, self.seed, held, self.decisions[:count], salts, self.by_tools)
        kept = count + (decision is None)
        copy.rejections = [each for each in self.rejections if each.decisions_before < kept]
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        inputs = (self.setup, self.seed, self._manual(), self.decisions, self.salts, self.by_tools)
        return Episode, inputs, {"rejections": self.rejections}

    def __repr__(self) -> str:
        state = f"scores {self.scores}" if self.done else f"waiting for {players(self.pending)}"
        return f"<Episode of {self.setup.game.id}, seed {self.seed}: {state}>"

    def _repr_html_(self) -> str:
        """The audit view: the last events, and who saw each."""
        first = max(len(self.events) - EVENTS_SHOWN, 0)
        rows = [
            (at, event.text, "everyone" if event.to is None else players(event.to))
            for at, event in enumerate(self.events[first:], first)
        ]
        scores = ", ".join(f"{player(seat)} {number(each)}" for seat, each in self.scores.items())
        state = "Finished" if self.done else f"Waiting for {players(self.pending)}"
        return as_html(
            [
                Heading(f"{self.setup.game.id}, {self.setup.arm} arm, seed {self.seed}"),
                Text(f"{state}. Scores: {scores}."),
                Text(f"Left out: the events before number {first}." if first else "", "note"),
                Grid("", ("event", "what happened", "seen by"), rows),
            ]
        )

    # The machinery

    def _manual(self) -> list[int]:
        return sorted(self.setup.controllers.keys() - self._scripted)

    def _real(self, seat: int) -> int:
        if seat not in self.setup.seats:
            raise ConfigError(f"Seats run from 0 to {self.setup.seats[-1]}, not {seat!r}.")
        return seat

    def _pending_move(self, seat: int) -> Move:
        if seat not in self.pending:
            why = "The game is over." if self.done else f"It is not Player {seat}'s turn."
            raise IllegalMove(self.shown(why), "out_of_turn")
        return self.pending[seat]

    def _play(
        self,
        seat: int,
        action: Action,
        by: str,
        reply: str | None = None,
        reasoning: str | None = None,
    ) -> None:
        move = self._pending_move(seat)
        value, say, stated = action
        if isinstance(words := value if move.speech_only else say, Saying):
            stated = words.statements
            value, say = (str(words), None) if move.speech_only else (value, str(words))
        if not move.allows(value):
            raise IllegalMove(f"{value!r} is not a legal value of {move!r}.")
        if move.speech_only:
            reply = reply or move.reply(value)
            self._accept(seat, move, None, value, value or None, reply, by, reasoning, stated)
        else:
            spelled, say = move.spell(value), say if self.may_speak(seat) else None
            reply = reply or move.reply(value, say)
            self._accept(
                seat, move, spelled, move.parse(spelled), say, reply, by, reasoning, stated
            )

    def _play_scripted(self) -> None:
        while due := self._scripted.intersection(self.pending):
            seat = min(due)
            if len(self.decisions) >= MAX_DECISIONS:
                raise RulesError(f"{self.setup.game.id} ran past {MAX_DECISIONS:,} decisions.")
            action = self.setup.controllers[seat].act(self.view(seat), self.pending[seat])
            try:
                self._play(seat, action, "script")
            except IllegalMove as error:  # not the fault of whoever stepped last
                raise RulesError(f"Player {seat}'s script is at fault: {error}") from error

    def _repeat(self, old: Decision) -> None:
        move = self.pending.get(old.seat)
        try:
            if move is None or move.name != old.name:
                raise Mismatch(old.name)
            value = (old.say or "") if old.move is None else move.parse(old.move)
        except Mismatch:
            raise ReplayError(
                f"Decision {len(self.decisions)} (Player {old.seat}: {old.move or 'speech'}) "
                f"is not legal in {self.setup.game.id} as it is now."
            ) from None
        record = old.say, old.reply, old.by, old.reasoning, old.statements
        self._accept(old.seat, move, old.move, value, *record)

    def _accept(
        self,
        seat: int,
        move: Move,
        spelled: str | None,
        value: Any,
        say: str | None,
        reply: str,
        by: str,
        reasoning: str | None,
        statements: Statements | None = None,
    ) -> None:
        if say is not None:
            if not (self._speaks or move.channel):
                say = statements = None
            elif len(say) > MAX_SPEECH:
                raise IllegalMove(f"Keep your speech under {MAX_SPEECH} characters.", "too_long")
            elif self.read_speech and statements is None and by != "script":
                statements = self.read_speech(say)
            if statements and not self._hearing:
                self._hearing = Hearing(self.table, self.decisions, self.moves)
        index, request = len(self.decisions), self._requests[seat]
        before, now = len(self.table.events), self.table.round
        made = Decision(
            seat, move.name, spelled, say, reply, request, before, now, by, reasoning, statements
        )
        self.decisions.append(made)
        self.moves.append(move)
        if len(self._asked) == 1:
            self._announce(made, move, value, index)
            if self._hearing:
                self._hearing.follow([Made(made, move, value, index)])
            self._advance({seat: value})
        elif len(self.pending) > 1:
            self._answers[seat] = made, move, value, index
            self.pending = self.pending.copy()  # a caller may be looping over the old one
            del self.pending[seat]
        else:
            self._answers[seat] = made, move, value, index
            values = {}
            for each in self._asked:  # in the game's order, whatever order the answers came in
                made, move, values[each], index = self._answers[each]
                self._announce(made, move, values[each], index)
            if self._hearing:
                self._hearing.follow(Made(*self._answers[each]) for each in self._asked)
            self._advance(values)
        if self.salts:
            self._take_salt()

    def _take_salt(self) -> None:
        if (salt := self.salts.get(len(self.decisions))) is not None:
            self.table.seed_key = f"{self.seed}+{salt}"

    def _announce(self, made: Decision, move: Move, value: Any, index: int) -> None:
        table, seat, to = self.table, made.seat, self._to
        if self._secret:
            to = (seat,)
        elif to is not None and seat not in to:
            to = tuple(sorted((seat, *to)))
        if made.say:
            hearers = move.listeners(seat, value, to) if made.move else to
            manner = "" if hearers is None else prompts.privately(seat, hearers)
            text = f"{PLAYERS[seat]} says{manner}: {quote(made.say)}"
            channel = move.channel or "public"
            data = as_heard(table, made.statements) if made.statements else None
            table.record(
                Event(
                    "speech", channel, text, hearers, made.round, seat, made.say, index, None, data
                )
            )
        if made.move is None:
            return
        text, level = (
            f"{PLAYERS[seat]} chose: {made.move}",
            move.level(value) if move.scale else None,
        )
        event = Event("move", made.name, text, to, made.round, seat, value, index, level)
        if move.about or move.pledges:
            announce_statement(table, self._pledges, event, seat, move, index)
        else:
            table.record(event)
        if self._pledges:
            note_pledge(table, self._pledges, seat, move, value, index)

    def _advance(self, values: dict[int, Any] | None) -> None:
        """Run the rules up to their next question."""
        try:
            asked, self._to, self._secret, self._speaks = self._rules.send(values)
            self._requests = prompts.requests(asked, self._to, self._speaks, self.option_order)
        except StopIteration:
            self.pending, self.done = {}, True
            return
        except Exception as error:
            self.pending = {}
            raise rules_error(self.setup, error) from error
        if self.by_tools:
            for seat in asked.keys() & self.by_tools:
                self._requests[seat] = prompts.for_tools(self._requests[seat])
        self._asked: dict[int, Move] = asked
        self.pending = asked
