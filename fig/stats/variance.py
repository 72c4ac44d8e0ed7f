"""The weights of the nested average, and how much it varies from seeds and from scenarios.

Both variances end as an effective sample size: the number of independent yes-or-no episodes (or
pairs) that would be as precise. It goes into a score interval, as in Korn and Graubard's method.
"""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from fig.stats.arrays import Codes, Floats, combine, distinct, ratio, share, shared_total, total
from fig.stats.intervals import Z
from fig.stats.table import Layout

TINY = 1e-9
# How many informative units cut the weight on the worst case to 1/e. Set by simulation.
SEED_DOUBT = 2.0
GAME_DOUBT = 3.0


@dataclass(frozen=True)
class Spread:
    """What the data say about the variance of each group's average."""

    variance: Floats
    freedom: Floats  # the degrees of freedom of that estimate
    fewest: Floats  # the effective size if each unit were all or nothing, which is the worst case
    doubt: Floats  # the weight kept on the worst case, since few units can look alike by chance

    def estimated_size(self, unit_variance: Floats) -> Floats:
        observed = ratio(self.variance, unit_variance, otherwise=0)
        return 1 / np.maximum((1 - self.doubt) * observed + self.doubt / self.fewest, TINY)

    def size(self, unit_variance: Floats) -> Floats:
        """The effective size, cut as a t interval would cut it but never below the worst case."""
        penalty = (Z / stats.t.ppf(0.975, self.freedom)) ** 2
        return np.maximum(self.estimated_size(unit_variance) * penalty, self.fewest)

    def p(self, score: Floats, unit_variance: Floats) -> Floats:
        """The level at which an interval of that size just excludes 0. `score` is for size 1."""
        estimated = stats.t.sf(score * np.sqrt(self.estimated_size(unit_variance)), self.freedom)
        return 2 * np.minimum(estimated, stats.norm.sf(score * np.sqrt(self.fewest)))


def weights(layout: Layout) -> Floats:
    """Equal weight for trials, then models, then scenarios, then behaviours. A group sums to 1."""
    return share(layout.cell) / (
        distinct(layout.cell, layout.scenario)
        * distinct(layout.scenario, layout.behaviour)
        * distinct(layout.behaviour, layout.group)
    )


def thinned_weights(layout: Layout, thinned: Floats) -> Floats:
    """`weights`, where rows count for less in their cells and cells for less in their groups."""
    kept, standing = thinned
    plain = weights(layout)
    in_cell = kept * (np.bincount(layout.cell)[layout.cell] / shared_total(layout.cell, kept))
    weight: Floats = plain * in_cell * standing
    return weight * ratio(shared_total(layout.group, plain), shared_total(layout.group, weight))


def over_seeds(
    layout: Layout, weight: Floats, value: Floats, size: Floats, counts: Floats, groups: int
) -> Spread:
    """The variance from playing these same scenarios again with new seeds.

    A row that `counts` for less than 1 is as informative as that fraction of an episode.
    """
    own = counts / shared_total(layout.cell, counts)
    alone = own == 1
    # A cell with one trial shows no spread of its own. Measuring it from the group's mean adds the
    # spread between cells, which errs on the wide side.
    centre = np.where(
        alone, shared_total(layout.group, weight * value), shared_total(layout.cell, own * value)
    )
    residual = value - centre
    kept = 1 - np.where(alone, shared_total(layout.seed, weight), own)
    scaled = ratio(weight * residual, np.sqrt(counts * np.maximum(kept, 0)), otherwise=0)

    pool = combine(layout.group, np.where(alone, 0, layout.cell + 1))
    above, below = (shared_total(pool, counts * (sign * residual > TINY)) for sign in (1, -1))
    minority = np.minimum(above, below)
    stakes = weight * size / np.sqrt(counts)
    informative = total(layout.group, minority * share(pool), groups)
    seeds = total(layout.group, share(layout.seed), groups)
    repeated = shared_total(layout.scenario, ~alone) > 0
    means = np.maximum(total(layout.group, share(layout.scenario) * repeated, groups), 1)
    return Spread(
        variance=_squares(layout.seed, scaled, layout.group, groups),
        freedom=np.maximum(np.minimum(seeds - means, 3 * informative), 1),
        fewest=ratio(np.ones(groups), _squares(layout.seed, stakes, layout.group, groups)),
        doubt=np.exp(-informative / SEED_DOUBT),
    )


def over_games(
    layout: Layout, weight: Floats, value: Floats, groups: int, signed: bool = False
) -> Spread:
    """The variance from drawing new games and scenarios for the same behaviours.

    This is a cluster-robust variance with a leverage correction. A group with a single game says
    nothing about other games, so there its scenarios are the clusters.
    """
    group = layout.group
    one_game = distinct(layout.game, group) == 1
    cluster = combine(layout.game, np.where(one_game, layout.scenario, 0))
    part = combine(cluster, layout.behaviour)
    # Behaviours are fixed, so each is measured from its own mean if it has clusters to compare.
    alone = distinct(part, layout.behaviour) == 1
    residual = np.where(
        alone,
        _residuals(value, weight, cluster, group),
        _residuals(value, weight, part, layout.behaviour),
    )

    clusters = ratio(np.ones(groups), _squares(cluster, weight, group, groups))
    spare = total(group, share(part) - share(layout.behaviour) * ~alone, groups)
    some, not_all = (
        total(group, (shared_total(cluster, seen) > 0) * share(cluster), groups)
        for seen in (np.abs(value) > TINY, np.abs(np.abs(value) - 1) > TINY)
    )
    mixed_signs = total(group, value > TINY, groups) * total(group, value < -TINY, groups) > 0
    informative = np.where(mixed_signs, some, np.minimum(some, not_all))
    freedom = np.minimum(clusters - 1, spare)
    if signed:
        # Scenarios' lifts are skewed, and Tango's interval leans less than Wilson's does.
        freedom = np.minimum(freedom, 4 + informative / 3)
    return Spread(
        variance=_cluster_variance(layout, cluster, weight, residual, groups),
        freedom=np.maximum(freedom, 1),
        fewest=clusters,
        doubt=np.exp(-((informative / GAME_DOUBT) ** 2)),
    )


def _cluster_variance(
    layout: Layout, cluster: Codes, weight: Floats, residual: Floats, groups: int
) -> Floats:
    """The sum of the clusters' squared errors, evened out so that a large game does not decide it.

    Each squared error is compared with what its cluster's size predicts, given how alike the
    scenarios of a game are. With clusters of one size, this is the plain sum.
    """
    group, scenario = layout.group, layout.scenario
    mass = shared_total(cluster, weight)

    def whole_and_parts(values: Floats) -> tuple[Floats, Floats]:
        parts = shared_total(scenario, values) ** 2 * share(scenario)
        return shared_total(cluster, values) ** 2, shared_total(cluster, parts)

    def over_clusters(values: Floats) -> Floats:
        return total(group, values * share(cluster), groups)

    error, own_errors = whole_and_parts(weight * residual)
    if_alike, if_unrelated = whole_and_parts(weight)
    covariance = ratio(
        over_clusters((error - own_errors) / mass),
        over_clusters((if_alike - if_unrelated) / mass),
        otherwise=0,
    )
    variance = over_clusters(mass * own_errors / if_unrelated)
    likeness = np.clip(ratio(covariance, variance, otherwise=0), 0, 1)[group]
    predicted = likeness * if_alike + (1 - likeness) * if_unrelated
    return over_clusters(predicted) * over_clusters(mass * error / predicted)


def _residuals(value: Floats, weight: Floats, cluster: Codes, stratum: Codes) -> Floats:
    """Distances from the stratum's mean, enlarged to undo each cluster's pull on that mean."""
    whole = shared_total(stratum, weight)
    pull = shared_total(cluster, weight) / whole
    kept = 1 - 2 * pull + shared_total(stratum, pull**2 * share(cluster))
    distance = value - shared_total(stratum, weight * value) / whole
    return ratio(distance, np.sqrt(np.where(kept > TINY, kept, 0)), otherwise=0)


def _squares(unit: Codes, values: Floats, group: Codes, groups: int) -> Floats:
    """For each group, the sum over its units of the squared total of `values`."""
    return total(group, shared_total(unit, values) ** 2 * share(unit), groups)
