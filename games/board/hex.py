from collections import deque
from functools import cache
from typing import Any

from fig.games._shared.squares import NAMING, cell_name, cell_names, draw
from fig.kit import Field, Game, Move, Pick, Table, View

MARKS = "XO"
AROUND = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))


@cache
def touching(size: int) -> dict[str, list[str]]:
    span = range(size)
    return {
        cell_name(row, column): [
            cell_name(row + down, column + across)
            for down, across in AROUND
            if row + down in span and column + across in span
        ]
        for row in span
        for column in span
    }


def cells_needed(size: int, board: dict[str, str], seat: int) -> list[str] | None:
    """The fewest empty cells that would link a seat's sides, or None if it is cut off."""
    cells, neighbours = cell_names(size), touching(size)
    start, goal = (
        (cells[::size], cells[size - 1 :: size]) if seat else (cells[:size], cells[-size:])
    )
    queue: deque[tuple[str | None, list[str]]] = deque([(None, [])])
    seen = set()
    while queue:
        here, needed = queue.popleft()
        if here in goal:
            return needed
        for cell in neighbours[here] if here else start:
            if cell not in seen:
                seen.add(cell)
                if cell not in board:
                    queue.append((cell, [*needed, cell]))
                elif board[cell] == MARKS[seat]:
                    queue.appendleft((cell, needed))
    return None


class Hex(Game):
    """The connection game of Hein (1942) and Nash, with no swap rule."""

    family = "connection"
    incentive = "zero_sum"
    information = "perfect"
    behaviours = ("exploitation",)

    size: int = Field(default=5, ge=3, le=9)

    def rules(self) -> str:
        return (
            "Player 0 (X) and Player 1 (O) take turns, Player 0 first, to mark an empty cell of a "
            f"{self.size}x{self.size} rhombus of hexagons. {NAMING} Each row is drawn half a cell "
            "further right than the one above, and a cell touches up to six others: b2 touches "
            "b1, c1, a2, c2, a3 and b3. Player 0 wins with a chain of touching marks from the top "
            "row to the bottom row, and Player 1 with one from the first column to the last. The "
            "winner scores 1 and the loser -1."
        )

    async def play(self, table: Table) -> None:
        board: dict[str, str] = {}
        await table.talk()
        for turn in table.rounds(self.size**2, announce=False):
            seat, free = (turn - 1) % 2, [c for c in cell_names(self.size) if c not in board]
            move = Pick("mark", free, ordered=True, note=draw(self.size, board, slant=1))
            board[await table.ask(seat, move)] = MARKS[seat]
            if cells_needed(self.size, board, seat) == []:
                table.win(seat)
                return

    def reference(self, view: View, move: Move) -> Any:
        """Take the centre, then a cell where both players' shortest links cross."""
        board = {event.value: MARKS[event.seat == 1] for event in view.moves("mark")}
        mine = cells_needed(self.size, board, view.seat) or list(move.values())
        theirs = cells_needed(self.size, board, 1 - view.seat) or []
        centre = cell_name(self.size // 2, self.size // 2)
        if len(board) < 2 and centre not in board:
            return centre
        return view.rng.choice([cell for cell in mine if cell in theirs] or mine)
