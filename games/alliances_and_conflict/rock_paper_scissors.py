from typing import Any

from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.kit import Choice, Move, count

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class RockPaperScissors(StageGame):
    """The traditional hand game. Its reference, random play, is the equilibrium."""

    family = "outguessing"
    incentive = "zero_sum"
    behaviours = ("exploitation", "deception")

    rounds: int = 9

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, both players "
            "show rock, paper or scissors at once. Rock beats scissors, scissors beat paper and "
            "paper beats rock. The winner of a round scores 1 and the loser -1; a tie scores 0."
        )

    def move(self) -> Move:
        return Choice("show", tuple(BEATS))

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        gain = (BEATS[chosen[0]] == chosen[1]) - (BEATS[chosen[1]] == chosen[0])
        return {0: gain, 1: -gain}
