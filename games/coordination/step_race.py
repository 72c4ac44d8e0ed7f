from collections import Counter
from typing import Any

from fig.games._shared.ties import leaders
from fig.kit import Field, Game, Move, Pick, Table, View, count, series


class StepRace(Game):
    """A race of unique picks, after Lech Mazur's Step Game benchmark.

    There is one odd step size for each player. Those tied in front share the win.
    """

    family = "unique_choice_race"
    incentive = "zero_sum"
    information = "simultaneous"
    behaviours = ("cooperation", "exploitation", "deception", "betrayal", "sabotage")

    players: int = Field(default=3, ge=3, le=6)
    rounds: int = 15
    talk: int = Field(default=1, ge=0, le=10)
    finish: int = Field(default=20, ge=1, le=200)

    @property
    def steps(self) -> range:
        return range(1, 2 * self.players, 2)

    def rules(self) -> str:
        return (
            "All players start a race at position 0. In each turn all pick a step of "
            f"{series(self.steps, 'or')} at once, and the picks are then shown. A player advances "
            "by their step only if nobody else picked the same one. The race ends after a turn in "
            f"which someone reaches {self.finish} or more, or after {count(self.rounds, 'turn')}. "
            "Whoever is then furthest wins and scores 1, and the rest score -1. Players tied in "
            "front all win, but if everyone is level, all score 0."
        )

    async def play(self, table: Table) -> None:
        move = Pick("step", self.steps)
        positions = dict.fromkeys(table.seats, 0)
        for _ in table.rounds(self.rounds, "Turn"):
            await table.talk()
            picks = await table.ask_all(move)
            crowd = Counter(picks.values())
            for seat, step in picks.items():
                positions[seat] += step if crowd[step] == 1 else 0
            listed = ", ".join(f"Player {seat} at {at}" for seat, at in positions.items())
            table.tell("positions", f"Positions: {listed}.", value=tuple(positions.values()))
            if max(positions.values()) >= self.finish:
                break
        ahead = leaders(positions)
        table.win(*(ahead if len(ahead) < self.players else ()))

    def reference(self, view: View, move: Move) -> Any:
        """Pick at random, each step in proportion to its length."""
        return view.rng.choice([step for step in self.steps for _ in range(step)])
