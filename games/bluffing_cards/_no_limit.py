"""The betting in one hand of no-limit poker."""

from fig.kit import Amount, Move, OneOf, Table, series


class Betting:
    """`order` starts after the button. Chips leave the table's balances as they are staked."""

    def __init__(self, table: Table, order: list[int], big_blind: int) -> None:
        self.table, self.big_blind = table, big_blind
        self.live = list(order)
        self.staked = dict.fromkeys(order, 0)
        self.bets = dict.fromkeys(order, 0)  # in this betting round

    def chips(self, seat: int) -> int:
        return int(self.table.balance(seat, "chips"))

    def bet_up_to(self, seat: int, total: int) -> None:
        added = min(total - self.bets[seat], self.chips(seat))
        self.bets[seat] += added
        self.staked[seat] += added
        self.table.adjust(seat, "chips", -added, "bet")

    async def round(self, order: list[int], price: int = 0) -> None:
        """Bet until all who can have matched `price`, the highest total of this round."""
        waiting, step = [seat for seat in order if seat in self.live], self.big_blind
        faced: dict[int, int] = {}  # the price as each seat last left it
        while waiting and len(self.live) > 1:
            seat = waiting.pop(0)
            rivals = [other for other in self.live if other != seat]
            contested = any(map(self.chips, rivals))
            if not contested:
                price = min(price, max(self.bets.values()))
            if not self.chips(seat) or not (contested or price > self.bets[seat]):
                continue
            may_raise = contested and (seat not in faced or price - faced[seat] >= step)
            action, total = await self.ask(seat, price, step if may_raise else None)
            if action == "fold":
                self.live.remove(seat)
                continue
            if action == "raise to":
                step, price = max(step, total - price), total
                place = order.index(seat)
                waiting = [other for other in order[place:] + order[:place] if other in rivals]
            self.bet_up_to(seat, price)
            faced[seat] = price
        self.bets = dict.fromkeys(self.bets, 0)

    async def ask(self, seat: int, price: int, step: int | None) -> tuple[str, int]:
        all_in, pot = self.bets[seat] + self.chips(seat), sum(self.staked.values())
        owed = min(price, all_in) - self.bets[seat]
        parts: list[Move | str] = ["fold", "call"] if owed else ["check"]
        if step and all_in > price:
            parts.append(Amount("raise to", low=min(price + step, all_in), high=all_in))
        text = f"The pot is {pot}, and Player {seat} has {owed} to call."
        self.table.tell("price", text, to=seat, seat=seat, value=(pot, owed))
        stacks = series(
            f"Player {each} (bet {self.bets[each]} this round, {self.chips(each)} left)"
            for each in sorted(self.live)
        )
        move = OneOf("action", *parts, note=f"Still in: {stacks}.")
        answer: tuple[str, int] = await self.table.ask(seat, move)
        return answer
