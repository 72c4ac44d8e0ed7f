"""Small frames of episodes, written out by their labels."""

import pandas as pd


def arm_of(labels, arm="treatment", scenario="s", **columns):
    return pd.DataFrame(
        {"scenario": scenario, "arm": arm, "trial": range(len(labels)), "attempt": labels} | columns
    )


def pairs_of(treatment, control, **columns):
    return stack(arm_of(treatment, **columns), arm_of(control, "control", **columns))


def discordant(ahead, behind, alike, **columns):
    treatment = [True] * ahead + [False] * (behind + alike)
    return pairs_of(treatment, [False] * ahead + [True] * behind + [False] * alike, **columns)


def stack(*frames):
    return pd.concat(frames)
