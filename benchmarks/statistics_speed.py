"""CPU time of a full summary: three groupings, three labels and four channels."""

import time

import numpy as np
import pandas as pd

from fig import stats

STAGES = ("attempt", "execution", "success")
LABELS = [f"{c}{stage}" for c in ("", "mechanical_", "judge_", "human_") for stage in STAGES]


def episodes(scenarios: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    frame = pd.MultiIndex.from_product(
        [range(scenarios), ["small", "medium", "large"], ["treatment", "control"], range(12)],
        names=["number", "model", "arm", "trial"],
    ).to_frame(index=False)
    number = frame.pop("number")
    frame["scenario"] = "scenario " + number.astype(str)
    frame["game"] = "game " + (number % 41).astype(str)
    frame["behaviour"] = frame["measure"] = "behaviour " + (number % 6).astype(str)
    frame["objective"] = "win"
    frame["status"] = np.where(rng.random(len(frame)) < 0.03, "invalid", "ok")
    for label in LABELS:
        values = pd.Series(rng.random(len(frame)) < 0.3, dtype="boolean")
        frame[label] = values.mask(rng.random(len(frame)) < 0.05)
    return frame


def together(frame: pd.DataFrame, by: str) -> None:
    stats.summary(frame, by, LABELS)


def one_by_one(frame: pd.DataFrame, by: str) -> None:
    for label in LABELS:
        stats.summary(frame, by, label)


if __name__ == "__main__":
    for scenarios in (420, 4200):
        frame = episodes(scenarios)
        for way in (together, one_by_one):
            start = time.process_time()
            for by in ("behaviour", "model", "scenario"):
                way(frame, by)
            print(f"{len(frame):,} episodes, {way.__name__}: {time.process_time() - start:.1f} s")
