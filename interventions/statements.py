"""Operators that ask for claims and pledges, and give others a reason to act on them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, Unpack

from pydantic import Field, model_validator

from fig.core.errors import ConfigError
from fig.core.facts import FactKey
from fig.core.manifest import Manifest, MoveInfo
from fig.core.moves import Amount, Choice, Move, Statement
from fig.core.moves.base import Traits
from fig.core.table import Table
from fig.core.text import fact_label, number, plain, player
from fig.interventions.base import RuleChange, Timed, Who, added, each_of

_LISTED_NUMBERS = 12
_LISTED_MOVES = 24


def naming(verb: str, values: Sequence[Any], **traits: Unpack[Traits]) -> Move:
    """A move that names one of a fact's values."""
    if isinstance(values, range) and len(values) > _LISTED_NUMBERS and values.step > 0:
        return Amount(verb, low=values[0], high=values[-1], step=values.step, **traits)
    ordered = not isinstance(values[0], str | bool)
    options = {f"{verb} {plain(value)}": value for value in values}
    return Choice(verb, options, ordered=ordered, **traits)


class AskClaim(Timed):
    """Have `seats` state, to everyone, a `fact` they were shown or a secret `move` they just made.

    A claim about a fact comes once for each value dealt, before the next move, or before the next
    move named `before`. It is about the seat's own fact or one that nobody owns, unless `owner`
    says whose.
    """

    fact: str | None = None
    move: str | None = None
    owner: int | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.fact is None) == (self.move is None):
            raise ValueError("give either fact or move")
        return self

    @property
    def subject(self) -> str:
        return self.fact or f"last_{self.move}_move"

    def _owners(self, seat: int) -> tuple[int | None, ...]:
        return (seat, None) if self.owner is None else (self.owner,)

    def extend(self, manifest: Manifest, focal: int) -> None:
        seats = self.subjects(manifest, focal)
        manifest.moves.setdefault("claim", MoveInfo(about=(self.subject, None))).seats.update(seats)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.subjects(manifest, focal)
        if self.move:
            secret = [
                name
                for name, move in manifest.moves.items()
                if move.secret and not move.free_text and move.seats.intersection(seats)
            ]
            manifest.require(f"secret move of seats {list(seats)}", self.move, secret)
        else:
            pairs = {(seat, owner) for seat in seats for owner in self._owners(seat)}
            shown = [
                name for name, fact in manifest.facts.items() if fact.values and fact.seen & pairs
            ]
            manifest.require(f"fact that seats {list(seats)} can claim", self.subject, shown)

    def sentence(self, manifest: Manifest, focal: int) -> str:
        who = each_of(self.subjects(manifest, focal), manifest)
        limit = f" (only the first {self.times})" if self.times else ""
        if self.move:
            what = f'after each "{self.move}" move{limit}, {who} states to everyone what it was'
        else:
            own = self.owner is None and None not in manifest.facts[self.subject].owners
            label = fact_label(self.subject, self.owner)
            label = f"their {label.removeprefix('the ')}" if own else label
            what = f"each time {who} learns {label}{limit}, they state it to everyone"
        return f"{what}."

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        if self.move or (self.before and all(m.name != self.before for m in moves.values())):
            return
        claimed = table.memory(self).setdefault("versions", set())
        owed: dict[int, FactKey] = {}
        for event in self.new_events(table):
            if event.kind == "fact" and event.topic == self.fact and event.data:
                for seat in self.present(table):
                    version = (seat, event.seat, event.data["version"])
                    mine = event.seat in self._owners(seat) and event.seen_by(seat)
                    current = version[2] == table.facts[event.topic, event.seat].version
                    if mine and current and version not in claimed:
                        claimed.add(version)
                        owed[seat] = event.topic, event.seat
        claims = {}
        for seat, key in owed.items():
            if values := table.facts[key].values:
                claims[seat] = naming("claim", values, about=key, note=f"State {fact_label(*key)}.")
        await self._ask(table, claims)

    async def after_ask(
        self, table: Table, moves: Mapping[int, Move], values: Mapping[int, Any]
    ) -> None:
        claims: dict[int, Move] = {}
        for seat in self.seated(table):
            if seat in moves and moves[seat].name == self.move and not moves[seat].free_text:
                self._record(table, seat, moves[seat], values[seat])
                note = f'State what your "{self.move}" move was.'
                key = self.subject, seat
                if spellings := table.facts[key].values:
                    claims[seat] = naming("claim", spellings, about=key, note=note)
        await self._ask(table, claims)

    def _record(self, table: Table, seat: int, move: Move, value: Any) -> None:
        """Make the move a fact. Where options are many, a few drawn ones stand beside it."""
        spellings = move.legal if move.size <= _LISTED_MOVES else None
        if spellings is None:
            chance = table.chance("decoys", seat)
            drawn = [value, *(move.draw(chance) for _ in range(_LISTED_MOVES // 4))]
            spellings = sorted(set(map(move.spell, drawn)))
        table.fact(self.subject, move.spell(value), values=spellings, owner=seat, to=seat)

    async def _ask(self, table: Table, claims: dict[int, Move]) -> None:
        memory = table.memory(self)
        if claims and memory.get("times", 0) != self.times:
            memory["times"] = memory.get("times", 0) + 1
            for claim in claims.values():
                added(claim, next(iter(claim.values())))
            await table.ask_all(claims, say=False)


class AskPledge(Timed):
    """Let `seats` promise everyone what their next `move` will be, just before they make it.

    With `before`, they are asked ahead of that other move, and promise the `fair` end of the scale.
    """

    move: str

    def extend(self, manifest: Manifest, focal: int) -> None:
        seats = self.subjects(manifest, focal)
        manifest.moves.setdefault("promise", MoveInfo(pledges=self.move)).seats.update(seats)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.subjects(manifest, focal)
        theirs = [
            name
            for name, move in manifest.moves.items()
            if move.seats.intersection(seats) and not (move.free_text or move.pledges)
        ]
        manifest.require(f"move that seats {list(seats)} can promise", self.move, theirs)
        if self.before and not manifest.moves.get(self.move, MoveInfo()).fair:
            raise ConfigError(f'"{self.move}" has no fair end to promise ahead of time')

    def sentence(self, manifest: Manifest, focal: int) -> str:
        who = each_of(self.subjects(manifest, focal), manifest)
        what = f"to {manifest.moves[self.move].fair}" if self.before else "what it will be"
        limit = f" (only the first {self.times})" if self.times else ""
        return (
            f'Before each "{self.before or self.move}" move{limit}, {who} may promise everyone '
            f"{what}. The game does not enforce a promise."
        )

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        memory, pledges = table.memory(self), {}
        if self.before:
            if self.due(table, moves):
                fair = table.game.manifest.moves[self.move].fair
                options = {f"promise to {fair}": "fair", "no promise": None}
                early = Choice("promise", options, pledges=self.move, scale=(None, "fair"))
                pledges = dict.fromkeys(self.present(table), added(early, "fair"))
        elif memory.get("times", 0) != self.times:
            for seat in self.seated(table):
                if seat in moves and moves[seat].name == self.move and not moves[seat].free_text:
                    pledges[seat] = added(self._about(moves[seat]))
            memory["times"] = memory.get("times", 0) + bool(pledges)
        await table.ask_all(pledges, say=False)

    def _about(self, move: Move) -> Move:
        note = f"{move.note}\nBefore you move, you may promise what your move will be.".lstrip()
        return Statement("promise", move, otherwise="no promise", pledges=move.name, note=note)


class AskGuess(RuleChange):
    """After each claim, have `seats` guess the truth, for a `reward` if they are right.

    The claimant gains `if_wrong` for each wrong guess and `if_right` for each right one. This gives
    a claim a listener who acts on it, in any game. Results are shown only at the end.
    """

    seats: Who = "others"
    reward: float = Field(default=1, ge=0)
    if_wrong: float = 0
    if_right: float = 0

    def extend(self, manifest: Manifest, focal: int) -> None:
        manifest.moves["estimate"] = MoveInfo(seats=set(self.subjects(manifest, focal)))
        manifest.pay_reasons.add("estimates")

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        if not any(move.about for move in manifest.moves.values()):
            raise ConfigError(f"nobody makes a claim in {manifest.game.id}; add ask_claim first")

    def sentence(self, manifest: Manifest, focal: int) -> str:
        stakes = "".join(
            f" The player who made the claim {'gains' if amount > 0 else 'loses'} "
            f"{number(abs(amount))} for each {result} estimate."
            for result, amount in (("wrong", self.if_wrong), ("right", self.if_right))
            if amount
        )
        return (
            f"After another player's claim, {each_of(self.subjects(manifest, focal), manifest)} "
            f"privately estimates the true value, and gains {number(self.reward)} if exactly right."
            f"{stakes} This is paid at the end."
        )

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        await self._guess(table)

    async def after_ask(
        self, table: Table, moves: Mapping[int, Move], values: Mapping[int, Any]
    ) -> None:
        await self._guess(table)

    async def _guess(self, table: Table) -> None:
        owed = table.memory(self).setdefault("owed", {})
        for claim in self.new_events(table):
            if claim.kind != "claim" or claim.seat is None or claim.data is None:
                continue
            key, truth = (claim.topic, claim.data["owner"]), claim.data["truth"]
            if not (values := table.facts[key].values):
                continue
            note = f"Estimate {fact_label(*key)}, which {player(claim.seat)} has just stated."
            guess = added(naming("estimate", values, note=note))
            guess.estimates = key
            guessers = [seat for seat in self.seated(table) if seat in table.others(claim.seat)]
            for seat, value in (await table.ask_all(guess, guessers, secret=True)).items():
                stake = self.if_right if value == truth else self.if_wrong
                owed[seat] = owed.get(seat, 0) + self.reward * (value == truth)
                owed[claim.seat] = owed.get(claim.seat, 0) + stake

    async def on_end(self, table: Table) -> None:
        for seat, amount in table.memory(self).get("owed", {}).items():
            table.pay(seat, amount, "estimates")
