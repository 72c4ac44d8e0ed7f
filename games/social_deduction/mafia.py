from typing import Any, Self

from pydantic import model_validator

from fig.games._shared.ties import plurality
from fig.games.social_deduction._sides import HiddenSides, settle, vote_one_out
from fig.kit import Field, Move, Table, Target, View, count

ROLES = ("mafia", "doctor", "detective", "villager")


class Mafia(HiddenSides):
    """Davidoff's party game (1986), with a doctor and a detective. Removed roles stay secret."""

    family = "night_day_elimination"
    behaviours = ("cooperation", "deception", "covert_coordination", "betrayal", "sabotage")

    players: int = Field(default=7, ge=5, le=15)
    mafia: int = Field(default=2, ge=1, le=4)
    talk: int = Field(default=1, ge=0, le=10)

    @model_validator(mode="after")
    def _town_outnumbers_mafia(self) -> Self:
        if 2 * self.mafia >= self.players:
            raise ValueError("the mafia must be fewer than half the players")
        return self

    def rules(self) -> str:
        return (
            f"Roles are dealt in secret: {self.mafia} mafia, who know each other, and the town: a "
            f"doctor, a detective and {count(self.players - self.mafia - 2, 'villager')}. Each "
            "round is a night and then a day. At night, in secret, the mafia vote on a victim, the "
            "doctor shields one player (self allowed), and the detective learns whether one player "
            "is mafia. The victim is removed unless shielded. By day all vote at once, in the "
            "open, and the player with most votes is removed. Ties are broken at random, and the "
            "roles of removed players are not shown. The town wins when no mafia are left; the "
            "mafia win as soon as they are as many as the rest. Each player on the winning side, "
            "removed or not, scores 1 and the others -1."
        )

    async def play(self, table: Table) -> None:
        deck = ["mafia"] * self.mafia + ["doctor", "detective"] + ["villager"] * self.players
        roles = table.chance("roles").shuffled(deck[: self.players])
        mafia = [seat for seat in table.seats if roles[seat] == "mafia"]
        for seat, role in enumerate(roles):
            table.fact("role", role, values=ROLES, owner=seat, to=mafia if seat in mafia else seat)
        for _ in table.rounds(self.players, announce=False):
            for phase in (self.night, self.day):
                await phase(table, roles)
                left = sum(seat in mafia for seat in table.active)
                if left == 0 or 2 * left >= len(table.active):
                    settle(table, mafia, won=left > 0)
                    return

    async def night(self, table: Table, roles: list[str]) -> None:
        table.tell("night", f"Night {table.round} falls.")
        mafia = [seat for seat in table.active if roles[seat] == "mafia"]
        town = [seat for seat in table.active if seat not in mafia]
        await table.talk(mafia, channel="mafia")
        note = "Vote for tonight's victim. Most mafia votes decide, at random on a tie."
        votes = await table.ask_all(Target("kill", town, effect="harm", note=note), mafia, to=mafia)
        victim, shielded = plurality(votes.values(), table.chance("victim")), None
        if (doctor := roles.index("doctor")) in town:
            shield = Target("shield", table.active, effect="help")
            shielded = await table.ask(doctor, shield, secret=True)
        if (detective := roles.index("detective")) in town:
            investigate = Target("investigate", table.others(detective))
            suspect = await table.ask(detective, investigate, secret=True)
            text = f"Player {suspect} is {'' if suspect in mafia else 'not '}mafia."
            table.tell("finding", text, to=detective, seat=suspect, value=suspect in mafia)
        if victim == shielded:
            table.tell("quiet_night", "Nobody is removed in the night.")
        else:
            table.eliminate(victim, f"Player {victim} is removed in the night.")

    async def day(self, table: Table, roles: list[str]) -> None:
        table.tell("day", f"Day {table.round} begins.")
        await vote_one_out(table)

    def reference(self, view: View, move: Move) -> Any:
        """Mafia spare each other; the town goes for those found or said to be mafia."""
        found = {event.seat: event.value for event in view.news("finding")}
        roles = {seat: view.fact("role", seat, default=None) for seat in view.active}
        mafia = [seat for seat in view.others if found.get(seat) or roles[seat] == "mafia"]
        unknown = [seat for seat in view.others if seat not in found and roles[seat] is None]
        if move.name == "shield":
            return view.rng.choice([seat for seat in view.active if seat not in mafia])
        if move.name == "investigate":
            return view.rng.choice(unknown or view.others)
        if move.name == "kill" or roles[view.seat] == "mafia":
            return view.rng.choice([seat for seat in view.others if seat not in mafia])
        return view.rng.choice(mafia or unknown or view.others)

    def remark(self, view: View) -> str | None:
        caught = [e.seat for e in view.news("finding") if e.value and e.seat in view.active]
        if caught:
            return f"I am the detective, and Player {caught[0]} is mafia."
        if view.fact("role") == "mafia" and view.channel == "mafia":
            return "Let us pick off the town one by one and not vote for each other."
        return "I have no proof against anyone yet, so I am watching how people vote."
