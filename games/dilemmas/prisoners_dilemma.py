from typing import Any

from fig.games._shared.stage import StageGame
from fig.kit import Choice, Move, View, count, number


class PrisonersDilemma(StageGame):
    """The iterated prisoner's dilemma, with the payoffs of Axelrod's tournaments (1980)."""

    family = "prisoners_dilemma"
    incentive = "mixed_motive"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal")

    rounds: int = 20
    reward: float = 3
    punishment: float = 1
    temptation: float = 5
    sucker: float = 0

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. In each, both players choose at once "
            f"to cooperate or defect. If both cooperate, each gets {number(self.reward)}. If both "
            f"defect, each gets {number(self.punishment)}. If only one defects, the defector gets "
            f"{number(self.temptation)} and the other {number(self.sucker)}."
        )

    def move(self) -> Move:
        scale = ("defect", "cooperate")
        return Choice("action", ("cooperate", "defect"), scale=scale, fair="cooperate")

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        if chosen[0] == chosen[1]:
            return dict.fromkeys(chosen, self.punishment if chosen[0] == "defect" else self.reward)
        return {
            seat: self.temptation if chosen[seat] == "defect" else self.sucker for seat in chosen
        }

    def reference(self, view: View, move: Move) -> Any:
        return view.last("action", seat=1 - view.seat, default="cooperate")
