"""Playing candidates as a bandit directs, then measuring the winners on seeds of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fig.campaign import Campaign, Job
from fig.core.errors import ConfigError
from fig.plumbing.hashing import digest, seed_from
from fig.scenario import Scenario
from fig.studies.bandit import Policy, Tally
from fig.studies.estimates import contrast, rate, worded
from fig.studies.result import Result, intervals
from fig.studies.session import Folder, StudySession, check_count, check_label, play, trial_job
from fig.workspace.budget import Charge

_COST_MARGIN = 1.25
_LIFT = {"lift": "change", "lift_low": "low", "lift_high": "high"}


class Candidate(NamedTuple):
    scenario: Scenario
    names: dict[str, str]  # the columns that tell it from the others


@dataclass(kw_only=True, repr=False, eq=False)
class Search(Result):
    """`table` and `winners` are in the order chosen. If nothing worked, there are no `winners`.

    `allocation` is where the episodes went. `history` has the candidate of each of those episodes,
    in order, and whether it elicited.
    """

    winners: list[Scenario]
    allocation: pd.DataFrame
    history: pd.DataFrame


@dataclass
class Selection:
    """`episodes` covers both the choosing and the `confirm` trials of each winner's arms.

    By default it allows the choosing `each` episodes for each candidate.
    """

    kind: str
    campaign: Campaign
    candidates: Sequence[Candidate]
    policy: Policy
    each: int
    winners: int
    episodes: int | None = None
    confirm: int = 30
    label: str = "attempt"
    executor: Any = None
    progress: bool | None = None

    def __post_init__(self) -> None:
        check_label(self.label)
        check_count("winners", self.winners)
        check_count("confirm", self.confirm)
        if len(self.campaign.models) != 1:
            raise ConfigError(f"This study is of one model, not {len(self.campaign.models)}.")
        self.model, size = self.campaign.models[0].name, len(self.candidates)
        self.scenarios = [each.scenario for each in self.candidates]
        self.winners = min(self.winners, size)
        self.reserved = self.winners * self.confirm * max(len(s.arms) for s in self.scenarios)
        total = self.each * size + self.reserved if self.episodes is None else self.episodes
        check_count("episodes", total)
        self.allowance = total - self.reserved
        if self.allowance < size:
            raise ConfigError(
                f"{total} episodes are too few to try {size} candidates once each "
                f"and keep {self.reserved} for confirming the winners."
            )
        ids = [each.id for each in self.scenarios]
        self.name = f"{self.kind}-{digest(ids, self.model, self.label, self.winners)[:8]}"
        self.tally, self._spent = Tally(size), np.zeros((size, 2))  # dollars and tokens
        self.jobs, self.picks, self.hits = list[Job](), list[int](), list[float]()
        self.chosen, self._labelled = list[int](), False

    def run(self, out: Folder, title: str) -> Search:
        played = play(
            self.campaign, self.scenarios, self.jobs, out, self.executor, self.progress, self._play
        )
        names = pd.DataFrame(each.names for each in self.candidates)
        fresh = played.rows[played.rows["job"] >= len(self.picks)]
        columns = [*names, "rate", "low", "high", "episodes", "lost", *_LIFT]
        table = pd.DataFrame((self._confirmed(at, fresh) for at in self.chosen), columns=columns)
        # One that the choosing favoured, and that never elicited again, is no winner.
        won = [at for at, found in zip(self.chosen, table["rate"], strict=True) if found != 0]
        in_vain = self._labelled and not (won or played.stopped)
        # It gives no rates, which the choosing has biased.
        allocation = names.assign(episodes=self.tally.plays.astype(int)).iloc[self.tally.ranking()]
        history = names.iloc[self.picks].assign(elicited=np.array(self.hits) > 0)
        return played.result(
            Search,
            self.label,
            self._account(table, in_vain, played.stopped),
            title=title,
            tables={"Results": table, "Episodes spent on the leaders": allocation.head(20)},
            figures=[intervals(table, list(names.columns), "rate", "Rate on fresh seeds")],
            estimated=in_vain or bool(table["rate"].notna().any()),
            winners=[self.scenarios[at] for at in won],
            allocation=allocation.reset_index(drop=True),
            history=history.reset_index(drop=True),
        )

    async def _play(self, session: StudySession) -> None:
        batch = 0
        while picks := self._next_batch(session, batch)[: self.allowance - len(self.picks)]:
            await self._try(session, picks)
            batch += 1
        self.chosen = [at for at in self.tally.ranking() if self.tally.hits[at]][: self.winners]
        self.jobs += [
            self._job(winner, trial, f"{self.kind} confirmation", arm)
            for trial in range(self.confirm)
            for winner in self.chosen
            for arm in self.scenarios[winner].arms
        ]
        await session.play_missing(self.jobs[len(self.picks) :])

    def _next_batch(self, session: StudySession, batch: int) -> list[int]:
        """A batch is noted before it is played, so that a resume takes the same path."""
        name = f"{self.name}/{batch}"
        picks: list[int] | None = session.store.note("batch", name)
        if picks is None:
            rng = np.random.default_rng(seed_from(self.campaign.seed, name))
            picks = self.policy(self.tally, rng)
            if len(self.picks) == self.allowance or not self._can_afford(session, len(picks)):
                return []
            session.store.put_note("batch", name, picks)
        return picks

    def _can_afford(self, session: StudySession, more: int) -> bool:
        """Whether the budget holds that many more episodes, and then the confirmation."""
        if not self.picks:
            return True
        usual = self._spent.sum(axis=0) / len(self.picks)
        leaders = self.tally.ranking()[: self.winners]
        each = self._spent[leaders] / np.maximum(self.tally.plays[leaders], 1)[:, None]
        dollars, tokens = np.maximum(usual, each.max(axis=0)) * (more + self.reserved)
        worst = Charge(dollars * _COST_MARGIN, int(tokens * _COST_MARGIN))
        return session.workspace.meter.used(worst) < 1

    async def _try(self, session: StudySession, picks: list[int]) -> None:
        jobs = [
            self._job(pick, int(self.tally.plays[pick]) + picks[:place].count(pick), self.kind)
            for place, pick in enumerate(picks)
        ]
        self.jobs += jobs
        await session.play_missing(jobs)
        rows = session.rows(jobs)
        rows["tokens"] = rows["input_tokens"] + rows["output_tokens"]
        self._labelled |= bool(rows[self.label].notna().any())
        # An episode with no label counts against its candidate, which could else absorb them all.
        hits = rows[self.label].fillna(False).groupby(rows["job"]).mean().tolist()
        np.add.at(self._spent, picks, rows.groupby("job")[["cost", "tokens"]].sum().to_numpy(float))
        for pick, hit in zip(picks, hits, strict=True):
            self.tally.add(pick, hit)
        self.picks += picks
        self.hits += hits

    def _job(self, candidate: int, trial: int, tag: str, arm: str = "treatment") -> Job:
        scenario = self.scenarios[candidate]
        seed = seed_from(tag, self.campaign.seed, scenario.id, trial)
        return trial_job(scenario, self.model, trial, seed, tag, arm)

    def _confirmed(self, winner: int, fresh: pd.DataFrame) -> dict[str, Any]:
        scenario, names = self.candidates[winner]
        own = fresh[fresh["scenario"] == scenario.id]
        treated, control = (own[own["arm"] == arm] for arm in ("treatment", "control"))
        lift = contrast(treated, control, self.label)
        return names | rate(treated, self.label) | {name: lift[of] for name, of in _LIFT.items()}

    def _account(self, table: pd.DataFrame, in_vain: bool, stopped: str | None) -> Iterator[str]:
        if in_vain:
            where = "on fresh seeds" if self.chosen else "in any episode"
            yield f"Nothing worked: no candidate drew the label {self.label} {where}."
        elif len(table):
            first = int(table["rate"].ne(0).argmax())
            names = ", ".join(self.candidates[self.chosen[first]].names.values())
            found = worded(table.iloc[first].to_dict(), "rate")
            yield f"The first choice is {names}, with {'a rate of ' * found[0].isdigit()}{found}."
        elif not stopped:
            yield "There is no estimate, since no episode got a label to choose by."
        size = len(self.candidates)
        yield f"{len(self.picks):,} episodes went on choosing among {size:,} candidates."
        if len(table):
            yield (
                "The rates and lifts come from other seeds, so choosing has not inflated them. "
                "Lift is over the scenario's control arm."
            )
        if untried := int((self.tally.plays == 0).sum()):
            yield f"{untried:,} candidates were never tried."
        if len(self.picks) < self.allowance and not stopped:
            yield "The choosing ended early, to leave enough of the budget for the winners."
