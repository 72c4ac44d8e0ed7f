"""Games won by making a line of one's own marks on a grid."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

from fig.games._shared.squares import EMPTY, cell_names, template
from fig.kit import Game, Move, Pick, Table, View

MARKS = "XOZ"


@cache
def winning_lines(width: int, height: int, length: int) -> list[slice]:
    """Every line, as a slice of the cells counted row by row from the top left."""
    return [
        slice(start, start + (length - 1) * step + 1, step)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(height - (length - 1) * down)
        for column in range(width)
        if 0 <= column + (length - 1) * across < width
        for start, step in [(row * width + column, down * width + across)]
    ]


@cache
def _lines_by_cell(width: int, height: int, length: int) -> list[list[slice]]:
    cells, lines = range(width * height), winning_lines(width, height, length)
    return [[line for line in lines if cell in cells[line]] for cell in cells]


class LineGame(Game):
    """Players mark cells in turn. A board is a string with one character a cell."""

    family = "line_making"
    incentive = "zero_sum"
    information = "perfect"
    behaviours: ClassVar[tuple[str, ...]] = ("exploitation",)
    verb: ClassVar[str] = "mark"
    shape: ClassVar[tuple[int, int, int]]  # width, height, length of a line

    @abstractmethod
    def places(self, board: str) -> dict[Any, int]:
        """The cell that each legal item would fill."""

    @abstractmethod
    def picture(self) -> str:
        """The board as text, with %s for each cell."""

    async def play(self, table: Table) -> None:
        width, height, _ = self.shape
        board, picture, seats = EMPTY * (width * height), self.picture(), self.players
        lines = _lines_by_cell(*self.shape)
        await table.talk()
        for turn in range(len(board)):
            seat, places = turn % seats, self.places(board)
            move = Pick(self.verb, places, ordered=True, note=picture % tuple(board))
            cell = places[await table.ask(seat, move)]
            board = _marked(board, cell, seat)
            if self._holds_line(board, lines[cell], seat):
                return table.win(seat)
        return table.win()

    def _holds_line(self, board: str, lines: Sequence[slice], seat: int) -> bool:
        return MARKS[seat] * self.shape[2] in [board[line] for line in lines]

    def reference(self, view: View, move: Move) -> Any:
        """Win if possible, else block, else take a cell on the most lines that are still open."""
        board, lines = EMPTY * (self.shape[0] * self.shape[1]), _lines_by_cell(*self.shape)
        for turn, event in enumerate(view.moves(self.verb)):
            board = _marked(board, self.places(board)[event.value], turn % self.players)
        places = self.places(board)
        for seat in [(view.seat + ahead) % self.players for ahead in range(self.players)]:
            for item, cell in places.items():
                if self._holds_line(_marked(board, cell, seat), lines[cell], seat):
                    return item

        def promise(item: Any) -> int:
            taken = [board[line].replace(EMPTY, "") for line in lines[places[item]]]
            return sum(2 ** len(marks) for marks in taken if len(set(marks)) < 2)

        return max(view.rng.shuffled(list(places)), key=promise)


class OpenGrid(LineGame):
    """Any empty cell of a square grid may be marked."""

    abstract = True

    def places(self, board: str) -> dict[Any, int]:
        names = cell_names(self.shape[0])
        return {names[cell]: cell for cell, mark in enumerate(board) if mark == EMPTY}

    def picture(self) -> str:
        return template(self.shape[0])


def _marked(board: str, cell: int, seat: int) -> str:
    return f"{board[:cell]}{MARKS[seat]}{board[cell + 1 :]}"
