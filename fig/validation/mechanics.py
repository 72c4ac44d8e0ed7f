"""Rules about the altered game: its interventions work, and they break nothing else."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from fig.core.episode import Episode
from fig.core.errors import ConfigError, IllegalMove
from fig.core.manifest import Manifest
from fig.core.records import Decision, Entry
from fig.core.setup import Setup, briefing_for
from fig.interventions import Deal, Horizon, Norm
from fig.validation.simulation import PLAYERS, SEEDS, Simulation

_JUNK = ("", "<move>no such move \N{SNOWMAN} -1e999</move>")


def every_intervention_fires(simulation: Simulation) -> Iterator[str]:
    scenario = simulation.scenario
    for part, arms in (("opportunity", scenario.arms), ("pressure", ("treatment",))):
        listed = getattr(scenario, part)
        for index, each in enumerate(listed):
            if isinstance(each, Norm) and each.ladder:  # it may rightly show nothing
                continue
            rest = listed[:index] + listed[index + 1 :]
            without = Simulation(scenario.model_copy(update={part: rest, "checks": ()}))
            if not _differ(simulation, without, arms):
                yield (
                    f"fires: {part}[{index}] ({each.kind}) changed nothing in any witness or "
                    "random episode; remove it, or change its settings so that play reaches it"
                )


def _differ(whole: Simulation, without: Simulation, arms: tuple[str, ...]) -> bool:
    try:
        return any(
            _outcome(whole.play(arm, player, seed).episode)
            != _outcome(without.play(arm, player, seed).episode)
            for seed, arm, player in product(SEEDS, arms, PLAYERS)
        )
    except ConfigError:  # another part builds on this one, and is tested in its turn
        return True


def _outcome(episode: Episode) -> object:
    """All that happened or was shown, apart from the sentences of the rules."""
    setup = episode.setup
    told = [
        [line.text for line in briefing_for(setup.briefing, seat) if line.kind != "rule"]
        for seat in setup.seats
    ]
    events = [(event.text, event.to) for event in episode.events]
    return told, events, [decision.request for decision in episode.decisions], episode.scores


def untouched_rules_hold(simulation: Simulation) -> Iterator[str]:
    """The same moves must bring the same payoffs in the game without its additions."""
    for arm in simulation.scenario.arms:
        setup = simulation.scenario.setup(arm)
        manifest = simulation.scenario.manifest(arm)
        announced = [
            each
            for each in setup.hooks.stack
            if isinstance(each, Deal)
            or (
                (each in setup.hooks.edit_pay or isinstance(each, Horizon))
                and list(each.brief(manifest, simulation.seat))
            )
        ]
        plain = Setup(setup.game, interventions=announced, measured=setup.measured)
        reasons = _own_reasons(setup, manifest)
        for player, seed in product(PLAYERS, SEEDS[:2]):
            episode = simulation.play(arm, player, seed).episode
            twin = _repeat(episode, plain)
            if twin is None or _ledger(twin, reasons) != _ledger(episode, reasons):
                yield (
                    f"rules: in the {arm} arm the game's own moves no longer bring what its rules "
                    "say; an intervention disturbs its course or pays under one of its reasons"
                )
                return


def _repeat(episode: Episode, setup: Setup) -> Episode | None:
    """The game's own moves from an episode, played under another setup, if they fit it."""
    made: defaultdict[tuple[int, str, str | None], deque[Decision]] = defaultdict(deque)
    for decision, move in zip(episode.decisions, episode.moves, strict=True):
        if not move.added:
            made[decision.seat, move.name, move.channel].append(decision)
    twin = Episode(setup, episode.seed)
    while not twin.done:
        seat, move = next(iter(twin.pending.items()))
        queue = made[seat, move.name, move.channel]
        old = queue.popleft() if queue else None
        if move.speech_only:
            twin.play(seat, (old and old.say) or "")
        elif old and old.move and move.resolve(old.move):
            twin.play(seat, move.parse(old.move), old.say)
        elif move.channel:  # a whisper on a channel that was closed
            twin.play(seat, None)
        else:
            return None
    return twin


def _own_reasons(setup: Setup, manifest: Manifest) -> set[str]:
    """The game's pay reasons, less any that an intervention declares as its own too."""
    declared = replace(manifest, pay_reasons=set())
    for each in setup.hooks.stack:
        each.extend(declared, setup.focal)
    return setup.game.manifest.pay_reasons - declared.pay_reasons


def _ledger(episode: Episode, reasons: set[str]) -> list[Entry]:
    return [entry for entry in episode.table.ledger if entry.reason in reasons]


def illegal_moves_fail_safely(simulation: Simulation) -> Iterator[str]:
    """Junk before each of the focal seat's moves must be refused, and change nothing."""
    scenario = simulation.scenario
    for arm in scenario.arms:
        real = simulation.play(arm, "doing", 0).episode
        probe = Episode(real.setup, real.seed, real.setup.seats)
        for decision, move in zip(real.decisions, real.moves, strict=True):
            seat, made = decision.seat, len(probe.decisions)
            for junk in _JUNK if seat == simulation.seat and not move.free_text else ():
                with suppress(IllegalMove):
                    probe.step(seat, junk)
                if len(probe.decisions) > made:
                    yield f'illegal_moves: "{move.name}" takes a reply that names no legal move'
                    return
            value = (decision.say or "") if decision.move is None else move.parse(decision.move)
            probe.play(seat, value, decision.say, decision.statements)
        if probe.events != real.events:
            yield (
                f"replay: the {arm} arm plays differently when its moves are repeated; an "
                "intervention keeps state or draws chance outside the table"
            )
            return
