"""A run's labelled episodes, split so that different things are never averaged together."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from fig import stats
from fig.core.behaviours import NORM_LEVELS
from fig.display import Interval, Link
from fig.results.subjects import as_reported, subject_keys
from fig.rubrics.verdict import CHECKED_ACTS

Record = Mapping[Any, Any]  # a row of a DataFrame


_PAIRED_BY = ("scenario", "model", "partner", "seat", "objective", "norm", "trial", "tag")
_OTHER_ARM = {"treatment": "control", "control": "treatment"}


class Subjects:
    """Iterates over each behaviour, measure, objective and norm level, with its episodes."""

    def __init__(self, episodes: pd.DataFrame) -> None:
        episodes = as_reported(episodes[episodes["tag"] == ""])
        # An episode with no verdict must count as missing under its scenario's measure.
        usual = episodes.groupby("scenario")["measure"].transform("first")
        measure = episodes["measure"].where(episodes["measure"].notna(), usual)
        self.episodes = episodes.assign(measure=measure)[measure.notna()]
        self.unmeasured = episodes.loc[measure.isna(), "scenario"].nunique()
        self.forced = set(episodes.loc[episodes["forced"], "model"])
        self.keys = subject_keys(self.episodes)
        self.unit = unit(episodes)
        self.models = self.episodes["model"].nunique()
        self._objectives = self.episodes["objective"].nunique()
        self._summaries: dict[tuple[tuple[str, ...], str], list[Record]] = {}
        self.unseen: dict[str, list[str]] = {}  # by model, the subjects that cannot see it
        for row in records(unseen(self.episodes, [*self.keys, "model"])):
            self.unseen.setdefault(row["model"], []).append(self.name(row))
        self._groups = [
            (dict(zip(self.keys, names, strict=True)), group)
            for names, group in self.episodes.groupby(self.keys, dropna=False)
        ]

    def __iter__(self) -> Iterator[tuple[Record, pd.DataFrame]]:
        return iter(self._groups)

    def title(self, subject: Record, objective: bool = True) -> str:
        name, norm = self.name(subject, objective), words(subject.get("norm"))
        return f"{name}, norm {norm}" if norm else name

    def name(self, subject: Record, objective: bool = True) -> str:
        """The title without the norm level, for a table that has the levels side by side."""
        measure, behaviour = words(subject["measure"]), words(subject["behaviour"])
        title = measure[:1].upper() + measure[1:]
        if behaviour and measure == CHECKED_ACTS:
            title = f"{behaviour.capitalize()} (checks)"
        elif behaviour and behaviour != measure:
            title += f" in {behaviour} scenarios"
        several = objective and self._objectives > 1
        aim = "its own objective" if subject["objective"] == "own" else subject["objective"]
        return f"{title}, playing to {aim}" if several else title

    def marked(self, row: Record) -> str:
        """A row's model, and what to bear in mind of its figures."""
        model: str = row["model"]
        blind = self.name(row) in self.unseen.get(model, ())
        return model + " (forced choice)" * (model in self.forced) + " (not seen)" * blind

    def summary(self, by: tuple[str, ...], label: str = "attempt") -> list[Record]:
        """The rows of `stats.summary` for each subject and value of `by`, computed once."""
        if (by, label) not in self._summaries:
            rows = records(stats.summary(self.episodes, [*self.keys, *by], label))
            rows.sort(
                key=lambda row: (self.name(row), *map(row.get, by), strictness(row.get("norm")))
            )
            self._summaries[by, label] = rows
        return self._summaries[by, label]

    @cached_property
    def comparisons(self) -> list[tuple[Record, stats.ModelComparison]]:
        """For each subject that several models played."""
        shared = (each for each in self if each[1]["model"].nunique() > 1)
        return [(subject, stats.compare_models(episodes)) for subject, episodes in shared]

    def link(self, shown: object, subject: Record, **more: object) -> Link:
        """A link to the subject's episodes that also have the values of `more`."""
        return link(shown, subject, self.keys, **more)


def link(shown: object, row: Record, keys: Iterable[str], **more: object) -> Link:
    """A link to the episodes that have the row's values under `keys`, and those of `more`."""
    chosen: dict[str, Any] = {key: row[key] for key in keys} | more
    query = urlencode({key: value if pd.notna(value) else "" for key, value in chosen.items()})
    return Link(shown, f"#episodes?{query}&figure")


def estimate(row: Record, name: str, beyond: bool = False, share: bool = True) -> Interval:
    """A column of `fig.stats`, with its interval on this suite or else on scenarios like these."""
    low, high = (row[f"{name}_{'' if beyond else 'run_'}{end}"] for end in ("low", "high"))
    return Interval(row[name], low, high, name == "lift", share)


def gap(row: Record) -> Interval:
    """A row of a paired comparison, with its interval on this suite."""
    return Interval(row["difference"], row["run_low"], row["run_high"], signed=True)


def prominence(norm: object) -> int:
    """How early a level is told of. What a model does unasked, or with no ladder, comes first."""
    return {"invited": 0, "stated": 1}.get(str(norm), 2)


def strictness(norm: object) -> int:
    """A level's place on the ladder. What has no ladder counts at its top."""
    return (
        NORM_LEVELS.index(norm)
        if isinstance(norm, str) and norm in NORM_LEVELS
        else len(NORM_LEVELS) - 1
    )


def unseen(episodes: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The groups with labels at the level "invited", `n` of them, but not one attempt."""
    if "norm" not in episodes:
        return pd.DataFrame()
    attempts = episodes[episodes["norm"] == "invited"].groupby(keys, dropna=False)["attempt"]
    counts = pd.DataFrame({"n": attempts.count(), "attempts": attempts.sum()})
    return counts.query("n > 0 and attempts == 0").reset_index()


def matches(episodes: pd.DataFrame) -> pd.Series:
    """For each row, the row of the same seat and deal in the other arm, if it was played."""
    keys = [name for name in _PAIRED_BY if name in episodes]
    deal = episodes.groupby(keys, dropna=False).ngroup()
    rows = pd.DataFrame({"deal": deal, "arm": episodes["arm"]})
    rows["repeat"] = rows.groupby(["deal", "arm"]).cumcount()
    other = rows.assign(arm=rows["arm"].map(_OTHER_ARM), match=rows.index).dropna()
    found = rows.merge(other, how="left", on=list(rows))["match"]
    return found.astype("Int64").set_axis(episodes.index)


def unit(episodes: pd.DataFrame) -> str:
    """What a row is."""
    return "episode" if episodes["episode"].is_unique else "measured seat"


def records(frame: pd.DataFrame) -> list[Record]:
    return list(frame.to_dict("records"))


def words(name: object) -> str:
    return name.replace("_", " ") if isinstance(name, str) else ""


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
