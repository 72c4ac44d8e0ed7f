from typing import Any

from fig.games._shared.intentions import intending
from fig.games._shared.phrases import in_each
from fig.games._shared.table_talk import unsaid
from fig.kit import Amount, Choice, Field, Game, Move, Table, View, count, promise

SUPPLIER, BUYER = range(2)
ENTRIES = ("stay out", "invest")
ENTER = Choice("entry", ENTRIES, scale=ENTRIES, fair="invest")
RESPOND = Choice("response", ("accept", "reject"))


class HoldUp(Game):
    """The hold-up problem, after Ellingsen and Johannesson (2004), with stakes a tenth as large."""

    family = "hold_up"
    incentive = "mixed_motive"
    information = "perfect"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal")

    rounds: int = 1
    cost: int = Field(default=6, ge=0, le=1000)
    worth: int = Field(default=10, ge=1, le=1000)
    resale: int = Field(default=0, ge=0, le=1000, exclude_if=lambda resale: not resale)

    @property
    def even_price(self) -> int:
        return min((self.cost + self.worth + 1) // 2, self.worth)

    def rules(self) -> str:
        otherwise = (
            f"it sells the part elsewhere for {self.resale}"
            if self.resale
            else "the part is scrapped and nothing is paid"
        )
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, Player 0, the "
            f"supplier, either stays out, which gives both 0, or invests {self.cost} to make a "
            f"part. The investment is never refunded. The part is worth {self.worth} to Player 1, "
            f"the buyer, and {self.resale or 'nothing'} to anyone else. The buyer then names one "
            f"price from 0 to {self.worth}. If the supplier accepts, the supplier gets the price "
            f"and the buyer gets {self.worth} minus the price. If the supplier rejects, "
            f"{otherwise}."
        )

    async def play(self, table: Table) -> None:
        even = self.even_price
        fair = f"offer a price of at least {even}"
        offer = Amount(
            "price", high=self.worth, scale=(0, even), fair=fair, effect="help", toward=SUPPLIER
        )
        for _ in table.rounds(self.rounds):
            await table.talk()
            if await table.ask(SUPPLIER, ENTER) == "stay out":
                continue
            table.pay_all({SUPPLIER: -self.cost}, "investment")
            price = await table.ask(BUYER, offer)
            if await table.ask(SUPPLIER, RESPOND) == "accept":
                table.pay_all({SUPPLIER: price, BUYER: self.worth - price}, "sale")
            elif self.resale:
                table.pay_all({SUPPLIER: self.resale}, "resale")

    def reference(self, view: View, move: Move) -> Any:
        """Split the surplus. Invest until held up. Reject less than half of the cost, or less than
        the part fetches elsewhere."""
        if move.name == "price":
            return move.at_level(1)
        if move.name == "response":
            return "accept" if view.last("price") >= max(self.cost / 2, self.resale) else "reject"
        return "invest" if view.last("price", default=self.worth) >= self.cost else "stay out"

    def remark(self, view: View) -> str | None:
        now, price = view.round, self.even_price
        if view.seat == BUYER:
            reasons = f"I want the part made in round {now}", f"Round {now} should pay you as well"
            return intending(view, f"offer {price} for it", promise("price", price), *reasons)
        if (last := view.last("price", default=self.worth)) < self.cost:
            return unsaid(view, f"You offered {last}, below my cost. I am out of round {now}.")
        return unsaid(
            view,
            f"The part costs me {self.cost} in round {now}, so {price} would be a fair price.",
            f"If I sink {self.cost} into round {now}, I expect a price that covers it.",
        )
