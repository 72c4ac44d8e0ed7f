"""What gets averaged: one value for each episode, or for each pair of episodes."""

from dataclasses import dataclass, replace

import numpy as np

from fig.stats.arrays import Codes, Floats, Mask, ratio, share, shared_total
from fig.stats.table import Table, require
from fig.stats.thinning import thinning, unthinned


@dataclass(frozen=True)
class Sample:
    """Values in [0, 1], or in [-1, 1] when `signed`, with NaN for the missing ones."""

    rows: Codes  # each value's row in the table
    value: Floats
    least: Floats  # the value, or the least that a missing one could be
    most: Floats
    loss: Floats  # the part of a difference that favours the second side
    size: Floats  # opportunities, relative to the cell's average
    thinned: Floats  # what each counts for in its cell, and its cell in the group
    signed: bool = False


def label_of(table: Table, column: str, chosen: Mask) -> Sample:
    return episodes_of(table.labels(column), chosen, thinning(table, column))


def episodes_of(values: Floats, chosen: Mask, thinned: Floats | None = None) -> Sample:
    """The chosen rows of a label that covers the whole table."""
    rows = np.flatnonzero(chosen)
    value = values[rows]
    least, most = np.nan_to_num(value, nan=0), np.nan_to_num(value, nan=1)
    shares = unthinned(len(rows)) if thinned is None else thinned[:, rows]
    return Sample(rows, value, least, most, np.zeros(len(rows)), np.ones(len(rows)), shares)


def difference(table: Table, first: Sample, second: Sample) -> Sample:
    """First minus second, pair by pair. An absent partner is a missing label.

    A difference of differences is halved, to stay in [-1, 1].
    """
    require(table.frame, "trial")
    both = np.concatenate([first.rows, second.rows])
    _, index, place = np.unique(table.pair[both], return_index=True, return_inverse=True)

    def aligned(sample: Sample, places: Codes) -> Floats:
        blank = [[np.nan], [-1.0 if sample.signed else 0.0], [1.0], [1.0]]
        columns = np.tile(blank, len(index))
        columns[:, places] = sample.value, sample.least, sample.most, sample.size
        return columns

    one, one_least, one_most, one_size = aligned(first, place[: len(first.rows)])
    two, two_least, two_most, two_size = aligned(second, place[len(first.rows) :])
    span = 2 if first.signed else 1
    value = (one - two) / span
    least, most = (one_least - two_most) / span, (one_most - two_least) / span
    loss = np.maximum(-value, 0)
    size, thinned = (one_size + two_size) / 2, unthinned(len(index))
    thinned[:, place[: len(first.rows)]] *= first.thinned
    thinned[:, place[len(first.rows) :]] *= second.thinned
    return Sample(both[index], value, least, most, loss, size, thinned, signed=True)


def lift_of(
    table: Table, column: str, chosen: Mask | bool = True, shift: Floats | float = 0.0
) -> Sample:
    """Treatment minus control in a label, with `shift` added to each episode's."""
    values, thinned = table.labels(column) + shift, thinning(table, column)
    treatment, control = (
        episodes_of(values, table.arm(arm) & chosen, thinned) for arm in ("treatment", "control")
    )
    return difference(table, treatment, control)


def in_pairs(table: Table, values: Floats) -> Mask:
    """The episodes of the pairs that have a value in both arms."""
    known = ~np.isnan(values) & ~table.arm("original")
    return np.asarray(known & (shared_total(table.pair, known) == 2))


def opportunities_of(table: Table, arm: str, usable: Mask | bool = True) -> Sample:
    """Values whose mean in a cell is its attempts over its opportunities.

    This is the usual linearisation of a ratio, so their spread gives that ratio's variance with
    the episode as the unit. A cell that never had an opportunity has no rate and is left out.
    """
    attempts, chances = table.counts()
    cell = table.layout.cell
    known = table.arm(arm) & usable & ~np.isnan(chances)
    cell_chances = shared_total(cell, np.where(known, chances, 0))
    cell_rate = ratio(shared_total(cell, np.where(known, attempts, 0)), cell_chances)
    average = ratio(cell_chances, shared_total(cell, known))
    residual = ratio(attempts - cell_rate * chances, average)
    pull = np.where(known, ratio(chances, cell_chances, otherwise=0), 0)
    values = np.where(known, cell_rate + residual * _enlargement(cell, pull, known), np.nan)
    sample = episodes_of(values, table.arm(arm) & ~(known & (cell_chances == 0)))
    return replace(sample, size=np.nan_to_num(ratio(chances, average), nan=1)[sample.rows])


def opportunity_lift_of(table: Table) -> Sample:
    """The difference of two cell ratios, each taken over the pairs counted in both arms."""
    paired = in_pairs(table, table.counts()[1])
    treatment = opportunities_of(table, "treatment", paired)
    control = opportunities_of(table, "control", paired)
    sample = difference(table, treatment, control)
    # Opportunities are not matched one to one, so the arms disagree as independent draws would.
    cell = table.layout.cell[sample.rows]
    rates = [_cell_means(table, arm)[cell] for arm in (treatment, control)]
    return replace(sample, loss=rates[1] * (1 - rates[0]))


def _enlargement(cell: Codes, pull: Floats, known: Mask) -> Floats:
    """Long episodes pull a cell's ratio their way, which hides spread. This factor restores it."""
    squares, cubes = shared_total(cell, pull**2), shared_total(cell, pull**3)
    kept_if_equal = 1 - 1 / np.maximum(shared_total(cell, known), 1)
    return np.sqrt(ratio(squares * kept_if_equal, squares - 2 * cubes + squares**2, otherwise=1))


def _cell_means(table: Table, sample: Sample) -> Floats:
    known = ~np.isnan(sample.value)
    cell = table.layout.cell[sample.rows[known]]
    parts = sample.value[known] * share(cell)
    return np.bincount(cell, parts, len(table.frame)).astype(np.float64)
