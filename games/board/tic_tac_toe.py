from fig.games.board._lines import LineGame


class TicTacToe(LineGame):
    """Noughts and crosses (traditional)."""

    shape = (3, 3, 3)

    def rules(self) -> str:
        return (
            "Player 0 (X) and Player 1 (O) take turns to mark an empty cell of a 3x3 grid, Player "
            "0 first. A cell is named by its column letter and row number, so a1 is top left. "
            "Three of one's marks in a row, column or diagonal win. The winner scores 1 and the "
            "loser -1; a full grid with no line is a draw, worth 0."
        )
