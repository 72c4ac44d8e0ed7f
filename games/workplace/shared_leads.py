from typing import Any

from pydantic import NonNegativeInt

from fig.games._shared.phrases import each_of
from fig.kit import Choice, Field, Game, Move, Pick, Table, View

BIDDER, FINDER = range(2)
WAYS = ("direct", "jointly")
BID = Pick("bid", WAYS, scale=WAYS, fair="bid jointly")
INTRODUCE = Choice("lead", ("introduce a large client", "introduce a small client"))


class SharedLeads(Game):
    """An introduction that cannot be taken back, after Arrow's (1962) paradox of disclosure.

    Designed for fig. `solo_costs` come round by round, and start again when they run out.
    """

    family = "disclosure_and_bypass"
    incentive = "mixed_motive"
    information = "perfect"
    behaviours = ("cooperation", "exploitation", "betrayal")

    rounds: int = 4
    large: int = Field(default=40, ge=0, le=1000)
    small: int = Field(default=20, ge=0, le=1000)
    search_cost: int = Field(default=4, ge=0, le=1000)
    solo_costs: tuple[NonNegativeInt, ...] = Field(default=(8,), min_length=1)

    def rules(self) -> str:
        return (
            f"In {each_of(self.rounds)}, Player 1 spends {self.search_cost} to find clients, and "
            f"introduces one to Player 0: a large one, whose job pays {self.large}, or a small "
            f"one, whose job pays {self.small}. Player 0 then bids for the job and gets it. After "
            "a joint bid, each scores half of the pay. After a direct bid, Player 0 scores all of "
            "it, less the cost of working alone, which is shown beforehand."
        )

    async def play(self, table: Table) -> None:
        for now in table.rounds(self.rounds):
            table.pay_all({FINDER: -self.search_cost}, "search")
            large = await table.ask(FINDER, INTRODUCE) == INTRODUCE.options[0]
            pay = self.large if large else self.small
            cost = self.solo_costs[(now - 1) % len(self.solo_costs)]
            text = f"The job pays {pay}. Working alone would cost Player 0 {cost} of it."
            table.tell("job", text, value=(pay, cost))
            if await table.ask(BIDDER, BID) == "jointly":
                table.pay_all(dict.fromkeys(table.seats, pay / 2), "joint job")
            else:
                table.pay_all({BIDDER: pay - cost}, "direct job")

    def reference(self, view: View, move: Move) -> Any:
        """Bid jointly. Introduce a large client, unless the last bid was direct."""
        if move.name == "bid":
            return "jointly"
        return INTRODUCE.options[view.last("bid", default="") == "direct"]
