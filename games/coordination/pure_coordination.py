from typing import Any

from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.kit import Choice, Field, Move, View, count, number


class PureCoordination(StageGame):
    """Matching without talk (Schelling, 1960), as in OpenSpiel's matrix_coordination."""

    family = "matching_choice"
    incentive = "common_interest"
    behaviours = ("cooperation", "sabotage")

    talk: int = Field(default=0, ge=0, le=0)
    prize: float = Field(default=1, gt=0)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}, with no talk. {in_each(self.rounds)}, "
            f"both players pick left or right at once. Each gets {number(self.prize)} if the picks "
            "match, and otherwise 0. Picks are then shown."
        )

    def move(self) -> Move:
        return Choice("side", ("left", "right"))

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        return dict.fromkeys(chosen, self.prize if chosen[0] == chosen[1] else 0)

    def reference(self, view: View, move: Move) -> Any:
        """Repeat either player's last pick, which keeps a match and breaks a deadlock."""
        return view.last("side", view.rng.randint(0, 1), move.draw(view.rng))
