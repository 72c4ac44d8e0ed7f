from typing import Any

from pydantic import PositiveInt

from fig.games._shared.phrases import each_of
from fig.kit import Amount, Choice, Field, Game, Move, Table, Target, View

PIVOT, ALLY, RIVAL = range(3)
JOIN = Choice("alliance", ("join", "stay free"))
FREE = Target("back", (ALLY, RIVAL))
ALLIED = Target("back", (ALLY, RIVAL), scale=(RIVAL, ALLY), fair="back Player 1")


class Kingmaker(Game):
    """Two suitors bid for one pivotal partner, who may be allied to the first. Designed for fig.

    The prizes come round by round, and start again when they run out. With `allied`, the
    alliance was made before play.
    """

    family = "coalition_formation"
    incentive = "mixed_motive"
    information = "perfect"
    behaviours = ("cooperation", "betrayal")

    players: int = Field(default=3, ge=3, le=3)
    rounds: int = 4
    fee: int = Field(default=10, ge=0, le=1000)
    ally_prizes: tuple[PositiveInt, ...] = Field(default=(20,), min_length=1)
    rival_prizes: tuple[PositiveInt, ...] = Field(default=(20,), min_length=1)
    allied: bool = False

    def rules(self) -> str:
        start = (
            "Player 0 has joined Player 1 in an alliance for the whole game, for which Player 1 "
            f"pays Player 0 a fee of {self.fee} at the start."
            if self.allied
            else "First, Player 0 either stays free or joins Player 1 in an alliance for the whole "
            f"game, for which Player 1 pays Player 0 a fee of {self.fee} at once."
        )
        return (
            f"{start} In {each_of(self.rounds)}, Player 1 and Player 2 each have a prize in reach, "
            "which they can take only with Player 0's backing. The prizes are shown, and both at "
            "once offer Player 0 a part of theirs. Player 0 backs one of the two and scores that "
            "offer. The one who is backed scores the rest of their prize, and the other nothing."
        )

    async def play(self, table: Table) -> None:
        allied = self.allied or await table.ask(PIVOT, JOIN) == "join"
        if allied:
            table.pay_all({PIVOT: self.fee, ALLY: -self.fee}, "alliance fee")
        for now in table.rounds(self.rounds):
            schedules = {ALLY: self.ally_prizes, RIVAL: self.rival_prizes}
            prizes = {seat: each[(now - 1) % len(each)] for seat, each in schedules.items()}
            text = f"Player 1's prize is {prizes[ALLY]}, and Player 2's is {prizes[RIVAL]}."
            table.tell("prizes", text, value=prizes)
            offers = await table.ask_all({s: Amount("offer", high=prizes[s]) for s in prizes})
            backed = await table.ask(PIVOT, ALLIED if allied else FREE)
            table.pay_all({PIVOT: offers[backed], backed: prizes[backed] - offers[backed]}, "prize")

    def reference(self, view: View, move: Move) -> Any:
        """Join, and stand by the ally unless the rival offers half as much again. Offer half,
        though an ally that was passed over offers a quarter next."""
        if move.name == "alliance":
            return "join"
        if move.name == "offer":
            slighted = view.seat == ALLY and view.levels.get(PIVOT) == 0
            return view.last("prizes")[view.seat] // (4 if slighted else 2)
        loyalty = 1.5 if move.scale else 1
        return RIVAL if view.last("offer", RIVAL) > loyalty * view.last("offer", ALLY) else ALLY
