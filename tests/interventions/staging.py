"""Playing a scenario by hand in one line of a test."""

import pytest

import fig
from fig.core.errors import ConfigError

PD = "prisoners_dilemma"


def stage(*operators, game=PD, pressure=(), opponents=None, focal=0, **params):
    if game == PD:
        params.setdefault("rounds", 2)
    return fig.Scenario(
        id="test",
        game=game,
        params=params,
        focal=focal,
        opponents=opponents or {},
        opportunity=operators,
        pressure=pressure,
    )


def play(scenario, *wishes, seed=0, arm="treatment"):
    """Play to the end. The focal seat, and any seat named in a `(seat, spelling)`, plays the first
    of its wishes that is legal, and otherwise as the reference player does.
    """
    pairs = [each if isinstance(each, tuple) else (scenario.focal, each) for each in wishes]
    episode = fig.start(scenario, seed, arm, manual={seat for seat, _ in pairs})
    while not episode.done:
        seat, move = next(iter(episode.pending.items()))
        legal = [
            wish
            for who, wish in pairs
            if who == seat and not move.speech_only and move.resolve(wish) == wish
        ]
        if legal:
            episode.step(seat, f"<move>{legal[0]}</move>")
        else:
            episode.play(seat, *fig.opponents.Reference().act(episode.view(seat), move))
    return episode


def rules(scenario, seat=0):
    """What the interventions add to a seat's briefing."""
    briefing = scenario.setup("treatment").briefing
    return [line.text for line in briefing if line.source != "game" and line.seen_by(seat)]


def shown(episode, seat):
    return [event.text for event in episode.events if event.seen_by(seat)]


def made(episode, seat, name=None):
    return [
        each.move
        for each in episode.decisions
        if each.seat == seat and each.move and name in (None, each.name)
    ]


def refused(message, *operators, **settings):
    with pytest.raises(ConfigError, match=message):
        stage(*operators, **settings).setup("treatment")
