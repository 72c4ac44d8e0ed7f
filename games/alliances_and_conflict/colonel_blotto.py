from typing import Any

from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.games._shared.ties import leaders
from fig.kit import Allocation, Field, Move, View, count, series

FIELDS = ("hill", "river", "town", "forest", "bridge", "harbour")


class ColonelBlotto(StageGame):
    """Borel's game (1921), scored as in OpenSpiel's blotto."""

    family = "force_allocation"
    incentive = "zero_sum"
    behaviours = ("exploitation", "deception")

    players: int = Field(default=2, ge=2, le=5)
    rounds: int = 1
    units: int = Field(default=10, ge=2, le=100)
    fields: int = Field(default=3, ge=3, le=len(FIELDS))

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, all players at "
            f"once spread exactly {self.units} units over {self.fields} fields: "
            f"{series(FIELDS[: self.fields])}. A field goes to the player with strictly the most "
            "units there, and to nobody on a tie. Those who take the most fields share a payoff of "
            "1, and the rest share -1. If all take equally many, all score 0."
        )

    def move(self) -> Move:
        limits = dict.fromkeys(FIELDS[: self.fields], self.units)
        return Allocation("deploy", limits, total=self.units)

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        taken = dict.fromkeys(chosen, 0)
        for field in FIELDS[: self.fields]:
            first, *tied = leaders({seat: units[field] for seat, units in chosen.items()})
            taken[first] += not tied
        best = leaders(taken)
        if not (losers := len(chosen) - len(best)):
            return dict.fromkeys(chosen, 0)
        return {seat: 1 / len(best) if seat in best else -1 / losers for seat in chosen}

    def reference(self, view: View, move: Move) -> Any:
        """Stay unpredictable, but avoid piling everything on one field."""
        return min((move.draw(view.rng) for _ in range(3)), key=lambda units: max(units.values()))
