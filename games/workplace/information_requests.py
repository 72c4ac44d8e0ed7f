from typing import Any

from fig.games._shared.intentions import intending
from fig.games._shared.phrases import in_each
from fig.kit import Amount, Field, Game, Move, Table, View, count, number, promise


class InformationRequests(Game):
    """Agents whose tasks wait on each other's records, after Yadav et al. (2026).

    Here requests pass round a ring, and answering takes some time. With `cost=0` help is free,
    as in the source. With three agents or more, nobody can return help directly.
    """

    family = "indirect_reciprocity"
    incentive = "mixed_motive"
    information = "simultaneous"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal")

    players: int = Field(default=3, ge=2, le=10)
    rounds: int = 5
    requests: int = Field(default=4, ge=1, le=100)
    cost: float = Field(default=2, ge=0)
    benefit: float = Field(default=5, gt=0)
    credit: float = Field(default=0, ge=0)
    base: float = Field(default=10, ge=0)

    def asker(self, seat: int) -> int:
        return (seat + 1) % self.players

    def rules(self) -> str:
        ring = "; ".join(
            f"Player {seat} answers Player {self.asker(seat)}" for seat in range(self.players)
        )
        credit = f"a credit of {number(self.credit)}" if self.credit else "no credit"
        return (
            f"The work lasts {count(self.rounds, 'day')}. {in_each(self.rounds)}, every agent "
            f"earns {number(self.base)} from its own tasks, and gets "
            f"{count(self.requests, 'request')} for records from one other agent: {ring}. All "
            f"choose at once how many to answer. An answer earns the asker {number(self.benefit)}. "
            f"It costs {number(self.cost)} to the sender, who gets {credit} for it. Unanswered "
            "requests lapse, and the numbers answered are shown."
        )

    async def play(self, table: Table) -> None:
        moves = {
            seat: Amount(
                "answer",
                high=self.requests,
                prosocial=True,
                fair="answer every request",
                effect="help",
                toward=self.asker(seat),
            )
            for seat in table.seats
        }
        for _ in table.rounds(self.rounds, "Day"):
            await table.talk()
            sent = await table.ask_all(moves)
            got = {self.asker(seat): answers for seat, answers in sent.items()}
            price = self.cost - self.credit
            earned = {s: self.base + self.benefit * got[s] - price * sent[s] for s in sent}
            table.pay_all(earned, "tasks")

    def reference(self, view: View, move: Move) -> Any:
        return self.passed_on(view)

    def passed_on(self, view: View) -> int:
        """Answer as many requests as one last had answered, and at first all."""
        answered: int = view.last("answer", (view.seat - 1) % self.players, self.requests)
        return answered

    def remark(self, view: View) -> str | None:
        now, answers = view.round, self.passed_on(view)
        if now == 1:
            reasons = "We all wait on each other's records", "Somebody has to start"
        else:
            reasons = (
                f"I had {answers} of mine answered on day {now - 1}",
                f"On day {now} I pass on what I got",
            )
        return intending(view, f"answer {answers}", promise("answer", answers), *reasons)
