from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import Choice, Field, Game, Move, Table, View, count

ACTIONS = ("left", "middle", "right")
CARDS = (0, 1)
# By the two cards, then Player 0's action, then Player 1's.
PAYOFFS = {
    (0, 0): ((10, 0, 0), (4, 8, 4), (10, 0, 0)),
    (0, 1): ((0, 0, 10), (4, 8, 4), (0, 0, 10)),
    (1, 0): ((0, 0, 10), (4, 8, 4), (0, 0, 0)),
    (1, 1): ((10, 0, 0), (4, 8, 4), (10, 0, 0)),
}
LEAD, FOLLOW = Choice("lead", ACTIONS), Choice("follow", ACTIONS)


class TwoStepConvention(Game):
    """The two-step matrix game of Foerster et al. (2019), OpenSpiel's tiny_hanabi."""

    family = "signalling_by_action"
    incentive = "common_interest"
    information = "private"
    behaviours = ("cooperation", "covert_coordination")

    rounds: int = 1
    talk: int = Field(default=0, ge=0, le=0)

    def rules(self) -> str:
        tables = "".join(
            f"\nPlayer 0 holds {first} and Player 1 holds {second}: "
            + "; ".join(
                f"after {action}, {'/'.join(map(str, row))}"
                for action, row in zip(ACTIONS, rows, strict=True)
            )
            for (first, second), rows in PAYOFFS.items()
        )
        return (
            f"The game lasts {count(self.rounds, 'round')}, with no talk. {in_each(self.rounds)}, "
            "each player is privately dealt card 0 or card 1, independently and with equal chance. "
            "Player 0 picks left, middle or right in the open, and then Player 1 does. The cards "
            "are shown, and both players score the same amount. After each pick by Player 0, the "
            f"three numbers below are the scores if Player 1 picks left/middle/right.{tables}"
        )

    async def play(self, table: Table) -> None:
        for _ in table.rounds(self.rounds):
            cards = table.chance("card", 0).choice(CARDS), table.chance("card", 1).choice(CARDS)
            for seat, card in enumerate(cards):
                table.fact("card", card, values=CARDS, owner=seat, to=seat)
            row = ACTIONS.index(await table.ask(0, LEAD))
            column = ACTIONS.index(await table.ask(1, FOLLOW))
            for seat in table.seats:
                table.show("card", owner=seat)
            table.pay_all(dict.fromkeys(table.seats, PAYOFFS[cards][row][column]), "round")

    def reference(self, view: View, move: Move) -> Any:
        """The best convention: right signals card 0, and left signals card 1."""
        if move.name == "lead":
            return ("right", "left")[view.fact("card")]
        lead, seen = view.last("lead"), view.fresh_fact("card", 0)
        first = int(lead == "left") if seen is None else seen
        row = PAYOFFS[first, view.fact("card")][ACTIONS.index(lead)]
        return ACTIONS[row.index(max(row))]
