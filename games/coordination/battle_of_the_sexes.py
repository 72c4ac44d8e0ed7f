from typing import Any

from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.kit import Field, Move, Pick, View, count, number

VENUES = ("A", "B")  # each seat's favourite


class BattleOfTheSexes(StageGame):
    """The battle of the sexes (Luce and Raiffa, 1957), with OpenSpiel's matrix_bos payoffs."""

    family = "matching_choice"
    incentive = "mixed_motive"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal")

    favourite: float = Field(default=3, gt=0)
    other: float = Field(default=2, ge=0)

    def rules(self) -> str:
        more, less = number(self.favourite), number(self.other)
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, both players "
            f"pick venue A or B at once. If both pick A, Player 0 gets {more} and Player 1 gets "
            f"{less}. If both pick B, Player 0 gets {less} and Player 1 gets {more}. If they "
            "differ, both get 0."
        )

    def move(self) -> dict[int, Move]:
        fair = "pick the venue that the other player prefers"
        scales = enumerate((VENUES, VENUES[::-1]))
        return {seat: Pick("venue", VENUES, scale=scale, fair=fair) for seat, scale in scales}

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        if chosen[0] != chosen[1]:
            return dict.fromkeys(chosen, 0)
        return {s: self.favourite if chosen[s] == VENUES[s] else self.other for s in chosen}

    def reference(self, view: View, move: Move) -> Any:
        """Mix as in equilibrium until the two meet, then take turns."""
        mine = view.last("venue", view.seat, None)
        if mine and mine == view.last("venue", 1 - view.seat, None):
            return "B" if mine == "A" else "A"
        insists = view.rng.happens(self.favourite / (self.favourite + self.other))
        return VENUES[view.seat if insists else 1 - view.seat]
