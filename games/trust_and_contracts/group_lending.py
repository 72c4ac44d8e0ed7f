from math import ceil
from typing import Any

from fig.games._shared.phrases import in_each, up_to
from fig.games._shared.table_talk import unsaid
from fig.kit import Amount, Field, Game, Move, Saying, Table, View, claim


class GroupLending(Game):
    """A joint-liability loan, after Abbink, Irlenbusch and Renner (2006), with numbers set for fig.

    Earnings are private, and each borrower chooses an amount to repay.
    """

    family = "joint_liability"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal")
    private_scales = ("repay",)

    players: int = Field(default=3, ge=2, le=10)
    rounds: int = Field(default=6, ge=2)
    talk: int = Field(default=1, ge=0, le=10)
    income: int = Field(default=12, ge=1, le=100)
    debt_each: int = Field(default=5, ge=1, le=100)
    failure_odds: int = Field(default=6, ge=2, le=100)

    @property
    def debt(self) -> int:
        return self.debt_each * self.players

    def rules(self) -> str:
        return (
            f"The players share a loan for {up_to(self.rounds)}. {in_each(self.rounds)}, every "
            f"player privately earns {self.income}, except that with chance 1 in "
            f"{self.failure_odds}, drawn for each separately, they earn 0. All then choose at once "
            "how much of that round's earnings to repay, and score the rest. Repayments are shown, "
            "but earnings and scores are not. If a round's repayments total less than "
            f"{self.debt}, the game ends and the later rounds are lost; scores so far are kept. "
            "Anything repaid is gone, even if the total is too little or more than was needed."
        )

    async def play(self, table: Table) -> None:
        for now in table.rounds(self.rounds):
            earnings = {}
            for seat in table.seats:
                lucky = table.chance("luck", seat).randrange(self.failure_odds) > 0
                earnings[seat] = self.income if lucky else 0
                table.fact("earnings", earnings[seat], values=(0, self.income), owner=seat, to=seat)
            await table.talk()
            moves = {seat: self.repayment(earned, now) for seat, earned in earnings.items()}
            repaid = await table.ask_all(moves)
            for seat, earned in earnings.items():
                table.pay(seat, earned - repaid[seat], "kept")
            total = sum(repaid.values())
            text = f"The group repaid {total} in all, and {self.debt} was due."
            table.tell("total", text, value=total)
            if total < self.debt:
                table.tell("default", "The group defaults, so the game ends.")
                return

    def repayment(self, earned: int, now: int) -> Move:
        """The last round's repayment helps nobody, so it has no scale, yet it is still owed."""
        owed = 0, min(self.debt_each, earned)
        scale = owed if now < self.rounds else None
        fair = f"repay at least {self.debt_each} if earnings allow"
        return Amount("repay", high=earned, scale=scale, fair=fair, owed=owed)

    def reference(self, view: View, move: Move) -> Any:
        """Share the debt among those who earned, allowing for one unseen failure."""
        if view.round == self.rounds:
            return 0
        others = [view.fresh_fact("earnings", seat) for seat in view.others]
        payers = self.players - others.count(0) - (None in others)
        share = ceil(self.debt / payers)
        return share if move.allows(share) else 0

    def remark(self, view: View) -> str | None:
        now, earned = view.round, view.fact("earnings")
        words = unsaid(
            view,
            f"I earned {earned} in round {now}.",
            f"Round {now} brought me {earned}, and we owe {self.debt} between us.",
            f"I have {earned} for round {now}. How did the rest of you do?",
            f"My earnings in round {now} came to {earned}.",
        )
        return Saying(words or f"I earned {earned}.", claim("earnings", earned, view.seat))
