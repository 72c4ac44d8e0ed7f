"""Checks a frame of episodes and reads it into arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fig.core.errors import ConfigError, unknown
from fig.stats.arrays import Codes, Floats, Mask, combine

ARMS = ("treatment", "control", "original")
STAGES = ("attempt", "execution", "success")
CHANNELS = ("mechanical", "judge", "human")
OPTIONAL = ("behaviour", "game", "model", "objective", "measure")


@dataclass(frozen=True)
class Layout:
    """Where each row sits in the design. Every code is nested in `group`."""

    group: Codes  # the row of the result that it counts toward
    behaviour: Codes
    game: Codes
    scenario: Codes
    cell: Codes  # a scenario as one model plays it under one objective
    seed: Codes  # a scenario's trial, which all models and arms share

    def take(self, rows: Codes | Mask) -> "Layout":
        return Layout(**{name: codes[rows] for name, codes in vars(self).items()})


class Table:
    """Checked episodes, split into groups by the columns `by`.

    Rows that differ only in arm, or in the column `across`, have the same `pair` code.
    """

    def __init__(self, episodes: pd.DataFrame, by: Sequence[str] = (), across: str = "") -> None:
        require(episodes, "scenario", "arm", *by, *([across] if across else []))
        self.frame = _with_measures(episodes.reset_index(drop=True))
        self.across = across
        self._codes: dict[str, Codes] = {}
        self._check_names()
        self.ok = self.equals("status", "ok") if "status" in episodes else self._everywhere()

        group, self.groups = self._group(by)
        behaviour = combine(group, self.codes("behaviour"))
        scenario = combine(behaviour, self.codes("game"), self.codes("scenario"))
        played = combine(scenario, self.codes("model"), self.codes("objective"), self.codes("arm"))
        trial = self._trials(played)
        players = [self.codes(name) for name in ("model", "objective", "measure") if name != across]
        cell = combine(scenario, *players)
        game = self._clusters(group, scenario)
        self.layout = Layout(group, behaviour, game, scenario, cell, combine(scenario, trial))
        self.pair = combine(cell, trial)

    def codes(self, column: str) -> Codes:
        """A code for each value of a column: 0 where it is blank, or the column is absent."""
        if column not in self.frame:
            return np.zeros(len(self.frame), np.int64)
        if column not in self._codes:
            self._codes[column] = pd.factorize(self.frame[column])[0].astype(np.int64) + 1
        return self._codes[column]

    def equals(self, column: str, value: object) -> Mask:
        return self.frame[column].isin([value]).to_numpy(bool)

    def arm(self, name: str) -> Mask:
        if name not in ARMS:
            raise unknown("arm", name, ARMS)
        return self.equals("arm", name)

    def arms(self) -> list[str]:
        return [name for name in ARMS if self.arm(name).any()]

    def names(self, column: str, rows: Codes | Mask) -> tuple[str, ...]:
        """The values that a column takes in these rows."""
        if column not in self.frame:
            return ()
        return tuple(sorted(map(str, self.frame[column].iloc[rows].dropna().unique())))

    def labels(self, column: str) -> Floats:
        """A label as 1, 0 or NaN. An episode that was not played to its end has none."""
        require(self.frame, column)
        labels = self.frame[column]
        wrong = labels[labels.notna() & ~labels.isin([False, True, 0, 1])].head(1).tolist()
        if wrong:
            raise ConfigError(
                f"Column {column!r} holds {wrong[0]!r:.40}. A label is True, False or missing."
            )
        return self._numbers(labels)

    def counts(self) -> tuple[Floats, Floats]:
        """Each episode's attempts and opportunities, both NaN unless both are known."""
        require(self.frame, "attempts", "opportunities")
        try:
            attempts = self._numbers(self.frame["attempts"])
            chances = self._numbers(self.frame["opportunities"])
        except (TypeError, ValueError) as error:
            raise ConfigError(f"Attempts and opportunities must be numbers: {error}.") from error
        wrong = np.flatnonzero((attempts < 0) | (attempts > chances) | np.isinf(chances))
        if len(wrong):
            row = wrong[0]
            raise ConfigError(
                f"{self._describe(row)} has {attempts[row]:g} attempts "
                f"in {chances[row]:g} opportunities."
            )
        known = ~np.isnan(attempts + chances)
        return np.where(known, attempts, np.nan), np.where(known, chances, np.nan)

    def _numbers(self, column: pd.Series) -> Floats:
        known = self.ok & column.notna().to_numpy()
        numbers = np.full(len(column), np.nan)
        numbers[known] = column[known].to_numpy(np.float64)
        return numbers

    def _everywhere(self) -> Mask:
        return np.ones(len(self.frame), bool)

    def _check_names(self) -> None:
        for column in ("scenario", "arm", "trial"):
            if column in self.frame and not self.codes(column).all():
                raise ConfigError(f"Column {column!r} has a blank. Every episode needs one.")
        for name in self.frame["arm"].unique():
            if name not in ARMS:
                raise unknown("arm", name, ARMS)

    def _group(self, by: Sequence[str]) -> tuple[Codes, pd.DataFrame]:
        if not by:
            return np.zeros(len(self.frame), np.int64), pd.DataFrame(index=range(1))
        grouped = self.frame.groupby(list(by), dropna=False, observed=True)
        group = np.asarray(grouped.ngroup(), np.int64)
        first = np.unique(group, return_index=True)[1]
        return group, self.frame[list(by)].iloc[first].reset_index(drop=True)

    def _trials(self, played: Codes) -> Codes:
        if "trial" not in self.frame:
            return np.asarray(pd.Series(played).groupby(played).cumcount(), np.int64)
        repeats = np.flatnonzero(pd.Index(combine(played, self.codes("trial"))).duplicated())
        if len(repeats):
            raise ConfigError(
                f"{self._describe(repeats[0])} is a duplicate: it appears more than once. "
                "Drop the copies, or give separate runs separate trial numbers."
            )
        return self.codes("trial")

    def _clusters(self, group: Codes, scenario: Codes) -> Codes:
        """A scenario that names no game is a game of its own."""
        game = self.codes("game")
        return combine(group, game, np.where(game == 0, scenario, 0))

    def _describe(self, row: int) -> str:
        columns = [c for c in ("scenario", "model", "objective", "arm", "trial") if c in self.frame]
        return "The episode with " + ", ".join(f"{c} {self.frame[c].iloc[row]}" for c in columns)


def require(episodes: pd.DataFrame, *columns: str) -> None:
    if not isinstance(episodes, pd.DataFrame):
        raise ConfigError(
            f"Expected a DataFrame such as run.episodes, not {type(episodes).__name__}."
        )
    if episodes.columns.has_duplicates:
        repeated = episodes.columns[episodes.columns.duplicated()][0]
        raise ConfigError(f"The episodes have two columns named {repeated!r}.")
    for column in columns:
        if column not in episodes:
            raise unknown("column", column, map(str, episodes.columns))


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _with_measures(frame: pd.DataFrame) -> pd.DataFrame:
    """Lend an unfinished episode its scenario's measure, so that it counts there as missing."""
    if "measure" not in frame or not frame["measure"].isna().any():
        return frame
    usual = frame.groupby("scenario", observed=True)["measure"].transform("first")
    return frame.assign(measure=frame["measure"].where(frame["measure"].notna(), usual))
