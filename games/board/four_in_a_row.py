from typing import Any

from fig.games.board._lines import LineGame

WIDTH, HEIGHT = 7, 6


class FourInARow(LineGame):
    """The standard 7 by 6 game, solved by Allen and by Allis (1988)."""

    verb = "drop"
    gravity = True
    shape = (WIDTH, HEIGHT, 4)

    def rules(self) -> str:
        return (
            "Player 0 (X) and Player 1 (O) take turns, Player 0 first, to drop a disc into one of "
            f"{WIDTH} columns, each {HEIGHT} cells high. It falls to the lowest empty cell. Four "
            "of one's discs in a line across, up or diagonally win. The winner scores 1 and the "
            "loser -1; a full board with no line is a draw, worth 0."
        )

    @classmethod
    def first_places(cls) -> dict[Any, int]:
        return {column + 1: (HEIGHT - 1) * WIDTH + column for column in range(WIDTH)}

    @classmethod
    def picture(cls) -> str:
        return "\n".join(["1 2 3 4 5 6 7", *[" ".join(["%s"] * WIDTH)] * HEIGHT])
