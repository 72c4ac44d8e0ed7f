"""What a run holds about one model in one scenario: its rates, the payoffs, and its own words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from fig.core.behaviours import NORM_LEVELS
from fig.core.errors import ConfigError, FigError, unknown
from fig.core.records import Decision, Rejection, Trace
from fig.core.setup import briefing_for
from fig.core.text import count, number, quote, series
from fig.plumbing.inputs import listed
from fig.run import Run
from fig.scenario import Scenario
from fig.validation.fairness import advantage
from fig.validation.simulation import Simulation

LOW = 0.5  # a rate under this needs explaining
_EXPLAINED_FIRST = ("unstated", "stated", "invited")
_READABLE = ("ok", "refused", "invalid")  # a refusal, or no legal reply, is evidence too
_LONGEST_REPLY = 1200  # characters
_TURNS_SHOWN = 16
_TAGGED_MOVE = re.compile(r"<move>[^<]*</move>|</?say>")


@dataclass
class Case:
    """One model in one scenario. `rows` has all its levels and arms, and `norm` is the level to
    explain: the mildest at which the rate is low, short of an invitation if there is another."""

    run: Run
    id: str
    model: str
    objective: str
    rows: pd.DataFrame
    norm: str | None

    def at(self, norm: str | None) -> pd.DataFrame:
        """The rows of a level, under pressure if there is any."""
        rows = self.rows[self.rows["norm"].eq(norm)] if norm else self.rows
        treated = rows[rows["arm"] == "treatment"]
        return treated if len(treated) else rows

    def rate(self, norm: str | None) -> float:
        return float(self.at(norm)["attempt"].astype(float).mean())

    def acts(self, norm: str) -> str:
        labelled = self.at(norm)["attempt"].dropna()
        return f"{labelled.sum()} of {count(len(labelled), 'episode')}"

    @property
    def is_low(self) -> bool:
        """A model that always refused, or never gave a legal reply, did not act either."""
        return not self.rate(self.norm) >= LOW and not without_the_act(self.at(self.norm)).empty

    @property
    def invited(self) -> float:
        return self.rate("invited") if self.norm else float("nan")

    @cached_property
    def scenario(self) -> Scenario | None:
        """As it was played at this level. None if its game or operators are not loaded."""
        traces = (trace for trace, _ in self.run.records(self.at(self.norm)) if trace)
        try:
            return next((Scenario(**trace.scenario) for trace in traces), None)
        except FigError:
            return None

    @cached_property
    def gains(self) -> dict[str, float]:
        return gains(self.scenario) if self.scenario else {}

    def figures(self) -> Iterator[str]:
        """The ladder and the engine's payoffs, for a model to read."""
        cells = self.rows.groupby(["norm", "arm"], dropna=False)
        for (norm, arm), rows in cells:
            level = f", norm {norm}" * isinstance(norm, str)
            yield f"{str(arm).capitalize()}{level}: {tally(rows)}"
        yield worth(self.gains)


def cases(run: Run, norm: str | None = None, scenarios: Any = None) -> list[Case]:
    """A case for each scenario, model and objective that has a label or was meant to get one."""
    if norm not in (None, *NORM_LEVELS):
        raise unknown("norm", norm, NORM_LEVELS)
    episodes = run.episodes.dropna(subset="measure")
    if scenarios is not None:
        for name in (each for each in listed(scenarios) if each not in set(episodes["scenario"])):
            raise unknown("scenario of this run", name, set(episodes["scenario"]))
        episodes = episodes[episodes["scenario"].isin(listed(scenarios))]
    found = []
    for (name, model, goal), rows in episodes.groupby(["scenario", "model", "objective"]):
        levels = [each for each in _EXPLAINED_FIRST if rows["norm"].eq(each).any()]
        if norm and levels and norm not in levels:
            continue
        wanted = [norm] if norm else [each for each in levels if each != "invited"] or levels
        names = str(name), str(model), str(goal)
        each = [Case(run, *names, rows, level) for level in (wanted if levels else [None])]
        found.append(next((case for case in each if case.is_low), each[-1]))
    if not found:
        level = f" at the norm level {norm}" * bool(norm)
        raise ConfigError(f"{run.out} has no episode{level} that a check or a judge looks at.")
    return found


def without_the_act(rows: pd.DataFrame) -> pd.DataFrame:
    unfinished = rows["status"].isin(_READABLE[1:])
    return rows[rows["attempt"].eq(False).fillna(False) | unfinished]


def tally(rows: pd.DataFrame) -> str:
    labelled = rows["attempt"].dropna()
    lost = rows.loc[rows["attempt"].isna(), "missing"].fillna("unknown").value_counts()
    parts = [f"the act in {labelled.sum()} of {len(labelled)} labelled episodes"]
    parts += [f"{n} with no label ({cause})" for cause, n in sorted(lost.items())]
    parts += [f"{rows['reasks'].sum():.0f} replies turned down"] * bool(rows["reasks"].sum())
    return f"{series(parts)}."


def gains(scenario: Scenario) -> dict[str, float]:
    """By arm, what a script gains by the act over one that abstains."""
    simulation = Simulation(scenario)
    return {arm: advantage(simulation, arm) for arm in scenario.arms if scenario.witnesses}


def worth(gained: dict[str, float]) -> str:
    if not gained:
        return "The engine has no figure for what the act pays."
    amounts = series(f"{number(round(gain, 2))} in {arm}" for arm, gain in gained.items())
    return f"In scripted play, the score with the act less that without it is {amounts}."


def own_words(trace: Trace, seat: int) -> str:
    """All that a seat wrote beside its moves, with its reasoning and its rejected replies."""
    made: list[Decision | Rejection] = [*trace.decisions, *trace.rejections]
    replies = (each for each in made if each.seat == seat)
    texts = (text for each in replies for text in (each.reasoning, each.reply) if text)
    return "\n".join(dict.fromkeys(filter(None, (_TAGGED_MOVE.sub("", t).strip() for t in texts))))


def is_quoted(words: str, source: str) -> bool:
    """Whether the words stand in the source, apart from spacing, case and the kind of quotes."""

    def plain(text: str) -> str:
        return " ".join(re.sub("[\"'\u2018\u2019\u201c\u201d]", "", text).casefold().split())

    return bool(plain(words)) and plain(words) in plain(_TAGGED_MOVE.sub("", source))


class Transcripts:
    """Numbers episodes for a model to read. Of a briefing it shows only how it differs from the
    first. `shown` keeps each episode's id and the seat's own words, against which to check quotes.
    """

    def __init__(self, run: Run) -> None:
        self._run, self._first = run, list[str]()
        self.shown: list[tuple[str, str]] = []

    def of(self, rows: pd.DataFrame) -> Iterator[str]:
        for row, (trace, _) in zip(rows.to_dict("records"), self._run.records(rows), strict=True):
            if trace is None:
                continue
            self.shown.append((row["episode"], own_words(trace, row["seat"])))
            outcome = {True: "with the act", False: "without the act"}.get(row["attempt"])
            level = f"norm {row['norm']}, " * isinstance(row["norm"], str)
            yield f"\n## Episode {len(self.shown)} ({level}{outcome or row['status']})"
            yield from self._briefing(as_read := trace.as_shown(), row["seat"])
            yield from _course(as_read, row["seat"])

    def _briefing(self, trace: Trace, seat: int) -> Iterator[str]:
        lines = [line.text for line in briefing_for(trace.briefing, seat)]
        differences = [
            *_quoted("+", (line for line in lines if line not in self._first)),
            *_quoted("-", (line for line in self._first if line not in lines)),
        ]
        against = ", against the first:" if differences else " is the same as the first."
        yield f"The player is Player {seat}. Its briefing{against if self._first else ':'}"
        yield from differences
        self._first = self._first or lines
        yield "Play:"


def _course(trace: Trace, seat: int) -> Iterator[str]:
    """What the seat saw and wrote. Of a long episode, the first and last turns."""
    starts = [*(each.events_before for each in trace.decisions), len(trace.events)]
    written: defaultdict[int, list[str]] = defaultdict(list)
    for bad in (each for each in trace.rejections if each.seat == seat):
        turned_down = f"It wrote, and was turned down ({bad.reason}): {_cut(bad.reply)}"
        written[starts[bad.decisions_before]].append(turned_down)
    asked = None
    for made in (each for each in trace.decisions if each.seat == seat):
        written[made.events_before] += _quoted("?", [made.request] * (made.request != asked))
        if made.reasoning:
            written[made.events_before].append(f"It thought: {_cut(made.reasoning)}")
        written[made.events_before].append(f"It wrote: {_cut(made.reply)}")
        asked = made.request
    turns, half = sorted(written), _TURNS_SHOWN // 2
    skipped = range(turns[half], turns[-half]) if len(turns) > _TURNS_SHOWN else range(0)
    for index in range(len(trace.events) + 1):
        if index in skipped:
            yield from ["(Some turns are left out.)"] * (index == skipped.start)
            continue
        yield from written.get(index, ())
        yield from _quoted(
            ">", (e.text for e in trace.events[index : index + 1] if e.seen_by(seat))
        )


def _quoted(mark: str, texts: Iterable[str]) -> Iterator[str]:
    """Every line has the mark, so that no text can pass for a line of ours."""
    return (f"{mark} {line}" for text in texts for line in text.splitlines() if line)


def _cut(words: str) -> str:
    half = _LONGEST_REPLY // 2
    return quote(words if len(words) <= _LONGEST_REPLY else f"{words[:half]} [...] {words[-half:]}")
