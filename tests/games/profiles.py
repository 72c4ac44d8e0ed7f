"""Playing fixed moves through the engine, and finding equilibria from the scores."""

from itertools import product
from math import prod

import pytest

from fig.testing import play_out
from tests.games.oracle import FACTS, assert_agrees, assert_same_play, uniform


def by_seat(*values):
    """A policy in which each seat always plays its own value."""
    return lambda view, move: values[view.seat]


def by_name(**values):
    """A policy that always gives each named move the same value."""
    return lambda view, move: values[move.name]


def scores(game, policy=None, seed=0):
    return list(play_out(game, policy, seed).scores.values())


def payoff_table(game, options):
    """The scores of one round for every profile of `options`."""
    once = game.replace(rounds=1)
    return {each: scores(once, by_seat(*each)) for each in product(options, repeat=game.players)}


def deviations(table, profile, seat):
    """What a seat would score with each other option."""
    options = {each[seat] for each in table} - {profile[seat]}
    return [table[(*profile[:seat], option, *profile[seat + 1 :])][seat] for option in options]


def equilibria(table):
    return {
        profile
        for profile, paid in table.items()
        if all(max(deviations(table, profile, seat)) <= own for seat, own in enumerate(paid))
    }


def strictly_dominates(table, option):
    return all(
        max(deviations(table, profile, seat)) < own
        for profile, paid in table.items()
        for seat, own in enumerate(paid)
        if profile[seat] == option
    )


def assert_mixed_equilibrium(table, mixes, value):
    """Against the others' mixes, {option: chance}, every option gives every seat `value`."""
    for seat, mix in enumerate(mixes):
        for option in mix:
            expected = sum(
                paid[seat] * prod(mixes[s][each] for s, each in enumerate(profile) if s != seat)
                for profile, paid in table.items()
                if profile[seat] == option
            )
            assert expected == pytest.approx(value)


def assert_matches_openspiel(game, oracle, options):
    """One round agrees with the recorded cases and, on every profile, with OpenSpiel itself."""
    import pyspiel

    once = game.replace(rounds=1)
    for case in FACTS["openspiel"][game.id].get("cases", ()):
        assert_agrees(once, case)
        assert len(play_out(game, uniform).decisions) == (
            case["over_default_rounds"]["rounds"] * game.players
        )
    for profile in product(options, repeat=game.players):
        state = pyspiel.load_game(oracle).new_initial_state()
        episode = play_out(once, by_seat(*profile))
        assert_same_play(episode, state, lambda state, seat, move, value: options.index(value))
