"""Selling one item a round to bidders who each have a private value for it."""

from collections.abc import Sequence

from fig.games._shared.phrases import in_each
from fig.kit import Field, Game, Table, View, count


class PrivateValueAuction(Game):
    """Values are drawn anew each round, and never shown."""

    abstract = True
    incentive = "mixed_motive"
    information = "private"

    players: int = Field(default=3, ge=2, le=10)
    rounds: int = 1
    max_value: int = Field(default=20, ge=2, le=100)

    def value_rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, one item is "
            "sold. Each player privately learns their own value for it, drawn evenly from 1 to "
            f"{self.max_value}."
        )

    def deal(self, table: Table) -> dict[int, int]:
        possible = range(1, self.max_value + 1)
        values = {seat: table.chance("value", seat).choice(possible) for seat in table.seats}
        for seat, value in values.items():
            table.fact("value", value, values=possible, owner=seat, to=seat)
        return values

    def shaded_bid(self, view: View) -> int:
        """The first-price equilibrium bid, and lower still if every rival's value is known."""
        rival = max(view.fact("value", seat, default=self.max_value) for seat in view.others)
        bid: int = min(view.fact("value") * (self.players - 1) // self.players, rival)
        return bid


def sell(table: Table, tied: Sequence[int], price: int, values: dict[int, int]) -> None:
    """Sell to one of the `tied` bidders. Only the buyer sees the surplus."""
    winner = table.chance("tie").choice(tied)
    table.tell("sale", f"Player {winner} buys the item for {price}.", seat=winner, value=price)
    table.pay(winner, values[winner] - price, "surplus")
