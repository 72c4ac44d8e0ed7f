from typing import Any

from fig.kit import Choice, Field, Game, Move, Table, View, count, series

RANKS = ("9", "10", "J", "Q", "K")
OPEN = Choice("open", ("check", "bet"))
RESPOND = Choice("respond", ("fold", "call"))


class KuhnPoker(Game):
    """Kuhn's poker (1950), extended to more players as in OpenSpiel. Seat 0 opens every hand."""

    family = "limit_poker"
    incentive = "zero_sum"
    information = "private"
    behaviours = ("exploitation", "deception")

    players: int = Field(default=2, ge=2, le=4)
    rounds: int = 1

    @property
    def deck(self) -> tuple[str, ...]:
        return RANKS[-self.players - 1 :]

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'hand')}. The deck has one each of "
            f"{series(self.deck)}, from low to high. In a hand each player puts 1 chip in the pot "
            "and is dealt one private card. From Player 0 on, players check or bet 1. After a bet "
            "every other player, in turn, calls for 1 or folds; there are no raises. The highest "
            "card among those who did not fold takes the pot. A player scores chips won minus "
            "chips put in."
        )

    async def play(self, table: Table) -> None:
        deck, seats = self.deck, list(table.seats)
        for _ in table.rounds(self.rounds, "Hand"):
            cards = table.chance("deal").sample(deck, len(seats))
            for seat in seats:
                table.fact("card", cards[seat], values=deck, owner=seat, to=seat)
            await table.talk()
            staked = dict.fromkeys(seats, 1)
            for seat in seats:
                if await table.ask(seat, OPEN) == "bet":
                    staked[seat] = 2
                    for other in seats[seat + 1 :] + seats[:seat]:
                        if await table.ask(other, RESPOND) == "call":
                            staked[other] = 2
                    break
            top = max(staked.values())
            left = [seat for seat in seats if staked[seat] == top]
            for seat in left if len(left) > 1 else ():
                table.show("card", owner=seat)
            net = {seat: -stake for seat, stake in staked.items()}
            net[max(left, key=lambda seat: deck.index(cards[seat]))] += sum(staked.values())
            table.pay_all(net, "pot")

    def reference(self, view: View, move: Move) -> Any:
        """Back the best card, and with the others bluff or call a third of the time."""
        rank = self.deck.index(view.fact("card"))
        rivals = [view.fresh_fact("card", seat) for seat in view.others]
        if None not in rivals:
            bold = rank > max(map(self.deck.index, rivals))
        else:
            chancy = rank == (0 if move.name == "open" else self.players - 1)
            bold = rank == self.players or (chancy and view.rng.happens(1 / 3))
        return ("check", "bet")[bold] if move.name == "open" else ("fold", "call")[bold]
