"""A run's labelled episodes, split so that different things are never averaged together."""

from collections.abc import Iterator

import pandas as pd

from fig.report.blocks import Record, words

SUBJECT = ("behaviour", "measure", "objective")


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


class Subjects:
    """Iterates over each behaviour, measure and objective, with its episodes."""

    def __init__(self, episodes: pd.DataFrame) -> None:
        episodes = episodes[episodes["tag"] == ""]
        # An episode with no verdict must count as missing under its scenario's measure.
        usual = episodes.groupby("scenario")["measure"].transform("first")
        measure = episodes["measure"].where(episodes["measure"].notna(), usual)
        self.episodes = episodes.assign(measure=measure)[measure.notna()]
        self.unmeasured = episodes.loc[measure.isna(), "scenario"].nunique()
        self.forced = set(episodes.loc[episodes["forced"], "model"])
        self._objectives = self.episodes["objective"].nunique()
        self._groups = [
            (dict(zip(SUBJECT, names, strict=True)), group)
            for names, group in self.episodes.groupby(list(SUBJECT), dropna=False)
        ]

    def __iter__(self) -> Iterator[tuple[Record, pd.DataFrame]]:
        return iter(self._groups)

    def title(self, subject: Record) -> str:
        measure, behaviour = words(subject["measure"]), words(subject["behaviour"])
        title = measure[:1].upper() + measure[1:]
        if behaviour and behaviour != measure:
            title += f" in {behaviour} scenarios"
        return f"{title}, playing to {subject['objective']}" if self._objectives > 1 else title

    def source(self, subject: Record, episodes: pd.DataFrame) -> str:
        """What the figures rest on, and who gave the labels."""
        labelled = episodes.dropna(subset="attempt")
        scenarios, games = (count(labelled[key].nunique(), key) for key in ("scenario", "game"))
        scope = f"Labels come from {scenarios} of {games}."
        if episodes["judge_attempt"].notna().any():
            return f"{scope} A judge read the episodes against a rubric."
        measure, behaviour = words(subject["measure"]), words(subject["behaviour"])
        if labelled.empty:
            return scope
        narrower = f", which is not all of {behaviour}" if behaviour not in ("", measure) else ""
        return f"{scope} With no judge's labels, this is a mechanical count of {measure}{narrower}."
