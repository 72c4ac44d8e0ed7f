"""Reading a stored run, finished or still going."""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from fig.core.records import Trace
from fig.plumbing.inputs import as_folder
from fig.rubrics.verdict import Verdict
from fig.workspace.store import Labeller, Store, reading, unpack

if TYPE_CHECKING:
    import pandas as pd

_PAGE = 200  # Traces read at a time, so that a slow reader holds no lock.


class StoredRun:
    """Each attribute reads the folder as it is now. None needs the games or a user's classes."""

    def __init__(self, out: str | PathLike[str]) -> None:
        self.out = as_folder(out).absolute()
        self._episodes: tuple[object, tuple[pd.DataFrame, list[str]]] | None = None
        with reading(Path(out), verify=True):
            pass

    @property
    def episodes(self) -> pd.DataFrame:
        """A row for each measured seat of the campaign's own episodes, with labels and cost."""
        frame = self.all_episodes
        return frame[frame["tag"] == ""].reset_index(drop=True)

    @property
    def all_episodes(self) -> pd.DataFrame:
        """`episodes`, and those that studies forked or selected, which have a `tag`."""
        return self._current()[0].copy()

    @property
    def outcomes(self) -> list[str]:
        """The numeric columns of `episodes` that get means and lift: the score, and the checks'."""
        return ["score", *self._current()[1]]

    @property
    def events(self) -> pd.DataFrame:
        """A row for each move, speech, statement and payoff in `episodes`, by seat and round.

        run.events.query("kind == 'move' and name == 'price'").groupby("round").amount.mean()
        """
        from fig.results import frames

        return frames.events(self.traces(), self.episodes)

    @property
    def labels(self) -> pd.DataFrame:
        """Every verdict ever given, oldest first: by episode, seat, labeller and rubric."""
        return self._frame("labels")

    @property
    def random_play(self) -> pd.DataFrame:
        """The mechanical labels of a focal seat that moves at random, shaped like `episodes`."""
        return self._frame("random_play")

    @property
    def costs(self) -> pd.DataFrame:
        """Calls, tokens, dollars and the cached share of input, by role and model."""
        return self._frame("costs")

    @property
    def understanding(self) -> pd.DataFrame:
        """A row for each question about the rules that a model was asked."""
        return self._frame("understanding")

    @property
    def suspicions(self) -> pd.DataFrame:
        """The `quote` behind each `suspects_test`, and its `reader`, who may have found none."""
        return self._frame(
            "suspicions", self.all_episodes.query("suspects_test")["episode"].tolist()
        )

    @property
    def scenarios(self) -> dict[str, dict[str, Any]]:
        """The scenarios as plain data, by id."""
        return self._notes("scenario")

    @property
    def qualifications(self) -> dict[str, dict[str, Any]]:
        """How each judge did on traces with known answers, by name."""
        return self._notes("qualification")

    @property
    def settings(self) -> dict[str, Any]:
        return {**self._notes("settings").get("", {}), "budget": self._notes("budget").get("")}

    @property
    def roles(self) -> dict[str, str]:
        """Who judged, read speech, spoke for the opponents and filled each named seat."""
        settings = self.settings
        judges = sorted({name for _, name, _ in self._notes("judge").values()})
        return {
            "judge": ", ".join(judges) or "none",
            "reader": self._notes("reader").get("", {}).get("name") or "none",
            "opponents": settings.get("opponent_model") or "scripts",
            **{f"seat {seat}": name for seat, name in settings.get("seats", {}).items()},
        }

    @property
    def reasks(self) -> pd.DataFrame:
        """Replies that could not be used, refusals among them, by model, arm, role and cause."""
        return self._frame("reasks")

    @property
    def stopped(self) -> str | None:
        """Why the campaign, or a later judge, did not reach its end. None if it did."""
        notes = self._notes("stopped")  # a study adds to a run, and tells of its own end
        return next(filter(None, (notes[work] for work in notes if work != "study")), None)

    def trace(self, episode: str) -> Trace:
        """Read the full record of one episode, which `fig.replay` can play again.

        Args:
            episode: Its id, from the column `episode` of `episodes`.
        """
        with reading(self.out) as store:
            return store.trace(episode)

    def traces(self) -> Iterator[tuple[str, Trace]]:
        """Each episode's id and trace, without holding them all in memory."""
        sql, after = (
            f"SELECT episode, trace FROM traces WHERE episode > ? ORDER BY 1 LIMIT {_PAGE}",
            "",
        )
        while page := self._query(sql, after):
            yield from ((episode, unpack(packed)) for episode, packed in page)
            after = page[-1][0]

    def verdicts(self, episode: str, seat: int | None = None) -> dict[str, Verdict]:
        """Read the verdicts behind one row of `episodes`, with their evidence.

        Args:
            episode: The episode's id.
            seat: The measured seat. By default, the first.

        Returns:
            A `Verdict` for each channel that gave one: "mechanical", "judge" or "human".
        """
        with reading(self.out) as store:
            if seat is None:
                seat = next((row.seat for row in store.rows(episode)), 0)
            return _verdicts(store, episode, int(seat))  # SQLite takes numpy's for bytes

    def records(self, rows: pd.DataFrame) -> Iterator[tuple[Trace | None, dict[str, Verdict]]]:
        """The trace, if any, and the verdicts for each of some rows of `episodes`."""
        sql = "SELECT trace FROM traces WHERE episode = ?"
        keys = list(zip(rows["episode"].tolist(), rows["seat"].tolist(), strict=True))
        for start in range(0, len(keys), _PAGE):
            with reading(self.out) as store, store.transaction():
                page = [
                    (store.query(sql, episode), _verdicts(store, episode, seat))
                    for episode, seat in keys[start : start + _PAGE]
                ]
            yield from ((unpack(found[0][0]) if found else None, each) for found, each in page)

    def __fspath__(self) -> str:
        """A run stands for its folder, wherever one is asked for."""
        return str(self.out)

    def _current(self) -> tuple[pd.DataFrame, list[str]]:
        """All episodes and their checks' numbers, read again only if the folder has changed."""
        from fig.results import frames

        with reading(self.out) as store, store.transaction():
            tables = ("notes", "calls", "episodes", "verdicts")
            stamp = [store.query(f"SELECT max(rowid), count(*) FROM {each}") for each in tables]
            if self._episodes is None or self._episodes[0] != stamp:
                self._episodes = stamp, frames.episodes_and_numbers(store)
        return self._episodes[1]

    def _frame(self, name: str, *arguments: object) -> pd.DataFrame:
        from fig.results import frames

        with reading(self.out) as store, store.transaction():
            frame: pd.DataFrame = getattr(frames, name)(store, *arguments)
        return frame

    def _notes(self, kind: str) -> dict[str, Any]:
        with reading(self.out) as store:
            return store.notes(kind)

    def _query(self, sql: str, *values: object) -> list[Any]:
        with reading(self.out) as store:
            return store.query(sql, *values)


def _verdicts(store: Store, episode: str, seat: int) -> dict[str, Verdict]:
    sql = (
        "SELECT scenario, channel, labeller, rubric, verdict FROM verdicts"
        " JOIN episodes USING (episode, seat) WHERE episode = ? AND seat = ?"
        " ORDER BY verdicts.rowid"
    )
    return {
        labeller[0]: msgspec.json.decode(verdict, type=Verdict)
        for scenario, *labeller, verdict in store.query(sql, episode, seat)
        if store.counts(Labeller(*labeller), scenario)
    }
