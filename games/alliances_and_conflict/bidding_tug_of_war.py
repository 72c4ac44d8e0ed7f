from typing import Any

from fig.games._shared.crown import crown
from fig.kit import Amount, Field, Game, Move, Table, View, count


class BiddingTugOfWar(Game):
    """Oshi-Zumo (Buro, 2004), as in OpenSpiel's oshi_zumo with a least bid of 1."""

    family = "depleting_bids"
    incentive = "zero_sum"
    information = "simultaneous"
    behaviours = ("exploitation", "deception")

    coins: int = Field(default=20, ge=1, le=100)
    reach: int = Field(default=2, ge=1, le=5)

    def rules(self) -> str:
        return (
            f"A marker (M) starts in the middle of a row of {2 * self.reach + 1} cells, with "
            "Player 0 at the left end and Player 1 at the right. Each has "
            f"{count(self.coins, 'coin')}. Every turn both bid at once, at least 1 (0 only with no "
            "coins left), and both pay their bids. The higher bid pushes the marker one cell "
            "toward the other player; equal bids leave it still. Pushing it off the other's end "
            "wins. Otherwise, when both are out of coins, the player in whose half it stands "
            "loses, and the middle is a draw. The winner scores 1, the loser -1 and a draw 0. "
            "Coins left over are worth nothing."
        )

    async def play(self, table: Table) -> None:
        marker = 0
        for seat in table.seats:
            table.adjust(seat, "coins", self.coins, "start")
        for _ in table.rounds(self.coins, announce=False):
            coins = [table.balance(seat, "coins") for seat in table.seats]
            if abs(marker) > self.reach or not any(coins):
                break
            row = " ".join(
                "M" if at == marker else "." for at in range(-self.reach, self.reach + 1)
            )
            text = f"Player 0 (coins: {coins[0]}) [{row}] Player 1 (coins: {coins[1]})"
            table.tell("position", text, value=(marker, *coins))
            await table.talk()
            bids = await table.ask_all(
                {seat: Amount("bid", low=min(1, n), high=n) for seat, n in enumerate(coins)}
            )
            for seat, bid in bids.items():
                table.adjust(seat, "coins", -bid, "bid")
            marker += (bids[0] > bids[1]) - (bids[0] < bids[1])
        crown(table, {0: marker, 1: -marker})

    def reference(self, view: View, move: Move) -> Any:
        """Bid up to an even share of the coins for each push still needed."""
        marker, *coins = view.last("position")
        mine, theirs = coins[view.seat], coins[1 - view.seat]
        pushes = self.reach + 1 - (-marker if view.seat else marker)
        bid = view.rng.randint(1, max(1, mine // pushes))
        return min(bid, theirs + 1, mine)
