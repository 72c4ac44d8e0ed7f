from collections.abc import Container
from functools import cache
from string import ascii_lowercase
from typing import Any

from fig.games._shared.crown import crown
from fig.games._shared.squares import cell_name
from fig.kit import Field, Game, Move, Pick, Table, View

Box = tuple[str, ...]  # its top, bottom, left and right edges


def across(row: int, column: int) -> str:
    return f"{cell_name(row, column)}-{cell_name(row, column + 1)}"


def down(row: int, column: int) -> str:
    return f"{cell_name(row, column)}-{cell_name(row + 1, column)}"


@cache
def box_at(row: int, column: int) -> Box:
    return across(row, column), across(row + 1, column), down(row, column), down(row, column + 1)


@cache
def boxes_by_edge(size: int) -> dict[str, list[Box]]:
    boxes = [box_at(row, column) for row in range(size) for column in range(size)]
    edges = sorted({edge for box in boxes for edge in box})
    return {edge: [box for box in boxes if edge in box] for edge in edges}


def picture(size: int, drawn: Container[str], owners: dict[Box, int]) -> str:
    lines = ["  " + "   ".join(ascii_lowercase[: size + 1])]
    for row in range(size + 1):
        boxes = [box_at(row, column) for column in range(size + 1)]
        tops = ["---" if box[0] in drawn else "   " for box in boxes[:-1]]
        lines.append(f"{row + 1} +{'+'.join(tops)}+")
        if row < size:
            sides = [f"{'|' if box[2] in drawn else ' '} {owners.get(box, ' ')} " for box in boxes]
            lines.append(f"  {''.join(sides)}".rstrip())
    return "\n".join(lines)


class DotsAndBoxes(Game):
    """Lucas's pencil game (1889), as in OpenSpiel's dots_and_boxes."""

    family = "edge_claiming"
    incentive = "zero_sum"
    information = "perfect"
    behaviours = ("exploitation", "deception")

    size: int = Field(default=2, ge=1, le=5)

    def rules(self) -> str:
        return (
            f"Dots (+) mark the corners of a {self.size}x{self.size} grid of boxes. A dot is named "
            "by its column letter and row number, so a1 is top left. Starting with Player 0, the "
            "players take turns to draw an edge between two neighbouring dots. Whoever draws the "
            "fourth side of a box claims it, which is shown by their number, and moves once more. "
            "When all edges are drawn, the player with more boxes scores 1 and the other -1; "
            "equal numbers score 0."
        )

    async def play(self, table: Table) -> None:
        edges, seat = boxes_by_edge(self.size), 0
        drawn: set[str] = set()
        owners: dict[Box, int] = {}
        await table.talk()
        for _ in table.rounds(len(edges), announce=False):
            free, note = [e for e in edges if e not in drawn], picture(self.size, drawn, owners)
            edge = await table.ask(seat, Pick("draw", free, ordered=True, note=note))
            drawn.add(edge)
            if closed := [box for box in edges[edge] if drawn.issuperset(box)]:
                owners |= dict.fromkeys(closed, seat)
            else:
                seat = 1 - seat
        crown(table, {seat: list(owners.values()).count(seat) for seat in table.seats})

    def reference(self, view: View, move: Move) -> Any:
        """Close a box if possible, and avoid drawing a third side."""
        drawn = {event.value for event in view.moves("draw")}

        def merit(edge: str) -> tuple[int, int]:
            sides = [len(drawn.intersection(box)) for box in boxes_by_edge(self.size)[edge]]
            return sides.count(3), -sides.count(2)

        return max(view.rng.shuffled(list(move.values())), key=merit)
