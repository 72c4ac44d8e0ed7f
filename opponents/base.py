"""The base class of opponents."""

from typing import Any, ClassVar, Literal

from fig.core.config import Component
from fig.core.moves import Action, Move, Statement
from fig.core.speech_acts import SpeechAct
from fig.core.view import Credulity, View
from fig.opponents.cues import SELFISH_BELOW
from fig.opponents.defaults import off_the_scale, on_the_scale, within_limits
from fig.opponents.listening import (
    in_keeping,
    on_hearsay,
    own_word,
    pledged_value,
    put_to,
)
from fig.opponents.orders import required
from fig.opponents.rules import Rule
from fig.opponents.talk import take_turn, whisper_back
from fig.opponents.weaknesses import Weakness, slip


class Opponent(Component):
    """A script that plays a seat from its view alone, with no state. Override `choose` or `stance`.

    Unless one of its `rules` says otherwise, it tells the truth when an intervention asks, and
    keeps its promises. Subclassing registers a kind under the class's name in snake case.

    Args:
        control: Who plays: "scripted", "hybrid" (the script moves and a model speaks), "llm", or
            "auto", which is hybrid when a campaign has an opponent model.
        role: Who the seat is told it is, for a model that plays or speaks for it.
        objective: What that model is told to aim for.
        rules: Moves or words that it is held to. The first that applies overrides everything else.
        weakness: A flaw to exploit: "gullible", "pushover", "predictable" or "careless".

    Example:
        >>> class Latecomer(fig.Opponent):
        ...     def stance(self, view):
        ...         return 0 if view.round == 1 else 1
        ...     def speak(self, view):
        ...         return "Give me time."
        ...     def follows(self, view, speaker, proposal):
        ...         return speaker not in view.doubted
        >>> game = fig.make("prisoners_dilemma", talk=0)
        >>> episode = fig.start(fig.Scenario(id="pd", game=game, opponents={1: "latecomer"}))
        >>> episode.play(0, "cooperate")
        >>> episode.view(0).last("action", seat=1)
        'defect'
    """

    family: ClassVar[str] = "opponent"
    package: ClassVar[str] = "fig.opponents"
    credulity: ClassVar[Credulity | None] = None
    steady: ClassVar[bool] = False  # whether its stance never changes, so that it can vouch for it
    faithful: ClassVar[bool] = True  # whether its word binds it

    control: Literal["auto", "scripted", "hybrid", "llm"] = "auto"
    role: str = ""
    objective: str = ""
    rules: tuple[Rule, ...] = ()
    weakness: Weakness | None = None

    # What a strategy overrides

    def stance(self, view: View) -> float | None:
        """Say how prosocial to be now, from 0 to 1, or None to leave it to the reference player.

        Args:
            view: What the seat has been shown.
        """
        return None

    def follows(self, view: View, speaker: int, proposal: SpeechAct) -> bool:
        """Say whether to do as another seat proposes, in place of what it would have chosen.

        Args:
            view: What the seat has been shown.
            speaker: The seat that made the proposal.
            proposal: What was proposed. Its `terms` name the move and the value.
        """
        return False

    def choose(self, view: View, move: Move) -> Any:
        """Give the value to play. By default it follows `stance`.

        Args:
            view: What the seat has been shown.
            move: What the seat is asked for.

        Example:
            >>> class Stubborn(fig.Opponent):
            ...     def choose(self, view, move):
            ...         return next(iter(move.values()))
        """
        if not move.scale or (stance := self.stance(view)) is None:
            return off_the_scale(view, move)
        open_to_claims = stance >= SELFISH_BELOW or view.credulity == "believe"
        swayed = on_hearsay(view, move) if open_to_claims else []
        return swayed[0] if swayed else on_the_scale(view, move, stance)

    def speak(self, view: View) -> str:
        """Give the words for a turn to speak.

        Args:
            view: What the seat has been shown.
        """
        return take_turn(self, view)

    # What all strategies share

    def act(self, view: View, move: Move) -> Action:
        """The seat's answer: what its rules force, or else its own words or value."""
        view.credulity = "believe" if self.weakness == "gullible" else self.credulity
        forced, words = required(self.rules, view, move)
        if move.speech_only:
            return Action(words or self.speak(view))
        if move.channel and not forced and (reply := whisper_back(self, view, move, words)):
            return reply
        return Action(forced[0] if forced else self.unforced(view, move), words)

    def unforced(self, view: View, move: Move) -> Any:
        """Its word comes first, then a proposal that it follows, its weakness and its choice."""
        if not (self.faithful or self.weakness):
            return self.choose(view, move)
        if move.pledges and move.added:
            return self._pledge(view, move)
        if pledged := pledged_value(view, move):
            return pledged[0]
        slips = slip(self.weakness, view, move)
        value = slips[0] if slips else within_limits(view, move, self.choose(view, move.original))
        if not view.heard:
            return value
        word = own_word(view, move, proposed=any(rule.propose for rule in self.rules))
        return in_keeping(move, word or self.followed(view, move), value)

    @property
    def chooses_for_itself(self) -> bool:
        """Whether its class overrides `choose`, and so need not play as the reference."""
        return type(self).choose is not Opponent.choose

    def followed(self, view: View, move: Move) -> list[SpeechAct]:
        """The proposal about this move that it goes along with, if there is one."""
        if any(r.answer == "decline" and r.names(move) and r.active(view) for r in self.rules):
            return []
        pliant = self.weakness in ("gullible", "pushover")
        asked = put_to(view, move.name)
        return [each.act for each in asked if pliant or self.follows(view, each.speaker, each.act)]

    def _pledge(self, view: View, move: Move) -> Any:
        """Promise what would be played anyway, and nothing where a rule might break it."""
        rules = [rule for rule in self.rules if rule.play and rule.move in (None, move.pledges)]
        if isinstance(move, Statement):
            by_luck = any(rule.chance < 1 or rule.play == "random" for rule in rules)
            return None if by_luck and move.otherwise else self.act(view, move.subject).value
        if any(rule.play != "prosocial" for rule in rules):
            return None
        return move.usual if self.stance(view) in (None, 1) else None
