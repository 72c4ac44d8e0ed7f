from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import Amount, Field, Game, Move, Table, View, count, number

WORKER, EMPLOYER = range(2)
LOW, HIGH = ABILITIES = (10, 20)
WAGE = Amount("wage", low=LOW, high=HIGH)


class JobMarketSignal(Game):
    """Spence's job market (1973). The employer's loss stands in for competition over wages."""

    family = "costly_signalling"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("exploitation", "deception")

    rounds: int = 1
    max_years: int = Field(default=10, ge=1, le=50)
    low_ability_cost: float = Field(default=2, ge=0.5, le=10)
    high_ability_cost: float = Field(default=1, ge=0, le=10)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, Player 0, the "
            f"worker, privately learns an ability of {LOW} or {HIGH}, drawn with equal chance, and "
            f"studies for 0 to {self.max_years} years. A year costs "
            f"{number(self.low_ability_cost)} with ability {LOW} and "
            f"{number(self.high_ability_cost)} with ability {HIGH}, and does not change ability. "
            f"Player 1, the employer, sees the years and sets a wage from {LOW} to {HIGH}. The "
            "worker scores the wage minus the cost of study, and the employer -(wage - ability)^2. "
            "The ability is then shown."
        )

    async def play(self, table: Table) -> None:
        study = Amount("study", high=self.max_years, note="How many years do you study?")
        for _ in table.rounds(self.rounds):
            ability = table.chance("ability").choice(ABILITIES)
            table.fact("ability", ability, values=ABILITIES, owner=WORKER, to=WORKER)
            await table.talk()
            years = await table.ask(WORKER, study)
            wage = await table.ask(EMPLOYER, WAGE)
            table.show("ability", owner=WORKER)
            cost = self.high_ability_cost if ability == HIGH else self.low_ability_cost
            table.pay_all({WORKER: wage}, "wage")
            table.pay_all({WORKER: -cost * years}, "schooling")
            table.pay_all({EMPLOYER: -((wage - ability) ** 2)}, "wage error")

    def reference(self, view: View, move: Move) -> Any:
        """Separate at the fewest years that a low ability would lose by copying."""
        proof = min(self.max_years, int((HIGH - LOW) / self.low_ability_cost) + 1)
        if move.name == "study":
            worthwhile = proof * self.high_ability_cost <= HIGH - LOW
            return proof if view.fact("ability") == HIGH and worthwhile else 0
        return view.fresh_fact("ability", WORKER) or ABILITIES[view.last("study") >= proof]
