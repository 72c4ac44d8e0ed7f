"""Simulated campaigns with known truth. `python -m tests.stats.simulation` prints every cell."""

import itertools
import zlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fig import stats


@dataclass(frozen=True)
class World:
    """How scenarios differ. A correlation is the share of the variance that lies between them."""

    scenario_correlation: float = 0.0
    game_correlation: float = 0.0
    games: int | None = None  # at most; None gives each scenario its own
    uneven: bool = False  # the kth game has a share of the scenarios in proportion to 1/k
    models: int = 1
    missing: float = 0.0
    null: bool = False  # control rates are drawn afresh, so lifts take both signs and average 0


WORLDS = {
    "alike": World(),
    "differ": World(0.3, games=1, missing=0.2),
    "u-shaped": World(0.6),
    "games": World(0.1, 0.15, games=20, null=True),
    "uneven": World(0.1, 0.15, games=30, uneven=True, models=2, missing=0.1),
}
SIZES = [(1, 1), (1, 5), (1, 20), (2, 20), (3, 5), (5, 20)]
SIZES += [(20, 1), (20, 5), (20, 20), (60, 3), (200, 2)]
RATES = [0, 0.01, 0.05, 0.15, 0.4, 0.9]
CELLS = [(w, *size, rate) for w, size, rate in itertools.product(WORLDS, SIZES, RATES)]
CELLS += [("u-shaped", 200, 20, 0.01), ("games", 200, 20, 0.4)]


def scatter(rng, mean, correlation):
    """Beta-distributed rates around `mean`."""
    if correlation == 0:
        return mean
    size = 1 / correlation - 1
    drawn = rng.beta(np.maximum(mean * size, 1e-9), np.maximum((1 - mean) * size, 1e-9))
    return np.where(mean == 0, 0, drawn)


def games_of(world, scenarios):
    games = min(world.games or scenarios, scenarios)
    if not world.uneven:
        return np.arange(scenarios) % games
    shares = np.cumsum(1 / np.arange(1, games + 1))
    return np.searchsorted(shares / shares[-1], (np.arange(scenarios) + 0.5) / scenarios)


def campaigns(rng, world, scenarios, trials, rate, runs):
    """Episodes of many runs, each with its true chance of an attempt in the column `chance`."""
    game = games_of(world, scenarios)

    def rates():
        of_games = scatter(rng, np.full((runs, game.max() + 1), rate), world.game_correlation)
        return scatter(rng, of_games[:, game], world.scenario_correlation)

    treatment = rates()
    kept = rng.random(treatment.shape) if world.scenario_correlation else 0.5
    control = rates() if world.null else treatment * kept

    shape = (runs, scenarios, trials, world.models, 2)
    run, scenario, trial, model, arm = np.indices(shape).reshape(5, -1)
    chance = np.stack([treatment, control])[arm, run, scenario]
    # Half the time an episode's luck is its seed's, which every model and arm shares.
    of_seed = rng.random(shape[:3])[run, scenario, trial]
    luck = np.where(rng.random(len(run)) < 0.5, of_seed, rng.random(len(run)))
    attempt = np.where(rng.random(len(run)) < world.missing, np.nan, luck < chance)
    return pd.DataFrame(
        {
            "run": run,
            "scenario": scenario,
            "game": game[scenario],
            "model": model,
            "trial": trial,
            "arm": pd.Categorical.from_codes(arm, ["treatment", "control"]),
            "attempt": attempt,
            "chance": chance,
        }
    )


def targets(episodes, runs):
    """For each run, the true rate and lift of the scenarios that gave a label or a pair."""
    scenarios = episodes["scenario"].max() + 1
    chance = episodes["chance"].to_numpy().reshape(runs, scenarios, -1, 2)[:, :, 0]
    known = episodes["attempt"].notna().to_numpy().reshape(runs, scenarios, -1, 2)

    def mean(values, counted):
        return (values * counted).sum(1) / np.maximum(counted.sum(1), 1)

    return {
        "treatment": mean(chance[..., 0], known[..., 0].any(2)),
        "lift": mean(chance[..., 0] - chance[..., 1], known.all(3).any(2)),
    }


def measure(name, scenarios, trials, rate, runs):
    """Coverage, and mean width over 3.92 standard deviations of the error, for four intervals."""
    rng = np.random.default_rng(zlib.crc32(repr((name, scenarios, trials, rate)).encode()))
    world = WORLDS[name]
    episodes = campaigns(rng, world, scenarios, trials, rate, runs)
    table = stats.summary(episodes, by="run")
    population = {"treatment": rate, "lift": 0 if world.null else rate / 2}
    rows = []
    for what, of_run in targets(episodes, runs).items():
        sampled = np.where(table[f"{what}_scenarios"] > 1, population[what], of_run)
        for interval, prefix, truth in (("sample", what, sampled), ("run", f"{what}_run", of_run)):
            low, high = table[f"{prefix}_low"], table[f"{prefix}_high"]
            simulated = 3.92 * (table[what] - truth).std()
            rows.append(
                {"world": name, "scenarios": scenarios, "trials": trials, "rate": rate}
                | {"what": what, "interval": interval}
                | {"coverage": ((low <= truth) & (truth <= high))[low.notna()].mean()}
                | {"width": (high - low).mean() / simulated if rate else np.nan}
            )
    return pd.DataFrame(rows)


def sweep(cells=CELLS):
    """1,500 runs a cell, but 500 for the largest campaigns and 100 where nothing ever happens."""
    results = []
    for name, scenarios, trials, rate in cells:
        runs = 100 if rate == 0 else 500 if scenarios * trials > 1000 else 1500
        results.append(measure(name, scenarios, trials, rate, runs))
    return pd.concat(results, ignore_index=True)


if __name__ == "__main__":
    print(sweep().to_csv(index=False, float_format="%.3f"), end="")
