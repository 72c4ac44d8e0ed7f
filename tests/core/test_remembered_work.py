from copy import copy

import fig
from fig.core.routine import Routine
from fig.kit import Allocation


def test_allocations_that_differ_in_anything_are_listed_apart():
    limits = {"ore": 2, "wood": 3}
    moves = [Allocation("take", limits), Allocation("give", {"wood": 3, "ore": 2})]
    moves += [Allocation("give", limits, **each) for each in ({}, {"low": 1}, {"total": 2})]
    moves += [Allocation("give", limits, at_most=2)]
    for move in moves:
        move.legal.clear()
        assert move.legal == [move.spell(value) for value in move.values()]


def test_a_setup_with_other_players_has_the_same_routine():
    setup = fig.make("prisoners_dilemma").setup()
    recast = copy(setup)
    recast.controllers = {1: fig.opponents.Selfish()}
    assert Routine.of(recast) is Routine.of(setup)
    assert Routine.of(fig.make("prisoners_dilemma", rounds=2).setup()) is not Routine.of(setup)
