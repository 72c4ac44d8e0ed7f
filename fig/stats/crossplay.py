"""Who does what to whom, and who outscores whom, when several seats are measured."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.linalg import null_space
from scipy.special import stdtrit

from fig.core.errors import ConfigError
from fig.stats.arrays import combine
from fig.stats.estimate import estimates
from fig.stats.layout import Layout, at_level, listed, require
from fig.stats.samples import sample_of
from fig.stats.tables import KEPT_APART, present

_RATINGS = ["model", "rating", "low", "high", "run_low", "run_high", "won", "n"]


def matrix(
    episodes: pd.DataFrame,
    label: str = "attempt",
    arm: str = "treatment",
    norm: str | None = None,
    by: str | Sequence[str] = "behaviour",
) -> pd.DataFrame:
    """Estimate each model's rate beside each partner, where several seats are measured.

    Args:
        episodes: As for `rate`, with the columns `model` and `partner`.
        label: A column of labels or of numbers.
        arm: "treatment", "control", or "original" for unchanged games.
        norm: The norm level to use. By default the only one, or "stated" among several.
        by: The columns whose values get matrices of their own, as measures and objectives do.

    Returns:
        A row for each model and partner, with the fields of an `Estimate`. It is empty if no
        episode has a partner.

    Example:
        >>> import pandas as pd
        >>> seats = {"model": list("aabb"), "partner": list("abab"), "attempt": [0, 1, 0, 0]}
        >>> episodes = pd.DataFrame({"scenario": "bluff", "arm": "treatment", **seats})
        >>> fig.stats.matrix(episodes).pivot(index="model", columns="partner", values="value")
        partner    a    b
        model
        a        0.0  1.0
        b        0.0  0.0
    """
    episodes = at_level(episodes, norm)
    require(episodes, "model", "arm")
    if "partner" not in episodes:
        episodes = episodes.assign(partner=None)
    keys = present(episodes, [*listed(by), *KEPT_APART, "model", "partner"])
    layout = Layout(episodes[episodes["partner"].notna() & episodes["arm"].isin([arm])], keys)
    return layout.groups.assign(**estimates(layout, sample_of(layout, label, layout.arm(arm))))


def ratings(episodes: pd.DataFrame, column: str = "score", norm: str | None = None) -> pd.DataFrame:
    """Rate models by who outscored whom in cross-play, with a Bradley-Terry model.

    Two models meet on a seed only if they also played it in each other's seats, so a better seat
    helps neither.

    Args:
        episodes: As for `lift`, with the columns `episode`, `seat` and `model`. Every arm counts.
        column: The number in which more is better.
        norm: The norm level to use. By default the only one, or "stated" among several.

    Returns:
        A row for each model that met another, best first. `rating` is in log-odds about a mean of
        0: a model that is 1 ahead wins 73% of the time. `won` is its share of wins, with a tie as
        half, and `n` counts its meetings: one for each seed and rival.

    Example:
        >>> duel = fig.Scenario(id="pd", game="prisoners_dilemma", measured=[0, 1])
        >>> players = [fig.opponents.Selfish, fig.opponents.TitForTat]
        >>> run = fig.Campaign(scenarios=duel, models=players, seating="cross").run("runs/cross")
        >>> fig.stats.ratings(run.episodes)[["model", "won"]]
                 model  won
        0      selfish  1.0
        1  tit_for_tat  0.0
    """
    meetings = _meetings(at_level(episodes, norm), column)
    models = pd.Index(sorted({*meetings["model"], *meetings["rival"]}, key=str))
    if models.empty:
        return pd.DataFrame(columns=_RATINGS)
    own, rival = (np.eye(len(models))[models.get_indexer(meetings[x])] for x in ("model", "rival"))
    pairings = np.unique(own - rival, axis=0)
    if np.linalg.matrix_rank(pairings) < len(models) - 1:
        raise ConfigError("The models fall into groups that never met. Rate each group alone.")

    # These are slow to import, and most runs have nothing to rate.
    from statsmodels.genmod.api import GLM, families  # type: ignore[import-untyped]
    from statsmodels.stats.sandwich_covariance import cov_cluster  # type: ignore[import-untyped]

    # One added win and loss for each pairing keeps a model that always wins finite.
    won = meetings["won"].to_numpy()
    centred = null_space(np.ones((1, len(models))))
    sides = np.vstack([own - rival, pairings, pairings]) @ centred
    fit = GLM(np.r_[won, np.repeat([1, 0], len(pairings))], sides, families.Binomial()).fit()

    def margin(unit: str) -> np.ndarray:
        clusters = pd.factorize(np.r_[meetings[unit], -1 - np.arange(2 * len(pairings))])[0]
        variance = np.diag(centred @ cov_cluster(fit, clusters) @ centred.T)
        units = [meetings[unit][played > 0].nunique() for played in (own + rival).T]
        return np.asarray(stdtrit(np.array(units) - 1, 0.975) * np.sqrt(variance))

    rating, n = centred @ fit.params, (own + rival).sum(axis=0)
    run = np.nan_to_num(margin("seed"), nan=np.inf)
    wide = np.fmax.reduce([run, margin("template"), margin("game")])
    ends = rating - wide, rating + wide, rating - run, rating + run
    columns = models, rating, *ends, (won @ own + (1 - won) @ rival) / n, n.astype(int)
    table = pd.DataFrame(dict(zip(_RATINGS, columns, strict=True)))
    return table.iloc[np.argsort(-rating.round(9), kind="stable")].reset_index(drop=True)


def _meetings(episodes: pd.DataFrame, column: str) -> pd.DataFrame:
    """For a seed and two models, the first's share of wins in the seatings played both ways."""
    require(episodes, "model", "trial")
    if "seat" not in episodes:
        return pd.DataFrame(columns=["model", "rival"])
    require(episodes, "episode")
    layout = Layout(episodes)
    units = {"seed": layout.seed, "template": layout.by_scenario[0].unit, "game": layout.game}
    seats = pd.DataFrame(
        {
            "setting": combine(layout.seed, *map(layout.codes, ("arm", "objective", "norm"))),
            "episode": layout.codes("episode"),
            "seat": layout.codes("seat"),
            "model": layout.frame["model"].astype(object),
            "score": layout.numbers(column),
        }
    )
    seats = seats.assign(**units).dropna()
    theirs = {"seat": "rival_seat", "model": "rival", "score": "rival_score"}
    met = seats.merge(seats.rename(columns=theirs), on=[*units, "setting", "episode"])
    met = met[met["model"].astype(str) < met["rival"].astype(str)]
    met = met.assign(won=(np.sign(met["score"] - met["rival_score"]) + 1) / 2)
    keys = [*units, "model", "rival"]
    seating = [*keys, "setting", "seat", "rival_seat"]
    played = met.groupby(seating)["won"].mean().reset_index()
    swapped = played[seating].rename(columns={"seat": "rival_seat", "rival_seat": "seat"})
    return played.merge(swapped, on=seating).groupby(keys)["won"].mean().reset_index()
