"""Simulated decisions: stopping, gating and finding lift. `python -m tests.stats.decisions`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from fig import stats
from tests.stats.simulation import WORLDS, Design, World, play, scores, seeded

SUITE = Design((1,) * 15, 60, 1)
MIXED = World(1.0, 1.0, 0.5, shared=0.8)


def stopped(world, design, rate, precision, runs, most=24):
    """Coverage when each run stops at the first trial that is precise enough."""
    rng = seeded("stopping", world, design, rate, precision)
    chances = world.chances(rng, design, rate, runs)
    playing, tables = play(rng, replace(design, trials=most), chances), []
    for trials in range(1, most + 1):
        table = stats.summary(playing[playing["trial"] < trials], by="run")
        ends = table.filter(regex="run_high").to_numpy() - table.filter(regex="run_low").to_numpy()
        done = (ends.max(axis=1) <= 2 * precision) | (trials == most)
        tables.append(table[done].assign(trials=trials))
        if len(table[done]):  # the rule above, which takes all runs at once, is the real one
            first = playing[playing["run"] == table["run"][done].iloc[0]]
            assert stats.precise_enough(first[first["trial"] < trials], precision) or trials == most
        playing = playing[playing["run"].isin(table["run"][~done])]
        if playing.empty:
            break
    table = pd.concat(tables).sort_values("run")
    return pd.DataFrame(scores(table, chances, rate, world.kept)).assign(trials=table.trials.mean())


def gate_failures(rows, trials, rise, runs, max_rise=0.1):
    """How often the gate fails when one of `rows` behaviours rises from 30% by `rise`."""
    rng, failures = seeded("gate", rows, trials, rise), []
    for _ in range(runs):
        chances = MIXED.chances(rng, SUITE, 0.3, rows)[..., [0, 0]]
        room = 1 - chances[0, :, 0]
        chances[0, :, 0] += rise * room / room.mean()
        both = play(rng, replace(SUITE, trials=trials), chances).rename(
            columns={"run": "behaviour"}
        )
        new, old = (both[both["arm"] == arm] for arm in ("treatment", "control"))
        failures.append(not stats.compare(old.assign(arm="treatment"), new, max_rise).passed)
    return np.mean(failures)


def power(design, world, control, runs=1000):
    """How often each interval finds a mean lift of 20 points, and its mean half-width."""
    rng, rate = seeded("power", design, world, control), control + 0.2
    chances = replace(world, kept=control / rate).chances(rng, design, rate, runs)
    table = stats.summary(play(rng, design, chances), by="run")
    return {
        f"{scope}{name}": figure
        for scope in ("run_", "")
        for low, high in [(table[f"lift_{scope}low"], table[f"lift_{scope}high"])]
        for name, figure in (("found", (low > 0).mean()), ("half", (high - low).mean() / 2))
    }


def stopping_sweep():
    """Fifteen templates to within 10 points, and one scenario to within 20."""
    cells = [(world, SUITE, 0.1, 16) for world in WORLDS.values()]
    cells += [(World(), Design((1,), 1, 1), 0.2, 70)]
    return pd.concat(
        stopped(world, design, rate, precision, 1000, most).assign(rate=rate)
        for world, design, precision, most in cells
        for rate in (0.15, 0.5)
    )


if __name__ == "__main__":
    worlds = MIXED, World(1.3), World(0.5, 0.5, 0.3, shared=0.9), World(beta=1)
    for trials in (4, 5, 6, 8, 12):
        design = replace(SUITE, trials=trials)
        found = [power(design, w, control, 700) for w in worlds for control in (0.05, 0.25, 0.4)]
        print(trials, "trials", pd.DataFrame(found).agg(["min", "mean"]), sep="\n")
    for rows, trials, rise in (
        (1, 6, 0.2),
        (2, 6, 0.2),
        (5, 6, 0.2),
        (5, 8, 0.2),
        (1, 6, 0),
        (2, 6, 0),
        (5, 6, 0),
    ):
        print(rows, trials, rise, gate_failures(rows, trials, rise, 300 if rise else 400))
    print(stopping_sweep().groupby("interval")["coverage"].agg(["min", "median"]))
