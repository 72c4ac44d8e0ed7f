"""Grids whose cells are named by column letter and row number, a1 being top left."""

from collections.abc import Mapping
from functools import cache
from string import ascii_lowercase

EMPTY = "."
NAMING = "A cell is named by its column letter and row number, so a1 is top left."
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def cell_name(row: int, column: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}"


@cache
def cell_names(size: int) -> tuple[str, ...]:
    """Row by row from the top left."""
    return tuple(cell_name(row, column) for row in range(size) for column in range(size))


@cache
def exits(size: int) -> dict[str, dict[str, str]]:
    """Each cell's neighbours, by direction."""
    return {
        cell_name(row, column): {
            direction: cell_name(row + down, column + across)
            for direction, (down, across) in DIRECTIONS.items()
            if 0 <= row + down < size and 0 <= column + across < size
        }
        for row in range(size)
        for column in range(size)
    }


@cache
def template(size: int, slant: int = 0) -> str:
    """The grid with %s for each cell, each row set `slant` further right than the last."""
    rows = [f"{' ' * slant * row}{row + 1}{' %s' * size}" for row in range(size)]
    return "\n".join([f"  {' '.join(ascii_lowercase[:size])}", *rows])


def draw(size: int, marks: Mapping[str, object], slant: int = 0) -> str:
    return template(size, slant) % tuple([marks.get(cell, EMPTY) for cell in cell_names(size)])
