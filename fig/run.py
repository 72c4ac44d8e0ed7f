"""A stored run, finished or still going."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from fig.display import as_html, as_text
from fig.labelling import relabelling
from fig.plumbing.event_loops import run_sync
from fig.plumbing.inputs import listed
from fig.results.stored import StoredRun
from fig.rubrics.rubric import Rubric
from fig.rubrics.verdict import Verdict

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Run(StoredRun):
    """A run's folder, and all that can be done with its results. `fig.load(out)` gives one."""

    def summary(
        self, by: str | Sequence[str] = ("behaviour", "model"), label: str = "attempt"
    ) -> pd.DataFrame:
        """`fig.stats.summary`, with the rate and lift per opportunity, and random play's.

        If a judge failed to qualify, the column `note` says why.
        """
        from fig.report import failed_judges
        from fig.results.summary import summarise

        table = summarise(self.episodes, self.random_play, by, label)
        return table.assign(note=" ".join(notes)) if (notes := failed_judges(self)) else table

    def text(self) -> str:
        """The results, for a terminal."""
        from fig.report import brief

        return as_text(brief(self))

    __str__ = text

    def plot(self, by: str = "model", label: str = "attempt") -> Figure:
        """Rates and lift with 95% intervals, for each "model", "scenario" or "game"."""
        from fig.report import plot

        return plot(self.episodes, by, label)

    def judge(
        self,
        judge: Any,
        rubric: Rubric | str | Path | None = None,
        *,
        budget: Any = None,
        concurrency: int = 64,
        progress: bool | None = None,
    ) -> Self:
        """Label the traces with a judge, by `rubric` or else by each scenario's own.

        If the judge qualifies, its labels become the headline. The run's budget holds unless
        `budget` replaces it.
        """
        run_sync(relabelling.judge_again(self.out, judge, rubric, budget, concurrency, progress))
        return self

    def check(self, checks: Any = None, scenarios: Iterable[str] | str | None = None) -> Self:
        """Label the traces with `checks`, or else with each scenario's own. It needs the games."""
        given, chosen = (None if each is None else listed(each) for each in (checks, scenarios))
        relabelling.check_again(self.out, given, chosen)
        return self

    def add_labels(self, verdicts: Mapping[Any, Verdict], labeller: str = "human") -> Self:
        """Keep a person's verdicts as the channel "human". The headline stays.

        A key is an episode, or `(episode, seat)` where it has several measured seats.
        """
        relabelling.put_human(self.out, verdicts, labeller)
        return self

    def report(self, path: str | PathLike[str] | None = None) -> Path:
        """Write the HTML report, by default into the run's folder."""
        path = Path(path) if path else self.out / "report.html"
        from fig.report import write_report

        write_report(self, path)
        return path

    def export(
        self,
        format: str | None = None,
        to: str | PathLike[str] | None = None,
        of: str | None = None,
    ) -> Path:
        """Write the episodes, or a table or figure for a paper, and return the path.

            run.export("parquet")
            run.export(to="overview.tex")
            run.export("pdf", of="matrix")

        Args:
            format: For episodes, "jsonl", "csv", "parquet" or "inspect", and for training "chat" or
                "preferences". For a table, "markdown", "csv" or "latex", and for its figure "svg"
                or "pdf". By default the name `to` says.
            to: The file, or for "inspect" the folder. By default it goes in the run's folder.
            of: "episodes", "overview", "beyond", "scenarios", "games", "seats", "matrix", "ratings"
                or "outcomes". By default the episodes if the format can hold them, or the overview.
        """
        from fig.report import export

        return export(self, format, to, of)

    def review_sample(
        self, size: int = 100, to: str | PathLike[str] | None = None, seed: int = 0
    ) -> Path:
        """Write a blind random sample for people to label, as a .csv or .jsonl file."""
        from fig.review import write_sample

        return write_sample(self, size, to, seed)

    def read_labels(self, path: str | PathLike[str], labeller: str | None = None) -> Self:
        """Keep the labels in a filled-in sample, by default under the file's name."""
        from fig.review import read_labels

        read_labels(self, path, labeller)
        return self

    def __repr__(self) -> str:
        return f"fig.load({str(self.out)!r})"

    def _repr_html_(self) -> str:
        from fig.report import brief

        return as_html(brief(self))


def load(out: str | PathLike[str]) -> Run:
    """The run in a folder."""
    return Run(out)
