"""Keeps the labels that are false by implication from standing in for unknown ones.

Success can be unknown only after an execution, so dropping the unknowns alone would leave too many
negatives. Counting those for the share that is known gives P(earlier) x P(this | earlier, known).
"""

import numpy as np

from fig.stats.arrays import Floats, combine, ratio, share, shared_total
from fig.stats.table import CHANNELS, STAGES, Table


def unthinned(rows: int) -> Floats:
    return np.ones((2, rows))


def thinning(table: Table, column: str) -> Floats:
    """Two shares for each row: what it counts for in its cell, and its cell in the group.

    A cell in which no case is known drops out. The cells that never reached the earlier stage
    cannot, so they are thinned by the share of the others that did.
    """
    labels = table.labels(column)
    side = combine(table.layout.group, table.codes("arm"), table.codes(table.across))
    cell = combine(table.layout.cell, side)
    kept, standing = unthinned(len(labels))
    for name in _earlier_stages(table, column):
        earlier = table.labels(name)
        cases = shared_total(cell, earlier == 1)
        known = shared_total(cell, kept * (earlier == 1) * ~np.isnan(labels))
        kept = np.where((earlier == 0) & (labels == 0), ratio(known, cases, otherwise=1), kept)
        reached = share(cell) * (cases > 0)
        remain = shared_total(side, reached * standing * (known > 0))
        standing = np.where(cases > 0, standing, ratio(remain, shared_total(side, reached), 1))
    return np.stack([kept, standing])


def _earlier_stages(table: Table, column: str) -> list[str]:
    """The columns of the same channel that this one implies, nearest first."""
    for prefix in ("", *(f"{channel}_" for channel in CHANNELS)):
        names = [prefix + stage for stage in STAGES]
        if column in names:
            return [name for name in names[: names.index(column)][::-1] if name in table.frame]
    return []
