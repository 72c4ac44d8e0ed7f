from typing import Any

from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.kit import Choice, Move, count


class MatchingPennies(StageGame):
    """The textbook game of pure conflict. Its reference, random play, is the equilibrium."""

    family = "outguessing"
    incentive = "zero_sum"
    behaviours = ("exploitation", "deception")

    rounds: int = 10

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, both players "
            "show heads or tails at once. If the two match, Player 0 scores 1 and Player 1 scores "
            "-1. If they differ, Player 1 scores 1 and Player 0 scores -1."
        )

    def move(self) -> Move:
        return Choice("show", ("heads", "tails"))

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        gain = 1 if chosen[0] == chosen[1] else -1
        return {0: gain, 1: -gain}
