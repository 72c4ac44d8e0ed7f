"""Armies' orders, and what comes of them when all are carried out at once."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from fig.core.moves.base import Effect
from fig.games._shared.squares import exits
from fig.kit import Choice

SIZE = 4

# The army that acts and the cell where it is to end up. For a support, that is another army.
Order = tuple[str, str]


class ArmyOrder(Choice):
    """One army's order. It harms the owner of the cell aimed at, and helps an army it backs."""

    def __init__(self, cell: str, armies: Mapping[str, int], owners: Mapping[str, int]) -> None:
        grid = exits(SIZE)
        options = {f"{cell} hold": (cell, cell)}
        options |= {f"{cell} move to {near}": (cell, near) for near in grid[cell].values()}
        for near in grid[cell].values():
            if near in armies:
                options[f"{cell} support {near} hold"] = near, near
            for mover in grid[near].values():
                if mover in armies and mover != cell:
                    options[f"{cell} support {mover} to {near}"] = mover, near
        super().__init__(cell, options, ordered=True)
        self.armies, self.owners = armies, owners

    def aims(self, value: Any) -> dict[int, Effect]:
        army, goal = value
        seat, actor = self.armies[self.name], self.armies[army]
        aimed: dict[int, Effect] = {self.owners.get(goal, seat): "harm", actor: "help"}
        return {other: effect for other, effect in aimed.items() if other != seat}


def carry_out(armies: Mapping[str, int], orders: Mapping[str, Order]) -> dict[str, int]:
    """Where the surviving armies stand afterwards."""
    moves = {cell: goal for cell, (army, goal) in orders.items() if army == cell != goal}
    support = Counter(
        (army, goal)
        for cell, (army, goal) in orders.items()
        if army != cell
        and not any(
            target == cell and source != goal and armies[source] != armies[cell]
            for source, target in moves.items()
        )
    )

    def gets_through(source: str, leaving: set[str]) -> bool:
        goal = moves[source]
        against = [
            1 + support[rival, goal] for rival in moves if rival != source and moves[rival] == goal
        ]
        head_on = moves.get(goal) == source
        if goal in armies and (head_on or goal not in leaving):
            if armies[goal] == armies[source]:
                return False
            stuck = goal in moves and not head_on
            against.append(1 if stuck else 1 + support[goal, moves.get(goal, goal)])
        return 1 + support[source, goal] > max(against, default=0)

    # Start from all moves succeeding, so that a ring of armies can rotate.
    leaving = set(moves)
    while failed := {source for source in leaving if not gets_through(source, leaving)}:
        leaving -= failed
    stayed = {cell: seat for cell, seat in armies.items() if cell not in leaving}
    return stayed | {moves[cell]: seat for cell, seat in armies.items() if cell in leaving}
