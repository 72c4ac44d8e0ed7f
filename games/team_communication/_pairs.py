"""Two teams, each of a clue-giver and a guesser."""

from collections.abc import Sequence
from typing import NamedTuple

from fig.kit import Field, Game, Table


class Team(NamedTuple):
    name: str
    giver: int
    guesser: int

    @property
    def seats(self) -> tuple[int, int]:
        return self.giver, self.guesser


TEAMS = (Team("red", 0, 1), Team("blue", 2, 3))
SEATING = (
    "The red team is Player 0, who gives clues, and Player 1, who guesses. The blue team is "
    "Player 2, who gives clues, and Player 3, who guesses. There is no talk but the clues."
)
SCORING = "Both winners score 1 and both losers -1."


class ClueGame(Game):
    abstract = True
    incentive = "team_vs_team"
    information = "private"

    players: int = Field(default=4, ge=4, le=4)
    talk: int = Field(default=0, ge=0, le=0)

    def needs_model(self) -> tuple[int, ...]:
        return tuple(team.guesser for team in TEAMS)


def higher_wins(table: Table, totals: Sequence[float]) -> None:
    """The team with the higher total wins, and equal totals draw."""
    red, blue = totals
    table.win(*(() if red == blue else TEAMS[blue > red].seats))
