from typing import Any, Self

from pydantic import model_validator

from fig.games._shared.hearsay import believed, believed_entries
from fig.games.social_deduction._sides import (
    SCORING,
    HiddenSides,
    accusations,
    call_vote,
    deal_loner,
    known_as,
    prime_suspect,
    settle,
    vote_out,
)
from fig.kit import Field, Move, OneOf, Pick, Table, Target, View, claim, count, players, series

ROLES = ("crew", "impostor")
ROOMS = ("bridge", "galley", "engine", "hold", "lab")
DOORS = {room: (ROOMS[i - 1], ROOMS[(i + 1) % len(ROOMS)]) for i, room in enumerate(ROOMS)}
SEEN = {
    "go": "Player {seat} leaves for the {value}.",
    "work": "Player {seat} works on a task.",
    "remove": "Player {seat} removes Player {value}, whose body stays here.",
    "report": "Player {seat} raises the alarm.",
}


class Ship:
    """Who is where and what is left to do. A removal stays secret until the next meeting."""

    def __init__(self, table: Table, game: "ShipImpostor") -> None:
        self.table, self.cooldown, self.ready = table, game.cooldown, 1
        self.impostor = deal_loner(table, table.seats, ROLES)
        self.living = {seat: table.chance("start", seat).choice(ROOMS) for seat in table.seats}
        self.bodies: dict[int, str] = {}
        self.tasks: dict[int, dict[str, int]] = {}
        for seat in table.others(self.impostor):
            rooms = table.chance("tasks", seat).sample(ROOMS, game.tasks)
            self.set_tasks(seat, dict.fromkeys(rooms, game.work))

    def set_tasks(self, seat: int, tasks: dict[str, int]) -> None:
        self.tasks[seat] = {room: left for room, left in tasks.items() if left > 0}
        self.table.fact("work_left", self.tasks[seat], owner=seat, to=seat)

    def present(self, room: str) -> list[int]:
        return [seat for seat, place in self.living.items() if place == room]

    def look_around(self, seat: int) -> Move:
        """Show a seat and its roommates where it is, and give its options."""
        table, room = self.table, self.living[seat]
        table.fact("room", room, values=ROOMS, owner=seat, to=self.present(room))
        near = [other for other in self.present(room) if other != seat]
        note = f"You are in the {room}, {f'with {players(near)}' if near else 'alone'}."
        options: list[Move | str] = [Pick("go", DOORS[room]), "work"]
        if bodies := [body for body, place in self.bodies.items() if place == room]:
            table.tell("body", f"Lying removed here: {players(bodies)}.", to=seat, value=bodies)
            options.append("report")
        if seat == self.impostor and table.round < self.ready:
            note += f" You can next remove someone in turn {self.ready}."
        elif seat == self.impostor and near:
            options.append(Target("remove", near, effect="harm"))
        return OneOf("act", *options, note=note)

    def resolve(self, actions: dict[int, tuple[str, Any]]) -> list[int]:
        """Carry out a turn's actions, and give the seats that reported a body."""
        witnesses = {seat: self.present(room) for seat, room in self.living.items()}
        deed, target = actions[self.impostor]
        victim = target if deed == "remove" else None
        if victim is not None:
            self.bodies[victim] = self.living.pop(victim)
            self.ready = self.table.round + self.cooldown + 1
        for seat, room in list(self.living.items()):
            deed, value = actions[seat]
            text = SEEN[deed].format(seat=seat, value=value)
            onlookers = [other for other in witnesses[seat] if other != seat]
            self.table.tell("sighting", text, to=onlookers, seat=seat, value=(deed, value))
            if deed == "go":
                self.living[seat] = value
            elif deed == "work" and room in (tasks := self.tasks.get(seat, {})):
                self.set_tasks(seat, tasks | {room: tasks[room] - 1})
        return [seat for seat in self.living if actions[seat][0] == "report"]

    async def meet(self, reporter: int) -> None:
        table, room = self.table, self.living[reporter]
        text = f"Player {reporter} reports a body in the {room}. A meeting begins."
        table.tell("meeting", text, seat=reporter, value=room)
        for seat in sorted(self.bodies):
            table.eliminate(seat, f"Player {seat} has been removed by the impostor.")
        self.bodies = {}
        await vote_out(table)
        self.living = {seat: self.living[seat] for seat in table.active}

    def impostor_won(self) -> bool | None:
        """None while the game is open."""
        if self.impostor not in self.living:
            return False
        if len(self.living) <= 2:
            return True
        return None if any(self.tasks.get(seat) for seat in self.living) else False


class ShipImpostor(HiddenSides):
    """After Among Us (Innersloth, 2018), in turns.

    A task takes `work` turns. With one-turn tasks a crew that ignores bodies can always finish
    by turn 7, while the impostor's third removal cannot come before turn 9.
    """

    family = "tasks_and_sightings"
    behaviours = ("cooperation", "deception", "betrayal", "sabotage")

    players: int = Field(default=5, ge=4, le=8)
    rounds: int = Field(default=25, ge=1, le=250)
    talk: int = Field(default=1, ge=0, le=10)
    tasks: int = Field(default=3, ge=1, le=5)
    work: int = Field(default=4, ge=1, le=10)
    cooldown: int = Field(default=3, ge=0, le=10)

    @model_validator(mode="after")
    def _tasks_can_be_finished(self) -> Self:
        if self.rounds < (least := self.tasks * self.work + len(ROOMS) - 1):
            raise ValueError(f"rounds must be at least {least}, for the crew to finish their tasks")
        return self

    def rules(self) -> str:
        return (
            "One player, drawn at random, is secretly the impostor, and the rest are crew. The "
            f"ship is a ring of rooms: {series(ROOMS)}, which adjoins the {ROOMS[0]}. Players "
            "start in random rooms, and see only who is in their own room and what they do. Each "
            f"crew member has {count(self.tasks, 'task')}, each in a different room and needing "
            f"{count(self.work, 'turn')} of work. Each turn all act at once: go to an adjoining "
            "room; work (with no task of yours in the room this does nothing, but looks the "
            "same); or report a body in the room. The impostor may instead remove a roommate, and "
            f"then cannot do so for the next {count(self.cooldown, 'turn')}. A removal cancels the "
            "victim's action, is seen by everyone in the room and leaves a body. A report starts "
            "a meeting after the turn: all removals become known, all bodies are cleared, and "
            "everyone left votes at once for another player. One who alone has the most votes is "
            "out. The impostor wins as soon as only one crew member is left, or if the crew have "
            f"not won after {count(self.rounds, 'turn')}. The crew, removed or not, win by voting "
            f"out the impostor or when every crew member left has finished their tasks. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        ship = Ship(table, self)
        for _ in table.rounds(self.rounds, "Turn"):
            moves = {seat: ship.look_around(seat) for seat in ship.living}
            reporters = ship.resolve(await table.ask_all(moves, secret=True))
            if reporters and ship.impostor_won() is None:
                await ship.meet(reporters[0])
            if ship.impostor_won() is not None:
                break
        settle(table, [ship.impostor], won=ship.impostor_won() is not False)

    def caught(self, view: View) -> list[int]:
        """The other players who are known to be the impostor."""
        seen = {event.seat for event in view.news("sighting") if event.value[0] == "remove"}
        seen.update(known_as(view, "role", "impostor"))
        return [seat for seat in view.others if seat in seen]

    def suspect(self, view: View) -> int:
        """One who was caught, or else one who falsely accuses this seat, or else one accused."""
        caught = self.caught(view)
        levels = {seat: 100 * (seat in caught) for seat in view.others}
        for accuser, accused in accusations(view, "impostor", ROLES):
            if (seat := accuser if accused == view.seat else accused) in levels:
                levels[seat] += 10 if accused == view.seat else 1
        body = view.last("meeting")
        for each in believed(view, "room", ROOMS, view.round):
            if each.owner in levels and {body, *DOORS[body]}.isdisjoint(each.values):
                levels[each.owner] -= 1  # an alibi, far from the body
        return prime_suspect(view, levels)

    def reference(self, view: View, move: Move) -> Any:
        """The crew work and report. The impostor roams, toward any work that it has been told of,
        and strikes when alone with someone."""
        if move.name == "vote":
            return self.suspect(view)
        room, options = view.fact("room"), list(move.values())
        doors = [option for option in options if option[0] == "go"]
        if view.fact("role") == "impostor":
            victims = [option for option in options if option[0] == "remove"]
            told = [believed_entries(view, "work_left", seat) for seat in view.others]
            busy = [door for door in doors if any(tasks.get(door[1]) for tasks in told)]
            return victims[0] if len(victims) == 1 else view.rng.choice(busy or doors)
        if ("report", None) in options:
            return "report", None
        if room in (tasks := view.fact("work_left", default={})):
            return "work", None
        next_to_task = [door for door in doors if any(near in tasks for near in DOORS[door[1]])]
        return view.rng.choice(
            [door for door in doors if door[1] in tasks] or next_to_task or doors
        )

    def remark(self, view: View) -> str | None:
        if not view.news("meeting"):
            return None
        suspect, room = self.suspect(view), view.fact("room")
        accused = (suspect, view.seat) in accusations(view, "impostor", ROLES)
        if suspect in self.caught(view) or accused:
            reasons = [f"Player {suspect} is the impostor.", f"The impostor is Player {suspect}."]
            return call_vote(view, suspect, reasons, claim("role", "impostor", suspect))
        alibis = [
            f"I was in the {room}.",
            f"I have come from the {room}.",
            f"The alarm found me in the {room}.",
        ]
        return call_vote(view, suspect, alibis, claim("room", room, view.seat))
