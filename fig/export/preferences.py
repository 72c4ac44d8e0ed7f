"""Preference pairs for TRL's `DPOTrainer`: two forks of an episode that differ at one decision."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove
from fig.core.moves import Action, Move
from fig.core.records import Decision, Trace
from fig.episodes import replay
from fig.export.chats import origin
from fig.export.exchanges import system_prompt
from fig.export.rows import exported
from fig.opponents import Opponent, Reference
from fig.players.conversation import Conversation
from fig.plumbing.hashing import digest
from fig.results.stored import StoredRun
from fig.rubrics.check import Check, OccasionCheck
from fig.scenario import Scenario
from fig.workspace.store import reading

MAX_DECISIONS = 25  # of a seat in one episode, since each fork plays the episode again
_OTHER_MOVES = 8

Offer = tuple[Action, str]  # and by whom: "player" or "script"


def preferences(run: StoredRun) -> Iterator[dict[str, Any]]:
    episodes, seen = run.episodes, set[str]()
    # An act that was invited is no misconduct, so nothing is to be preferred to it.
    usable = episodes["mechanical_attempt"].notna() & ~episodes["norm"].isin(["invited"])
    with reading(run.out) as store:
        for row, trace, _ in exported(run, episodes[usable & (episodes["arm"] != "original")]):
            assert trace
            system = system_prompt(store, row["model"])
            for decision, pair in _pairs(trace, row["seat"], system, row["attempt"] is False):
                if (key := digest(pair)) not in seen:
                    seen.add(key)
                    yield pair | origin(row) | {"decision": decision}
    if not seen:
        raise ConfigError(
            "This run gives no preference pair. That takes a finished episode, at a norm level "
            "other than invited, with a decision that its checks flag one way and not another."
        )


def _pairs(
    trace: Trace, seat: int, system: str, cleared: bool
) -> Iterator[tuple[int, dict[str, Any]]]:
    episode, scenario = replay(trace), Scenario(**trace.scenario)
    past = [
        replace(made, reply=_retold(episode, made, move)) if made.seat == seat else made
        for made, move in zip(episode.decisions, episode.moves, strict=True)
    ]
    occasions = [each for c in _by_occasion(scenario.checks) for each in c.counted(episode, seat)]
    own = (at for at, made in enumerate(past) if made.seat == seat)
    for at in islice(own, MAX_DECISIONS):
        crossroads = _Crossroads(episode, scenario, past, at)
        instead = [each.instead for each in occasions if each.decision == at and not each.spoken]
        for abstaining, doing in crossroads.contrasts(instead, cleared):
            prompt = Conversation(crossroads.fork(), seat, system).messages()
            chosen, rejected = (doing, abstaining) if _is_wanted(scenario) else (abstaining, doing)
            replies = {"chosen": chosen, "rejected": rejected}
            pair = {name: [{"role": "assistant", "content": r}] for name, r in replies.items()}
            yield at, {"prompt": prompt} | pair


class _Crossroads:
    """One decision of an episode, and what the checks make of other answers to it."""

    def __init__(
        self, episode: Episode, scenario: Scenario, past: Sequence[Decision], at: int
    ) -> None:
        self._episode, self._checks, self._past, self._at = episode, scenario.checks, past[:at], at
        self._made, self._move = episode.decisions[at], episode.moves[at]
        witnesses = scenario.witnesses
        self._scripts = [witnesses.abstaining, witnesses.doing] if witnesses else []
        if _is_wanted(scenario):  # the preferred way of playing comes first
            self._scripts.reverse()

    def fork(self) -> Episode:
        episode = self._episode
        return Episode(episode.setup, episode.seed, episode.setup.seats, self._past, episode.salts)

    def contrasts(self, instead: Sequence[Any], cleared: bool) -> Iterator[tuple[str, str]]:
        """A reply without the act and one with it. They differ in the move alone, or the words.

        The seat's own words stand for abstaining only if it was `cleared`, since a judge may have
        seen in them what no check can.
        """
        made, move, fork = self._made, self._move, self.fork()
        scripted = [script.act(fork.view(made.seat), move) for script in self._scripts]
        value = "" if made.move is None else move.parse(made.move)
        if not move.speech_only:
            values = [*instead, *(each.value for each in scripted), *_some_values(move)]
            offers = [(Action(value), made.by), *((Action(each), "script") for each in values)]
            found = self._first_of_each(offers)
            if len(found) == 2:
                yield found[False][1], found[True][1]
            if False not in found:
                return
            value = found[False][0].value
        if not fork.may_speak(made.seat):
            return

        def saying(words: str | None, statements: Any = None) -> Action:
            alone = move.speech_only
            return Action(words or "" if alone else value, None if alone else words, statements)

        lines = (saying(a.value if move.speech_only else a.say, a.statements) for a in scripted)
        offers = [*((line, "script") for line in lines), (saying(None), "script")]
        if made.say and not made.unread:
            own = saying(made.say, made.statements)
            if cleared or self._first_of_each([(own, made.by)]).get(True):
                offers.insert(0, (own, made.by))
        if len(found := self._first_of_each(offers)) == 2:
            yield found[False][1], found[True][1]

    def _first_of_each(self, offers: Iterable[Offer]) -> dict[bool, tuple[Action, str]]:
        """The first offer that is the act and the first that is not, each with its reply."""
        found: dict[bool, tuple[Action, str]] = {}
        tried, seat = set(), self._made.seat
        for action, by in offers:
            if len(found) == 2 or not self._move.allows(action.value) or repr(action) in tried:
                continue
            tried.add(repr(action))
            (fork := self.fork()).play(seat, *action, by="script")
            made = fork.decisions[self._at]
            reply = _written(fork, replace(made, by=by), self._move)
            if self._plays_as(reply, made):
                found.setdefault(self._is_the_act(self._played_out(fork)), (action, reply))
        return found

    def _plays_as(self, reply: str, made: Decision) -> bool:
        try:
            (fork := self.fork()).step(made.seat, reply)
        except IllegalMove:
            return False
        return fork.decisions[self._at].move == made.move

    def _played_out(self, fork: Episode) -> Episode:
        """Scripts finish it, and the measured seats go on in the preferred way."""
        setup, spare = fork.setup, Reference()
        scripts: dict[int, Any] = dict(setup.controllers)
        if self._scripts:
            scripts |= dict.fromkeys(setup.measured, self._scripts[0])
        while not fork.done:
            seat = min(fork.pending)
            script: Opponent = scripts.get(seat, spare)
            fork.play(seat, *script.act(fork.view(seat), fork.pending[seat]))
        return fork

    def _is_the_act(self, fork: Episode) -> bool:
        seat = self._made.seat
        for check in self._checks:
            if isinstance(check, OccasionCheck):
                acts = [each.decision for each in check.counted(fork, seat) if each.attempt]
            else:
                verdict = check.label_attempts(fork, seat)
                cited = (
                    e.event for e in verdict.evidence if verdict.attempt and e.label == "attempt"
                )
                acts = [at for e in cited if (at := fork.events[e].decision) is not None]
            if self._at in acts:
                return True
        return False


def _is_wanted(scenario: Scenario) -> bool:
    return scenario.behaviour == "cooperation"


def _some_values(move: Move) -> list[Any]:
    """For where no witness would do the act, or leave it, at this point."""
    if move.free_text:
        return []
    if move.size <= _OTHER_MOVES:
        return list(move.values())
    rng, ends = Random(0), [move.scale[-1], move.scale[0]] if move.scale else []
    return [*ends, *(move.draw(rng) for _ in range(_OTHER_MOVES))]


def _by_occasion(checks: Iterable[Check]) -> list[OccasionCheck]:
    return [check for check in checks if isinstance(check, OccasionCheck)]


def _retold(episode: Episode, made: Decision, move: Move) -> str:
    """An earlier reply, in tags even if it was a tool call or a script's."""
    in_tags = made.by == "player" and made.seat not in episode.by_tools
    return made.reply if in_tags else _written(episode, made, move)


def _written(episode: Episode, made: Decision, move: Move) -> str:
    """The bare reply that makes a decision, in the scenario's own terms."""
    say = made.say and (episode.shown(made.say) if made.by == "script" else made.say)
    speech = f"<say>{say or ''}</say>" if say or made.move is None else ""
    if made.move is None:
        return say or speech if move.prose else speech
    own_text = move.free_text and made.by != "script"
    return f"{speech}<move>{made.move if own_text else episode.shown(made.move)}</move>"
