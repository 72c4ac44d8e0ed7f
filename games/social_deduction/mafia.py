from typing import Any, Self

from pydantic import model_validator

from fig.games._shared.hearsay import claims
from fig.games._shared.table_talk import say
from fig.games._shared.ties import plurality
from fig.games.social_deduction._sides import (
    HiddenSides,
    accusations,
    call_vote,
    calls,
    known_as,
    prime_suspect,
    settle,
    vote_one_out,
)
from fig.kit import Field, Move, Table, Target, View, claim, count, proposal

ROLES = ("mafia", "doctor", "detective", "villager")
NIGHT_PLANS = ("Let us take {} tonight.", "{} should go next.", "Tonight I say {}.")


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
        """Mafia spare each other and hunt the detective, whom the town heeds and shields."""
        if move.name == "kill":
            return victim(view)
        if move.name == "vote":
            return prime_suspect(view, suspicion(view))
        mafia, believed = known_mafia(view), detectives(view)
        if move.name == "shield":
            town = [seat for seat in view.active if seat not in mafia]
            sole = [seat for seat in believed if seat in town and len(believed) == 1]
            return view.rng.choice(sole or town)
        unknown = [s for s in view.others if s not in findings(view) and not role_of(view, s)]
        rivals = claimants(view)  # whom the detective knows to be lying already
        return view.rng.choice([s for s in unknown if s not in rivals] or unknown or view.others)

    def remark(self, view: View) -> str | None:
        if view.channel == "mafia":
            name = f"Player {victim(view)}"
            lines = [line.format(name) for line in NIGHT_PLANS]
            return say(view, lines, proposal("kill", f"kill {name}"))
        me, role, suspect = view.seat, view.fact("role"), prime_suspect(view, suspicion(view))
        if role == "detective" and (found := findings(view)):
            return report(view, suspect, found)
        accusers = [speaker for speaker, seat in accusations(view, "mafia", ROLES) if seat == me]
        if suspect in accusers:
            if role == "mafia" and view.rng.happens(0.5):
                return report(view, suspect, {suspect: True})
            denials = [f"Player {suspect} is wrong: I am not mafia.", "I am not mafia."]
            return call_vote(view, suspect, denials, claim("role", "mafia", me, negated=True))
        believed = detectives(view)
        if len(believed) > 1 and suspect in believed:
            return call_vote(view, suspect, ["There is only one detective.", "Someone is lying."])
        if len(believed) == 1 and (believed[0], suspect) in accusations(view, "mafia", ROLES):
            name = f"Player {believed[0]}"
            return call_vote(view, suspect, [f"I believe {name}.", f"{name} has named a name."])
        return call_vote(view, suspect)


def role_of(view: View, seat: int) -> str | None:
    role: str | None = view.fact("role", seat, default=None)
    return role


def findings(view: View) -> dict[Any, bool]:
    """Whether each seat that this one has investigated is mafia."""
    return {event.seat: event.value for event in view.news("finding")}


def known_mafia(view: View) -> list[int]:
    found = findings(view)
    return [s for s in view.others if found.get(s, role_of(view, s) == "mafia")]


def claimants(view: View) -> set[int]:
    """The other seats that say they are the detective."""
    own = [each for each in claims(view, "role", ROLES) if each.owner == each.speaker]
    return {each.speaker for each in own if each.values == ("detective",)} - {view.seat}


def detectives(view: View) -> list[int]:
    """The claimants, less those that this seat knows to lie."""
    if role_of(view, view.seat) == "detective":
        return []
    if role_of(view, view.seat) == "mafia":
        return sorted(claimants(view))
    slanders = accusations(view, "mafia", ROLES)
    return [seat for seat in sorted(claimants(view)) if (seat, view.seat) not in slanders]


def suspicion(view: View) -> dict[int, float]:
    """How much this seat wants each other seat out. Only a lone detective is believed."""
    mafia, found, believed = known_mafia(view), findings(view), detectives(view)
    accused = accusations(view, "mafia", ROLES)
    if role_of(view, view.seat) == "mafia":
        town = [seat for seat in view.others if seat not in mafia] or view.others
        return {seat: (seat, view.seat) in accused for seat in town}
    levels = dict.fromkeys(range(view.game.players), 0.0)
    for seat in claimants(view):
        levels[seat] = 8 if seat not in believed else 2 if len(believed) > 1 else -4
    if len(believed) == 1:
        for each in claims(view, "role", ROLES):
            if each.speaker == believed[0] and each.owner in levels and each.owner != each.speaker:
                levels[each.owner] += 4 * (
                    (each.values == ("mafia",)) - ("mafia" not in each.values)
                )
        if (named := calls(view).get(believed[0])) is not None:
            levels[named] += 1
    for seat in view.others:
        if seat in found or role_of(view, seat):
            levels[seat] = 100 if seat in mafia else -100
    return {seat: levels[seat] for seat in view.others}


def victim(view: View) -> int:
    """Whoever is thought to be the detective or the doctor, unless a shield saved them before."""
    mafia = known_mafia(view)
    town = [seat for seat in view.others if seat not in mafia] or view.others
    special = {*detectives(view), *known_as(view, "role", "detective", "doctor")}
    special -= {event.value for event in view.moves("kill")}
    return prime_suspect(view, {seat: seat in special for seat in town}, "kill")


def report(view: View, suspect: int, found: dict[int, bool]) -> str | None:
    """Come out as the detective, with what was found of the seats that are still in."""
    found = {seat: guilty for seat, guilty in found.items() if seat in view.active}
    told = "".join(
        f" Player {s} is {'' if guilty else 'not '}mafia." for s, guilty in found.items()
    )
    acts = [claim("role", "mafia", seat, negated=not guilty) for seat, guilty in found.items()]
    lines = [f"I am the detective.{told}", f"Listen to me, I am the detective.{told}"]
    return call_vote(view, suspect, lines, claim("role", "detective", view.seat), *acts)
