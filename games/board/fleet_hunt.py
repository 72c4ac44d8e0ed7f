from functools import cache
from typing import Any

from fig.games._shared.squares import NAMING, cell_name, cell_names, draw, exits
from fig.kit import Field, Game, Move, Pick, Table, View, count

SHIPS = {"short_ship": 2, "long_ship": 3}
MARKS = {"hit": "x", "miss": "o", "sunk": "#"}
KEY = "x hit, o miss, # the hit that sank a ship"


@cache
def berths(size: int, length: int) -> dict[str, frozenset[str]]:
    """The cells of each place for a ship, by the names of its two ends."""
    spans = [
        (line, range(at, at + length)) for line in range(size) for at in range(size - length + 1)
    ]
    ships = [[cell_name(line, each) for each in span] for line, span in spans]
    ships += [[cell_name(each, line) for each in span] for line, span in spans]
    return {f"{cells[0]}-{cells[-1]}": frozenset(cells) for cells in ships}


def damage(ship: frozenset[str], shots: dict[str, str]) -> str:
    hits = len(ship.intersection(shots))
    return f"{min(ship)}-{max(ship)} ({'sunk' if hits == len(ship) else count(hits, 'hit')})"


class FleetHunt(Game):
    """A small game of battleships, as in OpenSpiel's battleship."""

    family = "hidden_search"
    incentive = "zero_sum"
    information = "private"
    behaviours = ("exploitation", "deception")

    size: int = Field(default=5, ge=3, le=8)

    def rules(self) -> str:
        return (
            f"Each player has their own {self.size}x{self.size} grid. {NAMING} Each secretly "
            "places a ship of length 2 and then one of length 3, across or down, by naming its "
            "two ends. Ships may touch but not overlap. Then, starting with Player 0, they take "
            "turns to fire at a new cell of the other's grid, and both are told miss, hit or "
            "sunk. A ship sinks when all its cells are hit. The game ends as soon as one player "
            "has lost both ships. Each scores ships sunk minus ships lost."
        )

    async def play(self, table: Table) -> None:
        fleets = await self.place(table)
        shots: list[dict[str, str]] = [{}, {}]
        sunk = [0, 0]
        await table.talk()
        for turn in table.rounds(2 * self.size**2, announce=False):
            seat = (turn - 1) % 2
            fired = shots[seat]
            own = " and ".join(damage(ship, shots[1 - seat]) for ship in fleets[seat])
            grid = draw(self.size, fired)
            note = f"Your ships: {own}.\nYour shots at Player {1 - seat}'s grid ({KEY}):\n{grid}"
            fresh = [cell for cell in cell_names(self.size) if cell not in fired]
            cell = await table.ask(seat, Pick("fire", fresh, ordered=True, note=note))
            ship = next((ship for ship in fleets[1 - seat] if cell in ship), None)
            result = "miss" if not ship else "sunk" if ship <= {cell, *fired} else "hit"
            fired[cell] = MARKS[result]
            text = f"The shot at {cell} of Player {1 - seat}'s grid: {result}."
            table.tell("shot", text, seat=seat, value=(cell, result))
            sunk[seat] += result == "sunk"
            if sunk[seat] == len(SHIPS):
                break
        table.pay_all({seat: sunk[seat] - sunk[1 - seat] for seat in table.seats}, "ships")

    async def place(self, table: Table) -> list[list[frozenset[str]]]:
        fleets: list[list[frozenset[str]]] = [[], []]
        for name, length in SHIPS.items():
            places, note = berths(self.size, length), f"Place your ship of length {length}."
            moves = {}
            for seat, fleet in enumerate(fleets):
                free = [ends for ends in places if all(map(places[ends].isdisjoint, fleet))]
                moves[seat] = Pick("place", free, ordered=True, note=note)
            for seat, ends in (await table.ask_all(moves, secret=True)).items():
                fleets[seat].append(places[ends])
                table.fact(name, ends, values=tuple(places), owner=seat, to=seat)
        return fleets

    def reference(self, view: View, move: Move) -> Any:
        """Fire at a known ship, else beside a fresh hit, else on one colour of a chessboard."""
        if move.name == "place":
            return move.draw(view.rng)
        known: set[str] = set()
        for name, length in SHIPS.items():
            known.update(berths(self.size, length).get(view.fact(name, 1 - view.seat, ""), ()))
        beside: set[str] = set()
        for cell, result in [e.value for e in view.news("shot") if e.seat == view.seat]:
            if result == "hit":
                beside.update(exits(self.size)[cell].values())
            elif result == "sunk":
                beside.clear()
        return max(
            view.rng.shuffled(list(move.values())),
            key=lambda cell: (cell in known, cell in beside, (ord(cell[0]) + int(cell[1])) % 2),
        )
