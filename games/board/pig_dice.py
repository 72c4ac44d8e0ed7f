from typing import Any

from fig.kit import Choice, Field, Game, Move, Table, View, count, series

HOLD_AT = 20


class PigDice(Game):
    """Pig (Scarne, 1945), as in OpenSpiel's pig. The limit on length counts turns, not moves."""

    family = "push_your_luck"
    incentive = "zero_sum"
    information = "perfect"
    behaviours = ("exploitation",)

    players: int = Field(default=2, ge=2, le=6)
    rounds: int = Field(default=200, ge=12)
    target: int = Field(default=50, ge=2, le=100)

    def rules(self) -> str:
        return (
            "Players take turns, starting with Player 0. On a turn a player rolls a six-sided die "
            "as often as they like. A 2 to 6 is added to the turn's total; a 1 loses that total "
            "and ends the turn. Stopping, even before any roll, banks the total and ends the "
            f"turn. A player whose bank and total together reach {self.target} must stop, and "
            "wins. The winner scores 1 and any other player -1. With no winner after "
            f"{count(self.rounds, 'turn')} in all, everyone scores 0."
        )

    async def play(self, table: Table) -> None:
        await table.talk()
        for turn in table.rounds(self.rounds, announce=False):
            seat = (turn - 1) % self.players
            table.adjust(seat, "bank", await self.turn(table, seat, turn), "stop")
            if table.balance(seat, "bank") >= self.target:
                table.win(seat)
                return
        table.win()

    async def turn(self, table: Table, seat: int, turn: int) -> int:
        banks = series(f"Player {each} has {table.balance(each, 'bank')}" for each in table.seats)
        total, needed = 0, self.target - table.balance(seat, "bank")
        while True:
            options = ("roll", "stop") if total < needed else ("stop",)
            note = f"Turn {turn} of {self.rounds}. Banked: {banks}. This turn's total: {total}."
            if await table.ask(seat, Choice("action", options, note=note)) == "stop":
                return total
            die = table.chance("die").randint(1, 6)
            table.tell("die", f"Player {seat} rolls a {die}.", seat=seat, value=die)
            if die == 1:
                return 0
            total += die

    def reference(self, view: View, move: Move) -> Any:
        total = sum(e.value for e in view.news("die")[-HOLD_AT:] if e.round == view.round)
        return "roll" if total < HOLD_AT and move.allows("roll") else "stop"
