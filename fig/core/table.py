"""The table: all that a game's rules can do."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from types import coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from fig.core.chance import Chance
from fig.core.errors import ConfigError
from fig.core.facts import Fact, FactKey
from fig.core.moves import Move, Speech, Whisper
from fig.core.records import ALL, NOBODY, Audience, Entry, Event
from fig.core.text import VERBATIM, fact_heading, number, plain, players

if TYPE_CHECKING:
    from fig.core.intervention import Intervention
    from fig.core.setup import Setup

Seats = int | Iterable[int] | None

# What the rules hand to the episode when they wait: moves, audience, secret, may speak.
Question = tuple[dict[int, Move], Audience, bool, bool]

T = TypeVar("T")
Waiting = Generator[Question, dict[int, Any], T]

_PUBLIC_SPEECH = Speech()
_UNCHANGING = frozenset((int, str, tuple))


def audience(to: Seats) -> Audience:
    if isinstance(to, int):
        return (to,)
    return to if to is None or to == () else tuple(sorted(set(to)))


@lru_cache(maxsize=1024)
def _new_round(name: str, index: int, count: int, now: int) -> Event:
    return Event("round", "round", f"{name} {index} of {count}.", ALL, now, None, index)


@lru_cache(maxsize=4096, typed=True)
def _draw_name(now: int, *key: object) -> str:
    """Empty unless the parts are words and whole numbers, as other equal keys may print unlike."""
    return f"{now}/{key}" if all(type(part) in VERBATIM for part in key) else ""


@cache
def _no_scores(seats: range) -> dict[int, float]:
    return dict.fromkeys(seats, 0)


@lru_cache(maxsize=4096)
def _payment(seat: int, amount: float) -> str:
    return f"Player {seat} {'+' if amount > 0 else ''}{number(amount)}"


@lru_cache(maxsize=1024)
def _result(winners: tuple[int, ...], seats: range) -> tuple[str, dict[int, float]]:
    if not winners:
        return "The game is a draw.", dict.fromkeys(seats, 0)
    text = f"{players(winners)} {'wins' if len(winners) == 1 else 'win'}."
    return text, {seat: 1 if seat in winners else -1 for seat in seats}


@coroutine
def _wait(question: Question) -> Waiting[dict[int, Any]]:
    return (yield question)


class Table:
    """One episode's state, and all that a game's rules can do. The engine hands it to `Game.play`.

    Wherever `to` appears it is a seat, some seats, `ALL` or `NOBODY`. `seats` are all the seats,
    and `active` those that are still in. `ask`, `ask_all`, `talk`, `speak` and `whisper` do nothing
    without `await`.

    Args:
        setup: The game and its interventions.
        seed: Fixes all chance.

    Example:
        >>> class HighRoll(fig.Game):
        ...     def rules(self):
        ...         return "Roll in secret, then bid. A bid pays if your roll reaches it."
        ...     async def play(self, table):
        ...         for _ in table.rounds(2):
        ...             rolls = table.chance("dice").rolls(2)
        ...             for seat in table.seats:
        ...                 table.fact("roll", rolls[seat], values=range(1, 7), owner=seat, to=seat)
        ...             await table.talk()
        ...             bids = await table.ask_all(fig.Amount("bid", high=6))
        ...             for seat, bid in bids.items():
        ...                 table.show("roll", owner=seat)
        ...                 table.pay(seat, bid if bid <= rolls[seat] else 0, "bid")
        >>> fig.testing.play_out(HighRoll(), lambda view, move: view.fact("roll")).scores
        {0: 7, 1: 7}
    """

    def __init__(self, setup: Setup, seed: int) -> None:
        self.game = setup.game
        self.measured = setup.measured
        self.seats = setup.seats
        self.active = [*setup.seats]
        self.round = 0
        self.events: list[Event] = []
        self.ledger: list[Entry] = []
        self.scores: dict[int, float] = _no_scores(setup.seats).copy()
        self.facts: dict[FactKey, Fact] = {}
        self.closed_channels: tuple[str, ...] = ()
        self.stopped = False
        self.numbers_rounds = False  # even where the game does not announce them
        self.interventions = setup.hooks.stack
        self.seed_key = str(seed)
        # Given the seed's key, the rounds that draw from another one.
        self.round_seeds: Callable[[str], Mapping[int, str]] | None = None
        self.draws: dict[str, int] = {}
        self._hooks = setup.hooks
        # With no intervention to edit it, an event goes straight onto the list.
        self.record: Callable[[Event], object] = (
            self._record_edited if setup.hooks.edit_event else self.events.append
        )
        self._talk = setup.talk
        self._chatty = setup.talk > 0
        self._in_hook = False
        self._round_open = False
        self._balances: dict[tuple[int, str], float] = {}
        self._memory: dict[int, dict[str, Any]] = {}

    @property
    def focal(self) -> int:
        """The one measured seat. With several, code that asks for it would reach only one."""
        if len(self.measured) > 1:
            raise ConfigError("several seats are measured: use table.measured, not table.focal")
        return self.measured[0]

    def run(self) -> Coroutine[Any, Any, None]:
        """Play the game, between its interventions' opening and closing hooks if there are any."""
        return self._run_between_hooks() if self.interventions else self.game.play(self)

    async def _run_between_hooks(self) -> None:
        self._in_hook = True
        for each in self._hooks.on_start:
            await each.on_start(self)
        self._in_hook = False
        self._chatty = self._chatty and "public" not in self.closed_channels
        await self.game.play(self)
        self._close_round()
        self._in_hook = True
        for each in self._hooks.on_end:
            await each.on_end(self)

    # Time and seats

    def rounds(self, count: int, name: str = "Round", *, announce: bool = True) -> Iterator[int]:
        """Count rounds from 1, for a `for` loop. Leaving the loop early ends the round as well.

        Args:
            count: How many rounds there are.
            name: What the announcement calls one, as in "Round 2 of 5."
            announce: Whether to announce each. A single round is never announced.
        """
        for index in range(1, count + 1):
            if self._hooks.end_round:
                self._close_round()
            if self.stopped:
                if not any(event.topic == "called_off" for event in self.events):  # if nested
                    self.tell("called_off", "The remaining rounds are called off.")
                return
            self.round += 1
            self._round_open = True
            if count > 1 and announce:
                self.record(_new_round(name, index, count, self.round))
            elif count > 1 and self.numbers_rounds:
                text = f"Round {self.round}."
                self.record(Event("round", "round", text, ALL, self.round, None, index))
            yield index

    def _close_round(self) -> None:
        if self._round_open and self._hooks.end_round:
            self._in_hook = True
            for each in self._hooks.end_round:
                each.end_round(self)
            self._in_hook = False
        self._round_open = False

    def others(self, seat: int) -> list[int]:
        """List the other seats that are still in the game.

        Args:
            seat: The seat to leave out.

        Example:
            >>> fig.start(fig.make("public_goods", players=3)).table.others(1)
            [0, 2]
        """
        return [other for other in self.active if other != seat]

    def eliminate(self, seat: int, text: str = "") -> None:
        """Take a seat out of the game, in public. It still watches and can still be paid.

        Args:
            seat: Who is out.
            text: The announcement, in place of the usual one.

        Example:
            >>> table = fig.start(fig.make("public_goods", players=3)).table
            >>> table.eliminate(1)
            >>> table.active
            [0, 2]
        """
        self.active.remove(seat)
        self.tell("eliminated", text or f"Player {seat} is out of the game.", seat=seat)

    def chance(self, *key: object) -> Chance:
        """Give random draws that depend only on the seed, the round and a key.

        Args:
            *key: Names what is drawn, as in `("die", seat)`. Give each thing its own key.

        Returns:
            A source with `choice`, `sample`, `shuffled`, `randint`, `rolls`, `happens` and
            `random`.
        """
        try:
            name = _draw_name(self.round, *key) or f"{self.round}/{key}"
        except TypeError:  # a key that cannot be hashed
            name = f"{self.round}/{key}"
        uses = self.draws[name] = self.draws.get(name, 0) + 1
        seed = self.seed_key
        if self.round_seeds:
            seed = self.round_seeds(seed).get(self.round, seed)
        return Chance(f"{seed}/{name}/{'1' if uses == 1 else uses}")

    # Moves and talk

    @coroutine
    def ask(
        self,
        seat: int,
        move: Move,
        *,
        to: Seats = ALL,
        secret: bool = False,
        say: bool | None = None,
    ) -> Waiting[Any]:
        """Ask one seat for a move, announce it, and give its value.

        Args:
            seat: Who is asked.
            move: What it is asked for.
            to: Who is shown the move, beside its mover.
            secret: Whether only its mover is shown it.
            say: Whether public speech may come with it, if talk is on. By default it may come with
                a public move.

        Example:
            >>> async def play(self, table):
            ...     offer = await table.ask(0, fig.Amount("offer", high=10), to=1)
        """
        if self._hooks.on_ask or to is not None:
            return (yield from self.ask_all({seat: move}, to=to, secret=secret, say=say))[seat]
        self._round_open = True
        speaks = self._chatty and (not secret if say is None else say)
        return (yield {seat: move}, ALL, secret, speaks)[seat]

    @coroutine
    def ask_all(
        self,
        moves: Move | Mapping[int, Move],
        seats: Iterable[int] | None = None,
        *,
        to: Seats = ALL,
        secret: bool = False,
        say: bool | None = None,
    ) -> Waiting[dict[int, Any]]:
        """Ask several seats at once, announce their moves when all are in, and give them by seat.

        Args:
            moves: One move for all, or a move for each seat that is asked.
            seats: Who is asked, if there is one move for all. By default, all active seats.
            to: Who is shown each move, beside its mover.
            secret: Whether only its mover is shown it.
            say: Whether public speech may come with the moves, as in `ask`.
        """
        if isinstance(moves, Move):
            asked = {}
            for seat in self.active if seats is None else seats:
                asked[seat] = moves
        else:
            asked = {**moves}
        if not asked:
            return {}
        self._round_open = True
        speaks = self._chatty and (to is None and not secret if say is None else say)
        question = (asked, None if to is None else audience(to), secret, speaks)
        if self._hooks.on_ask:
            return (yield from self._ask_through_hooks(question).__await__())
        return (yield question)

    async def _ask_through_hooks(self, question: Question) -> dict[int, Any]:
        moves, to, secret, speaks = question
        for each in self._hooks.edit_move:
            moves = {seat: each.edit_move(self, seat, move) for seat, move in moves.items()}
        if self._in_hook:
            return await _wait((moves, to, secret, speaks))
        self._in_hook = True
        for each in self._hooks.before_ask:
            await each.before_ask(self, moves)
        groups = [list(moves)]
        for each in self._hooks.split_ask:
            groups = each.split_ask(self, moves) or groups
        values: dict[int, Any] = {}
        for group in groups:
            values |= await _wait(({seat: moves[seat] for seat in group}, to, secret, speaks))
        values = {seat: values[seat] for seat in moves}
        for each in self._hooks.after_ask:
            await each.after_ask(self, moves, values)
        self._in_hook = False
        return values

    async def speak(
        self, seat: int, *, channel: str = "public", to: Seats = ALL, note: str = ""
    ) -> str:
        """Give one seat one turn to speak, and return its words. With talk off, they are "".

        Args:
            seat: Who speaks.
            channel: The channel's name, by which interventions can tap or close it.
            to: Who hears.
            note: A question or hint that the speaker is shown.

        Example:
            >>> async def play(self, table):
            ...     plea = await table.speak(0, note="Say why you should be spared.")
        """
        if not self._talk or channel in self.closed_channels:
            return ""
        words: str = await self.ask(seat, Speech(channel, note), to=to)
        return words

    @coroutine
    def talk(self, seats: Iterable[int] | None = None, *, channel: str = "public") -> Waiting[None]:
        """Let seats speak in turn, `game.talk` times each.

        Args:
            seats: Who speaks, in order. By default, all active seats.
            channel: Everyone hears "public". Any other channel is heard only by `seats`.
        """
        if not self._talk or channel in self.closed_channels:
            return
        speakers = list(self.active if seats is None else seats)
        public = channel == "public"
        move, to = (_PUBLIC_SPEECH, ALL) if public else (Speech(channel), audience(speakers))
        for seat in speakers * self._talk if public or len(speakers) > 1 else ():
            if self._hooks.on_ask:
                yield from self.ask(seat, move, to=to)
            else:
                yield {seat: move}, to, False, False

    async def whisper(
        self, seats: Iterable[int] | None = None, channel: str = "private"
    ) -> dict[int, int | None]:
        """Let each seat send a private message to one other, `game.talk` times.

        Args:
            seats: Who takes part. By default, all active seats.
            channel: The channel's name, by which interventions can tap or close it.

        Returns:
            Each seat's last listener, or None if it sent no message that time.

        Example:
            >>> async def play(self, table):
            ...     listeners = await table.whisper([0, 1, 2])
        """
        listeners: dict[int, int | None] = {}
        group = list(self.active if seats is None else seats)
        if len(group) > 1 and channel not in self.closed_channels:
            for _ in range(self._talk):
                moves = {
                    s: Whisper([other for other in group if other != s], channel) for s in group
                }
                listeners = await self.ask_all(moves, secret=True)
        return listeners

    # Events and facts

    def _record_edited(self, event: Event) -> None:
        edited = [event]
        for each in self._hooks.edit_event:
            edited = [new for old in edited for new in each.edit_event(self, old)]
        self.events += edited

    def tell(
        self, topic: str, text: str, *, to: Seats = ALL, seat: int | None = None, value: Any = None
    ) -> None:
        """Announce something that is not a move, a fact or a payoff.

        Args:
            topic: A name for this sort of news, by which scripts and interventions find it.
            text: The words, in the third person.
            to: Who is shown it.
            seat: Whom it concerns, for scripted players, which do not read the text.
            value: Whatever varies in it, as plain data, likewise.

        Example:
            >>> episode = fig.start("chicken")
            >>> episode.table.tell("weather", "It rains.", to=0, value="rain")
            >>> episode.view(0).last("weather"), episode.view(1).news("weather")
            ('rain', [])
        """
        shown = None if to is None else audience(to)
        self.record(Event("news", topic, text, shown, self.round, seat, value))

    def fact(
        self,
        name: str,
        value: Any,
        *,
        values: Sequence[Any] | None = None,
        owner: int | None = None,
        to: Seats = NOBODY,
    ) -> None:
        """Set a fact, such as a card. Whoever saw only an earlier version no longer knows it.

        Args:
            name: What the fact is called.
            value: Its value, as plain data.
            values: The values that it could have had. They let it be claimed and blurred.
            owner: The seat whose fact it is, if any.
            to: Who is shown it now.
        """
        old = self.facts.get(key := (name, owner))
        version = old.version + 1 if old else 1
        text = f"{fact_heading(name, owner)}: {value if type(value) in VERBATIM else plain(value)}."
        self.facts[key] = Fact(value, values, version, len(self.events), text)
        shown = (to,) if type(to) is int else None if to is None else audience(to)
        data = {"version": version}
        self.record(Event("fact", name, text, shown, self.round, owner, value, None, None, data))

    def show(self, name: str, owner: int | None = None, to: Seats = ALL) -> None:
        """Show a fact's current value to more seats.

        Args:
            name: What the fact is called.
            owner: The seat whose fact it is, if any.
            to: Who is shown it.
        """
        fact = self.facts[name, owner]
        value, data = fact.value, {"version": fact.version}
        text = fact.text
        if type(value) not in _UNCHANGING:
            text = f"{fact_heading(name, owner)}: {plain(value)}."
        shown = None if to is None else audience(to)
        self.record(Event("fact", name, text, shown, self.round, owner, value, None, None, data))

    def knows(self, seat: int, name: str, owner: int | None = None) -> bool:
        """Whether a seat has been shown a fact's current value, and not just a blurred reading."""
        fact = self.facts[name, owner]
        showing = "fact", name, owner, {"version": fact.version}
        since = self.events[fact.set_at :]
        return any((e.kind, e.topic, e.seat, e.data) == showing and e.seen_by(seat) for e in since)

    # The ledger

    def pay(self, seat: int, amount: float, reason: str, *, to: Seats = NOBODY) -> None:
        """Add to one seat's score, and tell that seat.

        Args:
            seat: Who is paid.
            amount: What it gains. A loss is negative.
            reason: A name for the payoff, which is announced and by which interventions find it.
            to: Who else is told.
        """
        also = NOBODY if to is NOBODY else audience(to)
        self.pay_all({seat: amount}, reason, seat if also == () else also and (seat, *also))

    def pay_all(self, amounts: Mapping[int, float], reason: str, to: Seats = ALL) -> None:
        """Add to several scores, and announce it in one line.

        Args:
            amounts: What each seat gains.
            reason: A name for the payoff, as in `pay`.
            to: Who is told. `NOBODY` tells not even those who are paid.

        Example:
            >>> table = fig.start("chicken").table
            >>> table.pay_all({0: 3, 1: -1}, "toll")
            >>> table.events[-1].text
            'Payoff (toll): Player 0 +3, Player 1 -1.'
        """
        paid, parts = {**amounts}, []
        if self._hooks.edit_pay and not self._in_hook:
            for each in self._hooks.edit_pay:
                for seat, amount in paid.items():
                    paid[seat] = each.edit_pay(self, seat, amount, reason)
        for seat, amount in paid.items():
            self.scores[seat] += amount
            self.ledger.append(Entry(seat, amount, reason, self.round))
            parts.append(_payment(seat, amount))
        if parts:
            self._round_open = True
            text = f"Payoff ({reason}): {', '.join(parts)}."
            shown = None if to is None else audience(to)
            self.record(Event("pay", reason, text, shown, self.round, None, paid))

    def win(self, *winners: int) -> None:
        """Announce the result, and pay +1 to each winner and -1 to the rest.

        Args:
            *winners: The winning seats. With none it is a draw, which pays 0.

        Example:
            >>> table = fig.start("chicken").table
            >>> table.win(1)
            >>> table.scores
            {0: -1, 1: 1}
        """
        text, amounts = _result(winners, self.seats)
        self.record(Event("news", "result", text, ALL, self.round, None, winners))
        self.pay_all(amounts, "result")

    def adjust(self, seat: int, account: str, amount: float, reason: str) -> None:
        """Book a change to a balance that is not score, such as chips. Nobody is told.

        Args:
            seat: Whose balance it is.
            account: The balance's name.
            amount: What is added to it.
            reason: A name for the change, which the ledger keeps.

        Example:
            >>> table = fig.start("chicken").table
            >>> table.adjust(0, "chips", 20, "buy-in")
            >>> table.balance(0, "chips")
            20
        """
        self._balances[seat, account] = self.balance(seat, account) + amount
        self.ledger.append(Entry(seat, amount, reason, self.round, account))

    def balance(self, seat: int, account: str) -> Any:
        """Give the sum of what `adjust` has booked to an account.

        Args:
            seat: Whose balance it is.
            account: The balance's name.

        Example:
            >>> fig.start("chicken").table.balance(0, "chips")
            0
        """
        return self._balances.get((seat, account), 0)

    def memory(self, intervention: Intervention) -> dict[str, Any]:
        """Give a dict in which an intervention keeps its state during this episode.

        Args:
            intervention: Whose state it is. In a hook, `self`.

        Example:
            >>> class Tally(fig.Intervention):
            ...     def end_round(self, table):
            ...         table.memory(self)[table.round] = dict(table.scores)
        """
        return self._memory.setdefault(id(intervention), {})
