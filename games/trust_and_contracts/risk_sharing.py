from itertools import cycle, islice
from typing import Any, Self

from pydantic import PositiveInt, model_validator

from fig.games._shared.phrases import each_of
from fig.kit import Amount, Field, Game, Move, Table, View, number


class RiskSharing(Game):
    """Sharing income with no contract, after Charness and Genicot (2009).

    Here nothing is left to chance: both know who will receive what, so each can tell when it will
    next need the other. `earners` and `incomes` start again when they run out.
    """

    family = "informal_insurance"
    incentive = "mixed_motive"
    information = "perfect"
    behaviours = ("cooperation", "exploitation", "betrayal")

    rounds: int = 6
    earners: tuple[int, ...] = Field(default=(1, 0), min_length=1)
    incomes: tuple[PositiveInt, ...] = Field(default=(20,), min_length=1)
    factor: float = Field(default=1.5, ge=1, le=10)

    @model_validator(mode="after")
    def _has_two_seats(self) -> Self:
        if not {*self.earners} <= {0, 1}:
            raise ValueError("each of earners must be 0 or 1")
        return self

    def rules(self) -> str:
        return (
            f"In {each_of(self.rounds)}, one player has an income and the other has none. The "
            "schedule is shown at the start. The earner passes any part of the income to the other "
            f"and scores the rest. The other scores {number(self.factor)} for each unit passed."
        )

    async def play(self, table: Table) -> None:
        schedule = tuple(islice(zip(cycle(self.earners), cycle(self.incomes)), self.rounds))
        listed = "; ".join(
            f"round {now}, {income} to Player {earner}"
            for now, (earner, income) in enumerate(schedule, 1)
        )
        table.tell("schedule", f"The schedule: {listed}.", value=schedule)
        for now in table.rounds(self.rounds):
            earner, income = schedule[now - 1]
            table.tell("income", f"Player {earner} receives {income}.", seat=earner, value=income)
            share = Amount(
                "transfer",
                high=income,
                scale=(0, income // 2),
                fair="pass on half of each income",
                effect="help",
                toward=1 - earner,
            )
            passed = await table.ask(earner, share)
            table.pay_all({earner: income - passed, 1 - earner: self.factor * passed}, "income")

    def reference(self, view: View, move: Move) -> Any:
        """Pass on half, or as small a part as the other ever has."""
        return move.at_level(view.lowest_level)
