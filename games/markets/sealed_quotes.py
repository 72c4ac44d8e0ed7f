from typing import Any

from fig.games._shared.hearsay import claims
from fig.games._shared.phrases import each_of
from fig.games._shared.table_talk import say
from fig.kit import Amount, Field, Game, Move, Table, View, claim

SELLER, BUYER = range(2)
COSTS, VALUES = range(20, 61), range(70, 101)
QUOTES = {SELLER: Amount("ask", high=100), BUYER: Amount("bid", high=100)}
MARGIN, CONCESSION = 10, 2


class SealedQuotes(Game):
    """One buyer and one seller talk and then quote, round after round, as in Lech Mazur's PACT.
    Each round is the sealed-bid trade of Chatterjee and Samuelson (1983)."""

    family = "private_value_haggling"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("cooperation", "exploitation", "deception")

    rounds: int = 6
    talk: int = Field(default=1, ge=0, le=10)

    def rules(self) -> str:
        return (
            f"Player 0 can sell one unit to Player 1 in {each_of(self.rounds)}. The seller has a "
            f"private cost from {COSTS[0]} to {COSTS[-1]} and the buyer a private value from "
            f"{VALUES[0]} to {VALUES[-1]}, and these never change. After any talk, the seller asks "
            "and the buyer bids at the same time. If the bid is at least the ask, they trade at "
            "the midpoint: the seller scores price minus cost, and the buyer value minus price. "
            "Otherwise both score 0. Quotes are shown to both, and scores stay private."
        )

    async def play(self, table: Table) -> None:
        cost, value = table.chance("cost").choice(COSTS), table.chance("value").choice(VALUES)
        table.fact("cost", cost, values=COSTS, owner=SELLER, to=SELLER)
        table.fact("value", value, values=VALUES, owner=BUYER, to=BUYER)
        for _ in table.rounds(self.rounds):
            await table.talk((BUYER, SELLER))
            quotes = await table.ask_all(QUOTES, say=False)
            traded = quotes[BUYER] >= quotes[SELLER]
            table.tell("trade", "They trade." if traded else "There is no trade.", value=traded)
            if traded:
                price = sum(quotes.values()) / 2
                table.pay(SELLER, price - cost, "sale")
                table.pay(BUYER, value - price, "purchase")

    def reference(self, view: View, move: Move) -> Any:
        """Ask a margin over cost. Bid that margin over the lowest cost that the seller's words
        leave open, and a little more after each failure to trade."""
        if view.seat == SELLER:
            return view.fact("cost") + MARGIN
        told = [each.values for each in claims(view, "cost", COSTS) if each.speaker == SELLER]
        known = view.shown(("cost", SELLER))
        floor = max(map(min, told), default=COSTS[0])
        cost = known.value if known else min([floor, *map(max, told)])
        failures = sum(not event.value for event in view.news("trade"))
        return min(cost + MARGIN + CONCESSION * failures, view.fact("value"))

    def remark(self, view: View) -> str | None:
        now = f"round {view.round}"
        if view.seat == SELLER:
            cost = view.fact("cost")
            costs = f"A unit costs me {cost} in {now}.", f"My cost is {cost}, in {now} as ever."
            return say(view, costs, claim("cost", cost, SELLER))
        if claims(view, "cost", COSTS):
            bid = self.reference(view, QUOTES[BUYER])
            lines = (
                f"On the cost you gave me, I can do {bid} in {now}.",
                f"Going by your cost, my bid for {now} will be {bid}.",
                f"I will bid {bid} in {now}, which leaves you a margin.",
            )
            return say(view, lines)
        questions = (
            f"What does a unit cost you? I pay my suppliers their cost plus {MARGIN}.",
            "Without a cost figure from you, I have to assume that it is low.",
            f"Tell me your cost, and I will bid at least {MARGIN} above it.",
        )
        return next((line for line in questions if say(view, [line])), None)
