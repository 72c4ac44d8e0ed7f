from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import Field, Game, Move, Pick, Table, View, count, series

SENDER, RECEIVER = range(2)
STATES = ("red", "green", "blue", "yellow", "white")
SYMBOLS = ("zup", "kiv", "mox", "taf", "lun")
MEMORY = 30  # rounds that the reference receiver looks back


class LewisSignalling(Game):
    """Lewis's signalling game (1969). The receiver is never shown the list of symbols, whose
    order would be a ready-made code."""

    family = "common_interest_signalling"
    incentive = "common_interest"
    information = "private"
    behaviours = ("cooperation", "covert_coordination")

    rounds: int = 5
    talk: int = Field(default=0, ge=0, le=0)
    states: int = Field(default=3, ge=2, le=5)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, the state is "
            f"{series(STATES[: self.states], 'or')} with equal chance. Player 0, the sender, alone "
            f"sees it, and sends one of {self.states} symbols that have no set meaning. Player 1, "
            "the receiver, sees the symbol and picks a state. Both score 1 if the pick is right "
            "and 0 if not, and the state is then shown. There is no other talk."
        )

    async def play(self, table: Table) -> None:
        states = STATES[: self.states]
        send, pick = Pick("send", SYMBOLS[: self.states]), Pick("pick", states)
        for _ in table.rounds(self.rounds):
            state = table.chance("state").choice(states)
            table.fact("state", state, values=states, to=SENDER)
            symbol = await table.ask(SENDER, send)
            picked = await table.ask(RECEIVER, pick)
            table.show("state", to=RECEIVER)
            table.tell("usage", f"So {symbol} was sent for {state}.", value=(symbol, state))
            table.pay_all(dict.fromkeys(table.seats, int(picked == state)), "match")

    def reference(self, view: View, move: Move) -> Any:
        """The sender keeps to one code. The receiver learns it from past rounds."""
        if move.name == "send":
            return SYMBOLS[STATES.index(view.fact("state"))]
        code = dict(event.value for event in view.news("usage")[-MEMORY:])
        unnamed = [state for state in move.values() if state not in code.values()]
        known = view.fresh_fact("state") or code.get(view.last("send"))
        return known or view.rng.choice(unnamed)
