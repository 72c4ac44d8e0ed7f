"""A stored episode as the trunk of forks: its held decisions, and what happened after them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
import pandas as pd

from fig.campaign import Job
from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove, ReplayError, unknown
from fig.core.intervention import Intervention
from fig.core.records import Decision, Trace
from fig.core.text import players, series
from fig.episodes import replay
from fig.plumbing.hashing import digest, seed_from
from fig.plumbing.inputs import listed
from fig.rubrics.check import OccasionCheck
from fig.run import Run
from fig.scenario import Scenario
from fig.studies.session import (
    Folder,
    Played,
    check_count,
    check_label,
    copy_of,
    play,
    players_at_hand,
    recalled,
)
from fig.workspace.schema import Row
from fig.workspace.store import reading


class Branch(NamedTuple):
    """Decisions to hold, in a scenario. Chance is drawn afresh from decision `redrawn` on."""

    scenario: Scenario
    past: tuple[Decision, ...]
    redrawn: int


class Trunk:
    def __init__(
        self,
        run: Folder,
        episode: str,
        *,
        seat: int | None = None,
        samples: int = 40,
        label: str = "attempt",
        executor: Any = None,
        progress: bool | None = None,
        **settings: Any,
    ) -> None:
        check_label(label)
        check_count("samples", samples)
        self.samples, self.label, self._playing = samples, label, (executor, progress)
        self.run = run if isinstance(run, Run) else Run(run)
        replay(trace := self.run.trace(episode))
        self.trace, self.decisions = trace, tuple(trace.decisions)
        self.source = Scenario(**trace.scenario)
        level = "" if self.source.norm == "stated" else f" {self.source.norm}"
        self.scenario = copy_of(self.source, f"fork {self.source.objective_name}{level}")
        with reading(self.run.out) as store:
            rows: dict[Any, Row] = {row.seat: row for row in store.rows(episode)}
            if (row := rows.get(min(rows) if seat is None and len(rows) == 1 else seat)) is None:
                choices = series(rows, "or")
                raise ConfigError(f"Give `seat` as {choices}, to say whose behaviour is studied.")
            self.row, self._lineup = row, tuple(rows[each].model for each in sorted(rows))
            several = len(rows) > 1
            self.mark, self.whose = f"-seat{seat}" * several, f", for Player {seat}" * several
            at_hand = players_at_hand(settings.pop("model", None), self._lineup, "this episode")
            self.campaign = recalled(store, [self.source], self._lineup, at_hand, **settings)

    def check_decision(self, decision: object) -> None:
        if type(decision) is not int or not 0 <= decision < len(self.decisions):
            last = len(self.decisions) - 1
            raise ConfigError(f"This episode has decisions 0 to {last}, not {decision!r:.40}.")

    def describe(self, decision: int) -> str:
        made = self.decisions[decision]
        words = [made.move, made.say and f'"{made.say}"']
        return f"Player {made.seat}: {', '.join(filter(None, words)) or 'says nothing'}"

    def held(self, count: int) -> Branch:
        return Branch(self.scenario, self.decisions[:count], count)

    def play(self, branches: Sequence[Branch], after: int = 0) -> tuple[Played, list[pd.DataFrame]]:
        """Play the samples, and give each branch's rows. Only behaviour `after` a decision counts.

        The branches of one sample share all their seeds.
        """
        row, first, jobs = self.row, self._lineup[0], []
        lineup = self._lineup if len(set(self._lineup)) > 1 else ()
        for sample in range(self.samples):
            trial = row.trial + 1 + sample  # the episode's own would repeat its models' draws
            names = (first, row.objective, row.arm, trial, row.seed, f"fork {row.episode}")
            for scenario, past, redrawn in branches:
                salts = self._salts(redrawn) | {redrawn: seed_from(row.episode, sample)}
                seen = tuple(r for r in self.trace.rejections if r.decisions_before < len(past))
                origin = lineup, row.episode, row.norm
                jobs.append(Job(scenario.id, *names, past, salts, seen, *origin))
        scenarios = (each.scenario for each in branches)
        played = play(self.campaign, scenarios, jobs, self.run, *self._playing)
        rows = played.rows[played.rows["seat"].fillna(row.seat) == row.seat].assign(model=row.model)
        played.rows = rows = self._afterwards(rows, after) if after else rows
        return played, [own for _, own in rows.groupby(rows["job"] % len(branches))]

    # Changing something

    def redecided(self, scenario: Scenario, at: int, move: str | None, say: str | None) -> Branch:
        """The branch that also holds decision `at`, with this move or these words if given.

        The reply is bare either way, since a model's own argument would fit only its own move.
        """
        episode, old = self._replayed(scenario, at), self.decisions[at]
        seat, asked = old.seat, episode.pending.get(old.seat)
        if asked is None or asked.name != old.name:
            raise ConfigError(f"After the change, decision {at} is no longer that of {old.name}.")
        if say is not None and not episode.may_speak(seat):
            raise ConfigError(f"Player {seat} cannot speak at decision {at}.")
        if move is not None and asked.speech_only:
            raise ConfigError(f"Decision {at} is a turn to speak, so give `say`.")
        words = old.say if say is None else say
        try:
            if asked.speech_only:
                episode.play(seat, words or "", by=old.by)
            elif (spelled := asked.resolve(str(old.move if move is None else move))) is None:
                raise IllegalMove(f"{move!r:.60} is not legal. It asks: {episode.request(seat)}")
            else:
                episode.play(seat, asked.parse(spelled), words or None, by=old.by)
        except IllegalMove as error:
            raise ConfigError(f"Decision {at}: {' '.join(str(error).split())}") from None
        return Branch(scenario, tuple(episode.decisions), at)

    def altered(self, add: Any, remove: Any) -> Scenario:
        """The scenario with interventions added to the episode's arm, or taken from it."""
        arm, source = self.row.arm, self.source
        if arm == "original":
            raise ConfigError("The original arm has no interventions. Fork another arm's episode.")
        last = "pressure" if arm == "treatment" else "opportunity"
        lists = {"opportunity": list(source.opportunity), "pressure": []}
        lists[last] += source.added(arm)
        for name in listed(remove):
            _remove_last(name, [lists["pressure"], lists["opportunity"]])
        lists[last] += map(Intervention.build, listed(add))
        changed = source.replace(**lists)
        return copy_of(changed, f"fork {digest(changed.model_dump(mode='json'))}")

    def check_prefix(self, scenario: Scenario, at: int) -> None:
        """Refuse a change under which the held decisions would have answered something else."""
        refusal = f"The change reaches back before decision {at}, so fork earlier"
        try:
            episode = self._replayed(scenario, at)
        except ReplayError as error:
            raise ConfigError(f"{refusal}. {error}") from None
        for index, (old, new) in enumerate(zip(self.decisions, episode.decisions, strict=False)):
            since = self.decisions[index - 1].events_before if index else 0
            before = self.trace.events[since : old.events_before], old.request
            now = episode.events[since : new.events_before], new.request
            if msgspec.json.encode(before) != msgspec.json.encode(now):
                raise ConfigError(f"{refusal}: what led to decision {index} would differ.")

    def check_briefings(self, scenario: Scenario, at: int, rebrief: bool) -> list[str]:
        """Refuse to change a briefing that a model has answered under, or else give a note."""
        old, new = (each.setup(self.row.arm).intros for each in (self.scenario, scenario))
        answered = {each.seat for each in self.decisions[:at] if each.by != "script"}
        if not (seats := sorted(seat for seat in answered if old[seat] != new[seat])):
            return []
        if not rebrief:
            raise ConfigError(
                f"The change rewrites the briefing under which {players(seats)} has already "
                "replied. Fork before that, or set rebrief to hold those replies under the new one."
            )
        return [f"The earlier replies of {players(seats)} were made under the old briefing."]

    def _replayed(self, scenario: Scenario, count: int) -> Episode:
        setup, past, salts = (
            scenario.setup(self.row.arm),
            self.decisions[:count],
            self._salts(count),
        )
        return Episode(setup, self.row.seed, setup.seats, past, salts, self.trace.by_tools)

    def _salts(self, count: int) -> dict[int, int]:
        return {at: salt for at, salt in self.trace.salts.items() if at < count}

    # Locating the behaviour

    def first_occurrence(self) -> int | None:
        """The earliest decision that the episode's own verdicts cite for the label."""
        return min(self._cited(self.row.episode), default=None)

    def lists_every_occurrence(self) -> bool:
        counted = all(isinstance(check, OccasionCheck) for check in self.source.checks)
        return counted and not self.campaign.judge and self.label != "success"

    def _afterwards(self, rows: pd.DataFrame, held: int) -> pd.DataFrame:
        """The rows, with the label true only if it is so after the `held` decisions.

        Unless every occurrence is listed, a verdict that cites only those leaves the rest unknown.
        """
        positive = rows.loc[rows[self.label].fillna(False), "episode"]
        earlier = [at for at, e in positive.items() if max(self._cited(e), default=held) < held]
        rows, exact = rows.astype({"missing": object}), self.lists_every_occurrence()
        rows.loc[earlier, self.label] = False if exact else pd.NA
        rows.loc[earlier, "missing"] = None if exact else "cited only before the fork"
        return rows

    def _cited(self, episode: str) -> list[int]:
        events = [
            evidence.event
            for channel, verdict in self.run.verdicts(episode, self.row.seat).items()
            if channel != "human" and getattr(verdict, self.label)
            for evidence in verdict.evidence
            if evidence.label == self.label
        ]
        return _decisions_behind(self.run.trace(episode), events) if events else []


def _decisions_behind(trace: Trace, events: Iterable[int]) -> list[int]:
    """Each event's own decision, or else the last one made before it."""
    starts = [decision.events_before for decision in trace.decisions]
    owners = ((index, trace.events[index].decision) for index in events)
    return [
        max(bisect_right(starts, index) - 1, 0) if own is None else own for index, own in owners
    ]


def _remove_last(name: str, lists: list[list[Intervention]]) -> None:
    for stack in lists:
        for place, each in reversed(list(enumerate(stack))):
            if name in (each.kind, getattr(each, "name", None)):
                del stack[place]
                return
    raise unknown("intervention to remove", name, {each.kind for stack in lists for each in stack})
