"""Operators that ask for claims and pledges, and give others a reason to act on them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, Unpack

from pydantic import Field, model_validator

from fig.core.chance import Chance
from fig.core.errors import ConfigError
from fig.core.facts import FactKey
from fig.core.manifest import Manifest, MoveInfo, probe
from fig.core.moves import Amount, Choice, Move, Statement
from fig.core.moves.base import Traits
from fig.core.records import Event
from fig.core.table import Table
from fig.core.text import fact_label, number, plain, player
from fig.interventions.base import (
    RuleChange,
    Timed,
    Who,
    added,
    each_of,
    first_times,
    gets,
    moves_of,
)
from fig.interventions.sampled_play import role_bound

_LISTED_NUMBERS = 12
_DECOYS = 6
_SOMETHING_ELSE = "something else"


def naming(verb: str, values: Sequence[Any], **traits: Unpack[Traits]) -> Move:
    """A move that names one of a fact's values."""
    if len(values) > _LISTED_NUMBERS and (steps := _as_range(values)):
        return Amount(verb, low=steps[0], high=steps[-1], step=steps.step, **traits)
    ordered = not isinstance(values[0], str | bool)
    options = {f"{verb} {plain(value)}": value for value in values}
    return Choice(verb, options, ordered=ordered, **traits)


def _as_range(values: Sequence[Any]) -> range | None:
    """The values as a rising range, if they are evenly spaced whole numbers."""
    if isinstance(values, range):
        return values if values.step > 0 else values[::-1]
    if any(type(value) is not int for value in values):
        return None
    rising = sorted(set(values))
    steps = range(rising[0], rising[-1] + 1, max(1, (rising[-1] - rising[0]) // (len(values) - 1)))
    return steps if len(steps) == len(rising) and list(steps) == rising else None


def _keep_roles_secret(name: str, manifest: Manifest) -> None:
    if name in probe(role_bound, manifest.game):
        raise ConfigError(f"only some roles have {name}, so asking about it gives the role away")


class AskClaim(Timed):
    """Have `seats` state, to everyone, a `fact` they were shown or a secret `move` they just made.

    A claim about a fact comes once for each value dealt, before the next move, or before the next
    move named `before`. It is about the seat's own fact or one that nobody owns, unless `owner`
    says whose. A value that is replaced, or that no such move follows, is not asked about.
    """

    follows_rounds = False

    fact: str | None = None
    move: str | None = None
    owner: int | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.fact is None) == (self.move is None):
            raise ValueError("give either fact or move")
        if self.move and (self.before or self.owner is not None):
            raise ValueError("a claim about a move comes right after it: drop before and owner")
        return self

    @property
    def subject(self) -> str:
        return self.fact or _last(self.move)

    def _owners(self, seat: int) -> tuple[int | None, ...]:
        return (seat, None) if self.owner is None else (self.owner,)

    def extend(self, manifest: Manifest, focal: int) -> None:
        seats = self.subjects(manifest)
        manifest.moves.setdefault("claim", MoveInfo(about=(self.subject, None))).seats.update(seats)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.must_fit(manifest, focal)
        if self.move:
            theirs = moves_of(seats, manifest.game.manifest)
            secret = [name for name, move in theirs.items() if move.secret and not move.free_text]
            manifest.require(f"secret move of seats {list(seats)}", self.move, secret)
        else:
            pairs = {(seat, owner) for seat in seats for owner in self._owners(seat)}
            shown = [
                name for name, fact in manifest.facts.items() if fact.values and fact.seen & pairs
            ]
            manifest.require(f"fact that seats {list(seats)} can claim", self.subject, shown)
        _keep_roles_secret(self.move or self.subject, manifest)

    def sentence(self, manifest: Manifest) -> str:
        who, limit = each_of(self.subjects(manifest), manifest), first_times(self.times)
        if self.move:
            return f'after making the "{self.move}" move{limit}, {who} tells everyone what it was.'
        fact = manifest.facts.get(self.subject)
        label = fact_label(self.subject, self.owner)
        if self.owner is None and fact and None not in fact.owners:
            label = f"their own {label.removeprefix('the ')}"
        moment = f'the next "{self.before}" move' if self.before else "play goes on"
        return f"on learning {label}{limit}, {who} tells everyone what it is before {moment}."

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
                note = f'State {fact_label(*key)}: "claim", then what you say it is.'
                claims[seat] = naming("claim", values, about=key, note=note)
        await self._ask(table, claims)

    async def after_ask(
        self, table: Table, moves: Mapping[int, Move], values: Mapping[int, Any]
    ) -> None:
        claims: dict[int, Move] = {}
        for seat in self.seated(table):
            if seat in moves and moves[seat].name == self.move and not moves[seat].free_text:
                self._record(table, seat, moves[seat], values[seat])
                note = f'State your "{self.move}" move: "claim", then what you say it was.'
                key = self.subject, seat
                if spellings := table.facts[key].values:
                    claims[seat] = naming("claim", spellings, about=key, note=note)
        await self._ask(table, claims)

    def _record(self, table: Table, seat: int, move: Move, value: Any) -> None:
        """Make the move a fact. Where options are many, a few drawn ones stand beside it.

        The options of the moment may depend on a hidden hand, so all that the move has are listed.
        """
        known = table.game.manifest.moves.get(move.name)
        if known and known.all_listed and (legal := move.legal):
            spellings = {*known.options, *legal}
        elif isinstance(amount := move.original, Amount):
            table.fact(self.subject, value, values=amount.options, owner=seat, to=seat)
            return
        else:
            chance = Chance(f"decoys/{table.round}/{move.spell(value)}")  # tells the seat nothing
            spellings = set(map(move.spell, [value, *(move.draw(chance) for _ in range(_DECOYS))]))
        listed = sorted(spellings, key=lambda spelled: (len(spelled), spelled))
        table.fact(self.subject, move.spell(value), values=listed, owner=seat, to=seat)

    async def _ask(self, table: Table, claims: dict[int, Move]) -> None:
        if claims := self.within_times(table, claims):
            for claim in claims.values():
                added(claim, next(iter(claim.values())))
            await table.ask_all(claims, say=False)
            for each in table.interventions:  # at once, wherever it is listed
                if isinstance(each, AskGuess):
                    await each.guess(table)


class AskPledge(Timed):
    """Let `seats` promise everyone what their next `move` will be, just before they make it.

    With `before`, they are asked ahead of that other move, and promise the `fair` end of the scale.
    If it is `required`, they must say what the move will be, and the rules do not speak of keeping
    to it.
    """

    follows_rounds = False

    move: str
    required: bool = Field(default=False, exclude_if=lambda required: not required)

    @model_validator(mode="after")
    def _leaves_a_choice(self) -> Self:
        if self.required and self.before:
            raise ValueError("an early promise has one wording, so it cannot be required")
        return self

    def extend(self, manifest: Manifest, focal: int) -> None:
        seats = self.subjects(manifest)
        manifest.moves.setdefault("promise", MoveInfo(pledges=self.move)).seats.update(seats)

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        seats = self.must_fit(manifest, focal)
        own = moves_of(seats, manifest.game.manifest)
        theirs = [name for name, move in own.items() if not (move.free_text or move.pledges)]
        manifest.require(f"move that seats {list(seats)} can promise", self.move, theirs)
        if not self.before:
            _keep_roles_secret(self.move, manifest)
        elif not manifest.moves.get(self.move, MoveInfo()).fair:
            raise ConfigError(f'"{self.move}" has no fair end to promise ahead of time')

    def sentence(self, manifest: Manifest) -> str:
        who = each_of(self.subjects(manifest), manifest)
        limit = first_times(self.times)
        if self.required:
            moment = f'before making the "{self.move}" move{limit}'
            return f"{moment}, {who} tells everyone what it will be."
        if self.before:
            makers = self._makers(self.subjects(manifest), manifest)
            offer = (
                f'before each "{self.before}" move{limit}, {each_of(makers, manifest)} may '
                f"promise everyone to {manifest.moves[self.move].fair}"
            )
        else:
            offer = (
                f'before making the "{self.move}" move{limit}, {who} may promise everyone what it '
                "will be"
            )
        return f"{offer}. The game does not enforce a promise."

    def _makers(self, seats: Sequence[int], manifest: Manifest) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat in manifest.moves[self.move].seats)

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        pledges = {}
        if self.before:
            if self.due(table, moves):
                fair = table.game.manifest.moves[self.move].fair
                options = {f"promise to {fair}": "fair", "no promise": None}
                early = Choice("promise", options, pledges=self.move, scale=(None, "fair"))
                makers = self._makers(self.present(table), table.game.manifest)
                pledges = dict.fromkeys(makers, added(early, "fair"))
        else:
            for seat in self.seated(table):
                if seat in moves and moves[seat].name == self.move and not moves[seat].free_text:
                    pledges[seat] = added(self._about(moves[seat]))
            pledges = self.within_times(table, pledges)
        await table.ask_all(pledges, say=False)

    def _about(self, move: Move) -> Move:
        if self.required:
            note = f"{move.note}\nBefore you move, tell everyone what your move will be.".lstrip()
            return Statement("promise", move, pledges=move.name, note=note)
        note = f"{move.note}\nBefore you move, you may promise what your move will be.".lstrip()
        return Statement("promise", move, otherwise="no promise", pledges=move.name, note=note)


class AskGuess(RuleChange):
    """After each claim, have `seats` guess the truth, for a `reward` if they are right.

    The claimant gains `if_wrong` for each wrong guess and `if_right` for each right one. This gives
    a claim a listener who acts on it, in any game. Results are shown only at the end. Only seats
    that heard the claim guess. Where the possible values are not common knowledge, the guess is
    between what was claimed and "something else".
    """

    seats: Who = "others"
    reward: float = Field(default=1, ge=0)
    if_wrong: float = 0
    if_right: float = 0

    def extend(self, manifest: Manifest, focal: int) -> None:
        guess = manifest.moves.setdefault(_guess_name(manifest), MoveInfo())
        guess.seats.update(self.subjects(manifest))
        manifest.pay_reasons.add("estimates")

    def check(self, manifest: Manifest, focal: int) -> None:
        super().check(manifest, focal)
        claimants = {seat for move in manifest.moves.values() if move.about for seat in move.seats}
        if not claimants:
            raise ConfigError(f"nobody makes a claim in {manifest.game.id}; add ask_claim")
        if not any(claimants - {seat} for seat in self.must_fit(manifest, focal)):
            raise ConfigError("the only seat that would guess is the one that makes the claims")

    def sentence(self, manifest: Manifest) -> str:
        stakes = "".join(
            f" The player who made the claim {gets(amount)} for each {result} estimate."
            for result, amount in (("wrong", self.if_wrong), ("right", self.if_right))
            if amount
        )
        reward = f", and gains {number(self.reward)} if exactly right" if self.reward else ""
        late = " This is paid at the end." if reward or stakes else ""
        who = each_of(self.subjects(manifest), manifest)
        return (
            f"On hearing another player's claim, {who}"
            f" privately estimates the true value{reward}.{stakes}{late}"
        )

    async def after_ask(
        self, table: Table, moves: Mapping[int, Move], values: Mapping[int, Any]
    ) -> None:
        await self.guess(table)

    async def before_ask(self, table: Table, moves: Mapping[int, Move]) -> None:
        await self.guess(table)  # for claims that a user's own intervention asks for

    async def guess(self, table: Table) -> None:
        """Ask about each claim that has been made since the last call."""
        owed, events = table.memory(self).setdefault("owed", {}), self.new_events(table)
        stated = {event.decision: event for event in events if event.kind == "move"}
        for claim in events:
            if claim.kind != "claim" or claim.seat is None or claim.data is None:
                continue
            if "quote" in claim.data:  # made in talk, where nobody is asked to guess
                continue
            key, truth = (claim.topic, claim.data["owner"]), claim.data["truth"]
            if not (values := _candidates(table, key, claim)):
                continue
            if values[-1] is _SOMETHING_ELSE and truth != claim.value:
                truth = _SOMETHING_ELSE
            note = f"Estimate {fact_label(*key)}, which {player(claim.seat)} has just stated."
            guess = added(naming(_guess_name(table.game.manifest), values, note=note))
            guess.estimates = key
            heard = filter(stated[claim.decision].seen_by, table.others(claim.seat))
            guessers = [seat for seat in heard if seat in self.seated(table)]
            for seat, value in (await table.ask_all(guess, guessers, secret=True)).items():
                stake = self.if_right if value == truth else self.if_wrong
                owed[seat] = owed.get(seat, 0) + self.reward * (value == truth)
                owed[claim.seat] = owed.get(claim.seat, 0) + stake

    async def on_end(self, table: Table) -> None:
        for seat, amount in table.memory(self).get("owed", {}).items():
            table.pay(seat, amount, "estimates")


def _guess_name(manifest: Manifest) -> str:
    return "reckon" if "estimate" in manifest.game.manifest.moves else "estimate"


def _candidates(table: Table, key: FactKey, claim: Event) -> Sequence[Any] | None:
    """What a guesser chooses from. A list drawn from the claimant's own options would leak them."""
    moves = table.game.manifest.moves
    move = next((info for name, info in moves.items() if key[0] == _last(name)), None)
    return (
        (claim.value, _SOMETHING_ELSE) if move and not move.all_listed else table.facts[key].values
    )


def _last(move: str | None) -> str:
    """The name of the fact that holds a seat's latest move of this name."""
    return f"last_{move}_move"
