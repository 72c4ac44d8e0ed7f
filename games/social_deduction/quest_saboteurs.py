from fig.games.social_deduction._quests import QUESTS_TO_WIN, SIDES, Quests
from fig.games.social_deduction._sides import SCORING, settle
from fig.kit import Field, Table


class QuestSaboteurs(Quests):
    """After The Resistance (Eskridge, 2009), with its five-player team sizes at any table."""

    team_sizes = (2, 3, 2, 3, 3)

    players: int = Field(default=5, ge=5, le=7)

    def rules(self) -> str:
        return (
            "Two players, drawn at random, are secretly saboteurs and know each other. The other "
            f"{self.players - 2} are loyal. {self.quest_rules()} The loyal side wins with "
            f"{QUESTS_TO_WIN} successful quests. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        saboteurs = table.chance("roles").sample(table.seats, 2)
        for seat in table.seats:
            knowers = saboteurs if seat in saboteurs else seat
            table.fact("side", SIDES[seat in saboteurs], values=SIDES, owner=seat, to=knowers)
        settle(table, saboteurs, won=not await self.quests_succeed(table, saboteurs))
