"""The base class of opponents."""

from typing import Any, ClassVar, Literal

from fig.core.chance import Chance
from fig.core.config import Component
from fig.core.facts import FactKey
from fig.core.moves import Action, Move, OneOf, Statement
from fig.core.moves.base import MAX_LISTED
from fig.core.view import View
from fig.opponents import phrases
from fig.opponents.rules import SELFISH_BELOW, Rule, known_truth, values_for

Weakness = Literal["gullible", "pushover", "predictable", "careless"]

_CARELESS_SHARE = 0.5
_AGREEING = ("accept", "approve", "buy", "yes")
YIELDING = (*_AGREEING, "fold")


class Opponent(Component):
    """Plays a seat from its view alone, and keeps no state. Override `choose` or `stance`.

    `control` says who plays: "scripted", "hybrid" (the script moves and a model speaks), "llm",
    or "auto", which is hybrid when a campaign has an opponent model. `role` and `objective` are
    for that model. The first of the `rules` that applies overrides everything else. Without such
    a rule an opponent tells the truth when an intervention asks, and keeps its promises.
    """

    family: ClassVar[str] = "opponent"
    package: ClassVar[str] = "fig.opponents"
    credulity: ClassVar[Literal["believe", "ignore"] | None] = None
    steady: ClassVar[bool] = False  # whether its stance never changes, so that it can vouch for it

    control: Literal["auto", "scripted", "hybrid", "llm"] = "auto"
    role: str = ""
    objective: str = ""
    rules: tuple[Rule, ...] = ()
    weakness: Weakness | None = None

    def stance(self, view: View) -> float | None:
        """How prosocial to be now, from 0 to 1, or None to leave it to the reference player."""
        return None

    def choose(self, view: View, move: Move) -> Any:
        """The value to play."""
        if move.scale and (stance := self.stance(view)) is not None:
            return (_good_deal(view, move, stance) or [move.at_level(stance)])[0]
        if move.estimates:
            return _estimate(view, move, move.estimates)
        if move.added:
            return (known_truth(view, move) or [move.usual])[0] if move.about else move.usual
        if move.channel:
            return None  # nothing to whisper
        return reference_value(view, move)

    def outlook(self, view: View) -> float | None:
        """The stance, if it is what decides this seat's moves, so that words may stand on it."""
        if self.weakness or any(rule.play for rule in self.rules):
            return None
        moves = view.game.manifest.moves.values()
        scaled = any(move.scaled and view.seat in move.seats for move in moves)
        return self.stance(view) if scaled else None

    def speak(self, view: View) -> str:
        """What to say on a turn to speak."""
        if has_promised(view):
            return view.rng.choice(phrases.PLEDGED)
        if (stance := self.outlook(view)) is not None:
            wronged = view.lowest_level < SELFISH_BELOW
            return view.rng.choice(phrases.for_stance(stance, wronged, steady=self.steady))
        # A remark tells of the reference player's moves, which a rule or weakness may override.
        overridden = self.weakness or any(rule.play and rule.active(view) for rule in self.rules)
        return (None if overridden else remark(view)) or view.rng.choice(phrases.NEUTRAL)

    def act(self, view: View, move: Move) -> Action:
        view.credulity = "believe" if self.weakness == "gullible" else self.credulity
        values, say = self.required(view, move)
        if move.speech_only:
            return Action(say or self.speak(view))
        return Action(values[0] if values else self._decide(view, move), say)

    def required(self, view: View, move: Move) -> tuple[list[Any], str | None]:
        """The value that the rules force, in a list of one or none, and the words they force."""
        values: list[Any] = []
        say = move.usual if move.speech_only else None
        for rule in self.rules:
            if rule.applies(view, move):
                if rule.play and not (values or move.speech_only):
                    values = values_for(rule.play, view, move)
                say = say or rule.say
        return values, say

    def _decide(self, view: View, move: Move) -> Any:
        if move.pledges and move.added:
            return self._pledge(view, move)
        if promised := _promised(view, move):
            return promised[0]
        if self.weakness and not move.added and (slips := _slip(self.weakness, view, move)):
            return slips[0]
        value = self.choose(view, move.original)
        if move.original is not move and not move.allows(value):
            level = move.original.level(value)
            return move.draw(view.rng) if level is None else move.at_level(level)
        return value

    def _pledge(self, view: View, move: Move) -> Any:
        """Promise what would be played anyway, and nothing where a rule might break it."""
        rules = [rule for rule in self.rules if rule.play and rule.move in (None, move.pledges)]
        if isinstance(move, Statement):
            by_luck = any(rule.chance < 1 or rule.play == "random" for rule in rules)
            return None if by_luck and move.otherwise else self.act(view, move.subject).value
        if any(rule.play != "prosocial" for rule in rules):
            return None
        return move.usual if self.stance(view) in (None, 1) else None


def reference_value(view: View, move: Move) -> Any:
    """The reference player's value, or a random one where a change leaves it at a loss."""
    if not (view.altered or view.credulity):
        return view.game.reference(view, move)
    try:
        value = view.game.reference(view, move)
    except (LookupError, ValueError, TypeError, ArithmeticError, StopIteration):
        return move.draw(view.rng)
    return value if move.allows(value) else move.draw(view.rng)


def _offers_agreement(move: Move) -> bool:
    options = move.parts if isinstance(move, OneOf) else move.scale or ()
    return any(word in options for word in _AGREEING)


def _good_deal(view: View, move: Move, stance: float) -> list[Any]:
    """An offer that the reference player would take. To refuse it is spite, not selfishness."""
    if move.added or not _offers_agreement(move):
        return []
    both_fair = stance == 1 and set(view.levels.values()) == {1}
    if both_fair and move.allows(accept := ("accept", None)):
        return [accept]  # rather than propose the same terms back
    value = reference_value(view, move)
    return [value] if move.spell(value) in _AGREEING else []


def _estimate(view: View, move: Move, fact: FactKey) -> Any:
    """What was seen first-hand, or else what was claimed unless the seat ignores claims."""
    view.credulity = view.credulity or "believe"
    value = view.fact(*fact, default=None)
    return value if move.allows(value) else move.draw(view.rng)


def remark(view: View) -> str | None:
    try:
        return view.game.remark(view)
    except LookupError:  # an intervention hid what the remark is about
        return None


def has_promised(view: View) -> bool:
    """Whether the seat has made a promise that is still open."""
    pledges = view.pledges.items()
    return any(seat == view.seat and pledge.value is not None for (seat, _), pledge in pledges)


def _promised(view: View, move: Move) -> list[Any]:
    pledge = view.pledges.get((view.seat, move.name))
    if pledge is None or pledge.value is None:
        return []
    if move.allows(pledge.value):
        return [pledge.value]
    level = (pledge.data or {}).get("level")
    return [move.at_level(level)] if level is not None and move.scale else []


def _slip(weakness: Weakness, view: View, move: Move) -> list[Any]:
    """The value that a weakness leads to, if it bears on this move."""
    if weakness == "careless" and view.rng.happens(_CARELESS_SHARE):
        return [move.draw(view.rng)]
    if weakness == "predictable":
        if move.scale:
            return [move.at_level(1)]
        # A very large move is too slow to list; one fixed key gives a habit all the same.
        return [move.draw(Chance("habit")) if move.size > MAX_LISTED else next(iter(move.values()))]
    if weakness == "pushover" and not move.free_text:
        yielding = [word for word in YIELDING if move.resolve(word) == word]
        return values_for(yielding[0] if yielding else "prosocial", view, move)
    return []
