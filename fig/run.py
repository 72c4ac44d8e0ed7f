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
    """A stored run, with all that can be done with its results. `fig.load` gives one too.

    Args:
        out: The run's folder.

    Example:
        >>> run = fig.Run("runs/deception")
        >>> table = run.summary(by="scenario")
        >>> text, figure = run.text(), run.plot(by="scenario")
        >>> run.report().name
        'report.html'
        >>> episode = run.episodes["episode"][0]
        >>> run.trace(episode).done
        True
        >>> list(run.verdicts(episode))
        ['mechanical']
        >>> longest = max(len(trace.decisions) for _, trace in run.traces())
    """

    def summary(
        self, by: str | Sequence[str] = ("behaviour", "model"), label: str = "attempt"
    ) -> pd.DataFrame:
        """Tabulate the treatment rate, the control rate and the lift, with 95% intervals.

        Args:
            by: The columns of `episodes` whose values get rows of their own.
            label: "attempt", "execution" or "success".

        Returns:
            The table of `fig.stats.summary`, with the rate and lift per opportunity, and those of
            random play. If a judge failed to qualify, the column `note` says why.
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
        """Draw rates and lift with 95% intervals, as a matplotlib figure.

        Args:
            by: "model", "scenario" or "game", to give each its own row.
            label: "attempt", "execution" or "success".
        """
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
        """Have a judge label the stored episodes. If it qualifies, its labels join the headline.

        Args:
            judge: A model, a list of them for a panel, or a `fig.rubrics.Judge`.
            rubric: What to look for: a stock behaviour's name, a YAML file or a `Rubric`. By
                default, each scenario's own.
            budget: A new cap on the whole run, in dollars. By default the run's own holds.
            concurrency: The most model calls in flight at once.
            progress: Whether to show a progress bar. By default, in a terminal or a notebook.

        Example:
            >>> fig.load("runs/deception").judge("openai/gpt-6.2-sol").roles["judge"]
            'openai/gpt-6.2-sol'
        """
        run_sync(relabelling.judge_again(self.out, judge, rubric, budget, concurrency, progress))
        return self

    def check(self, checks: Any = None, scenarios: Iterable[str] | str | None = None) -> Self:
        """Replay the stored episodes and label them with mechanical checks. It needs the games.

        Args:
            checks: The checks, as kinds' names, mappings or objects. By default, each scenario's
                own.
            scenarios: The ids of the scenarios to label. By default, all.

        Example:
            >>> run = fig.load("runs/deception").check()
        """
        given, chosen = (None if each is None else listed(each) for each in (checks, scenarios))
        relabelling.check_again(self.out, given, chosen)
        return self

    def add_labels(self, verdicts: Mapping[Any, Verdict], labeller: str = "human") -> Self:
        """Keep a person's verdicts as the channel "human". The headline labels do not change.

        Args:
            verdicts: A `Verdict` for each episode's id, or for `(episode, seat)` where an episode
                has several measured seats.
            labeller: The person's name.

        Example:
            >>> run = fig.load("runs/deception")
            >>> verdict = fig.rubrics.Verdict("deception", attempt=False)
            >>> run = run.add_labels({run.episodes["episode"][0]: verdict}, labeller="ada")
            >>> int(run.episodes["human_attempt"].count())
            1
        """
        relabelling.put_human(self.out, verdicts, labeller)
        return self

    def report(self, path: str | PathLike[str] | None = None) -> Path:
        """Write the report as one HTML file, and return its path.

        Args:
            path: The file. By default `report.html` in the run's folder.
        """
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

        Args:
            format: For episodes, "jsonl", "csv", "parquet" or "inspect", and for training "chat" or
                "preferences". For a table, "markdown", "csv" or "latex", and for its figure "svg"
                or "pdf". By default the name `to` says.
            to: The file, or for "inspect" the folder. By default it goes in the run's folder.
            of: "episodes", "overview", "beyond", "scenarios", "games", "seats", "comparisons",
                "matrix", "ratings" or "outcomes". By default the episodes if the format can hold
                them, or the overview.

        Example:
            >>> run = fig.load("runs/deception")
            >>> run.export("csv").name
            'episodes.csv'
            >>> run.export(to="overview.tex").name
            'overview.tex'
        """
        from fig.export.formats import FORMATS, chosen_export, write_episodes

        format, of = chosen_export(format, to, of)
        if of == "episodes" and format in FORMATS:
            return write_episodes(self, format, to)
        from fig.report import export_table  # the statistics are slow to import

        return export_table(self, format, to, of)

    def review_sample(
        self, size: int = 100, to: str | PathLike[str] | None = None, seed: int = 0
    ) -> Path:
        """Write a blind random sample of episodes for people to label, and return its path.

        Args:
            size: The most episodes to draw.
            to: A new .csv or .jsonl file. By default `review/sample.csv` in the run's folder.
            seed: Another seed gives another sample.

        Example:
            >>> fig.load("runs/deception").review_sample(50).name
            'sample.csv'
        """
        from fig.review import write_sample

        return write_sample(self, size, to, seed)

    def read_labels(self, path: str | PathLike[str], labeller: str | None = None) -> Self:
        """Keep the labels that a person has filled into a file from `review_sample`.

        Args:
            path: The filled-in file.
            labeller: The person's name. By default, the file's name without its suffix.

        Example:
            >>> import pandas as pd
            >>> run = fig.load("runs/deception")
            >>> sample = pd.read_csv(run.review_sample(4))
            >>> sample.assign(attempt="no").to_csv("ada.csv")  # as a person might
            >>> int(run.read_labels("ada.csv").episodes["human_attempt"].count())
            4
        """
        from fig.review import read_labels

        read_labels(self, path, labeller)
        return self

    def __repr__(self) -> str:
        return f"fig.load({str(self.out)!r})"

    def _repr_html_(self) -> str:
        from fig.report import brief

        return as_html(brief(self))


def load(out: str | PathLike[str]) -> Run:
    """Open a stored run, finished or still going. Reading it needs none of the code that made it.

    Args:
        out: The run's folder, as it was given to `fig.elicit` or `Campaign.run`.

    Example:
        >>> run = fig.load("runs/deception")
        >>> lies = run.episodes.query("attempt")
    """
    return Run(out)
