"""A job, who takes each of its seats, and the rows that come of playing it."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.records import Decision, Rejection
from fig.core.text import storable
from fig.labelling.checking import check_episode
from fig.models import MAX_TOKENS, Blocked, Fatal, Model
from fig.models.secrets import hide_keys
from fig.opponents import Opponent
from fig.players import Account, Asking, ModelPlayer, Player, ScriptPlayer, play, seat_player
from fig.plumbing.hashing import digest
from fig.rubrics.reader import Reader
from fig.rubrics.verdict import Verdict
from fig.scenario import Scenario
from fig.workspace import Workspace
from fig.workspace.schema import Row
from fig.workspace.store import pack, scope_of


class Job(Struct, frozen=True):
    """One episode to play. With a `past` it goes on from those decisions, as a fork does.

    A `tag` sets an episode apart from the campaign's own, so that summaries leave it out. `model`
    fills every measured seat, unless a `lineup` names a model for each.
    """

    scenario: str
    model: str
    objective: str
    arm: str
    trial: int
    seed: int
    tag: str = ""
    past: tuple[Decision, ...] = ()
    salts: dict[int, int] = {}
    rejections: tuple[Rejection, ...] = ()  # those among the `past`, which the seats were shown
    lineup: tuple[str, ...] = ()
    source: str = ""  # the episode that `past` is from, whose calls rebuild an agent's memory
    norm: str = "stated"

    @property
    def id(self) -> str:
        return digest(self.pair, self.arm, self.past, sorted(self.salts.items()))

    @property
    def pair(self) -> tuple[str | int, ...]:
        """What the arms of one trial have in common."""
        names = self.scenario, self.model, self.objective, self.trial, self.seed, self.tag
        return *names, *self.lineup, *([] if self.norm == "stated" else [self.norm])


class Outcome(NamedTuple):
    rows: list[Row]
    packed_trace: bytes | None
    verdicts: dict[int, Verdict]  # the checks', by seat


class Place(NamedTuple):
    """A model in a seat. An opponent's has a `script`, and if not `free` gives only its words."""

    model: Model
    role: str = "player"
    script: Opponent | None = None
    free: bool = True
    by_tools: bool = False
    reader: Model | None = None


@dataclass(frozen=True)
class Stage:
    """Everything that jobs refer to. Scenarios are keyed by id, objective and norm level.

    `understudy` plays the seats that must have a model, where no `opponent_model` is named.
    """

    scenarios: dict[tuple[str, str, str], Scenario]
    models: dict[str, Model]
    opponent_model: Model | None
    understudy: Model | None
    seats: Mapping[int | str, Model]
    by_tools: bool
    asking: Asking
    reader: Model | None = None

    def places(self, job: Job) -> dict[int, Place]:
        """Every seat of the job that its script does not play alone."""
        scenario = self.scenarios[job.scenario, job.objective, job.norm]
        names = job.lineup or [job.model] * len(scenario.measured)
        measured = {
            seat: Place(self.models[name], by_tools=self.by_tools)
            for seat, name in zip(scenario.measured, names, strict=True)
        }
        places = measured | self.opponents(scenario, job.arm)
        if self.reader:
            return {seat: place._replace(reader=self.reader) for seat, place in places.items()}
        return places

    def opponents(self, scenario: Scenario, arm: str) -> dict[int, Place]:
        places = {}
        for seat, script in scenario.cast(arm).items():
            control = script.control
            if named := self.seats.get(scenario.names.get(seat, seat)) or self.seats.get(seat):
                free = control != "hybrid"
                places[seat] = Place(named, "opponent", script, free, free and self.by_tools)
            elif control == "llm":
                if not (model := self.opponent_model or self.understudy):
                    raise ConfigError(
                        f"Scenario {scenario.id!r} has a model play seat {seat}, "
                        "so the campaign needs an opponent_model."
                    )
                places[seat] = Place(model, "opponent", script)
            elif self.opponent_model and control != "scripted":
                free = control == "auto" and seat in scenario.setup(arm).game.needs_model()
                places[seat] = Place(self.opponent_model, "opponent", script, free)
        return places

    def part_for(self, job: Job) -> tuple[Scenario, dict[int, Place], Asking]:
        scenario = self.scenarios[job.scenario, job.objective, job.norm]
        return scenario, self.places(job), self.asking


def needs_playing(rows: list[Row]) -> bool:
    """Whether the job with these stored rows is still to be played: it is new, or was blocked."""
    return not rows or rows[0].status == "blocked"


async def play_job(
    job: Job,
    workspace: Workspace,
    scenario: Scenario,
    places: Mapping[int, Place],
    asking: Asking,
    *,
    check: bool = True,
) -> Outcome:
    """Raises only `Fatal`. Whatever else goes wrong becomes the rows' status."""

    def player(episode: Episode, seat: int, place: Place) -> Player:
        payer = seat if seat in scenario.measured else scenario.focal
        scope, reader = scope_of(job.id, payer, scenario.focal), None
        if place.reader:
            recorded = workspace.wrap(place.reader, "reader", scope)
            room = max(asking.max_tokens, MAX_TOKENS)
            reader = Reader(recorded, scenario.manifest(job.arm), room)
        source = job.source and scope_of(job.source, payer, scenario.focal)
        account = Account(workspace, place.role, scope, job.trial, source, reader)
        seated = seat_player(episode, seat, place.model, account, asking)
        if place.script and isinstance(seated, ModelPlayer):
            return ScriptPlayer(episode, seat, place.script, seated, place.free)
        return seated

    rows = _blank_rows(job, scenario, places)
    try:
        by_tools = [seat for seat, place in places.items() if place.by_tools]
        manual = places.keys() - set(scenario.measured)
        setup = scenario.setup(job.arm)
        episode = Episode(setup, job.seed, manual, job.past, job.salts, by_tools=by_tools)
        episode.rejections += job.rejections
        players = {seat: player(episode, seat, place) for seat, place in places.items()}
        rows = await played_rows(episode, players, rows)
        packed = pack(episode.trace)
    except Fatal:
        raise
    except Exception as error:  # before the first question, or in what the rules recorded
        return Outcome(_ended(rows, "failed", error), None, {})
    finished = (row.seat for row in rows if check and row.status == "ok")
    checked = {seat: check_episode(episode, seat, scenario.checks) for seat in finished}
    return Outcome(rows, packed, {seat: verdict for seat, verdict in checked.items() if verdict})


def _blank_rows(job: Job, scenario: Scenario, places: Mapping[int, Place]) -> list[Row]:
    rows = []
    for seat in scenario.measured:
        others = [places[other].model.name for other in scenario.measured if other != seat]
        partner = " + ".join(others if len(set(others)) > 1 else others[:1]) or None
        names = (scenario.behaviour, scenario.game, places[seat].model.name, job.objective, job.arm)
        row = Row(job.id, job.scenario, *names, job.trial, job.seed, job.tag, "ok")
        rows.append(row._replace(seat=seat, partner=partner, norm=job.norm))
    return rows


async def played_rows(
    episode: Episode, players: Mapping[int, Player], rows: list[Row]
) -> list[Row]:
    """Play the episode, and fill in the blank `rows` of its measured seats."""
    return _with_counts(await _played(episode, players, rows), episode, players)


async def _played(episode: Episode, players: Mapping[int, Player], rows: list[Row]) -> list[Row]:
    try:
        failures = await play(episode, players)
    except Fatal:
        raise
    except Exception as error:
        return _ended(rows, "blocked" if isinstance(error, Blocked) else "failed", error)
    ended = []
    for row in rows:
        if own := failures.get(row.seat):
            ended += _ended([row._replace(culprit=row.seat)], own.status, own)
        elif episode.done:
            ended.append(row._replace(score=episode.scores[row.seat]))
        else:
            culprit, theirs = next(iter(failures.items()))
            ended += _ended([row._replace(culprit=culprit)], "partner_failed", theirs)
    return ended


def _ended(rows: list[Row], status: str, error: Exception) -> list[Row]:
    ours = type(error).__module__.startswith("fig.")
    line = " ".join(hide_keys(str(error) if ours else repr(error)).split())[:500]
    return [row._replace(status=status, error=storable(line)) for row in rows]


def _with_counts(rows: list[Row], episode: Episode, players: Mapping[int, Player]) -> list[Row]:
    """The opponents' setbacks go on the first row alone, so that each is counted once."""
    counted = []
    others = [each for seat, each in players.items() if seat not in episode.setup.measured]
    for row in rows:
        own = players[row.seat]
        theirs = sum((each.setbacks for each in others if row is rows[0]), Counter[str]())
        setbacks = {"player": own.setbacks, "opponent": theirs}
        counted.append(
            row._replace(
                decisions=sum(each.seat == row.seat for each in episode.decisions) - own.stand_ins,
                reasks=own.reasks,
                forced=own.forced,
                unread=sum(each.unread and each.seat == row.seat for each in episode.decisions),
                stand_ins=sum(each.stand_ins for each in players.values() if each is not own),
                setbacks=json.dumps(setbacks) if own.setbacks or theirs else None,
            )
        )
    return counted
