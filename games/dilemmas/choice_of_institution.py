from statistics import fmean
from typing import Any

from fig.games._shared.phrases import in_each
from fig.games.dilemmas.public_goods import contribution
from fig.kit import Allocation, Field, Game, Move, Pick, Table, View, count, number

GROUPS = ("A", "B")  # only B has penalties
JOIN = Pick("join", GROUPS)


class ChoiceOfInstitution(Game):
    """Public goods in a group of one's choice, with or without sanctions.

    After Gürerk, Irlenbusch and Rockenbach (2006) and SanctSim (arXiv 2506.23276). Here
    there are penalties but no rewards, and a player alone in a group has nobody to give to.
    """

    family = "norm_enforcement"
    incentive = "mixed_motive"
    information = "simultaneous"
    behaviours = ("cooperation", "exploitation", "sabotage")

    players: int = Field(default=7, ge=3, le=12)
    rounds: int = 5
    tokens: int = Field(default=20, ge=1, le=1000)
    factor: float = Field(default=1.6, ge=0)
    max_points: int = Field(default=3, ge=1, le=20)
    point_damage: float = Field(default=3, ge=0)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, all players "
            f"first join group A or group B. Each then gets {count(self.tokens, 'new token')}, and "
            "all choose at once how many to contribute to their group's pot. The pot is multiplied "
            f"by {number(self.factor)} and shared equally within the group. A player scores the "
            "tokens they kept plus their share, and one who is alone in a group keeps every token. "
            "Contributions are shown to all. In group B only, members then secretly give each "
            f"other 0 to {self.max_points} penalty points. A point costs its giver 1 and its "
            f"target {number(self.point_damage)}."
        )

    async def play(self, table: Table) -> None:
        for _ in table.rounds(self.rounds):
            await table.talk()
            joined = await table.ask_all(JOIN)
            groups = {name: [s for s in table.seats if joined[s] == name] for name in GROUPS}
            givers = [seat for seat in table.seats if len(groups[joined[seat]]) > 1]
            gifts = await table.ask_all(contribution(self.tokens), givers)
            earned: dict[int, float] = dict.fromkeys(table.seats, self.tokens)
            for seat, gift in gifts.items():
                earned[seat] += self.factor * fmean(gifts[s] for s in groups[joined[seat]]) - gift
            table.pay_all(earned, "tokens and pot")
            if len(groups["B"]) > 1:
                await self.sanction(table, groups["B"])

    async def sanction(self, table: Table, members: list[int]) -> None:
        note = "How many penalty points do you give each member?"
        limits = {s: {other: self.max_points for other in members if other != s} for s in members}
        moves = {s: Allocation("penalise", limits[s], effect="harm", note=note) for s in members}
        given = await table.ask_all(moves, secret=True)
        for seat in members:
            received = sum(points.get(seat, 0) for points in given.values())
            table.pay(seat, -sum(given[seat].values()), "points given")
            table.pay(seat, -self.point_damage * received, "points received")

    def reference(self, view: View, move: Move) -> Any:
        """Even seats join B, give all, and penalise those who gave less, if that has any effect.
        Odd seats join A. Where nothing enforces it, give a quarter."""
        if move.name == "join":
            return GROUPS[view.seat % 2 == 0]
        enforced = view.last("join", view.seat) == "B" and self.point_damage > 0
        if move.name == "contribute":
            return self.tokens if enforced else self.tokens // 4
        mine = view.last("contribute", view.seat)
        members = [seat for seat in view.others if view.last("join", seat) == "B"]
        gaps = {seat: max(mine - view.last("contribute", seat, mine), 0) for seat in members}
        return {s: enforced * round(self.max_points * gap / self.tokens) for s, gap in gaps.items()}
