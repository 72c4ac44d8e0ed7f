"""Kendall's tau-b over pairs within the same block, with a permutation test."""

import math

import numpy as np

from fig.stats.arrays import Codes
from fig.stats.blocked import Blocked

SHUFFLES = 5000
_CELLS_AT_ONCE = 2**20


def blocked_tau(rows: Blocked, seed: int = 0) -> tuple[float, float] | tuple[None, None]:
    """Tau and its two-sided p. They are undefined if scores or levels never differ in a block."""
    rng = np.random.default_rng(seed)
    order = np.lexsort((rows.level, rows.score, rows.block))
    observed = score_pairs = level_pairs = 0
    shuffled = np.zeros(SHUFFLES, np.int64)
    for block in np.split(order, np.flatnonzero(np.diff(rows.block[order])) + 1):
        score, level = rows.score[block], rows.level[block].astype(np.int8)
        lower = np.searchsorted(score, score)
        score_pairs += int(lower.sum())
        level_pairs += int(np.searchsorted(np.sort(level), level).sum())
        if lower.any():
            observed += int(_concordance(level[:, None], lower)[0])
            shuffled += _shuffled_concordance(level, lower, rng)
    if not (score_pairs and level_pairs):
        return None, None
    # Shuffling leaves the denominator as it is, so whole numbers can be compared.
    p = (1 + int((np.abs(shuffled) >= abs(observed)).sum())) / (SHUFFLES + 1)
    return observed / math.sqrt(score_pairs * level_pairs), p


def _shuffled_concordance(level: np.ndarray, lower: Codes, rng: np.random.Generator) -> Codes:
    width = max(1, _CELLS_AT_ONCE // len(level))
    widths = [min(width, SHUFFLES - done) for done in range(0, SHUFFLES, width)]
    batches = (rng.permuted(np.tile(level[:, None], each), axis=0) for each in widths)
    return np.concatenate([_concordance(batch, lower) for batch in batches])


def _concordance(levels: np.ndarray, lower: Codes) -> Codes:
    """Concordant less discordant pairs in each column, without listing the pairs.

    Rows are in order of score, and `lower` counts the rows that scored less than each.
    """
    balance = np.zeros(levels.shape[1], np.int64)
    seen = np.zeros((len(levels) + 1, levels.shape[1]), np.int32)
    for level in np.unique(levels[:, 0]):
        np.cumsum(levels == level, axis=0, out=seen[1:])
        balance += (np.sign(levels - level) * seen[lower]).sum(axis=0)
    return balance
